package mover

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// A character cannot learn from last tick's poses that a wall is pushing a whole row
// towards it. So before any is stepped, the pushes of moving solids are passed on from
// character to character, and each then takes its own.

const (
	// leastPush, in cm, is below what a push is rounding.
	leastPush = 1e-3

	// maxRelays caps how often one character passes a push on in a tick. Overlaps that are
	// then left are cleared like any others.
	maxRelays = 16
)

// pushes is the working space of [crowd.passOnPushes].
type pushes struct {
	all   []push  // one for each of the crowd, or none if nothing pushes
	queue []int32 // those whose push has yet to be passed on
	near  []neighbor
	view  world.View
}

type push struct {
	total   geom.Vec3    // by solids and by characters
	relayed geom.Vec3    // by characters alone
	by      int32        // the character that pushed last, counting from 1
	crusher world.BodyID // the solid that began it
	relays  int
	queued  bool
	crushed bool // it is in a row that has no room
}

func (p *pushes) reserve(n int) {
	const usualNeighbors = 32
	p.all = slices.Grow(p.all[:0], n)
	p.queue = slices.Grow(p.queue[:0], n)
	p.near = slices.Grow(p.near[:0], usualNeighbors)
}

// passOnPushes moves the crowd to where this tick's moving solids will push it.
func (c *crowd) passOnPushes(w *world.World, now, end Time) {
	p := &c.pushes
	if len(c.all) < 2 || w.Still() {
		return
	}
	p.view.Reset(w, end)
	for i := range c.all {
		if contact, found := overtaken(&p.view, w, &c.all[i], now, end); found {
			if len(p.all) == 0 {
				p.all = slices.Grow(p.all, len(c.all))[:len(c.all)]
				clear(p.all)
			}
			p.view.Ignore(contact.Body)
			p.all[i].crusher = contact.Body
			c.shift(int32(i), contact.Normal, contact.Depth+Skin)
			p.view.Ignore(0)
			p.all[i].relayed = geom.Vec3{}
		}
	}
	for len(p.queue) > 0 {
		wave := len(p.queue)
		// The back of a row is pushed furthest. Going first, it spares the others a second turn.
		slices.SortStableFunc(p.queue, func(a, b int32) int { return cmp.Compare(p.all[b].total.LenSq(), p.all[a].total.LenSq()) })
		for _, i := range p.queue[:wave] {
			p.all[i].queued = false
			c.relay(i)
		}
		p.queue = slices.Delete(p.queue, 0, wave)
	}
	for i := range p.all {
		c.all[i].Capsule = c.pushed(int32(i))
	}
	if len(p.all) > 0 {
		c.index()
	}
}

// overtaken finds a solid that runs into a character, which its floor may be carrying.
func overtaken(view *world.View, w *world.World, who *Bystander, now, end Time) (world.Contact, bool) {
	capsule := who.Capsule
	if w.Moves(who.Base) {
		from, was := w.PoseAt(who.Base, now)
		if to, is := w.PoseAt(who.Base, end); was && is {
			capsule.Center = to.Apply(from.Unapply(capsule.Center))
		}
	}
	return view.Overtaken(capsule, who.Capsule.Center, now, leastPush)
}

func (c *crowd) pushed(i int32) world.Capsule {
	capsule := c.all[i].Capsule
	capsule.Center = capsule.Center.Add(c.pushes.all[i].total)
	return capsule
}

// shift pushes a character as far as the level allows, and returns the distance that is lacking.
func (c *crowd) shift(i int32, direction geom.Vec3, distance float64) (lacking float64) {
	p, own, capsule := &c.pushes, &c.pushes.all[i], c.pushed(i)
	from := capsule.Center
	lacking = pushAlong(&p.view, &capsule, direction, distance, Skin)
	moved := capsule.Center.Sub(from)
	own.total, own.relayed = own.total.Add(moved), own.relayed.Add(moved)
	if !own.queued && own.relays < maxRelays && moved.Len() > leastPush {
		own.queued, own.relays, p.queue = true, own.relays+1, append(p.queue, i)
	}
	return lacking
}

// relay pushes the characters that one runs into.
func (c *crowd) relay(i int32) {
	p, who := &c.pushes, &c.all[i]
	half := p.all[i].total.Scale(0.5)
	p.near = c.near(who.Capsule.Center.Add(half), halfSizeOf(&who.Capsule).Add(half.Abs()), who.ID, p.near[:0])
	for _, other := range p.near {
		var hit world.Hit
		closing := p.all[i].total.Sub(p.all[other.index].total)
		rides := other.Base == who.ID.body() && standsOn(other.Capsule, who)
		if rides || !collide(who.Layers, other.Layers) || !world.SweepCapsule(who.Capsule, closing, other.Capsule, &hit) {
			continue
		}
		depth, away := geom.Mul(-hit.Normal.Dot(closing), 1-hit.Fraction), hit.Normal.Neg()
		if depth < leastPush {
			continue
		}
		p.all[other.index].by, p.all[other.index].crusher = i+1, p.all[i].crusher
		if c.shift(other.index, away, depth) > Skin && !c.shiftAside(other.index, i, away) {
			p.all[other.index].crushed = true
			c.crushRow(i)
		}
	}
}

// shiftAside clears a character that can go no further of the one behind it, to either side.
func (c *crowd) shiftAside(i, behind int32, way geom.Vec3) bool {
	own, other := c.pushed(i), c.pushed(behind)
	side, apart := own.Up.Cross(way).Unit(), own.Radius+other.Radius
	if side.IsZero() {
		side = own.Up.Perpendicular()
	}
	offset := own.Center.Sub(other.Center)
	if offset.Dot(side) < 0 {
		side = side.Neg()
	}
	ahead := geom.Clamp(offset.Dot(way), 0, apart)
	needed := math.Sqrt(geom.Mul(apart, apart) - geom.Mul(ahead, ahead))
	for _, side := range [...]geom.Vec3{side, side.Neg()} {
		trial, distance := own, needed-offset.Dot(side)
		if pushAlong(&c.pushes.view, &trial, side, distance, Skin) <= Skin {
			c.shift(i, side, distance)
			return true
		}
	}
	return false
}

// crushRow marks a character, and all that push it, as crushed.
func (c *crowd) crushRow(i int32) {
	for all := c.pushes.all; i >= 0 && !all[i].crushed; i = all[i].by - 1 {
		all[i].crushed = true
	}
}

// takePush moves the character by what others have passed on to it, and reports whether
// a solid is pushing it, directly or through them.
func (t *Tick) takePush() (pushed bool) {
	crowd := t.crowd
	if len(crowd.pushes.all) == 0 {
		return false
	}
	i, found := crowd.search(t.id)
	if !found {
		return false
	}
	own := &crowd.pushes.all[i]
	if !own.relayed.IsZero() {
		t.displace(own.relayed, 0)
	}
	if own.crushed && !t.s.Crushed() {
		t.reportCrush(world.Contact{Body: own.crusher, Point: t.s.position})
	}
	return own.crusher != 0
}
