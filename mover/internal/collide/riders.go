package collide

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Bits of a proxy's Layers, above those of any collision layer.
const (
	Immovable = 1 << 30 // it meets nobody, and others give way to it
	Seated    = 1 << 29 // it is fixed to its Base
)

// MaxLevels caps how many characters may carry one another. One that is higher is not carried.
const MaxLevels = 64

// StandsOn reports whether a character whose floor is another is on top of it. One that is only
// wedged against it is no rider, or each could carry the other upwards.
func StandsOn(rider *world.Shape, up geom.Vec3, base *world.Shape) bool {
	return isOver(rider, up, base, rider.Half.Z)
}

func isOver(upper *world.Shape, up geom.Vec3, lower *world.Shape, within float64) bool {
	const leastUp = 0.64 // of the normal between them
	contact, _ := upper.Overlap(new(lower.Inflated(within)))
	return contact.Normal.Dot(up) > leastUp
}

// isWider reports whether one shape is wider than another, however each is turned about its up.
func isWider(a, b *world.Shape) bool { return min(a.Half.X, a.Half.Y) > max(b.Half.X, b.Half.Y) }

// Pair is one character over another.
type Pair struct{ Upper, Lower world.BodyID }

// Above appends the narrower characters in the air that are near enough over a rising one to hold it back,
// since it may close only half of a gap. It is for one goroutine.
func (b *Broadphase) Above(body world.BodyID, into []Pair) []Pair {
	const gain = 10 // cm by which twice its move may exceed twice the last
	lift, p := b.Find(body), &b.pushes
	if lift == nil || len(b.all) < 2 || min(lift.Shape.Half.X, lift.Shape.Half.Y) <= b.narrowest {
		return into
	}
	reach := geom.Mul(2, lift.Moved.Len()) + gain
	p.near = b.near(lift.Shape.Center, lift.Shape.HalfSize().Add(geom.V(reach, reach, reach)), lift.ID, p.near[:0])
	for _, other := range p.near {
		if other.Base == 0 && other.Layers&Immovable == 0 && layersCollide(lift.Layers, other.Layers) &&
			isWider(&lift.Shape, &other.Shape) && isOver(&other.Shape, other.Up, &lift.Shape, reach) {
			into = append(into, Pair{other.body(), body})
		}
	}
	return into
}

// Link notes that one character rides another, who then does not meet it. The exception is a rider
// that is not seated and overlaps its base: something has stopped it. Root is the lowest of the stack.
func (b *Broadphase) Link(rider, base world.BodyID, root uint32, seated bool) {
	p, under := b.Find(rider), b.Find(base)
	if under != nil {
		under.root = root
	}
	if p == nil {
		return
	}
	if p.Base, p.root = base, root; seated {
		p.Layers |= Seated
	}
	p.carried = seated || under == nil || gapBetween(&under.Shape, &p.Shape) >= -Skin
}

// carries reports whether a character is under a rider, at any level.
func (b *Broadphase) carries(base world.BodyID, rider *Proxy) bool {
	for ; rider != nil && rider.carried; rider = b.Find(rider.Base) {
		if rider.Base == base {
			return true
		}
	}
	return false
}

// Settle puts a character where its tick has ended, so that those who have yet to be stepped meet it
// there, as they do the level. Call Refresh afterwards.
func (b *Broadphase) Settle(end *Proxy) {
	if p := b.Find(end.body()); p != nil {
		b.reshape(p, &end.Shape)
		p.Up, p.Velocity, p.settled = end.Up, end.Velocity, true
		b.anySettled = true
	}
}

// Carry moves a rider that has yet to be stepped as its base has moved, so that riders of one base do
// not run into where the others were. Call Refresh afterwards.
func (b *Broadphase) Carry(rider world.BodyID, from, to geom.Pose) {
	p := b.Find(rider)
	if p == nil {
		return
	}
	shape := p.Shape
	shape.Center = to.Apply(from.Unapply(shape.Center))
	if forward := to.Rotation.Rotate(from.Rotation.Inverse().Rotate(shape.Forward)).Flatten(shape.Up).Unit(); !forward.IsZero() {
		shape.Forward = forward
	}
	b.reshape(p, &shape)
}

// DeepestImmovable finds the immovable character that overlaps the character most. A lift counts as one.
func (n *Neighbors) DeepestImmovable(c *world.Shape, lift world.BodyID) (deepest world.Contact, found bool) {
	var box region
	box.surround(c)
	n.cover(&box)
	for _, other := range n.list {
		if other.entry.rank.class() != 0 && FirstBody+world.BodyID(other.entry.id) != lift || !n.meets(other.Proxy) {
			continue
		}
		if contact, overlaps := c.Overlap(&other.Shape); overlaps && contact.Depth > deepest.Depth {
			deepest, found = contact, true
			deepest.Body = other.body()
		}
	}
	return deepest, found
}
