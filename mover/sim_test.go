package mover_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
)

func TestCharactersJoinRespawnAndLeave(t *testing.T) {
	sim, set := newSim(t), build(t, nil)
	first, second := join(t, sim, set, onFloor), join(t, sim, set, mover.Spawn{Position: mgl64.Vec3{500, 0, 900}})
	must(t, sim.Advance(tick))
	first.Leave()
	must(t, second.Respawn(mover.Spawn{Position: mgl64.Vec3{-500, 0, 90.15}}))
	must(t, sim.Advance(tick))
	if all := slices.Collect(sim.Characters()); len(all) != 1 || all[0] != second {
		t.Errorf("%d characters are left", len(all))
	}
	if !second.Grounded() || second.Position().X() != -500 || second.State().Teleports() != 1 {
		t.Errorf("respawned %s at %v", second.Mode(), second.Position())
	}
	if third := join(t, sim, set, onFloor); third.ID() != 3 {
		t.Errorf("the id %d was given again", third.ID())
	}
}

func TestWhatCannotBeDoneIsAnError(t *testing.T) {
	sim, set := newSim(t), build(t, nil)
	c := join(t, sim, set, onFloor)
	refusal := func(_ *mover.Component, err error) error { return err }
	for name, err := range map[string]error{
		"no set":          refusal(sim.Join(nil, onFloor)),
		"a NaN spawn":     refusal(sim.Join(set, mover.Spawn{Yaw: math.NaN()})),
		"an unknown mode": refusal(sim.Join(set, mover.Spawn{Mode: "soaring"})),
		"no time":         sim.Advance(0),
		"too much time":   sim.Advance(2 * mover.Second),
		"an unknown rule": c.Trigger("dash", nil),
		"a wrong type":    c.Override("max_walk_speed", true),
		"a blank state":   sim.Step(&mover.Frame{DT: tick, Joins: []mover.Character{{ID: 9, Set: set}}}),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestPressesBetweenTicksCountOnceEach(t *testing.T) {
	set := build(t, func(b *mover.Builder) {
		b.Rule(mover.Rule{Name: "count", When: pressed(mover.Walk), Do: []mover.Effect{mover.EffectFunc(func(t *mover.Tick) { t.Emit(mover.Event{Kind: mover.EventCustom}) })}})
	})
	s := movertest.Start(t, set, 60, onFloor, movertest.Floor())
	s.Hold(mover.Walk, true)
	s.Hold(mover.Walk, false)
	s.Wait(0.1)
	s.Hold(mover.Walk, true)
	s.Step()
	s.Hold(mover.Walk, false)
	s.Hold(mover.Walk, true)
	if s.Wait(0.1); len(s.Seen(mover.EventCustom)) != 3 {
		t.Errorf("three presses counted %d times", len(s.Seen(mover.EventCustom)))
	}
}

func TestAPoseConvertsToYUpMetres(t *testing.T) {
	pose := join(t, newSim(t), build(t, nil), mover.Spawn{Position: mgl64.Vec3{100, 200, 388}, Yaw: 90}).Pose().YUpMetres()
	if forward := pose.Rotation.Rotate(mgl64.Vec3{1, 0, 0}); pose.Feet != (mgl64.Vec3{1, 3, -2}) || forward.Sub(mgl64.Vec3{0, 0, -1}).Len() > 1e-12 {
		t.Errorf("feet at %v, facing %v", pose.Feet, forward)
	}
}
