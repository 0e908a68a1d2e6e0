package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// ObstacleSpec says what a probe takes for an obstacle. Lengths are in cm.
type ObstacleSpec struct {
	MinHeight Value[float64] // over what lies before it; a lower ledge is a step
	MaxHeight Value[float64] // over the character's floor
	MaxDepth  Value[float64] // how far its top is followed, for a back ledge
	MaxDrop   Value[float64] // how far under the character's floor the floor behind may be
}

func (o *ObstacleSpec) wanted() bool { return o.MaxHeight.set }

// Obstacle describes something to climb onto or over. In the [ProbeResult], Point is on its front
// ledge, Normal is level and points out of its front, and Distance is the gap from the character's shape.
//
// The places are for the feet. The shape has been swept between them, against the level and other characters.
type Obstacle struct {
	Height float64 // of the front ledge, over the character's floor
	Depth  float64 // of the top, as far as it was followed
	Room   float64 // the free height over the front ledge, up to twice the character's

	HasBack     bool // the top ends in a drop, and not at a wall or beyond the search
	CanStand    bool // the way by Lip to Top is clear, and ends on a floor
	CanCross    bool // there is a back ledge, and the way by Lip to Over and down is clear
	FloorBehind bool // that way ends on a floor, at Behind

	Lip    geom.Vec3 // in front of the ledge, and high enough to clear the top
	Top    geom.Vec3 // standing on it
	Over   geom.Vec3 // as high as Lip, and clear of the back ledge
	Behind geom.Vec3 // standing behind it
}

// Limits of the search for an obstacle.
const (
	maxObstacleSamples = 256 // up its face, and again across its top
	maxLedgesTried     = 4   // the rails of a fence, say
	maxClearanceTries  = 4   // each half a radius higher or further, for what is round, sloped or cluttered
	heightTolerance    = 0.5 // cm, so that a ledge built to the limit counts
)

// obstacleSearch feels an obstacle with a small sphere, which unlike a ray finds a fence of no
// thickness and passes over cracks. Heights are along the up axis, from the world's origin.
type obstacleSearch struct {
	t       *Tick
	up, out geom.Vec3 // out is level, and points out of the obstacle's front
	feet    geom.Vec3
	floor   float64 // the height of the character's
	radius  float64 // the character's
	spacing float64 // of samples, and the sphere's diameter
	gap     float64 // left between the shape and what it passes or stands on

	minHeight, maxHeight, maxDepth, maxDrop float64
}

func (t *Tick) findObstacle(spec *ProbeSpec) (ProbeResult, Obstacle) {
	length := func(v Value[float64]) float64 { return geom.Clamp(v.Get(t), 0, maxProbeReach) }
	o, toward := &spec.Obstacle, sanitize(spec.Toward.Get(t)).Flatten(t.s.up).Unit()
	s := obstacleSearch{
		t: t, up: t.s.up, feet: t.s.Feet(), radius: t.s.Radius(), spacing: t.s.Radius() / 4, gap: geom.Mul(2.15, t.Scale()),
		minHeight: length(o.MinHeight), maxHeight: length(o.MaxHeight), maxDepth: length(o.MaxDepth), maxDrop: length(o.MaxDrop),
	}
	if t.shapeless() || toward.IsZero() {
		return ProbeResult{}, Obstacle{}
	}
	s.floor = s.heightOf(s.feet)
	if share, _, found := s.sweepBody(s.feet, s.up.Scale(-2*s.gap)); found {
		s.floor -= geom.Mul(share, s.gap+s.gap)
	}
	front, found := s.findFront(toward, length(spec.Reach))
	if !found || spec.Tag != "" && front.Tag != tagOf(spec.tag, spec.Tag) {
		return ProbeResult{}, Obstacle{}
	}
	ledge, obstacle, found := s.findLedge(front.Point)
	if !found {
		return ProbeResult{}, Obstacle{}
	}
	shape := t.s.Shape()
	distance := (s.feet.Sub(front.Point).Dot(s.out) - shape.Extent(s.out)) / -toward.Dot(s.out)
	return ProbeResult{
		Hit: true, Walkable: true, Point: ledge.Point, Normal: s.out, Distance: max(distance, 0), Tag: front.Tag, Body: ledge.Body,
	}, obstacle
}

func (s *obstacleSearch) heightOf(point geom.Vec3) float64 { return point.Dot(s.up) }

func (s *obstacleSearch) atHeight(point geom.Vec3, height float64) geom.Vec3 {
	return point.AddScaled(s.up, height-s.heightOf(point))
}

// sweepBody sweeps the character's shape from a place for its feet, and returns the share of delta that is clear.
func (s *obstacleSearch) sweepBody(feet, delta geom.Vec3) (share float64, hit world.Hit, found bool) {
	if !s.t.SweepFrom(feet.Add(s.t.s.position.Sub(s.feet)), delta, &hit) {
		return 1, hit, false
	}
	return hit.Fraction, hit, true
}

func (s *obstacleSearch) isClear(from, to geom.Vec3) bool {
	_, _, blocked := s.sweepBody(from, to.Sub(from))
	return !blocked
}

func (s *obstacleSearch) sweepSphere(from, delta geom.Vec3) (hit world.Hit, found bool) {
	sphere := world.Capsule{Center: from, Up: s.up, Radius: s.spacing / 2}.Shape()
	found = s.t.view.SweepShape(&sphere, delta, &hit)
	return hit, found
}

// isTop reports whether a touch from above is on something to stand on, or on its edge.
func (s *obstacleSearch) isTop(hit *world.Hit) bool {
	t := s.t
	return hit.Depth == 0 && (t.Walkable(hit.Normal, hit.Tag) || t.Walkable(hit.Face, hit.Tag)) && !t.tumbles(hit.Body, t.s, t.set)
}

// findFront sweeps the shape ahead, over steps and up slopes, to the first wall.
func (s *obstacleSearch) findFront(toward geom.Vec3, reach float64) (hit world.Hit, found bool) {
	const (
		slopes   = 4
		glancing = 0.05 // the cosine of the angle at which a wall is only brushed
	)
	t, shape := s.t, s.t.s.Shape()
	advance := func(delta geom.Vec3) bool {
		if !t.view.SweepShape(&shape, delta, &hit) {
			shape.Center = shape.Center.Add(delta)
			return false
		}
		shape.Center = shape.Center.AddScaled(delta, hit.Fraction).AddScaled(hit.Normal, t.skin())
		return true
	}
	advance(s.up.Scale(min(t.Settings().MaxStepHeight, geom.Mul(0.75, s.minHeight))))
	delta := toward.Scale(reach)
	for range slopes {
		if !advance(delta) {
			break
		}
		if s.out = hit.Face.Flatten(s.up).Unit(); !t.Walkable(hit.Face, hit.Tag) && toward.Dot(s.out) < -glancing {
			return hit, true
		}
		delta = delta.Scale(1 - hit.Fraction).Flatten(hit.Normal)
	}
	return hit, false
}

// findLedge feels its way up a face from a point of it. It returns the lowest ledge that has a
// way onto or over it, or else the lowest of all.
func (s *obstacleSearch) findLedge(face geom.Vec3) (ledge world.Hit, obstacle Obstacle, found bool) {
	column, inward := face.AddScaled(s.out, s.radius), s.out.Scale(-3*s.radius)
	foot, tried := s.floorBefore(face), 0
	tread := s.atHeight(face, foot) // the last ledge that was passed
	highest := s.floor + s.maxHeight + heightTolerance
	for i := 0; i < maxObstacleSamples && tried < maxLedgesTried && s.heightOf(column) < highest+s.spacing; i++ {
		column = column.AddScaled(s.up, s.spacing)
		touch, touched := s.sweepSphere(column, inward)
		run := inward.Len()
		if touched {
			run = geom.Mul(run, touch.Fraction)
		}
		if top, isLedge := s.topBeyond(s.atHeight(face, s.heightOf(column)), run-column.Sub(face).Dot(s.out)); isLedge {
			if tread.Sub(top.Point).Dot(s.out) > s.spacing { // stairs are no obstacle, however high they go
				foot = max(foot, s.heightOf(tread))
			}
			tread = top.Point
			if height := s.heightOf(top.Point); height-foot >= s.minHeight-heightTolerance && height <= highest {
				next := s.measure(top.Point)
				if next.CanStand || next.CanCross {
					return top, next, true
				}
				if tried++; !found {
					ledge, obstacle, found = top, next, true
				}
			}
		}
		if touched {
			face = touch.Point
		}
	}
	return ledge, obstacle, found
}

// floorBefore returns the height of the floor at the foot of a face, or of the character's if that is higher.
func (s *obstacleSearch) floorBefore(face geom.Vec3) float64 {
	var hit world.Hit
	from := face.AddScaled(s.out, s.gap)
	if s.t.view.Ray(from, s.up.Scale(min(s.floor-s.heightOf(from), 0)), &hit) && s.t.Walkable(hit.Face, hit.Tag) {
		return s.heightOf(hit.Point)
	}
	return s.floor
}

// topBeyond looks down for a top, from over the last touch of a face and from as far beyond as is free.
func (s *obstacleSearch) topBeyond(from geom.Vec3, free float64) (world.Hit, bool) {
	const samples = 3 // a face that leans back ends a little further on
	for i := range samples {
		inset := geom.Mul(float64(i), s.spacing/2)
		if inset > free {
			break
		}
		if hit, found := s.sweepSphere(from.AddScaled(s.out, -inset), s.up.Scale(-1.5*s.spacing)); found && s.isTop(&hit) {
			return hit, true
		}
	}
	return world.Hit{}, false
}

// measure follows the top from a point of the front ledge, and tries the ways onto it and over it.
func (s *obstacleSearch) measure(ledge geom.Vec3) Obstacle {
	depth, hasBack := s.followTop(ledge)
	o := Obstacle{Height: s.heightOf(ledge) - s.floor, Depth: depth, HasBack: hasBack, Room: geom.Mul(4, s.t.s.HalfHeight())}
	var roof world.Hit
	if s.t.view.Ray(ledge.AddScaled(s.up, s.gap).AddScaled(s.out, -min(s.gap, depth/2)), s.up.Scale(o.Room-s.gap), &roof) {
		o.Room = roof.Point.Sub(ledge).Dot(s.up)
	}
	shape := s.t.s.Shape()
	clearOf := shape.Extent(s.out) + s.gap
	for i := range maxClearanceTries {
		lip := ledge.AddScaled(s.out, clearOf).AddScaled(s.up, s.gap+geom.Mul(float64(i), s.radius/2))
		// A move rises faster at first, as a jump does.
		halfWay := s.atHeight(s.feet.Lerp(lip, 0.5), geom.Lerp(s.heightOf(s.feet), s.heightOf(lip), 0.75))
		if !s.isClear(s.feet, halfWay) || !s.isClear(halfWay, lip) {
			continue
		}
		if !o.CanStand {
			o.Lip = lip
			o.Top, o.CanStand = s.placeOnTop(lip, ledge, clearOf, depth, hasBack)
		}
		if hasBack && s.cross(&o, lip, depth+clearOf+clearOf) || o.CanStand && !hasBack {
			break
		}
	}
	return o
}

// cross looks for a way down behind the obstacle, a distance from the lip or, for a back that
// leans out, a little further. It reports whether the lip is high enough to get that far.
func (s *obstacleSearch) cross(o *Obstacle, lip geom.Vec3, distance float64) (cleared bool) {
	for i := range maxClearanceTries {
		over := lip.AddScaled(s.out, -distance-geom.Mul(float64(i), s.radius/2))
		if !s.isClear(lip, over) {
			return i > 0
		}
		if o.Behind, o.FloorBehind, o.CanCross = s.placeBehind(over); o.CanCross {
			o.Lip, o.Over = lip, over
			break
		}
	}
	return true
}

// followTop returns how far a top goes on, and whether it ends in a drop, and not at a wall or beyond the search.
func (s *obstacleSearch) followTop(ledge geom.Vec3) (depth float64, hasBack bool) {
	last, stride, hover := ledge, s.out.Scale(-s.spacing), geom.Mul(s.radius, 0.5)
	depthOf := func(point geom.Vec3) float64 { // to a hundredth, so that a set can compare it with a round figure
		return geom.Clamp(math.Round(geom.Mul(ledge.Sub(point).Dot(s.out), 100))/100, 0, s.maxDepth)
	}
	for i := 0; i < maxObstacleSamples && depthOf(last) < s.maxDepth; i++ {
		from := s.atHeight(ledge.AddScaled(stride, float64(i)), s.heightOf(last)+hover+geom.Mul(s.spacing, 0.5))
		if wall, found := s.sweepSphere(from, stride); found {
			return depthOf(wall.Point), false
		}
		from = from.Add(stride)
		if top, found := s.sweepSphere(from, s.up.Scale(-2*hover)); found && s.isTop(&top) {
			last = top.Point
			continue
		}
		depth = depthOf(last)
		for _, under := range [...]float64{0, s.spacing} { // the top may slope down to its edge
			if back, found := s.sweepSphere(s.atHeight(from, s.heightOf(last)-under), stride.Neg()); found && back.Depth == 0 {
				depth = max(depth, depthOf(back.Point))
			}
		}
		return depth, true
	}
	return depthOf(last), false
}

// placeOnTop looks for a place to stand, a radius in from the ledge, or less if a wall or the back ledge is nearer.
func (s *obstacleSearch) placeOnTop(lip, ledge geom.Vec3, clearOf, depth float64, hasBack bool) (geom.Vec3, bool) {
	inset := s.radius
	if hasBack {
		inset = min(inset, depth/2)
	}
	if share, hit, blocked := s.sweepBody(lip, s.out.Scale(-clearOf-inset)); blocked {
		inset = geom.Mul(share, clearOf+inset) - clearOf - s.gap
		if _, isCharacter := CharacterOf(hit.Body); isCharacter || inset < 0 || hit.Normal.Dot(s.up) > 0.5 { // a slope needs more clearance
			return geom.Vec3{}, false
		}
	}
	place, _, stands := s.drop(lip.AddScaled(s.out, -clearOf-inset), s.heightOf(ledge)-s.radius)
	return place, stands
}

// placeBehind looks for a floor under a place that is past the back ledge, and better one a stride further on.
// With none, the character can still cross if it has room to start falling.
func (s *obstacleSearch) placeBehind(over geom.Vec3) (place geom.Vec3, stands, canCross bool) {
	lowest := s.floor - s.maxDrop - heightTolerance
	place, fall, stands := s.drop(over, lowest)
	if !stands {
		return geom.Vec3{}, false, fall >= s.heightOf(over)-s.floor
	}
	if further := over.AddScaled(s.out, -1.5*s.radius); s.isClear(over, further) {
		if far, _, ok := s.drop(further, lowest); ok && s.isClear(over, far) {
			place = far
		}
	}
	return place, true, true
}

// drop lowers the shape from a place as far as a height. It returns how far it fell and, if it met a floor, where it would stand.
func (s *obstacleSearch) drop(from geom.Vec3, lowest float64) (place geom.Vec3, fall float64, stands bool) {
	reach := max(s.heightOf(from)-lowest, 0)
	share, hit, found := s.sweepBody(from, s.up.Scale(-reach))
	fall = geom.Mul(share, reach)
	if _, isCharacter := CharacterOf(hit.Body); !found || isCharacter || hit.Depth > 0 || !s.t.Walkable(hit.Normal, hit.Tag) {
		return geom.Vec3{}, fall, false
	}
	return from.AddScaled(s.up, min(s.gap-fall, 0)), fall, true
}
