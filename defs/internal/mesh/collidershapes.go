package mesh

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/footwork-go/footwork/mover/geom"
)

func or(given *float64, otherwise float64) float64 {
	if given == nil {
		return otherwise
	}
	return *given
}

// A shapeDef has its sizes under the name of its type or, in early files, beside it.
type shapeDef struct {
	Type                                                   string
	Box, Sphere, Capsule, Cylinder, Plane, Convex, Trimesh *shapeSizes
	shapeSizes
	IsTrigger bool
}

type shapeSizes struct {
	Size                                                  *[3]float64
	Radius, RadiusTop, RadiusBottom, Height, SizeX, SizeZ *float64
	Mesh                                                  *int
}

// endlessPlane, in the file's units, is the side of a plane that gives none.
const endlessPlane = 2000

// readShape gives a part a primitive, or else its geometry a mesh.
func (r *colliderReader) readShape(p *Part, def *shapeDef, geometry *geometryDef) error {
	z := cmp.Or(def.Box, def.Sphere, def.Capsule, def.Cylinder, def.Plane, def.Convex, def.Trimesh, &def.shapeSizes)
	radius, height := 0.5, map[string]float64{"capsule": 1, "cylinder": 2}[def.Type]
	if r.physics[p.index].khr && def.Type != "sphere" {
		radius, height = 0.25, 0.5
	}
	radius = or(z.Radius, radius)
	s := implicitShape{kind: def.Type, top: or(z.RadiusTop, radius), bottom: or(z.RadiusBottom, radius), height: or(z.Height, height)}
	if def.IsTrigger {
		p.Role = Trigger
	}
	switch def.Type {
	case "box":
		size := *cmp.Or(z.Size, &[3]float64{1, 1, 1})
		s.size = geom.V(size[0], size[1], size[2])
	case "plane":
		s.size = geom.V(or(z.SizeX, endlessPlane), 0, or(z.SizeZ, endlessPlane))
	case "capsule":
		if z.Radius != nil { // with one radius, as Godot writes it, the height is from tip to tip
			s.height = max(or(z.Height, 2)-geom.Mul(2, radius), 0)
		}
	case "sphere", "cylinder":
	case "convex", "hull", "trimesh":
		if geometry.Mesh, geometry.ConvexHull = z.Mesh, def.Type != "trimesh"; z.Mesh == nil {
			return errors.New("its physics shape names no mesh; export the file again")
		}
		return nil
	default:
		return fmt.Errorf("a physics shape of type %.40q cannot be read; use a mesh for it, or say collision: all", def.Type)
	}
	if min(s.size.X, s.size.Y, s.size.Z, s.top, s.bottom, s.height) < 0 {
		return errors.New("its physics shape has a negative size; export the file again")
	}
	*geometry = geometryDef{}
	r.place(p, s)
	return nil
}
