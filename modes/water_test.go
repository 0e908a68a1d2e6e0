package modes_test

import (
	"testing"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
)

func TestCrouchingInTheShallowsIsWading(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, depth := range []float64{65, 75, 88} {
			for _, height := range []float64{standing, 300} {
				s := movertest.Start(t, plain(t, ""), hz, at(0, 0, height), floor(), water(v(-900, -900, 0), v(900, 900, depth)))
				s.Hold(mover.Crouch, true)
				s.Wait(2)
				holdsStill(t, s, 1)
				if s.Mode() != mover.Walking || !s.State().Crouched() {
					t.Errorf("in %g cm of water, from a height of %g: %s at %v", depth, height, s.Mode(), s.Position())
				}
			}
		}
	})
}

func TestACroucherWadesDownABeachAndThenSwims(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, onSlope(t, 20), slope(20), water(v(-9000, -9000, -9000), v(0, 9000, 0)))
		s.Hold(mover.Crouch, true)
		s.Head(180)
		if s.Wait(3); s.Mode() != mover.Swimming || len(s.Seen(mover.EventModeChanged)) != 1 {
			t.Errorf("%s at %v, after %v", s.Mode(), s.Position(), s.Seen(mover.EventModeChanged))
		}
	})
}

func TestWaterOnWaterIsOneDepth(t *testing.T) {
	lower, upper := water(v(-900, -900, 0), v(900, 900, 400)), water(v(-900, -900, 400), v(900, 900, 800))
	for _, height := range []float64{330, 400, 450} {
		s := movertest.Start(t, plain(t, ""), 60, at(0, 0, height), floor(), lower, upper)
		near(t, "height when neutral", s.Wait(3).Position().Z, height, 1e-6)
	}
}
