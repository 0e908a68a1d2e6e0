package sets

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/transitions/formula"
)

type (
	tick = *mover.Tick
	vec  = geom.Vec3
)

// name is something that a formula can read.
type name struct {
	name, help string
	expr       Expr
	isMode     bool // its text is the name of a mode
}

func named[T mover.Datum | string](word string, read func(tick) T, help string) name {
	return name{name: word, help: help, expr: formula.Of(read)}
}

func namedMode(word string, read func(tick) string, help string) name {
	return name{word, help, formula.Of(read), true}
}

var plainNames = []name{
	named("position", tick.Position, "The centre of the capsule."),
	named("feet", func(t tick) vec { return t.State().Feet() }, "The bottom of the capsule."),
	named("velocity", tick.Velocity, "In cm/s; relative to the floor, or to what the mode holds on to."),
	named("speed", func(t tick) float64 { return t.Velocity().Flatten(t.Up()).Len() }, "The speed across the up axis."),
	named("vertical_speed", func(t tick) float64 { return t.Velocity().Dot(t.Up()) }, "The speed along the up axis; negative while falling."),
	named("forward", tick.Forward, "The way that the character faces, of length 1."),
	named("back", func(t tick) vec { return t.Forward().Neg() }, "The opposite of `forward`."),
	named("right", tick.Right, "To the character's right: −Y at yaw 0."),
	named("left", func(t tick) vec { return t.Right().Neg() }, "The opposite of `right`."),
	named("up", tick.Up, "Against gravity, of length 1."),
	named("down", func(t tick) vec { return t.Up().Neg() }, "The opposite of `up`."),
	named("yaw", func(t tick) float64 { return t.State().Yaw() }, "The way that the character faces, in degrees."),
	named("look", tick.Look, "The way that the player looks, of length 1."),
	named("look_yaw", func(t tick) float64 { yaw, _ := t.LookAngles(); return yaw }, "The same, as a yaw from −180 to 180."),
	named("look_pitch", func(t tick) float64 { _, pitch := t.LookAngles(); return pitch }, "Its pitch, positive upwards."),
	named("gravity", tick.Gravity, "The acceleration of gravity, with `gravity_scale` applied."),
	named("radius", func(t tick) float64 { return t.State().Capsule().Radius }, "The capsule's radius now."),
	named("half_height", func(t tick) float64 { return t.State().Capsule().HalfHeight }, "Half the capsule's height now."),
	namedMode("mode", func(t tick) string { return string(t.Mode()) }, "The present mode."),
	namedMode("previous_mode", func(t tick) string { return string(t.PreviousMode()) }, "The mode before it."),
	named("time_in_mode", tick.TimeInMode, "Seconds since the present mode began."),
	named("time", func(t tick) float64 { return t.Now().Seconds() }, "Seconds since the match began."),
	named("dt", tick.DT, "The length of the sub-step, or in a rule what is left of the tick."),
	named("grounded", func(t tick) bool { return t.State().Grounded() }, "Whether it stands on a floor."),
	named("since_grounded", tick.SinceGrounded, "Seconds since it last did; 0 while it does."),
	named("crouched", func(t tick) bool { return t.State().Crouched() }, "Whether it is crouched."),
	named("was_crouched", tick.WasCrouched, "Whether it was when the tick began."),
	named("crushed", func(t tick) bool { return t.State().Crushed() }, "Whether something is crushing it."),
	namedEvent("jumped", tick.Jumped, "Whether it has jumped in this tick."),
	named("jump_count", func(t tick) float64 { return float64(t.JumpCount()) }, "Jumps used since it was grounded."),
	namedEvent("landed", tick.Landed, "Whether it has landed in this tick."),
	named("landed_speed", tick.LandedSpeed, "The downward speed of the latest landing."),
	named("on_navmesh", nav.OnMesh, "Whether it stands on the level's navmesh."),
	named("in_water", func(t tick) bool { return t.Water() != nil }, "Whether the capsule's centre is under water."),
	named("immersion", tick.Immersion, "The share of its height that is under water, from 0 to 1."),
}

// groundNames are all zero in the air.
var groundNames = []name{
	named("normal", func(t tick) vec { return t.State().Floor().Normal }, "The floor's normal. All of `ground` is zero in the air."),
	named("angle", groundAngle, "Its slope, in degrees."),
	named("point", func(t tick) vec { return t.State().Floor().Point }, "Where the capsule would touch it."),
	named("distance", func(t tick) float64 { return t.State().Floor().Distance }, "How far the capsule is above it."),
	named("velocity", tick.FloorVelocity, "Its velocity under the feet."),
	named("tag", func(t tick) string { return t.World().TagName(t.State().Floor().Tag) }, "Its tag."),
	named("friction", groundFriction, "Its friction, from `surfaces`: 1 for a plain floor."),
}

func groundFriction(t tick) float64 {
	if !t.State().Grounded() {
		return 0
	}
	return t.Surface(t.State().Floor().Tag).Friction
}

func groundAngle(t tick) float64 {
	if normal := t.State().Floor().Normal; t.State().Grounded() && normal != t.Up() {
		return geom.Acos(normal.Dot(t.Up()))
	}
	return 0
}

var inputNames = []name{
	named("move", tick.MoveInput, "The movement that is asked for, in the world, of length up to 1."),
	namedMode("mode", func(t tick) string { return string(t.RequestedMode()) }, "The mode that is asked for, or ''. Nothing comes of it unless a transition reads it."),
}

func probeNames(p mover.Probe) []name {
	return []name{
		named("hit", func(t tick) bool { return p.ReadHit(t).Hit }, "Whether the probe met anything. On a miss, all of it but `inside` is zero."),
		named("inside", func(t tick) bool { return p.Read(t).Inside }, "Whether it began inside a solid: a capsule that overlaps one, or a start within a closed one."),
		named("point", func(t tick) vec { return p.ReadHit(t).Point }, "Where it did."),
		named("normal", func(t tick) vec { return p.ReadHit(t).Normal }, "The normal there."),
		named("distance", func(t tick) float64 { return p.ReadHit(t).Distance }, "How far the probe went."),
		named("walkable", func(t tick) bool { return p.ReadHit(t).Walkable }, "Whether that can be stood on."),
		named("tag", func(t tick) string { return t.World().TagName(p.ReadHit(t).Tag) }, "Its tag."),
		named("velocity", func(t tick) vec { return velocityAt(t, p.ReadHit(t)) }, "Its velocity there, less that of what the character holds on to."),
		named("direction", func(t tick) vec { return p.ReadHit(t).Direction }, "Of a line: the way to its last point."),
		named("remaining", func(t tick) float64 { return p.ReadHit(t).Remaining }, "Of a line: how far it is to its last point."),
	}
}

func velocityAt(t tick, r *mover.ProbeResult) vec {
	if !r.Hit {
		return vec{}
	}
	v := t.World().VelocityAt(r.Body, r.Point, t.End())
	if !t.State().Grounded() {
		v = v.Sub(t.World().VelocityAt(t.Base(), r.Point, t.End()))
	}
	return v
}

func volumeNames(find func(tick) world.Volume) []name {
	return []name{
		named("forward", func(t tick) vec { return find(t).Forward }, "The way that the volume faces: the one that holds the centre or, in a set that asks `touching('TAG')`, one that it touches. With none, all of it is zero."),
		named("center", func(t tick) vec { return find(t).Center }, "Its centre."),
		named("half_size", func(t tick) vec { return find(t).HalfSize }, "Half its size, along its own axes."),
	}
}

// volumeFinder returns what finds the volume that volume('TAG') means.
func (c *Compiler) volumeFinder(tag world.Tag) func(tick) world.Volume {
	touched := c.touched // it is complete once the set has been read
	return func(t tick) world.Volume {
		volume := *volumeOf(t, tag)
		if volume.Body == 0 && touched[tag] {
			volume, _ = t.Touching(tag)
		}
		return volume
	}
}

var noVolume world.Volume

func volumeOf(t tick, tag world.Tag) *world.Volume {
	volumes := t.Volumes()
	for i := range volumes {
		if volumes[i].Tag == tag {
			return &volumes[i]
		}
	}
	return &noVolume
}

func wordsOf(names []name) []string {
	words := make([]string, len(names))
	for i, n := range names {
		words[i] = n.name
	}
	return words
}
