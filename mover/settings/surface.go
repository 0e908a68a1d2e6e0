package settings

// Surface holds the rules for surfaces that bear one tag.
type Surface struct {
	Walkable           bool    `default:"true" help:"Whether it can be stood on at all."`
	WalkableFloorAngle float64 `unit:"°" min:"0" max:"90" help:"Steepest slope of this surface that can be stood on, in place of the setting. Zero keeps the setting."`
	Steppable          bool    `default:"true" help:"Whether it can be stepped up onto."`
	Friction           float64 `default:"1" min:"0" max:"1000" help:"Multiplies friction and braking on it. Ice is near 0."`
}

// DefaultSurface returns the rules for a surface that has none of its own.
func DefaultSurface() Surface { return Surface{Walkable: true, Steppable: true, Friction: 1} }
