package physicstest

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	gravity     = 980.0
	iceFriction = 0.25
)

// tickRates are those at which the scenes that depend on one are run.
func tickRates() []int { return []int{30, 60, 240} }

// scene is an engine, a level and a clock.
type scene struct {
	physics.Engine
	t    harness
	hz   int
	step physics.Step // the last, whose lists the next has too
	last physics.BodyID
}

func (t harness) scene(hz int, pieces ...world.Piece) *scene {
	t.Helper()
	w, err := world.New(pieces...)
	t.must(err)
	e, err := t.newEngine(physics.Config{Gravity: geom.V(0, 0, -gravity), Friction: func(tag world.Tag) float64 {
		if tag == world.TagOf("ice") {
			return iceFriction
		}
		return 1
	}, Conveyor: func(tag world.Tag) (velocity geom.Vec3) {
		if tag == world.TagOf("belt") {
			velocity.Y = 200
		}
		return velocity
	}})
	t.must(err)
	return &scene{Engine: e, t: t, hz: hz, step: physics.Step{World: w}}
}

func (t harness) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// near fails the test unless a figure is within a tolerance of what it should be.
func (t harness) near(what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.5g, want %.5g ± %.2g", what, got, want, tolerance)
	}
}

func (s *scene) add(b physics.Body) physics.BodyID {
	s.t.Helper()
	s.last++
	s.t.must(s.AddBody(s.last, b))
	return s.last
}

// join adds a joint under the id of its body.
func (s *scene) join(j physics.Joint) {
	s.t.Helper()
	s.t.must(s.AddJoint(physics.JointID(j.Body), j))
}

func (s *scene) tickTime() world.Time { return world.Second / world.Time(s.hz) }

// tick steps once, and moves the kinematic shapes on.
func (s *scene) tick() {
	s.step.From, s.step.Until = s.step.Until, s.step.Until+s.tickTime()
	s.Step(s.step)
	for i := range s.step.Kinematics {
		k := &s.step.Kinematics[i]
		k.Pose.Position = k.Pose.Position.AddScaled(k.Velocity, 1/float64(s.hz))
	}
}

// during steps for a time, and yields the seconds gone after each tick.
func (s *scene) during(seconds float64) func(yield func(float64) bool) {
	return func(yield func(float64) bool) {
		for i := range int(math.Round(seconds * float64(s.hz))) {
			if s.tick(); !yield(float64(i+1) / float64(s.hz)) {
				return
			}
		}
	}
}

func (s *scene) run(seconds float64) {
	for range s.during(seconds) {
	}
}

// edit changes the level in the next tick.
func (s *scene) edit(e world.Edit) {
	s.t.Helper()
	s.t.must(world.Editor{World: s.step.World}.Apply(s.step.Until, s.step.Until+s.tickTime(), e))
}

func (s *scene) motion(id physics.BodyID) physics.Motion {
	s.t.Helper()
	m, ok := s.Motion(id)
	if !ok {
		s.t.Fatalf("body %d is gone", id)
	}
	return m
}

func (s *scene) at(id physics.BodyID) geom.Vec3 { return s.motion(id).Position }

// turned returns the degrees between a body's rotation and none.
func (s *scene) turned(id physics.BodyID) float64 {
	return s.motion(id).Rotation.AngleTo(geom.Identity())
}

func (s *scene) wantAllAsleep() {
	s.t.Helper()
	if awake := s.Awake(nil); len(awake) > 0 {
		s.t.Errorf("%d Hz: bodies %v are awake; the first has %+v", s.hz, awake, s.motion(awake[0]))
	}
}

func block(from, to geom.Vec3) world.Piece {
	return world.Piece{Mesh: world.BoxMesh(geom.Box{Min: from, Max: to})}
}

// sheet returns a quad with no thickness.
func (t harness) sheet(a, b, c, d geom.Vec3) world.Piece {
	mesh, err := world.NewMesh([]geom.Triangle{{a, b, c}, {a, c, d}}, nil)
	t.must(err)
	return world.Piece{Mesh: mesh}
}

func (t harness) floor() world.Piece {
	return t.sheet(geom.V(-5000, -4000, 0), geom.V(5000, -4000, 0), geom.V(5000, 6000, 0), geom.V(-5000, 6000, 0))
}

// wall returns a sheet across the X axis.
func (t harness) wall(x float64) world.Piece {
	return t.sheet(geom.V(x, -1000, 0), geom.V(x, 1000, 0), geom.V(x, 1000, 1000), geom.V(x, -1000, 1000))
}

func box(half geom.Vec3, mass float64, at geom.Vec3) physics.Body {
	return physics.NewBody(physics.Shape{Kind: physics.Box, Half: half}, mass, at)
}

// crate returns a cube with sides of 60 cm.
func crate(mass float64, at geom.Vec3) physics.Body { return box(geom.V(30, 30, 30), mass, at) }

func ball(radius, mass float64, at geom.Vec3) physics.Body {
	return physics.NewBody(physics.Shape{Kind: physics.Sphere, Radius: radius}, mass, at)
}

func capsule(radius, halfHeight float64) physics.Shape {
	return physics.Shape{Kind: physics.Capsule, Radius: radius, HalfHeight: halfHeight}
}

// drum returns an upright prism with eight sides, whose bottom is at its origin.
func drum(mass float64, at geom.Vec3) physics.Body {
	shape := physics.Shape{Kind: physics.Hull}
	for i := range 16 {
		sin, cos := geom.SinCos(float64(i / 2 * 45))
		shape.Points = append(shape.Points, geom.V(30*cos, 30*sin, float64(i%2*50)))
	}
	return physics.NewBody(shape, mass, at)
}

// everyShape returns a body of each kind, resting on the ground at the origin. The capsule lies along X.
func everyShape() []physics.Body {
	log := physics.NewBody(capsule(15, 50), 10, geom.V(0, 0, 15))
	log.Rotation = geom.AxisAngle(geom.V(0, 1, 0), 90)
	return []physics.Body{crate(20, geom.V(0, 0, 30)), ball(20, 5, geom.V(0, 0, 20)), log, drum(30, geom.Vec3{})}
}
