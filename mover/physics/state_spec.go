package physics

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/convex"
	"github.com/footwork-go/footwork/mover/physics/internal/mat3"
	"github.com/footwork-go/footwork/mover/physics/internal/solver"
)

// radians is one degree.
const radians = math.Pi / 180

// bodySpec is what never changes about a body. States share it.
type bodySpec struct {
	Body       // with no motion
	solid      convex.Shape
	center     geom.Vec3 // of mass, in the shape's space
	volume     float64
	rolling    float64 // cm: the torque against rolling for each unit of load
	invInertia mat3.M
	hash       uint64
}

func newBodySpec(b Body) (*bodySpec, error) {
	s := &bodySpec{Body: b}
	var err error
	if s.center, err = b.build(&s.solid); err != nil {
		return nil, err
	}
	s.Motion, s.Shape.Points = Motion{}, slices.Clone(b.Shape.Points)
	volume, inertia := s.solid.Mass()
	if s.volume = volume; !b.LockRotation {
		s.invInertia = s.invInertia.AddScaled(inertia.Inverse(), 1/b.Mass)
	}
	if b.Shape.Kind == Sphere || b.Shape.Kind == Capsule {
		s.rolling = b.RollingFriction * b.Shape.Radius
	}
	s.hash = hashWritten(s.writeFixed)
	return s, nil
}

func readBodySpec(in *wire.Reader) *bodySpec {
	var b Body
	if b.readFixed(in); in.Err != nil {
		return nil
	}
	s, err := newBodySpec(b)
	in.Fail(err)
	return s
}

// jointSpec is what never changes about a joint.
type jointSpec struct {
	Joint
	solved solver.JointSpec
	hash   uint64
}

// newJointSpec takes a checked joint, and its frame as each body's centre of mass sees it.
func newJointSpec(j Joint, onBody, onOther geom.Pose) *jointSpec {
	s := &jointSpec{Joint: j, solved: solver.JointSpec{
		FrameA: onBody, FrameB: onOther, Hinge: j.Kind == Hinge, Swing: j.Swing * radians,
		Limited: j.Limited, Min: j.Min * radians, Max: j.Max * radians, Friction: j.Friction,
	}}
	s.hash = hashWritten(s.write)
	return s
}

func (s *jointSpec) write(out *wire.Writer) {
	s.Joint.write(out)
	writePose(out, s.solved.FrameA)
	writePose(out, s.solved.FrameB)
}

func readJointSpec(in *wire.Reader) *jointSpec {
	var j Joint
	j.read(in)
	a, b := readPose(in), readPose(in)
	in.Require(isSound(a.Position, a.Rotation) && isSound(b.Position, b.Rotation))
	return newJointSpec(j, a, b)
}

func hashWritten(write func(*wire.Writer)) (h uint64) {
	var out wire.Writer
	write(&out)
	for _, b := range out.Bytes {
		h = mix(h, uint64(b))
	}
	return h
}
