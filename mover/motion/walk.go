package motion

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Walk moves the character along the ground for the sub-step, at the level part of a
// velocity: over ramps, up and down steps, and along walls.
func Walk(t *mover.Tick, velocity geom.Vec3) Record {
	s := t.State()
	w := walk{t: t, up: t.Up()}
	w.minGap, w.maxGap = gapBand(t)
	w.wish = velocity.Flatten(w.up)
	still := w.wish.IsZero()
	if !s.Grounded() || t.Disturbed() || still && !isAtRest(t) {
		if !w.floor.find(t, floorQuery{t.Settings().MaxStepHeight + w.maxGap, noBase}) {
			leaveLedge(t)
			return Record{Fell: true, Unused: 1}
		}
		// A turn may have taken a shape off a step that it is climbing. The stride will tell.
		if !s.Shaped() || still || !s.Grounded() || w.floor.Distance <= stepSideGap(t) {
			w.adjustHeight()
		}
		if s.Shaped() && s.Grounded() && t.Disturbed() {
			w.floor.restBesideWall(t)
		}
		t.SetFloor(w.floor.Floor)
	}
	if still {
		t.SetVelocity(geom.Vec3{})
		return Record{}
	}
	w.moveInStrides(t.DT())
	t.SetVelocity(w.velocity)
	if w.Stepped != 0 {
		t.Emit(mover.Event{Kind: mover.EventStepped, Value: w.Stepped, Point: t.Position()})
	}
	if w.Fell {
		leaveLedge(t)
	}
	return w.Record
}

// maxStrides caps the strides of a sub-step, which are longer if they must be. The time
// that is left at twice as many tries is dropped.
const maxStrides = 128

// moveInStrides walks for a time in strides, and finds the floor after each. The same steps, holes
// and ledges are then met at any speed and tick rate. A stride that loses the floor is
// taken again in halves, to find where it ends.
func (w *walk) moveInStrides(seconds float64) {
	const longest, shortest = 0.6, 0.075 // radii
	t, wish := w.t, w.wish
	radii := geom.Mul(w.wish.Len(), seconds) / t.State().Radius()
	stride := seconds
	if radii > longest {
		stride /= min(math.Ceil(radii/longest), maxStrides)
	}
	left, rounding := seconds, geom.Mul(stride, 1e-6)
	for try := 0; try < 2*maxStrides && left > rounding; try++ {
		w.from, w.wish, w.climbed, w.blocked = t.Position(), wish, false, false
		span := min(stride, left)
		unspent := w.advance(span)
		if w.blocked && t.Position() == w.from && isAtRest(t) {
			return
		}
		found := w.findFloor()
		launches := t.Settings().LaunchOffRamps && mayWalkOff(t) && w.launches(found)
		if found = found && !launches; !found && span > seconds*max(shortest/radii, 1.0/maxStrides) {
			t.Place(w.from)
			stride = geom.Mul(span, 0.5)
			continue
		}
		if !found && w.climbed {
			found = w.keepFloorBelow()
		}
		if !mayWalkOff(t) {
			if !w.avoidLedge(found, span) {
				w.undoStride()
				return
			}
			found, unspent = true, 0
		}
		switch left -= span - unspent; {
		case !found:
			if w.Fell = true; left > rounding {
				w.leaveTimeToFall(left, seconds)
			}
			if launches {
				w.velocity = w.slopeDelta(1)
			}
			return
		case w.isTurnedBack():
			w.undoStride()
			return
		}
		if w.snapToFloor(); w.velocity.IsZero() {
			return
		}
	}
}

// undoStride stops the walker where the stride began.
func (w *walk) undoStride() {
	w.t.Place(w.from)
	w.velocity = geom.Vec3{}
}

// leaveTimeToFall leaves the rest of the sub-step to the fall. Off a platform it is walked instead:
// the tick sees the platform only where it ends up, which may be in the fall's way.
func (w *walk) leaveTimeToFall(left, seconds float64) {
	if w.t.FloorVelocity().IsZero() {
		w.Unused = left / seconds
	} else {
		slideHorizontal(w.t, w.velocity.Scale(left))
	}
}

// isAtRest reports whether the floor that was last found needs no second look.
func isAtRest(t *mover.Tick) bool {
	floor := t.State().Floor()
	low, high := gapBand(t)
	return floor.Distance >= low && floor.Distance <= high && t.Walkable(floor.Normal, floor.Tag)
}

func leaveLedge(t *mover.Tick) {
	if t.State().Grounded() {
		t.Emit(mover.Event{Kind: mover.EventLeftLedge, Point: t.Position()})
		t.LeaveGround()
	}
}

// walk is one sub-step on the ground.
type walk struct {
	Record
	t              *mover.Tick
	up, from       geom.Vec3
	minGap, maxGap float64   // its [gapBand]
	wish           geom.Vec3 // the level velocity that was asked for
	velocity       geom.Vec3 // what walls have left of it
	slope          geom.Vec3 // the normal of the plane that is being followed
	base           float64   // the height over the feet of the touch with that plane
	walls          planes    // that it is against
	climbed        bool      // a step was taken in this stride
	blocked        bool      // a wall was met in this stride
	floor          floorResult
}

// rise returns the height gained by a level delta on a plane.
func rise(normal, up, delta geom.Vec3) float64 { return -normal.Dot(delta) / normal.Dot(up) }

// advance moves at the wished velocity for a time. It returns what is left of that time
// if there were more steps on the way than one stride may take.
func (w *walk) advance(seconds float64) (unspent float64) {
	var hit world.Hit
	t, floor := w.t, w.t.State().Floor()
	w.velocity, w.slope, w.base, w.walls.count = w.wish, floor.Normal, heightOf(t, floor.Point), 0
	if floor.Distance > w.maxGap {
		w.slope = w.up // it is held up by something steep, and not on that plane
	} else if floor.Distance < w.minGap {
		// Held down by a ceiling, it has no gap in which to pass an edge, and must follow its curve.
		if _, touches := probe(t, w.from, w.up.Neg(), w.minGap, &hit); touches && hit.Normal.Dot(w.up) > wallNormalUp {
			w.slope = hit.Normal
		}
	}
	delta := w.slopeDelta(seconds)
	share, blocked := t.Move(delta, &hit)
	if !blocked {
		return 0
	}
	for range maxSlides {
		moved := share * delta.Len()
		if seconds *= 1 - share; moved > skin(t) {
			w.walls.count = 0
		}
		before, underCeiling := w.velocity, w.walls.count > 0 && w.walls.normals[0].Dot(w.up) < -wallNormalUp
		if seconds = w.handleHit(&hit, seconds); underCeiling && w.velocity.Dot(before) < 0 {
			w.velocity = geom.Vec3{} // the ceiling leads it onto a slope, and on that slope leads it off again
			if t.Position().Distance(w.from) < skin(t) {
				t.Place(w.from)
			}
		}
		if seconds <= 0 || w.velocity.IsZero() {
			return 0
		}
		delta = w.slopeDelta(seconds)
		if share, blocked = t.Move(delta, &hit); !blocked {
			return 0
		}
	}
	if share*delta.Len() < geom.Mul(0.01, skin(t)) && w.walls.count > 0 {
		w.velocity = geom.Vec3{} // two floors hand it to and fro under a ceiling
	}
	if w.climbed && !w.blocked {
		return geom.Mul(seconds, 1-share)
	}
	return 0
}

// slopeDelta returns the move along the slope that the velocity makes in a time.
func (w *walk) slopeDelta(seconds float64) geom.Vec3 {
	level := w.velocity.Scale(seconds)
	delta := level.AddScaled(w.up, rise(w.slope, w.up, level))
	if !w.t.Settings().MaintainHorizontalGroundVelocity {
		return delta.ClampLen(level.Len())
	}
	return delta
}

// handleHit takes what has stopped the move as a ramp, a step or a wall, and returns the time
// that is then left.
func (w *walk) handleHit(hit *world.Hit, seconds float64) float64 {
	t, walls := w.t, &w.walls
	if followTouch(t, hit); t.Walkable(hit.Normal, hit.Tag) && t.Walkable(hit.Face, hit.Tag) {
		w.slope, w.base = hit.Normal, heightOf(t, hit.Point)
		w.clipVelocity()
		return seconds
	}
	if share := sideStep(t, w.wish, w.velocity.Scale(seconds), hit); share > 0 {
		return seconds * (1 - share)
	}
	if share, base := stepUp(t, w.velocity.Scale(seconds), hit, w.base); share > 0 {
		w.slope, w.base, w.climbed = w.up, base, true
		return seconds * (1 - share)
	}
	if walls.add(hit.Normal, false); walls.count > 1 {
		// Two steep sides may make a gully that climbs gently.
		if _, gully := walls.wedge(w.up); t.Walkable(gully, hit.Tag) {
			w.slope = gully
		}
	}
	w.reportHit(t, hit, w.velocity)
	w.blocked = true
	w.clipVelocity()
	return seconds
}

// clipVelocity leaves of the wish what the walls allow on the slope. The walker keeps level
// instead where the slope would lead it into a steep face or a ceiling.
//
// It also keeps level where the foot of a leaning wall would lead it uphill, although the
// wall itself turns it to the downhill side. Otherwise the side that it takes would depend
// on the slope, and a change of slope would shake it to and fro.
func (w *walk) clipVelocity() {
	// Keeping level must be much faster, and no crawl, or the two ways would take turns.
	const muchFaster, crawl = 16, 0.1 // ratios of squared speeds
	if w.velocity = w.walls.clipAlongFloor(w.slope, w.up, w.wish); w.walls.count == 0 || w.slope == w.up {
		return
	}
	least := max(muchFaster*w.velocity.LenSq(), crawl*w.wish.LenSq())
	opposite := w.walls.deflectsOppositely(w.up, w.wish, w.velocity)
	if least >= w.wish.LenSq() && !opposite {
		return
	}
	level := w.walls.clipAlongFloor(w.up, w.up, w.wish)
	held, clearsSlope := level.LenSq() > least, w.slope.Dot(level) >= 0
	if held && w.walls.count > 1 || clearsSlope && (held || opposite) {
		w.velocity, w.slope = level, w.up
	}
}

// findFloor looks a step's height below the floor that was left, and further only for a
// slope that accounts for it. A fast walker thus keeps to a crest but not to a cliff.
func (w *walk) findFloor() bool {
	if w.walls.count > 0 && w.floor.findAlongWalls(w.t, &w.walls) {
		return true
	}
	t := w.t
	reach := w.maxGap + max(t.Settings().MaxStepHeight-max(w.base, 0), 0)
	if w.climbed { // part of the way up a step, its floor is still the one below
		reach = max(reach, t.State().Floor().Distance+t.Position().Sub(w.from).Dot(w.up)+w.maxGap)
	}
	if w.floor.find(t, floorQuery{reach, w.base}) {
		return true
	}
	const steepest = 2 // rise over run
	moved := t.Position().Sub(w.from)
	level := moved.Flatten(w.up)
	reach += max(moved.Dot(w.up), 0)
	if !w.floor.find(t, floorQuery{reach + geom.Mul(steepest, level.Len()), w.base}) {
		return false
	}
	sinks := min(rise(w.floor.Normal, w.up, level), 0)
	if t.State().Shaped() && w.floor.freeDrop == w.floor.Distance {
		sinks = min(sinks, rise(w.floor.contact, w.up, level)) // round an edge, on which it would only land again
	}
	return w.floor.Distance <= reach-sinks
}

// keepFloorBelow lets a walker finish a step although it is no longer over the floor that it left.
func (w *walk) keepFloorBelow() bool {
	t := w.t
	gained := t.Position().Sub(w.from).Dot(w.up)
	w.floor = floorResult{t.State().Floor(), restGap(t), w.up}
	w.floor.Distance += gained
	return gained > 0
}

// snapToFloor settles on the floor that has been found, and reports a step up or down.
func (w *walk) snapToFloor() {
	t, distance := w.t, w.floor.Distance
	if w.climbed || distance < w.minGap || distance > w.maxGap {
		leastStep := w.maxGap - w.minGap // less is the gap being put right
		w.adjustHeight()
		moved := t.Position().Sub(w.from)
		level, gained := moved.Flatten(w.up), moved.Dot(w.up)
		was, is := rise(t.State().Floor().Normal, w.up, level), rise(w.floor.Normal, w.up, level)
		height := gained - geom.Clamp(gained, min(was, is), max(was, is))
		if math.Abs(height) > leastStep || w.climbed && height > 0 {
			w.Stepped += height
		}
	}
	t.SetFloor(w.floor.Floor)
}

// adjustHeight puts the gap right. A walker that pushes at a wall keeps the height that it has
// gained on it, or it could never finish a slow step.
func (w *walk) adjustHeight() {
	t := w.t
	held, was := restGap(t), t.State().Floor().Distance
	pushing := was > stepSideGap(t) && w.pushesInto(w.floor.contact)
	switch {
	case w.climbed, pushing && !w.blocked: // in a step or between two lifts of one, where the floor may slope away
		held = w.floor.Distance
	case pushing:
		held = was
	}
	w.floor.adjustHeight(t, held)
}

// pushesInto reports whether the walker wishes to go into a surface, or walls turn it there.
func (w *walk) pushesInto(normal geom.Vec3) bool {
	return w.wish.Dot(normal) < 0 || w.blocked && (w.velocity.IsZero() || w.velocity.Dot(normal) < 0)
}

// isTurnedBack reports whether a slide along a ceiling has reached a floor on which that
// ceiling would send it back. The walker is then as far in as it can get. A flat shape goes from
// floor to floor with its whole gap.
func (w *walk) isTurnedBack() bool {
	const overhang = 0.01 // the downward part of a normal; less may be an upright wall's rounding
	if w.walls.count == 0 || w.climbed || w.floor.contact == w.slope {
		return false
	}
	down := -w.walls.normals[w.walls.count-1].Dot(w.up)
	return (down > 0 && w.floor.Distance < w.minGap || down > overhang && isFlat(w.t)) &&
		w.walls.clipAlongFloor(w.floor.contact, w.up, w.wish).Dot(w.velocity) < 0
}
