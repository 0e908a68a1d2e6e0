package effects

import "github.com/footwork-go/footwork/mover"

// Cancel ends every running layered move of a name. Their finishes apply.
type Cancel struct {
	Name string `required:"" shorthand:"" help:"The name of the moves. A move with none bears that of the rule that starts it."`
}

// Declare implements [mover.Declarer].
func (e *Cancel) Declare(b *mover.Builder) error {
	b.Require(mover.NameMove, e.Name)
	return nil
}

// Apply implements [mover.Effect].
func (e *Cancel) Apply(t *mover.Tick) { t.CancelMoves(e.Name) }
