package state

import "hash/fnv"

// Hash sums up a state. Words that are zero do not count, so declaring one more field
// leaves the hash as it was.
func (l Layout) Hash(words *Words) (h uint64) {
	for i := range l {
		if words[i] != 0 {
			h = Mix(h+l[i].key, words[i])
		}
	}
	return h
}

// MixNames folds the names of the words into a running hash.
func (l Layout) MixNames(h uint64) uint64 {
	for i := range l {
		h = Mix(h, l[i].key)
	}
	return h
}

// Mix folds a value into a running hash.
func Mix(h, value uint64) uint64 {
	h = (h ^ value) * 0x9e3779b97f4a7c15
	h ^= h >> 32
	h *= 0xd6e8feb86659fd93
	return h ^ h>>29
}

// HashText returns the FNV-1a hash of a text.
func HashText(text string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(text)) // a hash never fails to write
	return h.Sum64()
}
