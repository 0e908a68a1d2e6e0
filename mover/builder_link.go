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
	b.linkTilt()
	b.linkSeat()
	for _, link := range b.links {
		link()
	}
	b.linkModes()
	b.layOutSlots()
	if len(b.errs) > 0 {
		return nil, fmt.Errorf("set %q: %w", b.set.name, errors.Join(b.errs...))
	}
	b.finishDigests()
	b.set.pressureAt = b.allocate("pressure", reflect.TypeFor[pressure]()).offset
	b.set.blank.length = int32(len(b.set.layout))
	return b.set, nil
}

func (b *Builder) linkModifiers() {
	set := b.set
	slices.SortStableFunc(set.modifiers, func(x, y *modifierDef) int { return cmp.Compare(x.Priority, y.Priority) })
	for i, def := range set.modifiers {
		def.index, def.bit = int64(i), 1<<i
		if def.Shape != nil {
			set.shapeModifiers |= def.bit
		}
		for _, c := range def.Changes {
			set.modifierChanges = append(set.modifierChanges, &modifierChange{c, def})
		}
	}
	slices.SortStableFunc(set.modifierChanges, func(x, y *modifierChange) int { return cmp.Compare(x.Op, y.Op) })
}

func (b *Builder) linkRules() {
	slices.SortStableFunc(b.set.rules, func(x, y *ruleDef) int { return cmp.Compare(y.Priority, x.Priority) })
	for _, r := range b.set.rules {
		leave := b.enterScope(scope{owner: "rule " + r.Name, root: r.owner()})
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
			def.buffer, def.pressedAt = Seconds(def.Buffer), b.allocateStamp("buttons."+def.Name, "pressed_at")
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
	b.digest(sparseText(s))
	return s
}

// layOutSlots puts the capped slots after the declared fields.
func (b *Builder) layOutSlots() {
	set := b.set
	payloads := collect(set.moves, func(def *moveDef) state.Layout { return def.layout })
	set.slots = state.NewSlots(&set.layout, payloads, len(set.modifiers), func(name string, typ reflect.Type) int {
		return b.allocate(name, typ).offset
	})
	if len(set.layout) > state.MaxDeclared {
		b.Fail(fmt.Errorf("a character's state would hold %d numbers, and the most is %d; use fewer variables, parameters or cooldowns, or fewer formulas in the largest layered move",
			len(set.layout), state.MaxDeclared))
	}
}

// NameKind is what a name in a set stands for.
type NameKind string

// The kinds of names.
const (
	NameMode           NameKind = "mode"
	NameRule           NameKind = "rule"
	NameModifier       NameKind = "modifier"
	NameMove           NameKind = "layered move"
	NameModifierOrMove NameKind = "modifier or layered move"
	NameButton         NameKind = "button"
	NameInput          NameKind = "input"
	NameVariable       NameKind = "variable"
	NameDefine         NameKind = "define"
	NameProbe          NameKind = "probe"
	NameSetting        NameKind = "setting"
)

// Require makes the build fail unless the set has something of that kind and name by
// then. It is for a [Declarer] that will use the name in a tick.
func (b *Builder) Require(kind NameKind, name string) {
	b.deferLink(func() {
		if !slices.Contains(b.Names(kind), name) {
			b.Fail(&BuildError{Kind: kind, Name: name})
		}
	})
}

// Names lists the names of a kind that have been added so far.
func (b *Builder) Names(kind NameKind) []string {
	switch set := b.set; kind {
	case NameMode:
		return collect(set.modes, func(d *modeDef) string { return string(d.name) })
	case NameRule:
		return collect(set.rules, func(d *ruleDef) string { return d.Name })
	case NameModifier:
		return collect(set.modifiers, func(d *modifierDef) string { return d.Name })
	case NameMove:
		return collect(set.moves, func(d *moveDef) string { return d.Name })
	case NameModifierOrMove:
		return append(b.Names(NameModifier), b.Names(NameMove)...)
	case NameButton:
		return collect(set.buttons, func(d buttonDef) string { return d.Name })
	case NameInput:
		return collect(set.inputs, func(d InputSpec) string { return d.Name })
	case NameVariable:
		return set.Vars()
	case NameDefine:
		return set.Defines()
	case NameSetting:
		return collect(settings.Params(), func(p param.Param) string { return p.Name })
	case NameProbe:
		return collect(set.probes, func(d *ProbeSpec) string { return d.Name })
	}
	return nil
}

func (b *Builder) findMode(name ModeName) *modeDef {
	def := b.set.mode(name)
	if def == nil {
		b.Fail(&BuildError{Kind: NameMode, Name: string(name)})
	}
	return def
}

func (b *Builder) findSetting(name string, kind param.Kind) *settings.Field {
	f := settings.Find(name)
	if f == nil || f.Kind != kind {
		b.failOn(NameSetting, name, "there is no %s setting named %q", kind, name)
		return nil
	}
	return f
}
