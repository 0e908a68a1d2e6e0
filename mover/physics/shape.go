package physics

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/convex"
)

// Limits of a shape.
const (
	// MinSize and MaxSize, in cm, bound a radius and half of a side.
	MinSize, MaxSize = 0.1, 1e5
	// MaxHullPoints bounds the points that describe a hull.
	MaxHullPoints = 4096
	// MaxHullVertices is how many of them it keeps: those that stand out most.
	MaxHullVertices = convex.MaxVertices
)

// Kind is a kind of shape.
type Kind uint8

// The kinds of shape.
const (
	Box Kind = iota + 1
	Sphere
	Capsule
	Hull
)

// Shape is a convex solid in a body's own space. All but a hull are centred on the origin.
// Only the fields of its kind count.
type Shape struct {
	Kind       Kind
	Half       geom.Vec3   // a box's half sides
	Radius     float64     // of a sphere or a capsule
	HalfHeight float64     // from a capsule's centre to its tip, along Z
	Points     []geom.Vec3 // a hull is the least convex solid that holds them
}

// build makes a checked shape in the memory of s, and returns its centre of mass. A flat hull fails.
func (sh *Shape) build(s *convex.Shape) (center geom.Vec3, ok bool) {
	switch sh.Kind {
	case Box:
		s.SetBox(sh.Half)
	case Sphere:
		s.SetCapsule(sh.Radius, 0)
	case Capsule:
		s.SetCapsule(sh.Radius, sh.HalfHeight-sh.Radius)
	default:
		*s, center, ok = convex.NewHull(sh.Points)
		return center, ok && s.Inner >= MinSize/4 // a tetrahedron's centre is a quarter of the way up
	}
	return center, true
}

// Triangles returns the surface, facing out, to draw or to make a [world.Mesh] of. That of a sphere
// or a capsule is within 2% of its radius. A shape that is wrong has none.
func (sh Shape) Triangles() []geom.Triangle {
	var c checker
	if c.shape(&sh); c.err != nil {
		return nil
	}
	switch sh.Kind {
	case Sphere:
		return capsuleTriangles(sh.Radius, 0)
	case Capsule:
		return capsuleTriangles(sh.Radius, sh.HalfHeight-sh.Radius)
	}
	var solid convex.Shape
	center, ok := sh.build(&solid)
	if !ok {
		return nil
	}
	triangles := slices.Collect(solid.Triangles)
	for i, t := range triangles {
		triangles[i] = geom.Pose{Position: center, Rotation: geom.Identity()}.ApplyTriangle(t)
	}
	return triangles
}

func capsuleTriangles(radius, half float64) (triangles []geom.Triangle) {
	const step, around, rings = 15.0, 24, 6 // degrees, and how many go round and from the equator to a pole
	corner := func(ring, i int) geom.Vec3 {
		z := -half
		if ring > rings {
			z, ring = half, ring-1
		}
		rise, spread := geom.SinCos(geom.Mul(float64(ring-rings), step))
		sin, cos := geom.SinCos(geom.Mul(float64(i%around), step))
		return geom.V(0, 0, z).AddScaled(geom.V(cos*spread, sin*spread, rise), radius)
	}
	for ring := range 2*rings + 1 {
		for i := range around {
			a, b, c, d := corner(ring, i), corner(ring, i+1), corner(ring+1, i+1), corner(ring+1, i)
			triangles = append(triangles, geom.Triangle{a, b, c}, geom.Triangle{a, c, d})
		}
	}
	return slices.DeleteFunc(triangles, func(t geom.Triangle) bool { return t.Area() == 0 })
}

// reach returns the radius of a ball that holds a shape that is not a hull.
func (sh *Shape) reach() float64 {
	switch sh.Kind {
	case Box:
		return sh.Half.Len()
	case Capsule:
		return sh.HalfHeight
	}
	return sh.Radius
}
