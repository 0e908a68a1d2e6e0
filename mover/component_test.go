package mover_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

func TestInputKeepsItsMeaningThroughASwapOfSets(t *testing.T) {
	withButtons := func(names ...string) *mover.Set {
		return build(t, func(b *mover.Builder) {
			for _, name := range names {
				b.Button(mover.ButtonSpec{Name: name})
				mover.NewInput[float64](b, name+"_axis", 0, 1)
			}
		})
	}
	old, edited := withButtons("dash"), withButtons("grapple", "dash")
	sim := newSim(t)
	c := join(t, sim, old, onFloor)
	c.Hold(old.Button("dash"), true)
	must(t, c.SetAxis("dash_axis", 0.5))
	must(t, c.RequestMode(mover.Falling))
	must(t, sim.Advance(tick))
	c.SwapSet(withButtons("a", "b", "dash"))
	c.SwapSet(edited)
	want := mover.Input{Buttons: edited.Button("dash"), Mode: 2, Custom: [8]float64{0, 0.5}}
	for i := range 2 {
		if must(t, sim.Advance(tick)); c.LastInput() != want {
			t.Errorf("tick %d after the swap has the input %+v, want %+v", i, c.LastInput(), want)
		}
	}
}

func TestARespawnDropsEarlierCommandsAndKeepsLaterOnes(t *testing.T) {
	sim := newSim(t)
	c := join(t, sim, build(t, nil), onFloor)
	c.Launch(mgl64.Vec3{900, 0, 900})
	must(t, c.Respawn(onFloor))
	c.Face(90)
	if must(t, sim.Advance(tick)); c.Position() != onFloor.Position || c.State().Yaw() != 90 {
		t.Errorf("%s at %v, with a yaw of %g", c.Mode(), c.Position(), c.State().Yaw())
	}
}

func TestAVectorInputReachesTheTickWithinItsLength(t *testing.T) {
	var throttle mover.Value[float64]
	var aim mover.Value[geom.Vec3]
	sim := newSim(t)
	c := join(t, sim, build(t, func(b *mover.Builder) {
		throttle, aim = mover.NewInput[float64](b, "throttle", 0, 1), mover.NewInput[geom.Vec3](b, "aim", 0, 7)
	}), onFloor)
	must(t, c.SetAxis("throttle", 0.5))
	for given, want := range map[mgl64.Vec3]geom.Vec3{{1, 2, 3}: {X: 1, Y: 2, Z: 3}, {4, 6, -12}: {X: 2, Y: 3, Z: -6}, {math.NaN(), 1, 1}: {}} {
		must(t, c.SetVector("aim", given))
		must(t, sim.Advance(tick))
		c.Inspect(func(tick *mover.Tick) {
			if aim.Get(tick).Distance(want) > 1e-9 || !aim.Get(tick).Finite() || throttle.Get(tick) != 0.5 {
				t.Errorf("%v reads as %v beside a throttle of %g, want %v and 0.5", given, aim.Get(tick), throttle.Get(tick), want)
			}
		})
	}
	for _, name := range []string{"throttle", "steer"} {
		if c.SetVector(name, mgl64.Vec3{}) == nil {
			t.Errorf("%s was taken for a vector input", name)
		}
	}
}
