package motion

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// flushCosine, of 15°, is how near a touch's normal must be to its face's for the
	// edge between two faces of one floor to need no second look.
	flushCosine = 0.966

	// sameHeight, in cm, is within what two touches count as equally high.
	sameHeight = 0.01
)

// floorResult is a floor, and what is known of the way down to it.
type floorResult struct {
	mover.Floor
	freeDrop float64   // how far the shape can drop straight; less than Distance if something steep is in the way
	contact  geom.Vec3 // the normal of the first thing under the shape
}

func (f *floorResult) setFromHit(hit *world.Hit, distance float64) {
	f.Normal, f.Distance, f.Body, f.Point, f.Tag = hit.Face, distance, hit.Body, hit.Point, hit.Tag
}

// floorQuery says where a floor may be.
type floorQuery struct {
	reach float64 // how far under the shape
	// base is the height over the feet of the floor that the character has been on. An
	// edge that is higher is a floor only if it could be stepped onto.
	base float64
}

// noBase is the base of a character that comes from no floor.
const noBase = math.MaxFloat64

// FindFloor returns the floor that the character could stand on by dropping at most
// reach cm. It moves nothing.
//
// A floor is a walkable face, its edge, a wedge between steep faces, or a walkable face
// at the foot of the steep thing that the shape would come down on.
func FindFloor(t *mover.Tick, reach float64) (mover.Floor, bool) {
	var f floorResult
	if !(reach > 0) || !f.find(t, floorQuery{reach, noBase}) {
		return mover.Floor{}, false
	}
	return f.Floor, true
}

func (f *floorResult) find(t *mover.Tick, in floorQuery) bool {
	var hit world.Hit
	reach, flatBase := in.reach, t.Settings().UseFlatBaseForFloorChecks
	if flatBase {
		reach += roundness(t)
	}
	drop, found := probe(t, t.Position(), t.Up().Neg(), reach, &hit)
	if found && flatBase && f.standFlat(t, &hit, drop, in) {
		return true
	}
	if !found || drop > in.reach {
		return false
	}
	f.setFromHit(&hit, drop)
	f.freeDrop, f.contact = drop, hit.Normal
	return isFlushFloor(t, &hit) || f.resolveEdge(t, &hit, in)
}

// standFlat applies use_flat_base_for_floor_checks: an edge under the feet holds the character
// as high as its face would.
func (f *floorResult) standFlat(t *mover.Tick, hit *world.Hit, drop float64, in floorQuery) bool {
	if hit.Normal == hit.Face || !t.Walkable(hit.Face, hit.Tag) {
		return false
	}
	gap := drop - roundness(t)*(1-hit.Normal.Dot(hit.Face))/hit.Face.Dot(t.Up())
	if gap < 0 || gap > in.reach || !canPerch(t, hit) {
		return false
	}
	f.setFromHit(hit, gap)
	f.freeDrop, f.contact = gap, hit.Face
	return true
}

// findAlongWalls is a short cut for a walker that is against leaning walls, which a sweep
// straight down would only graze. It looks down along them for a floor in the band.
func (f *floorResult) findAlongWalls(t *mover.Tick, walls *planes) bool {
	var hit world.Hit
	direction := walls.clip(t.Up().Neg()).Unit()
	if direction == t.Up().Neg() {
		return false
	}
	distance, found := probe(t, t.Position(), direction, shortReach(t), &hit)
	if !found || !isFlushFloor(t, &hit) {
		return false
	}
	f.setFromHit(&hit, -distance*direction.Dot(hit.Face)/hit.Face.Dot(t.Up()))
	f.freeDrop, f.contact = 0, walls.normals[0]
	return f.Distance <= maxGap(t)
}

// probe sweeps a copy of the shape along a unit vector, and returns how far it got.
func probe(t *mover.Tick, from, direction geom.Vec3, reach float64, hit *world.Hit) (float64, bool) {
	length := min(reach, shortReach(t))
	found := t.SweepFrom(from, direction.Scale(length), hit)
	if !found && reach > length {
		length, found = reach, t.SweepFrom(from, direction.Scale(reach), hit)
	}
	if found && t.State().Shaped() {
		followTouch(t, hit)
	}
	return geom.Mul(hit.Fraction, length), found
}

func isFlushFloor(t *mover.Tick, hit *world.Hit) bool {
	return hit.Normal.Dot(hit.Face) > flushCosine && t.Walkable(hit.Face, hit.Tag) && canPerch(t, hit)
}

// resolveEdge decides between an edge or a steep face and whatever lies at its foot.
func (f *floorResult) resolveEdge(t *mover.Tick, hit *world.Hit, in floorQuery) bool {
	stands := canSupport(t, hit, 0) && in.withinStep(t, hit) && canPerch(t, hit)
	if f.Normal = hit.Face; stands && (f.freeDrop > maxGap(t) || f.freeDrop >= minGap(t) && t.Walkable(hit.Normal, hit.Tag)) {
		return true
	}
	from, up := t.Position(), t.Up()
	accept := func(at geom.Vec3) bool {
		gap := from.Sub(at).Dot(hit.Face) / hit.Face.Dot(up)
		if gap > in.reach || !in.withinStep(t, hit) || !canPerch(t, hit) {
			return false
		}
		// An edge that is too near may only be in the way, so the slide goes on past it.
		beside := gap >= minGap(t) || t.Walkable(hit.Normal, hit.Tag)
		if !stands || (beside || gap > f.Distance) && gap <= stepSideGap(t) {
			f.setFromHit(hit, max(gap, f.freeDrop))
		}
		stands = true
		return beside
	}
	// The slide may go further down than the gap is wide, if the floor slopes away.
	slideDown(t, from.AddScaled(up, -f.freeDrop), hit, in.reach-f.freeDrop+stepSideGap(t), 0, accept)
	return stands
}

// canSupport reports whether a touch could support the character: its normal is walkable, or it
// is at the edge of a walkable face and its normal has an upward part above minUp. If
// only the normal is walkable, as on a ridge, it becomes the face.
func canSupport(t *mover.Tick, hit *world.Hit, minUp float64) bool {
	if !t.Walkable(hit.Face, hit.Tag) {
		hit.Face = hit.Normal
		return t.Walkable(hit.Normal, hit.Tag)
	}
	up, radius := t.Up(), t.State().Radius()
	inside := radius*hit.Normal.Flatten(up).Len() < radius-rimWidth(t)
	return inside && hit.Normal.Dot(up) > minUp || t.Walkable(hit.Normal, hit.Tag)
}

func (in floorQuery) withinStep(t *mover.Tick, hit *world.Hit) bool {
	rise := heightOf(t, hit.Point) - in.base
	return rise <= sameHeight || hit.Normal == hit.Face ||
		rise <= t.Settings().MaxStepHeight+sameHeight && t.Surface(hit.Tag).Steppable
}

// canPerch applies perch_radius_threshold: a touch on the shape's rim holds only if a
// slimmer shape would find a floor not far below.
func canPerch(t *mover.Tick, hit *world.Hit) bool {
	s := t.Settings()
	if s.PerchRadiusThreshold <= 0 {
		return true
	}
	slim := narrowed(t, s.PerchRadiusThreshold)
	if outward := t.State().Radius() * hit.Normal.Flatten(t.Up()).Len(); !isFlat(t) && outward <= min(slim.Half.X, slim.Half.Y) {
		return true
	}
	var below world.Hit
	reach := s.MaxStepHeight + s.PerchAdditionalHeight + maxGap(t) - heightOf(t, hit.Point)
	return t.SweepShape(&slim, t.Up().Scale(-max(reach, maxGap(t))), &below) && t.Walkable(below.Face, below.Tag)
}

// slideDown lets a copy of the shape slide from a touch, by at most reach downwards,
// until a touch can support it and accept agrees, or it is wedged. It leaves that touch in
// hit. A wedge is a touch whose face is the floor that it makes.
func slideDown(t *mover.Tick, from geom.Vec3, hit *world.Hit, reach, minUp float64, accept func(at geom.Vec3) bool) bool {
	const flattest = 0.2 // sine of the slope; a flatter slide is followed no further than this one
	var sides planes
	var leanedOn world.BodyID // a character, which may walk away: as the floor's body, it is looked for in every tick
	up, moved := t.Up(), 0.0
	for range maxSlides {
		sides.add(hit.Normal, moved > maxGap(t))
		if _, isCharacter := mover.CharacterOf(hit.Body); isCharacter {
			leanedOn = hit.Body
		}
		direction, normal := sides.wedge(up)
		if sides.count > 1 && t.Walkable(normal, hit.Tag) {
			hit.Body = cmp.Or(leanedOn, hit.Body)
			hit.Normal, hit.Face, hit.Point = normal, normal, restingPoint(t, from, normal)
			return accept(from)
		}
		sine, found := direction.Len(), reach > 0
		if direction = direction.Unit(); found {
			moved, found = probe(t, from, direction, reach/max(sine, flattest), hit)
		}
		if !found {
			break
		}
		from, reach = from.AddScaled(direction, moved), reach-geom.Mul(moved, sine)
		if canSupport(t, hit, minUp) && accept(from) {
			return true
		}
	}
	return false
}

// adjustHeight puts the gap under the character back in its band. Against a leaning wall, that
// means sliding down it, which stops at a gap of held.
func (f *floorResult) adjustHeight(t *mover.Tick, held float64) {
	switch up := t.Up(); {
	case f.Distance < minGap(t):
		f.Distance += slideVertical(t, restGap(t)-f.Distance)
	case f.Distance <= maxGap(t):
	case f.freeDrop < f.Distance && f.contact.Dot(up) < wallNormalUp && f.Distance > held:
		drop := -slideVertical(t, held-f.Distance)
		if drop < f.Distance-held-skin(t) { // it has come down on something, over which it needs its gap
			drop -= slideVertical(t, min(drop, restGap(t)))
		}
		f.Distance -= drop
	case f.freeDrop > maxGap(t):
		t.Place(t.Position().AddScaled(up, restGap(t)-f.freeDrop))
		f.Distance -= f.freeDrop - restGap(t)
	}
}

// restBesideWall keeps the gap of a shape that turns against a leaning wall, which hides the floor from
// the turn itself. Left until it is out of its band, the gap would be put right in jolts.
func (f *floorResult) restBesideWall(t *mover.Tick) {
	if f.Distance >= minGap(t) && f.Distance <= maxGap(t) && f.freeDrop < f.Distance && f.contact.Dot(t.Up()) < wallNormalUp {
		f.Distance += slideVertical(t, restGap(t)-f.Distance)
	}
}
