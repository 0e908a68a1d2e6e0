package movertest

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// farAway, in cm, is where the shapes end.
const farAway = 50_000

// Floor returns a kilometre of level ground at height 0.
func Floor() world.Piece { return Box(geom.V(-farAway, -farAway, -100), geom.V(farAway, farAway, 0)) }

// Box returns a solid between two corners.
func Box(low, high geom.Vec3) world.Piece {
	return world.Piece{Mesh: world.BoxMesh(geom.Box{Min: low, Max: high})}
}

// Profile returns ground that is the same all along Y and, seen from the side, joins the
// points that are given as x, z, x, z and so on: a ramp, stairs, a trench, a roof.
func Profile(xz ...float64) world.Piece {
	var triangles []geom.Triangle
	for ; len(xz) >= 4; xz = xz[2:] {
		a, b := geom.V(xz[0], -farAway, xz[1]), geom.V(xz[2], -farAway, xz[3])
		c, d := geom.V(xz[2], farAway, xz[3]), geom.V(xz[0], farAway, xz[1])
		triangles = append(triangles, geom.Triangle{a, b, c}, geom.Triangle{a, c, d})
	}
	mesh, _ := world.NewMesh(triangles, nil) // Start refuses a piece with no mesh
	return world.Piece{Mesh: mesh}
}
