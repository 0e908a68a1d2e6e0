package mover_test

import (
	"slices"
	"testing"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

func TestMovesOnAnOwnClockGiveWhatTicksWould(t *testing.T) {
	set, ticked, moved := build(t, nil), newSim(t), newSim(t)
	want, c := join(t, ticked, set, onFloor), join(t, moved, set, onFloor)
	input := func(i int64) mover.Input {
		return mover.Input{Move: geom.V(1, 0, 0), Buttons: mover.Buttons(i / 10 % 2)}
	}
	jumps := 0
	for moved.Tick() < 60 {
		f := moved.NextFrame(tick)
		f.Moves = append(f.Moves, mover.CharacterMove{ID: c.ID(), Start: ticked.Now()})
		for moved.Tick()%7 == 6 && ticked.Tick() < moved.Tick() { // they come in bursts
			f.Moves = append(f.Moves, mover.CharacterMove{ID: c.ID(), Start: ticked.Now(), DT: tick, Input: input(ticked.Tick())})
			want.SetInput(input(ticked.Tick()))
			must(t, ticked.Advance(tick))
		}
		if must(t, moved.Step(f)); c.Now() != ticked.Now() || c.Hash() != want.Hash() {
			t.Fatalf("tick %d: at %v, not %v", moved.Tick(), c.Position(), want.Position())
		}
		for _, kind := range kinds(c) {
			if kind == mover.EventJumped {
				jumps++
			}
		}
	}
	if jumps != 1 {
		t.Fatalf("%d jumps were reported", jumps)
	}
}

func TestAMoveThatOutrunsTheSimIsLeftOut(t *testing.T) {
	sim := newSim(t)
	c := join(t, sim, build(t, nil), onFloor)
	for _, move := range []mover.CharacterMove{{DT: 2 * tick}, {DT: -1}, {Start: -1}, {Start: 1<<63 - 1, DT: tick}} {
		move.ID = c.ID()
		if err := sim.Step(&mover.Frame{DT: tick, Moves: []mover.CharacterMove{move}}); err == nil || c.Now() != sim.Now() {
			t.Errorf("%+v was taken", move)
		}
	}
}

func TestBatchedModesTakeSeveralMovesInATick(t *testing.T) {
	batcher := &standIn{}
	direct, batched := crowdIn(t, &rising{}), crowdIn(t, &batchedRising{batcher: batcher})
	for _, sim := range []*mover.Sim{direct, batched} {
		f := sim.NextFrame(3 * tick)
		for c := range sim.Characters() {
			for i := range mover.Time(c.ID() % 4) {
				f.Moves = append(f.Moves, mover.CharacterMove{ID: c.ID(), Start: i * tick, DT: tick})
			}
		}
		must(t, sim.Step(f))
	}
	if !slices.Equal(batcher.calls, []int{25, 12, 12}) {
		t.Errorf("calls had %v requests, want one call for each round of moves", batcher.calls)
	}
	for c := range direct.Characters() {
		if twin := batched.Character(c.ID()); twin.Hash() != c.Hash() || twin.Now() != c.Now() {
			t.Errorf("character %d is at %v, and its batched twin at %v", c.ID(), c.Position(), twin.Position())
		}
	}
}
