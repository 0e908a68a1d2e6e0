package physicstest

import (
	"fmt"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
)

func characterTests() []test {
	return []test{
		{"AKinematicShapePushesAndBlocks", kinematicPush},
		{"NothingPressedIntoAWallGoesThrough", pressedIntoWall},
		{"ACrateOnAKinematicShapeFallsWhenItGoes", kinematicSupport},
		{"ADrivenBodyPushesByItsForce", drivenPush},
		{"ADrivenBodyWeighsOnItsGround", drivenWeight},
		{"ADriveWithNoBodyPushesAPoint", pointPush},
		{"ADriveWithNoBodyPressesAPointDown", pointPress},
	}
}

// walker returns a character at a place on the X axis, who walks along it.
func walker(x, speed float64) physics.Kinematic {
	return physics.Kinematic{ID: 9, Shape: capsule(34, 88), Pose: geom.Pose{Position: geom.V(x, 0, 90)}, Velocity: geom.V(speed, 0, 0)}
}

func kinematicPush(t harness) {
	s := t.scene(60, t.floor())
	id := s.add(box(geom.V(60, 60, 30), 20, geom.V(0, 0, 30)))
	s.run(1)
	s.step.Kinematics = []physics.Kinematic{walker(-200, 200)}
	s.run(2)
	t.near("the crate's place", s.at(id).X, 200+34+60, 2)
	if contacts := s.Contacts(nil); len(contacts) != 2 || contacts[0].Kinematic+contacts[1].Kinematic != 9 {
		t.Errorf("the contacts are %+v, want the floor and the character", contacts)
	}

	s = t.scene(60, t.floor())
	b := ball(20, 5, geom.V(0, 0, 120))
	b.Velocity, b.Bounce, s.step.Kinematics = geom.V(3000, 0, 0), 0.5, []physics.Kinematic{walker(300, 0)}
	id = s.add(b)
	s.run(0.2)
	t.near("the ball's rebound", s.motion(id).Velocity.X, -1500, 45)

	s = t.scene(60, t.floor())
	id, s.step.Kinematics = s.add(box(geom.V(60, 60, 30), 200, geom.V(0, 0, 30))), []physics.Kinematic{walker(-95, 20)}
	s.step.Kinematics[0].MaxForce = 100 * gravity
	s.run(1)
	t.near("the place of a crate that is too heavy", s.at(id).X, 0, 0.5)
}

func pressedIntoWall(t harness) {
	for _, hz := range tickRates() {
		for i, b := range append(everyShape(), box(geom.V(1, 40, 60), 0.5, geom.V(0, 0, 60)), ball(3, 0.1, geom.V(0, 0, 3))) {
			for _, speed := range [...]float64{100, 1200} {
				s := t.scene(hz, t.floor(), t.wall(100))
				id, k := s.add(b), walker(-150, speed)
				k.Shape, k.Friction = physics.Shape{Kind: physics.Box, Half: geom.V(34, 200, 90)}, 0.5
				s.step.Kinematics = []physics.Kinematic{k}
				for range s.during(3) {
					if k := &s.step.Kinematics[0]; k.Pose.Position.X+34+speed/float64(hz) > 100 {
						k.Velocity.X = (100 - 34 - k.Pose.Position.X) * float64(hz) // it goes right up to the wall
					}
					solid, _ := s.Body(id)
					if center := solid.Apply(geom.V(0, 0, float64(len(solid.Shape.Points))*25/16)); center.X >= 100 || center.Z <= 0 {
						t.Fatalf("%d Hz, %g cm/s: shape %d is through, at %v", hz, speed, i, center)
					}
				}
			}
		}
	}
}

func kinematicSupport(t harness) {
	s, k := t.scene(60, t.floor()), walker(0, 0)
	k.Shape, k.Friction = physics.Shape{Kind: physics.Box, Half: geom.V(34, 34, 90)}, 1
	s.step.Kinematics = []physics.Kinematic{k}
	id := s.add(crate(20, geom.V(0, 0, 220)))
	s.run(2)
	t.near("the crate's height", s.at(id).Z, 210, 0.5)
	s.step.Kinematics = nil
	s.run(2)
	t.near("its height afterwards", s.at(id).Z, 30, 0.5)
}

// driven adds a character of 100 kg, and drives it.
func (s *scene) driven(at geom.Vec3, d physics.Drive) physics.BodyID {
	b := physics.NewBody(capsule(34, 88), 100, at)
	b.LockRotation, b.Friction = true, 0
	d.Body = s.add(b)
	s.step.Drives = append(s.step.Drives, d)
	return d.Body
}

func drivenPush(t harness) {
	for _, hz := range tickRates() {
		for _, crate := range [...]struct{ mass, speed float64 }{{50, 300}, {400, 0}} {
			s := t.scene(hz, t.floor())
			id := s.driven(geom.V(-300, 0, 88), physics.Drive{Velocity: geom.V(300, 0, 0), MaxForce: 100 * 1500})
			s.add(box(geom.V(100, 100, 40), crate.mass, geom.V(0, 0, 40)))
			s.run(0.1)
			t.near(fmt.Sprintf("at %d Hz its early speed", hz), s.motion(id).Velocity.X, 150, 4.5)
			s.run(2)
			t.near(fmt.Sprintf("at %d Hz its speed behind %g kg", hz, crate.mass), s.motion(id).Velocity.X, crate.speed, 3)
			t.near("its tilt", s.turned(id), 0, 1e-6)
		}
	}
}

func drivenWeight(t harness) {
	s := t.scene(60)
	plank := s.seesaw()
	id := s.driven(geom.V(100, 0, 200), physics.Drive{Ground: plank, Point: geom.V(100, 0, 104), MaxLift: 100 * 3 * gravity})
	s.run(2)
	t.near("the seesaw's tilt", s.turned(plank), 15, 1)
	t.near("the speed of the character that hovers over it", s.motion(id).Velocity.Z, 0, 1)

	s = t.scene(60)
	id = s.driven(geom.Vec3{}, physics.Drive{Weightless: true})
	s.run(1)
	t.near("the fall of a weightless character", s.at(id).Z, 0, 1e-6)
}

func pointPush(t harness) {
	for _, crate := range [...]struct{ mass, speed float64 }{{50, 300}, {400, 0}} {
		s := t.scene(60, t.floor())
		id := s.add(box(geom.V(100, 100, 40), crate.mass, geom.V(0, 0, 40)))
		s.step.Drives = []physics.Drive{{Ground: id, Up: geom.V(-1, 0, 0), Velocity: geom.V(-300, 0, 0), MaxLift: 150_000, Point: geom.V(-100, 0, 40)}}
		for range s.during(1) {
			s.step.Drives[0].Point = s.at(id).Add(geom.V(-100, 0, 0))
		}
		t.near(fmt.Sprintf("the speed of %g kg", crate.mass), s.motion(id).Velocity.X, crate.speed, 3)
	}
}

func pointPress(t harness) {
	s := t.scene(60)
	plank := s.seesaw()
	s.step.Drives = []physics.Drive{{Ground: plank, Point: geom.V(100, 0, 104), Velocity: geom.V(0, 0, 50), MaxLift: 100 * gravity, MaxForce: 100}}
	s.run(2)
	t.near("the seesaw's tilt", s.turned(plank), 15, 1)
}
