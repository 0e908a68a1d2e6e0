package physics

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/convex"
	"github.com/footwork-go/footwork/mover/physics/internal/solver"
)

// partner is the kind of thing that a body touches.
type partner uint8

const (
	withBody partner = iota
	withKinematic
	withPlatform
	withLevel // the pieces that are not moving, as one
)

// contactForces is what a contact's next step starts from. A first guess needs little precision, and it is sent over the network.
type contactForces struct {
	body     BodyID
	other    uint64
	kind     partner
	count    uint8
	normal   packedVec
	arms     [convex.MaxPoints]packedVec // in outer radii of the body
	forces   [convex.MaxPoints]float32
	friction [4]float32 // the force, and the torque about the normal
}

// packedVec is a vector whose parts are within ±1, at ten bits each.
type packedVec uint32

const packedUnit = 511

func pack(v geom.Vec3) packedVec {
	part := func(x float64) packedVec {
		return packedVec(geom.Clamp(geom.Mul(x, packedUnit)+(packedUnit+0.5), 0, 2*packedUnit))
	}
	return part(v.X) | part(v.Y)<<10 | part(v.Z)<<20
}

func (p packedVec) unpack() geom.Vec3 {
	return geom.V(float64(p&1023)-packedUnit, float64(p>>10&1023)-packedUnit, float64(p>>20&1023)-packedUnit).Scale(1.0 / packedUnit)
}

func narrow(force float64) float32 {
	if math.Abs(force) <= maxForce {
		return float32(force)
	}
	return 0
}

// keep takes the forces of a solved contact, for a body of an outer radius.
func (f *contactForces) keep(c *solver.Contact, outer float64) {
	for i := range c.Points {
		if p := &c.Points[i]; p.Force > 0 {
			f.arms[f.count], f.forces[f.count] = pack(c.Arms[i].A.Scale(1/outer)), narrow(p.Force)
			f.count++
		}
	}
	f.normal, f.friction = pack(c.Normal), [...]float32{narrow(c.Slide.X), narrow(c.Slide.Y), narrow(c.Slide.Z), narrow(c.Twist)}
}

// forceWords is how many words a contactForces takes, without its body.
const forceWords = 8

func (f *contactForces) words() (w [forceWords]uint64) {
	pair := func(low float32, high uint32) uint64 { return uint64(math.Float32bits(low)) | uint64(high)<<32 }
	w[0], w[1] = f.other, uint64(f.count)|uint64(f.kind)<<3|uint64(f.normal)<<5
	for i := range f.forces {
		w[2+i] = pair(f.forces[i], uint32(f.arms[i]))
	}
	w[6], w[7] = pair(f.friction[0], math.Float32bits(f.friction[1])), pair(f.friction[2], math.Float32bits(f.friction[3]))
	return w
}

// setWords undoes words, and reports whether a step could have made them.
func (f *contactForces) setWords(w *[forceWords]uint64) bool {
	f.other, f.count, f.kind, f.normal = w[0], uint8(w[1]&7), partner(w[1]>>3&3), packedVec(w[1]>>5)
	ok := f.count <= convex.MaxPoints
	for i := range f.forces {
		f.forces[i], f.arms[i] = math.Float32frombits(uint32(w[2+i])), packedVec(w[2+i]>>32)
		f.friction[i] = math.Float32frombits(uint32(w[6+i/2] >> (i % 2 * 32)))
		ok = ok && f.forces[i] >= 0 && f.forces[i] <= maxForce && f.friction[i] >= -maxForce && f.friction[i] <= maxForce
	}
	return ok
}
