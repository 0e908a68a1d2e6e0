package mover

import (
	"reflect"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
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

// ParamKind implements [param.Formula].
func (v *Value[T]) ParamKind() param.Kind { return param.KindOf[T]() }

// SetDefault implements [param.Formula].
func (v *Value[T]) SetDefault(constant any) {
	if !v.set {
		*v = Const(constant.(T))
	}
}

// anyValue is a pointer to a Value of any type.
type anyValue interface {
	constantPart() any
	capture(b *Builder, name string)
}

func (v *Value[T]) constantPart() any { return v.constant }

// capture makes a layered move's parameter be computed when the move starts, and
// be read from the move's slot after that.
func (v *Value[T]) capture(b *Builder, name string) {
	if v.compute == nil || v.live || v.ParamKind() == param.KindText {
		return
	}
	compute, field := v.compute, b.allocate(name, reflect.TypeFor[T]())
	b.scope.move.captures = append(b.scope.move.captures, func(t *Tick) {
		*at[T](t.s, field.word(t)) = compute(t)
	})
	v.compute = func(t *Tick) T { return *at[T](t.s, field.word(t)) }
}
