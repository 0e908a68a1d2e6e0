package collide

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"unsafe"

	"github.com/footwork-go/footwork/internal/prefetch"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// MaxOverlaps caps the work of a character in a pile. Once so many overlap it that are of its own class of
// width or a wider one, it heeds nobody of a later [rank] for the rest of its tick. That depends only on those who touch it.
const MaxOverlaps = 16

// Neighbors are the characters that one character may meet in its tick. The list is made
// when it is first needed, and made again when a query reaches beyond it.
type Neighbors struct {
	others  *Broadphase
	self    Proxy  // as it was when the list was first made; gaps are measured from there
	covered region // the list has all who touch it
	listed  bool
	last    rank // that it heeds in this tick
	ignored world.BodyID
	list    []neighbor // in order of id
	spans   []span     // gather's working space

	// Work counts the entries that have been looked at, and the shapes that have been tested, for tests of growth.
	Work struct{ Entries, Shapes int }
}

type neighbor struct {
	*Proxy
	entry *entry
	gap   float64 // see gapTo
}

// unmeasured is wider than any gap.
const unmeasured = math.MaxFloat64

func (o neighbor) index() int32 { return o.entry.rank.index() }

// region is a box along the world's axes.
type region struct{ center, half geom.Vec3 }

// surround makes the box hold all that a character's shape could touch, with room for rounding.
func (r *region) surround(c *world.Shape) {
	r.half, r.center = c.HalfSize().Add(geom.V(Skin, Skin, Skin)), c.Center
}

func (r *region) contains(o *region) bool {
	return math.Abs(o.center.X-r.center.X)+o.half.X <= r.half.X && math.Abs(o.center.Y-r.center.Y)+o.half.Y <= r.half.Y &&
		math.Abs(o.center.Z-r.center.Z)+o.half.Z <= r.half.Z
}

// NewNeighbors returns stale Neighbors with room for n, so that queries do not allocate.
func NewNeighbors(n int) Neighbors {
	return Neighbors{last: anyRank, list: make([]neighbor, 0, n), spans: make([]span, 0, n/2)}
}

// Reset is Invalidate for the start of a tick.
func (n *Neighbors) Reset() { n.listed, n.ignored, n.last = false, 0, anyRank }

// Invalidate drops the list, and ends any Ignore.
func (n *Neighbors) Invalidate() { n.listed, n.ignored = false, 0 }

// Stale reports whether Begin must come before the next query.
func (n *Neighbors) Stale() bool { return !n.listed }

// Begin starts afresh. The caller fills in who the character is, and where it is now.
func (n *Neighbors) Begin(others *Broadphase) (self *Proxy) {
	n.others, n.listed = others, false
	return &n.self
}

// Ignore leaves a base, and all that ride with it, out of the next queries.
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

// gapTo returns the gap from self, which is negative for an overlap.
func (n *Neighbors) gapTo(other *neighbor) float64 {
	if other.gap == unmeasured {
		other.gap = gapBetween(&n.self.Shape, &other.Shape)
		n.Work.Shapes++
	}
	return other.gap
}

// gapExceeds reports whether it is plain, without measuring it, that the gap from self is wider than that.
func (n *Neighbors) gapExceeds(other *neighbor, gap float64) bool {
	return passesBeside(&n.self.Shape, geom.Vec3{}, &other.Shape, gap)
}

// cover makes the list hold those who touch a box.
func (n *Neighbors) cover(box *region) {
	if !n.listed || !n.covered.contains(box) {
		n.gather(box)
	}
}

// gather lists those who touch a box about the character, which holds the given one and those of its usual next queries.
func (n *Neighbors) gather(box *region) {
	const usualMove, usualDrop = 32, 48 // cm: twice a tick's run, and a floor check beyond that
	var own region
	own.surround(&n.self.Shape)
	b := n.others
	half := own.half.AddScaled(n.self.Up.Abs(), usualDrop)
	if needed := box.center.Sub(own.center).Abs().Add(box.half); needed.Finite() {
		half = half.Max(needed)
	}
	n.covered.center, n.covered.half, n.listed = own.center, half.Add(geom.V(usualMove, usualMove, usualMove)), true
	n.list, n.spans = n.list[:0], n.spans[:0]
	var s span
	for range b.spans(&n.covered.center, n.covered.half.X+b.extent.X, n.covered.half.Y+b.extent.Y, &s) {
		if n.seek(&s); len(s.entries) > 0 {
			n.spans = append(n.spans, s)
		}
	}
	overlaps := 0
	for e := n.takeFirst(); e != nil; e = n.takeFirst() {
		n.list = append(n.list, b.neighborOf(e))
		other := &n.list[len(n.list)-1]
		prefetch.Start(other.Proxy, unsafe.Sizeof(Proxy{}))
		if n.last == anyRank && e.touches(&own) && e.rank.class() <= n.self.rank().class() && n.meets(other.Proxy) && !n.gapExceeds(other, 0) && n.gapTo(other) < -Skin {
			if overlaps++; overlaps == MaxOverlaps && !b.Uncapped {
				n.last = e.rank
			}
		}
	}
	if b.mixed {
		slices.SortFunc(n.list, func(p, q neighbor) int { return cmp.Compare(p.index(), q.index()) })
	}
}

// seek drops a span's entries up to the first that belongs in the list. It pauses after a few, since
// the list may be complete before the span's turn comes again.
func (n *Neighbors) seek(s *span) {
	const few = 32
	rest, tried := s.entries, 0
	for s.found = false; len(rest) > 0 && tried < few && !s.found; tried++ {
		switch e := &rest[0]; {
		case e.id == n.self.ID || !e.touches(&n.covered):
			rest = rest[1:]
		case n.self.Layers>>32&e.rank.layers() == 0: // those who pass through each other may stay on one spot
			rest = rest[sort.Search(len(rest), func(i int) bool { return rest[i].rank.group() > e.rank.group() }):]
		case s.holds(e):
			s.found = true
		default:
			rest = rest[1:]
		}
	}
	s.entries = rest
	n.Work.Entries += tried
}

// takeFirst takes from the spans the entry of the earliest rank that belongs in the list, if there is one.
func (n *Neighbors) takeFirst() (e *entry) {
	for e == nil && len(n.spans) > 0 {
		first := &n.spans[0]
		for i := 1; i < len(n.spans); i++ {
			if s := &n.spans[i]; s.entries[0].rank < first.entries[0].rank {
				first = s
			}
		}
		if first.entries[0].rank > n.last {
			return nil
		}
		if first.found {
			e, first.entries = &first.entries[0], first.entries[1:]
		}
		if n.seek(first); len(first.entries) == 0 {
			end := len(n.spans) - 1
			*first, n.spans = n.spans[end], n.spans[:end]
		}
	}
	return e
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
	var size geom.Vec3
	var reach float64 // the most that the shape's surface comes from where the gaps are measured, or from its centre
	switch purpose {
	case Move:
		size, reach = c.HalfSize(), c.Center.Distance(n.self.Shape.Center)+delta.Len()+c.Margin
	case ProbeOwn:
		size = c.HalfSize()
	case ProbeOther: // its axes may be anything
		reach = c.Half.Len() + math.Abs(c.Margin)
	}
	var box region
	half, room := delta.Scale(0.5), reach+Skin
	box.center, box.half = c.Center.Add(half), size.Add(half.Abs()).Add(geom.V(room, room, room))
	n.cover(&box)
	for i := range n.list {
		other := &n.list[i]
		if !other.entry.touches(&box) || !n.meets(other.Proxy) || purpose == Move && (n.gapExceeds(other, reach+reach+Skin) || n.gapTo(other)-Skin > 2*reach) {
			continue
		}
		var margin float64
		if purpose == Move && other.gap > 0 && !other.settled {
			margin = geom.Mul(other.gap, 0.5)
		}
		if purpose != ProbeOther && passesBeside(c, delta, &other.Shape, margin) {
			continue
		}
		n.Work.Shapes++
		var touch world.Hit
		obstacle := other.Shape
		obstacle.Margin = margin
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
	var box region
	box.surround(c)
	n.cover(&box)
	for i := range n.list {
		other := &n.list[i]
		if !other.entry.touches(&box) || !n.meets(other.Proxy) || passesBeside(c, geom.Vec3{}, &other.Shape, 0) || *c == n.self.Shape && n.gapTo(other) >= 0 {
			continue
		}
		n.Work.Shapes++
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
	var box region
	box.surround(c)
	n.gather(&box)
	n.listed = false // later gaps are from where the character is by then
	for i := range n.list {
		other := &n.list[i]
		counts := n.meets(other.Proxy) || riders && other.Layers&Seated == 0 && layersCollide(n.self.Layers, other.Layers)
		if !counts || !other.entry.touches(&box) {
			continue
		}
		n.Work.Shapes++
		if gap := gapBetween(c, &other.Shape); gap < -skin && gap < n.gapTo(other)-skin {
			return true
		}
	}
	return false
}
