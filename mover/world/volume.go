package world

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// What a [Region] has unless it says otherwise.
const (
	DefaultTerminalVelocity = 4000
	DefaultFluidFriction    = 0.3
)

// NoFriction, as [Region.FluidFriction], asks for none, since zero asks for the default.
const NoFriction = -1

// Region describes a volume: a box that blocks nothing.
type Region struct {
	Box geom.Box
	// Yaw turns the box about its centre, and with it the volume's forward, which starts as +X.
	Yaw   float64
	Water bool
	// TerminalVelocity, in cm/s, is the fastest fall inside. Zero means the default.
	TerminalVelocity float64
	// FluidFriction slows what swims or flies inside. Zero means the default.
	FluidFriction float64
}

// RegionOf returns the upright box that fits a mesh most tightly, among those that
// are square to the axes or to one of its first few hundred edges. The yaw is within ±45°.
func RegionOf(m *Mesh) Region {
	const maxTried = 128     // triangles
	const clearlyLess = 1e-9 // of an area, so that rounding chooses no yaw
	best := Region{Box: m.bounds}
	area := func(b geom.Box) float64 { return geom.Mul(b.Size().X, b.Size().Y) }
	for i := range min(m.Len(), maxTried) {
		t := m.Triangle(i)
		for k := range t {
			edge := t[(k+1)%3].Sub(t[k])
			yaw := geom.WrapDegrees(geom.Mul(4, geom.Atan2(edge.Y, edge.X)))
			if r := m.regionAt(geom.Mul(yaw, 0.25)); area(r.Box) < geom.Mul(area(best.Box), 1-clearlyLess) {
				best = r
			}
		}
	}
	return best
}

func (m *Mesh) regionAt(yaw float64) Region {
	turn := geom.AxisAngle(geom.V(0, 0, 1), yaw)
	back := turn.Inverse()
	box := geom.BoundsOf()
	for _, v := range m.vertices {
		box = box.Union(geom.BoundsOf(back.Rotate(v)))
	}
	return Region{Box: boxAround(turn.Rotate(box.Center()), box.Size().Scale(0.5)), Yaw: yaw}
}

func (r *Region) bounds() (geom.Box, error) {
	size := r.Box.Size()
	switch {
	case !inRange(r.Box.Min) || !inRange(r.Box.Max):
		return r.Box, rangeError("the volume's box", r.Box)
	case size.X < 0 || size.Y < 0 || size.Z < 0:
		return r.Box, errors.New("the volume's min exceeds its max")
	case !geom.Finite(r.Yaw) || !geom.Finite(r.TerminalVelocity) || !geom.Finite(r.FluidFriction):
		return r.Box, errors.New("the volume's yaw, terminal velocity and fluid friction must be numbers")
	case r.TerminalVelocity < 0 || r.FluidFriction < 0 && r.FluidFriction != NoFriction:
		return r.Box, errors.New("the volume's terminal velocity and fluid friction must not be negative")
	}
	return boxAround(r.Box.Center(), rotatedHalfSize(r.rotation(), size.Scale(0.5))), nil
}

func (r *Region) rotation() geom.Quat { return geom.AxisAngle(geom.V(0, 0, 1), r.Yaw) }

// Volume is a [Region] at one moment, in the world.
type Volume struct {
	Body             BodyID
	Tag              Tag
	Water            bool
	Forward, Center  geom.Vec3
	HalfSize         geom.Vec3 // along the box's own axes
	Rotation         geom.Quat // from the box's own axes to the world's
	TerminalVelocity float64
	FluidFriction    float64
}

// Depth returns the distance from point, along the unit vector up, to where that line leaves the volume.
// It is negative for a point above the volume, and zero if the line misses it.
func (v Volume) Depth(point, up geom.Vec3) float64 {
	back := v.Rotation.Inverse()
	p, d := back.Rotate(point.Sub(v.Center)), back.Rotate(up)
	enter, leave := -math.MaxFloat64, math.MaxFloat64
	for _, axis := range [...][3]float64{{p.X, d.X, v.HalfSize.X}, {p.Y, d.Y, v.HalfSize.Y}, {p.Z, d.Z, v.HalfSize.Z}} {
		at, rate, half := axis[0], axis[1], axis[2]
		if math.Abs(rate) > unitError {
			half = math.Copysign(half, rate)
			enter, leave = max(enter, (-half-at)/rate), min(leave, (half-at)/rate)
		} else if math.Abs(at) > half {
			return 0
		}
	}
	if enter > leave || leave == math.MaxFloat64 {
		return 0
	}
	return leave
}

// Volumes appends the volumes that hold a point, boundary included, in the order of their ids.
func (v *View) Volumes(point geom.Vec3, into []Volume) []Volume {
	box := boxAround(point, geom.V(margin, margin, margin))
	if v.world == nil || !v.world.HasVolumes() || !validQuery(&box) {
		return into
	}
	first := len(into)
	for _, slot := range v.bodiesNear(volumes, &box) {
		if b := &v.world.bodies[slot]; v.includes(b) {
			volume := b.volumeAt(v.at)
			p, half := volume.Rotation.Inverse().Rotate(point.Sub(volume.Center)).Abs(), volume.HalfSize
			if p.X <= half.X && p.Y <= half.Y && p.Z <= half.Z {
				into = append(into, volume)
			}
		}
	}
	for b := range v.customs {
		v.volumes = b.Custom.Volumes(v.at, point, v.volumes[:0])
		for _, volume := range v.volumes {
			volume.Body, volume.Tag = b.id, cmp.Or(volume.Tag, b.tag)
			into = append(into, volume)
		}
		slices.SortStableFunc(into[first:], func(a, b Volume) int { return cmp.Compare(a.Body, b.Body) })
	}
	return into
}

func (b *body) volumeAt(at Time) Volume {
	r, pose := b.Region, b.poseAt(at)
	rotation := pose.Rotation
	if r.Yaw != 0 {
		rotation = rotation.Mul(r.rotation())
	}
	return Volume{
		Body: b.id, Tag: b.tag, Water: r.Water,
		Forward: rotation.Rotate(geom.V(1, 0, 0)), Center: pose.Apply(r.Box.Center()),
		HalfSize: r.Box.Size().Scale(0.5), Rotation: rotation,
		TerminalVelocity: cmp.Or(r.TerminalVelocity, DefaultTerminalVelocity),
		FluidFriction:    max(0, cmp.Or(r.FluidFriction, DefaultFluidFriction)),
	}
}
