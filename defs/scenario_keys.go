package defs

import (
	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
)

var (
	vector    = spec.Shape{Kind: spec.Vector}
	number    = spec.Shape{Kind: spec.Number}
	seconds   = spec.Between(0, maxTicks)
	ticks     = spec.IntBetween(0, maxTicks)
	condition = spec.Shape{Kind: spec.Bool, Formula: true, Name: "condition"}
	buttons   = spec.OneOrList(spec.Word("button"))
	cost      = spec.Between(nav.MinCost, nav.MaxCost)
	groups    = spec.IntBetween(0, 65535)
)

var startKeys = spec.Keys{
	{Name: "place", Shape: spec.Word("name"), Help: "One of the level's places, for the position and yaw. Without it, the level's start."},
	{Name: "position", Shape: levels.Point, Unit: "cm", Help: "The centre of the shape."},
	{Name: "feet", Shape: levels.Point, Unit: "cm", Help: "Its bottom, in place of position."},
	{Name: "yaw", Shape: number, Unit: "°", Help: "The way to face, and to look until an input says otherwise."},
	{Name: "velocity", Shape: levels.Point, Unit: "cm/s", Default: geom.Vec3{}, Help: "The first velocity."},
	{Name: "mode", Shape: spec.Word("mode"), Help: "The first mode, in place of the set's."},
	{Name: "gravity", Shape: levels.Point, Unit: "cm/s²", Default: geom.V(0, 0, -980), Help: "Gravity, which also says which way is up."},
	{Name: "exact", Shape: spec.Word("text"), Help: "A whole state, as the playground saves it. It replaces the rest for as long as the set is unchanged."},
}

var lookKeys = spec.Keys{
	{Name: "yaw", Shape: number, Unit: "°", Help: "0 is along +X, and 90 along +Y."},
	{Name: "pitch", Shape: number, Unit: "°", Help: "Positive is upwards."},
}

var inputKeys = spec.Keys{
	{Name: "at", Shape: seconds, Unit: "s", Help: "When it acts, to the nearest tick."},
	{Name: "tick", Shape: ticks, Help: "The same, in ticks from 0."},
	{Name: "move", Shape: vector, Help: "The movement to ask for, in the world, of length up to 1."},
	{Name: "move_local", Shape: vector, Help: "The same as forward, left and up from the yaw of look, which it follows."},
	{Name: "go_to", Shape: spec.OneOf(levels.Point, spec.Word("name of a place")), Unit: "cm", Help: "Where to find a way to, until the next move or go_to."},
	{Name: "look", Shape: lookKeys.Shape(), Help: "Where the player looks."},
	{Name: "hold", Shape: buttons, Help: "All the buttons that are down from now on."},
	{Name: "tap", Shape: buttons, Help: "Buttons that are down for one tick."},
	{Name: "input", Shape: spec.NamedOf(spec.OneOf(number, vector)), Help: "Values of the set's own inputs."},
	{Name: "request", Shape: spec.Word("mode"), Help: "The mode to ask for, as input.mode; \"\" for none."},
	{Name: "do", Shape: spec.OneOrList(spec.OneOf(triggerShape, levelCueShape, spec.Shared("effect"))).WithName("list: [effect](#effect)"), Help: "Effects; {trigger: ACTION} with the action's params beside it; and [cues for the level](#cues-for-the-level)."},
}

var triggerShape = spec.Shape{Kind: spec.Object, Open: true, Keys: spec.Keys{
	{Name: "trigger", Shape: spec.Word("action"), Required: true, Help: "The action to fire. Its params go beside it."},
}, Strict: true}

var levelCueKeys = spec.Keys{
	{Name: movePiece, Shape: spec.Shared(movePiece), Help: "Moves a piece of the level."},
	{Name: pushBody, Shape: spec.Shared(pushBody), Help: "Gives a body an impulse."},
	{Name: radialImpulse, Shape: spec.Shared(radialImpulse), Help: "Throws the bodies near a point away from it."},
	{Name: addBody, Shape: spec.Shared("piece"), Help: "Adds a piece that has a body."},
	{Name: removeBody, Shape: spec.OneOf(spec.Word("name"), pushBodyKeys[:1].Shape()).WithName("name"), Help: "Removes the bodies of that name, and their joints."},
}

var levelCueShape = levelCueKeys.Shape()

var pushBodyKeys = spec.Keys{
	{Name: "name", Shape: spec.Word("name"), Required: true, Help: "The body. All that bear the name are pushed."},
	{Name: "impulse", Shape: spec.Shape{Kind: spec.Vector, Min: -1e12, Max: 1e12}, Unit: "kg·cm/s", Help: "The change of its momentum."},
	{Name: "velocity", Shape: levels.Velocity, Unit: "cm/s", Help: "Or the change of its velocity, whatever its mass."},
	{Name: "point", Shape: levels.Point, Unit: "cm", Help: "Where in the level it acts. Without it, at the centre of mass."},
}

var radialImpulseKeys = spec.Keys{
	{Name: "center", Shape: levels.Point, Unit: "cm", Required: true, Help: "What bodies and ragdolls are thrown away from."},
	{Name: "radius", Shape: spec.Between(0.001, 1e6), Unit: "cm", Required: true, Help: "How far it reaches."},
	{Name: "speed", Shape: spec.Between(-1e5, 1e5), Unit: "cm/s", Required: true, Help: "What a body at the centre gains, whatever its mass. That falls to none at the radius, and pulls if it is negative."},
}

var movePieceKeys = spec.Keys{
	{Name: "name", Shape: spec.Word("name"), Required: true, Help: "The piece, which has motion: {posed: true}. All that bear the name move together."},
	{Name: "offset", Shape: levels.Point, Unit: "cm", Default: geom.Vec3{}, Help: "How far it moves on from where earlier cues sent it. With no offset and no turn, it goes back to where the level has it."},
	{Name: "turn", Shape: spec.Between(-1e6, 1e6), Unit: "°", Default: 0.0, Help: "How far it turns on, anticlockwise about axis."},
	{Name: "axis", Shape: levels.Point, Default: geom.V(0, 0, 1), Help: "The direction of the hinge."},
	{Name: "about", Shape: levels.Point, Unit: "cm", Help: "A point on the hinge, as the level has the piece. Without it the last that was given, or else the piece's centre."},
	{Name: "duration", Shape: seconds, Unit: "s", Default: 0.0, Help: "How long it takes, at a steady speed: at least one tick."},
}

var expectKeys = spec.Keys{
	{Name: "always", Shape: condition, Help: "It holds on every row."},
	{Name: "eventually", Shape: condition, Help: "It holds on some row."},
	{Name: "finally", Shape: condition, Help: "It holds on the last row."},
	{Name: "that", Shape: condition, Help: "It holds on the row that at or tick gives."},
	noFindingKey,
	{Name: "at", Shape: seconds, Unit: "s", Help: "The time of that row."},
	{Name: "tick", Shape: ticks, Help: "Its number; row 0 is the start."},
	{Name: "after", Shape: seconds, Unit: "s", Help: "Always and eventually look only from this time on."},
	{Name: "before", Shape: seconds, Unit: "s", Help: "And only up to this time."},
}

var avoidanceKeys = spec.Keys{
	{Name: "weight", Shape: spec.Between(1e-6, 1e6), Default: 1.0, Help: "Of two that meet, the heavier gives way less."},
	{Name: "groups", Shape: groups, Default: 1.0, Help: "The groups that it is in, as a sum of 1, 2, 4 and so on."},
	{Name: "ignores", Shape: groups, Default: 0.0, Help: "The groups that it does not steer round."},
}

// sharedKeys belong to one character, or at the top of the file to all.
var sharedKeys = spec.Keys{
	{Name: "set", Shape: spec.OneOf(spec.Word("built-in set or path"), spec.Shared("set")), Default: "cmc", Help: "The movement set. It may be written in place."},
	{Name: "start", Shape: spec.OneOf(spec.Shared("start"), levels.Point, spec.Word("name of a place")), Help: "How it starts. A position or a place may stand alone."},
	{Name: "inputs", Shape: spec.ListOf(spec.Shared("cue")), Help: "What it is asked to do. Each value holds until it is changed."},
	{Name: "expect", Shape: spec.ListOf(spec.Shared("expectation")), Help: "What must be true of the run."},
	{Name: "avoidance", Shape: avoidanceKeys.Shape().WithName("`{weight, groups, ignores}`"), Help: "How it steers round others on its way to a go_to."},
	{Name: "costs", Shape: spec.NamedOf(spec.OneOf(cost, spec.Choice(never))).WithName("tag: number from 0.01 to 1,000, or `never`"), Help: "What each cm of that way counts as, by the tag of a floor or a volume, or by a link's kind or name. Others count as 1."},
}

var characterKeys = append(spec.Keys{{Name: "name", Shape: spec.Word("text"), Help: "What traces call it."}}, sharedKeys...)

var scenarioKeys = append(spec.Keys{
	spec.VersionKey,
	{Name: "name", Shape: spec.Word("text"), Help: "What reports call the scenario, in place of the file's name."},
	{Name: "tick_rate", Shape: spec.Between(1, 1000), Unit: "1/s", Default: 60.0, Help: "Ticks in a second; fractions too."},
	{Name: "duration", Shape: seconds, Unit: "s", Help: "How long it runs."},
	{Name: "ticks", Shape: ticks, Help: "The same, in ticks."},
	{Name: "start_tick", Shape: spec.IntBetween(0, 1e9), Default: 0.0, Help: "The ticks that the world's clock has run at the start, which places platforms. Times in the file still count from 0."},
	{Name: "level", Shape: spec.OneOf(spec.Word("built-in level or path"), spec.Shared("level")), Help: "The level. Without it, flat ground at height 0."},
	{Name: "characters", Shape: spec.ListOf(spec.Shared("character")), Help: "Several characters. The keys below are then their defaults, and expect applies to them all."},
}, sharedKeys...)
