package fixed_test

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/backends/internal/bodytest"
	"github.com/footwork-go/footwork/backends/standalone"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// flying returns a Sim with a ball and a ragdoll in the air, that both go east at 720 cm/s.
func flying() (*mover.Sim, *mover.Component) {
	sim := mover.NewSim(must(world.New(bodytest.Ball(geom.V(0, 500, 0), geom.V(720, 0, 0)))), mover.Options{})
	set := must(defs.Loader{FS: fstest.MapFS{"hero.yaml": {Data: []byte(bodytest.SetText(false))}}}.LoadSet("hero.yaml"))
	hero := must(sim.Join(set, mover.Spawn{Velocity: mgl64.Vec3{720, 0, 0}, Mode: "ragdoll"}))
	hero.Hold(mover.Walk, true)
	return sim, hero
}

func TestBodiesAndLimbsAreDrawnEvenlyBetweenTicks(t *testing.T) {
	sim, hero := flying()
	loop, head := must(fixed.New(sim, fixed.Options{TickRate: 20})), mover.LimbBody(hero.ID(), 2)
	var last [2]float64
	for frame := range 100 {
		if err := loop.Update(fastFrame); err != nil {
			t.Fatal(err)
		}
		for i, id := range [...]world.BodyID{1, head} {
			pose, there := loop.BodyPose(id)
			if moved := pose.Position.X - last[i]; frame > 20 && (!there || math.Abs(moved-5) > 0.1) {
				t.Fatalf("frame %d: body %d moved %g cm, want 5", frame, id, moved)
			}
			last[i] = pose.Position.X
		}
	}
	limbs := loop.Ragdoll(hero.ID(), nil)
	if len(limbs) != mover.LimbCount || limbs[2].Position.X != last[1] || limbs[0].Position.MGL().Sub(loop.Pose(hero).Position).Len() > 1e-6 {
		t.Errorf("the limbs are %v, and the character is at %v", limbs, loop.Pose(hero).Position)
	}
}

func TestAStandaloneLiaisonDrawsBodiesWhereTheyAre(t *testing.T) {
	sim, hero := flying()
	loop := standalone.New(sim, standalone.Options{})
	for range 5 {
		if err := loop.Update(fastFrame); err != nil {
			t.Fatal(err)
		}
	}
	for _, id := range [...]world.BodyID{1, loop.Ragdoll(hero.ID(), nil)[3].Body} {
		is, _ := sim.Bodies().Motion(id)
		if drawn, there := loop.BodyPose(id); !there || drawn != is.Pose {
			t.Errorf("body %d is at %v, and drawn at %v", id, is.Pose, drawn)
		}
	}
}
