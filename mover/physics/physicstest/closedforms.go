package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// closedForm is a scene whose outcome can be worked out by hand.
type closedForm struct {
	name, caption string
	measure       func(t harness, hz int) (got, want float64)
}

func closedForms() []closedForm {
	return []closedForm{
		{"SlidingDistance", "A crate slides from 500 cm/s, cm", func(t harness, hz int) (float64, float64) { return slide(t, hz, "", 1) }},
		{"SlidingDistanceOnIce", "The same on ice, cm", func(t harness, hz int) (float64, float64) { return slide(t, hz, "ice", iceFriction) }},
		{"SlopeThatStartsASlide", "The slope on which it starts to slide, degrees", slipAngle},
		{"BounceHeight", "A ball bounces after a drop of 3 m, cm", bounceHeight},
		{"RollingSpeed", "A ball that skids at 700 cm/s rolls on, cm/s", rollingSpeed},
		{"RollingDistance", "A ball rolls to a stop, cm", rollingDistance},
		{"PendulumPeriod", "The period of a pendulum of 1.5 m, s", pendulumPeriod},
		{"SeesawBalance", "Where 20 kg balances 40 kg at 90 cm, cm", seesawBalance},
		{"RaftDraught", "The draught of a loaded raft, cm", raftDraught},
		{"BallDraught", "The draught of a beach ball, cm", ballDraught},
		{"WeightInContacts", "The load on the floor under two crates, kg", weightInContacts},
	}
}

func closedFormTests() (tests []test) {
	for _, form := range closedForms() {
		tests = append(tests, test{form.name, func(t harness) {
			for _, hz := range tickRates() {
				got, want := form.measure(t, hz)
				t.near(fmt.Sprintf("at %d Hz it", hz), got, want, 0.03*want)
			}
		}})
	}
	return tests
}

// Figure is what an engine gives in a scene, beside the closed form.
type Figure struct {
	Caption   string // which ends with the unit
	Got, Want float64
}

// Figures measures the scenes that have closed forms, at a tick rate. [Run] requires each to be within 3%.
func Figures(t *testing.T, newEngine func(physics.Config) (physics.Engine, error), hz int) (figures []Figure) {
	for _, form := range closedForms() {
		got, want := form.measure(harness{t, newEngine}, hz)
		figures = append(figures, Figure{form.caption, got, want})
	}
	return figures
}

func slide(t harness, hz int, tag string, factor float64) (got, want float64) {
	const speed = 500
	floor := t.floor()
	floor.Tag = tag
	s, b := t.scene(hz, floor), crate(20, geom.V(0, 0, 30))
	b.Velocity = geom.V(0.6*speed, 0.8*speed, 0)
	id := s.add(b)
	s.run(5)
	t.near("the crate's turn", s.turned(id), 0, 1)
	return s.at(id).Distance(b.Position), speed * speed / (2 * physics.DefaultFriction * gravity * factor)
}

// bisect returns where, between two values, a condition becomes true.
func bisect(low, high float64, holds func(float64) bool) float64 {
	for range 8 {
		if middle := geom.Lerp(low, high, 0.5); holds(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return geom.Lerp(low, high, 0.5)
}

func slipAngle(t harness, hz int) (got, want float64) {
	return bisect(20, 40, func(degrees float64) bool {
		slope, tilt := t.floor(), geom.AxisAngle(geom.V(0, 1, 0), degrees)
		slope.Pose.Rotation = tilt
		s, b := t.scene(hz, slope), crate(20, tilt.Rotate(geom.V(0, 0, 30)))
		b.Rotation = tilt
		id := s.add(b)
		s.run(2)
		return s.at(id).Distance(b.Position) > 2
	}), geom.Atan2(physics.DefaultFriction, 1)
}

func bounceHeight(t harness, hz int) (got, want float64) {
	const radius, drop, bounce = 20, 300, 0.6
	s, b := t.scene(hz, t.floor()), ball(radius, 2, geom.V(0, 0, radius+drop))
	b.Bounce = bounce
	id := s.add(b)
	for seconds := range s.during(1.6) {
		if seconds > 0.9 {
			got = max(got, s.at(id).Z-radius)
		}
	}
	return got, bounce * bounce * drop
}

func rollingSpeed(t harness, hz int) (got, want float64) {
	s, b := t.scene(hz, t.floor()), ball(20, 2, geom.V(0, 0, 20))
	b.Velocity, b.SpinDamping, b.RollingFriction = geom.V(700, 0, 0), 0, 0
	id := s.add(b)
	s.run(1)
	return s.motion(id).Velocity.X, 700 * 5 / 7
}

func rollingDistance(t harness, hz int) (got, want float64) {
	const speed, radius, friction = 200, 20, 0.1
	s, b := t.scene(hz, t.floor()), ball(radius, 2, geom.V(0, 0, radius))
	b.Velocity, b.Spin, b.SpinDamping, b.RollingFriction = geom.V(speed, 0, 0), geom.V(0, speed/radius*180/math.Pi, 0), 0, friction
	id := s.add(b)
	s.run(4)
	s.wantAllAsleep()
	return s.at(id).X, 0.7 * speed * speed / (friction * gravity)
}

func pendulumPeriod(t harness, hz int) (got, want float64) {
	const length, radius, degrees = 150, 10, 10
	s, bob := t.scene(hz), ball(radius, 5, geom.V(length*geom.Sin(degrees), 0, -length*geom.Cos(degrees)))
	bob.SpinDamping = 0
	id := s.add(bob)
	s.join(physics.Joint{Kind: physics.Hinge, Body: id, Axis: geom.V(0, 1, 0)})
	var crossings []float64
	before, widest := bob.Position.X, 0.0
	for seconds := range s.during(8.5) {
		x := s.at(id).X
		if before > 0 && x <= 0 {
			crossings = append(crossings, seconds+x/(before-x)/float64(hz))
		}
		if before = x; seconds > 6 {
			widest = max(widest, x)
		}
	}
	if len(crossings) < 4 {
		t.Fatalf("%d Hz: the pendulum swung %d times", hz, len(crossings))
	}
	t.near("the third swing's width", widest, bob.Position.X, 2)
	return (crossings[3] - crossings[0]) / 3, 2 * math.Pi * math.Sqrt((length+0.4*radius*radius/length)/gravity)
}

// seesaw adds a plank along X, whose top is 104 cm up.
func (s *scene) seesaw() physics.BodyID {
	plank := s.add(box(geom.V(250, 40, 4), 20, geom.V(0, 0, 100)))
	s.join(physics.Joint{Kind: physics.Hinge, Body: plank, At: geom.V(0, 0, 100), Axis: geom.V(0, 1, 0), Limited: true, Min: -15, Max: 15})
	return plank
}

// seesawBalance finds how far out 20 kg balances 40 kg at 90 cm.
func seesawBalance(t harness, hz int) (got, want float64) {
	return bisect(120, 220, func(arm float64) bool {
		s := t.scene(hz)
		plank := s.seesaw()
		s.add(crate(40, geom.V(-90, 0, 134)))
		s.add(crate(20, geom.V(arm, 0, 134)))
		s.run(0.5)
		return s.motion(plank).Rotation.Y > 0
	}), 180
}

func pool() world.Piece {
	return world.Piece{Region: &world.Region{Box: geom.Box{Min: geom.V(-1000, -1000, -500), Max: geom.V(1000, 1000, 0)}, Water: true}}
}

func raftDraught(t harness, hz int) (got, want float64) {
	s, b := t.scene(hz, pool()), box(geom.V(100, 75, 15), 300, geom.V(0, 0, 60))
	b.Rotation = geom.AxisAngle(geom.V(1, 0, 0), 20)
	raft := s.add(b)
	s.run(4)
	s.add(crate(60, s.at(raft).Add(geom.V(0, 0, 50))))
	s.run(6)
	t.near("the raft's tilt", s.turned(raft), 0, 1)
	s.wantAllAsleep()
	return 15 - s.at(raft).Z, 360 / (200 * 150 * physics.WaterDensity)
}

// ballDraught floats a beach ball, for which buoyancy is a very stiff spring.
func ballDraught(t harness, hz int) (got, want float64) {
	const radius, draught = 30.0, 2.0
	s := t.scene(hz, pool())
	id := s.add(ball(radius, math.Pi*draught*draught*(radius-draught/3)*physics.WaterDensity, geom.V(0, 0, -100)))
	s.run(10)
	s.wantAllAsleep()
	return radius - s.at(id).Z, draught
}

// weightInContacts returns the kg that the floor reports under two crates.
func weightInContacts(t harness, hz int) (got, want float64) {
	s := t.scene(hz, t.floor())
	lower := s.add(crate(20, geom.V(0, 0, 30)))
	upper := s.add(crate(10, geom.V(0, 0, 90)))
	s.run(0.3)
	for _, c := range s.Contacts(nil) {
		kg := geom.Mul(c.Impulse*c.Normal.Z, float64(hz)/gravity)
		switch {
		case c.Body == lower && c.Other == upper:
			t.near("the upper crate's push in kg", kg, -10, 0.3)
			t.near("its distance from the middle of the face", c.Point.Distance(geom.V(0, 0, 60)), 0, 1)
		case c.Body == lower && c.Piece == 1:
			got += kg
		default:
			t.Errorf("there is a stray contact: %+v", c)
		}
	}
	return got, 30
}
