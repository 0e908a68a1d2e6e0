package formula

import (
	"math"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/footwork-go/footwork/mover/geom"
)

func (k *compiler[C]) unary(n *ast.UnaryNode) Expr[C] {
	a := k.node(n.Node)
	number, vector, truth := a.Number, a.Vector, a.Bool
	sign := n.Operator == "-" || n.Operator == "+"
	var e Expr[C]
	switch {
	case a.Type == 0, n.Operator == "+" && (a.Type == Number || a.Type == Vector):
		return a
	case sign && a.Type == Number:
		e = Of(func(c C) float64 { return -number(c) })
	case sign && a.Type == Vector:
		e = Of(func(c C) geom.Vec3 { return vector(c).Neg() })
	case sign:
		return k.fail(n, "%s needs a number or a vector, but is given %v; ! turns a condition round", n.Operator, a.Type)
	case a.Type == Bool:
		e = Of(func(c C) bool { return !truth(c) })
	default:
		return k.fail(n, "%s needs true or false, but is given %v; put the whole comparison in brackets, as in !(speed > 0)", n.Operator, a.Type)
	}
	return fold(derive(e, a))
}

func (k *compiler[C]) binary(n *ast.BinaryNode) Expr[C] {
	if n.Operator == "in" {
		return k.among(n)
	}
	args, ok := k.all(n.Left, n.Right)
	if !ok {
		return Expr[C]{}
	}
	a, b := args[0], args[1]
	var e Expr[C]
	hint := "use + - * / % ^, comparisons, &&, || and ? :"
	switch op := n.Operator; op {
	case "+", "-", "*", "/", "%", "**", "^":
		if arithmetic(op, a, b, nil).Type != 0 {
			return k.guard(n, failure(op), args, func(fault func(C)) Expr[C] { return arithmetic(op, a, b, fault) })
		}
		hint = "numbers go with numbers; vectors add to vectors, and multiply or divide by numbers"
	case "==", "!=":
		return k.equal(n, n.Right, a, b, op == "==")
	case "<", "<=", ">", ">=":
		e, hint = compare(op, a, b), "compare two numbers, such as length(velocity) and 300"
	case "&&", "and", "||", "or":
		e, hint = logic(op == "&&" || op == "and", a, b), "both sides must be true or false, such as speed > 0"
	case "contains", "startsWith", "endsWith":
		e, hint = search(op, a, b), "both sides must be text"
	}
	if e.Type == 0 {
		return k.fail(n, "%s cannot join %v and %v; %s", n.Operator, a.Type, b.Type, hint)
	}
	return fold(derive(e, a, b))
}

func failure(op string) string {
	if op == "/" || op == "%" {
		return "division by zero"
	}
	return op + " has no finite result"
}

// arithmetic returns an Expr of no Type if op does not apply to these types.
func arithmetic[C any](op string, a, b Expr[C], fault func(C)) Expr[C] {
	x, y, u, v := a.Number, b.Number, a.Vector, b.Vector
	switch {
	case a.Type == Number && b.Type == Number && b.Constant && strings.ContainsAny(op, "+-*/") && op != "**":
		return Of(scalarByConstant(op, x, b.constant().(float64), fault))
	case a.Type == Number && b.Type == Number:
		return Of(scalar(op, x, y, fault))
	case op == "+" && a.Type == Vector && b.Type == Vector:
		return Of(func(c C) geom.Vec3 { return finiteVector(c, u(c).Add(v(c)), fault) })
	case op == "-" && a.Type == Vector && b.Type == Vector:
		return Of(func(c C) geom.Vec3 { return finiteVector(c, u(c).Sub(v(c)), fault) })
	case op == "*" && a.Type == Vector && b.Type == Number && b.Constant:
		k := b.constant().(float64)
		return Of(func(c C) geom.Vec3 { return finiteVector(c, u(c).Scale(k), fault) })
	case op == "*" && a.Type == Vector && b.Type == Number:
		return Of(func(c C) geom.Vec3 { return finiteVector(c, u(c).Scale(y(c)), fault) })
	case op == "*" && a.Type == Number && b.Type == Vector:
		return arithmetic(op, b, a, fault)
	case op == "/" && a.Type == Vector && b.Type == Number:
		return Of(func(c C) geom.Vec3 {
			p, d := u(c), y(c)
			return finiteVector(c, geom.V(p.X/d, p.Y/d, p.Z/d), fault)
		})
	}
	return Expr[C]{}
}

func scalar[C any](op string, x, y func(C) float64, fault func(C)) func(C) float64 {
	switch op {
	case "+":
		return func(c C) float64 { return finite(c, x(c)+y(c), fault) }
	case "-":
		return func(c C) float64 { return finite(c, x(c)-y(c), fault) }
	case "*":
		return func(c C) float64 { return finite(c, geom.Mul(x(c), y(c)), fault) }
	case "/":
		return func(c C) float64 { return finite(c, x(c)/y(c), fault) }
	case "%":
		return func(c C) float64 { return finite(c, math.Mod(x(c), y(c)), fault) }
	}
	return func(c C) float64 { return finite(c, geom.Pow(x(c), y(c)), fault) }
}

// A constant is usually on the right. Holding it in the closure saves a call.
func scalarByConstant[C any](op string, x func(C) float64, k float64, fault func(C)) func(C) float64 {
	switch op {
	case "+":
		return func(c C) float64 { return finite(c, x(c)+k, fault) }
	case "-":
		return func(c C) float64 { return finite(c, x(c)-k, fault) }
	case "*":
		return func(c C) float64 { return finite(c, geom.Mul(x(c), k), fault) }
	}
	return func(c C) float64 { return finite(c, x(c)/k, fault) }
}

func compareToConstant[C any](op string, x func(C) float64, k float64) func(C) bool {
	switch op {
	case "<":
		return func(c C) bool { return x(c) < k }
	case "<=":
		return func(c C) bool { return x(c) <= k }
	case ">":
		return func(c C) bool { return x(c) > k }
	}
	return func(c C) bool { return x(c) >= k }
}

func compare[C any](op string, a, b Expr[C]) Expr[C] {
	if a.Type != Number || b.Type != Number {
		return Expr[C]{}
	}
	x, y := a.Number, b.Number
	if b.Constant {
		return Of(compareToConstant(op, x, b.constant().(float64)))
	}
	switch op {
	case "<":
		return Of(func(c C) bool { return x(c) < y(c) })
	case "<=":
		return Of(func(c C) bool { return x(c) <= y(c) })
	case ">":
		return Of(func(c C) bool { return x(c) > y(c) })
	}
	return Of(func(c C) bool { return x(c) >= y(c) })
}

// logic reads its right side only if it must, so probes there may be skipped.
func logic[C any](and bool, a, b Expr[C]) Expr[C] {
	if a.Type != Bool || b.Type != Bool {
		return Expr[C]{}
	}
	x, y := a.Bool, b.Bool
	if !and {
		return Of(func(c C) bool { return x(c) || y(c) })
	}
	// In a && b && c, the first term usually settles it, so it is asked at once and not
	// through each pair of brackets.
	if first, middle := a.first, a.rest; first != nil {
		last := y
		x, y = first, func(c C) bool { return middle(c) && last(c) }
	}
	e := Of(func(c C) bool { return x(c) && y(c) })
	e.first, e.rest = x, y
	return e
}

func search[C any](op string, a, b Expr[C]) Expr[C] {
	if a.Type != Text || b.Type != Text {
		return Expr[C]{}
	}
	x, y, test := a.Text, b.Text, strings.Contains
	switch op {
	case "startsWith":
		test = strings.HasPrefix
	case "endsWith":
		test = strings.HasSuffix
	}
	return Of(func(c C) bool { return test(x(c), y(c)) })
}

// equal compiles == or !=. A misspelt word is reported at the node word.
func (k *compiler[C]) equal(n, word ast.Node, a, b Expr[C], want bool) Expr[C] {
	if a.Type != b.Type {
		return k.fail(n, "%v is compared with %v, and can never be equal to it; compare like with like", a.Type, b.Type)
	}
	if a.Constant {
		a, b, word = b, a, n
	}
	if a.Spell != nil && b.Constant {
		proper, err := a.Spell(b.constant().(string))
		if err != nil {
			return k.fail(word, "%w", err)
		}
		b = Constant[C](proper)
	}
	var e Expr[C]
	switch a.Type {
	case Number:
		e = same(a.Number, b.Number, b.Constant, want)
	case Bool:
		e = same(a.Bool, b.Bool, b.Constant, want)
	case Vector:
		e = same(a.Vector, b.Vector, b.Constant, want)
	case Text:
		e = same(a.Text, b.Text, b.Constant, want)
	}
	return fold(derive(e, a, b))
}

func same[C any, T comparable](x, y func(C) T, constant, want bool) Expr[C] {
	if constant {
		k := y(*new(C))
		return Of(func(c C) bool { return (x(c) == k) == want })
	}
	return Of(func(c C) bool { return (x(c) == y(c)) == want })
}

// among compiles `a in [b, c]` as a == b || a == c.
func (k *compiler[C]) among(n *ast.BinaryNode) Expr[C] {
	list, ok := n.Right.(*ast.ArrayNode)
	if !ok {
		return k.fail(n, "in needs a list written out, as in mode in ['walking', 'falling']")
	}
	args, ok := k.all(append([]ast.Node{n.Left}, list.Nodes...)...)
	if !ok {
		return Expr[C]{}
	}
	found := Constant[C](false)
	for i, item := range list.Nodes {
		is := k.equal(item, item, args[0], args[i+1], true)
		if is.Type == 0 {
			return is
		}
		found = fold(derive(logic(false, found, is), found, is))
	}
	return found
}
