package detect

import (
	"github.com/footwork-go/footwork/internal/soak/oracle"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// GroundPoint is a place where a bot stood, and when.
type GroundPoint struct {
	Tick     int
	Position geom.Vec3
	// Forward and Gravity are zero for a plain capsule, which fits whichever way it faces.
	Forward, Gravity geom.Vec3
}

func groundPointOf(tick int, s *mover.State) GroundPoint {
	if s.Shaped() {
		return GroundPoint{tick, s.Position(), s.Forward(), s.Gravity()}
	}
	return GroundPoint{Tick: tick, Position: s.Position()}
}

// upright is the way up of a character under the usual gravity.
var upright = geom.Vec3{Z: 1}

// SpawnOf returns the spawn that comes nearest to a state.
func SpawnOf(c *mover.Component) mover.Spawn {
	s := c.State()
	spawn := mover.Spawn{Yaw: s.Yaw()}
	if s.Up() != upright {
		spawn = spawnFacing(s.Forward(), s.Gravity())
	}
	spawn.Position, spawn.Velocity, spawn.Mode = c.Position(), c.Velocity(), c.Mode()
	return spawn
}

// spawnFacing returns the yaw and gravity of a spawn. Its yaw tips along with its gravity.
func spawnFacing(forward, gravity geom.Vec3) mover.Spawn {
	forward = geom.Between(upFor(gravity), upright).Rotate(forward)
	return mover.Spawn{Yaw: geom.Atan2(forward.Y, forward.X), Gravity: gravity.MGL()}
}

func upFor(gravity geom.Vec3) geom.Vec3 {
	if gravity.IsZero() {
		return upright
	}
	return gravity.Neg().Unit()
}

// SolidAt returns a set's shape as it would start.
func SolidAt(set *mover.Set, spawn mover.Spawn) oracle.Solid {
	shape := set.Shape()
	shape.Center, shape.Up = geom.FromMGL(spawn.Position), upFor(geom.FromMGL(spawn.Gravity))
	shape.Forward = geom.Between(upright, shape.Up).Mul(geom.AxisAngle(upright, spawn.Yaw)).Rotate(shape.Forward)
	return oracle.SolidOf(shape)
}

// SpawnAt returns a spawn at a ground point. A shape starts with no tilt, so it may have to be lifted, and may find no room.
func (l *Level) SpawnAt(set *mover.Set, p GroundPoint) (spawn mover.Spawn, fits bool) {
	if p.Forward.IsZero() {
		return mover.Spawn{Position: p.Position.MGL()}, true
	}
	spawn = spawnFacing(p.Forward, p.Gravity)
	spawn.Position = p.Position.MGL()
	return l.Lift(set, spawn)
}

// Lift raises a spawn until the set's shape is clear of the level, by at most half its longest size.
// If that finds no room, it returns the spawn as it was.
func (l *Level) Lift(set *mover.Set, spawn mover.Spawn) (lifted mover.Spawn, fits bool) {
	const steps = 16
	solid, half := SolidAt(set, spawn), set.Shape().Half
	from, step := solid.Center, upFor(geom.FromMGL(spawn.Gravity)).Scale(max(half.X, half.Y, half.Z)/steps)
	for range steps + 1 {
		if l.Solids.Depth(solid, 0) == 0 && !l.Solids.Crosses(from, solid.Center, 0, 0) {
			spawn.Position = solid.Center.MGL()
			return spawn, true
		}
		solid.Center = solid.Center.Add(step)
	}
	return spawn, false
}
