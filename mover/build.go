package mover

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
)

// Since returns a Value for the seconds since a mode was last active: zero while it
// is, and very long if it never was.
func (b *Builder) Since(mode ModeName) Value[float64] {
	var def *modeDef
	b.digestConstants("since", mode)
	b.later(func() {
		if def = b.findMode(mode); def != nil && def.leftAt == 0 {
			def.leftAt = b.stamp("modes."+string(mode), "left_at")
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
	b.later(func() {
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
	b.later(func() {
		anyMove = slices.ContainsFunc(b.set.moves, func(def *moveDef) bool { return def.Name == name })
		if def := b.set.modifier(name); def != nil {
			bit = def.bit
		} else if !anyMove {
			b.Fail(&BuildError{Kind: NameModifierOrMove, Name: name})
		}
	})
	return Func(func(t *Tick) bool { return t.s.modifiers&bit != 0 || anyMove && t.hasMove(name) })
}

func (t *Tick) hasMove(name string) bool {
	for n := range t.s.slots.Of(state.Moves) {
		if t.set.moves[t.set.moveSlot(t.s, n).Def].Name == name && !t.moveExpired(n) {
			return true
		}
	}
	return false
}

func (b *Builder) stamp(owner, name string) int {
	defer b.enter(scope{owner: owner})()
	return b.allocate(name, reflect.TypeFor[state.Stamp]()).offset
}

func (b *Builder) stampRule(def *ruleDef) { def.firedAt = b.stamp("rules."+def.Name, "fired_at") }

func (b *Builder) findMode(name ModeName) *modeDef {
	def := b.set.mode(name)
	if def == nil {
		b.Fail(&BuildError{Kind: NameMode, Name: string(name)})
	}
	return def
}

// Build returns the set, or every mistake that was made in it, each a [BuildError]. The
// Builder cannot be used again.
func (b *Builder) Build() (*Set, error) {
	if b.built {
		return nil, errors.New("mover: this Builder has already built its set")
	}
	b.built = true
	b.linkModifiers()
	b.linkRules()
	b.linkButtons()
	for _, link := range b.links {
		link()
	}
	b.linkModes()
	b.layOutSlots()
	if len(b.errs) > 0 {
		return nil, fmt.Errorf("set %q: %w", b.set.name, errors.Join(b.errs...))
	}
	b.finishDigests()
	return b.set, nil
}

func (b *Builder) linkModifiers() {
	set := b.set
	slices.SortStableFunc(set.modifiers, func(x, y *modifierDef) int { return cmp.Compare(x.Priority, y.Priority) })
	for i, def := range set.modifiers {
		def.index, def.bit = int64(i), 1<<i
		for _, c := range def.Changes {
			set.modifierChanges = append(set.modifierChanges, &modifierChange{c, def})
		}
	}
	slices.SortStableFunc(set.modifierChanges, func(x, y *modifierChange) int { return cmp.Compare(x.Op, y.Op) })
}

func (b *Builder) linkRules() {
	slices.SortStableFunc(b.set.rules, func(x, y *ruleDef) int { return cmp.Compare(y.Priority, x.Priority) })
	for _, r := range b.set.rules {
		leave := b.enter(scope{owner: "rule " + r.Name, root: r.owner()})
		b.linkRule(r)
		leave()
	}
}

func (b *Builder) linkRule(r *ruleDef) {
	if r.To != "" {
		r.to = b.findMode(r.To)
	} else {
		r.params = b.params[r.Name]
	}
	for _, name := range r.From {
		if mode := b.findMode(name); mode != nil {
			r.from |= 1 << mode.index
		}
	}
	for _, mode := range b.set.modes {
		if len(r.From) == 0 && mode != r.to {
			r.from |= 1 << mode.index
		}
		if r.holds != nil && r.to != nil && r.allowedIn(mode) {
			mode.transitions = append(mode.transitions, r)
		}
	}
	if r.holds != nil && r.To == "" {
		b.set.actions = append(b.set.actions, r)
	}
}

func (b *Builder) linkButtons() {
	set := b.set
	for i := range set.buttons {
		def := &set.buttons[i]
		b.digest(def.ButtonSpec)
		set.allButtons |= 1 << i
		if def.Toggle {
			set.toggles |= 1 << i
		}
		if def.Buffer > 0 {
			set.buffered |= 1 << i
			def.buffer, def.pressedAt = Seconds(def.Buffer), b.stamp("buttons."+def.Name, "pressed_at")
		}
	}
}

// linkModes picks the start mode and works out each mode's constant settings.
func (b *Builder) linkModes() {
	set := b.set
	set.settings = b.checkedSettings()
	for _, mode := range set.modes {
		b.digest(mode.name)
		changes := slices.Concat(set.changes, mode.changes)
		if mode.constant = !slices.ContainsFunc(changes, Change.isComputed); mode.constant {
			mode.settings = set.settings
			for _, c := range changes {
				c.apply(nil, &mode.settings)
			}
			mode.settings.Refresh()
		}
	}
	switch {
	case len(set.modes) == 0:
		b.Fail(errors.New("a set needs at least one mode"))
	case b.StartMode != "":
		set.start = b.findMode(b.StartMode)
	default:
		set.start = cmp.Or(set.mode(Walking), set.modes[0])
	}
}

func (b *Builder) checkedSettings() Settings {
	s := b.Settings
	for i := range settings.Count() {
		f := settings.At(i)
		if f.Kind != param.KindNumber {
			continue
		}
		if x := *f.Number(&s); !(x >= f.Min && x <= f.Max) {
			b.Fail(fmt.Errorf("%s is %g, but must be from %g to %g", f.Name, x, f.Min, f.Max))
		}
	}
	s.Refresh()
	b.digest(s)
	return s
}

// layOutSlots puts the capped slots after the declared fields.
func (b *Builder) layOutSlots() {
	set := b.set
	payloads := collect(set.moves, func(def *moveDef) state.Layout { return def.layout })
	set.slots = state.NewSlots(&set.layout, payloads, len(set.modifiers), func(name string, typ reflect.Type) int {
		return b.allocate(name, typ).offset
	})
	if len(set.layout) >= state.MaxWords {
		b.Fail(fmt.Errorf("a character's state would hold %d numbers, and the most is %d; use fewer variables, parameters or cooldowns, or fewer formulas in the largest layered move",
			len(set.layout), state.MaxWords-1))
	}
}
