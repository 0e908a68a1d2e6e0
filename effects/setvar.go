package effects

import "github.com/footwork-go/footwork/mover"

// SetVar returns an effect that gives a variable a value, within the variable's bounds.
func SetVar[T mover.Datum](variable mover.Var[T], to mover.Value[T]) mover.Effect {
	return mover.EffectFunc(func(t *mover.Tick) { variable.Set(t, to.Get(t)) })
}
