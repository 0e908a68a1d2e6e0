package jolt

// #include "shim.h"
import "C"

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
)

// record is a body or a joint. Its words are replaced and never changed, so snapshots share them.
// A body's are its state and then its manifolds, and a joint's are its state.
type record struct {
	id    uint64
	spec  *spec
	words []uint32
}

// records is a list in the order of ids.
type records []record

func (list records) find(id uint64) (int, bool) {
	return slices.BinarySearchFunc(list, id, func(r record, id uint64) int { return cmp.Compare(r.id, id) })
}

func (list records) get(id uint64) *record {
	if i, ok := list.find(id); ok {
		return &list[i]
	}
	return nil
}

// changes yields the records that are not the same in two lists. One of a pair is nil if only the other list has its id.
func (list records) changes(other records) func(yield func(ours, theirs *record) bool) {
	return func(yield func(ours, theirs *record) bool) {
		for len(list)+len(other) > 0 {
			var a, b *record
			if len(list) > 0 && (len(other) == 0 || list[0].id <= other[0].id) {
				a, list = &list[0], list[1:]
			}
			if len(other) > 0 && (a == nil || a.id == other[0].id) {
				b, other = &other[0], other[1:]
			}
			if same := sameSpec(a, b) && slices.Equal(a.words, b.words); !same && !yield(a, b) {
				return
			}
		}
	}
}

func sameSpec(a, b *record) bool {
	return a != nil && b != nil && (a.spec == b.spec || a.spec.encoded == b.spec.encoded)
}

// mix folds a word into a hash.
func mix(h, word uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	h = (h ^ word + goldenRatio) * goldenRatio
	return h ^ h>>32
}

func (list records) hash() (sum uint64) {
	for _, r := range list {
		h := mix(r.spec.hash, r.id)
		for _, w := range r.words {
			h = mix(h, uint64(w))
		}
		sum += h
	}
	return sum
}

func (r *record) state() *C.fw_state { return &fromWords[C.fw_state](r.words)[0] }

func (r *record) manifolds() []C.fw_manifold {
	return fromWords[C.fw_manifold](r.words[sizeInWords[C.fw_state]():])
}

func (r *record) slot() C.int32_t { return C.int32_t(r.state().slot) }

func (r *record) awake() bool { return r.state().awake != 0 }

// wake returns the state to change. The body then counts as having just moved.
func (r *record) wake() *C.fw_state {
	r.words = slices.Clone(r.words)
	s := r.state()
	s.awake, s.sleepTest = 1, [len(s.sleepTest)]C.float{}
	return s
}

func (r *record) motion() physics.Motion {
	s := r.state()
	pose := fromPose(s.pose)
	pose.Position = pose.Apply(fromVec(r.spec.mass.center, cm).Neg())
	return physics.Motion{Pose: pose, Velocity: fromVec(s.velocity, cm), Spin: fromVec(s.spin, degree)}
}

func (r *record) setMotion(m physics.Motion) {
	if m.Rotation = m.Rotation.Unit(); r.spec.body.LockRotation {
		m.Spin = geom.Vec3{}
	}
	s := r.wake()
	m.Position = m.Apply(fromVec(r.spec.mass.center, cm))
	s.pose, s.velocity, s.spin = toPose(m.Pose), toVec(m.Velocity, cm), toVec(m.Spin, degree)
}

// Bounds, in Jolt's units, that no step passes.
const (
	farthest     = 2e7
	fastest      = 1e4
	hardest      = 1e15
	maxManifolds = 256 // of one body
)

func within(words []uint32, most float64) bool {
	return !slices.ContainsFunc(words, func(w uint32) bool { return !(math.Abs(float64(math.Float32frombits(w))) <= most) })
}

func isSoundPose(p C.fw_pose) bool {
	q := fromQuat(p.rotation)
	return within(asWords([]C.fw_vec{p.position}), farthest) && math.Abs(q.Dot(q)-1) < 1e-4
}

func isSoundManifold(m *C.fw_manifold) bool {
	return m.count >= 1 && int(m.count) <= len(m.points) && m.other <= C.fw_max_platforms+physics.MaxBodies && within(asWords(m.points[:]), hardest)
}

// isSoundBody reports whether a step could have made the words.
func isSoundBody(r *record) bool {
	if rest := len(r.words) - sizeInWords[C.fw_state](); rest < 0 || rest%sizeInWords[C.fw_manifold]() != 0 {
		return false
	}
	s, manifolds := r.state(), r.manifolds()
	return isSoundPose(s.pose) && within(asWords([]C.fw_vec{s.velocity, s.spin}), fastest) && within(asWords(s.sleepTest[:]), hardest) &&
		s.seconds >= 0 && s.seconds < hardest && s.awake <= 1 && s.slot < physics.MaxBodies &&
		len(manifolds) <= maxManifolds && !slices.ContainsFunc(manifolds, func(m C.fw_manifold) bool { return !isSoundManifold(&m) })
}

func isSoundJoint(r *record) bool {
	return len(r.words) == sizeInWords[C.fw_joint_state]() && within(r.words, hardest)
}
