package modes_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// theBody is the id of the piece that follows the floor.
const theBody = 2

func rigid(t testing.TB, b physics.Body, joints ...physics.Joint) world.Piece {
	t.Helper()
	piece, err := physics.NewPiece("", b, joints...)
	check(t, err)
	return piece
}

func block(half geom.Vec3, mass float64, center geom.Vec3) physics.Body {
	return physics.NewBody(physics.Shape{Kind: physics.Box, Half: half}, mass, center)
}

// crate is a cube of 60 cm on the floor.
func crate(t testing.TB, mass, x float64) world.Piece {
	return rigid(t, block(v(30, 30, 30), mass, v(x, 0, 30)))
}

func ball(t testing.TB, radius, mass float64, center, velocity geom.Vec3) world.Piece {
	b := physics.NewBody(physics.Shape{Kind: physics.Sphere, Radius: radius}, mass, center)
	b.Velocity = velocity
	return rigid(t, b)
}

func motionOf(s *movertest.Scene, id world.BodyID) physics.Motion {
	m, _ := s.Sim.Bodies().Motion(id)
	return m
}

func tiltOf(m physics.Motion) float64 {
	return math.Acos(min(m.Rotation.Rotate(v(0, 0, 1)).Z, 1)) * 180 / math.Pi
}

// kinematicAndDriven runs a test at every rate for both kinds of character, whose setting it is given.
func kinematicAndDriven(t *testing.T, test func(t *testing.T, hz float64, kind string)) {
	for name, kind := range map[string]string{"kinematic": "physics_driven: false", "driven": "physics_driven: true"} {
		t.Run(name, func(t *testing.T) { atEveryRate(t, func(t *testing.T, hz float64) { test(t, hz, kind) }) })
	}
}

func TestACrateSlidesAheadOfAWalker(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		for _, shape := range bodies {
			for _, mass := range []float64{1, 20, 80} {
				s := movertest.Start(t, cmc(t, shape.yaml+"settings: {"+kind+"}"), hz, at(0, 0, standing), floor(), crate(t, mass, 300))
				s.Head(0)
				s.Wait(3)
				what := fmt.Sprintf("%s%g kg: ", shape.yaml, mass)
				for range s.Run(1) {
					near(t, what+"speed", s.Velocity().X(), 600, 30)
					near(t, what+"gap", motionOf(s, theBody).Position.X-s.Position().X(), 64, 5)
					near(t, what+"tilt", tiltOf(motionOf(s, theBody)), 0, 1)
				}
			}
		}
	})
}

func TestACrateThatIsTooHeavyDoesNotCreep(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		s := movertest.Start(t, plain(t, kind), hz, at(0, 0, standing), floor(), crate(t, 3000, 70))
		s.Head(0)
		s.Wait(5)
		near(t, "the crate", motionOf(s, theBody).Position.X, 70, 0.5)
		near(t, "speed", s.Velocity().X(), 0, 1)
	})
}

func TestWhatDecidesHowHeavyACrateCanBePushed(t *testing.T) {
	for _, c := range []struct {
		settings string
		mass     float64
		moves    bool
	}{
		{"mass: 100", 1200, true}, {"mass: 100", 1350, false},
		{"push_force_factor: 10000", 15, true}, {"push_force_factor: 10000", 20, false},
		{"push_force_factor: 1000, initial_push_force_factor: 0, push_force_scaled_to_mass: true", 5000, true},
		{"enable_physics_interaction: false", 5, false},
		{"physics_driven: true", 300, true}, {"physics_driven: true", 400, false},
		{"physics_driven: true, mass: 400", 1200, true}, {"physics_driven: true, mass: 20", 100, false},
	} {
		s := movertest.Start(t, plain(t, c.settings), 60, at(0, 0, standing), floor(), rigid(t, block(v(60, 60, 40), c.mass, v(96, 0, 40))))
		s.Head(0)
		s.Wait(4)
		if moved := motionOf(s, theBody).Position.X - 96; c.moves && moved < 50 || !c.moves && moved > 2 {
			t.Errorf("with %s, %g kg moves %.2f cm", c.settings, c.mass, moved)
		}
	}
}

func TestAHighPushTipsACrateAndAnUnscaledOneThrowsIt(t *testing.T) {
	most := func(settings string) (tilt, speed float64) {
		s := movertest.Start(t, plain(t, settings), 60, at(0, 0, standing), floor(), rigid(t, block(v(30, 30, 40), 20, v(70, 0, 40))))
		s.Move(mgl64.Vec3{0.3, 0, 0})
		for range s.Run(2) {
			tilt, speed = max(tilt, tiltOf(motionOf(s, theBody))), max(speed, motionOf(s, theBody).Velocity.X)
		}
		return tilt, speed
	}
	if tilt, speed := most("mass: 100"); tilt > 1 || speed > 185 {
		t.Errorf("by default it tilts by %g° and reaches %g cm/s", tilt, speed)
	}
	if tilt, _ := most("push_force_using_z_offset: true, push_force_point_z_offset_factor: 0.9"); tilt < 45 {
		t.Errorf("pushed at the top it tilts by %g°", tilt)
	}
	if _, speed := most("scale_push_force_to_velocity: false"); speed < 400 {
		t.Errorf("pushed whatever its speed, it reaches %g cm/s", speed)
	}
}

func TestARunnerSharesItsMomentumWithACrate(t *testing.T) {
	s := movertest.Start(t, plain(t, "physics_driven: true"), 240, at(0, 0, standing), floor(), crate(t, 100, 500))
	s.Head(0)
	for range s.Run(2) {
		if motionOf(s, theBody).Velocity.X > 1 {
			break
		}
	}
	s.Wait(0.02)
	near(t, "speed", s.Velocity().X(), 315, 25)
}

func TestNothingIsPressedThroughAWall(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		for _, body := range []world.Piece{
			crate(t, 0.5, 200), crate(t, 50, 200), ball(t, 50, 1, v(200, 0, 50), v(0, 0, 0)), rigid(t, block(v(1, 60, 60), 2, v(480, 0, 60))),
		} {
			s := movertest.Start(t, plain(t, kind+", max_walk_speed: 1500, push_force_factor: 1e9"), hz, at(0, 0, standing), floor(), body, wall(t, v(500, -900, 0), v(500, 900, 0)))
			s.Head(0)
			for range s.Run(3) {
				if p := motionOf(s, theBody).Position; p.X >= 500 || p.Z <= 0 {
					t.Fatalf("%g kg is through, at %v", body.Rigid.Mass, p)
				}
			}
			if crushes := s.Seen(mover.EventCrushed); len(crushes) > 0 {
				t.Errorf("%g kg crushed the character", body.Rigid.Mass)
			}
		}
	})
}

func TestAWalkerOpensADoor(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		hinge := physics.Joint{Kind: physics.Hinge, At: v(503, -60, 0), Axis: v(0, 0, 1), Limited: true, Min: -100, Max: 100}
		s := movertest.Start(t, plain(t, kind+", max_walk_speed: 300"), hz, at(0, 0, standing), floor(), rigid(t, block(v(3, 60, 104), 30, v(503, 0, 106)), hinge),
			box(v(495, -500, 0), v(511, -70, 300)), box(v(495, 62, 0), v(511, 500, 300)))
		s.Head(0)
		if x := s.Wait(4).Position().X; x < 900 {
			t.Errorf("it is at %g", x)
		}
	})
}

func seesaw(t testing.TB) world.Piece {
	return rigid(t, block(v(200, 50, 4), 30, v(0, 0, 60)), physics.Joint{Kind: physics.Hinge, At: v(0, 0, 60), Axis: v(0, 1, 0)})
}

func TestAWalkerTipsASeesawAndWalksOverIt(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		s := movertest.Start(t, plain(t, kind), hz, at(-120, 0, 64+standing), floor(), seesaw(t))
		s.Wait(2)
		near(t, "the near end", motionOf(s, theBody).Apply(v(-200, 0, -4)).Z, 0, 1)
		before := s.Position()
		s.Wait(3)
		near(t, "its drift", s.Position().Sub(before).Len(), 0, 0.5)
		s.Move(mgl64.Vec3{0.25, 0, 0})
		staysGrounded(t, s, 1.8)
		s.Move(mgl64.Vec3{})
		s.Wait(2)
		near(t, "the far end", motionOf(s, theBody).Apply(v(200, 0, -4)).Z, 0, 1)
	})
}

func TestARaftSinksByItsRidersWeight(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for settings, kg := range map[string]float64{
			"mass: 100": 100, "mass: 200": 200, "standing_downward_force_scale: 0.5": 50, "enable_physics_interaction: false": 0, "physics_driven: true": 100,
		} {
			s := movertest.Start(t, plain(t, settings), hz, at(0, 0, 330+standing), floor(), rigid(t, block(v(100, 100, 15), 300, v(0, 0, 310))), water(v(-900, -900, 0), v(900, 900, 300)))
			s.Wait(10)
			draught := (300 + kg) / physics.WaterDensity / (200 * 200)
			near(t, settings+": draught", 315-motionOf(s, theBody).Position.Z, draught, 0.03*draught)
		}
	})
}

func TestStandingOnABodyIsStill(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		for _, mass := range []float64{1, 20, 500} {
			s := movertest.Start(t, plain(t, kind), hz, at(5, 0, 100+standing), floor(), crate(t, mass, 0))
			before := s.Wait(2).Position()
			near(t, fmt.Sprint("its drift on ", mass), s.Wait(5).Position().Distance(before), 0, 0.1)
			near(t, "its feet", s.State().Feet().Z, 62, 1)
		}
	})
}

func TestARiderGoesWithASlidingCrate(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		s := movertest.Start(t, plain(t, kind), hz, at(0, 0, 20+standing), floor(), rigid(t, block(v(100, 100, 10), 2000, v(0, 0, 10))))
		s.Wait(1)
		s.Sim.PushBody(theBody, physics.Impulse{Linear: v(0, 2000*500, 0)})
		staysGrounded(t, s, 2)
		if y := motionOf(s, theBody).Position.Y; y < 150 || math.Abs(s.Position().Y()-y) > 1 {
			t.Errorf("the crate is at %g and its rider at %g", y, s.Position().Y())
		}
	})
}

func TestAHeavyBallShovesAndALightOneStops(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		shoved := func(mass float64) float64 {
			s := movertest.Start(t, plain(t, kind), hz, at(0, 0, standing), floor(), ball(t, 60, mass, v(-200, 0, 60), v(800, 0, 0)))
			s.Wait(3)
			if struck := s.Seen(mover.EventStruck); len(struck) == 0 || struck[0].Body != theBody || struck[0].Normal.X < 0.9 {
				t.Errorf("%g kg: it was struck by %v", mass, struck)
			}
			if x := motionOf(s, theBody).Position.X; x > s.Position().X()-90 {
				t.Errorf("%g kg: the ball is at %g, and the character at %g", mass, x, s.Position().X())
			}
			return s.Position().X()
		}
		if light, heavy := shoved(2), shoved(500); light > 3 || heavy < 60 {
			t.Errorf("a light ball moves it %g cm, and a heavy one %g", light, heavy)
		}
	})
}

func TestABodyAtRestAgainstACharacterDoesNotMoveIt(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		for name, body := range map[string]world.Piece{
			"on its head": rigid(t, block(v(30, 30, 10), 10, v(0, 0, 200))),
			"leaning": rigid(t, func() physics.Body {
				b := block(v(4, 40, 80), 20, v(-64, 0, 80))
				b.Rotation = geom.AxisAngle(v(0, 1, 0), 15)
				return b
			}()),
		} {
			s := movertest.Start(t, plain(t, kind), hz, at(0, 0, standing), floor(), body)
			before := s.Wait(1).Position()
			near(t, name+": drift", s.Wait(4).Position().Distance(before), 0, 0.5)
		}
	})
}

func TestALowBodyIsSteppedOnAndASmallBallIsKicked(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		s := movertest.Start(t, plain(t, kind), hz, at(0, 0, standing), floor(), rigid(t, block(v(60, 60, 8), 25, v(300, 0, 8))))
		s.Head(0)
		near(t, "the highest feet", highestFeet(s, 1.5), 18, 2)
		near(t, "the pallet", motionOf(s, theBody).Position.X, 300, 25)

		for settings, moves := range map[string]bool{"touch_force_factor: 0": false, "max_touch_force: -1": true} {
			s = movertest.Start(t, plain(t, kind+", "+settings), hz, at(0, 0, standing), floor(), rigid(t, block(v(60, 60, 8), 200, v(300, 0, 8))))
			s.Head(0)
			if s.Wait(1.5); motionOf(s, theBody).Position.X > 320 != moves {
				t.Errorf("with %s the pallet is at %v", settings, motionOf(s, theBody).Position)
			}
		}

		s = movertest.Start(t, plain(t, kind), hz, at(0, 0, standing), floor(), ball(t, 11, 0.45, v(300, 5, 11), v(0, 0, 0)))
		s.Head(0)
		s.Wait(1.5)
		if moved := motionOf(s, theBody).Position.Distance(v(300, 5, 11)); moved < 150 || s.Position().X() < 700 {
			t.Errorf("the ball has moved %g cm, and the character is at %g", moved, s.Position().X())
		}
	})
}

func TestAPhysicsDrivenCharacterMovesAsAKinematicOneAwayFromBodies(t *testing.T) {
	pieces := []world.Piece{floor(), stairs(5, 20, 40), wall(t, v(900, -900, 0), v(700, 900, 0))}
	scenes := [...]*movertest.Scene{
		movertest.Start(t, plain(t, "physics_driven: false"), 60, at(-200, 0, standing), pieces...),
		movertest.Start(t, plain(t, "physics_driven: true"), 60, at(-200, 0, standing), pieces...),
	}
	for tick := range 400 {
		for _, s := range scenes {
			s.Head(float64(tick / 100 * 50))
			s.Hold(mover.Jump, tick%70 == 0)
			if s.Hold(mover.Crouch, tick%150 > 120); tick == 250 {
				s.Teleport(mgl64.Vec3{-500, 0, 300})
			}
			s.Step()
		}
		if a, b := scenes[0].Position(), scenes[1].Position(); a != b {
			t.Fatalf("tick %d: %v and %v", tick, a, b)
		}
	}
	if body, ok := scenes[1].Sim.Bodies().Body(1<<32 + 1); !ok || body.Mass != 100 || body.Position.Distance(scenes[1].State().Position()) > 20 {
		t.Errorf("its body is %+v", body)
	}
}

func TestAHeavyPhysicsDrivenCharacterShovesALightOne(t *testing.T) {
	shoved := func(pusher, pushed string) float64 {
		s := movertest.Start(t, plain(t, pusher), 60, at(0, 0, standing), floor())
		other, err := s.Sim.Join(plain(t, pushed), at(300, 0, standing))
		check(t, err)
		s.Head(0)
		s.Wait(3)
		return other.Position().X() - 300
	}
	const light, heavy = "physics_driven: true, mass: 50", "physics_driven: true, mass: 400"
	if far, little, none := shoved(heavy, light), shoved(light, heavy), shoved(heavy, "mass: 50"); far < 300 || little > 10 || none != 0 {
		t.Errorf("the light one moves %g cm, the heavy one %g, and a kinematic one %g", far, little, none)
	}
}

func TestAnEffectAndARadialImpulseReachBodies(t *testing.T) {
	set := cmc(t, `
probes: {ahead: {toward: forward, reach: 300}}
actions:
  kick: {do: [{push_body: {probe: ahead, velocity: [0, 0, 500]}}]}
  blast: {do: [{layer: {type: radial_impulse, center: feet, radius: 400, strength: 700, push: true, horizontal: true, duration: 0.1}}]}`)
	s := movertest.Start(t, set, 60, at(0, 0, standing), floor(), crate(t, 20, 200), crate(t, 500, -200), crate(t, 20, 900))
	s.Wait(1)
	check(t, s.Trigger("kick", nil))
	s.Step()
	near(t, "the kick", motionOf(s, theBody).Velocity.Z, 500, 1)
	s.Wait(3)
	check(t, s.Trigger("blast", nil))
	s.Wait(0.05)
	for id, want := range map[world.BodyID]float64{2: 700, 3: -700, 4: 0} {
		near(t, "the blast", motionOf(s, id).Velocity.X, want, 10)
	}
}

func TestASurfacesFrictionCountsForBodies(t *testing.T) {
	ice := floor()
	ice.Tag = "ice"
	b := block(v(30, 30, 30), 20, v(0, 500, 30))
	b.Velocity = v(400, 0, 0)
	s := movertest.Start(t, cmc(t, "surfaces: {ice: {friction: 0.25}}"), 60, at(0, 0, standing), ice, rigid(t, b))
	s.Wait(4)
	want := 400 * 400 / (2 * 980 * 0.6 * 0.25)
	near(t, "its slide", motionOf(s, theBody).Position.X, want, 0.03*want)
}

func TestBodiesFeelTheSameSurfacesWhoeverJoinsFirst(t *testing.T) {
	ice, grate := floor(), box(v(-900, 400, 100), v(900, 600, 110))
	ice.Tag, grate.Tag = "ice", "grate"
	sliding, thrown := block(v(30, 30, 30), 20, v(0, -500, 30)), block(v(30, 30, 30), 20, v(0, 500, 30))
	sliding.Velocity, thrown.Velocity = v(400, 0, 0), v(0, 0, 600)
	sets := []*mover.Set{
		cmc(t, "surfaces: {ice: {steppable: false}, grate: {friction: 2}}"),
		cmc(t, "surfaces: {ice: {friction: 0.25}, grate: {one_way: true}}"),
		cmc(t, "surfaces: {ice: {friction: 0.8}}"),
	}
	for first := range sets {
		s := movertest.Start(t, sets[first], 60, at(0, 0, standing), ice, rigid(t, sliding), rigid(t, thrown), grate)
		for i := 1; i < len(sets); i++ {
			_, err := s.Sim.Join(sets[(first+i)%len(sets)], at(-200*float64(i), 0, standing))
			check(t, err)
		}
		s.Wait(4)
		want := 400 * 400 / (2 * 980 * 0.6 * 0.25)
		near(t, "one crate's slide", motionOf(s, theBody).Position.X, want, 0.03*want)
		near(t, "the height of one that was thrown up through a grate", motionOf(s, theBody+1).Position.Z, 140, 0.5)
	}
}

func TestWhatFallsOnAHeadStopsOrCrushes(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		for mass, crushes := range map[float64]bool{50: false, 20_000: true} {
			s := movertest.Start(t, plain(t, kind), hz, at(0, 0, standing), floor(), rigid(t, block(v(150, 150, 10), mass, v(0, 0, 300))))
			s.Wait(0.7)
			crushed := len(s.Seen(mover.EventCrushed)) > 0
			if crushes && !crushed && motionOf(s, theBody).Position.Z < 160 || !crushes && (crushed || s.Position().Vec2().Len() > 5) {
				t.Errorf("under %g kg it is at %v, crushed: %v", mass, s.Position(), crushed)
			}
		}
	})
}

func TestAPlatformPushesACrateThroughACharacter(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		s := movertest.Start(t, plain(t, kind), hz, at(0, 0, standing), floor(), rigid(t, block(v(30, 200, 60), 20, v(100, 0, 60))),
			moving(box(v(-100, -400, 0), v(-50, 400, 300)), v(1000, 0, 0), 100))
		s.Wait(4)
		if p := s.Position(); len(s.Seen(mover.EventCrushed)) > 0 || math.Abs(p.Y()) > 20 || motionOf(s, theBody).Position.X < p.X()+50 {
			t.Errorf("it is at %v and the crate at %v, after %d crushes", p, motionOf(s, theBody).Position, len(s.Seen(mover.EventCrushed)))
		}
	})
}

func TestATumblingBodyFlingsNobody(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		for x := -60.0; x <= 60; x += 20 {
			s := movertest.Start(t, plain(t, kind), hz, at(x, 10, 300), floor(), ball(t, 60, 1.5, v(0, 0, 60), v(0, 0, 0)))
			for range s.Run(3) {
				if moved := s.State().Proxy(1).Moved; moved.Flatten(v(0, 0, 1)).Len()*hz > 700 || motionOf(s, theBody).Velocity.Len() > 1500 {
					t.Fatalf("from %g it moves by %v, and the ball at %v", x, moved, motionOf(s, theBody).Velocity)
				}
			}
		}
	})
}

func TestAConveyorCarriesABody(t *testing.T) {
	belt := floor()
	belt.Tag = "belt"
	s := movertest.Start(t, cmc(t, "surfaces: {belt: {velocity: [200, 0, 0]}}"), 60, at(0, 500, standing), belt, crate(t, 20, 0))
	s.Wait(2)
	near(t, "its speed", motionOf(s, theBody).Velocity.X, 200, 1)
}

func TestAMantleNeitherChasesABallNorPushesItsCrate(t *testing.T) {
	set := loadSet(t, "version: 1\nextends: parkour")
	for jumpAt := 0.3; jumpAt < 1; jumpAt += 0.05 {
		s := movertest.Start(t, set, 60, at(0, 0, 92), floor(), ball(t, 30, 2, v(250, 0, 30), v(0, 0, 0)))
		s.Head(0)
		s.Wait(jumpAt)
		s.Hold(mover.Jump, true)
		for range s.Run(1.5) {
			if speed := motionOf(s, theBody).Velocity.Len(); speed > 1500 {
				t.Fatalf("after a jump at %.2f s the ball goes at %.0f cm/s", jumpAt, speed)
			}
		}
	}
	s := movertest.Start(t, set, 60, at(0, 0, 92), floor(), rigid(t, block(v(100, 100, 110), 1400, v(250, 0, 110))))
	s.Head(0)
	s.Hold(mover.Jump, true)
	for range s.Run(2) {
		if s.State().Floor().Body == theBody {
			near(t, "the crate", motionOf(s, theBody).Position.X, 250, 5)
			return
		}
	}
	t.Errorf("it is %s at %v", s.Mode(), s.Position())
}

func TestAHeavyCrateIsPushedThroughLightOnes(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		for mass, moves := range map[float64]bool{200: true, 3000: false} {
			s := movertest.Start(t, plain(t, kind), hz, at(0, 0, standing), floor(), crate(t, mass, 230), crate(t, 1, 165), crate(t, 2, 100))
			s.Head(0)
			s.Wait(3)
			if moved := motionOf(s, theBody).Position.X - 230; moves && moved < 500 || !moves && moved > 2 {
				t.Errorf("%g kg moves %.1f cm", mass, moved)
			}
			near(t, "the row's length", motionOf(s, theBody).Position.X-s.Position().X(), 184, 3)
		}
	})
}

func TestAFastBallGivesACharacterItsShareOfTheMomentum(t *testing.T) {
	kinematicAndDriven(t, func(t *testing.T, hz float64, kind string) {
		for _, mass := range []float64{20, 100, 800} {
			b := physics.NewBody(physics.Shape{Kind: physics.Sphere, Radius: 60}, mass, v(-200, 0, standing))
			b.Velocity, b.Friction = v(1500, 0, 0), 0
			s := movertest.Start(t, plain(t, kind), hz, at(0, 0, standing), floor(), rigid(t, b))
			s.Wait(0.3)
			struck, share := s.Seen(mover.EventStruck), 1500*mass/(mass+100)
			if len(struck) == 0 {
				t.Fatalf("%g kg does not strike it", mass)
			}
			near(t, fmt.Sprintf("the speed from %g kg", mass), struck[0].Value, share, 0.1*share)
		}
	})
}
