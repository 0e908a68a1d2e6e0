package rollback_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
)

func TestPlayersWhoLeanOnEachOtherAreNotCorrected(t *testing.T) {
	for _, way := range []mgl64.Vec3{east, {0.6, 0.8, 0}} {
		for _, back := range []float64{0, 1, 0.3} {
			r := newHarness(t, flatSim(), rollback.ServerOptions{})
			a, b := r.join(at(0.123, 0.456), roughLink), r.join(at(0.123+300*way.X(), 0.456+300*way.Y()), roughLink)
			a.steer = func(_ int64, c *mover.Component) { c.Move(way) }
			b.steer = func(_ int64, c *mover.Component) { c.Move(way.Mul(-back)) }
			r.run(3 * time.Second)
			a.corrections, b.corrections = nil, nil
			r.run(5 * time.Second)
			if gap := a.hero.Position().Sub(b.hero.Position()).Len(); len(a.corrections)+len(b.corrections) > 0 || gap > 69 && back != 0.3 {
				t.Errorf("along %v and back by %g: %d and %d corrections, %g cm apart", way, back, len(a.corrections), len(b.corrections), gap)
			}
		}
	}
}
