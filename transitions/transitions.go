// Package transitions has ready-made conditions for the rules and modifiers of a set that
// is built in Go. Package formula compiles a condition from text, as YAML files write it.
//
// Each is a [mover.Value] of bool, so it serves as a [mover.Rule]'s When and as a
// [mover.ModifierSpec]'s While. For anything else, wrap a function in [mover.Func].
// Conditions only read the tick. A rule that should use up a press names the button in
// its Spends.
package transitions

import "github.com/footwork-go/footwork/mover"

// All holds when every condition does. It stops at the first that does not, so put the
// cheap ones first.
func All(conditions ...mover.Value[bool]) mover.Value[bool] { return Not(some(conditions, false)) }

// Any holds when some condition does. It stops at the first.
func Any(conditions ...mover.Value[bool]) mover.Value[bool] { return some(conditions, true) }

// Not holds when the condition does not.
func Not(condition mover.Value[bool]) mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return !condition.Get(t) })
}

func some(conditions []mover.Value[bool], want bool) mover.Value[bool] {
	own := append([]mover.Value[bool](nil), conditions...)
	return mover.Func(func(t *mover.Tick) bool {
		for _, condition := range own {
			if condition.Get(t) == want {
				return true
			}
		}
		return false
	})
}
