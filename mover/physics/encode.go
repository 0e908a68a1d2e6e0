package physics

import (
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/geom"
)

// AppendBinary appends the body exactly, for a packet or a recording. It never fails.
func (b Body) AppendBinary(to []byte) ([]byte, error) {
	out := wire.Writer{Bytes: to}
	b.writeFixed(&out)
	writePose(&out, b.Pose)
	out.Vec(b.Velocity)
	out.Vec(b.Spin)
	return out.Bytes, nil
}

// UnmarshalBinary reads what [Body.AppendBinary] wrote, and checks it.
func (b *Body) UnmarshalBinary(data []byte) error {
	in := wire.Reader{Bytes: data}
	b.readFixed(&in)
	b.Motion = Motion{readPose(&in), in.Vec(), in.Vec()}
	if err := in.Finish(); err != nil {
		return err
	}
	return b.Check()
}

// writeFixed writes all but the motion.
func (b *Body) writeFixed(out *wire.Writer) {
	s := &b.Shape
	out.Byte(byte(s.Kind))
	switch s.Kind {
	case Box:
		out.Vec(s.Half)
	case Sphere:
		out.Floats(s.Radius)
	case Capsule:
		out.Floats(s.Radius, s.HalfHeight)
	case Hull:
		out.Count(len(s.Points))
		for _, p := range s.Points {
			out.Vec(p)
		}
	}
	out.Floats(b.Mass, b.Friction, b.RollingFriction, b.Bounce, b.Damping, b.SpinDamping)
	out.Uint(b.Group)
	out.Byte(bit(b.LockRotation) | bit(b.NeverSleep)<<1)
}

func (b *Body) readFixed(in *wire.Reader) {
	s := Shape{Kind: Kind(in.Byte())}
	switch s.Kind {
	case Box:
		s.Half = in.Vec()
	case Sphere:
		s.Radius = in.Float()
	case Capsule:
		s.Radius, s.HalfHeight = in.Float(), in.Float()
	case Hull:
		for range in.Items {
			s.Points = append(s.Points, in.Vec())
		}
	}
	*b = Body{
		Shape: s, Mass: in.Float(), Friction: in.Float(), RollingFriction: in.Float(), Bounce: in.Float(),
		Damping: in.Float(), SpinDamping: in.Float(), Group: in.Uint(),
	}
	flags := in.UpTo(3)
	b.LockRotation, b.NeverSleep = flags&1 != 0, flags&2 != 0
}

// AppendBinary appends the joint exactly. It never fails.
func (j Joint) AppendBinary(to []byte) ([]byte, error) {
	out := wire.Writer{Bytes: to}
	j.write(&out)
	return out.Bytes, nil
}

// UnmarshalBinary reads what [Joint.AppendBinary] wrote, and checks all but that its bodies exist.
func (j *Joint) UnmarshalBinary(data []byte) error {
	in := wire.Reader{Bytes: data}
	j.read(&in)
	return in.Finish()
}

func (j *Joint) write(out *wire.Writer) {
	out.Byte(byte(j.Kind))
	out.Uint(uint64(j.Body))
	out.Uint(uint64(j.To))
	out.Vec(j.At)
	out.Vec(j.Axis)
	out.Byte(bit(j.Limited))
	out.Floats(j.Min, j.Max, j.Swing, j.Friction)
}

func (j *Joint) read(in *wire.Reader) {
	*j = Joint{
		JointKind(in.Byte()), BodyID(in.Uint()), BodyID(in.Uint()), in.Vec(), in.Vec(),
		in.UpTo(1) == 1, in.Float(), in.Float(), in.Float(), in.Float(),
	}
	in.Fail(j.Check(func(BodyID) bool { return true }))
}

func writePose(out *wire.Writer, p geom.Pose) {
	out.Vec(p.Position)
	out.Floats(p.Rotation.X, p.Rotation.Y, p.Rotation.Z, p.Rotation.W)
}

func readPose(in *wire.Reader) geom.Pose {
	return geom.Pose{Position: in.Vec(), Rotation: geom.Quat{X: in.Float(), Y: in.Float(), Z: in.Float(), W: in.Float()}}
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
