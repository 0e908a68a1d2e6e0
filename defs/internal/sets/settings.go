package sets

import (
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/modifiers"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
)

var (
	settingParams, _ = param.Describe(&mover.Settings{}) // every Builder checks these tags
	surfaceParams, _ = param.Describe(&settings.Surface{})
	settingKeys      = settingKeysOf(settingParams)
	settingWords     = settingKeys.Names()
)

func settingKeysOf(params []param.Param) spec.Keys {
	keys := ParamKeys(params)
	for i := range keys {
		keys[i].Shape.Formula = true
	}
	return keys
}

// withoutStraySettings reports and drops the settings that stand among a map's own keys,
// as they do when they have lost their indent.
func withoutStraySettings(n *doc.Node, keys spec.Keys, p *doc.Problems) *doc.Node {
	kept, own := *n, keys.Names()
	kept.Entries = slices.DeleteFunc(slices.Clone(n.Entries), func(e doc.Entry) bool {
		stray := !p.Full() && spelling.Match(e.Key, own) < 0 && spelling.Match(e.Key, settingWords) >= 0
		if stray {
			p.At(e.Pos, "%s is a setting; indent it under a key named settings", spelling.Quote(e.Key))
		}
		return stray
	})
	return &kept
}

// eachSetting visits the settings of a map in the order of the file.
func (c *Compiler) eachSetting(n *doc.Node, what string, visit func(param.Param, spec.Key, *doc.Node)) {
	for _, e := range c.problems.Entries(n, what) {
		if i := spelling.Match(e.Key, settingWords); i >= 0 {
			c.checkCapsuleSetting(e, settingWords[i])
			visit(settingParams[i], settingKeys[i], e.Value)
		} else if sym := c.symbols[spelling.Fold(e.Key)]; sym != nil {
			c.problems.At(e.Pos, "%s is not a setting, but a name under %s; change it there", spelling.Quote(e.Key), sym.section)
		} else if c.problems.Unknown(e.Pos, "setting", e.Key, settingWords); c.problems.Full() {
			return
		}
	}
}

func (c *Compiler) readSettings() {
	shape := c.readBody(c.file.Node("shape"))
	if shape != nil {
		c.b.Shape(*shape)
	}
	c.eachSetting(c.file.Node("settings"), "settings", func(p param.Param, key spec.Key, n *doc.Node) {
		if p.Kind == param.KindBool {
			setSetting(c, p, value[bool](c, n, key), modifiers.Switch)
		} else {
			setSetting(c, p, value[float64](c, yawOf(p, n), key), modifiers.Set)
		}
	})
	if c.file.Node("shape").Absent() {
		c.checkCapsule()
	} else if shape != nil && shape.Height > 0 {
		c.checkHeight(shape.Height)
	}
	c.checkSpeeds()
}

// yawOf takes the yaw from a rotation rate that is written as Unreal's rotator.
func yawOf(p param.Param, n *doc.Node) *doc.Node {
	if yaw := n.Get("yaw"); yaw != nil && p.Name == "rotation_rate" {
		return yaw
	}
	return n
}

// setSetting puts a constant among the set's settings, and has a formula applied each tick.
func setSetting[T float64 | bool](c *Compiler, p param.Param, v mover.Value[T], change func(string, mover.Value[T]) mover.Change) {
	if constant, fixed := v.Constant(); !fixed {
		c.b.Change(change(p.Name, v))
	} else if v.IsSet() {
		*p.Field(&c.b.Settings).(*T) = constant
	}
}

// replacements reads the settings of a mode or a modifier.
func (c *Compiler) replacements(n *doc.Node) (changes []mover.Change) {
	c.eachSetting(n, "settings", func(p param.Param, key spec.Key, n *doc.Node) {
		if p.Kind == param.KindBool {
			changes = append(changes, modifiers.Switch(p.Name, value[bool](c, n, key)))
		} else {
			changes = append(changes, modifiers.Set(p.Name, value[float64](c, yawOf(p, n), key)))
		}
	})
	return changes
}

// amounts reads a modifier's add or multiply.
func (c *Compiler) amounts(n *doc.Node, what string, change func(string, mover.Value[float64]) mover.Change) (changes []mover.Change) {
	c.eachSetting(n, what, func(p param.Param, _ spec.Key, n *doc.Node) {
		if p.Kind == param.KindBool {
			c.problems.At(n.Pos, "%s is true or false, so it cannot be under %s; move it to settings", p.Name, what)
		} else {
			changes = append(changes, change(p.Name, value[float64](c, n, spec.Key{Name: p.Name})))
		}
	})
	return changes
}

// minPlausibleSpeed, in cm/s, is a speed under which the user was probably thinking in metres.
const minPlausibleSpeed = 15

// checkCapsule looks for settings that are each in range, but make no sense together.
func (c *Compiler) checkCapsule() {
	s, p := &c.b.Settings, c.problems
	if s.CapsuleHalfHeight < s.CapsuleRadius {
		p.At(c.settingPos("capsule_half_height", "capsule_radius"),
			"capsule_half_height is %g cm, less than the capsule_radius of %g cm; the half height includes the rounded end", s.CapsuleHalfHeight, s.CapsuleRadius)
		return
	}
	if height := 2 * s.CapsuleHalfHeight; s.MaxStepHeight >= height {
		c.reportSetting("max_step_height", "max_step_height is %g cm, but the character is only %g cm tall; lengths are in centimetres", s.MaxStepHeight, height)
	}
	if s.CrouchedHalfHeight > s.CapsuleHalfHeight && s.CanCrouch {
		c.reportSetting("crouched_half_height", "crouched_half_height is %g cm, more than the capsule_half_height of %g cm; lower it", s.CrouchedHalfHeight, s.CapsuleHalfHeight)
	}
}

// checkHeight is checkCapsule for a shape. One may well be lower than the steps that it
// takes, or than the crouch that it inherits.
func (c *Compiler) checkHeight(height float64) {
	s := &c.b.Settings
	if s.MaxStepHeight >= max(height, 2*settings.Default().CapsuleHalfHeight) {
		c.reportSetting("max_step_height", "max_step_height is %g cm, but the character is only %g cm tall; lengths are in centimetres", s.MaxStepHeight, height)
	}
	if n := c.userSetting("crouched_half_height"); n != nil && s.CrouchedHalfHeight > height/2 && s.CanCrouch {
		c.problems.Warn(n.Pos, "crouched_half_height is %g cm, but the shape is only %g cm tall, so crouching leaves it as it is", s.CrouchedHalfHeight, height)
	}
}

func (c *Compiler) checkSpeeds() {
	s, p := &c.b.Settings, c.problems
	for name, speed := range map[string]float64{"max_walk_speed": s.MaxWalkSpeed, "jump_z_velocity": s.JumpZVelocity} {
		if speed > 0 && speed < minPlausibleSpeed {
			p.Warn(c.settingPos(name), "%s is only %g cm/s; speeds are in centimetres a second", name, speed)
		}
	}
}

// reportSetting refuses a setting that the user wrote, and warns of one that they only inherited.
func (c *Compiler) reportSetting(setting, format string, args ...any) {
	report := c.problems.Warn
	if c.userSetting(setting) != nil {
		report = c.problems.At
	}
	report(c.settingPos(setting, "capsule_half_height"), format, args...)
}

func (c *Compiler) userSetting(setting string) *doc.Node {
	if n := c.file.Node("settings").Get(setting); n != nil && !source.IsBuiltin(n.File) {
		return n
	}
	return nil
}

// settingPos finds the first of some settings that the user wrote.
func (c *Compiler) settingPos(settings ...string) doc.Pos {
	for _, setting := range settings {
		if n := c.userSetting(setting); n != nil {
			return n.Pos
		}
	}
	return c.file.Pos
}

func (c *Compiler) readSurfaces() {
	for _, e := range c.section("surfaces", maxNames) {
		rules := settings.DefaultSurface()
		c.fill(&rules, surfaceParams, ParamKeys(surfaceParams).Read(c.problems, e.Value, "the surface "+spelling.Quote(e.Key)))
		c.b.Surface(c.noteTag(e.Key), rules)
	}
}
