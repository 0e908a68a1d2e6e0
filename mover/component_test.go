package mover_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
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
