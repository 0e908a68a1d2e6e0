package examples_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

func Example_bodies() {
	sim, hero, loop := start()
	hero.SwapSet(must(defs.LoadSet("animation_sample")))
	check(loop.Update(50 * time.Millisecond))
	check(hero.RequestMode("ragdoll"))
	var limbs []mover.Limb
	drawMesh := func(pose geom.Pose) { fmt.Println("in the air:", pose.Position.Z > 60) }

	shape := physics.Shape{Kind: physics.Box, Half: geom.V(30, 30, 30)}
	piece := must(physics.NewPiece("crate", physics.NewBody(shape, 20, geom.V(0, 300, 30))))
	crate := sim.Edit(world.Edit{Add: &piece})
	sim.PushBody(crate, physics.Impulse{Linear: geom.V(0, 0, 8000)})

	check(loop.Update(200 * time.Millisecond))
	if pose, there := loop.BodyPose(crate); there { // any piece, or a limb
		drawMesh(pose)
	}
	limbs = loop.Ragdoll(hero.ID(), limbs[:0]) // empty unless it is a ragdoll

	fmt.Println(len(limbs), limbs[0].Name)
	// Output:
	// in the air: true
	// 11 pelvis
}

func Example_bodiesOnline() {
	sim := mover.NewSim(must(defs.LoadLevel("physics_yard")).NewWorld(), mover.Options{})
	server := must(rollback.NewServer(sim, rollback.ServerOptions{Sets: []*mover.Set{must(defs.LoadSet("cmc"))}}))

	check(server.Schedule(server.Horizon(), func() {
		sim.RadialImpulse(mgl64.Vec3{300, 0, 0}, 500, 700) // clients predict it
	}))

	for now := time.Duration(0); now < 2*time.Second; now += 50 * time.Millisecond {
		check(server.Update(now))
	}
	for id, piece := range sim.World().Pieces(sim.Now()) {
		if m, _ := sim.Bodies().Motion(id); piece.Name == "crate" {
			fmt.Println("thrown:", m.Position.X > piece.Pose.Position.X+50)
		}
	}
	// Output: thrown: true
}
