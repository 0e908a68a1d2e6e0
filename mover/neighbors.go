package mover

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// neighbors are the characters that one character may meet in its tick.
type neighbors struct {
	reach   float64       // how far from origin the list holds for; negative until it is made
	origin  world.Capsule // where the character was when the gaps were measured
	ignored world.BodyID
	list    []neighbor // in order of id
}

type neighbor struct {
	*Bystander
	gap   float64 // from origin; negative for an overlap
	index int32   // in the crowd
}

func (n *neighbors) forget() { n.reach, n.ignored = -1, 0 }

// noteLayers keeps in the state how solid the character is to others.
func (t *Tick) noteLayers() {
	t.s.layers = 0
	if s := t.Settings(); s.CollidesWithCharacters && !t.mode.traits.Intangible && geom.Finite(s.CollisionMask+s.CollisionLayers) {
		t.s.layers = uint64(geom.Clamp(s.CollisionMask, 0, 1<<16))<<32 | uint64(geom.Clamp(s.CollisionLayers, 0, 1<<16))
	}
}

func (t *Tick) meetsCharacters() bool { return t.s.layers != 0 && len(t.crowd.all) > 1 }

// meets leaves out riders: they follow a tick late, and would hold their base back. One that
// overlaps where its base was a tick ago has been stopped by something, and is met.
func (t *Tick) meets(other *Bystander) bool {
	if !collide(t.s.layers, other.Layers) || other.ID.body() == t.neighbors.ignored {
		return false
	}
	if other.Base != t.id.body() {
		return true
	}
	base := t.crowd.find(other.Base)
	if !standsOn(other.Capsule, base) {
		return true
	}
	before := base.Capsule
	before.Center = before.Center.Sub(t.s.moved)
	return gapBetween(before, other.Capsule) < -Skin
}

// collide reports whether each of two characters is on a layer that the other meets.
func collide(a, b uint64) bool { return a>>32&b != 0 && b>>32&a != 0 }

// standsOn reports whether a character whose floor is another is on its head. One that is only
// wedged against it is no rider, or each could carry the other upwards.
func standsOn(rider world.Capsule, base *Bystander) bool {
	const leastUp = 0.64 // of the normal between them
	if base == nil {
		return false
	}
	contact, _ := world.OverlapCapsule(rider, fatter(base.Capsule, rider.HalfHeight))
	return contact.Normal.Dot(rider.Up) > leastUp
}

// neighborsOf lists the characters that could stop a capsule that moves by delta, and
// returns the most that its surface can then be from where the gaps were measured.
func (t *Tick) neighborsOf(c *world.Capsule, delta geom.Vec3) (list []neighbor, reach float64) {
	n := &t.neighbors
	if n.reach < 0 {
		n.origin = t.s.Capsule()
	}
	reach = c.Center.Distance(n.origin.Center) + delta.Len()
	if c.HalfHeight > n.origin.HalfHeight || c.Radius > n.origin.Radius {
		reach += max(c.HalfHeight-n.origin.HalfHeight, 0) + max(c.Radius-n.origin.Radius, 0)
	}
	if reach > n.reach {
		t.findNeighbors(reach)
	}
	return n.list, reach
}

func (t *Tick) findNeighbors(reach float64) {
	const usualReach = 24 // cm: a tick's walk and a floor check
	n := &t.neighbors
	n.reach = max(2*reach, usualReach)
	half := halfSizeOf(&n.origin).Add(geom.V(2, 2, 2).Scale(n.reach)) // half of a gap can be closed
	n.list = t.crowd.near(n.origin.Center, half, t.id, n.list[:0])
	kept := n.list[:0]
	for _, other := range n.list {
		if t.meets(other.Bystander) {
			kept = append(kept, neighbor{other.Bystander, gapBetween(n.origin, other.Capsule), other.index})
		}
	}
	if n.list = kept; len(kept) > 1 {
		slices.SortFunc(kept, func(a, b neighbor) int { return cmp.Compare(a.ID, b.ID) })
	}
}

func gapBetween(a, b world.Capsule) float64 {
	const widest = 4096 // cm; a wider gap counts as this
	contact, _ := world.OverlapCapsule(a, fatter(b, widest))
	return widest - contact.Depth
}

func fatter(c world.Capsule, by float64) world.Capsule {
	c.Radius, c.HalfHeight = c.Radius+by, c.HalfHeight+by
	return c
}

// sweepCharacters replaces hit if a character comes before it. With halfway, each is
// met in the middle of the gap to it.
func (t *Tick) sweepCharacters(c world.Capsule, delta geom.Vec3, hit *world.Hit, found, halfway bool) bool {
	list, reach := t.neighborsOf(&c, delta)
	for _, other := range list {
		if other.gap-Skin > 2*reach {
			continue
		}
		var touch world.Hit
		obstacle := other.Capsule
		if halfway && other.gap > 0 {
			obstacle = fatter(obstacle, geom.Mul(other.gap, 0.5))
		}
		if world.SweepCapsule(c, delta, obstacle, &touch) && (!found || touch.Fraction < hit.Fraction) {
			touch.Body = other.ID.body()
			*hit, found = touch, true
		}
	}
	return found
}

// pushFromCharacters returns the push that clears a share of each overlap.
func (t *Tick) pushFromCharacters(c world.Capsule, share float64) (push geom.Vec3) {
	if !t.meetsCharacters() {
		return push
	}
	list, _ := t.neighborsOf(&c, geom.Vec3{})
	for _, other := range list {
		if other.gap >= 0 && c == t.neighbors.origin {
			continue
		}
		if contact, overlaps := world.OverlapCapsule(c, other.Capsule); overlaps {
			push = push.AddScaled(t.awayFrom(other.Bystander, c, contact), contact.Depth*share)
		}
	}
	return push
}

// awayFrom parts two characters on one axis by their ids, so that they go opposite ways.
func (t *Tick) awayFrom(other *Bystander, c world.Capsule, contact world.Contact) geom.Vec3 {
	const sameAxis = 1e-6 // cm
	if contact.Depth < c.Radius+other.Capsule.Radius-sameAxis {
		return contact.Normal
	}
	const goldenAngle = 137.5 // degrees: spreads a heap of any size all round
	away := t.s.direction(float64(uint64(t.id)+uint64(other.ID)) * goldenAngle)
	if t.id < other.ID {
		return away.Neg()
	}
	return away
}

// leaveCharacters clears half of each overlap; the other character clears the rest.
func (t *Tick) leaveCharacters() {
	const negligible = 1e-6 // cm
	if !t.meetsCharacters() || t.s.has(flagPinned) {
		return
	}
	pushed := t.takePush()
	push := t.pushFromCharacters(t.s.Capsule(), 0.5)
	if push.LenSq() < negligible*negligible {
		return
	}
	from := t.s.position
	push = push.ClampLen(t.Settings().MaxDepenetrationWithPawn)
	t.displace(push, 0)
	switch moved, level := t.s.position.Sub(from), push.Flatten(t.s.up); {
	case pushed:
	case level.LenSq() < geom.Mul(0.5, push.LenSq()) && moved.Dot(push) < geom.Mul(0.5, push.LenSq()):
		// A floor or a ceiling holds it, so it slips out sideways, unless a slope would lift it further in.
		held := t.s.position
		if t.displace(level.Unit().Scale(2*push.Len()), 0); t.s.position.Sub(held).Dot(push) < 0 {
			t.Place(held)
		}
	case moved.Len() < geom.Mul(0.5, push.Len())-t.skin():
		// Against a wall it goes round the other, who is pushed the opposite way and so takes the other side.
		side := t.s.up.Cross(push)
		if side.Dot(moved) < -negligible {
			side = side.Neg()
		}
		t.displace(side, 0)
	}
}

// displace is [Tick.carry] for a push that only the level may stop.
func (t *Tick) displace(delta geom.Vec3, through world.BodyID) {
	layers := t.s.layers
	t.s.layers = 0
	t.carry(delta, through)
	t.s.layers = layers
}

// growsIntoCharacter reports whether a capsule overlaps a neighbour by more
// than the character's own does. Here a rider counts too.
func (t *Tick) growsIntoCharacter(c world.Capsule) bool {
	if !t.meetsCharacters() {
		return false
	}
	n := &t.neighbors
	n.reach, n.list = -1, t.crowd.near(c.Center, halfSizeOf(&c), t.id, n.list[:0])
	for _, other := range n.list {
		if collide(t.s.layers, other.Layers) && gapBetween(c, other.Capsule) < min(gapBetween(t.s.Capsule(), other.Capsule), 0)-t.skin() {
			return true
		}
	}
	return false
}
