package formula

import (
	"slices"

	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/transitions"
)

// Every built-in name is in this file, once. The compiler and [Reference] both read it.

type builtin struct {
	name, help string
	expr       Expr
}

// group is a name whose members follow a dot.
type group struct {
	name    string
	members []builtin
	// Members that depend on the set: their names, what reads one, and their entry in the reference.
	names   func(*Compiler) []string
	read    func(c *Compiler, name string) Expr
	entry   Entry
	buttons bool // they include the set's buttons
}

func named[T mover.Datum | string](name string, read func(tick) T, help string) builtin {
	return builtin{name, help, computed(read)}
}

// namedWord is for text that is the name of something.
func namedWord(name string, use Use, read func(tick) string, help string) builtin {
	return builtin{name, help, Expr{Type: Text, Text: read, compared: use}}
}

func namedEvent(name string, read func(tick) bool, help string) builtin {
	return builtin{name, help, Expr{Type: Bool, Bool: read, Events: true}}
}

func namedGroup(g group) builtin { return builtin{name: g.name, expr: Expr{group: &g}} }

var builtins = []builtin{
	named("position", tick.Position, "The centre of the shape."),
	named("feet", func(t tick) vec { return t.State().Feet() }, "The bottom of the shape."),
	named("velocity", tick.Velocity, "In cm/s; relative to the floor, or to what the mode holds on to."),
	named("speed", func(t tick) float64 { return t.Velocity().Flatten(t.Up()).Len() }, "The speed across the up axis."),
	named("own_speed", func(t tick) float64 { return t.OwnVelocity().Flatten(t.Up()).Len() }, "The same, without what additive moves such as a wind are giving."),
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
	named("radius", func(t tick) float64 { return t.State().Radius() }, "The shape's radius now: half its width or length, whichever is less."),
	named("half_height", func(t tick) float64 { return t.State().HalfHeight() }, "How far the shape reaches under its centre now, as it is turned."),
	namedWord("mode", UseComparedMode, func(t tick) string { return string(t.Mode()) }, "The present mode."),
	namedWord("previous_mode", UseComparedMode, func(t tick) string { return string(t.PreviousMode()) }, "The mode before it."),
	named("time_in_mode", tick.TimeInMode, "Seconds since the present mode began."),
	named("time", func(t tick) float64 { return t.Now().Seconds() }, "Seconds since the match began."),
	named("dt", tick.DT, "The length of the sub-step, or in a rule what is left of the tick."),
	named("grounded", transitions.Grounded().Getter(), "Whether it stands on a floor."),
	named("since_grounded", tick.SinceGrounded, "Seconds since it last did; 0 while it does."),
	named("crouched", transitions.Crouched().Getter(), "Whether it is crouched."),
	named("was_crouched", tick.WasCrouched, "Whether it was when the tick began."),
	named("crushed", func(t tick) bool { return t.State().Crushed() }, "Whether something is crushing it."),
	named("seated", tick.Seated, "Whether it has a seat on another character."),
	namedEvent("jumped", tick.Jumped, "Whether it has jumped in this tick."),
	named("jump_count", func(t tick) float64 { return float64(t.JumpCount()) }, "Jumps used since it was grounded."),
	namedEvent("landed", tick.Landed, "Whether it has landed in this tick."),
	named("landed_speed", tick.LandedSpeed, "The downward speed of the latest landing."),
	named("on_navmesh", nav.OnMesh, "Whether it stands on the level's navmesh."),
	named("in_water", func(t tick) bool { return t.Water() != nil }, "Whether the shape's centre is under water."),
	named("immersion", tick.Immersion, "The share of its height that is under water, from 0 to 1."),
	namedGroup(group{name: "shape", members: shapeNames}),
	namedGroup(group{name: "ground", members: groundNames}),
	namedGroup(group{
		name: "input", members: inputNames, names: (*Compiler).buttonsAndInputs, read: (*Compiler).input, buttons: true,
		entry: Entry{"NAME", 0, "Whether a button is down or toggled on; or the value of one of the set's inputs."},
	}),
	namedGroup(group{
		name: "pressed", names: (*Compiler).buttons, read: (*Compiler).pressed, buttons: true,
		entry: Entry{"BUTTON", Bool, "Whether it has a press that no rule has spent, from this tick or its buffer."},
	}),
	namedGroup(group{
		name: "released", names: (*Compiler).buttons, read: (*Compiler).released, buttons: true,
		entry: Entry{"BUTTON", Bool, "Whether it was let go in this tick."},
	}),
	namedGroup(group{
		name: "settings", names: func(*Compiler) []string { return settingNames }, read: (*Compiler).setting,
		entry: Entry{"NAME", 0, "A setting, after the mode and modifiers have had their say. In a formula for that same setting, its value so far."},
	}),
}

var shapeNames = []builtin{
	named("pitch", func(t tick) float64 { pitch, _ := t.State().PitchAndRoll(); return pitch }, "How far its nose is up, in degrees from −180 to 180."),
	named("roll", func(t tick) float64 { _, roll := t.State().PitchAndRoll(); return roll }, "How far its right side is down, likewise."),
	named("forward", shapeAxis(vec{X: 1}), "The shape's own forward axis. Unlike `forward`, it pitches and rolls."),
	named("right", shapeAxis(vec{Y: -1}), "Its own right."),
	named("up", shapeAxis(vec{Z: 1}), "Its own up."),
	named("length", func(t tick) float64 { return geom.Mul(2, t.State().Shape().Half.X) }, "Its whole size now, along its own forward axis."),
	named("width", func(t tick) float64 { return geom.Mul(2, t.State().Shape().Half.Y) }, "Its size from side to side."),
	named("height", func(t tick) float64 { return geom.Mul(2, t.State().Shape().Half.Z) }, "Its size along its own up axis."),
}

func shapeAxis(axis vec) func(tick) vec {
	return func(t tick) vec { return t.State().Rotation().Rotate(axis) }
}

// groundNames are all zero in the air.
var groundNames = []builtin{
	named("normal", func(t tick) vec { return t.State().Floor().Normal }, "The floor's normal. All of `ground` is zero in the air."),
	named("angle", groundAngle, "Its slope, in degrees."),
	named("point", func(t tick) vec { return t.State().Floor().Point }, "Where the shape would touch it."),
	named("distance", func(t tick) float64 { return t.State().Floor().Distance }, "How far the shape is above it."),
	named("velocity", tick.FloorVelocity, "Its velocity under the feet."),
	namedWord("tag", UseTag, func(t tick) string { return t.World().TagName(t.State().Floor().Tag) }, "Its tag."),
	named("friction", groundFriction, "Its friction, from `surfaces`: 1 for a plain floor."),
	named("body", func(t tick) bool { return groundMass(t) > 0 }, "Whether it is a rigid body."),
	named("mass", groundMass, "That body's mass in kg, or 0."),
}

func groundMass(t tick) float64 { return t.World().MassOf(t.State().Floor().Body) }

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

var inputNames = []builtin{
	named("move", tick.MoveInput, "The movement that is asked for, in the world, of length up to 1."),
	namedWord("mode", UseComparedMode, func(t tick) string { return string(t.RequestedMode()) }, "The mode that is asked for, or ''. Nothing comes of it unless a transition reads it."),
}

func (c *Compiler) buttons() []string { return c.b.Names(mover.NameButton) }

func (c *Compiler) buttonsAndInputs() []string {
	return append(c.buttons(), c.b.Names(mover.NameInput)...)
}

// InputNames lists what may follow "input." so far.
func (c *Compiler) InputNames() []string { return append(namesOf(inputNames), c.buttonsAndInputs()...) }

func (c *Compiler) input(name string) Expr {
	if button := c.b.FindButton(name); button != 0 {
		return Of(transitions.Held(button))
	}
	return findValue(c.b, mover.NameInput, name)
}

func (c *Compiler) pressed(name string) Expr {
	button := c.b.FindButton(name)
	return Expr{Type: Bool, Bool: transitions.Pressed(button).Getter(), Presses: button}
}

func (c *Compiler) released(name string) Expr { return Of(transitions.Released(c.b.FindButton(name))) }

var (
	settings, _  = param.Describe(&mover.Settings{}) // every Builder checks these tags
	settingNames = spelling.Names(settings, func(p param.Param) string { return p.Name })
)

func (c *Compiler) setting(name string) Expr {
	if settings[slices.Index(settingNames, name)].Kind == param.KindBool {
		return Of(mover.Setting[bool](c.b, name))
	}
	return Of(mover.Setting[float64](c.b, name))
}

// OfProbe returns what a [Scope] gives for the name of a probe.
func OfProbe(name string, p mover.Probe) Expr {
	return Expr{group: &group{name: name, members: probeNames(p)}}
}

func probeNames(p mover.Probe) []builtin {
	return []builtin{
		named("hit", transitions.Hits(p).Getter(), "Whether the probe met anything. On a miss, all of it but `inside` is zero."),
		named("inside", func(t tick) bool { return p.Read(t).Inside }, "Whether it began inside a solid: a shape that overlaps one, or a start within a closed one."),
		named("point", func(t tick) vec { return p.ReadHit(t).Point }, "Where it did."),
		named("normal", func(t tick) vec { return p.ReadHit(t).Normal }, "The normal there."),
		named("distance", func(t tick) float64 { return p.ReadHit(t).Distance }, "How far the probe went."),
		named("walkable", func(t tick) bool { return p.ReadHit(t).Walkable }, "Whether that can be stood on."),
		namedWord("tag", UseTag, func(t tick) string { return t.World().TagName(p.ReadHit(t).Tag) }, "Its tag."),
		named("velocity", func(t tick) vec { return velocityAt(t, p.ReadHit(t)) }, "Its velocity there, less that of what the character holds on to."),
		named("body", func(t tick) bool { return t.World().MassOf(p.ReadHit(t).Body) > 0 }, "Whether what it met is a rigid body."),
		named("mass", func(t tick) float64 { return t.World().MassOf(p.ReadHit(t).Body) }, "That body's mass in kg, or 0."),
		named("character", func(t tick) bool { _, is := mover.CharacterOf(p.ReadHit(t).Body); return is }, "Whether what it met is a character. The probe needs `characters: true`."),
		named("position", func(t tick) vec { other, _ := t.Other(p.ReadHit(t).Body); return other.Shape.Center }, "Of a character: its centre."),
		named("feet", func(t tick) vec { return feetOf(t, p.ReadHit(t)) }, "Of a character: its bottom."),
		named("direction", func(t tick) vec { return p.ReadHit(t).Direction }, "Of a line: the way to its last point."),
		named("remaining", func(t tick) float64 { return p.ReadHit(t).Remaining }, "Of a line: how far it is to its last point."),
		named("height", func(t tick) float64 { return p.Obstacle(t).Height }, "Of an obstacle: how far its front ledge, which is `point`, is above the character's floor."),
		named("depth", func(t tick) float64 { return p.Obstacle(t).Depth }, "Of an obstacle: how far its top goes on, up to `max_depth`."),
		named("room", func(t tick) float64 { return p.Obstacle(t).Room }, "Of an obstacle: the free height over its front ledge, up to twice the character's."),
		named("has_back", func(t tick) bool { return p.Obstacle(t).HasBack }, "Of an obstacle: whether its top ends in a drop within that depth."),
		named("can_stand", func(t tick) bool { return p.Obstacle(t).CanStand }, "Of an obstacle: whether the way by `lip` to `top` is clear, and ends on a floor."),
		named("can_cross", func(t tick) bool { return p.Obstacle(t).CanCross }, "Of an obstacle: whether it has a back ledge, and the way by `lip` to `over` and down is clear."),
		named("floor_behind", func(t tick) bool { return p.Obstacle(t).FloorBehind }, "Of an obstacle: whether that way ends on a floor, at `behind`."),
		named("lip", func(t tick) vec { return p.Obstacle(t).Lip }, "Of an obstacle: a place for the feet in front of it, high enough to clear it."),
		named("top", func(t tick) vec { return p.Obstacle(t).Top }, "Of an obstacle: where the feet would stand on it."),
		named("over", func(t tick) vec { return p.Obstacle(t).Over }, "Of an obstacle: a place for the feet as high as `lip`, and clear of its back."),
		named("behind", func(t tick) vec { return p.Obstacle(t).Behind }, "Of an obstacle: where the feet would land behind it."),
	}
}

func feetOf(t tick, r *mover.ProbeResult) vec {
	other, _ := t.Other(r.Body)
	return other.Shape.Center.AddScaled(t.Up(), -other.Shape.Extent(t.Up()))
}

func velocityAt(t tick, r *mover.ProbeResult) vec {
	if !r.Hit {
		return vec{}
	}
	v := t.VelocityOf(r.Body, r.Point)
	if !t.State().Grounded() {
		v = v.Sub(t.VelocityOf(t.Base(), r.Point))
	}
	return v
}

func volumeNames(find func(tick) world.Volume) []builtin {
	return []builtin{
		named("forward", func(t tick) vec { return find(t).Forward }, "The way that the volume faces: the one that holds the centre or, in a set that asks `touching('TAG')`, one that it touches. With none, all of it is zero."),
		named("center", func(t tick) vec { return find(t).Center }, "Its centre."),
		named("half_size", func(t tick) vec { return find(t).HalfSize }, "Half its size, along its own axes."),
	}
}

// query is a function that asks about something by a name in quotes.
type query struct {
	name, param string
	use         Use
	gives       Type
	compile     func(c *Compiler, word string) Expr
	help        string
}

var queries = []query{
	{"since", "MODE", UseMode, Number, func(c *Compiler, mode string) Expr { return Of(c.b.Since(mover.ModeName(mode))) },
		"Seconds since the mode was last active: 0 while it is, and very long if it never was."},
	{"since_fired", "RULE", UseRule, Number, func(c *Compiler, rule string) Expr { return Of(c.b.SinceFired(rule)) },
		"Seconds since the transition or action last fired; very long if it never has."},
	{"active", "NAME", UseModifierOrMove, Bool, func(c *Compiler, name string) Expr { return Of(c.b.Active(name)) },
		"Whether a modifier or a layered move of that name is in force."},
	{"in_volume", "TAG", UseTag, Bool, func(_ *Compiler, tag string) Expr { return Of(transitions.InVolume(tag)) },
		"Whether the shape's centre is in a volume with that tag."},
	{"touching", "TAG", UseTag, Bool, (*Compiler).touching,
		"Whether any of the shape is in such a volume, or passed right through one in the latest tick."},
	{"happened", "KIND", UseEvent, Bool, happened,
		"Whether it has had an event of that kind, or a custom one of that name, in this tick."},
	{"volume", "TAG", UseTag, 0, (*Compiler).volume, ""},
	{"character", "NAME", UseCharacter, 0, (*Compiler).character, ""},
	{"body", "NAME", UseBody, 0, (*Compiler).body, ""},
}

// EventKinds lists the kinds that happened() knows, besides the names of custom events.
func EventKinds() []string {
	return spelling.Names([]mover.EventKind{
		mover.EventLanded, mover.EventJumped, mover.EventApex, mover.EventLeftLedge, mover.EventHit, mover.EventStruck, mover.EventStepped,
		mover.EventModeChanged, mover.EventTeleported, mover.EventTeleportRefused, mover.EventCrushed, mover.EventEnteredVolume,
		mover.EventLeftVolume, mover.EventMoveEnded, mover.EventAffected, mover.EventCustom, mover.EventRefused, mover.EventFault,
	}, func(kind mover.EventKind) string { return string(kind) })
}

func happened(_ *Compiler, name string) Expr {
	return Expr{Type: Bool, Bool: transitions.Happened(name).Getter(), Events: true}
}

func (c *Compiler) touching(tag string) Expr {
	if !c.sealed {
		c.touched[world.TagOf(tag)] = true
	}
	return Of(transitions.Touching(tag))
}

func (c *Compiler) volume(name string) Expr {
	tag, touched := world.TagOf(name), c.touched // it is complete once the set is built
	return Expr{group: &group{name: "volume('" + name + "')", members: volumeNames(func(t tick) (volume world.Volume) {
		volumes := t.Volumes()
		for i := range volumes {
			if volumes[i].Tag == tag {
				return volumes[i]
			}
		}
		if touched[tag] {
			volume, _ = t.Touching(tag)
		}
		return volume
	})}}
}

// Entry describes a built-in name or function.
type Entry struct {
	Syntax string // such as ground.normal or since('MODE')
	Type   Type   // 0 if it varies
	Help   string
}

// Reference lists all that formulas may use, for documentation and editors.
func Reference() (names, funcs []Entry) {
	var add func(prefix string, list ...builtin)
	add = func(prefix string, list ...builtin) {
		for _, b := range list {
			g := b.expr.group
			if g == nil {
				names = append(names, Entry{prefix + b.name, b.expr.Type, b.help})
			} else if add(b.name+".", g.members...); g.names != nil {
				names = append(names, Entry{b.name + "." + g.entry.Syntax, g.entry.Type, g.entry.Help})
			}
		}
	}
	add("", builtins...)
	add("PROBE.", probeNames(mover.Probe{})...)
	for _, q := range queries {
		if syntax := q.name + "('" + q.param + "')"; q.gives != 0 {
			names = append(names, Entry{syntax, q.gives, q.help})
		} else {
			add(syntax+".", q.compile(&Compiler{sealed: true}, "").group.members...)
		}
	}
	for _, f := range functions {
		funcs = append(funcs, Entry{Syntax: f.name + "(" + f.params + ")", Help: f.help})
	}
	return names, funcs
}
