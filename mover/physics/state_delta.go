package physics

import (
	"errors"

	"github.com/footwork-go/footwork/internal/wire"
)

// A delta is a list of the bodies that have changed, then one of the joints. Each entry is how far
// its id is above the one before, what became of it, and how its words differ. A zero ends a list.
const (
	entryChanged = iota
	entryNew     // its description follows
	entryRemoved
)

var errOtherEngine = errors.New("the snapshot is from another kind of physics engine")

// writeEntry starts an entry, and returns what became of it.
func writeEntry(out *wire.Writer, last *uint64, id uint64, exists, sameSpec bool) (what byte) {
	switch {
	case !exists:
		what = entryRemoved
	case !sameSpec:
		what = entryNew
	}
	out.Uint(id - *last)
	out.Byte(what)
	*last = id
	return what
}

// readEntry moves id on to that of the next entry, if there is one.
func readEntry(in *wire.Reader, id *uint64) (what int64, more bool) {
	rise := in.Uint()
	if rise == 0 || !in.Require(*id+rise > *id) {
		return 0, false
	}
	*id += rise
	what = in.UpTo(entryRemoved)
	return what, in.Err == nil
}

func (s *state) AppendDelta(to []byte, base Snapshot) []byte {
	old, _ := stateOf(base, &state{})
	out := wire.Writer{Bytes: to}
	s.writeBodies(&out, old)
	s.writeJoints(&out, old)
	return out.Bytes
}

func (s *state) writeBodies(out *wire.Writer, old *state) {
	var last uint64
	changedBodies(s, old, func(b, was *bodyState) bool {
		if b == nil {
			writeEntry(out, &last, uint64(was.id), false, false)
			return true
		}
		var before [bodyWords]uint64
		var oldForces []contactForces
		if writeEntry(out, &last, uint64(b.id), true, was != nil && was.spec.hash == b.spec.hash) == entryNew {
			b.spec.writeFixed(out)
		} else {
			before, oldForces = was.words(), old.forcesOf(was)
		}
		words, forces := b.words(), s.forcesOf(b)
		out.Delta(words[:], before[:])
		out.Count(len(forces))
		for i := range forces {
			words, before := forces[i].words(), wordsAt(oldForces, i)
			out.Delta(words[:], before[:])
		}
		return true
	})
	out.Uint(0)
}

func (s *state) writeJoints(out *wire.Writer, old *state) {
	var last uint64
	changedJoints(s, old, func(j, was *jointState) bool {
		if j == nil {
			writeEntry(out, &last, uint64(was.id), false, false)
			return true
		}
		var before [jointWords]uint64
		if writeEntry(out, &last, uint64(j.id), true, was != nil && was.spec.hash == j.spec.hash) == entryNew {
			j.spec.write(out)
		} else {
			before = was.words()
		}
		words := j.words()
		out.Delta(words[:], before[:])
		return true
	})
	out.Uint(0)
}

func wordsAt(forces []contactForces, i int) (words [forceWords]uint64) {
	if i < len(forces) {
		return forces[i].words()
	}
	return words
}

func (s *state) ReadDelta(data []byte, base Snapshot) error {
	old, ok := stateOf(base, &state{})
	old = s.apartFrom(old)
	if s.clear(); !ok {
		return errOtherEngine
	}
	in := wire.Reader{Bytes: data}
	s.readBodies(&in, old)
	s.readJoints(&in, old)
	in.Require(len(s.bodies) <= MaxBodies && len(s.joints) <= MaxJoints && s.jointsHold())
	if in.Finish() != nil {
		s.clear()
	}
	s.index()
	return in.Err
}

func (s *state) readBodies(in *wire.Reader, old *state) {
	rest := old.bodies
	for id := uint64(0); in.Require(len(s.bodies) <= MaxBodies); {
		what, more := readEntry(in, &id)
		for ; len(rest) > 0 && (!more || rest[0].id < BodyID(id)); rest = rest[1:] {
			s.add(&rest[0], old.forcesOf(&rest[0]))
		}
		if !more {
			return
		}
		var b bodyState
		if len(rest) > 0 && rest[0].id == BodyID(id) {
			b, rest = rest[0], rest[1:]
		}
		if what == entryNew {
			s.readBody(in, bodyState{id: BodyID(id), spec: readBodySpec(in)}, nil)
		} else if in.Require(b.spec != nil) && what == entryChanged {
			s.readBody(in, b, old.forcesOf(&b))
		}
	}
}

func (s *state) readBody(in *wire.Reader, b bodyState, oldForces []contactForces) {
	words := b.words()
	in.Delta(words[:])
	in.Require(b.setWords(&words))
	s.add(&b, nil)
	list := &s.awakeForces
	if b.asleep() {
		list = &s.sleepingForces
	}
	for i, n := 0, int(in.UpTo(int64(len(in.Bytes)))); i < n && in.Err == nil; i++ {
		f, words := contactForces{body: b.id}, wordsAt(oldForces, i)
		in.Delta(words[:])
		in.Require(f.setWords(&words))
		*list = append(*list, f)
	}
}

func (s *state) readJoints(in *wire.Reader, old *state) {
	rest := old.joints
	for id := uint64(0); in.Require(len(s.joints) <= MaxJoints); {
		what, more := readEntry(in, &id)
		for ; len(rest) > 0 && (!more || rest[0].id < JointID(id)); rest = rest[1:] {
			s.joints = append(s.joints, rest[0])
		}
		if !more {
			return
		}
		var j jointState
		if len(rest) > 0 && rest[0].id == JointID(id) {
			j, rest = rest[0], rest[1:]
		}
		if what == entryNew {
			j = jointState{id: JointID(id), spec: readJointSpec(in)}
		}
		if in.Require(j.spec != nil) && what != entryRemoved {
			words := j.words()
			in.Delta(words[:])
			in.Require(j.setWords(&words))
			s.joints = append(s.joints, j)
		}
	}
}

// jointsHold reports whether the bodies of each joint are there, and wake together.
func (s *state) jointsHold() bool {
	for i := range s.joints {
		spec := s.joints[i].spec
		body, found := s.slotOf(spec.Body)
		other, otherFound := s.slotOf(spec.To)
		if !found || spec.To != 0 && (!otherFound || s.bodies[body].island != s.bodies[other].island) {
			return false
		}
	}
	return true
}
