package layered_test

import (
	"testing"

	"github.com/footwork-go/footwork/internal/playtest"
)

func TestAFlipGoesRightRoundAndLeavesTheJumpAlone(t *testing.T) {
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		const jump = "{teleport: [0, 0, 500]}, {launch: [200, 0, 500]}"
		plain, flip := playtest.Do(t, hz, jump), playtest.Do(t, hz, jump+", {layer: {type: spin, spin: 'left * 360', duration: 1}}")
		for _, want := range []float64{-72, -144, 144, 72, 0} {
			pitch, roll := flip.Wait(0.2).PitchAndRoll()
			playtest.About(t, "pitch", pitch, want, 1e-6)
			playtest.About(t, "roll", roll, 0, 1e-6)
			playtest.Near(t, "position", flip.State().Position(), plain.Wait(0.2).Position(), 1e-6)
		}
	})
}
