package mover

import (
	"reflect"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/world"
)

const maxButtons = 32

// ButtonSpec declares a button.
type ButtonSpec struct {
	Name   string
	Buffer float64 // a press waits this many seconds to be used
	Toggle bool    // each press turns it on or off
}

type buttonDef struct {
	ButtonSpec
	buffer    Time
	pressedAt int // the word with the waiting press's stamp
}

// Button declares a button, or changes how one that is already declared behaves.
func (b *Builder) Button(spec ButtonSpec) Buttons {
	i := b.set.buttonIndex(spec.Name)
	if i < 0 {
		if i = len(b.set.buttons); !b.checkLimit("buttons", i, maxButtons) {
			return 0
		}
		b.set.buttons = append(b.set.buttons, buttonDef{})
	}
	b.set.buttons[i].ButtonSpec = spec
	return 1 << i
}

// FindButton returns the button of that name, or 0 if none has been declared.
func (b *Builder) FindButton(name string) Buttons { return b.set.Button(name) }

// InputSpec describes one of a set's own inputs.
type InputSpec struct {
	Name string
	Kind param.Kind
	// Slot is where it starts in [Input.Custom]. A vector takes three.
	Slot int
	// Min and Max bound a number. Max bounds a vector's length.
	Min, Max float64
}

// NewInput declares an input of the set's own, and returns the Value that reads it.
// A number is kept between low and high, and a vector's length under high.
func NewInput[T float64 | geom.Vec3](b *Builder, name string, low, high float64) Value[T] {
	spec := InputSpec{name, param.KindOf[T](), b.inputSlots, low, high}
	if b.inputSlots += int(reflect.TypeFor[T]().Size() / 8); b.inputSlots > len(Input{}.Custom) {
		b.failOn(NameInput, name, "input %q does not fit: a set's own inputs hold at most %d numbers, a vector being three", name, len(Input{}.Custom))
		return Value[T]{}
	}
	b.set.inputs = append(b.set.inputs, spec)
	b.digest(spec)
	value := Func(func(t *Tick) T { return unpack[T](spec.read(t.input)) })
	b.values[valueKey{NameInput, name}] = value
	return value
}

// Probe adds a probe. One with no name is private to whoever holds the handle.
func (b *Builder) Probe(spec ProbeSpec) Probe {
	index := len(b.set.probes)
	if spec.Name != "" && b.set.probeIndex(spec.Name) >= 0 {
		b.failOn(NameProbe, spec.Name, "probe %q is declared twice", spec.Name)
	}
	b.checkLimit("probes", index, maxProbes)
	spec.tag, spec.nearest = world.TagOf(spec.Tag), world.TagOf(spec.Nearest)
	b.set.probes, b.set.senses = append(b.set.probes, &spec), b.set.senses || spec.Characters
	b.digest(spec.Name, spec.Toward.constant, spec.Reach.constant, spec.Ray, spec.Tag, spec.Nearest)
	return Probe{&index}
}

// FindProbe returns a probe by name. It may be added later.
func (b *Builder) FindProbe(name string) Probe {
	index := new(int)
	b.deferLink(func() {
		if *index = b.set.probeIndex(name); *index < 0 {
			b.Fail(&BuildError{Kind: NameProbe, Name: name})
		}
	})
	return Probe{index}
}

// FindCharacterProbe is [Builder.FindProbe] for one that must meet characters.
func (b *Builder) FindCharacterProbe(name string) Probe {
	probe := b.FindProbe(name)
	b.deferLink(func() {
		if i := *probe.index; i >= 0 && !b.set.probes[i].Characters {
			b.failOn(NameProbe, name, "the probe %q meets no characters; give it characters: true", name)
		}
	})
	return probe
}

// MovesWith makes a mode that is not on the ground hold on to what the probe of that name
// hits, or else to the volume with that tag that it touches. The character is carried and
// turned as by a floor, and its velocity is relative until it lets go.
func (b *Builder) MovesWith(mode ModeName, probeOrTag string) {
	b.deferLink(func() {
		source := holdSource{probe: b.set.probeIndex(probeOrTag)}
		if source.probe < 0 {
			source.tag = world.TagOf(probeOrTag)
		}
		b.addHold(mode, &holdDef{[]holdSource{source}, true})
	})
}

// MovesWithAny is [Builder.MovesWith] for whichever of the volumes and probes the character
// has within reach when the mode begins. With none, it keeps the last mode's base for as
// long as that is within reach.
func (b *Builder) MovesWithAny(mode ModeName, tags, probes []string) {
	def := &holdDef{sources: collect(tags, func(tag string) holdSource { return holdSource{tag: world.TagOf(tag)} })}
	handles := collect(probes, b.FindProbe)
	b.deferLink(func() {
		for _, probe := range handles {
			def.sources = append(def.sources, holdSource{probe: *probe.index})
		}
		b.addHold(mode, def)
	})
}

func (b *Builder) addHold(name ModeName, def *holdDef) {
	if mode := b.findMode(name); mode != nil && !mode.traits.OnGround {
		mode.holds = def
		b.digest(name, *def)
	}
	if b.set.holdAt == 0 {
		defer b.enterScope(scope{})()
		b.set.holdAt = b.allocate("hold", reflect.TypeFor[hold]()).offset
	}
}

// Since returns a Value for the seconds since a mode was last active: zero while it
// is, and very long if it never was.
func (b *Builder) Since(mode ModeName) Value[float64] {
	var def *modeDef
	b.digestConstants("since", mode)
	b.deferLink(func() {
		if def = b.findMode(mode); def != nil && def.leftAt == 0 {
			def.leftAt = b.allocateStamp("modes."+string(mode), "left_at")
		}
	})
	return Func(func(t *Tick) float64 {
		if t.mode == def {
			return 0
		}
		return at[state.Stamp](t.s, def.leftAt).SecondsAgo(t.now)
	})
}

// SinceFired returns a Value for the seconds since a rule last fired, which is very
// long if it never has.
func (b *Builder) SinceFired(rule string) Value[float64] {
	var def *ruleDef
	b.digestConstants("since fired", rule)
	b.deferLink(func() {
		if def = b.set.rule(rule); def == nil {
			b.Fail(&BuildError{Kind: NameRule, Name: rule})
		} else if def.firedAt == 0 {
			b.stampRule(def)
		}
	})
	return Func(func(t *Tick) float64 { return at[state.Stamp](t.s, def.firedAt).SecondsAgo(t.now) })
}

// Active returns a Value for whether a modifier or a layered move of that name is
// in force.
func (b *Builder) Active(name string) Value[bool] {
	var bit uint64
	var anyMove bool
	b.digestConstants("active", name)
	b.deferLink(func() {
		anyMove = slices.ContainsFunc(b.set.moves, func(def *moveDef) bool { return def.Name == name })
		if def := b.set.modifier(name); def != nil {
			bit = def.bit
		} else if !anyMove {
			b.Fail(&BuildError{Kind: NameModifierOrMove, Name: name})
		}
	})
	return Func(func(t *Tick) bool { return t.s.modifiers&bit != 0 || anyMove && t.hasMove(name) })
}

func (b *Builder) allocateStamp(owner, name string) int {
	defer b.enterScope(scope{owner: owner})()
	return b.allocate(name, reflect.TypeFor[state.Stamp]()).offset
}

func (b *Builder) stampRule(def *ruleDef) {
	def.firedAt = b.allocateStamp("rules."+def.Name, "fired_at")
}

// Setting returns a Value that reads a setting by name, as it stands after modes and
// modifiers have had their say. In a [Change] of that same setting, or of one that it
// depends on, it reads what the changes before that one have left.
func Setting[T float64 | bool](b *Builder, name string) Value[T] {
	f := b.findSetting(name, param.KindOf[T]())
	if f == nil {
		return Value[T]{}
	}
	var read any = func(t *Tick) float64 { return *f.Number(t.settingsFor(f)) }
	if f.Kind == param.KindBool {
		read = func(t *Tick) bool { return *f.Bool(t.settingsFor(f)) }
	}
	return Func(read.(func(*Tick) T))
}

// FindValue returns what reads the input, variable or define of that name, if one of
// that type has been declared.
func FindValue[T Datum | string](b *Builder, kind NameKind, name string) (Value[T], bool) {
	value, ok := b.values[valueKey{kind, name}].(Value[T])
	return value, ok
}

type valueKey struct {
	kind NameKind
	name string
}
