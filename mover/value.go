package mover

import (
	"reflect"

	"github.com/footwork-go/footwork/mover/geom"
)

// Datum is a type that a variable, an input or an action's parameter can have.
type Datum interface {
	float64 | bool | geom.Vec3
}

// Value is a parameter that is a constant or is computed from the tick. T is
// float64, bool, geom.Vec3 or string. The zero Value is unset and reads as zero.
type Value[T Datum | string] struct {
	compute  func(*Tick) T
	constant T
	set      bool
	live     bool
}

// Const returns a Value that is always v.
func Const[T Datum | string](v T) Value[T] { return Value[T]{constant: v, set: true} }

// Func returns a Value computed by f, which must read only the tick and change
// nothing. A layered move reads it once, when it starts.
func Func[T Datum | string](f func(*Tick) T) Value[T] { return Value[T]{compute: f, set: true} }

// Live returns the same Value, but one that a layered move reads afresh on every
// sub-step.
func (v Value[T]) Live() Value[T] {
	v.live = true
	return v
}

// Get returns the value now.
func (v Value[T]) Get(t *Tick) T {
	if v.compute != nil {
		return v.compute(t)
	}
	return v.constant
}

// IsSet reports whether the Value was given at all.
func (v Value[T]) IsSet() bool { return v.set }

// Constant returns the value, and true, if it does not depend on the tick.
func (v Value[T]) Constant() (T, bool) { return v.constant, v.compute == nil }

// Getter returns Get as a plain function, for composing values cheaply.
func (v Value[T]) Getter() func(*Tick) T {
	if v.compute != nil {
		return v.compute
	}
	constant := v.constant
	return func(*Tick) T { return constant }
}

// anyValue is a pointer to a Value of any type.
type anyValue interface {
	IsSet() bool
	elem() reflect.Type
	fixed() any
	setConstant(any)
	capture(b *Builder, name string)
}

func (v *Value[T]) elem() reflect.Type { return reflect.TypeFor[T]() }
func (v *Value[T]) fixed() any         { return v.constant }
func (v *Value[T]) setConstant(x any)  { *v = Const(x.(T)) }

// capture makes a layered move's parameter be computed when the move starts, and
// be read from the move's slot after that.
func (v *Value[T]) capture(b *Builder, name string) {
	if v.compute == nil || v.live || v.elem().Kind() == reflect.String {
		return
	}
	compute, field := v.compute, b.allocate(name, v.elem())
	b.scope.move.captures = append(b.scope.move.captures, func(t *Tick) {
		*at[T](t.s, field.word(t)) = compute(t)
	})
	v.compute = func(t *Tick) T { return *at[T](t.s, field.word(t)) }
}

// Curve maps one number to another through points joined by straight lines, in
// order of At. It is level beyond its ends.
type Curve []CurvePoint

// CurvePoint is one point of a [Curve].
type CurvePoint struct{ At, Value float64 }

// At returns the curve's value at x, or otherwise if the curve is empty.
func (c Curve) At(x, otherwise float64) float64 {
	if len(c) == 0 {
		return otherwise
	}
	i, j, share := bracket(len(c), x, func(i int) float64 { return c[i].At })
	return geom.Lerp(c[i].Value, c[j].Value, share)
}

// Path is a course through space, as keys joined by straight lines in order of
// At: root motion, or an offset from a straight line.
type Path []PathKey

// PathKey is one key of a [Path]. Offset is forward, left and up.
type PathKey struct {
	At     float64
	Offset geom.Vec3
	Yaw    float64
}

// At returns the path's key at x. An empty path is zero everywhere.
func (p Path) At(x float64) PathKey {
	if len(p) == 0 {
		return PathKey{At: x}
	}
	i, j, share := bracket(len(p), x, func(i int) float64 { return p[i].At })
	return PathKey{x, p[i].Offset.Lerp(p[j].Offset, share), geom.Lerp(p[i].Yaw, p[j].Yaw, share)}
}

// bracket finds the two of n keys that lie about x, and how far x is between them.
func bracket(n int, x float64, key func(int) float64) (i, j int, share float64) {
	i, j = 0, n-1
	if !(x > key(i)) {
		return i, i, 0
	}
	if x >= key(j) {
		return j, j, 0
	}
	for j-i > 1 {
		if middle := (i + j) / 2; key(middle) <= x {
			i = middle
		} else {
			j = middle
		}
	}
	return i, j, (x - key(i)) / (key(j) - key(i))
}
