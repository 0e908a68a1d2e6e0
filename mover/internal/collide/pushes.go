package collide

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
	// minPush, in cm, is below what a push is rounding.
	minPush = 1e-3

	// maxRelays caps how often one character passes a push on in a tick. Overlaps that are
	// then left are cleared like any others.
	maxRelays = 16
)

// pushes is the working space of [Broadphase.PropagatePushes].
type pushes struct {
	all   []Push  // one for each character, or none if nothing pushes
	queue []int32 // those whose push has yet to be passed on
	near  []neighbor
	view  world.View
}

// Push is what moving solids do to one character in a tick.
type Push struct {
	total   geom.Vec3    // by solids and by characters
	Relayed geom.Vec3    // by characters alone
	by      int32        // the character that pushed last, counting from 1
	Crusher world.BodyID // the solid that began it
	relays  int
	queued  bool
	Crushed bool // it is in a row that has no room
}

func (p *pushes) reserve(n int) {
	const usualNeighbors = 32
	p.all = slices.Grow(p.all[:0], n)
	p.queue = slices.Grow(p.queue[:0], n)
	p.near = slices.Grow(p.near[:0], usualNeighbors)
}

// PropagatePushes moves the characters to where this tick's moving solids will push them. Immovable
// characters that have been settled count as such.
func (b *Broadphase) PropagatePushes(w *world.World, now, end world.Time) {
	p := &b.pushes
	if len(b.all) < 2 || w.Still() && !b.anySettled {
		return
	}
	p.view.Reset(w, end)
	for i := range b.all {
		if who := &b.all[i]; who.settled {
			b.pushOutOf(who)
		} else if !w.Still() && who.Layers&(Immovable|Seated) == 0 {
			p.view.SetOneWay(nil, geom.Vec3{})
			if contact, found := overtaken(&p.view, w, who, now, end); found && !slices.Contains(b.viewAs(int32(i)), contact.Tag) {
				b.startPush(int32(i), contact)
			}
		}
	}
	for len(p.queue) > 0 {
		wave := len(p.queue)
		// The back of a row is pushed furthest. Going first, it spares the others a second turn.
		slices.SortStableFunc(p.queue, func(a, b int32) int { return cmp.Compare(p.all[b].total.LenSq(), p.all[a].total.LenSq()) })
		for _, i := range p.queue[:wave] {
			p.all[i].queued = false
			b.relay(i)
		}
		p.queue = slices.Delete(p.queue, 0, wave)
	}
	for i := range p.all {
		b.all[i].Shape = b.pushed(int32(i))
	}
	if len(p.all) > 0 {
		b.Build()
	}
}

// startPush pushes a character that a solid has run into. It will take that push by itself.
func (b *Broadphase) startPush(i int32, contact world.Contact) {
	p := &b.pushes
	if len(p.all) == 0 {
		p.all = slices.Grow(p.all, len(b.all))[:len(b.all)]
		clear(p.all)
	}
	p.view.Ignore(contact.Body)
	p.all[i].Crusher = contact.Body
	b.shift(i, contact.Normal, contact.Depth+Skin)
	p.view.Ignore(0)
	p.all[i].Relayed = geom.Vec3{}
}

// pushOutOf pushes those whom an immovable character has run into.
func (b *Broadphase) pushOutOf(who *Proxy) {
	p := &b.pushes
	p.near = b.near(who.Shape.Center, who.Shape.HalfSize(), who.ID, p.near[:0])
	for _, other := range p.near {
		if other.Layers&(Immovable|Seated) != 0 || !layersCollide(who.Layers, other.Layers) {
			continue
		}
		if contact, overlaps := other.Shape.Overlap(&who.Shape); overlaps {
			contact.Body = who.body()
			b.startPush(other.index(), contact)
		}
	}
}

// overtaken finds a solid that runs into a character, which its floor may be carrying.
func overtaken(view *world.View, w *world.World, who *Proxy, now, end world.Time) (world.Contact, bool) {
	shape := who.Shape
	if w.Moves(who.Base) {
		from, was := w.PoseAt(who.Base, now)
		if to, is := w.PoseAt(who.Base, end); was && is {
			shape.Center = to.Apply(from.Unapply(shape.Center))
		}
	}
	return view.Overtaken(&shape, who.Shape.Center, now, minPush)
}

// viewAs gives the view a character's one-way surfaces, and returns their tags.
func (b *Broadphase) viewAs(i int32) (tags []world.Tag) {
	if b.OneWayOf != nil {
		tags = b.OneWayOf(b.all[i].ID)
	}
	b.pushes.view.SetOneWay(tags, b.all[i].Up)
	return tags
}

func (b *Broadphase) pushed(i int32) world.Shape {
	shape := b.all[i].Shape
	shape.Center = shape.Center.Add(b.pushes.all[i].total)
	return shape
}

// shift pushes a character as far as the level allows, and returns the distance that is lacking.
func (b *Broadphase) shift(i int32, direction geom.Vec3, distance float64) (lacking float64) {
	p, own, shape := &b.pushes, &b.pushes.all[i], b.pushed(i)
	from := shape.Center
	b.viewAs(i)
	lacking = PushAlong(&p.view, &shape, direction, distance, Skin)
	moved := shape.Center.Sub(from)
	own.total, own.Relayed = own.total.Add(moved), own.Relayed.Add(moved)
	if !own.queued && own.relays < maxRelays && moved.Len() > minPush {
		own.queued, own.relays, p.queue = true, own.relays+1, append(p.queue, i)
	}
	return lacking
}

// relay pushes the characters that one runs into.
func (b *Broadphase) relay(i int32) {
	p, who := &b.pushes, &b.all[i]
	half := p.all[i].total.Scale(0.5)
	p.near = b.near(who.Shape.Center.Add(half), who.Shape.HalfSize().Add(half.Abs()), who.ID, p.near[:0])
	for _, other := range p.near {
		var hit world.Hit
		closing := p.all[i].total.Sub(p.all[other.index()].total)
		if other.Layers&(Immovable|Seated) != 0 || b.carries(who.body(), other.Proxy) || !layersCollide(who.Layers, other.Layers) || !who.Shape.Sweep(closing, &other.Shape, &hit) {
			continue
		}
		depth, away := geom.Mul(-hit.Normal.Dot(closing), 1-hit.Fraction), hit.Normal.Neg()
		if depth < minPush {
			continue
		}
		p.all[other.index()].by, p.all[other.index()].Crusher = i+1, p.all[i].Crusher
		if b.shift(other.index(), away, depth) > Skin && !b.shiftAside(other.index(), i, away) {
			p.all[other.index()].Crushed = true
			b.crushRow(i)
		}
	}
}

// shiftAside clears a character that can go no further of the one behind it, to either side.
func (b *Broadphase) shiftAside(i, behind int32, way geom.Vec3) bool {
	own, other := b.pushed(i), b.pushed(behind)
	side, apart := b.all[i].Up.Cross(way).Unit(), own.Capsule().Radius+other.Capsule().Radius
	if side.IsZero() {
		side = b.all[i].Up.Perpendicular()
	}
	offset := own.Center.Sub(other.Center)
	if offset.Dot(side) < 0 {
		side = side.Neg()
	}
	ahead := geom.Clamp(offset.Dot(way), 0, apart)
	needed := math.Sqrt(geom.Mul(apart, apart) - geom.Mul(ahead, ahead))
	if own.Kind != world.CapsuleShape || other.Kind != world.CapsuleShape || own.Half.X != own.Half.Y || other.Half.X != other.Half.Y {
		needed = own.Extent(side) + other.Extent(side)
	}
	for _, side := range [...]geom.Vec3{side, side.Neg()} {
		trial, distance := own, needed-offset.Dot(side)
		if PushAlong(&b.pushes.view, &trial, side, distance, Skin) <= Skin {
			b.shift(i, side, distance)
			return true
		}
	}
	return false
}

// crushRow marks a character, and all that push it, as crushed.
func (b *Broadphase) crushRow(i int32) {
	for all := b.pushes.all; i >= 0 && !all[i].Crushed; i = all[i].by - 1 {
		all[i].Crushed = true
	}
}

// PushOn returns what PropagatePushes found for a character, or nil if nothing pushes anyone.
func (b *Broadphase) PushOn(id uint32) *Push {
	if len(b.pushes.all) == 0 {
		return nil
	}
	if i, found := b.search(id); found {
		return &b.pushes.all[i]
	}
	return nil
}
