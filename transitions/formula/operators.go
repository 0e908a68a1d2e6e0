package formula

import (
	"math"
	"strings"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/transitions/formula/internal/syntax"
)

func (c *unit) unary(n *syntax.Node) Expr {
	a := c.node(n.Args[0])
	number, vector, truth := a.Number, a.Vector, a.Bool
	sign := n.Text == "-" || n.Text == "+"
	var e Expr
	switch {
	case a.Type == 0, n.Text == "+" && (a.Type == Number || a.Type == Vector):
		return a
	case sign && a.Type == Number:
		e = computed(func(t tick) float64 { return -number(t) })
	case sign && a.Type == Vector:
		e = computed(func(t tick) vec { return vector(t).Neg() })
	case sign:
		return c.fail(n, "%s needs a number or a vector, but is given %v; ! turns a condition round", n.Text, a.Type)
	case a.Type == Bool:
		e = computed(func(t tick) bool { return !truth(t) })
	default:
		return c.fail(n, "%s needs true or false, but is given %v; put the whole comparison in brackets, as in !(speed > 0)", n.Text, a.Type)
	}
	return fold(derive(e, a))
}

func (c *unit) binary(n *syntax.Node) Expr {
	if n.Text == "in" {
		return c.in(n)
	}
	compile := c.node
	if isLogic(n) {
		compile = c.side
	}
	a, b := compile(n.Args[0]), compile(n.Args[1])
	if a.Type == 0 || b.Type == 0 {
		return Expr{}
	}
	var e Expr
	hint := "use + - * / % ^, comparisons, &&, || and ? :"
	switch op := n.Text; op {
	case "+", "-", "*", "/", "%", "**", "^":
		if arithmetic(op, a, b, nil).Type != 0 {
			return c.guard(n, failure(op), []Expr{a, b}, func(fault func(tick)) Expr { return arithmetic(op, a, b, fault) })
		}
		hint = "numbers go with numbers; vectors add to vectors, and multiply or divide by numbers"
	case "==", "!=":
		return c.equal(n, n.Args[1], a, b, op == "==")
	case "<", "<=", ">", ">=":
		e, hint = compare(op, a, b), "compare two numbers, such as length(velocity) and 300"
	case "&&", "and", "||", "or":
		e, hint = logic(op == "&&" || op == "and", a, b), "both sides must be true or false, such as speed > 0"
	case "contains", "startsWith", "endsWith":
		e, hint = search(op, a, b), "both sides must be text"
	}
	if e.Type == 0 {
		return c.fail(n, "%s cannot join %v and %v; %s", n.Text, a.Type, b.Type, hint)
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
func arithmetic(op string, a, b Expr, fault func(tick)) Expr {
	x, y, u, v := a.Number, b.Number, a.Vector, b.Vector
	switch {
	case a.Type == Number && b.Type == Number && b.Constant && strings.ContainsAny(op, "+-*/") && op != "**":
		return computed(scalarByConstant(op, x, b.Number(nil), fault))
	case a.Type == Number && b.Type == Number:
		return computed(scalar(op, x, y, fault))
	case op == "+" && a.Type == Vector && b.Type == Vector:
		return computed(func(t tick) vec { return finiteVector(t, u(t).Add(v(t)), fault) })
	case op == "-" && a.Type == Vector && b.Type == Vector:
		return computed(func(t tick) vec { return finiteVector(t, u(t).Sub(v(t)), fault) })
	case op == "*" && a.Type == Vector && b.Type == Number && b.Constant:
		k := b.Number(nil)
		return computed(func(t tick) vec { return finiteVector(t, u(t).Scale(k), fault) })
	case op == "*" && a.Type == Vector && b.Type == Number:
		return computed(func(t tick) vec { return finiteVector(t, u(t).Scale(y(t)), fault) })
	case op == "*" && a.Type == Number && b.Type == Vector:
		return arithmetic(op, b, a, fault)
	case op == "/" && a.Type == Vector && b.Type == Number:
		return computed(func(t tick) vec {
			p, d := u(t), y(t)
			return finiteVector(t, geom.V(p.X/d, p.Y/d, p.Z/d), fault)
		})
	}
	return Expr{}
}

func scalar(op string, x, y func(tick) float64, fault func(tick)) func(tick) float64 {
	switch op {
	case "+":
		return func(t tick) float64 { return finite(t, x(t)+y(t), fault) }
	case "-":
		return func(t tick) float64 { return finite(t, x(t)-y(t), fault) }
	case "*":
		return func(t tick) float64 { return finite(t, geom.Mul(x(t), y(t)), fault) }
	case "/":
		return func(t tick) float64 { return finite(t, x(t)/y(t), fault) }
	case "%":
		return func(t tick) float64 { return finite(t, math.Mod(x(t), y(t)), fault) }
	}
	return func(t tick) float64 { return finite(t, geom.Pow(x(t), y(t)), fault) }
}

// A constant is usually on the right. Holding it in the closure saves a call.
func scalarByConstant(op string, x func(tick) float64, k float64, fault func(tick)) func(tick) float64 {
	switch op {
	case "+":
		return func(t tick) float64 { return finite(t, x(t)+k, fault) }
	case "-":
		return func(t tick) float64 { return finite(t, x(t)-k, fault) }
	case "*":
		return func(t tick) float64 { return finite(t, geom.Mul(x(t), k), fault) }
	}
	return func(t tick) float64 { return finite(t, x(t)/k, fault) }
}

func compareToConstant(op string, x func(tick) float64, k float64) func(tick) bool {
	switch op {
	case "<":
		return func(t tick) bool { return x(t) < k }
	case "<=":
		return func(t tick) bool { return x(t) <= k }
	case ">":
		return func(t tick) bool { return x(t) > k }
	}
	return func(t tick) bool { return x(t) >= k }
}

func compare(op string, a, b Expr) Expr {
	if a.Type != Number || b.Type != Number {
		return Expr{}
	}
	x, y := a.Number, b.Number
	if b.Constant {
		return computed(compareToConstant(op, x, b.Number(nil)))
	}
	switch op {
	case "<":
		return computed(func(t tick) bool { return x(t) < y(t) })
	case "<=":
		return computed(func(t tick) bool { return x(t) <= y(t) })
	case ">":
		return computed(func(t tick) bool { return x(t) > y(t) })
	}
	return computed(func(t tick) bool { return x(t) >= y(t) })
}

// logic reads its right side only if it must, so probes there may be skipped.
func logic(and bool, a, b Expr) Expr {
	if a.Type != Bool || b.Type != Bool {
		return Expr{}
	}
	x, y := a.Bool, b.Bool
	if !and {
		return computed(func(t tick) bool { return x(t) || y(t) })
	}
	// In a && b && c, the first term usually settles it, so it is asked at once and not
	// through each pair of brackets.
	if first, middle := a.first, a.rest; first != nil {
		last := y
		x, y = first, func(t tick) bool { return middle(t) && last(t) }
	}
	e := computed(func(t tick) bool { return x(t) && y(t) })
	e.first, e.rest = x, y
	return e
}

func search(op string, a, b Expr) Expr {
	if a.Type != Text || b.Type != Text {
		return Expr{}
	}
	x, y := a.Text, b.Text
	test := map[string]func(s, part string) bool{"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix}[op]
	return computed(func(t tick) bool { return test(x(t), y(t)) })
}

// equal compiles == or !=. A misspelt word is reported at the node word.
func (c *unit) equal(n, word *syntax.Node, a, b Expr, want bool) Expr {
	if a.Type != b.Type {
		return c.fail(n, "%v is compared with %v, and can never be equal to it; compare like with like", a.Type, b.Type)
	}
	if a.Constant {
		a, b, word = b, a, n
	}
	if a.compared != 0 && b.Constant {
		proper, err := c.scope.Resolve(a.compared, b.Text(nil))
		if err != nil {
			return c.fail(word, "%w", err)
		}
		b = constant(proper)
	}
	var e Expr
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

func same[T comparable](x, y func(tick) T, constant, want bool) Expr {
	if constant {
		k := y(nil)
		return computed(func(t tick) bool { return (x(t) == k) == want })
	}
	return computed(func(t tick) bool { return (x(t) == y(t)) == want })
}

// in compiles `a in [b, c]` as a == b || a == c.
func (c *unit) in(n *syntax.Node) Expr {
	list := n.Args[1]
	if list.Kind != syntax.List {
		return c.fail(n, "in needs a list written out, as in mode in ['walking', 'falling']")
	}
	args, ok := c.all(append([]*syntax.Node{n.Args[0]}, list.Args...)...)
	if !ok {
		return Expr{}
	}
	found := constant(false)
	for i, item := range list.Args {
		is := c.equal(item, item, args[0], args[i+1], true)
		if is.Type == 0 {
			return is
		}
		found = fold(derive(logic(false, found, is), found, is))
	}
	return found
}
