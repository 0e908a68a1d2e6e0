package effects

import "github.com/footwork-go/footwork/mover"

// SetMode changes the mode once the list of effects that it is in has run. Among a
// transition's effects it replaces the transition's mode. In a mode's OnExit it does nothing,
// since the change under way wins.
type SetMode struct {
	Mode mover.ModeName `required:"" shorthand:"" help:"The mode to change to."`
}

// Apply implements [mover.Effect].
func (e *SetMode) Apply(t *mover.Tick) { t.SetMode(e.Mode) }
