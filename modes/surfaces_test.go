package modes_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const surfaceRules = `
surfaces: {belt: {velocity: [200, 0, 0]}, back: {velocity: [-200, 0, 0]}, askew: {velocity: [600, -100, 0]}, grate: {one_way: true}}
settings: {jump_z_velocity: 700}
modifiers:
  dropping: {duration: 0.2, settings: {collides_with_one_way: false}}
`

func withTag(tag string, p world.Piece) world.Piece {
	p.Tag = tag
	return p
}

func grate(low, high float64) world.Piece {
	return withTag("grate", movertest.Box(geom.V(-300, -300, low), geom.V(300, 300, high)))
}

// forShapesAndRates gives a test the text of a set with each shape.
func forShapesAndRates(t *testing.T, test func(t *testing.T, hz float64, set string)) {
	for name, shape := range map[string]string{
		"capsule": "", "box": "shape: {box: {length: 80, width: 60, height: 176}}", "cylinder": "shape: {cylinder: {radius: 34, height: 176}}",
	} {
		t.Run(name, func(t *testing.T) {
			playtest.AtRates(t, func(t *testing.T, hz float64) { test(t, hz, surfaceRules+shape) })
		})
	}
}

func startAt(t *testing.T, hz float64, set string, feet geom.Vec3, pieces ...world.Piece) *movertest.Scene {
	t.Helper()
	spawn := mover.Spawn{Position: feet.Add(geom.V(0, 0, playtest.Height)).MGL()}
	return movertest.Start(t, playtest.Set(t, set), hz, spawn, append(pieces, movertest.Floor())...)
}

func standsAt(t *testing.T, s *mover.State, height float64) {
	t.Helper()
	if playtest.About(t, "the height of the feet", s.Feet().Z, height+2.15, 0.3); !s.Grounded() {
		t.Error("it is in the air")
	}
}

func TestAConveyorCarriesAsAMovingFloorDoes(t *testing.T) {
	belt := withTag("belt", movertest.Box(geom.V(-100, -100, 0), geom.V(1000, 100, 200)))
	forShapesAndRates(t, func(t *testing.T, hz float64, set string) {
		scene := startAt(t, hz, set, geom.V(0, 0, 200), belt)
		playtest.About(t, "the way in a second", scene.Wait(1).Position().X, 200, 1e-6)
		scene.Tap(mover.Jump)
		playtest.About(t, "the speed in a jump", scene.Wait(0.5).Velocity().X, 200, 1e-6)
		s := scene.Wait(1.5)
		playtest.About(t, "the way after a landing", s.Position().X, 600, 0.1)
		playtest.Near(t, "its own velocity", s.Velocity(), geom.Vec3{}, 1e-6)
		playtest.About(t, "the speed off the end", scene.Wait(2.4).Velocity().X, 200, 1e-6)

		scene = startAt(t, hz, set, geom.V(0, 0, 200), belt, movertest.Box(geom.V(151.2, -100, 0), geom.V(200, 100, 500)))
		s = scene.Wait(1)
		playtest.About(t, "the front at a wall", new(s.Shape()).Bounds().Max.X, 151.1, 0.01)

		scene = startAt(t, hz, set, geom.V(0, 0, 200), belt, movertest.Box(geom.V(-200, -100, 0), geom.V(-80, 100, 500)))
		scene.Head(180)
		atWall := scene.Wait(1).Position()
		for _, s := range scene.Run(0.3) {
			playtest.Near(t, "the place of one who walks against the belt into a wall", s.Position(), atWall, 0.01)
		}

		scene = startAt(t, hz, set, geom.V(0, 0, 130), withTag("belt", movertest.Profile(-200, 0, 1000, 600)))
		from := scene.Wait(0.5).Position()
		playtest.Near(t, "the way up a slope", scene.Wait(1).Position().Sub(from), geom.V(200, 0, 100), 0.1)
	})
}

func TestNobodyShakesAtTheEndOfAConveyor(t *testing.T) {
	belt := withTag("belt", movertest.Box(geom.V(-900, -300, 0), geom.V(0, 300, 20)))
	forShapesAndRates(t, func(t *testing.T, hz float64, set string) {
		scene := startAt(t, hz, set, geom.V(100, 0, 0), belt)
		scene.Move(mgl64.Vec3{-0.2, 0, 0})
		atEnd := scene.Wait(1.5).Position()
		for _, s := range scene.Run(0.5) {
			playtest.Near(t, "the place of one who walks at it too slowly", s.Position(), atEnd, 0.01)
		}
		scene.Head(180)
		from := scene.Wait(0.5).Position()
		playtest.Near(t, "the way of one who runs", scene.Wait(0.5).Position().Sub(from), geom.V(-200, 0, 0), 0.01)
		scene.Move(mgl64.Vec3{})
		standsAt(t, scene.Wait(3), 0)

		scene = startAt(t, hz, set, geom.V(-60, -250, 10), withTag("askew", movertest.Box(geom.V(-900, -300, 0), geom.V(0, 900, 10))))
		scene.Move(mgl64.Vec3{-0.12, 0.7, 0})
		for _, s := range scene.Run(1) {
			standsAt(t, s, 10)
		}

		facing := withTag("back", movertest.Box(geom.V(0, -300, 0), geom.V(900, 300, 20)))
		scene = startAt(t, hz, set, geom.V(-100, 0, 20), belt, facing)
		between := scene.Wait(1).Position()
		for _, s := range scene.Run(0.5) {
			playtest.Near(t, "the place of one between two that meet", s.Position(), between, 0.01)
		}
	})
}

func TestAOneWaySurfaceBlocksOnlyFromAbove(t *testing.T) {
	var inverted []geom.Triangle
	thick := world.BoxMesh(geom.Box{Min: geom.V(-300, -300, 20), Max: geom.V(300, 300, 200)})
	for i := range thick.Len() {
		tri := thick.Triangle(i)
		inverted = append(inverted, geom.Triangle{tri[0], tri[2], tri[1]})
	}
	insideOut := withTag("grate", meshOf(t, inverted))
	downwards, _ := world.NewMesh([]geom.Triangle{{geom.V(-300, -300, 200), geom.V(0, 300, 200), geom.V(300, -300, 200)}}, []string{"grate"})
	forShapesAndRates(t, func(t *testing.T, hz float64, set string) {
		for _, piece := range []world.Piece{grate(195, 200), grate(20, 200), {Mesh: downwards}, insideOut} {
			scene := startAt(t, hz, set, geom.Vec3{}, piece)
			standsAt(t, scene.Wait(0.1), 0)
			scene.Tap(mover.Jump)
			playtest.About(t, "the jump's height", playtest.Peak(scene, 1.2), 250, 0.2)
			standsAt(t, scene.State(), 200)
			playtest.Must(t, scene.AddModifier("dropping"))
			standsAt(t, scene.Wait(0.8), 0)
			if hits := scene.Seen(mover.EventHit); len(hits) > 0 {
				t.Errorf("it hit %v", hits)
			}
		}

		scene := startAt(t, hz, set, geom.V(-290, 0, 0), grate(100, 256)) // just out of a jump's reach
		scene.Head(0)
		scene.Tap(mover.Jump)
		standsAt(t, scene.Wait(1.5), 0)

		for _, top := range []float64{15, 40, 100, 300} {
			scene = startAt(t, hz, set, geom.V(-400, 10, 0), grate(0, top))
			scene.Head(0)
			playtest.About(t, fmt.Sprint("the rise in a walk through a height of ", top), playtest.Peak(scene, 1.4), 0, 1e-6)
			playtest.About(t, "the speed", scene.Velocity().X(), 600, 1e-6)
		}
	})
}

func TestAOneWayRampIsWalkedOver(t *testing.T) {
	forShapesAndRates(t, func(t *testing.T, hz float64, set string) {
		scene := startAt(t, hz, set, geom.Vec3{}, withTag("grate", movertest.Profile(100, 0, 400, 250, 700, 250, 1000, 0)))
		scene.Head(0)
		playtest.About(t, "the height", playtest.Peak(scene, 2), 250, 1)
		if standsAt(t, scene.State(), 0); len(scene.Seen(mover.EventLeftLedge)) > 0 {
			t.Error("it left the ground")
		}
	})
}

func TestAMovingOneWaySurfaceCarriesButNeverCrushes(t *testing.T) {
	moving := func(p world.Piece, by geom.Vec3, speed float64) world.Piece {
		p.Motion = world.Motion{Path: []geom.Vec3{by}, Speed: speed}
		return p
	}
	forShapesAndRates(t, func(t *testing.T, hz float64, set string) {
		for _, feet := range []float64{0, 200} { // it comes up out of the floor, and meets one who falls
			scene := startAt(t, hz, set, geom.V(0, 0, feet), moving(grate(-30, -20), geom.V(0, 0, 2000), 600))
			standsAt(t, scene.Wait(1), 580)
		}
		for _, pieces := range [][]world.Piece{
			{moving(grate(200, 400), geom.V(0, 0, -500), 500)},
			{moving(grate(-30, -20), geom.V(0, 0, 2000), 600), movertest.Box(geom.V(-500, -500, 250), geom.V(500, 500, 260))},
		} {
			scene := startAt(t, hz, set, geom.Vec3{}, pieces...)
			other, err := scene.Sim.Join(scene.Set(), mover.Spawn{Position: mgl64.Vec3{82, 0, playtest.Height}})
			playtest.Must(t, err)
			if standsAt(t, scene.Wait(1), 0); len(scene.Seen(mover.EventCrushed)) > 0 || scene.Position().X() != 0 || other.Position().X() != 82 {
				t.Errorf("it was crushed or pushed: %v", scene.Position())
			}
		}
	})
}

func TestAOneWaySurfaceLeavesRoomAndHoldsWhoeverGrowsOnIt(t *testing.T) {
	forShapesAndRates(t, func(t *testing.T, hz float64, set string) {
		scene := startAt(t, hz, set, geom.V(0, 0, 196), grate(100, 200)) // 2 cm too low
		standsAt(t, scene.Wait(0.2), 200)
		scene.Teleport(mgl64.Vec3{0, 0, 150})
		playtest.About(t, "the height after a teleport into it", scene.Step().Position().Z, 150, 1)
		scene.Hold(mover.Crouch, true)
		scene.Wait(0.6)
		scene.Hold(mover.Crouch, false)
		if s := scene.Wait(0.1); s.HalfHeight() != 88 {
			t.Errorf("under it, it stands %g tall", 2*s.HalfHeight())
		}

		scene = startAt(t, hz, set, geom.V(0, 0, 260), grate(100, 200))
		scene.Hold(mover.Crouch, true)
		for scene.Step().Feet().Z > 230 {
			continue
		}
		scene.Hold(mover.Crouch, false)
		standsAt(t, scene.Wait(0.5), 200)
	})
}

func TestAShapeThatLeansStaysOnAOneWaySurface(t *testing.T) {
	const set = "surfaces: {grate: {one_way: true}}\nshape: {box: {length: 220, width: 80, height: 176}}\nsettings: {lean_pitch: 40, tilt_rate: 400}"
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		if s := startAt(t, hz, set, geom.V(0, 0, 200), grate(190, 200)).Wait(0.5); !s.Grounded() || s.Feet().Z < 200 || !s.Tilted() {
			t.Errorf("its feet are at %v", s.Feet())
		}
	})
}

func TestProbesMeetAOneWaySurfaceOnlyFromAbove(t *testing.T) {
	const probes = `
probes:
  rising: {toward: up, reach: 900}
  ray_up: {toward: up, reach: 900, shape: ray}
  sinking: {toward: down, reach: 900, start: [0, 0, 600]}
  ray_down: {toward: down, reach: 900, start: [0, 0, 600], shape: ray}
  within: {toward: down, reach: 900, start: [0, 0, 250], shape: ray}
define: {all_well: "!rising.hit && !ray_up.hit && abs(sinking.distance - 212) < 1e-6 && ray_down.point.z == 300 && !within.inside && within.point.z == 0"}
`
	if well, _ := playtest.Start(t, 60, surfaceRules+probes, grate(200, 300)).Read("all_well"); well != true {
		t.Error("a probe is wrong")
	}
}

func TestABoxGetsPastTheCornerOfAStep(t *testing.T) {
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		const set = "shape: {box: {length: 80, width: 60, height: 176}}\nsettings: {rotation_rate: 0}"
		for y := 26.0; y < 30; y++ {
			spawn := mover.Spawn{Position: mgl64.Vec3{-40.1, y, playtest.Height}, Velocity: mgl64.Vec3{335, -497, 0}}
			scene := movertest.Start(t, playtest.Set(t, set), hz, spawn, movertest.Floor(), movertest.Box(geom.V(0, -400, 0), geom.V(400, 0, 40)))
			scene.Move(mgl64.Vec3{0.559, -0.829, 0})
			if way := scene.Wait(0.4).Position().Distance(geom.FromMGL(spawn.Position)); way < 150 {
				t.Errorf("from y = %g it went %g cm", y, way)
			}
		}
	})
}
