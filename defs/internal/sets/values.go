package sets

import (
	"errors"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/transitions/formula"
)

// Expr is a compiled formula. One with no Type was wrong, and has been reported.
type Expr = formula.Expr

// Condition is a formula that is true or false, as it was written.
type Condition struct {
	Text string
	Pos  doc.Pos
	Expr Expr
}

// Condition compiles a condition over the set's names.
func (c *Compiler) Condition(n *doc.Node, what string) Condition {
	n, _ = unwrapLive(n)
	return Condition{strings.Join(strings.Fields(n.Text), " "), n.Pos, c.expr(n, what, formula.Bool)}
}

// Expectation is [Compiler.Condition] for a scenario that has these characters and bodies.
func (c *Compiler) Expectation(n *doc.Node, what string, characters []string, bodies func(string) (world.BodyID, error)) Condition {
	c.formulas.Characters, c.formulas.Bodies = characters, bodies
	defer func() { c.formulas.Characters, c.formulas.Bodies = nil, nil }()
	return c.Condition(n, what)
}

func unwrapLive(n *doc.Node) (inner *doc.Node, live bool) {
	if inner = n.Get("live"); inner != nil && len(n.Entries) == 1 {
		return inner, true
	}
	return n, false
}

var typeHints = [...]string{
	"write a value or a formula",
	formula.Number: "write a number, or a formula such as speed * 2",
	formula.Bool:   "write a condition, such as speed > 0",
	formula.Vector: "write [x, y, z], or a formula such as forward * 100",
	formula.Text:   "write a word",
}

// expr reads a value or a formula of the wanted type, or of any if that is 0.
func (c *Compiler) expr(n *doc.Node, what string, want formula.Type) Expr {
	n, _ = unwrapLive(n)
	var e Expr
	switch {
	case n.Kind == doc.Scalar:
		e = c.scalar(n, what)
	case !n.Absent() && (want == 0 || want == formula.Vector):
		e = c.vector(n, what)
	case want == 0:
		c.problems.At(n.Pos, "%s has no value; %s", what, typeHints[want])
	default:
		c.problems.WrongType(n, what, want.String(), typeHints[want])
	}
	if e.Type != 0 && want != 0 && e.Type != want {
		c.problems.At(n.Pos, "%s must be %v, but %s is %v; %s", what, want, n.Describe(), e.Type, typeHints[want])
		return Expr{}
	}
	return e
}

func (c *Compiler) scalar(n *doc.Node, what string) Expr {
	if x, ok := n.AsNumber(); ok {
		return formula.Of(mover.Const(x))
	}
	if yes, ok := n.AsBool(); ok && c.symbols[spelling.Fold(n.Text)] == nil {
		return formula.Of(mover.Const(yes))
	}
	if hint := n.NumberHint(); hint != "" {
		c.problems.WrongType(n, what, "a number or a formula", hint)
		return Expr{}
	}
	before := c.formulaText
	if c.formulaText += len(n.Text); c.formulaText > maxFormulas || c.problems.Full() {
		if before <= maxFormulas {
			c.problems.At(n.Pos, "the formulas hold more than %d characters in all; name what they repeat under define", maxFormulas)
		}
		return Expr{}
	}
	e, errs := c.formulas.Compile(n.Text, scope{c, n})
	for _, err := range errs {
		if !errors.Is(err, formula.ErrReported) && !c.problems.Full() {
			c.problems.At(n.PosAt(err.Offset), "%v", err)
		}
	}
	return e
}

func (c *Compiler) vector(n *doc.Node, what string) Expr {
	nodes, ok := c.problems.Triple(n, what)
	var parts [3]Expr
	for i, part := range nodes {
		if parts[i] = formula.Of(mover.Const(0.0)); part == nil {
			continue
		}
		if _, live := unwrapLive(part); live {
			c.problems.At(part.Pos, "a part of a vector cannot be live alone; write {live: [x, y, z]}")
		}
		parts[i] = c.expr(part, "each part of "+what, formula.Number)
		ok = ok && parts[i].Type != 0
	}
	if !ok {
		return Expr{}
	}
	return formula.Join(parts[0], parts[1], parts[2])
}

// constant is expr for a number, vector or boolean that must be known at once.
func (c *Compiler) constant(n *doc.Node, what string, want formula.Type) Expr {
	switch e := c.expr(n, what, want); {
	case e.Type == formula.Text:
		c.problems.WrongType(n, what, "a number, a vector, or true or false", "let numbers stand for the words")
	case e.Type != 0 && !e.Constant:
		c.problems.At(n.Pos, "%s cannot change as the character moves, but %s does; write a fixed value", what, n.Describe())
	default:
		return e
	}
	return Expr{}
}

// inRange checks a constant against its key's range.
func (c *Compiler) inRange(n *doc.Node, key spec.Key, e Expr) bool {
	return !e.Constant || e.Type != formula.Number || spec.InRange(c.problems, n, key, e.Number(nil))
}

// value reads a parameter that may be a formula. It is unset if n is nil or wrong.
func value[T mover.Datum | string](c *Compiler, n *doc.Node, key spec.Key) mover.Value[T] {
	if n == nil {
		return mover.Value[T]{}
	}
	e := c.expr(n, key.Name, formula.Of(mover.Value[T]{}).Type)
	if e.Type == 0 || !c.inRange(n, key, e) {
		return mover.Value[T]{}
	}
	if _, live := unwrapLive(n); live {
		return formula.ValueOf[T](e).Live()
	}
	return formula.ValueOf[T](e)
}

func field[T mover.Datum | string](c *Compiler, f spec.Form, key string) mover.Value[T] {
	return value[T](c, f.Node(key), f.Key(key))
}
