package sets

import (
	"math"

	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/defs/internal/spec"
)

var (
	flag         = spec.Shape{Kind: spec.Bool}
	number       = spec.Shape{Kind: spec.Number}
	vector       = spec.Shape{Kind: spec.Vector}
	datum        = spec.OneOf(number.WithFormula(), flag, vector).WithName("number, vector, or true or false")
	priority     = spec.IntBetween(-1e6, 1e6)
	obstacleSize = spec.Between(0, 1e4).WithFormula()
	modeName     = spec.Word("mode")
	settingMap   = spec.Shared("settings")
	doList       = spec.OneOrList(spec.Shared("effect")).WithName("list: [effect](#effect)")
	condition    = flag.WithFormula().WithName("condition")
)

var buttonKeys = spec.Keys{
	{Name: "buffer", Shape: spec.Between(0, 60), Unit: "s", Default: 0.0, Help: "A press waits this long to be used."},
	{Name: "toggle", Shape: flag, Default: false, Help: "Each press turns it on or off."},
}

var inputKeys = spec.Keys{
	{Name: "type", Shape: spec.Choice("axis", "vector"), Default: "axis", Help: "An axis is one number. The type may stand alone, as in lean: axis."},
	{Name: "min", Shape: spec.Between(-1e9, 1e9), Default: -1.0, Help: "The least value of an axis."},
	{Name: "max", Shape: spec.Between(-1e9, 1e9), Default: 1.0, Help: "The greatest value of an axis, or length of a vector."},
}

var varKeys = spec.Keys{
	{Name: "start", Shape: datum, Default: 0.0, Help: "The first value, which gives the variable its type. It may stand alone, as in ammo: 3."},
	{Name: "min", Shape: number, Help: "The least value of a number, or of each part of a vector."},
	{Name: "max", Shape: number, Help: "The greatest."},
	{Name: "per_second", Shape: spec.OneOf(number.WithFormula(), vector.WithFormula()), Help: "How fast it changes, read at the start of each tick."},
}

var probeKeys = spec.Keys{
	{Name: "toward", Shape: vector.WithFormula(), Help: "The direction, of any length, such as forward or down."},
	{Name: "nearest", Shape: spec.Word("tag"), Help: "Finds the nearest point on a line with this tag, in place of toward. \"*\" takes any line."},
	{Name: "along", Shape: spec.Between(-1e6, 1e6).WithFormula(), Unit: "cm", Help: "With nearest, it gives the point this much further along the line, or back if negative. It stops at the ends of an open line, and goes round a closed one."},
	{Name: "reach", Shape: spec.Between(0, 1e6).WithFormula(), Unit: "cm", Required: true, Help: "How far it goes."},
	{Name: "shape", Shape: spec.Choice("own", "ray", "capsule"), Default: "own", Help: "What travels: the character's own shape, or a point. capsule is an older word for own."},
	{Name: "start", Shape: vector.WithFormula(), Unit: "cm", Help: "Where in the world it starts, such as position + up * 50. Without it, the shape's centre."},
	{Name: "tag", Shape: spec.Word("tag"), Help: "A first hit on anything else is a miss."},
	{Name: "characters", Shape: flag, Default: false, Help: "It meets other characters too, whether or not the two collide. Walls still stop it."},
	{Name: "layers", Shape: spec.IntBetween(1, 65535), Help: "With characters, it meets only solid ones that are on any of these collision_layers."},
	{Name: "obstacle", Shape: obstacleKeys.Shape(), Help: "It looks along the ground for something to climb onto or over, and gives its front ledge."},
}

var obstacleKeys = spec.Keys{
	{Name: "min_height", Shape: obstacleSize, Unit: "cm", Default: 50.0, Help: "A lower ledge is a step, and is passed over."},
	{Name: "max_height", Shape: obstacleSize, Unit: "cm", Default: 275.0, Help: "The highest ledge, above the character's floor."},
	{Name: "max_depth", Shape: obstacleSize, Unit: "cm", Default: 150.0, Help: "How far it follows the top, for a back ledge."},
	{Name: "max_drop", Shape: obstacleSize, Unit: "cm", Default: 50.0, Help: "How far under the character's floor the floor behind may be."},
}

var modifierKeys = spec.Keys{
	{Name: "while", Shape: condition, Help: "It is in force while this holds, besides when it has been added."},
	{Name: "duration", Shape: number.WithFormula(), Unit: "s", Help: "How long it lasts once added. Without it, until it is removed."},
	{Name: "stacks", Shape: spec.IntBetween(0, 64), Default: 0.0, Help: "The most times that it counts at once; 0 is no limit. Adding one more renews the oldest."},
	{Name: "priority", Shape: priority, Default: 0.0, Help: "A higher one applies later, and so has the last word."},
	{Name: "settings", Shape: settingMap, Help: "Settings to replace."},
	{Name: "add", Shape: spec.Shared("amounts"), Help: "Amounts to add to settings."},
	{Name: "multiply", Shape: spec.Shared("amounts"), Help: "Factors to multiply settings by."},
	{Name: "shape", Shape: spec.Shared("shape"), Help: "The character's shape meanwhile. It is taken only where it fits, and the modifier lasts until the next shape does."},
	{Name: "type", Shape: spec.Word("type of modifier"), Help: "A type written in Go, whose parameters follow."},
}

var modeKeys = spec.Keys{
	{Name: "type", Shape: spec.Word("type of mode"), Help: "The type, whose parameters follow. Without it, the type that bears the mode's name."},
	{Name: "settings", Shape: settingMap, Help: "Settings that apply while in the mode."},
	{Name: "moves_with", Shape: spec.Word("probe or tag"), Help: "Off the ground, what carries the character: a probe, a volume's tag, or nothing. Without it, a scripted mode holds on to what the rule into it found within reach."},
	{Name: "on_enter", Shape: doList, Help: "What happens on entering the mode."},
	{Name: "on_exit", Shape: doList, Help: "What happens on leaving it."},
}

var moveKeys = spec.Keys{
	{Name: "type", Shape: spec.Word("type of move"), Required: true, Help: "The type of layered move, whose parameters follow."},
}

var ruleKeys = spec.Keys{
	{Name: "from", Shape: spec.OneOrList(modeName), Help: "The modes in which it may fire. Without it, any."},
	{Name: "when", Shape: condition, Help: "It fires when this holds. Without it, only when triggered by name."},
	{Name: "cooldown", Shape: spec.Between(0, math.Inf(1)).WithFormula(), Unit: "s", Help: "The least time between firings."},
	{Name: "priority", Shape: priority, Default: 0.0, Help: "Higher ones are tried first; then a set's own before inherited ones, in file order."},
	{Name: "consume", Shape: flag, Default: true, Help: "Firing spends the presses that when reads."},
	{Name: "do", Shape: doList, Help: "What happens, in order."},
}

var (
	transitionKeys = append(spec.Keys{{Name: "to", Shape: modeName, Required: true, Help: "The mode to change to."}}, ruleKeys...)
	actionKeys     = append(spec.Keys{{Name: "params", Shape: spec.NamedOf(datum), Help: "What a trigger may pass to its formulas, each with its default."}}, ruleKeys...)
)

var curveKeys = spec.Keys{
	{Name: "at", Shape: number, Required: true, Help: "Where the point is. It rises from point to point."},
	{Name: "value", Shape: number, Required: true, Help: "The value there."},
}

var pathKeys = spec.Keys{
	{Name: "at", Shape: number, Required: true, Help: "When the key is. It rises from key to key."},
	{Name: "offset", Shape: levels.Point, Unit: "cm", Help: "Forward, left and up from the start."},
	{Name: "yaw", Shape: levels.Angle, Unit: "°", Default: 0.0, Help: "How far it has turned since the start."},
}

var clipKeys = spec.Keys{
	{Name: "file", Shape: spec.Word("path"), Required: true, Help: "A .gltf or .glb file."},
	{Name: "clip", Shape: spec.Word("text"), Help: "The animation, if the file has several."},
	{Name: "node", Shape: spec.Word("text"), Help: "A node to follow exactly. Without it, the root bone or, if that is still, the hips without their sway."},
	{Name: "forward", Shape: spec.Choice("z", "-z", "x", "-x"), Default: "z", Help: "The file's axis along which the character faces."},
	levels.MeshAxisKeys[1],
}

var nameKey = spec.Key{Name: "name", Shape: spec.Word("text"), Help: "What reports call the set, in place of the file's name. It is not inherited."}

var fileKeys = spec.Keys{
	spec.VersionKey,
	nameKey,
	{Name: "extends", Shape: spec.OneOrList(spec.Word("built-in set or path")), Help: "The sets that this one changes, later over earlier."},
	{Name: "shape", Shape: spec.Shared("shape"), Help: "What the character collides with. Without it, the upright capsule of the settings."},
	{Name: "settings", Shape: settingMap, Help: "The figures that all modes share."},
	{Name: "surfaces", Shape: spec.NamedOf(spec.Shared("surface")), Help: "Rules for the surfaces that bear a tag."},
	{Name: "buttons", Shape: spec.OneOf(spec.NamedOf(spec.Shared("button")), spec.ListOf(spec.Word("name"))), Help: "Buttons besides jump, crouch, sprint and walk, or changes to those."},
	{Name: "inputs", Shape: spec.NamedOf(spec.Shared("input")), Help: "Axes and vectors that the game supplies, read as input.NAME."},
	{Name: "vars", Shape: spec.NamedOf(spec.Shared("variable")), Help: "Values in each character's state: predicted, rolled back and recorded."},
	{Name: "define", Shape: spec.NamedOf(datum.WithName("formula")), Help: "Named formulas, which Go code and traces can read too."},
	{Name: "probes", Shape: spec.NamedOf(spec.Shared("probe")), Help: "Questions about the level and other characters, asked only when something reads them."},
	{Name: "modifiers", Shape: spec.NamedOf(spec.Shared("modifier")), Help: "Changes of settings that come and go."},
	{Name: "modes", Shape: spec.NamedOf(spec.Shared("mode")), Help: "The ways of moving. A character is in one at a time."},
	{Name: "start_mode", Shape: modeName, Help: "The mode that characters start in. Without it walking, or else the first."},
	{Name: "transitions", Shape: spec.NamedOf(spec.Shared("transition")), Help: "Rules that change the mode. The first that holds wins."},
	{Name: "actions", Shape: spec.NamedOf(spec.Shared("action")), Help: "Rules that change no mode. Each that holds fires, at most once a tick."},
}
