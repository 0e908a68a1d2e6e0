package world

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// Time is a moment or a duration of the simulation. It is a whole number, so
// that a duration is the same number of ticks whenever it starts.
type Time int64

// Second is one second. Every usual tick rate divides it.
const Second Time = 705_600_000

// The ends of time.
const (
	minTime Time = math.MinInt64
	maxTime Time = math.MaxInt64
)

// Seconds returns the Time nearest to s seconds. It saturates, and NaN gives 0.
func Seconds(s float64) Time {
	switch t := math.Round(geom.Mul(s, float64(Second))); {
	case math.IsNaN(t):
		return 0
	case t >= 1<<63:
		return maxTime
	case t <= -1<<63:
		return minTime
	default:
		return Time(t)
	}
}

// Seconds returns t in seconds. Subtract moments first, to keep the precision.
func (t Time) Seconds() float64 { return float64(t) / float64(Second) }

// Tag stands for the name of a kind of surface, volume or line. Zero is none.
type Tag uint32

// TagOf returns the tag for a name: its 32-bit FNV-1a hash. Only the empty name gives 0.
func TagOf(name string) Tag {
	if name == "" {
		return 0
	}
	hash := Tag(2166136261)
	for i := range len(name) {
		hash = (hash ^ Tag(name[i])) * 16777619
	}
	return max(hash, 1)
}

// BodyID names a piece in a world. Zero is none. A world's ids are
// below 1<<32, which leaves the rest for characters.
type BodyID uint64

const endOfIDs BodyID = 1 << 32

// Capsule is a character's usual shape.
type Capsule struct {
	Center     geom.Vec3
	Up         geom.Vec3 // along the axis; zero means Z
	Radius     float64   // counts as at least 0.001 cm
	HalfHeight float64   // from the centre to the tip; Radius or less gives a sphere
}

const (
	// minRadius, in cm, keeps the axis far enough from what it touches to give a normal.
	minRadius = 1e-3

	// unitError is how far from 1 rounding may leave the squared length of a unit vector or rotation.
	unitError = 1e-12
)

// Bounds returns the smallest box that holds the capsule.
func (c Capsule) Bounds() geom.Box {
	var shape narrowphase.Shape
	c.prepare(&shape)
	return boxAround(c.Center, halfSize(&shape, 0))
}

func (c *Capsule) prepare(shape *narrowphase.Shape) {
	shape.Center, shape.Up = c.Center, c.Up
	if math.Abs(c.Up.LenSq()-1) > unitError {
		shape.Up = unitOrZ(c.Up)
	}
	shape.Radius = geom.Clamp(c.Radius, minRadius, MaxCoordinate)
	shape.Half = geom.Clamp(c.HalfHeight-shape.Radius, 0, MaxCoordinate)
}

func unitOrZ(v geom.Vec3) geom.Vec3 {
	if v = v.Unit(); v.IsZero() {
		return geom.V(0, 0, 1)
	}
	return v
}

func halfSize(c *narrowphase.Shape, margin float64) geom.Vec3 {
	r := c.Radius + margin
	if c.Prism != nil {
		return geom.V(r, r, r).Add(c.Prism.HalfSize())
	}
	return geom.V(r, r, r).AddScaled(c.Up.Abs(), c.Half)
}

// Hit is the first touch of a sweep or a ray.
type Hit struct {
	// Fraction is the share of the motion made at the touch. No gap is left.
	Fraction float64
	// Point is the touch, on the surface.
	Point geom.Vec3
	// Normal is the unit direction from the surface to the shape.
	Normal geom.Vec3
	// Face is the normal of the triangle, on the shape's side. At an edge or a corner it
	// differs from Normal: of the faces that meet there and that no other hides from the
	// shape, it is the one that most opposes the motion. Body, Triangle and Tag are that face's.
	Face geom.Vec3
	// Depth is the overlap, in cm, if the sweep began in one. Of several, the hit is the deepest.
	Depth    float64
	Body     BodyID
	Triangle int32 // for [Mesh.Triangle]
	Tag      Tag
}

// Contact is an overlap. Moving the shape by Depth along Normal clears it.
// Where a capsule's axis pierces a triangle, Normal is the face's, on the side of the capsule's centre.
// A box or a cylinder gets its shortest way out of that one triangle.
type Contact struct {
	Point, Normal geom.Vec3
	Depth         float64
	Body          BodyID
	Triangle      int32
	Tag           Tag
}

// Queries puts a game's own physics into a world, as [Piece.Custom]. Each method
// follows the [View] method of its name, in world space; the world fills in Body, and
// Tag where it is zero. Rollback asks about past times, and workers ask concurrently.
// Peers agree only as far as their answers do.
//
// For a box or a cylinder it is asked about a capsule along the shape's Up, which is as wide as the
// shape's corners and has the same bottom. That keeps the shape out of walls and on floors, though
// it needs more room. Implement [ShapeQueries] too, to be asked about the shape itself.
type Queries interface {
	Sweep(at Time, c Capsule, delta geom.Vec3) (Hit, bool)
	Overlap(at Time, c Capsule, into []Contact) []Contact
	Ray(at Time, from, delta geom.Vec3) (Hit, bool)
	Volumes(at Time, point geom.Vec3, into []Volume) []Volume
}

// TagNamer is what a [Queries] may add, so that formulas and events have the names of the tags that it gives.
type TagNamer interface {
	// TagName returns the name for which [TagOf] gives a tag, or "".
	TagName(tag Tag) string
}

// ShapeQueries is what a [Queries] may add, to answer for boxes and cylinders.
// Capsules and spheres still go to its Sweep and Overlap.
type ShapeQueries interface {
	SweepShape(at Time, s Shape, delta geom.Vec3) (Hit, bool)
	OverlapShape(at Time, s Shape, into []Contact) []Contact
}
