package effects

import "github.com/footwork-go/footwork/mover"

// Layer starts a layered move, such as one of package layered.
type Layer struct {
	Move mover.Move `required:"" shorthand:"" help:"The move: its type, and that type's parameters."`

	handle mover.MoveHandle
}

// Declare implements [mover.Declarer].
func (e *Layer) Declare(b *mover.Builder) error {
	if e.Move != nil { // the Builder reports a missing one
		e.handle = b.Move(e.Move)
	}
	return nil
}

// Apply implements [mover.Effect].
func (e *Layer) Apply(t *mover.Tick) { t.StartMove(e.handle) }
