package mover

import (
	"fmt"
	"slices"
)

// RequireModifier makes the build fail unless the set has a modifier of that name by
// then. It is for a [Declarer] that will add or remove one.
func (b *Builder) RequireModifier(name string) {
	b.later(func() {
		if b.set.modifier(name) == nil {
			b.fail(fmt.Errorf("there is no modifier named %q", name))
		}
	})
}

// RequireMove is [Builder.RequireModifier] for the name of a layered move.
func (b *Builder) RequireMove(name string) {
	b.later(func() {
		if !slices.ContainsFunc(b.set.moves, func(def *moveDef) bool { return def.Name == name }) {
			b.fail(fmt.Errorf("there is no layered move named %q", name))
		}
	})
}
