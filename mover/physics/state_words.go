package physics

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// What changes about a body or a joint is hashed, compared and sent as words.

const bodyWords, jointWords = 15, 12

func (b *bodyState) numbers() [bodyWords - 2]*float64 {
	p, r, v, s := &b.position, &b.rotation, &b.velocity, &b.spin
	return [...]*float64{&p.X, &p.Y, &p.Z, &r.X, &r.Y, &r.Z, &r.W, &v.X, &v.Y, &v.Z, &s.X, &s.Y, &s.Z}
}

func (b *bodyState) words() (w [bodyWords]uint64) {
	for i, x := range b.numbers() {
		w[i] = math.Float64bits(*x)
	}
	w[bodyWords-2], w[bodyWords-1] = uint64(b.idle), uint64(b.island)
	return w
}

// setWords undoes words, and reports whether a step could have made them.
func (b *bodyState) setWords(w *[bodyWords]uint64) bool {
	for i, x := range b.numbers() {
		*x = math.Float64frombits(w[i])
	}
	b.idle, b.island, b.hash = world.Time(w[bodyWords-2]), BodyID(w[bodyWords-1]), 0
	return b.isSound() && b.idle >= 0 && b.idle <= timeToSleep
}

func (b *bodyState) isSound() bool {
	return isSound(b.position, b.rotation) && isWithin(b.velocity, 2*MaxSpeed) && isWithin(b.spin, 2*MaxSpin*radians)
}

// isSound leaves room for a hull's centre of mass to be far from its origin, and a joint from that.
func isSound(position geom.Vec3, rotation geom.Quat) bool {
	return isWithin(position, 16*world.MaxCoordinate) && math.Abs(rotation.Dot(rotation)-1) < 1e-9
}

func (j *jointState) numbers() [jointWords]*float64 {
	a, b, c, l := &j.forces.Anchor, &j.forces.Align, &j.forces.Friction, &j.forces.Limits
	return [...]*float64{&a.X, &a.Y, &a.Z, &b.X, &b.Y, &b.Z, &c.X, &c.Y, &c.Z, &l[0], &l[1], &l[2]}
}

// words needs only the bits of a float32, to which a step rounds the forces.
func (j *jointState) words() (w [jointWords]uint64) {
	for i, x := range j.numbers() {
		w[i] = uint64(math.Float32bits(float32(*x)))
	}
	return w
}

func (j *jointState) setWords(w *[jointWords]uint64) bool {
	ok := true
	for i, x := range j.numbers() {
		*x = float64(math.Float32frombits(uint32(w[i])))
		ok = ok && math.Abs(*x) <= 2*maxForce
	}
	return ok
}

// mix folds a word into a hash.
func mix(h, word uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	h = (h ^ word + goldenRatio) * goldenRatio
	return h ^ h>>32
}

func (b *bodyState) hashWith(forces []contactForces) uint64 {
	h := mix(b.spec.hash, uint64(b.id))
	for _, w := range b.words() {
		h = mix(h, w)
	}
	for i := range forces {
		for _, w := range forces[i].words() {
			h = mix(h, w)
		}
	}
	return h
}

func (j *jointState) hash() uint64 {
	h := mix(j.spec.hash, uint64(j.id))
	for _, w := range j.words() {
		h = mix(h, w)
	}
	return h
}

// Hash is a sum, so that the part for all that is asleep can be kept. With no bodies it is zero.
func (s *state) Hash() uint64 {
	h, forces := s.sleepingHash, s.awakeForces
	for _, slot := range s.awake {
		b := &s.bodies[slot]
		h += b.hashWith(takeForces(&forces, b.id))
	}
	for _, slot := range s.awakeJoints {
		h += s.joints[slot].hash()
	}
	return h
}
