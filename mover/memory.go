package mover

import (
	"math"
	"reflect"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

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
	defer b.enter(scope{owner: "vars"})()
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
	defer b.enter(scope{owner: "actions." + action})()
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
