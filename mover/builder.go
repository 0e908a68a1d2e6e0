package mover

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

const maxModes = 64

// Builder puts a [Set] together. Declare buttons, inputs and variables before what
// reads them; modes, rules, modifiers and probes may be named before they are added.
// Mistakes are kept and returned together by [Builder.Build].
//
// A Builder copies the modes, moves, effects and modifiers that it is given, so one
// value may serve several sets. The handles that it returns belong to its set alone.
type Builder struct {
	// Settings start as [settings.Default].
	Settings Settings
	// StartMode is the mode that characters join in. If it is empty, that is walking,
	// or else the first mode.
	StartMode ModeName

	set        *Set
	scope      scope
	params     map[string][]*varDef // by action
	notes      map[string]any
	values     map[valueKey]any // for FindValue
	names      map[string]int   // how often each name for a field or move has been taken
	inputSlots int
	links      []func() // run by Build, when everything has been added
	errs       []error
	built      bool
}

// scope says whose fields are being declared.
type scope struct {
	owner string // such as modes.gliding, or modes.gliding.on_enter
	root  string // the mode, modifier or rule that the owner is part of, if it is not one itself
	name  string // such as gliding
	move  *moveDef
}

// NewBuilder starts a set that has the default settings and the four usual buttons.
func NewBuilder(name string) *Builder {
	b := &Builder{
		Settings: settings.Default(),
		set:      &Set{name: name},
		params:   map[string][]*varDef{},
		notes:    map[string]any{},
		values:   map[valueKey]any{},
		names:    map[string]int{},
	}
	_, err := b.set.layout.Add("", reflect.TypeFor[core]())
	b.Fail(err)
	for _, button := range []string{"jump", "crouch", "sprint", "walk"} {
		b.Button(ButtonSpec{Name: button})
	}
	return b
}

// Fingerprint mixes the text that a set was made from into its [Set.Digest].
func (b *Builder) Fingerprint(text string) { b.digest(text) }

// Change makes settings of the whole set depend on the tick.
func (b *Builder) Change(changes ...Change) {
	b.set.changes = append(b.set.changes, b.bindChanges(changes)...)
}

// Surface gives rules to the surfaces that bear a tag. Start from [settings.DefaultSurface].
func (b *Builder) Surface(tag string, rules settings.Surface) {
	b.digest(tag, sparseText(rules))
	def := surfaceDef{world.TagOf(tag), rules, settings.WalkableZ(rules.WalkableFloorAngle)}
	b.set.surfaces = slices.Insert(b.set.surfaces, 0, def) // the latest is found first
	b.set.hasBelts = b.set.hasBelts || !rules.Velocity.IsZero()
	if b.set.oneWay = slices.DeleteFunc(b.set.oneWay, func(old world.Tag) bool { return old == def.tag }); rules.OneWay {
		b.set.oneWay = append(b.set.oneWay, def.tag)
	}
	if !collide.InBounds(rules.Velocity) {
		b.Fail(fmt.Errorf("the velocity of surface %q is not finite, or is absurdly large", tag))
	}
}

// Mode adds a mode.
func (b *Builder) Mode(spec ModeSpec) {
	defer b.enterScope(scope{owner: "modes." + string(spec.Name), name: string(spec.Name)})()
	if spec.Name == "" || spec.Mode == nil || b.set.mode(spec.Name) != nil {
		b.Fail(errors.New("a mode needs a type and a name of its own"))
		return
	}
	if !b.checkLimit("modes", len(b.set.modes), maxModes) {
		return
	}
	def := &modeDef{name: spec.Name, source: spec.Source, index: int64(len(b.set.modes))}
	b.set.modes = append(b.set.modes, def)
	def.impl, def.changes = instantiate(b, spec.Mode), b.bindChanges(spec.Settings)
	def.onEnter, def.onExit = b.effects("on_enter", spec.OnEnter), b.effects("on_exit", spec.OnExit)
	def.hooks = hooksOf(def.impl)
	def.batched, _ = def.impl.(Batched)
	if mode, ok := def.impl.(interface{ Traits() Traits }); ok {
		def.traits = mode.Traits()
	}
}

// Rule adds a transition or an action.
func (b *Builder) Rule(rule Rule) {
	defer b.enterScope(scope{owner: rule.owner(), name: rule.Name})()
	if !b.checkLimit("rules", len(b.set.rules), maxRules) {
		return
	}
	def := &ruleDef{Rule: rule, index: len(b.set.rules)}
	defer b.markRepeatedMoves(def, len(b.set.moves))
	def.From, def.Do = slices.Clone(rule.From), b.effects("do", rule.Do)
	if value, ok := rule.When.(Value[bool]); ok {
		def.holds = value.Getter()
	} else if rule.When != nil {
		def.When = instantiate(b, rule.When)
		def.holds = def.When.Get
	}
	if rule.Cooldown.IsSet() {
		b.stampRule(def)
	}
	b.digest(rule.Name, rule.From, rule.To, rule.Priority, rule.Spends, rule.Cooldown.constant)
	b.set.rules = append(b.set.rules, def)
}

func (r *Rule) owner() string {
	if r.To != "" {
		return "transitions." + r.Name
	}
	return "actions." + r.Name
}

// Modifier adds a modifier.
func (b *Builder) Modifier(spec ModifierSpec) {
	defer b.enterScope(scope{owner: "modifiers." + spec.Name, name: spec.Name})()
	if spec.Name == "" || b.set.modifier(spec.Name) != nil {
		b.Fail(errors.New("a modifier needs a name of its own"))
		return
	}
	if !b.checkLimit("modifiers", len(b.set.modifiers), maxModifiers) {
		return
	}
	spec.Changes, spec.Shape = b.bindChanges(spec.Changes), b.checkShape(spec.Shape)
	if spec.Modifier != nil {
		spec.Modifier = instantiate(b, spec.Modifier)
	}
	b.digest(spec.Name, spec.Stacks, spec.Priority, spec.Duration.constant)
	guard, _ := spec.Modifier.(RemovalGuard)
	b.set.modifiers = append(b.set.modifiers, &modifierDef{ModifierSpec: spec, hooks: hooksOf(spec.Modifier), guard: guard})
}

// Move makes a layered move part of the set, for [Tick.StartMove].
func (b *Builder) Move(move Move) MoveHandle {
	def := &moveDef{index: int64(len(b.set.moves)), key: b.uniqueName(state.JoinName(b.scope.owner, "move")), Layer: &Layer{}}
	if move == nil {
		b.Fail(errors.New("a layered move is missing"))
		return MoveHandle{def}
	}
	b.set.moves = append(b.set.moves, def)
	owner := b.scope.name
	defer b.enterScope(scope{owner: def.key, root: cmp.Or(b.scope.root, b.scope.owner), name: owner, move: def})()
	def.impl, def.namesMode = instantiate(b, move), move.layer().PreferredMode != ""
	def.hooks = hooksOf(def.impl)
	if def.Layer = def.impl.layer(); def.Name == "" {
		def.Name = owner
	}
	b.declareAdditive(def)
	return MoveHandle{def}
}

// Effect returns the set's own copy of an effect, for a [Declarer] to apply.
func (b *Builder) Effect(effect Effect) Effect {
	if effect == nil {
		b.Fail(errors.New("an effect is missing"))
		return nil
	}
	return instantiate(b, effect)
}

func (b *Builder) effects(list string, effects []Effect) []Effect {
	defer b.enterScope(scope{owner: state.JoinName(b.scope.owner, list), root: b.scope.owner, name: b.scope.name})()
	return collect(effects, b.Effect)
}

// Define names a value, so that game code and traces can read it.
func Define[T Datum | string](b *Builder, name string, value Value[T]) {
	def := &varDef{name: name, kind: param.KindOf[T](), read: func(t *Tick) any { return value.Get(t) }}
	b.digestConstants("define", name, value)
	b.set.defines = append(b.set.defines, def)
	b.values[valueKey{NameDefine, name}] = value
}

func (b *Builder) enterScope(s scope) (leave func()) {
	outer := b.scope
	b.scope = s
	return func() { b.scope = outer }
}

// deferLink runs f when everything has been added, in the present scope.
func (b *Builder) deferLink(f func()) {
	s := b.scope
	b.links = append(b.links, func() {
		defer b.enterScope(s)()
		f()
	})
}

func (b *Builder) checkLimit(what string, have, limit int) bool {
	if have >= limit {
		b.Fail(fmt.Errorf("a set may have at most %d %s", limit, what))
	}
	return have < limit
}

func (b *Builder) uniqueName(name string) string {
	if b.names[name]++; b.names[name] > 1 {
		return fmt.Sprintf("%s#%d", name, b.names[name])
	}
	return name
}

// allocate gives a field of the present scope room in the state.
func (b *Builder) allocate(name string, typ reflect.Type) field {
	into, full := &b.set.layout, b.scope.owner
	if b.scope.move != nil {
		into = &b.scope.move.layout
	}
	if name != "" {
		full = state.JoinName(full, name)
	}
	offset, err := into.Add(b.uniqueName(full), typ)
	b.Fail(err)
	if len(*into) > state.MaxWords {
		offset = coreWords // Build will refuse the set; until then, stay inside the state
	}
	return field{offset, b.scope.move != nil}
}

// BuildError is one mistake in a set. The error of [Builder.Build] wraps one for each.
type BuildError struct {
	// Owner is the mode, modifier or rule that has the mistake, such as modes.gliding or
	// actions.dash. It is empty for the set itself. The Builder fills it in.
	Owner string
	// Name is the name or word at fault, if there is one, and Kind what it stands for.
	Kind NameKind
	Name string
	// Err says what is wrong. If it is nil, the set has nothing of that Kind and Name.
	Err error

	path string // Owner, and the place within it
}

func (e *BuildError) Error() string {
	message := fmt.Sprintf("there is no %s named %q", e.Kind, e.Name)
	if e.Err != nil {
		message = e.Err.Error()
	}
	if e.path == "" {
		return message
	}
	return e.path + ": " + message
}

// Unwrap returns Err.
func (e *BuildError) Unwrap() error { return e.Err }

// Fail makes the build fail with err, unless that is nil. A *[BuildError] keeps its Kind and Name.
func (b *Builder) Fail(err error) {
	if err == nil {
		return
	}
	e := BuildError{Err: err}
	if named, ok := err.(*BuildError); ok { //nolint:errorlint // a wrapped one would lose its wrapper's words
		e = *named
	}
	e.Owner, e.path = cmp.Or(b.scope.root, b.scope.owner), b.scope.owner
	b.errs = append(b.errs, &e)
}

// failOn is Fail for a mistake in a name.
func (b *Builder) failOn(kind NameKind, name, format string, args ...any) {
	b.Fail(&BuildError{Kind: kind, Name: name, Err: fmt.Errorf(format, args...)})
}
