package standalone_test

import (
	"fmt"
	"log"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/standalone"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func start() (*mover.Sim, *mover.Component) {
	level := must(defs.LoadLevel("course"))
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	return sim, must(sim.Join(must(defs.LoadSet("cmc")), level.Spawn()))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// Frames of any length give the same jump.
func Example() {
	sim, hero := start()
	loop := standalone.New(sim, standalone.Options{})

	hero.Tap(mover.Jump)
	for frame := range 60 {
		if err := loop.Update(time.Duration(5+frame%30) * time.Millisecond); err != nil {
			log.Print(err)
		}
		for _, event := range loop.Events() {
			if event.Kind == mover.EventApex {
				fmt.Printf("rose %.1f cm\n", event.Point.Z-90.15)
			}
		}
	}
	// Output: rose 90.0 cm
}

func TestFramesOfOddLengths(t *testing.T) {
	for _, c := range []struct {
		name     string
		maxFrame time.Duration
		frames   []time.Duration
		ticks    int64
		seconds  float64
	}{
		{"none, or back in time", 0, []time.Duration{0, -time.Second}, 0, 0},
		{"too short alone", 0, []time.Duration{62500, 62500}, 1, 0.000125},
		{"a hitch", 0, []time.Duration{time.Hour}, 1, 0.25},
		{"a hitch beyond any tick", time.Hour, []time.Duration{time.Minute}, 1, 1},
	} {
		sim, _ := start()
		loop := standalone.New(sim, standalone.Options{MaxFrame: c.maxFrame})
		for _, frame := range c.frames {
			if err := loop.Update(frame); err != nil {
				t.Fatal(err)
			}
		}
		if sim.Tick() != c.ticks || loop.DrawTime() != mover.Seconds(c.seconds) {
			t.Errorf("%s: %d ticks in %g s, want %d in %g", c.name, sim.Tick(), sim.Now().Seconds(), c.ticks, c.seconds)
		}
	}
}

func TestAFrameWithNoTickKeepsInputAndRepeatsNoEvent(t *testing.T) {
	sim, hero := start()
	loop := standalone.New(sim, standalone.Options{})
	hero.Tap(mover.Jump)
	for i, frame := range []time.Duration{0, time.Second / 60, 0} {
		if err := loop.Update(frame); err != nil || (len(loop.Events()) > 0) != (i == 1) {
			t.Errorf("frame %d gave %+v (%v)", i, loop.Events(), err)
		}
	}
	if feet := loop.Pose(hero).Feet; feet.Z() < 5 {
		t.Errorf("drawn at %v, want in the air", feet)
	}
}
