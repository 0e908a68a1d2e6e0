package modes_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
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

// Tilting to the steps lowers a long body's centre, and each step raises it again.
func TestALongBodyLeavesAPoolByItsStepsOnce(t *testing.T) {
	steps := []world.Piece{box(v(-3000, -3000, -400), v(3000, 3000, -300)), box(v(480, -3000, -300), v(3000, 3000, 0))}
	for i := range 12 {
		steps = append(steps, box(v(40*float64(i), -3000, -300), v(480, 3000, 25*float64(i+1)-300)))
	}
	for name, yaml := range map[string]string{
		"horse":   "extends: horse",
		"box":     "extends: cmc\nshape: {box: {length: 200, width: 70, height: 100}}\nsettings: {align_to_floor: true, orient_rotation_to_movement: true}",
		"capsule": "extends: cmc\nshape: {capsule: {radius: 45, length: 200, along: forward}}\nsettings: {align_to_floor: true, orient_rotation_to_movement: true}",
	} {
		set := loadSet(t, "version: 1\n"+yaml)
		t.Run(name, func(t *testing.T) {
			atEveryRate(t, func(t *testing.T, hz float64) {
				for _, surface := range []float64{-30, -25} {
					for _, yaw := range []float64{0, 70} {
						start := at(-150, 0, -100)
						start.Yaw, start.Mode = yaw, mover.Swimming
						pool := append(slices.Clip(steps), water(v(-3000, -3000, -300), v(480, 3000, surface)))
						s := movertest.Start(t, set, hz, start, pool...)
						s.Head(10)
						s.Wait(4)
						changes := s.Seen(mover.EventModeChanged)
						out := slices.IndexFunc(changes, func(e mover.Event) bool { return e.Name == string(mover.Walking) })
						if s.Position().X() < 480 || out < 0 || slices.ContainsFunc(changes[out:], func(e mover.Event) bool { return e.Name == string(mover.Swimming) }) {
							t.Errorf("water at %g, yaw %g: at %v after %d changes of mode", surface, yaw, s.Position(), len(changes))
						}
						// It stops as soon as it has a foothold.
						s = movertest.Start(t, set, hz, start, pool...)
						s.Head(10)
						for range s.Run(2) {
							if s.Mode() == mover.Walking {
								break
							}
						}
						s.Move(mgl64.Vec3{})
						s.Wait(2)
						before := len(s.Seen(mover.EventModeChanged))
						if s.Wait(2); len(s.Seen(mover.EventModeChanged)) > before {
							t.Errorf("water at %g, yaw %g: it keeps changing mode at %v", surface, yaw, s.Position())
						}
					}
				}
			})
		})
	}
}
