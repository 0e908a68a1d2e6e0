package jolt_test

import (
	"fmt"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	liaison "github.com/footwork-go/footwork/backends/physics"
	"github.com/footwork-go/footwork/backends/physics/jolt"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// yard is a character in the built-in level of bodies.
type yard struct {
	*liaison.Liaison
	t      *testing.T
	sim    *mover.Sim
	hero   *mover.Component
	bodies map[string]world.BodyID
}

func newYard(t *testing.T, engine func(physics.Config) (physics.Engine, error), driven bool, start mgl64.Vec3) *yard {
	text := fmt.Appendf(nil, "version: 1\nextends: cmc\nsettings: {physics_driven: %t}\nmodes: {ragdoll: {type: ragdoll}}\n", driven)
	set := must(defs.Loader{FS: fstest.MapFS{"set.yaml": {Data: text}}}.LoadSet("set.yaml"))
	y := &yard{t: t, sim: mover.NewSim(must(defs.LoadLevel("physics_yard")).NewWorld(), mover.Options{Physics: engine}), bodies: map[string]world.BodyID{}}
	for id, piece := range y.sim.World().Pieces(0) {
		y.bodies[piece.Name] = id
	}
	y.hero, y.Liaison = must(y.sim.Join(set, mover.Spawn{Position: start})), must(liaison.New(y.sim, liaison.Options{History: 60}))
	return y
}

// play walks east at a share of full speed. Every few ticks it goes back, and the replay must give the same bits.
func (y *yard) play(ticks int, east float64) {
	y.t.Helper()
	var before, after mover.Snapshot
	for range ticks {
		y.hero.Move(mgl64.Vec3{east, 0, 0})
		y.must(y.Step())
		if tick, hash := y.sim.Tick(), y.hero.Hash(); tick%7 == 0 {
			y.sim.Save(&before)
			y.must(y.Resimulate(max(0, tick-1-tick%13)))
			y.sim.Save(&after)
			if d, differ := after.Bodies.Diff(before.Bodies); differ || y.hero.Hash() != hash {
				y.t.Fatalf("tick %d replays differently: %v", tick, d)
			}
		}
	}
}

func (y *yard) must(err error) {
	y.t.Helper()
	if err != nil {
		y.t.Fatal(err)
	}
}

func (y *yard) pose(name string) geom.Pose {
	pose, _ := y.BodyPose(y.bodies[name], 1)
	return pose
}

func TestCharactersMoveBodiesAsOnTheBuiltInEngine(t *testing.T) {
	for _, scene := range []struct {
		name             string
		start            mgl64.Vec3
		ticks            int
		east             float64
		figure           func(y *yard) float64
		least, tolerance float64
	}{
		{"a crate is pushed", mgl64.Vec3{400, 0, 90.15}, 60, 0.5, func(y *yard) float64 { return y.pose("crate").Position.X - 530 }, 180, 3},
		{"a heavy crate stays", mgl64.Vec3{1000, -180, 90.15}, 60, 1, func(y *yard) float64 { return 1185 - y.pose("heavy_crate").Position.X }, 4, 0.2},
		{"the door lets through", mgl64.Vec3{450, -690, 90.15}, 120, 0.5, func(y *yard) float64 { return y.hero.Position().X() - 600 }, 390, 5},
		{"the seesaw tips", mgl64.Vec3{1000, 1400, 200}, 150, 0, func(y *yard) float64 { return 55 - y.pose("seesaw").Apply(geom.V(300, 0, 0)).Z }, 49, 0.5},
		{"the raft sinks a little", mgl64.Vec3{-980, 0, 92}, 240, 0, func(y *yard) float64 { return -5 - y.pose("raft").Position.Z }, 11.2, 0.1},
	} {
		for _, driven := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/driven=%t", scene.name, driven), func(t *testing.T) {
				ours, theirs := newYard(t, physics.New, driven, scene.start), newYard(t, jolt.New, driven, scene.start)
				ours.play(scene.ticks, scene.east)
				theirs.play(scene.ticks, scene.east)
				if got, want := scene.figure(theirs), scene.figure(ours); !(got >= scene.least && math.Abs(got-want) <= scene.tolerance) {
					t.Errorf("it is %.1f cm on Jolt and %.1f on the built-in engine", got, want)
				}
			})
		}
	}
}

func TestARagdollFallsAndGetsUp(t *testing.T) {
	y := newYard(t, jolt.New, false, mgl64.Vec3{-300, 0, 90.15})
	y.play(30, 1)
	y.must(y.hero.SetMode("ragdoll"))
	if y.play(120, 0); len(y.hero.Ragdoll(nil)) < 11 || y.hero.Position().Z() > 60 || y.hero.Position().X() < 0 {
		t.Errorf("it has %d limbs, and is at %v", len(y.hero.Ragdoll(nil)), y.hero.Position())
	}
	y.must(y.hero.SetMode(mover.Falling))
	if y.play(60, 0); !y.hero.Grounded() || len(y.hero.Ragdoll(nil)) > 0 {
		t.Errorf("it is %s at %v", y.hero.Mode(), y.hero.Position())
	}
}
