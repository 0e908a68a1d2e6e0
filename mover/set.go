package mover

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

// Set is a whole movement system, ready to run: settings, modes, rules, modifiers
// and the layout of a character's [State]. A [Builder] makes one. It is immutable.
type Set struct {
	name                string
	digest, stateDigest uint64

	modes           []*modeDef
	start           *modeDef
	rules           []*ruleDef // in the order in which they are tried
	actions         []*ruleDef // those that have a condition and no mode to go to
	modifiers       []*modifierDef
	modifierChanges []*modifierChange
	moves           []*moveDef
	probes          []*ProbeSpec
	senses          bool // one of them meets characters
	rates           []func(*Tick)
	vars            []*varDef
	defines         []*varDef
	inputs          []InputSpec
	surfaces        []surfaceDef
	oneWay          []world.Tag // of the surfaces that block only from above
	hasBelts        bool        // one of them is a conveyor

	buttons                       []buttonDef
	allButtons, toggles, buffered Buttons

	shape          *Shape // nil for the capsule of the settings
	shapeModifiers uint64 // a bit for each modifier that has a shape

	settings Settings
	changes  []Change // the set's own formulas

	layout state.Layout
	blank  State // with the variables' start values
	slots  state.Slots

	pressureAt int      // the last of the layout
	momentumAt int      // 0 in a set with no additive move
	holdAt     int      // 0 in a set with no mode that holds on
	seatAt     int      // 0 in a set with no seated mode
	seatedMode *modeDef // the first
}

// Name returns the name that the set was built with.
func (set *Set) Name() string { return set.name }

// Settings returns the set's constant settings, before any formula, mode or
// modifier.
func (set *Set) Settings() Settings { return set.settings }

// Modes lists the modes in the order in which they were added.
func (set *Set) Modes() []ModeName {
	return collect(set.modes, func(m *modeDef) ModeName { return m.name })
}

// TraitsOf returns the traits of the mode that a state is in.
func (set *Set) TraitsOf(s *State) Traits { return set.modes[s.mode].traits }

// ModeOf returns the mode that a state of this set is in.
func (set *Set) ModeOf(s *State) ModeName { return set.modes[s.mode].name }

// Rules lists the transitions and actions in the order in which they are tried.
func (set *Set) Rules() []Rule { return collect(set.rules, func(r *ruleDef) Rule { return r.Rule }) }

// Buttons lists the buttons; the first is bit 0 of [Input.Buttons], and so on.
func (set *Set) Buttons() []ButtonSpec {
	return collect(set.buttons, func(b buttonDef) ButtonSpec { return b.ButtonSpec })
}

// Button returns the button of that name, or 0 if there is none.
func (set *Set) Button(name string) Buttons {
	if i := set.buttonIndex(name); i >= 0 {
		return 1 << i
	}
	return 0
}

// Inputs lists the set's own inputs.
func (set *Set) Inputs() []InputSpec { return slices.Clone(set.inputs) }

// Vars lists the names of the variables, which [Tick.Read] reads.
func (set *Set) Vars() []string { return collect(set.vars, func(v *varDef) string { return v.name }) }

// Defines lists the names of the named formulas, which [Tick.Read] reads.
func (set *Set) Defines() []string {
	return collect(set.defines, func(v *varDef) string { return v.name })
}

func collect[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

func (set *Set) mode(name ModeName) *modeDef {
	for _, def := range set.modes {
		if def.name == name {
			return def
		}
	}
	return nil
}

func (set *Set) modifier(name string) *modifierDef {
	for _, def := range set.modifiers {
		if def.Name == name {
			return def
		}
	}
	return nil
}

func (set *Set) rule(name string) *ruleDef {
	for _, def := range set.rules {
		if def.Name == name {
			return def
		}
	}
	return nil
}

func (set *Set) buttonIndex(name string) int {
	return slices.IndexFunc(set.buttons, func(b buttonDef) bool { return b.Name == name })
}

func (set *Set) inputIndex(name string, kind param.Kind) int {
	return slices.IndexFunc(set.inputs, func(spec InputSpec) bool { return spec.Name == name && spec.Kind == kind })
}

func (set *Set) input(name string, kind param.Kind) (InputSpec, error) {
	i := set.inputIndex(name, kind)
	if i < 0 {
		return InputSpec{}, set.errUnknown(string(kind)+" input", name)
	}
	return set.inputs[i], nil
}

func (set *Set) errUnknown(what, name string) error {
	return fmt.Errorf("mover: set %q has no %s named %q", set.name, what, name)
}

// TranslateInput returns an input for another set as one for this. Buttons, inputs and
// modes are matched by name, and what this set lacks is dropped.
func (set *Set) TranslateInput(from *Set, old Input) Input {
	in := Input{Move: old.Move, Yaw: old.Yaw, Pitch: old.Pitch, Buttons: set.translateButtons(from, old.Buttons)}
	for _, was := range from.inputs {
		if i := set.inputIndex(was.Name, was.Kind); i >= 0 {
			copy(in.Custom[set.inputs[i].Slot:], old.Custom[was.Slot:][:was.width()])
		}
	}
	if i := int(old.Mode); i >= 1 && i <= len(from.modes) {
		if mode := set.mode(from.modes[i-1].name); mode != nil {
			in.Mode = uint8(mode.index + 1)
		}
	}
	return in
}

func (set *Set) translateButtons(from *Set, old Buttons) (buttons Buttons) {
	for i, button := range from.buttons {
		if old&(1<<i) != 0 {
			buttons |= set.Button(button.Name)
		}
	}
	return buttons
}

func (spec InputSpec) width() int {
	if spec.Kind == param.KindVector {
		return 3
	}
	return 1
}

func (set *Set) probeIndex(name string) int {
	return slices.IndexFunc(set.probes, func(p *ProbeSpec) bool { return p.Name == name })
}

type surfaceDef struct {
	tag       world.Tag
	rules     settings.Surface
	walkableZ float64
}

// OneWay lists the tags of the surfaces that block only from above, for [world.View.SetOneWay]. It must not be changed.
func (set *Set) OneWay() []world.Tag { return set.oneWay }

func (set *Set) surface(tag world.Tag) *surfaceDef {
	for i := range set.surfaces {
		if set.surfaces[i].tag == tag {
			return &set.surfaces[i]
		}
	}
	return nil
}
