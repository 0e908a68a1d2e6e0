package physicstest

import (
	"fmt"
	"math/rand/v2"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

func contactTests() []test {
	return []test{
		{"TenStackedCratesStandAndSleep", tenStackedCrates},
		{"AHeavyCrateRestsOnALightOne", heavyOnLight},
		{"FastBodiesDoNotPassAThinWall", fastBodies},
		{"AFastBallIsNotDeflectedByWhatItMisses", nearMiss},
		{"SeamsCatchNothing", seams},
		{"ACrateSlidesOntoARampAndStopsAtAKerb", rampAndKerb},
		{"APileOfEveryShapeComesToRestOnRoughGround", pile},
		{"BodiesRidePlatforms", platforms},
		{"AConveyorDragsABody", conveyor},
		{"ACollisionKeepsMomentum", momentum},
		{"AnImpulseOffCentreSpins", impulses},
	}
}

func tenStackedCrates(t harness) {
	for _, hz := range tickRates() {
		for _, neverSleep := range [...]bool{false, hz == 60} {
			s := t.scene(hz, t.floor())
			var places [10]geom.Vec3
			for i := range places {
				places[i] = geom.V(float64(i%3), float64(i%2), float64(30+60*i))
				b := crate(20, places[i])
				b.NeverSleep, b.Rotation = neverSleep, geom.AxisAngle(geom.V(0, 0, 1), float64(i%4*2))
				s.add(b)
			}
			s.run(60)
			for i, place := range places {
				t.near(fmt.Sprintf("at %d Hz the drift of crate %d", hz, i+1), s.at(physics.BodyID(i+1)).Distance(place), 0, 1)
			}
			if !neverSleep {
				s.wantAllAsleep()
			}
		}
	}
}

func heavyOnLight(t harness) {
	for _, hz := range tickRates() {
		for _, drop := range [...]float64{0, 30} {
			s := t.scene(hz, t.floor())
			light, heavy := s.add(crate(1, geom.V(0, 0, 30))), s.add(crate(50, geom.V(5, 3, 90+drop)))
			s.run(4)
			what := fmt.Sprintf("at %d Hz, after a drop of %g cm, the drift of the ", hz, drop)
			t.near(what+"light crate", s.at(light).Distance(geom.V(0, 0, 30)), 0, 1)
			t.near(what+"heavy crate", s.at(heavy).Distance(geom.V(5, 3, 90)), 0, 1)
			s.wantAllAsleep()
		}
	}
}

// between returns a seeded number.
func between(r *rand.Rand, low, high float64) float64 { return geom.Lerp(low, high, r.Float64()) }

func scatter(r *rand.Rand, most float64) geom.Vec3 {
	return geom.V(between(r, -most, most), between(r, -most, most), between(r, -most, most))
}

func fastBodies(t harness) {
	r := rand.New(rand.NewPCG(1, 1))
	bodies := append(everyShape(), ball(10, 1, geom.Vec3{}), box(geom.V(40, 20, 1), 1, geom.Vec3{}))
	for _, hz := range tickRates() {
		for i := range 10 * len(bodies) {
			s, b := t.scene(hz, t.floor(), t.wall(1000)), bodies[i%len(bodies)]
			b.Position, b.Rotation = scatter(r, 100).Add(geom.V(0, 0, 200)), geom.AxisAngle(scatter(r, 1), between(r, 0, 180))
			b.Velocity, b.Spin = scatter(r, 0.3).Add(geom.V(1, 0, 0)).Unit().Scale(10_000), scatter(r, 500)
			id := s.add(b)
			for range s.during(0.2) {
				if at := s.at(id); at.X > 1020 && at.Z < 1000 && at.Y > -1000 && at.Y < 1000 || at.Z < -40 {
					t.Fatalf("%d Hz: body %d got through, to %v", hz, i, at)
				}
			}
		}
	}
}

func nearMiss(t harness) {
	s, b := t.scene(60, block(geom.V(500, 14, 0), geom.V(600, 200, 500))), ball(10, 1, geom.V(0, 0, 300))
	b.Velocity = geom.V(10_000, 0, 0)
	id := s.add(b)
	s.run(0.2)
	t.near("its sideways speed", s.motion(id).Velocity.Y, 0, 1e-3)
}

// terrain returns a grid of triangles that face up and down by turns.
func (t harness) terrain(cells int, size float64, height func(x, y float64) float64) world.Piece {
	corner := func(i, j int) geom.Vec3 {
		x, y := geom.Mul(float64(i-cells/2), size), geom.Mul(float64(j-cells/2), size)
		return geom.V(x, y, height(x, y))
	}
	var triangles []geom.Triangle
	for i := range cells {
		for j := range cells {
			a, b, c, d := corner(i, j), corner(i+1, j), corner(i+1, j+1), corner(i, j+1)
			triangles = append(triangles, geom.Triangle{a, b, c}, geom.Triangle{a, d, c})
		}
	}
	mesh, err := world.NewMesh(triangles, nil)
	t.must(err)
	return world.Piece{Mesh: mesh}
}

func seams(t harness) {
	var tiles []world.Piece // whose sides are under the seams
	for x := -100; x < 1200; x += 50 {
		for y := -100 - x/50%2*30; y < 600; y += 100 {
			tiles = append(tiles, block(geom.V(float64(x), float64(y), -20), geom.V(float64(x+50), float64(y+100), 0)))
		}
	}
	floors := [][]world.Piece{{t.floor()}, {t.terrain(60, 40, func(_, _ float64) float64 { return 0 })}, tiles}
	for _, hz := range [...]int{30, 60} {
		for shape, b := range everyShape() {
			for _, b.Velocity = range [...]geom.Vec3{{X: 900}, {X: 600, Y: 250}, {X: 200, Y: 20}} {
				var want geom.Vec3
				for i, floor := range floors {
					s := t.scene(hz, floor...)
					id := s.add(b)
					for range s.during(1) {
						if rise := s.at(id).Z - b.Position.Z; rise > 0.3 {
							t.Fatalf("%d Hz: shape %d at %v cm/s hops %.2f cm on floor %d", hz, shape, b.Velocity, rise, i)
						}
					}
					if i == 0 {
						want = s.at(id)
					}
					t.near(fmt.Sprintf("at %d Hz and %v cm/s, shape %d's miss on floor %d", hz, b.Velocity, shape, i), s.at(id).Distance(want), 0, 1)
				}
			}
		}
	}
}

func rampAndKerb(t harness) {
	ramp := t.sheet(geom.V(200, -200, 0), geom.V(1200, -200, 150), geom.V(1200, 200, 150), geom.V(200, 200, 0))
	b := box(geom.V(30, 30, 10), 20, geom.V(0, 0, 10))
	b.Velocity, b.Friction = geom.V(500, 0, 0), 0
	s := t.scene(60, t.floor(), ramp)
	id, highest := s.add(b), 0.0
	for range s.during(4) {
		highest = max(highest, s.at(id).Z-10)
	}
	t.near("the climb", highest, 500*500/(2*gravity), 8)

	s, b.Velocity = t.scene(60, t.floor(), block(geom.V(200, -200, 0), geom.V(400, 200, 3))), geom.V(100, 0, 0)
	id = s.add(b)
	farthest := 0.0
	for range s.during(3) {
		farthest = max(farthest, s.at(id).X)
	}
	t.near("where the kerb stops it", farthest, 170, 2)
}

func bowl(x, y float64) float64 {
	return (geom.Mul(x, x)+geom.Mul(y, y))/3000 + geom.Mul(4*geom.Sin(x*1.7), geom.Cos(y*1.3))
}

// heap drops bodies of every shape.
func (s *scene) heap(n int) {
	r, shapes := rand.New(rand.NewPCG(2, 2)), everyShape()
	for i := range n {
		b := shapes[i%len(shapes)]
		b.Position = scatter(r, 8).Add(geom.V(float64(i%3*120-120), float64(i/3%3*120-120), float64(100+i/9*120)))
		b.Rotation, b.Bounce = geom.AxisAngle(scatter(r, 1), between(r, 0, 180)), geom.Mul(float64(i%3), 0.2)
		s.add(b)
	}
}

func pile(t harness) {
	s := t.scene(60, t.terrain(30, 50, bowl))
	s.heap(36)
	s.run(25)
	s.wantAllAsleep()
	for _, id := range s.Bodies(nil) {
		if at := s.at(id); at.Z < bowl(at.X, at.Y)-3 {
			t.Errorf("body %d is under the ground, at %v", id, at)
		}
	}
}

func platforms(t harness) {
	for _, motion := range [...]world.Motion{{Sway: geom.V(200, 0, 0), Period: 8}, {Sway: geom.V(0, 0, 200), Period: 5}, {Spin: 45}} {
		for _, hz := range tickRates() {
			platform := block(geom.V(-300, -300, -20), geom.V(300, 300, 0))
			platform.Motion = motion
			s, b := t.scene(hz, platform), crate(20, geom.V(150, 0, 30))
			b.Velocity, b.Spin = s.step.World.VelocityAt(1, b.Position, 1), geom.V(0, 0, motion.Spin)
			id := s.add(b)
			s.run(10)
			pose, _ := s.step.World.PoseAt(1, s.step.Until)
			t.near(fmt.Sprintf("at %d Hz on %+v the slip", hz, motion), pose.Unapply(s.at(id)).Distance(b.Position), 0, 2)
		}
	}
}

func momentum(t harness) {
	s, a, b := t.scene(60), ball(20, 3, geom.V(0, 0, 0)), ball(20, 1, geom.V(200, 0, 0))
	a.Velocity, a.Bounce = geom.V(1000, 0, 0), 1
	first, second := s.add(a), s.add(b)
	s.run(0.5)
	t.near("the heavy ball's speed", s.motion(first).Velocity.X, 500, 5)
	t.near("the light ball's speed", s.motion(second).Velocity.X, 1500, 15)

	s, a.Group, b.Group = t.scene(60), 7, 7
	first = s.add(a)
	s.add(b)
	s.run(0.5)
	t.near("the speed through a ball of its own group", s.motion(first).Velocity.X, 1000, 1)
}

func impulses(t harness) {
	s := t.scene(60)
	id := s.add(crate(10, geom.V(100, 0, 0)))
	t.must(s.Push(id, physics.Impulse{Linear: geom.V(0, 1000, 0), Point: geom.V(130, 0, 0), AtPoint: true}))
	t.near("the speed", s.motion(id).Velocity.Y, 100, 0.01)
	t.near("the spin", s.motion(id).Spin.Z, 286.48, 0.01) // 30 cm × 1000 over an inertia of 6000, in degrees
}

func conveyor(t harness) {
	belt := t.floor()
	belt.Tag = "belt"
	s := t.scene(60, belt)
	id := s.add(crate(20, geom.V(0, 0, 30)))
	s.run(2)
	t.near("its speed", s.motion(id).Velocity.Y, 200, 2)
}
