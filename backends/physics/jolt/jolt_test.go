package jolt_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/footwork-go/footwork/backends/physics/jolt"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/physics/physicstest"
	"github.com/footwork-go/footwork/mover/world"
)

func TestScenes(t *testing.T) { physicstest.Run(t, jolt.New) }

// With -v it prints the table that the manual has.
func TestClosedFormsBesideTheBuiltInEngine(t *testing.T) {
	ours, table := physicstest.Figures(t, physics.New, 60), "| Scene | Closed form | Built-in | Jolt |\n|---|---|---|---|\n"
	for i, f := range physicstest.Figures(t, jolt.New, 60) {
		table += fmt.Sprintf("| %s | %#.4g | %#.4g | %#.4g |\n", f.Caption, f.Want, ours[i].Got, f.Got)
		if math.Abs(f.Got-ours[i].Got) > 0.03*f.Want {
			t.Errorf("%s: the engines give %g and %g", f.Caption, ours[i].Got, f.Got)
		}
	}
	if testing.Verbose() {
		fmt.Print(table)
	}
}

// The crates need more slots and contacts than Jolt starts with, so it grows in mid-step the first time, and not the second.
func TestGrowingChangesNoResult(t *testing.T) {
	floor := must(world.New(world.Piece{Mesh: world.BoxMesh(geom.Box{Min: geom.V(-100, -100, -10), Max: geom.V(3000, 3000, 0)})}))
	e := must(jolt.New(physics.Config{Gravity: geom.V(0, 0, -980)}))
	for i := range 400 {
		at := geom.V(float64(i%10*61), float64(i/10%10*61), float64(40+i/100*70))
		if err := e.AddBody(physics.BodyID(i+1), physics.NewBody(physics.Shape{Kind: physics.Box, Half: geom.V(30, 30, 30)}, 20, at)); err != nil {
			t.Fatal(err)
		}
	}
	start := e.Save(nil)
	play := func() physics.Snapshot {
		if err := e.Restore(start); err != nil {
			t.Fatal(err)
		}
		for tick := range world.Time(30) {
			e.Step(physics.Step{World: floor, From: tick * world.Second / 60, Until: (tick + 1) * world.Second / 60})
		}
		return e.Save(nil)
	}
	if d, differ := play().Diff(play()); differ {
		t.Error(d)
	}
	if top, _ := e.Motion(400); math.Abs(top.Position.Z-210) > 1 {
		t.Errorf("the last crate is at %v", top.Position)
	}
}

func TestSnapshotsOfTheOtherEngineAreRefused(t *testing.T) {
	ours, theirs := must(physics.New(physics.Config{})), must(jolt.New(physics.Config{}))
	if ours.Restore(theirs.Save(nil)) == nil || theirs.Restore(ours.Save(nil)) == nil {
		t.Error("one was restored")
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
