package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
)

// plainSigns undoes a word processor's quotes and signs, one character for one.
var plainSigns = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", "–", "-", "×", "*")

// Compile checks a formula and turns it into closures. It returns every fault
// that it finds; with any, the Expr is of no use.
func Compile[C any](source string, scope Scope[C], site Site[C]) (Expr[C], []*Error) {
	if utf8.RuneCountInString(source) > MaxLength {
		return Expr[C]{}, []*Error{{0, fmt.Errorf("the formula is longer than %d characters; name parts of it under define", MaxLength)}}
	}
	source = plainSigns.Replace(source)
	tree, err := parser.Parse(source)
	if err != nil {
		return Expr[C]{}, []*Error{syntaxError(source, err)}
	}
	k := compiler[C]{scope: scope, site: site}
	e := k.node(tree.Node)
	if k.visits > MaxCost || e.Cost > MaxCost {
		return Expr[C]{}, []*Error{{0, fmt.Errorf(
			"the formula takes more than %d operations, counting the named formulas that it uses; keep a part of it in a variable", MaxCost)}}
	}
	e.Reads = k.reads
	return e, k.errs
}

func syntaxError(source string, err error) *Error {
	offset, message := 0, err.Error()
	var at *file.Error
	if errors.As(err, &at) {
		offset, message = at.From, at.Message
	}
	hint := "check its brackets, quotes and operators"
	switch {
	case strings.TrimSpace(source) == "":
		message, hint = "it is empty", "write one, or remove the key"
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

// compiler holds the work on one formula. A part that is wrong has no Type, and
// whatever uses it says nothing more.
type compiler[C any] struct {
	scope  Scope[C]
	site   Site[C]
	locals []Read[C]
	reads  []Read[C]
	errs   []*Error
	visits int
}

func (k *compiler[C]) fail(n ast.Node, format string, args ...any) Expr[C] {
	k.errs = append(k.errs, &Error{n.Location().From, fmt.Errorf(format, args...)})
	return Expr[C]{}
}

func (k *compiler[C]) node(n ast.Node) Expr[C] {
	if k.visits++; k.visits > MaxCost || len(k.errs) >= maxErrors {
		return Expr[C]{}
	}
	e := k.allowed(n)
	e.Cost = min(e.Cost, MaxCost+1) // `let` can double it at every step
	return e
}

func (k *compiler[C]) allowed(n ast.Node) Expr[C] {
	switch n := n.(type) {
	case *ast.IntegerNode:
		return Constant[C](float64(n.Value))
	case *ast.FloatNode:
		return Constant[C](n.Value)
	case *ast.BoolNode:
		return Constant[C](n.Value)
	case *ast.StringNode:
		return Constant[C](n.Value)
	case *ast.ArrayNode:
		if len(n.Nodes) != 3 {
			return k.fail(n, "a vector has three numbers, but this has %d; write [x, y, z]", len(n.Nodes))
		}
		return k.apply(n, "vec", n.Nodes)
	case *ast.IdentifierNode, *ast.MemberNode, *ast.CallNode, *ast.BuiltinNode:
		return k.dotted(n)
	case *ast.UnaryNode:
		return k.unary(n)
	case *ast.BinaryNode:
		return k.binary(n)
	case *ast.ConditionalNode:
		return k.conditional(n)
	case *ast.VariableDeclaratorNode:
		k.locals = append(k.locals, Read[C]{n.Name, k.node(n.Value)})
		defer func() { k.locals = k.locals[:len(k.locals)-1] }()
		return k.node(n.Expr)
	}
	return k.fail(n, "%s is not allowed in a formula; use numbers, vectors, true and false, and text", spelling.Quote(n.String()))
}

// all compiles operands, and reports whether all are sound.
func (k *compiler[C]) all(nodes ...ast.Node) ([]Expr[C], bool) {
	exprs, ok := make([]Expr[C], len(nodes)), true
	for i, n := range nodes {
		exprs[i] = k.node(n)
		ok = ok && exprs[i].Type != 0
	}
	return exprs, ok
}

// dotted compiles a name or a call with the fields that follow it.
func (k *compiler[C]) dotted(n ast.Node) Expr[C] {
	var fields []string
	for m, ok := n.(*ast.MemberNode); ok; m, ok = n.(*ast.MemberNode) {
		field, named := m.Property.(*ast.StringNode)
		if !named {
			return k.fail(m, "a formula cannot index with [ ]; write .x, .y or .z")
		}
		fields, n = append(fields, field.Value), m.Node
	}
	slices.Reverse(fields)
	e, rest := k.root(n, fields)
	for _, field := range rest {
		e = k.part(n, e, field)
	}
	return e
}

// root compiles what stands before the dots, and returns the fields that it left.
func (k *compiler[C]) root(n ast.Node, fields []string) (Expr[C], []string) {
	switch n := n.(type) {
	case *ast.IdentifierNode:
		for _, local := range slices.Backward(k.locals) {
			if local.Name == n.Value {
				return local.Expr, fields
			}
		}
		path := append([]string{n.Value}, fields...)
		e, used, err := k.scope.Name(path)
		if err != nil {
			return k.fail(n, "%w", err), nil
		}
		return k.read(strings.Join(path[:used], "."), e), path[used:]
	case *ast.BuiltinNode:
		return k.call(n, n.Name, n.Arguments, fields)
	case *ast.CallNode:
		if name, ok := n.Callee.(*ast.IdentifierNode); ok {
			return k.call(n, name.Value, n.Arguments, fields)
		}
		return k.fail(n, "values have no methods; write a function round the value, such as length(velocity)"), nil
	}
	return k.node(n), fields
}

// read notes a name for debuggers, and the names behind it.
func (k *compiler[C]) read(name string, e Expr[C]) Expr[C] {
	k.reads = addReads(addReads(k.reads, Read[C]{name, e}), e.Reads...)
	e.Cost++
	return e
}

func (k *compiler[C]) call(n ast.Node, name string, arguments []ast.Node, fields []string) (Expr[C], []string) {
	added := k.scope.Functions()
	names := append(functionNames(), added...)
	i := spelling.Match(name, names)
	if i < 0 {
		return k.fail(n, "unknown function %s; %s", spelling.Quote(name), spelling.Suggest(name, names)), nil
	}
	if name = names[i]; !slices.Contains(added, name) {
		return k.apply(n, name, arguments), fields
	}
	args, ok := k.all(arguments...)
	if !ok {
		return Expr[C]{}, nil
	}
	e, used, err := k.scope.Call(name, args, fields)
	if err != nil {
		return k.fail(n, "%w", err), nil
	}
	from := derive(e, args...)
	e.Cost, e.Presses = e.Cost+from.Cost, e.Presses|from.Presses
	written := strings.ReplaceAll(n.String(), `"`, "'")
	return k.read(strings.Join(append([]string{written}, fields[:used]...), "."), e), fields[used:]
}

func (k *compiler[C]) part(n ast.Node, e Expr[C], field string) Expr[C] {
	v := e.Vector
	var f func(C) float64
	switch {
	case e.Type == 0:
		return e
	case e.Type != Vector:
		return k.fail(n, "this is %v, which has no .%s; only vectors have .x, .y and .z", e.Type, field)
	case strings.EqualFold(field, "x"):
		f = func(c C) float64 { return v(c).X }
	case strings.EqualFold(field, "y"):
		f = func(c C) float64 { return v(c).Y }
	case strings.EqualFold(field, "z"):
		f = func(c C) float64 { return v(c).Z }
	default:
		return k.fail(n, "a vector has no .%s; write .x, .y or .z, or length(…)", field)
	}
	return fold(derive(Of(f), e))
}

func (k *compiler[C]) conditional(n *ast.ConditionalNode) Expr[C] {
	args, ok := k.all(n.Cond, n.Exp1, n.Exp2)
	cond, a, b := args[0], args[1], args[2]
	switch {
	case !ok:
		return Expr[C]{}
	case cond.Type != Bool:
		return k.fail(n.Cond, "what stands before ? must be true or false, but is %v; compare it with something", cond.Type)
	case a.Type != b.Type:
		return k.fail(n.Exp2, "one choice is %v and the other is %v; make them alike", a.Type, b.Type)
	}
	var e Expr[C]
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

func choose[C any, T float64 | bool | geom.Vec3 | string](cond func(C) bool, a, b func(C) T) Expr[C] {
	return Of(func(c C) T {
		if cond(c) {
			return a(c)
		}
		return b(c)
	})
}

// guard builds an operation whose result may not be finite: build is given the
// function to call in that case. A constant that fails is not folded, so that
// it still reports when it is read.
func (k *compiler[C]) guard(n ast.Node, what string, operands []Expr[C], build func(fault func(C)) Expr[C]) Expr[C] {
	failed := false
	trial := derive(build(func(C) { failed = true }), operands...)
	if trial.Constant {
		if trial = fold(trial); !failed {
			return trial
		}
		k.site.Doomed(n.Location().From, what)
	}
	e := derive(build(k.site.Fault(n.Location().From, what)), operands...)
	e.Constant = false
	return e
}

func finite[C any](c C, v float64, fault func(C)) float64 {
	if v-v != 0 { // true of NaN and the infinities alone
		fault(c)
		return 0
	}
	return v
}

func finiteVector[C any](c C, v geom.Vec3, fault func(C)) geom.Vec3 {
	if !v.Finite() {
		fault(c)
		return geom.Vec3{}
	}
	return v
}
