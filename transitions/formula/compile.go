package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/expr-lang/expr/file"

	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/internal/wasmstack"
	"github.com/footwork-go/footwork/transitions/formula/internal/syntax"
)

// normalizeSigns undoes a word processor's quotes and signs, one character for one.
var normalizeSigns = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", "–", "-", "×", "*")

// The limits of one formula.
const (
	maxLength = 4000 // characters
	maxCost   = 5000 // operations, with every named formula that it uses written out
	maxErrors = 10   // that are looked for
)

// Error is a mistake in a formula's text.
type Error struct {
	Offset int // in runes
	Err    error
}

func (e *Error) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Compile checks a formula's types and turns it into closures. It returns every mistake
// that it finds; with any, the Expr has no Type.
func (c *Compiler) Compile(source string, scope Scope) (Expr, []*Error) {
	source = normalizeSigns.Replace(source)
	if err := findComment(source); err != nil && !c.AllowComments {
		return Expr{}, []*Error{err}
	}
	if utf8.RuneCountInString(source) > maxLength {
		return Expr{}, []*Error{{0, fmt.Errorf("the formula is longer than %d characters; name parts of it under define", maxLength)}}
	}
	tree, err := syntax.Parse(source)
	if err != nil {
		return Expr{}, []*Error{syntaxError(source, err)}
	}
	u := unit{Compiler: c, scope: scope}
	e := u.node(tree)
	if u.visits > maxCost || e.cost > maxCost {
		u.errs = []*Error{{0, fmt.Errorf(
			"the formula takes more than %d operations, counting the named formulas that it uses; keep a part of it in a variable", maxCost)}}
	}
	if len(u.errs) > 0 {
		return Expr{}, u.errs
	}
	if e.Reads = u.reads; e.Type == Bool {
		text := []rune(source)
		e.terms = u.termOf(tree, e, text, 0, len(text))
	}
	return e, nil
}

func syntaxError(source string, err error) *Error {
	offset, message := 0, err.Error()
	if at, ok := errors.AsType[*file.Error](err); ok {
		offset, message = at.From, at.Message
	}
	if what, ok := strings.CutPrefix(message, syntax.NotAllowed); ok {
		return &Error{offset, fmt.Errorf("%s is not allowed in a formula; use numbers, vectors, true and false, and text", spelling.Quote(what))}
	}
	hint := "check its brackets, quotes and operators"
	switch {
	case strings.TrimSpace(source) == "":
		message, hint = "it is empty", "write one, or leave it out"
	case strings.Contains(message, `("=")`):
		hint = "compare with =="
	case strings.Contains(message, `("&")`):
		hint = "join conditions with &&"
	case strings.Contains(message, `(",")`):
		hint = "write decimals with a point, and a vector as vec(x, y, z)"
	case strings.Contains(message, "EOF"):
		message, hint = "it ends too soon", "finish it, and close its brackets"
	case strings.Contains(message, `("AND")`), strings.Contains(message, `("OR")`):
		hint = "write and, or and not in lower case"
	}
	return &Error{offset, fmt.Errorf("the formula cannot be read (%s); %s", message, hint)}
}

// unit holds the work on one formula. A part that is wrong has no Type, and
// whatever uses it says nothing more.
type unit struct {
	*Compiler
	scope   Scope
	locals  []Read
	reads   []Read
	sides   map[*syntax.Node]Expr // of each && and ||
	termEnd int                   // in runes: where the latest term ends
	errs    []*Error
	visits  int
}

func (c *unit) fail(n *syntax.Node, format string, args ...any) Expr {
	c.errs = append(c.errs, &Error{n.Offset, fmt.Errorf(format, args...)})
	return Expr{}
}

func (c *unit) node(n *syntax.Node) Expr {
	if c.visits++; c.visits > maxCost || len(c.errs) >= maxErrors {
		return Expr{}
	}
	wasmstack.Empty()
	e := c.dispatch(n)
	e.cost = min(e.cost, maxCost+1) // `let` can double it at every step
	return e
}

func (c *unit) dispatch(n *syntax.Node) Expr {
	switch n.Kind {
	case syntax.Number:
		return constant(n.Number)
	case syntax.Bool:
		return constant(n.Text == "true")
	case syntax.Text:
		return constant(n.Text)
	case syntax.List:
		if len(n.Args) != 3 {
			return c.fail(n, "a vector has three numbers, but this has %d; write [x, y, z]", len(n.Args))
		}
		return c.apply(n, "vec", n.Args)
	case syntax.Index:
		return c.fail(n, "a formula cannot index with [ ]; write .x, .y or .z")
	case syntax.Method:
		return c.fail(n, "values have no methods; write a function round the value, such as length(velocity)")
	case syntax.Unary:
		return c.unary(n)
	case syntax.Binary:
		return c.binary(n)
	case syntax.Conditional:
		return c.conditional(n)
	case syntax.Let:
		c.locals = append(c.locals, Read{n.Text, c.node(n.Args[0])})
		defer func() { c.locals = c.locals[:len(c.locals)-1] }()
		return c.node(n.Args[1])
	}
	return c.dotted(n)
}

// all compiles operands, and reports whether all are sound.
func (c *unit) all(nodes ...*syntax.Node) ([]Expr, bool) {
	exprs, ok := make([]Expr, len(nodes)), true
	for i, n := range nodes {
		exprs[i] = c.node(n)
		ok = ok && exprs[i].Type != 0
	}
	return exprs, ok
}

// dotted compiles a name or a call with the fields that follow it.
func (c *unit) dotted(n *syntax.Node) Expr {
	var fields []string
	for ; n.Kind == syntax.Field; n = n.Args[0] {
		fields = append(fields, n.Text)
	}
	slices.Reverse(fields)
	e, rest := c.root(n, fields)
	for _, field := range rest {
		e = c.part(n, e, field)
	}
	return e
}

// root compiles what stands before the dots, and returns the fields that it left.
func (c *unit) root(n *syntax.Node, fields []string) (Expr, []string) {
	switch n.Kind {
	case syntax.Name:
		for _, local := range slices.Backward(c.locals) {
			if local.Name == n.Text {
				return local.Expr, fields
			}
		}
		e, err := c.lookup(n.Text)
		if err != nil {
			return c.fail(n, "%w", err), nil
		}
		return c.read(n, n.Text, e, fields)
	case syntax.Call:
		return c.call(n, n.Text, n.Args, fields)
	}
	return c.node(n), fields
}

func (c *unit) part(n *syntax.Node, e Expr, field string) Expr {
	v := e.Vector
	var f func(tick) float64
	switch {
	case e.Type == 0:
		return e
	case e.Type != Vector:
		return c.fail(n, "this is %v, which has no .%s; only vectors have .x, .y and .z", e.Type, field)
	case strings.EqualFold(field, "x"):
		f = func(t tick) float64 { return v(t).X }
	case strings.EqualFold(field, "y"):
		f = func(t tick) float64 { return v(t).Y }
	case strings.EqualFold(field, "z"):
		f = func(t tick) float64 { return v(t).Z }
	default:
		return c.fail(n, "a vector has no .%s; write .x, .y or .z, or length(…)", field)
	}
	return fold(derive(computed(f), e))
}

func (c *unit) conditional(n *syntax.Node) Expr {
	args, ok := c.all(n.Args...)
	cond, a, b := args[0], args[1], args[2]
	switch {
	case !ok:
		return Expr{}
	case cond.Type != Bool:
		return c.fail(n.Args[0], "what stands before ? must be true or false, but is %v; compare it with something", cond.Type)
	case a.Type != b.Type:
		return c.fail(n.Args[2], "one choice is %v and the other is %v; make them alike", a.Type, b.Type)
	}
	var e Expr
	switch a.Type {
	case Number:
		e = choose(cond.Bool, a.Number, b.Number)
	case Bool:
		e = choose(cond.Bool, a.Bool, b.Bool)
	case Vector:
		e = choose(cond.Bool, a.Vector, b.Vector)
	case Text:
		e = choose(cond.Bool, a.Text, b.Text)
	}
	return fold(derive(e, args...))
}

func choose[T float64 | bool | vec | string](cond func(tick) bool, a, b func(tick) T) Expr {
	return computed(func(t tick) T {
		if cond(t) {
			return a(t)
		}
		return b(t)
	})
}

// guard builds an operation whose result may not be finite: build is given the
// function to call in that case. A constant that fails is not folded, so that
// it still reports when it is read.
func (c *unit) guard(n *syntax.Node, what string, operands []Expr, build func(fault func(tick)) Expr) Expr {
	failed := false
	trial := derive(build(func(tick) { failed = true }), operands...)
	if trial.Constant {
		if trial = fold(trial); !failed {
			return trial
		}
		c.scope.Warn(n.Offset, what+", every time; it counts as zero")
	}
	scope, offset := c.scope, n.Offset
	position := sync.OnceValue(func() string { return scope.Position(offset) })
	e := derive(build(func(t tick) { t.Fault(position(), what) }), operands...)
	e.Constant = false
	return e
}

func finite(t tick, v float64, fault func(tick)) float64 {
	if v-v != 0 { // true of NaN and the infinities alone
		fault(t)
		return 0
	}
	return v
}

func finiteVector(t tick, v vec, fault func(tick)) vec {
	if !v.Finite() {
		fault(t)
		return vec{}
	}
	return v
}
