package effects

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Emit reports a [mover.EventCustom], for the game to play a sound or an animation.
type Emit struct {
	Name  string                 `required:"" shorthand:"" help:"The name of the event."`
	Value mover.Value[float64]   `help:"A number to send with it."`
	Point mover.Value[geom.Vec3] `unit:"cm" help:"Where it happened. Without it, the character's centre."`
}

// Apply implements [mover.Effect].
func (e *Emit) Apply(t *mover.Tick) {
	event := mover.Event{Kind: mover.EventCustom, Name: e.Name, Value: e.Value.Get(t), Point: e.Point.GetOr(t, t.Position())}
	if !geom.Finite(event.Value) || !event.Point.Finite() {
		t.Fault(e.Name, "an event was given a value that is not finite")
		return
	}
	t.Emit(event)
}
