package formula

import (
	"math"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/transitions/formula/internal/syntax"
)

// function is a function of values alone. Angles are in degrees.
type function struct {
	name, params, help string
	forms              []any // Go functions, one for each list of argument types
}

var functions = []function{
	{"vec", "x, y, z", "A vector; `[x, y, z]` is the same.", []any{geom.V}},
	{"dot", "a, b", "The dot product of two vectors.", []any{vec.Dot}},
	{"cross", "a, b", "The cross product of two vectors.", []any{vec.Cross}},
	{"length", "v", "The length of a vector.", []any{vec.Len}},
	{"distance", "a, b", "The distance between two points.", []any{vec.Distance}},
	{"normalize", "v", "The vector with length 1; zero stays zero.", []any{vec.Unit}},
	{"angle", "a, b", "The angle between two vectors, from 0 to 180; 0 if either is zero.", []any{angle}},
	{"flatten", "v, normal", "The vector without its part along `normal`, which is `up` if left out.", []any{flatten}},
	{"project", "v, direction", "The part of the vector that lies along `direction`.", []any{project}},
	{"rotate", "v, degrees, axis", "The vector turned anticlockwise about `axis`, which is `up` if left out.", []any{rotate}},
	{"clamp", "x, low, high", "The number kept between two others; for a vector, its length is.", []any{geom.Clamp, clampLength}},
	{"lerp", "a, b, t", "`a` at t = 0 and `b` at t = 1, for numbers or vectors; it goes on beyond them.", []any{geom.Lerp, vec.Lerp}},
	{"remap", "x, from_low, from_high, to_low, to_high", "The number taken from one range to another, stopping at the ends.", []any{geom.Remap}},
	{"approach", "from, to, step", "A number or vector moved towards another by at most `step`.", []any{geom.Approach, vec.Approach}},
	{"min", "a, b, …", "The least of the numbers.", []any{func(a, b float64) float64 { return min(a, b) }}},
	{"max", "a, b, …", "The greatest of the numbers.", []any{func(a, b float64) float64 { return max(a, b) }}},
	{"abs", "x", "The number without its sign.", []any{math.Abs}},
	{"sign", "x", "-1, 0 or 1.", []any{sign}},
	{"floor", "x", "The number rounded down.", []any{math.Floor}},
	{"ceil", "x", "The number rounded up.", []any{math.Ceil}},
	{"round", "x", "The nearest whole number; halves go away from zero.", []any{math.Round}},
	{"sqrt", "x", "The square root.", []any{math.Sqrt}},
	{"pow", "x, y", "`x` to the power `y`, as is `x ^ y`.", []any{geom.Pow}},
	{"exp", "x", "e to the power `x`.", []any{geom.Exp}},
	{"log", "x", "The natural logarithm.", []any{geom.Log}},
	{"sin", "degrees", "The sine.", []any{geom.Sin}},
	{"cos", "degrees", "The cosine.", []any{geom.Cos}},
	{"tan", "degrees", "The tangent.", []any{geom.Tan}},
	{"asin", "x", "The angle with this sine; `x` is clamped to ±1.", []any{geom.Asin}},
	{"acos", "x", "The angle with this cosine; `x` is clamped to ±1.", []any{geom.Acos}},
	{"atan", "x", "The angle with this tangent.", []any{func(x float64) float64 { return geom.Atan2(x, 1) }}},
	{"atan2", "y, x", "The angle of the point (x, y) from +X, from -180 to 180.", []any{geom.Atan2}},
}

func angle(a, b vec) float64 {
	a, b = a.Unit(), b.Unit()
	return geom.Atan2(a.Cross(b).Len(), a.Dot(b))
}

func flatten(v, normal vec) vec                   { return v.Flatten(normal.Unit()) }
func project(v, direction vec) vec                { return v.Along(direction.Unit()) }
func rotate(v vec, degrees float64, axis vec) vec { return geom.AxisAngle(axis, degrees).Rotate(v) }

func clampLength(v vec, low, high float64) vec {
	if v.Len() < low {
		return v.Unit().Scale(low)
	}
	return v.ClampLen(high)
}

func sign(x float64) float64 {
	if x == 0 {
		return 0
	}
	return math.Copysign(1, x)
}

// apply compiles a call of one of the functions above.
func (c *unit) apply(n *syntax.Node, name string, arguments []*syntax.Node) Expr {
	args, ok := c.all(arguments...)
	if !ok {
		return Expr{}
	}
	f := functions[slices.IndexFunc(functions, func(f function) bool { return f.name == name })]
	if name == "flatten" && len(args) == 1 || name == "rotate" && len(args) == 2 {
		args = append(args, computed(tick.Up))
	}
	for (name == "min" || name == "max") && len(args) > 2 {
		if args[1] = c.overload(n, f, args[:2]); args[1].Type == 0 {
			return Expr{}
		}
		args = args[1:]
	}
	return c.overload(n, f, args)
}

func (c *unit) overload(n *syntax.Node, f function, args []Expr) Expr {
	for _, form := range f.forms {
		if bind(form, args, nil).Type != 0 {
			return c.guard(n, f.name+" has no finite result", args, func(fault func(tick)) Expr { return bind(form, args, fault) })
		}
	}
	given := []string{"nothing"}
	for i, a := range args {
		given = append(given[:i], a.Type.String())
	}
	return c.fail(n, "%s cannot take %s; write %s(%s). %s", f.name, strings.Join(given, ", "), f.name, f.params, f.help)
}

// bind joins a Go function to its arguments. It returns an Expr of no Type if they do not fit.
func bind(form any, args []Expr, fault func(tick)) Expr {
	var shape string
	var x [5]func(tick) float64
	var v [5]func(tick) vec
	for i, a := range args {
		if shape += string("?nbvt"[a.Type]); i < len(x) {
			x[i], v[i] = a.Number, a.Vector
		}
	}
	e, want := bindShape(form, x, v, fault)
	if shape != want {
		return Expr{}
	}
	return e
}

// bindShape also returns the types that form takes: n for a number, v for a vector.
func bindShape(form any, x [5]func(tick) float64, v [5]func(tick) vec, fault func(tick)) (Expr, string) {
	x0, x1, x2, x3, x4, v0, v1, v2 := x[0], x[1], x[2], x[3], x[4], v[0], v[1], v[2]
	switch f := form.(type) {
	case func(float64) float64:
		return computed(func(t tick) float64 { return finite(t, f(x0(t)), fault) }), "n"
	case func(a, b float64) float64:
		return computed(func(t tick) float64 { return finite(t, f(x0(t), x1(t)), fault) }), "nn"
	case func(a, b, c float64) float64:
		return computed(func(t tick) float64 { return finite(t, f(x0(t), x1(t), x2(t)), fault) }), "nnn"
	case func(a, b, c, d, e float64) float64:
		return computed(func(t tick) float64 { return finite(t, f(x0(t), x1(t), x2(t), x3(t), x4(t)), fault) }), "nnnnn"
	case func(a, b, c float64) vec:
		return computed(func(t tick) vec { return f(x0(t), x1(t), x2(t)) }), "nnn"
	case func(vec) float64:
		return computed(func(t tick) float64 { return finite(t, f(v0(t)), fault) }), "v"
	case func(vec) vec:
		return computed(func(t tick) vec { return finiteVector(t, f(v0(t)), fault) }), "v"
	case func(a, b vec) float64:
		return computed(func(t tick) float64 { return finite(t, f(v0(t), v1(t)), fault) }), "vv"
	case func(a, b vec) vec:
		return computed(func(t tick) vec { return finiteVector(t, f(v0(t), v1(t)), fault) }), "vv"
	case func(vec, vec, float64) vec:
		return computed(func(t tick) vec { return finiteVector(t, f(v0(t), v1(t), x2(t)), fault) }), "vvn"
	case func(vec, float64, float64) vec:
		return computed(func(t tick) vec { return finiteVector(t, f(v0(t), x1(t), x2(t)), fault) }), "vnn"
	case func(vec, float64, vec) vec:
		return computed(func(t tick) vec { return finiteVector(t, f(v0(t), x1(t), v2(t)), fault) }), "vnv"
	}
	return Expr{}, "?"
}
