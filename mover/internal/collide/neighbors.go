package collide

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Neighbors are the characters that one character may meet in its tick. The list is made
// when it is first needed, and made again when a query reaches beyond it.
type Neighbors struct {
	others  *Broadphase
	self    Proxy   // as it was when the gaps were measured
	reach   float64 // how far from there the list holds for; negative until it is made
	ignored world.BodyID
	list    []neighbor // in order of id
}

type neighbor struct {
	*Proxy
	gap   float64 // from self; negative for an overlap
	index int32   // in the broadphase
}

// NewNeighbors returns stale Neighbors with room for n, so that queries do not allocate.
func NewNeighbors(n int) Neighbors { return Neighbors{reach: -1, list: make([]neighbor, 0, n)} }

// Invalidate drops the list, and ends any Ignore.
func (n *Neighbors) Invalidate() { n.reach, n.ignored = -1, 0 }

// Stale reports whether Begin must come before the next query.
func (n *Neighbors) Stale() bool { return n.reach < 0 }

// Begin starts afresh. The caller fills in who the character is, and where it is now.
func (n *Neighbors) Begin(others *Broadphase) (self *Proxy) {
	n.others, n.reach = others, -1
	return &n.self
}

// Ignore leaves a base, and all that ride with it, out of the next list.
func (n *Neighbors) Ignore(body world.BodyID) { n.ignored = body }

// meets leaves out the character's riders, who would hold it back.
func (n *Neighbors) meets(other *Proxy) bool {
	return layersCollide(n.self.Layers, other.Layers) && other.body() != n.ignored && (other.root == 0 || !n.inOwnStack(other))
}

// inOwnStack reports whether another rides the character or, while a base is ignored, is carried along with it.
func (n *Neighbors) inOwnStack(other *Proxy) bool {
	base := n.others.Find(n.ignored)
	return base != nil && base.root == other.root || n.others.carries(n.self.body(), other)
}

// layersCollide reports whether each of two characters is on a layer that the other meets.
func layersCollide(a, b uint64) bool { return a>>32&b != 0 && b>>32&a != 0 }

// within lists the characters that could stop a shape that goes so far, and returns the most that its
// surface can then be from where the gaps were measured. It is the character's own shape, or else another.
func (n *Neighbors) within(c *world.Shape, own bool, travel float64) (list []neighbor, reach float64) {
	if reach = c.Center.Distance(n.self.Shape.Center) + travel + c.Margin; !own {
		reach += c.Half.Len()
	}
	if reach > n.reach {
		n.gather(reach)
	}
	return n.list, reach
}

func (n *Neighbors) gather(reach float64) {
	const usualReach = 24 // cm: a tick's walk and a floor check
	n.reach = max(2*reach, usualReach)
	half := n.self.Shape.HalfSize().Add(geom.V(2, 2, 2).Scale(n.reach)) // half of a gap can be closed
	n.list = n.others.near(n.self.Shape.Center, half, n.self.ID, n.list[:0])
	kept := n.list[:0]
	for _, other := range n.list {
		if n.meets(other.Proxy) {
			kept = append(kept, neighbor{other.Proxy, gapBetween(&n.self.Shape, &other.Shape), other.index})
		}
	}
	if n.list = kept; len(kept) > 1 {
		slices.SortFunc(kept, func(a, b neighbor) int { return cmp.Compare(a.ID, b.ID) })
	}
}

// Purpose says what is swept, and why.
type Purpose uint8

// The purposes.
const (
	Move       Purpose = iota // the character's own shape, which meets each other in the middle of the gap to it
	ProbeOwn                  // its own shape, which meets them where they are
	ProbeOther                // any other shape, likewise
)

// Sweep replaces hit if a character comes before it.
func (n *Neighbors) Sweep(c *world.Shape, delta geom.Vec3, hit *world.Hit, found bool, purpose Purpose) bool {
	list, reach := n.within(c, purpose != ProbeOther, delta.Len())
	for _, other := range list {
		if other.gap-Skin > 2*reach {
			continue
		}
		var touch world.Hit
		obstacle := other.Shape
		if purpose == Move && other.gap > 0 && !other.settled {
			obstacle.Margin = geom.Mul(other.gap, 0.5)
		}
		if c.Sweep(delta, &obstacle, &touch) && (!found || touch.Fraction < hit.Fraction) {
			touch.Body = other.body()
			*hit, found = touch, true
		}
	}
	return found
}

// Separate returns the push that clears a share of each overlap. direction gives the
// level unit vector of a yaw, for two characters that are on one axis.
func (n *Neighbors) Separate(c *world.Shape, share float64, direction func(yaw float64) geom.Vec3) (push geom.Vec3) {
	unmoved := *c == n.self.Shape
	list, _ := n.within(c, unmoved, 0)
	for _, other := range list {
		if other.gap >= 0 && unmoved {
			continue
		}
		if contact, overlaps := c.Overlap(&other.Shape); overlaps {
			push = push.AddScaled(n.awayFrom(other.Proxy, c, contact, direction), contact.Depth*share)
		}
	}
	return push
}

// awayFrom parts two characters on one axis by their ids, so that they go opposite ways.
func (n *Neighbors) awayFrom(other *Proxy, c *world.Shape, contact world.Contact, direction func(float64) geom.Vec3) geom.Vec3 {
	const sameAxis = 1e-6 // cm
	if round := c.Kind == world.CapsuleShape && other.Shape.Kind == world.CapsuleShape; round && contact.Depth < c.Capsule().Radius+other.Shape.Capsule().Radius-sameAxis ||
		!round && c.Center.Sub(other.Shape.Center).Flatten(n.self.Up).Len() > sameAxis {
		return contact.Normal
	}
	const goldenAngle = 137.5 // degrees: spreads a heap of any size all round
	away := direction(float64(uint64(n.self.ID)+uint64(other.ID)) * goldenAngle)
	if n.self.ID < other.ID {
		return away.Neg()
	}
	return away
}

// GrowsInto reports whether a shape overlaps a neighbour by more
// than the character's own does, and a skin. With riders, those who stand on it count too. Call Begin first.
func (n *Neighbors) GrowsInto(c *world.Shape, skin float64, riders bool) bool {
	n.list = n.others.near(c.Center, c.HalfSize(), n.self.ID, n.list[:0])
	for _, other := range n.list {
		counts := n.meets(other.Proxy) || riders && other.Layers&Seated == 0 && layersCollide(n.self.Layers, other.Layers)
		if counts && gapBetween(c, &other.Shape) < min(gapBetween(&n.self.Shape, &other.Shape), 0)-skin {
			return true
		}
	}
	return false
}
