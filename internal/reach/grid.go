package reach

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// grid cuts a level into cells, to the size of the character.
type grid struct {
	width, height float64  // of a cell on the ground; others are twice as wide
	bounds        geom.Box // outside which play is given up
	moving        []world.BodyID
	scripted      bool // some of them move by themselves, and not as bodies
}

func newGrid(s *search) grid {
	const (
		lowest, widest       = 20, 100 // cm
		around, above, below = 1000, 3000, 100
	)
	half := s.set.Shape().Half
	g := grid{width: widest, bounds: s.world.Bounds().Union(geom.BoundsOf(geom.FromMGL(s.spawn.Position)))}
	if size := max(half.X, half.Y, half.Z); size > 0 {
		g.width = geom.Clamp(geom.Mul(size, 2), lowest, max(widest, size))
	}
	for _, goal := range s.goals {
		g.bounds = g.bounds.Union(geom.BoundsOf(goal.feet))
	}
	g.height, g.bounds = g.width/2, geom.Box{Min: g.bounds.Min.Sub(geom.V(around, around, below)), Max: g.bounds.Max.Add(geom.V(around, around, above))}
	for id, piece := range s.world.Pieces(0) {
		if s.world.Moves(id) && !s.world.Posed(id) {
			g.moving, g.scripted = append(g.moving, id), g.scripted || !piece.IsBody()
		}
	}
	return g
}

func index(x, size float64) int32 { return int32(math.Floor(x/size + 0.5)) }

func (g *grid) cellOf(p *player, n *node) cell {
	s, width := p.State(), g.width
	c := cell{kind: kind{mode: p.Mode(), z: index(n.feet.Z, g.height), grounded: s.Grounded()}}
	if c.piece, c.pieceAt = g.nearestPiece(p); !c.grounded {
		width, c.presses, c.rising = 2*width, n.presses, s.Velocity().Z > 0
	}
	c.x, c.y = index(n.feet.X, width), index(n.feet.Y, width)
	return c
}

// nearestPiece returns the moving piece or body that is nearest, if one is near, and about where it is.
// So it counts as new to be at a lift when that is down, or at a wall with a crate.
func (g *grid) nearestPiece(p *player) (nearest world.BodyID, at [3]int32) {
	w, now, feet, least := p.sim.World(), p.sim.Now(), p.State().Feet(), 2*g.width
	for _, id := range g.moving {
		box := w.BoundsAt(id, now)
		if distance := feet.Max(box.Min).Min(box.Max).Distance(feet); distance < least {
			center := box.Center()
			nearest, least, at = id, distance, [3]int32{index(center.X, g.width), index(center.Y, g.width), index(center.Z, g.width)}
		}
	}
	return nearest, at
}

// edgeOf returns a cell's edge for a yaw.
func edgeOf(yaw float64) uint8 { return uint8(index(yaw+360, 45)%8 + 1) } //nolint:gosec // it is from 1 to 8

// isFree reports whether a character can steer up and down, as in water, in flight or on a wall.
func isFree(p *player) bool {
	return p.State().Up().Z < 1 || !p.Grounded() && p.Mode() != mover.Falling
}
