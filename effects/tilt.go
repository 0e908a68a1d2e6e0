package effects

import (
	"errors"

	"github.com/footwork-go/footwork/mover"
)

// Tilt pitches and rolls the character at once, as far as there is room. The setting
// tilt_rate says how fast it then rights itself.
type Tilt struct {
	Pitch mover.Value[float64] `unit:"°" help:"How far the nose is up. Without it, the pitch is kept."`
	Roll  mover.Value[float64] `unit:"°" help:"How far the right side is down. Without it, the roll is kept."`
}

// Declare implements [mover.Declarer].
func (e *Tilt) Declare(b *mover.Builder) error {
	if !e.Pitch.IsSet() && !e.Roll.IsSet() {
		return errors.New("tilt takes pitch, roll or both")
	}
	b.FullRotation()
	return nil
}

// Apply implements [mover.Effect].
func (e *Tilt) Apply(t *mover.Tick) {
	pitch, roll := t.State().PitchAndRoll()
	if e.Pitch.IsSet() {
		pitch = e.Pitch.Get(t)
	}
	if e.Roll.IsSet() {
		roll = e.Roll.Get(t)
	}
	t.SetTilt(mover.TiltOf(pitch, roll))
}
