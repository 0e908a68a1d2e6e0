package wire

// Delta writes how words differ from those of base: a bit for each word, then the bits
// that flip in each that has changed. Words beyond the end of base count as zero.
func (w *Writer) Delta(words, base []uint64) {
	mask := len(w.Bytes)
	w.Bytes = append(w.Bytes, make([]byte, (len(words)+7)/8)...)
	for i, bits := range words {
		if i < len(base) {
			bits ^= base[i]
		}
		if bits != 0 {
			w.Bytes[mask+i/8] |= 1 << (i % 8)
			w.Uint(bits)
		}
	}
}

// Delta turns the base that [Writer.Delta] was given into its words.
func (r *Reader) Delta(words []uint64) {
	mask := r.Take((len(words) + 7) / 8)
	for i := 0; i < len(words) && r.Err == nil; i++ {
		if mask[i/8]&(1<<(i%8)) != 0 {
			words[i] ^= r.Uint()
		}
	}
}
