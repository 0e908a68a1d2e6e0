package physicstest

import (
	"fmt"
	"math/rand/v2"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
)

func jointTests() []test {
	return []test{
		{"ADoorSwingsToItsLimitsAndDoesNotSag", door},
		{"AConeLimitsSwingAndTwist", cone},
		{"ARagdollHoldsTogetherAndSleeps", ragdollFalls},
		{"ARemovedJointLetsGo", removedJoint},
	}
}

func door(t harness) {
	for _, hz := range tickRates() {
		s := t.scene(hz, t.floor())
		id := s.add(box(geom.V(3, 50, 104), 30, geom.V(0, 50, 106)))
		s.join(physics.Joint{Kind: physics.Hinge, Body: id, Axis: geom.V(0, 0, 1), Limited: true, Min: -40, Max: 100})
		for _, swing := range [...]struct{ impulse, limit float64 }{{1e6, 100}, {-1e6, -40}} {
			t.must(s.Push(id, physics.Impulse{Angular: geom.V(0, 0, swing.impulse)}))
			farthest := 0.0
			for range s.during(1) {
				at := s.at(id)
				farthest = max(farthest, geom.Atan2(-at.X, at.Y)/swing.limit)
				t.near(fmt.Sprintf("at %d Hz the door's height", hz), at.Z, 106, 0.5)
			}
			t.near(fmt.Sprintf("at %d Hz the door's widest angle", hz), geom.Mul(farthest, swing.limit), swing.limit, 2)
		}
	}
}

func cone(t harness) {
	s := t.scene(60)
	b := physics.NewBody(capsule(8, 40), 5, geom.V(0, 0, 40))
	b.Spin = geom.V(20, 10, 300)
	id := s.add(b)
	s.join(physics.Joint{Kind: physics.Cone, Body: id, Axis: geom.V(0, 0, 1), Swing: 30, Limited: true, Min: -10, Max: 20})
	swing, twist := 0.0, 0.0
	for range s.during(3) {
		q := s.motion(id).Rotation
		swing, twist = max(swing, geom.Acos(q.Rotate(geom.V(0, 0, 1)).Z)), max(twist, 2*geom.Atan2(q.Z, q.W))
	}
	t.near("the widest swing", swing, 30, 1)
	t.near("the widest twist", twist, 20, 1)
}

// ragdoll adds a figure of 11 bodies, and returns its joints.
func (s *scene) ragdoll(feet, velocity, spin geom.Vec3) (joints []physics.Joint) {
	add := func(radius, mass, y, bottom, top float64) physics.BodyID {
		b := physics.NewBody(capsule(radius, geom.Mul(top-bottom, 0.5)), mass, feet.Add(geom.V(0, y, geom.Lerp(bottom, top, 0.5))))
		b.Velocity, b.Spin = velocity.Add(spin.Cross(b.Position.Sub(feet)).Scale(1/57.3)), spin
		return s.add(b)
	}
	hang := func(id, from physics.BodyID, y, z float64, j physics.Joint) physics.BodyID {
		j.Body, j.To, j.At, j.Limited, j.Friction = id, from, feet.Add(geom.V(0, y, z)), true, 1e4
		s.join(j)
		joints = append(joints, j)
		return id
	}
	ball := func(swing float64) physics.Joint {
		return physics.Joint{Kind: physics.Cone, Axis: geom.V(0, 0, 1), Swing: swing, Min: -25, Max: 25}
	}
	hinge := func(low, high float64) physics.Joint {
		return physics.Joint{Kind: physics.Hinge, Axis: geom.V(0, 1, 0), Min: low, Max: high}
	}
	pelvis := add(13, 14, 0, 85, 115)
	chest := hang(add(14, 24, 0, 110, 152), pelvis, 0, 112, ball(30))
	hang(add(10, 5, 0, 153, 176), chest, 0, 153, ball(40))
	for _, side := range [...]float64{-1, 1} {
		hip, shoulder := geom.Mul(side, 10), geom.Mul(side, 21)
		thigh := hang(add(8, 9, hip, 46, 92), pelvis, hip, 90, ball(70))
		hang(add(6, 5, hip, 0, 50), thigh, hip, 48, hinge(0, 140))
		arm := hang(add(5, 2.5, shoulder, 116, 148), chest, shoulder, 145, ball(100))
		hang(add(4, 1.5, shoulder, 80, 120), arm, shoulder, 118, hinge(-140, 0))
	}
	return joints
}

func ragdollFalls(t harness) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 12 {
		hz := tickRates()[i%3]
		s := t.scene(hz, t.floor(), block(geom.V(200, -500, 0), geom.V(300, 500, 60)))
		joints := s.ragdoll(geom.V(0, 0, 30), scatter(r, 200).Add(geom.V(600, 0, 200)), scatter(r, 150))
		centers := map[physics.BodyID]geom.Vec3{}
		for _, id := range s.Bodies(nil) {
			centers[id] = s.at(id)
		}
		widest := 0.0
		for range s.during(10) {
			for _, j := range joints {
				anchor := func(id physics.BodyID) geom.Vec3 { return s.motion(id).Apply(j.At.Sub(centers[id])) }
				widest = max(widest, anchor(j.Body).Distance(anchor(j.To)))
			}
		}
		t.near(fmt.Sprintf("at %d Hz the widest gap in a joint", hz), widest, 0, 2)
		s.wantAllAsleep()
	}
}

func removedJoint(t harness) {
	s := t.scene(60, t.floor())
	upper, lower := s.add(crate(5, geom.V(0, 0, 300))), s.add(crate(5, geom.V(0, 0, 260))) // they overlap
	s.join(physics.Joint{Kind: physics.Cone, Body: upper, At: geom.V(0, 0, 330), Axis: geom.V(0, 0, 1), Swing: 180})
	s.join(physics.Joint{Kind: physics.Cone, Body: lower, To: upper, At: geom.V(0, 0, 280), Axis: geom.V(0, 0, 1), Swing: 180})
	s.run(2)
	s.wantAllAsleep()
	t.near("the lower crate's drift", s.at(lower).Distance(geom.V(0, 0, 260)), 0, 0.5)
	t.must(s.RemoveJoint(physics.JointID(upper)))
	s.run(0.5)
	t.near("its fall", 260-s.at(lower).Z, gravity/8, 5)
	if t.must(s.RemoveBody(upper)); s.RemoveJoint(physics.JointID(lower)) == nil {
		t.Error("a joint has outlived its body")
	}
	s.run(2)
	t.near("its height", s.at(lower).Z, 30, 0.5)
}
