package mover

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// In the engine a character goes over its last move again, and ends the step where it now stands. It
// thus blocks what comes at it and enters nothing. What it pushes, it pushes with a drive.

const (
	// characterGroup keeps characters from touching in the engine. Their own sweeps keep them apart.
	characterGroup = uint64(collide.FirstBody)
	// maxLoad, in cm/s², times a body's mass is the most force that a character puts on it. Under
	// more, a light body would sink into the floor or the wall behind it.
	maxLoad = 30 * standardGravity
	// maxWeight is maxLoad for standing on a body, which more would squeeze out sideways.
	maxWeight = 10 * standardGravity
	// footFriction is the share of its weight with which a character grips a body that it stands on.
	footFriction = 0.4
	// maxResistance, in cm/s², times a kinematic character's mass is the most that it holds a body back with.
	maxResistance = 7500
)

// shove is a physics-driven character that pushes a body or another character in this step.
type shove struct {
	from, to         world.BodyID
	point, direction geom.Vec3
	before           geom.Vec3 // the velocity of the one that is pushed
}

// prepareCharacters gives the step its kinematic shapes and drives.
func (sim *Sim) prepareCharacters() {
	b := &sim.bodies
	b.awake, b.sets, b.shoves = b.engine.Awake(b.awake[:0]), b.sets[:0], b.shoves[:0]
	if len(b.awake) == 0 && !b.wanted && !sim.levelNearsBodies() {
		return // nothing can move
	}
	b.wanted = false
	for _, set := range b.otherSets {
		b.addSurfaces(set)
	}
	for _, c := range sim.characters {
		s := &c.state
		b.addSurfaces(c.set)
		switch {
		case s.has(flagDriven):
			sim.driveCharacter(c)
		case s.has(flagLimp):
			sim.floatRagdoll(c)
		case c.set.TraitsOf(s).Intangible && s.layers == 0:
		default:
			sim.addKinematic(new(s.Proxy(c.id)), c.set.settings.Mass)
			sim.addPressure(c)
		}
	}
	for i := range sim.proxies {
		if p := &sim.proxies[i]; p.Layers != 0 {
			sim.addKinematic(p, defaultMass)
		}
	}
	for i := range b.shoves {
		m, _ := b.engine.Motion(b.shoves[i].to)
		b.shoves[i].before = m.Velocity
	}
}

// defaultMass, in kg, is taken for a character whose set is not known.
const defaultMass = 100

// engineShape returns a character's shape for an engine, which has no cylinders. It is a little
// larger, so that a body at rest against it does not overlap the character, and yet is within its skin.
func engineShape(s *world.Shape) (shape physics.Shape, rotation geom.Quat) {
	const margin = 0.6 * Skin
	half := s.Half.Add(geom.V(margin, margin, margin))
	rotation = geom.Between(geom.Vec3{Z: 1}, s.Up)
	switch least := min(half.X, half.Y, half.Z); {
	case s.Kind == world.BoxShape:
		return physics.Shape{Kind: physics.Box, Half: half}, geom.FromBasis(s.Forward, s.Up)
	case s.Kind == world.CylinderShape && half.Z < half.X:
		side := half.X * (math.Sqrt2 / 2)
		return physics.Shape{Kind: physics.Box, Half: geom.V(side, side, half.Z)}, rotation
	case half.X > least:
		rotation = geom.Between(geom.Vec3{Z: 1}, s.Forward)
	case half.Y > least:
		rotation = geom.Between(geom.Vec3{Z: 1}, s.Left())
	}
	return physics.Shape{Kind: physics.Capsule, Radius: min(half.X, half.Y, half.Z), HalfHeight: max(half.X, half.Y, half.Z)}, rotation
}

// lastMove returns where a character starts in the engine, and its velocity there and its base's.
func (sim *Sim) lastMove(p *Proxy) (start, velocity, base geom.Vec3) {
	step := &sim.bodies.step
	seconds := (step.Until - step.From).Seconds()
	c, point := sim.Character(p.ID), p.Shape.Center
	grounded := c != nil && c.state.Grounded()
	if grounded {
		point = c.state.floor.Point
	}
	if !grounded || !sim.tumbles(p.Base, &c.state, c.set) {
		base = sim.world.VelocityAt(p.Base, point, step.Until)
	}
	own := p.Moved.AddScaled(base, -seconds)
	if p.Base < collide.FirstBody { // being pushed out of an overlap is no speed to strike with
		const slope = 1.5
		own = own.ClampLen(slope * p.Velocity.Len() * seconds)
	}
	// The straight way over a step would cut into it.
	const straight = 0.5 // cm
	if grounded && p.Base < collide.FirstBody && math.Abs(own.Dot(c.state.floor.Normal)) > straight {
		own = geom.Vec3{}
	}
	return p.Shape.Center.Sub(own), base.AddScaled(own, 1/seconds).ClampLen(physics.MaxSpeed), base
}

func (sim *Sim) addKinematic(p *Proxy, mass float64) {
	if p.Shape.Kind == world.NoShape {
		return
	}
	k := physics.Kinematic{ID: uint64(p.ID), Friction: 1, MaxForce: mass * maxResistance, Group: characterGroup}
	k.Shape, k.Pose.Rotation = engineShape(&p.Shape)
	if k.Pose.Position, k.Velocity, _ = sim.lastMove(p); p.Immovable() {
		k.Pose.Position, k.MaxForce = p.Shape.Center, 0 // nothing stops it, so it goes ahead
	}
	sim.bodies.step.Kinematics = append(sim.bodies.step.Kinematics, k)
}

// addPressure adds a kinematic character's push and its weight.
func (sim *Sim) addPressure(c *Component) {
	s, step := &c.state, &sim.bodies.step
	if !s.has(flagPhysical) {
		return
	}
	p := c.set.pressureOf(s)
	if sim.world.MassOf(p.Pushed) > 0 && p.Force > 0 {
		sim.pushRow(p, physics.Drive{Velocity: p.Direction.Scale(-p.Speed)}, p.Force)
	}
	if mass := sim.world.MassOf(s.floor.Body); mass > 0 && p.Weight > 0 {
		// Weight moves a floor no faster than the character would fall, and the feet resist its sliding away.
		m, _ := sim.bodies.engine.Motion(s.floor.Body)
		falling, weight := m.VelocityAt(s.floor.Point).AddScaled(s.Gravity(), (step.Until-step.From).Seconds()), min(p.Weight, mass*maxWeight)
		if sim.tumbles(s.floor.Body, s, c.set) {
			falling = falling.Along(s.up)
		}
		step.Drives = append(step.Drives, physics.Drive{
			Ground: s.floor.Body, Point: s.floor.Point, Up: s.up, Velocity: falling.Neg(), MaxLift: weight, MaxForce: footFriction * weight,
		})
	}
}

// driveCharacter places a physics-driven character's body, and ties it to its ground and to what it pushes.
func (sim *Sim) driveCharacter(c *Component) {
	b, s, id := &sim.bodies, &c.state, c.id.body()
	p, proxy := c.set.pressureOf(s), s.Proxy(c.id)
	last, _ := b.engine.Motion(id)
	seconds := (b.step.Until - b.step.From).Seconds()
	start, target, base := sim.lastMove(&proxy)
	m := physics.Motion{Pose: geom.Pose{Position: start}, Velocity: target}
	_, m.Rotation = engineShape(&proxy.Shape)
	if p.Pushed != 0 {
		m.Position, m.Velocity = s.position.AddScaled(s.velocity.AddScaled(p.Direction, max(p.Speed-s.velocity.Dot(p.Direction), 0)), -seconds), s.velocity.Add(base)
		target = m.Velocity.Flatten(p.Direction).AddScaled(p.Direction, p.Speed)
		sim.addContactDrive(id, p)
	}
	legs := physics.Drive{Body: id, Velocity: target, Up: s.up, Weightless: true}
	if s.Grounded() {
		const lift = 3 // times its weight
		legs.MaxForce, legs.MaxLift, legs.Weightless = p.Force, lift*p.Weight, s.up.Z != 1
		if mass := sim.world.MassOf(s.floor.Body); mass > 0 {
			floor, _ := b.engine.Motion(s.floor.Body)
			legs.Ground, legs.Point, legs.Velocity = s.floor.Body, s.floor.Point, target.Sub(base)
			legs.MaxLift = min(legs.MaxLift, mass*maxWeight)
			legs.MaxForce = min(legs.MaxForce, footFriction*min(p.Weight, legs.MaxLift))
			if !sim.tumbles(s.floor.Body, s, c.set) {
				m.Velocity = m.Velocity.Sub(base).Add(floor.VelocityAt(s.floor.Point))
			}
			if p.Pushed == 0 { // the floor bears the reaction to the change of speed
				most := legs.MaxForce / p.Mass * seconds
				m.Velocity = m.Velocity.Add(last.Velocity.Sub(m.Velocity).Flatten(s.up).ClampLen(most))
			}
			if legs.Weightless { // the engine's gravity is not the character's
				m.Velocity = m.Velocity.AddScaled(s.up, -p.Weight/p.Mass*seconds)
			}
		}
	}
	m.Velocity = m.Velocity.ClampLen(physics.MaxSpeed)
	_ = b.engine.SetMotion(id, m) // one that is out of the engine's range stays behind
	b.step.Drives = append(b.step.Drives, legs)
}

// addContactDrive keeps a character's body from closing on what it pushes, whatever their shapes.
func (sim *Sim) addContactDrive(id world.BodyID, p *pressure) {
	b := &sim.bodies
	if sim.pushRow(p, physics.Drive{Body: id}, math.Inf(1)) > p.Force { // lighter bodies would let it gain speed against a wall
		b.shoves = append(b.shoves, shove{from: id, to: p.Pushed, point: p.Point, direction: p.Direction})
	}
}

// pushRow adds a drive to the body that a character pushes. If that is too light to bear the character's force, the
// heavier ones in a row behind it take the rest. The result is the force that they bear, which is no more than most.
func (sim *Sim) pushRow(p *pressure, drive physics.Drive, most float64) (borne float64) {
	const longest = 4
	drive.Ground, drive.Point, drive.Up = p.Pushed, p.Point, p.Direction.Neg()
	mass := cmp.Or(sim.world.MassOf(p.Pushed), p.Mass)
	for n := 1; mass > 0; n++ {
		if force := min(mass*maxLoad, most); force > borne {
			drive.MaxLift, borne = force-borne, force
			sim.bodies.step.Drives = append(sim.bodies.step.Drives, drive)
		}
		if borne >= p.Force || n == longest {
			break
		}
		drive.Ground, drive.Point = sim.nextInRow(drive.Ground, p.Direction)
		mass = sim.world.MassOf(drive.Ground)
	}
	return borne
}

// nextInRow returns what a body touches straight ahead of its centre, if anything, and where.
func (sim *Sim) nextInRow(id world.BodyID, direction geom.Vec3) (world.BodyID, geom.Vec3) {
	const touching = 2 // cm
	pose, there := sim.world.PoseAt(id, sim.now)
	if !there {
		return 0, geom.Vec3{}
	}
	var next, back world.Hit
	view := sim.viewForBodies(sim.now, nil)
	if view.Ignore(id); !view.Ray(pose.Position, direction.Scale(sim.world.BoundsAt(id, sim.now).Size().Len()), &next) {
		return 0, geom.Vec3{}
	}
	if view.Ignore(next.Body); !view.Ray(next.Point.AddScaled(direction, touching), direction.Scale(-2*touching), &back) || back.Body != id {
		return 0, geom.Vec3{}
	}
	return next.Body, next.Point
}
