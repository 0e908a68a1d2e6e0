package mover

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// LimbCount is how many bodies a ragdoll has.
const LimbCount = 11

// Limb is one body of a ragdoll: a capsule along its own Z. In a figure that stands straight with its
// arms down, every limb has the character's rotation.
type Limb struct {
	Name string
	Body world.BodyID
	geom.Pose
	Radius, HalfHeight float64
}

// LimbBody returns the body of a character's limb, from 0, the pelvis, to [LimbCount] - 1.
// [CharacterOf] gives the character back.
func LimbBody(id ID, limb int) world.BodyID {
	return id.body() + world.BodyID(limb+1)*collide.FirstBody
}

// LimbName returns the name of the limb that a body is, or "".
func LimbName(body world.BodyID) string {
	if i := body/collide.FirstBody - 2; i < LimbCount {
		return figure()[i].name
	}
	return ""
}

// Ragdoll appends the character's limbs, the pelvis first, or nothing if it is not a ragdoll.
func (c *Component) Ragdoll(into []Limb) []Limb {
	for i := 0; i < LimbCount && c.state.has(flagLimp); i++ {
		id := LimbBody(c.id, i)
		if body, ok := c.sim.Bodies().Body(id); ok {
			into = append(into, Limb{LimbName(id), id, body.Pose, body.Shape.Radius, body.Shape.HalfHeight})
		}
	}
	return into
}

// bone is a limb of a figure that is 1 tall, stands on the origin and faces X.
type bone struct {
	name            string
	parent          int
	side            float64 // to the left
	joint, end      float64 // the heights of the joint to its parent, and of its other end
	radius, mass    float64 // the mass is a share of the whole
	swing, min, max float64 // degrees; with no swing it is a hinge about the left axis, and else they limit the twist
	bend            float64 // how far it starts pitched, for each degree of the crouch
}

func figure() [LimbCount]bone {
	return [...]bone{
		{"pelvis", -1, 0, 0.50, 0.60, 0.075, 0.20, 0, 0, 0, 0.6},
		{"chest", 0, 0, 0.62, 0.80, 0.085, 0.28, 35, -25, 25, 1},
		{"head", 1, 0, 0.87, 0.97, 0.06, 0.08, 40, -50, 50, 1},
		{"left_upper_arm", 1, 0.125, 0.81, 0.64, 0.03, 0.035, 100, -45, 45, 0.3},
		{"left_forearm", 3, 0.125, 0.63, 0.43, 0.028, 0.03, 0, -140, 0, -0.7},
		{"right_upper_arm", 1, -0.125, 0.81, 0.64, 0.03, 0.035, 100, -45, 45, 0.3},
		{"right_forearm", 5, -0.125, 0.63, 0.43, 0.028, 0.03, 0, -140, 0, -0.7},
		{"left_thigh", 0, 0.055, 0.49, 0.28, 0.045, 0.10, 100, -25, 25, -1},
		{"left_shin", 7, 0.055, 0.27, 0.015, 0.035, 0.055, 0, 0, 140, 0.9},
		{"right_thigh", 0, -0.055, 0.49, 0.28, 0.045, 0.10, 100, -25, 25, -0.9},
		{"right_shin", 9, -0.055, 0.27, 0.015, 0.035, 0.055, 0, 0, 140, 1},
	}
}

func (b *bone) center() geom.Vec3 { return geom.V(0, b.side, geom.Mul(0.5, b.joint+b.end)) }

// matchRagdoll builds a character's ragdoll, or passes on to it what the tick has done to the character.
func (sim *Sim) matchRagdoll(c *Component, at Time) {
	b, s := &sim.bodies, &c.state
	pelvis, built := b.engine.Motion(LimbBody(c.id, 0))
	if !built {
		if b.admits(c, LimbCount) {
			sim.buildRagdoll(c, at)
		} else {
			s.velocity = geom.Vec3{}
		}
		return
	}
	offset, gained := s.position.Sub(pelvis.Position), s.velocity.Sub(pelvis.Velocity)
	if offset.IsZero() && gained.IsZero() {
		return
	}
	view := sim.viewForBodies(at, c.set.oneWay)
	for i := range LimbCount {
		limb, _ := b.engine.Body(LimbBody(c.id, i))
		limb.Position, limb.Velocity = limb.Position.Add(offset), limb.Velocity.Add(gained).ClampLen(physics.MaxSpeed)
		if !offset.IsZero() && shortOfWalls(view, s.position, limb.Position, limb.Shape.Radius) != limb.Position {
			sim.poseRagdoll(c, at) // it has no room to lie as it did
			break
		}
		_ = b.engine.SetMotion(LimbBody(c.id, i), limb.Motion) // out of the engine's range it stays, and so does the character
	}
	sim.followPelvis(c)
}

// shortOfWalls draws a limb that is put somewhere towards its character, so that it does not start beyond a wall.
func shortOfWalls(view *world.View, from, to geom.Vec3, radius float64) geom.Vec3 {
	var hit world.Hit
	if out := to.Sub(from); view.Ray(from, out.AddScaled(out.Unit(), radius), &hit) {
		return from.AddScaled(out, hit.Fraction)
	}
	return to
}

// floatRagdoll gives the limbs that are in water what their size does not, of the character's buoyancy.
func (sim *Sim) floatRagdoll(c *Component) {
	const (
		breath  = 1.15 // so that a character who neither sinks nor rises comes up
		fastest = 100  // cm/s
	)
	b, p, up := &sim.bodies, c.set.pressureOf(&c.state), geom.Vec3{Z: 1}
	if p.Force <= 0 || !c.state.has(flagLimp) {
		return
	}
	view := sim.viewForBodies(sim.now, c.set.oneWay)
	for i := range LimbCount {
		limb, _ := b.engine.Body(LimbBody(c.id, i))
		b.volumes = view.Volumes(limb.Position, b.volumes[:0])
		water, radius := firstWater(b.volumes), limb.Shape.Radius
		if water == nil {
			continue
		}
		volume := math.Pi * radius * radius * (geom.Mul(2, limb.Shape.HalfHeight) - geom.Mul(2.0/3, radius))
		if lift := geom.Mul(breath, p.Force*limb.Mass/p.Mass) - geom.Mul(volume, physics.WaterDensity*standardGravity); lift > 0 {
			b.step.Drives = append(b.step.Drives, physics.Drive{
				Body: LimbBody(c.id, i), Velocity: up.Scale(fastest), MaxLift: lift * min(water.Depth(limb.Position, up)/radius, 1),
			})
		}
	}
}

func (sim *Sim) followPelvises() {
	b := &sim.bodies
	first, _ := slices.BinarySearch(b.owned, LimbBody(0, 0))
	for _, id := range b.owned[first:] {
		if id >= LimbBody(0, 1) {
			return
		}
		sim.followPelvis(sim.Character(ID(id)))
	}
}

func (sim *Sim) followPelvis(c *Component) {
	if m, ok := sim.bodies.engine.Motion(LimbBody(c.id, 0)); ok && collide.InBounds(m.Position) {
		c.state.position, c.state.velocity = m.Position, m.Velocity
		c.state.flags |= flagLimp
	}
}

// buildRagdoll joins the limbs as they are in a straight figure, and then bends it to the character's height.
func (sim *Sim) buildRagdoll(c *Component, at Time) {
	const jointFriction = 0.1 // of the torque that holds a limb out level
	b, s, bones := &sim.bodies, &c.state, figure()
	p := c.set.pressureOf(s)
	height := p.figureHeight()
	var joints [LimbCount - 1]physics.Joint
	for i := range bones {
		bone, id := &bones[i], LimbBody(c.id, i)
		length, radius := math.Abs(bone.joint-bone.end)*height, bone.radius*height
		limb := physics.NewBody(physics.Shape{Kind: physics.Capsule, Radius: radius, HalfHeight: max(geom.Mul(0.5, length)+geom.Mul(0.3, radius), radius)}, bone.mass*p.Mass, bone.center().Scale(height))
		limb.Group, limb.RollingFriction, limb.SpinDamping = uint64(c.id.body()), 0.2, 1.5
		if b.addOwned(id, limb); i > 0 {
			joints[i-1] = physics.Joint{
				Kind: physics.Cone, Body: id, To: LimbBody(c.id, bone.parent), At: geom.V(0, bone.side, bone.joint).Scale(height), Axis: geom.Vec3{Z: 1},
				Swing: bone.swing, Limited: true, Min: bone.min, Max: bone.max, Friction: jointFriction * limb.Mass * standardGravity * length / 2,
			}
			if bone.swing == 0 {
				joints[i-1].Kind, joints[i-1].Axis = physics.Hinge, geom.Vec3{Y: 1}
			}
		}
	}
	b.failed = cmp.Or(b.failed, b.addJoints(joints[:]))
	sim.poseRagdoll(c, at)
	sim.followPelvis(c)
}

func (p *pressure) figureHeight() float64 {
	const least = 10 // cm
	return geom.Clamp(p.Height, least, collide.MaxSize)
}

func (sim *Sim) poseRagdoll(c *Component, at Time) {
	const leastCrouch, mostCrouch = 12, 65 // degrees; with straight knees it would stand for a while
	s, bones, height := &c.state, figure(), c.set.pressureOf(&c.state).figureHeight()
	share := min(2*s.HalfHeight()/height, 1)
	crouch := geom.Clamp(geom.Atan2(math.Sqrt(1-geom.Mul(share, share)), share), leastCrouch, mostCrouch)
	var poses [LimbCount]geom.Pose
	for i := range bones {
		bone, pose := &bones[i], &poses[i]
		pose.Rotation = geom.AxisAngle(geom.Vec3{Y: 1}, bone.bend*crouch)
		if i > 0 {
			joint := geom.V(0, bone.side, bone.joint)
			pose.Position = poses[bone.parent].Apply(joint.Sub(bones[bone.parent].center())).Add(pose.Rotation.Rotate(bone.center().Sub(joint)))
		}
	}
	shin := &bones[LimbCount-1]
	sole := poses[LimbCount-1].Apply(geom.V(0, 0, -shin.center().Z))
	frame := geom.Pose{Position: s.Feet(), Rotation: geom.FromBasis(s.forward, s.up)}
	view := sim.viewForBodies(at, c.set.oneWay)
	for i, pose := range poses {
		center := shortOfWalls(view, s.position, frame.Apply(pose.Position.Sub(geom.V(0, 0, sole.Z)).Scale(height)), bones[i].radius*height)
		m := physics.Motion{Pose: geom.Pose{Position: center, Rotation: frame.Rotation.Mul(pose.Rotation)}, Velocity: s.velocity.ClampLen(physics.MaxSpeed)}
		sim.bodies.failed = cmp.Or(sim.bodies.failed, bodyError(c.id.body(), sim.bodies.engine.SetMotion(LimbBody(c.id, i), m)))
	}
}
