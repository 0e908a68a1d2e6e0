// Package formula compiles the formulas of a movement set, such as
// "pressed.jump && speed > 500", and holds the names that they may read.
//
// In a set that is built in Go, start with [New] and [Compiler.Bool]. The rest of the
// package is for loaders such as package defs, which give [Compiler.Compile] a [Scope].
//
// The syntax and the parser are expr's. Types are checked here, since formulas have only
// four (with vectors among them and no integers) and the messages are for designers.
// A formula becomes closures that allocate nothing, give the same bits on every machine
// and are safe to share between goroutines.
package formula

import (
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Compiler compiles the formulas of one set.
//
// A formula reads the built-in names, which docs/reference.md lists, and the buttons,
// inputs, variables, defines and named probes that the Builder has so far. A mode, rule,
// modifier or move that it names in quotes may be added later, in exactly that spelling.
// Mistakes are returned by [mover.Builder.Build], and the text is part of the set's digest.
type Compiler struct {
	// AllowComments lets // and /* */ through, for sets in old recordings.
	AllowComments bool
	// Characters, while a scenario's expectation is compiled, names the characters that it
	// may read, from the one with id 1 on.
	Characters []string
	// Bodies, likewise, finds the rigid body of a name.
	Bodies func(name string) (world.BodyID, error)

	b       *mover.Builder
	touched map[world.Tag]bool // the tags that the set asks touching() about
	sealed  bool
}

// New returns a Compiler for the set that b builds. Use one for all its formulas.
func New(b *mover.Builder) *Compiler { return &Compiler{b: b, touched: map[world.Tag]bool{}} }

// Bool compiles a condition, for a [mover.Rule]'s When or a [mover.ModifierSpec]'s While.
// A rule that should use up a press names the button in its Spends.
func (c *Compiler) Bool(source string) mover.Value[bool] { return compileValue[bool](c, source) }

// Number compiles a formula that gives a number.
func (c *Compiler) Number(source string) mover.Value[float64] {
	return compileValue[float64](c, source)
}

// Vector compiles a formula that gives a vector.
func (c *Compiler) Vector(source string) mover.Value[geom.Vec3] { return compileValue[vec](c, source) }

// Text compiles a formula that gives text.
func (c *Compiler) Text(source string) mover.Value[string] { return compileValue[string](c, source) }

// Seal says that the formulas to come only observe the set, as a scenario's expectations
// do. Their touching() then does not widen the set's volume().
func (c *Compiler) Seal() { c.sealed = true }

func compileValue[T mover.Datum | string](c *Compiler, source string) mover.Value[T] {
	c.b.Fingerprint(source)
	scope, zero := builderScope{c.b, source, c.Characters}, mover.Const(*new(T))
	e, errs := c.Compile(source, scope)
	if want := Of(zero).Type; errs == nil && e.Type != want {
		errs = []*Error{{0, fmt.Errorf("it must be %v, but is %v", want, e.Type)}}
	}
	for _, err := range errs {
		scope.fail(err)
	}
	if errs != nil {
		return zero // an unset Value would bring further errors
	}
	return ValueOf[T](e)
}

// builderScope is the Scope of a formula that is written in Go.
type builderScope struct {
	b          *mover.Builder
	source     string
	characters []string
}

func (s builderScope) Names() []string {
	names := slices.Concat(s.b.Names(mover.NameVariable), s.b.Names(mover.NameDefine), s.b.Names(mover.NameProbe))
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func (s builderScope) Modes() []string { return s.b.Names(mover.NameMode) }

func (s builderScope) Lookup(name string, _ bool) (Expr, bool, error) {
	names := s.Names()
	i := spelling.Match(name, names)
	if i < 0 {
		return Expr{}, false, nil
	}
	e := findValue(s.b, mover.NameVariable, names[i])
	if e.Type == 0 {
		e = findValue(s.b, mover.NameDefine, names[i])
	}
	if e.Type == 0 {
		e = OfProbe(names[i], s.b.FindProbe(names[i]))
	}
	return e, true, nil
}

func (s builderScope) Resolve(use Use, word string) (string, error) {
	if use == UseCharacter && !slices.Contains(s.characters, word) {
		return "", ErrNoCharacters
	}
	if use == UseComparedMode && word != "" { // the Builder checks the other names itself
		s.b.Require(mover.NameMode, word)
	}
	return word, nil
}

func (s builderScope) Position(offset int) string {
	return fmt.Sprintf("formula %s, column %d", spelling.Quote(s.source), offset+1)
}

func (s builderScope) Warn(offset int, message string) { s.fail(&Error{offset, errors.New(message)}) }

func (s builderScope) fail(err *Error) { s.b.Fail(fmt.Errorf("%s: %w", s.Position(err.Offset), err)) }

// findValue returns an input, variable or define of any type.
func findValue(b *mover.Builder, kind mover.NameKind, name string) Expr {
	if v, ok := mover.FindValue[float64](b, kind, name); ok {
		return Of(v)
	}
	if v, ok := mover.FindValue[bool](b, kind, name); ok {
		return Of(v)
	}
	if v, ok := mover.FindValue[vec](b, kind, name); ok {
		return Of(v)
	}
	if v, ok := mover.FindValue[string](b, kind, name); ok {
		return Of(v)
	}
	return Expr{}
}
