package effects

import "github.com/footwork-go/footwork/mover"

// AddModifier puts one of the set's modifiers in force for its duration. Adding it
// again stacks it, up to [mover.ModifierSpec.Stacks].
type AddModifier struct {
	Name string `required:"" shorthand:"" help:"The name of the modifier."`
}

// Declare implements [mover.Declarer].
func (e *AddModifier) Declare(b *mover.Builder) error {
	b.Require(mover.NameModifier, e.Name)
	return nil
}

// Apply implements [mover.Effect].
func (e *AddModifier) Apply(t *mover.Tick) { t.AddModifier(e.Name) }

// RemoveModifier takes back every addition of a modifier. Its condition, if it has one,
// still counts.
type RemoveModifier AddModifier

// Declare implements [mover.Declarer].
func (e *RemoveModifier) Declare(b *mover.Builder) error { return (*AddModifier)(e).Declare(b) }

// Apply implements [mover.Effect].
func (e *RemoveModifier) Apply(t *mover.Tick) { t.RemoveModifier(e.Name) }
