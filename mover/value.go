package mover

import (
	"fmt"
	"math"
	"reflect"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// Datum is a type that a variable, an input or an action's parameter can have.
type Datum interface {
	float64 | bool | geom.Vec3
}

// Value is a parameter that is a constant or is computed from the tick. T is
// float64, bool, geom.Vec3 or string. The zero Value is unset and reads as zero.
type Value[T Datum | string] struct {
	compute  func(*Tick) T
	constant T
	set      bool
	live     bool
}

// Const returns a Value that is always v.
func Const[T Datum | string](v T) Value[T] { return Value[T]{constant: v, set: true} }

// Func returns a Value computed by f, which must read only the tick and change
// nothing. A layered move reads it once, when it starts.
func Func[T Datum | string](f func(*Tick) T) Value[T] { return Value[T]{compute: f, set: true} }

// Live returns the same Value, but one that a layered move reads afresh on every
// sub-step.
func (v Value[T]) Live() Value[T] {
	v.live = true
	return v
}

// IsLive reports whether the Value came from [Value.Live].
func (v Value[T]) IsLive() bool { return v.live }

// Get returns the value now.
func (v Value[T]) Get(t *Tick) T {
	if v.compute != nil {
		return v.compute(t)
	}
	return v.constant
}

// GetOr is Get, or otherwise for a Value that was not given.
func (v Value[T]) GetOr(t *Tick, otherwise T) T {
	if !v.set {
		return otherwise
	}
	return v.Get(t)
}

// IsSet reports whether the Value was given at all.
func (v Value[T]) IsSet() bool { return v.set }

// Constant returns the value, and true, if it does not depend on the tick.
func (v Value[T]) Constant() (T, bool) { return v.constant, v.compute == nil }

// Getter returns Get as a plain function, for composing values cheaply.
func (v Value[T]) Getter() func(*Tick) T {
	if v.compute != nil {
		return v.compute
	}
	constant := v.constant
	return func(*Tick) T { return constant }
}

// ParamKind implements [param.Formula].
func (v *Value[T]) ParamKind() param.Kind { return param.KindOf[T]() }

// SetDefault implements [param.Formula].
func (v *Value[T]) SetDefault(constant any) {
	if !v.set {
		*v = Const(constant.(T))
	}
}

// anyValue is a pointer to a Value of any type.
type anyValue interface {
	constantPart() any
	capture(b *Builder, name string)
}

func (v *Value[T]) constantPart() any { return v.constant }

// capture makes a layered move's parameter be computed when the move starts, and
// be read from the move's slot after that.
func (v *Value[T]) capture(b *Builder, name string) {
	if v.compute == nil || v.live || v.ParamKind() == param.KindText {
		return
	}
	compute, field := v.compute, b.allocate(name, reflect.TypeFor[T]())
	b.scope.move.captures = append(b.scope.move.captures, func(t *Tick) {
		*at[T](t.s, field.word(t)) = compute(t)
	})
	v.compute = func(t *Tick) T { return *at[T](t.s, field.word(t)) }
}

// Memory is what a mode, move, effect, modifier or condition remembers of one
// character. Make it an exported field of your type, and a [Builder] finds it and
// gives it room in the [State], so that it is saved, sent, hashed and rolled back.
//
// T holds float64, bool and sized integers, and structs and arrays of them. It
// starts as zero. A layered move has a fresh one each time it starts; the others
// keep theirs for the character's life.
type Memory[T any] struct {
	field field
	bound bool
}

// Of returns this character's memory, to read and write during the call.
func (m Memory[T]) Of(t *Tick) *T {
	if !m.bound {
		panic("mover: a Memory must be an exported field of a type that was given to a Builder")
	}
	t.wroteMemory = true
	return at[T](t.s, m.field.word(t))
}

type anyMemory interface{ bind(b *Builder) }

func (m *Memory[T]) bind(b *Builder) {
	m.field, m.bound = b.allocate("", reflect.TypeFor[T]()), true
}

// field locates a declared field: in the state, or in the running move's slot.
type field struct {
	offset int
	inMove bool
}

func (f field) word(t *Tick) int {
	if f.inMove {
		return t.payload + f.offset
	}
	return f.offset
}

// Var is a handle on one value in each character's state.
type Var[T Datum] struct {
	field    field
	min, max float64
}

// VarSpec declares a designer's variable.
type VarSpec[T Datum] struct {
	Name  string
	Start T
	// Min and Max bound a number, or each part of a vector. If they are equal there
	// is no bound; for one bound alone, make the other infinite.
	Min, Max float64
}

// varDef lets a variable or an action's parameter be used by name.
type varDef struct {
	name  string
	kind  param.Kind
	start geom.Vec3
	read  func(*Tick) any
	write func(*Tick, geom.Vec3)
	typed any // the Var
}

// NewVar declares a variable that formulas, traces and game code know by name.
func NewVar[T Datum](b *Builder, spec VarSpec[T]) Var[T] {
	if findVar(b.set.vars, spec.Name) != nil {
		b.failOn(NameVariable, spec.Name, "variable %q is declared twice", spec.Name)
	}
	defer b.enterScope(scope{owner: "vars"})()
	v := NewField[T](b, spec.Name)
	if spec.Min != spec.Max {
		v.min, v.max = spec.Min, spec.Max
	}
	b.digestConstants(spec.Start, v)
	def := v.define(spec.Name, spec.Start)
	def.write(&Tick{s: &b.set.blank}, def.start)
	b.set.vars = append(b.set.vars, def)
	b.values[valueKey{NameVariable, spec.Name}] = Func(v.Get)
	return v
}

// FindVar returns the variable of that name and type, if it has been declared.
func FindVar[T Datum](b *Builder, name string) (Var[T], bool) {
	if def := findVar(b.set.vars, name); def != nil {
		v, ok := def.typed.(Var[T])
		return v, ok
	}
	return Var[T]{}, false
}

// NewField declares a value that is private to the type being declared. It serves
// a [Declarer] whose memory is not known until the program runs.
func NewField[T Datum](b *Builder, name string) Var[T] {
	return Var[T]{b.allocate(name, reflect.TypeFor[T]()), math.Inf(-1), math.Inf(1)}
}

// NewParam declares a parameter of an action. It holds what the action was last
// triggered with, or otherwise when that was left out.
func NewParam[T Datum](b *Builder, action, name string, otherwise T) Var[T] {
	defer b.enterScope(scope{owner: "actions." + action})()
	v := NewField[T](b, name)
	b.digestConstants(otherwise, v)
	b.params[action] = append(b.params[action], v.define(name, otherwise))
	return v
}

// SetRate makes a number or vector change by perSecond, read at the start of each
// tick.
func SetRate[T float64 | geom.Vec3](b *Builder, v Var[T], perSecond Value[T]) {
	b.digestConstants("rate", v, perSecond)
	b.set.rates = append(b.set.rates, func(t *Tick) {
		v.Set(t, unpack[T](pack(v.Get(t)).AddScaled(pack(perSecond.Get(t)), t.dt)))
	})
}

// Get returns the value.
func (v Var[T]) Get(t *Tick) T { return *at[T](t.s, v.field.word(t)) }

// Set changes the value, within its bounds. One that is not finite is a fault and
// changes nothing.
func (v Var[T]) Set(t *Tick, value T) {
	x := pack(value)
	if !x.Finite() {
		t.Fault("", "a variable was given a value that is not finite")
		return
	}
	x = x.Max(geom.V(v.min, v.min, v.min)).Min(geom.V(v.max, v.max, v.max))
	*at[T](t.s, v.field.word(t)) = unpack[T](x)
}

func (v Var[T]) define(name string, start T) *varDef {
	return &varDef{
		name: name, kind: param.KindOf[T](), start: pack(start), typed: v,
		read:  func(t *Tick) any { return v.Get(t) },
		write: func(t *Tick, x geom.Vec3) { v.Set(t, unpack[T](x)) },
	}
}

func findVar(defs []*varDef, name string) *varDef {
	for _, def := range defs {
		if def.name == name {
			return def
		}
	}
	return nil
}

// pack spreads any datum over a vector: a number goes in X, and true is 1.
func pack[T Datum](value T) geom.Vec3 {
	switch x := any(value).(type) {
	case geom.Vec3:
		return x
	case float64:
		return geom.Vec3{X: x}
	case bool:
		if x {
			return geom.Vec3{X: 1}
		}
	}
	return geom.Vec3{}
}

func unpack[T Datum](x geom.Vec3) (value T) {
	switch into := any(&value).(type) {
	case *geom.Vec3:
		*into = x
	case *float64:
		*into = x.X
	case *bool:
		*into = x.X != 0
	}
	return value
}

const maxNotes = 16

// Note is an entry on the blackboard, through which parts of a set that know
// nothing of each other pass values within one character's tick. The blackboard is
// wiped before every tick, so it needs no rolling back.
type Note[T Datum] struct{ index int }

type blackboard struct {
	written uint16
	values  [maxNotes]geom.Vec3
}

// NewNote returns the blackboard entry of that name, which all callers share.
func NewNote[T Datum](b *Builder, name string) Note[T] {
	if known, ok := b.notes[name]; ok {
		note, same := known.(Note[T])
		if !same {
			b.Fail(fmt.Errorf("note %q is declared with two types", name))
		}
		return note
	}
	if !b.checkLimit("notes", len(b.notes), maxNotes) {
		return Note[T]{}
	}
	note := Note[T]{len(b.notes)}
	b.notes[name] = note
	return note
}

// Put writes the note.
func (n Note[T]) Put(t *Tick, value T) {
	t.blackboard.written |= 1 << n.index
	t.blackboard.values[n.index] = pack(value)
}

// Get returns the note, if it has been written in this tick.
func (n Note[T]) Get(t *Tick) (value T, ok bool) {
	if t.blackboard.written&(1<<n.index) == 0 {
		return value, false
	}
	return unpack[T](t.blackboard.values[n.index]), true
}
