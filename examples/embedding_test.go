package examples_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func start() (*mover.Sim, *mover.Component, *fixed.Liaison) {
	level := must(defs.LoadLevel("course")) // or a .glb, .gltf, .obj or .yaml file
	set := must(defs.LoadSet("parkour"))    // or your own hero.yaml
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	hero := must(sim.Join(set, level.Spawn()))
	loop := must(fixed.New(sim, fixed.Options{TickRate: 60}))
	return sim, hero, loop
}

func Example_eachFrame() {
	_, hero, loop := start()
	jumpIsDown, elapsed := true, 100*time.Millisecond
	playSound := func(kind mover.EventKind) { fmt.Println(kind) }
	draw := func(m mgl64.Mat4) { fmt.Println("off the ground:", m.Col(3).Z() > 20) }

	hero.Move(mgl64.Vec3{1, 0, 0}) // in world space, of length up to 1
	hero.Look(0, 0)                // yaw and pitch, in degrees
	hero.Hold(mover.Jump, jumpIsDown)
	check(loop.Update(elapsed))
	for _, event := range loop.Events() {
		playSound(event.Kind)
	}
	draw(loop.Pose(hero).Matrix())
	// Output:
	// jumped
	// mode_changed
	// off the ground: true
}

func Example_yUp() {
	_, hero, loop := start()

	hero.Move(mover.FromYUpMetres(mgl64.Vec3{0, 0, -1}).Normalize())
	model := loop.Pose(hero).YUpMetres().Matrix()

	check(loop.Update(200 * time.Millisecond))
	fmt.Printf("at %.2f, %.2f m; heading for -Z: %t\n", model.Col(3).X(), model.Col(3).Y(), mover.ToYUpMetres(hero.Velocity()).Z() < -1)
	// Output: at -3.00, 0.02 m; heading for -Z: true
}

func Example_commands() {
	sim, hero, _ := start()

	hero.Launch(mgl64.Vec3{0, 0, 600})
	check(hero.SetVar("stamina", 40))
	check(hero.Override("max_walk_speed", 900)) // for this character alone
	check(sim.Advance(mover.Second / 60))
	stamina, _ := hero.Read("stamina")

	hero.Inspect(func(t *mover.Tick) { fmt.Println(hero.Mode(), stamina, t.Settings().MaxWalkSpeed) })
	// Output: falling 40 900
}

func Example_rays() {
	sim, hero, _ := start()
	other := must(sim.Join(hero.Set(), mover.Spawn{Position: hero.Position().Add(mgl64.Vec3{200, 0, 0})}))
	eye, aim := hero.Position(), mgl64.Vec3{1, 0, 0}

	if hit, found := sim.Ray(eye, aim.Mul(5000), mover.Filter{Except: hero.ID()}); found && hit.Character != 0 {
		sim.Character(hit.Character).Launch(aim.Mul(600))
	}

	check(sim.Advance(mover.Second / 60))
	fmt.Println(other.Velocity().X() > 500)
	// Output: true
}

func Example_swappingSets() {
	sim, hero, _ := start()

	edited, err := defs.LoadSet("third_person")
	if err == nil { // otherwise show it, and play on with the old set
		hero.SwapSet(edited)
	}

	check(sim.Advance(mover.Second / 60))
	fmt.Printf("%s at %.0f\n", hero.Set().Name(), hero.Pose().Feet)
	// Output: third_person at [-300 0 2]
}

func Example_predicting() {
	_, hero, _ := start()

	samples := make([]mover.Sample, 10)
	check(hero.Predict(mover.Input{Move: geom.V(1, 0, 0)}, mover.Second/10, samples))
	inASecond := samples[9].State.Position()

	fmt.Println(inASecond.X > 200, hero.Position().X())
	// Output: true -300
}

func Example_editingTheWorld() {
	sim, hero, _ := start()
	hero.Teleport(mgl64.Vec3{-300, 0, 111})

	slab := world.BoxMesh(geom.Box{Min: geom.V(-500, -200, 0), Max: geom.V(-100, 200, 20)})
	lift := sim.Edit(world.Edit{Add: &world.Piece{Mesh: slab, Motion: world.Motion{Posed: true}}})
	for tick := range 60 {
		pose := geom.Pose{Position: geom.V(0, 0, float64(tick)), Rotation: geom.Identity()}
		sim.Edit(world.Edit{Body: lift, Pose: &pose}) // where it is at the end of this tick
		check(sim.Advance(mover.Second / 60))
	}
	sim.Edit(world.Edit{Body: lift, Remove: true})

	fmt.Printf("%s at %.0f\n", hero.Mode(), hero.Pose().Feet.Z())
	check(sim.Advance(mover.Second / 60))
	fmt.Println(hero.Mode())
	// Output:
	// walking at 81
	// falling
}

func Example_savingAndRestoring() {
	sim, hero, _ := start()
	hero.Leave()

	var snapshot mover.Snapshot
	sim.Save(&snapshot)
	check(sim.Advance(mover.Second / 60))
	check(sim.Restore(&snapshot))

	fmt.Println(sim.Character(hero.ID()) == hero)
	// Output: true
}
