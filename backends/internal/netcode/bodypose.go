package netcode

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// BodyPose is where to draw a rigid body, in whole numbers.
type BodyPose struct {
	ID world.BodyID
	// Gone, in a list of changes, takes the body off the list that is changed.
	Gone bool
	// ChangedAt is the net frame since which it has been there. It is not sent.
	ChangedAt int64

	values [poseValues]int32
}

// The values of a body's pose.
const (
	atPosition = 0 // three
	atRotation = 3 // four
	atJumps    = 7
	atLimbSize = 8 // two
	poseValues = 10

	perRotation = 1 << 13 // the end of a plank of 4 m is then within 0.1 cm
)

// NewBodyPose quantizes a pose. Jumps must change whenever the body has been put somewhere at once.
func NewBodyPose(id world.BodyID, pose geom.Pose, jumps int64) BodyPose {
	p, at, q := BodyPose{ID: id}, pose.Position, pose.Rotation
	for i, x := range [...]float64{at.X, at.Y, at.Z} {
		p.values[atPosition+i] = int32(min(max(quantize(x, perCentimetre), -math.MaxInt32), math.MaxInt32))
	}
	for i, x := range [...]float64{q.X, q.Y, q.Z, q.W} {
		p.values[atRotation+i] = int32(quantize(x, perRotation))
	}
	p.values[atJumps] = int32(jumps)
	return p
}

// Pose returns what was quantized.
func (p *BodyPose) Pose() geom.Pose {
	v := func(at int) float64 { return float64(p.values[at]) }
	return geom.Pose{
		Position: geom.V(v(atPosition)/perCentimetre, v(atPosition+1)/perCentimetre, v(atPosition+2)/perCentimetre),
		Rotation: geom.Quat{X: v(atRotation), Y: v(atRotation + 1), Z: v(atRotation + 2), W: v(atRotation + 3)}.Unit(),
	}
}

// SetLimbSize gives the capsule of a limb. A client knows the shapes of pieces.
func (p *BodyPose) SetLimbSize(radius, halfHeight float64) {
	p.values[atLimbSize], p.values[atLimbSize+1] = int32(quantize(radius, perCentimetre)), int32(quantize(halfHeight, perCentimetre))
}

// LimbSize returns what SetLimbSize was given.
func (p *BodyPose) LimbSize() (radius, halfHeight float64) {
	return float64(p.values[atLimbSize]) / perCentimetre, float64(p.values[atLimbSize+1]) / perCentimetre
}

// Jumps differs between two poses if nothing is to be drawn between them.
func (p *BodyPose) Jumps() int64 { return int64(p.values[atJumps]) }

// Same reports whether two poses would be sent alike.
func (p *BodyPose) Same(other *BodyPose) bool { return p.values == other.values }

// FindPose returns a body's pose in a list that is in order of id, or a blank one.
func FindPose(poses []BodyPose, id world.BodyID) (BodyPose, bool) {
	if i, found := slices.BinarySearchFunc(poses, id, func(p BodyPose, id world.BodyID) int { return cmp.Compare(p.ID, id) }); found {
		return poses[i], true
	}
	return BodyPose{ID: id}, false
}

// Size returns the most bytes that the pose takes as a change of base.
func (p *BodyPose) Size(base *BodyPose) int {
	var room [80]byte
	w := wire.Writer{Bytes: room[:0]}
	p.write(&w, base, 0)
	return len(w.Bytes)
}

// write encodes the id's rise over the last, a mask of the values that differ, and by how much they do.
func (p *BodyPose) write(w *wire.Writer, base *BodyPose, last world.BodyID) {
	if w.Uint(uint64(p.ID - last)); p.Gone {
		w.Uint(1 << poseValues)
		return
	}
	var changed uint64
	for i := range p.values {
		if p.values[i] != base.values[i] {
			changed |= 1 << i
		}
	}
	for w.Uint(changed); changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros64(changed)
		w.Int(int64(p.values[i] - base.values[i]))
	}
}

// WritePoses encodes changes of a list of poses. Both are in order of id.
func WritePoses(w *wire.Writer, changes, base []BodyPose) {
	var last world.BodyID
	w.Count(len(changes))
	for i := range changes {
		was, _ := FindPose(base, changes[i].ID)
		changes[i].write(w, &was, last)
		last = changes[i].ID
	}
}

// ReadPoses decodes what WritePoses wrote, reusing the memory of changes.
func ReadPoses(r *wire.Reader, changes, base []BodyPose) []BodyPose {
	var last world.BodyID
	changes = changes[:0]
	for range r.Items {
		p, _ := FindPose(base, last+world.BodyID(r.Uint()))
		changed := uint64(r.UpTo(1 << poseValues))
		for p.Gone = changed == 1<<poseValues; changed != 0 && !p.Gone; changed &= changed - 1 {
			p.values[bits.TrailingZeros64(changed)] += int32(r.Int())
		}
		if r.Require(p.ID > last && len(changes) < physics.MaxBodies) {
			last, changes = p.ID, append(changes, p)
		}
	}
	return changes
}

// ChangePoses appends the list that changes make of base.
func ChangePoses(into, base, changes []BodyPose) []BodyPose {
	for _, p := range changes {
		for ; len(base) > 0 && base[0].ID <= p.ID; base = base[1:] {
			if base[0].ID < p.ID {
				into = append(into, base[0])
			}
		}
		if !p.Gone {
			into = append(into, p)
		}
	}
	return append(into, base...)
}
