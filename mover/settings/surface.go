package settings

import "github.com/footwork-go/footwork/mover/geom"

// Surface holds the rules for surfaces that bear one tag.
type Surface struct {
	Walkable           bool      `default:"true" help:"Whether it can be stood on at all."`
	WalkableFloorAngle float64   `unit:"°" min:"0" max:"90" help:"Steepest slope of this surface that can be stood on, in place of the setting. Zero keeps the setting."`
	Steppable          bool      `default:"true" help:"Whether it can be stepped up onto."`
	Friction           float64   `default:"1" min:"0" max:"1000" help:"Multiplies friction and braking on it. Ice is near 0."`
	Velocity           geom.Vec3 `sparse:"" unit:"cm/s" min:"-1e6" max:"1e6" help:"Makes it a conveyor, which carries whoever stands on it. It is in the world's axes; on a slope, its level part is kept."`
	OneWay             bool      `sparse:"" default:"false" help:"It blocks only from above: a character jumps up through it, and walks into it from the side."`
}

// DefaultSurface returns the rules for a surface that has none of its own.
func DefaultSurface() Surface { return Surface{Walkable: true, Steppable: true, Friction: 1} }
