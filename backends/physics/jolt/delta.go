package jolt

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/physics"
)

// A delta is a list of the bodies that have changed, then one of the joints. Each entry is how far
// its id is above the one before, what became of it, and how its words differ. A zero ends a list.
const (
	entryChanged = iota
	entryNew     // its description follows
	entryRemoved
)

func (s *snapshot) AppendDelta(to []byte, base physics.Snapshot) []byte {
	old, _ := snapshotOf(base)
	out := wire.Writer{Bytes: to}
	s.bodies.write(&out, old.bodies)
	s.joints.write(&out, old.joints)
	return out.Bytes
}

func (list records) write(out *wire.Writer, old records) {
	var last uint64
	for r, was := range list.changes(old) {
		id := cmp.Or(r, was).id
		out.Uint(id - last)
		switch last = id; {
		case r == nil:
			out.Byte(entryRemoved)
		case sameSpec(r, was):
			out.Byte(entryChanged)
			writeWords(out, r.words, was.words)
		default:
			out.Byte(entryNew)
			out.Text(r.spec.encoded)
			writeWords(out, r.words, nil)
		}
	}
	out.Uint(0)
}

func (s *snapshot) ReadDelta(data []byte, base physics.Snapshot) error {
	old, ok := snapshotOf(base)
	if *s = (snapshot{}); !ok {
		return errOtherEngine
	}
	in := wire.Reader{Bytes: data}
	read := snapshot{old.bodies.read(&in, physics.MaxBodies, readBodySpec, isSoundBody), old.joints.read(&in, physics.MaxJoints, readJointSpec, isSoundJoint)}
	if in.Err == nil && in.Require(read.isConsistent()) && in.Finish() == nil {
		*s = read
	}
	return in.Err
}

// read returns what a delta makes of the list.
func (list records) read(in *wire.Reader, most int, readSpec func([]byte) (*spec, error), isSound func(*record) bool) (result records) {
	for id := uint64(0); in.Require(len(result) <= most); {
		rise := in.Uint()
		if rise == 0 || !in.Require(id+rise > id) {
			break
		}
		id += rise
		r := record{id: id}
		place, found := list.find(id)
		if result, list = append(result, list[:place]...), list[place:]; found {
			r, list = list[0], list[1:]
		}
		what := in.UpTo(entryRemoved)
		if what == entryNew {
			described, err := readSpec(in.Block())
			in.Fail(err)
			r.spec, r.words = described, nil
		}
		if in.Require(r.spec != nil) && what != entryRemoved {
			r.words = readWords(in, r.words)
			in.Require(isSound(&r))
			result = append(result, r)
		}
	}
	in.Require(len(result)+len(list) <= most)
	return append(result, list...)
}

// isConsistent reports whether each body has a slot to itself, and each joint has its bodies.
func (s *snapshot) isConsistent() bool {
	var taken [physics.MaxBodies]bool
	for _, b := range s.bodies {
		if taken[b.slot()] {
			return false
		}
		taken[b.slot()] = true
	}
	return !slices.ContainsFunc(s.joints, func(j record) bool { return !s.holds(j) })
}

func widened(words []uint32, n int) []uint64 {
	wide := make([]uint64, n)
	for i, w := range words[:min(n, len(words))] {
		wide[i] = uint64(w)
	}
	return wide
}

func writeWords(out *wire.Writer, words, base []uint32) {
	out.Count(len(words))
	out.Delta(widened(words, len(words)), widened(base, len(words)))
}

func readWords(in *wire.Reader, base []uint32) (words []uint32) {
	wide := widened(base, int(in.UpTo(8*int64(len(in.Bytes))))) // each takes at least a bit
	in.Delta(wide)
	for _, w := range wide {
		words = append(words, uint32(w))
	}
	return words
}
