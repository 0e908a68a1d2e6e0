package formula

import (
	"slices"

	"github.com/footwork-go/footwork/internal/wasmstack"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

type (
	tick = *mover.Tick
	vec  = geom.Vec3
)

// maxReads caps the names that a formula lists for debuggers.
const maxReads = 64

// maxDepth is how many calls of one reading wasm's stack is asked to hold.
const maxDepth = 128

// Type is the type of a value.
type Type uint8

// The types of values.
const (
	Number Type = iota + 1
	Bool
	Vector
	Text
)

func (t Type) String() string {
	return [...]string{"nothing", "a number", "true or false", "a vector", "text"}[t]
}

// Expr is a compiled formula, or a part of one. Only the function of its Type is set.
// One with no Type was wrong.
type Expr struct {
	Type   Type
	Number func(*mover.Tick) float64
	Bool   func(*mover.Tick) bool
	Vector func(*mover.Tick) geom.Vec3
	Text   func(*mover.Tick) string

	// Constant says that the value never changes, and may be read with a nil Tick.
	Constant bool
	// Presses holds the buttons whose presses it reads.
	Presses mover.Buttons
	// Events says that it reads what has happened in the tick.
	Events bool
	// Reads lists the names that a whole formula uses, in order, each once.
	Reads []Read

	cost        int             // the most operations that one reading takes
	depth       int             // the most calls within one another, before one empties wasm's stack
	compared    Use             // of a word that this text is compared with
	group       *group          // if it is no value itself, but has members
	terms       *term           // of a whole condition
	first, rest func(tick) bool // the two sides, if it is an &&
}

// Read is a name as a formula wrote it, with the means to get its live value.
type Read struct {
	Name string
	Expr Expr
}

// Of wraps a Value as an Expr.
func Of[T mover.Datum | string](v mover.Value[T]) Expr {
	if x, ok := v.Constant(); ok {
		return constant(x)
	}
	return computed(v.Getter())
}

// ValueOf is the reverse of [Of]. The Value is unset if e is not of type T.
func ValueOf[T mover.Datum | string](e Expr) mover.Value[T] {
	get, _ := [...]any{Number: e.Number, Bool: e.Bool, Vector: e.Vector, Text: e.Text}[e.Type].(func(tick) T)
	switch {
	case get == nil:
		return mover.Value[T]{}
	case e.Constant:
		return mover.Const(get(nil))
	}
	return mover.Func(get)
}

func computed[T mover.Datum | string](f func(tick) T) Expr {
	switch f := any(f).(type) {
	case func(tick) float64:
		return Expr{Type: Number, Number: f}
	case func(tick) bool:
		return Expr{Type: Bool, Bool: f}
	case func(tick) vec:
		return Expr{Type: Vector, Vector: f}
	}
	return Expr{Type: Text, Text: any(f).(func(tick) string)}
}

func constant[T mover.Datum | string](v T) Expr {
	e := computed(func(tick) T { return v })
	e.Constant = true
	return e
}

// Value reads the formula as a float64, bool, vec or string. It allocates.
func (e Expr) Value(t *mover.Tick) any {
	switch e.Type {
	case Number:
		return e.Number(t)
	case Bool:
		return e.Bool(t)
	case Vector:
		return e.Vector(t)
	}
	return e.Text(t)
}

// Join makes a vector of three numbers.
func Join(x, y, z Expr) Expr {
	fx, fy, fz := x.Number, y.Number, z.Number
	e := derive(computed(func(t tick) vec { return geom.V(fx(t), fy(t), fz(t)) }), x, y, z)
	e.Reads = addReads(addReads(addReads(nil, x.Reads...), y.Reads...), z.Reads...)
	return fold(e)
}

// derive gives e what follows from its operands.
func derive(e Expr, operands ...Expr) Expr {
	e.Constant, e.cost, e.depth = true, 1, 1
	for _, o := range operands {
		e.Constant = e.Constant && o.Constant
		e.cost += o.cost
		e.depth = max(e.depth, o.depth+1)
		e.Presses |= o.Presses
		e.Events = e.Events || o.Events
	}
	if wasmstack.Limited && e.depth > maxDepth {
		e.Number, e.Bool, e.Vector, e.Text = onEmptyStack(e.Number), onEmptyStack(e.Bool), onEmptyStack(e.Vector), onEmptyStack(e.Text)
		e.depth, e.first, e.rest = 1, nil, nil
	}
	return e
}

func onEmptyStack[T any](f func(tick) T) func(tick) T {
	if f == nil {
		return nil
	}
	return func(t tick) T {
		wasmstack.Empty()
		return f(t)
	}
}

// fold works a constant out once.
func fold(e Expr) Expr {
	if !e.Constant {
		return e
	}
	switch e.Type {
	case Number:
		return constant(e.Number(nil))
	case Bool:
		return constant(e.Bool(nil))
	case Vector:
		return constant(e.Vector(nil))
	}
	return constant(e.Text(nil))
}

func addReads(list []Read, reads ...Read) []Read {
	for _, r := range reads {
		if len(list) < maxReads && !slices.ContainsFunc(list, func(have Read) bool { return have.Name == r.Name }) {
			list = append(list, r)
		}
	}
	return list
}
