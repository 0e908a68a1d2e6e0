// Package formula compiles expr formulas to typed closures that allocate
// nothing and give the same bits on every machine.
//
// Start with [Compile]. The syntax and the parser are expr's. Types are checked
// here as the closures are built, since formulas have only four (with vectors
// among them and no integers) and the messages are for designers. What a name
// means is up to the caller's [Scope]; C is whatever names are read from.
//
// Compiled formulas are immutable and safe to share between goroutines.
package formula

import (
	"fmt"

	"github.com/footwork-go/footwork/mover/geom"
)

// The limits of one formula. Past them it is refused.
const (
	MaxLength = 4000 // characters
	MaxCost   = 5000 // operations, with every named formula that it uses written out
)

// maxErrors caps the faults that are looked for in one formula.
const maxErrors = 10

// maxReads caps the names that a formula lists for debuggers.
const maxReads = 64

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
type Expr[C any] struct {
	Type   Type
	Number func(C) float64
	Bool   func(C) bool
	Vector func(C) geom.Vec3
	Text   func(C) string

	// Constant says that the value never changes, and needs no C to be read.
	Constant bool
	// Cost is the most operations that one reading takes.
	Cost int
	// Presses has a bit for each button whose press is read.
	Presses uint64
	// Events says that it reads what has happened in the tick.
	Events bool
	// Spell, if set, checks a word that this text is compared with, and returns
	// its proper spelling.
	Spell func(word string) (string, error)
	// Reads lists the names that a whole formula uses, in order, each once.
	Reads []Read[C]

	first, rest func(C) bool // the two sides, if it is an &&
}

// Read is a name as a formula wrote it, with the means to get its live value.
type Read[C any] struct {
	Name string
	Expr Expr[C]
}

// Of wraps a function as an Expr.
func Of[C any, T float64 | bool | geom.Vec3 | string](f func(C) T) Expr[C] {
	switch f := any(f).(type) {
	case func(C) float64:
		return Expr[C]{Type: Number, Number: f}
	case func(C) bool:
		return Expr[C]{Type: Bool, Bool: f}
	case func(C) geom.Vec3:
		return Expr[C]{Type: Vector, Vector: f}
	}
	return Expr[C]{Type: Text, Text: any(f).(func(C) string)}
}

// Constant wraps a value as an Expr.
func Constant[C any, T float64 | bool | geom.Vec3 | string](v T) Expr[C] {
	e := Of(func(C) T { return v })
	e.Constant = true
	return e
}

// Value reads the formula as a float64, bool, geom.Vec3 or string. It allocates.
func (e Expr[C]) Value(c C) any {
	switch e.Type {
	case Number:
		return e.Number(c)
	case Bool:
		return e.Bool(c)
	case Vector:
		return e.Vector(c)
	}
	return e.Text(c)
}

func (e Expr[C]) constant() any { return e.Value(*new(C)) }

// Scope gives names their meaning. An error that it returns is shown to the
// user at the place of the name, unless it is [ErrReported].
type Scope[C any] interface {
	// Name resolves the start of a dotted name, and says how many parts it took.
	Name(path []string) (e Expr[C], used int, err error)
	// Functions lists the functions that the scope adds.
	Functions() []string
	// Call resolves a call of one of those, and may take some of the dotted
	// parts that follow it.
	Call(name string, args []Expr[C], path []string) (e Expr[C], used int, err error)
}

// Site is told about operations that can fail, by their offset in runes.
type Site[C any] interface {
	// Fault returns what to call when the operation gives no finite result.
	Fault(offset int, what string) func(C)
	// Doomed is told at compile time of an operation that will always fail.
	Doomed(offset int, what string)
}

// Error is a fault in a formula's text.
type Error struct {
	Offset int // in runes
	Err    error
}

func (e *Error) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// ErrReported is returned by a [Scope] for a name whose own fault the user has
// already been told of.
var ErrReported = fmt.Errorf("a name that this formula uses is itself wrong")

// Join makes a vector of three numbers.
func Join[C any](x, y, z Expr[C]) Expr[C] {
	fx, fy, fz := x.Number, y.Number, z.Number
	e := derive(Of(func(c C) geom.Vec3 { return geom.V(fx(c), fy(c), fz(c)) }), x, y, z)
	e.Reads = addReads(addReads(addReads(nil, x.Reads...), y.Reads...), z.Reads...)
	return fold(e)
}

// derive gives e what follows from its operands.
func derive[C any](e Expr[C], operands ...Expr[C]) Expr[C] {
	e.Constant, e.Cost = true, 1
	for _, o := range operands {
		e.Constant = e.Constant && o.Constant
		e.Cost += o.Cost
		e.Presses |= o.Presses
		e.Events = e.Events || o.Events
	}
	return e
}

// fold works a constant out once.
func fold[C any](e Expr[C]) Expr[C] {
	if !e.Constant {
		return e
	}
	var none C
	switch e.Type {
	case Number:
		return Constant[C](e.Number(none))
	case Bool:
		return Constant[C](e.Bool(none))
	case Vector:
		return Constant[C](e.Vector(none))
	}
	return Constant[C](e.Text(none))
}

func addReads[C any](list []Read[C], reads ...Read[C]) []Read[C] {
next:
	for _, r := range reads {
		if len(list) == maxReads {
			break
		}
		for _, have := range list {
			if have.Name == r.Name {
				continue next
			}
		}
		list = append(list, r)
	}
	return list
}
