package solver

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// MaxPushOut, in cm/s, is the fastest that an overlap is undone.
	MaxPushOut = 300
	// leastBounce, in cm/s, is the slowest impact that bounces. Without it nothing would come to rest.
	leastBounce = 50
	// frictionReach, in cm, is how much wider than the narrowest a point's gap is when it has no more say in where friction acts.
	frictionReach = 0.5
)

// Contact keeps body A out of body B at up to four points. Friction acts at their middle, as a force and a torque.
type Contact struct {
	A, B             *Body
	Normal           geom.Vec3 // from B to A
	Friction, Bounce float64
	Rolling          float64 // cm: the torque against rolling for each unit of force
	MaxForce         float64 // along the normal
	Points           []Point
	Arms             []Arms // one for each point

	// Slide and Twist are the friction on A: the last step's going in, and this one's coming out.
	Slide geom.Vec3
	Twist float64
	// Impulse comes out as the sum, over the step, of the impulses along the normal.
	Impulse float64
	// Center comes out as the middle of the points that touch, as an arm of A.
	Center geom.Vec3

	load, maxImpulse float64 // the sum of the points' impulses, and its limit
	leastGap         float64
	still            bool // B neither moves nor can be moved
	idle             bool // it has no impulses, as most that are only near never have
	tangents         [2]tangent
	slideMass        [3]float64 // a symmetric 2×2 matrix
	twistA, twistB   geom.Vec3
	twistMass        float64
}

// Point is one of a contact's points.
type Point struct {
	Gap   float64
	Force float64 // as Slide; it holds an impulse during the step

	row
	mass, gap, lever float64
	pressed          bool
}

// Arms is where a point is. Sub-steps do not read it, and a large island is as fast as its points are small.
type Arms struct {
	A, B     geom.Vec3 // from the centres of mass
	approach float64
}

// row is the angular part of a constraint along one direction.
type row struct {
	leverA, leverB geom.Vec3 // arm × direction
	spinA, spinB   geom.Vec3 // what a unit impulse adds
}

type tangent struct {
	row
	direction geom.Vec3
	impulse   float64
}

func (r *row) set(a, b *Body, armA, armB, direction geom.Vec3) {
	r.leverA, r.leverB = armA.Cross(direction), armB.Cross(direction)
	if r.spinA, r.spinB = a.InvInertia.Apply(r.leverA), (geom.Vec3{}); b.InvMass != 0 {
		r.spinB = b.InvInertia.Apply(r.leverB)
	}
}

// coupling returns the speed along r that a unit impulse along o gives by turning the bodies.
func (r *row) coupling(o *row) float64 { return r.leverA.Dot(o.spinA) + r.leverB.Dot(o.spinB) }

func (c *Contact) prepare(h float64) {
	a, b, n := c.A, c.B, c.Normal
	points, invMass := c.Points, a.InvMass+b.InvMass
	c.still, c.idle = b.InvMass == 0 && b.Velocity.IsZero() && b.Spin.IsZero(), c.Slide.IsZero() && c.Twist == 0
	least, speed := math.MaxFloat64, n.Dot(a.Velocity.Sub(b.Velocity))
	for i := range points {
		p := &points[i]
		p.set(a, b, c.Arms[i].A, c.Arms[i].B, n)
		p.mass, p.gap, p.Force, p.pressed = 1/(invMass+p.coupling(&p.row)), p.Gap, geom.Mul(p.Force, h), false
		c.Arms[i].approach = p.leverB.Dot(b.Spin) - p.leverA.Dot(a.Spin) - speed
		if c.idle = c.idle && p.Force == 0; p.Gap < least {
			least = p.Gap
		}
	}
	c.maxImpulse, c.Impulse, c.load = geom.Mul(c.MaxForce, h), 0, 0
	c.prepareFriction(least, h)
}

func (c *Contact) prepareFriction(leastGap, h float64) {
	a, b, n, points := c.A, c.B, c.Normal, c.Points
	var armA, armB geom.Vec3
	total := 0.0
	for i := range points {
		if weight := frictionReach + leastGap - points[i].Gap; weight > 0 {
			armA, armB, total = armA.AddScaled(c.Arms[i].A, weight), armB.AddScaled(c.Arms[i].B, weight), total+weight
		}
	}
	armA, armB = armA.Scale(1/total), armB.Scale(1/total)
	c.Center = armA
	for i := range points {
		points[i].lever = c.Arms[i].A.Distance(armA)
	}
	s, t := &c.tangents[0], &c.tangents[1]
	s.direction = n.Perpendicular()
	t.direction = n.Cross(s.direction)
	s.set(a, b, armA, armB, s.direction)
	t.set(a, b, armA, armB, t.direction)
	s.impulse, t.impulse, c.Twist = geom.Mul(c.Slide.Dot(s.direction), h), geom.Mul(c.Slide.Dot(t.direction), h), geom.Mul(c.Twist, h)

	ss, st, tt := a.InvMass+b.InvMass+s.coupling(&s.row), s.coupling(&t.row), a.InvMass+b.InvMass+t.coupling(&t.row)
	f := inverse(geom.Mul(ss, tt) - geom.Mul(st, st))
	c.slideMass = [3]float64{tt * f, -st * f, ss * f}
	c.twistA, c.twistB = a.InvInertia.Apply(n), b.InvInertia.Apply(n)
	c.twistMass = inverse(n.Dot(c.twistA.Add(c.twistB)))
}

func (c *Contact) warmStart() {
	if c.idle {
		return
	}
	a, b, points := c.A, c.B, c.Points
	s, t := &c.tangents[0], &c.tangents[1]
	total, spin := 0.0, a.Spin.AddScaled(s.spinA, s.impulse).AddScaled(t.spinA, t.impulse).AddScaled(c.twistA, c.Twist)
	for i := range points {
		total, spin = total+points[i].Force, spin.AddScaled(points[i].spinA, points[i].Force)
	}
	impulse := c.Normal.Scale(total).AddScaled(s.direction, s.impulse).AddScaled(t.direction, t.impulse)
	a.Velocity, a.Spin, c.load = a.Velocity.AddScaled(impulse, a.InvMass), spin, total
	if b.InvMass == 0 {
		return
	}
	spin = s.spinB.Scale(s.impulse).AddScaled(t.spinB, t.impulse).AddScaled(c.twistB, c.Twist)
	for i := range points {
		spin = spin.AddScaled(points[i].spinB, points[i].Force)
	}
	b.Velocity, b.Spin = b.Velocity.AddScaled(impulse, -b.InvMass), b.Spin.Sub(spin)
}

func (c *Contact) solve(pass *pass) {
	if pass.relaxing {
		if c.measure(); c.idle && c.leastGap > 0 {
			return
		}
	}
	if c.solvePoints(pass); c.idle {
		return
	}
	c.solveFriction()
	if pass.relaxing {
		if c.Impulse += c.load; c.Rolling > 0 {
			c.resistRolling()
		}
	}
}

func (c *Contact) solvePoints(pass *pass) {
	a, b, points := c.A, c.B, c.Points
	speed, invMass := c.Normal.Dot(a.Velocity.Sub(b.Velocity)), a.InvMass+b.InvMass
	added := 0.0
	for i := range points {
		p := &points[i]
		target, mass, kept := 0.0, p.mass, p.Force
		if p.gap > 0 {
			if pass.relaxing && kept == 0 {
				continue // slowed before it arrives, it would bounce in the air
			}
			target = geom.Mul(-p.gap, pass.rate)
		} else if !pass.relaxing {
			if target = geom.Mul(-p.gap, pass.stiffness); target > MaxPushOut {
				target = MaxPushOut
			}
			mass, kept = mass*pass.share, geom.Mul(kept, pass.share)
		}
		turning := -p.leverA.Dot(a.Spin)
		if !c.still {
			turning += p.leverB.Dot(b.Spin)
		}
		impulse := kept + geom.Mul(mass, (target-speed)+turning)
		if most := c.maxImpulse - c.load - added + p.Force; impulse > most {
			impulse = most
		}
		if impulse < 0 {
			impulse = 0
		}
		change := impulse - p.Force
		if change == 0 {
			continue
		}
		p.Force, added, speed, c.idle = impulse, added+change, speed+geom.Mul(change, invMass), false
		if a.Spin = a.Spin.AddScaled(p.spinA, change); !c.still {
			b.Spin = b.Spin.AddScaled(p.spinB, -change)
		}
	}
	if a.Velocity = a.Velocity.AddScaled(c.Normal, added*a.InvMass); !c.still {
		b.Velocity = b.Velocity.AddScaled(c.Normal, -added*b.InvMass)
	}
	c.load += added
}

// measure brings the gaps up to date, to first order in the bodies' turns.
func (c *Contact) measure() {
	a, b, points := c.A, c.B, c.Points
	moved := c.Normal.Dot(a.moved.Sub(b.moved))
	least := math.MaxFloat64
	for i := range points {
		p := &points[i]
		gap := p.Gap + moved + p.leverA.Dot(a.turned)
		if !c.still {
			gap -= p.leverB.Dot(b.turned)
		}
		if p.gap, p.pressed = gap, p.pressed || p.Force > 0; gap < least {
			least = gap
		}
	}
	c.leastGap = least
}

func (c *Contact) solveFriction() {
	a, b, points := c.A, c.B, c.Points
	load, leverage := 0.0, 0.0
	for i := range points {
		load, leverage = load+points[i].Force, leverage+geom.Mul(points[i].Force, points[i].lever)
	}
	most := geom.Mul(c.Friction, leverage)
	twist := geom.Clamp(c.Twist-geom.Mul(c.twistMass, c.Normal.Dot(a.Spin.Sub(b.Spin))), -most, most)
	spinA, spinB := a.Spin.AddScaled(c.twistA, twist-c.Twist), b.Spin.AddScaled(c.twistB, c.Twist-twist)
	c.Twist = twist

	s, t, velocity := &c.tangents[0], &c.tangents[1], a.Velocity.Sub(b.Velocity)
	slipS := s.direction.Dot(velocity) + s.leverA.Dot(spinA) - s.leverB.Dot(spinB)
	slipT := t.direction.Dot(velocity) + t.leverA.Dot(spinA) - t.leverB.Dot(spinB)
	x := s.impulse - geom.Mul(c.slideMass[0], slipS) - geom.Mul(c.slideMass[1], slipT)
	y := t.impulse - geom.Mul(c.slideMass[1], slipS) - geom.Mul(c.slideMass[2], slipT)
	if most = geom.Mul(c.Friction, load); geom.Mul(x, x)+geom.Mul(y, y) > most*most {
		// Sliding friction opposes the slip. The matrix would turn it aside.
		mass := min(c.slideMass[0], c.slideMass[2])
		x, y = s.impulse-geom.Mul(mass, slipS), t.impulse-geom.Mul(mass, slipT)
		if size := math.Sqrt(geom.Mul(x, x) + geom.Mul(y, y)); size > most {
			x, y = geom.Mul(x, most/size), geom.Mul(y, most/size)
		}
	}
	dx, dy := x-s.impulse, y-t.impulse
	s.impulse, t.impulse = x, y
	impulse := s.direction.Scale(dx).AddScaled(t.direction, dy)
	a.Velocity, a.Spin = a.Velocity.AddScaled(impulse, a.InvMass), spinA.AddScaled(s.spinA, dx).AddScaled(t.spinA, dy)
	if b.InvMass != 0 {
		b.Velocity, b.Spin = b.Velocity.AddScaled(impulse, -b.InvMass), spinB.AddScaled(s.spinB, -dx).AddScaled(t.spinB, -dy)
	}
}

// resistRolling also slows a ball that spins on the spot, since one point has no leverage for friction.
func (c *Contact) resistRolling() {
	a, b := c.A, c.B
	roll := a.Spin.Sub(b.Spin)
	axis := roll.Unit()
	spinA, spinB := a.InvInertia.Apply(axis), b.InvInertia.Apply(axis)
	impulse := min(roll.Len()*inverse(axis.Dot(spinA.Add(spinB))), c.Rolling*c.load)
	a.Spin, b.Spin = a.Spin.AddScaled(spinA, -impulse), b.Spin.AddScaled(spinB, impulse)
}

// finish bounces, and turns impulses back into forces.
func (c *Contact) finish(rate float64) {
	if c.Bounce > 0 {
		c.bounce()
	}
	for i := range c.Points {
		c.Points[i].Force *= rate
	}
	s, t := &c.tangents[0], &c.tangents[1]
	c.Slide, c.Twist = s.direction.Scale(s.impulse*rate).AddScaled(t.direction, t.impulse*rate), c.Twist*rate
}

// bounce gives the points that were stopped in this step a share of the speed at which they arrived.
func (c *Contact) bounce() {
	const rounds = 8 // so that a box that lands flat leaves flat
	a, b := c.A, c.B
	pull := -c.Normal.Dot(a.Acceleration.Sub(b.Acceleration))
	var added [4]float64
	for range min(len(c.Points)*len(c.Points), rounds) {
		for i := range c.Points {
			p, approach := &c.Points[i], c.Arms[i].approach
			if !p.pressed || approach < leastBounce {
				continue
			}
			arrival := math.Sqrt(max(0, geom.Mul(approach, approach)+geom.Mul(2*pull, max(p.Gap, 0))))
			speed := c.Normal.Dot(a.Velocity.Sub(b.Velocity)) + p.leverA.Dot(a.Spin) - p.leverB.Dot(b.Spin)
			change := max(geom.Mul(p.mass, geom.Mul(c.Bounce, arrival)-speed), -added[i])
			added[i], c.Impulse = added[i]+change, c.Impulse+change
			a.Velocity, a.Spin = a.Velocity.AddScaled(c.Normal, change*a.InvMass), a.Spin.AddScaled(p.spinA, change)
			b.Velocity, b.Spin = b.Velocity.AddScaled(c.Normal, -change*b.InvMass), b.Spin.AddScaled(p.spinB, -change)
		}
	}
}
