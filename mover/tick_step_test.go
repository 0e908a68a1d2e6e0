package mover_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/alloctest"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func TestAModeThatEndsEarlyHandsItsTimeToTheNext(t *testing.T) {
	set := build(t, func(b *mover.Builder) {
		b.Mode(mover.ModeSpec{Name: "first", Mode: &drift{velocity: geom.V(600, 0, 0), outcome: mover.Outcome{Next: "second", Unused: 0.75}}})
		b.Mode(mover.ModeSpec{Name: "second", Mode: &drift{velocity: geom.V(0, 600, 0)}})
	})
	s := movertest.Start(t, set, 60, mover.Spawn{Mode: "first"})
	if at := s.Step().Position(); at.Distance(geom.V(2.5, 7.5, 0)) > 1e-9 || s.Mode() != "second" {
		t.Errorf("%s at %v", s.Mode(), at)
	}
}

func TestALongTickIsSplitIntoSubSteps(t *testing.T) {
	var steps []float64
	set := build(t, func(b *mover.Builder) {
		b.Mode(mover.ModeSpec{Name: "watched", Mode: &modes.Scripted{Velocity: mover.Const(geom.Vec3{}), Facing: mover.Func(func(t *mover.Tick) geom.Vec3 {
			steps = append(steps, math.Round(t.DT()*1000))
			return geom.Vec3{}
		})}})
	})
	for hz, want := range map[float64][]float64{20: {50}, 12.5: {40, 40}, 1: {50, 50, 50, 50, 50, 50, 50, 650}} {
		steps = nil
		if movertest.Start(t, set, hz, mover.Spawn{Mode: "watched"}).Step(); !slices.Equal(steps, want) {
			t.Errorf("%g Hz: sub-steps of %v ms, want %v", hz, steps, want)
		}
	}
}

func TestBrokenModesLeaveAFiniteStateAndAFault(t *testing.T) {
	for name, mode := range map[string]*drift{
		"hands all its time back": {outcome: mover.Outcome{Unused: 1}},
		"proposes NaN":            {velocity: geom.V(math.NaN(), 0, 0)},
		"proposes too much":       {velocity: geom.V(1e300, 0, 0)},
	} {
		sim := newSim(t)
		c := join(t, sim, build(t, func(b *mover.Builder) { b.Mode(mover.ModeSpec{Name: "broken", Mode: mode}) }), mover.Spawn{Position: onFloor.Position, Mode: "broken"})
		must(t, sim.Advance(tick))
		if !slices.Contains(kinds(c), mover.EventFault) || c.Position() != onFloor.Position {
			t.Errorf("a mode that %s left it at %v with %v", name, c.Position(), kinds(c))
		}
	}
}

func TestNoInputGivesMoreThanTheSetAllows(t *testing.T) {
	for _, x := range []float64{1000, 1e200, math.Inf(1), math.NaN()} {
		s := movertest.Start(t, build(t, nil), 60, onFloor, movertest.Floor())
		s.SetInput(mover.Input{Move: geom.V(x, x, 0), Yaw: x, Pitch: x, Buttons: math.MaxUint32 - 1, Mode: 255})
		if speed := s.Wait(1).Velocity().Len(); !(speed <= 600+1e-9) {
			t.Errorf("an input of %g gave a speed of %g", x, speed)
		}
	}
}

func TestTheBlackboardLastsOneTick(t *testing.T) {
	var seen []bool
	set := build(t, func(b *mover.Builder) {
		note := mover.NewNote[float64](b, "charge")
		b.Rule(mover.Rule{Name: "write", When: pressed(mover.Sprint), Do: []mover.Effect{mover.EffectFunc(func(t *mover.Tick) { note.Put(t, 3) })}})
		b.Rule(mover.Rule{Name: "read", When: mover.Const(true), Do: []mover.Effect{mover.EffectFunc(func(t *mover.Tick) {
			value, ok := note.Get(t)
			seen = append(seen, ok && value == 3)
		})}})
	})
	s := movertest.Start(t, set, 60, onFloor, movertest.Floor())
	s.Step()
	s.Tap(mover.Sprint)
	s.Wait(2.0 / 60)
	if !slices.Equal(seen, []bool{false, true, false}) {
		t.Errorf("the note was seen in ticks %v", seen)
	}
}

func TestACooldownLastsTheSameTicksWheneverItStarts(t *testing.T) {
	set := build(t, func(b *mover.Builder) {
		b.Rule(mover.Rule{Name: "beat", When: mover.Const(true), Cooldown: mover.Const(0.2), Do: []mover.Effect{
			mover.EffectFunc(func(t *mover.Tick) { t.Emit(mover.Event{Kind: mover.EventCustom}) }),
		}})
	})
	s := movertest.Start(t, set, 60, onFloor, movertest.Floor())
	s.Wait(100)
	for i, e := range s.Seen(mover.EventCustom) {
		if e.Tick != 12*int64(i) {
			t.Fatalf("beat %d came in tick %d", i, e.Tick)
		}
	}
}

func TestATickAllocatesNothing(t *testing.T) {
	if allocations := alloctest.Count(func() func() {
		sim, set := newSim(t, movertest.Profile(200, 0, 200, 20, 300, 20, 500, 120, 500, 900)), build(t, nil)
		for i := range 40 {
			join(t, sim, set, mover.Spawn{Position: mgl64.Vec3{0, 80 * float64(i), 90.15}})
		}
		play := func() {
			for c := range sim.Characters() {
				sin, cos := geom.SinCos(float64(sim.Tick()) + 20*float64(c.ID()))
				c.Move(mgl64.Vec3{cos, sin, 0})
				c.Hold(mover.Jump, (sim.Tick()+int64(c.ID()))%100 == 0)
			}
			must(t, sim.Advance(tick))
		}
		for range 100 {
			play()
		}
		return func() {
			for range 300 {
				play()
			}
		}
	}); allocations != 0 {
		t.Errorf("%g allocations in 300 ticks", allocations)
	}
}

func TestACharacterStepsAloneAsItDoesInASim(t *testing.T) {
	sim := newSim(t, movertest.Box(geom.V(200, -500, 0), geom.V(300, 500, 30)))
	c := join(t, sim, build(t, nil), onFloor)
	alone := mover.Character{ID: c.ID(), Set: c.Set(), State: *c.State()}
	for i := range 120 {
		if alone.Input = (mover.Input{Move: geom.V(1, 0, 0)}); i == 50 {
			alone.Input.Buttons = mover.Jump
		}
		mover.StepAlone(sim.World(), &alone, sim.Now(), tick)
		c.SetInput(alone.Input)
		must(t, sim.Advance(tick))
		if d, differs := c.Set().Diff(c.State(), &alone.State); differs {
			t.Fatalf("tick %d: %s is %s in the Sim and %s alone", i, d.Field, d.A, d.B)
		}
	}
	if c.Position().X() < 500 {
		t.Errorf("it only got to %v", c.Position())
	}
}

func TestAModeCannotChangeTheWorld(t *testing.T) {
	sim := newSim(t)
	join(t, sim, build(t, nil), onFloor).Inspect(func(tick *mover.Tick) {
		given := reflect.TypeOf(tick.World())
		for _, name := range []string{"Apply", "Rewind", "Forget", "NextID", "Attach", "UnmarshalBinary"} {
			if _, has := given.MethodByName(name); has {
				t.Errorf("a tick's world has %s", name)
			}
		}
		if _, is := tick.World().(*world.World); is {
			t.Error("a tick's world can be given to an Editor")
		}
	})
}
