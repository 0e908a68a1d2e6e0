package mover

import (
	"cmp"
	"sort"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// What follows answers for any body, a piece of the world or a character, what a rider asks of its base.

// rides are the characters that carry, are carried or are immovable in a tick.
type rides struct {
	all     []ride  // in order of id
	seconds float64 // the tick's length
}

// ride is one of those. Until a base has been stepped, it ends where it starts.
type ride struct {
	collide.Proxy
	from, to  geom.Pose
	growth    geom.Vec3 // how far a change of shape has moved its top from its centre
	teleports int64

	base, root *ride
	seated     bool
	aloft      bool   // it is in the air over its base, which does not carry it but will not stop for it
	refusal    string // why it cannot have its seat

	// For planning alone.
	who              *actor // nil for a frame's proxy
	wave             int
	carries, steered bool
	steering         Input
}

func (own *ride) body() world.BodyID { return ID(own.ID).body() }

func (id ID) body() world.BodyID { return collide.FirstBody + world.BodyID(id) }

func (r *rides) find(body world.BodyID) *ride {
	if i := sort.Search(len(r.all), func(i int) bool { return r.all[i].body() >= body }); i < len(r.all) && r.all[i].body() == body { // by index, since a ride is dear to copy
		return &r.all[i]
	}
	return nil
}

// BaseOf returns what carries a character of this set: its floor, its mount, or what its mode
// holds on to if that can move. It is 0 if there is none. See [CharacterOf].
func (set *Set) BaseOf(s *State) world.BodyID {
	if s.Grounded() {
		return s.floor.Body
	}
	if seat := set.seatOf(s); seat != nil && seat.Taken {
		return seat.Mount
	}
	if set.holdAt == 0 {
		return 0
	}
	return at[hold](s, set.holdAt).Body
}

// CanRide reports whether a body could carry the character: another character, or a piece that moves,
// but for a rigid body that tumbles.
func (t *Tick) CanRide(body world.BodyID) bool {
	return body >= collide.FirstBody || body != 0 && t.world.Moves(body) && !t.tumbles(body, t.s, t.set)
}

// basePoses returns where the character's base is at the start and the end of the tick, if it carries it.
func (t *Tick) basePoses(body world.BodyID) (from, to geom.Pose, carries bool) {
	if body < collide.FirstBody {
		from, was := t.view.PoseAt(body, t.now)
		to, is := t.view.PoseAt(body, t.end)
		return from, to, was && is
	}
	own := t.rides.find(t.id.body())
	if t.inMove || own == nil || own.base == nil || own.base.body() != body {
		return from, to, false
	}
	if from, to = own.base.from, own.base.to; t.s.Grounded() {
		to.Position = to.Position.Add(own.base.growth)
	}
	return from, to, true
}

// VelocityOf returns the velocity in the world of a point of a body. For a character, that counts
// the bases under it.
func (t *Tick) VelocityOf(body world.BodyID, point geom.Vec3) (velocity geom.Vec3) {
	for range collide.MaxLevels {
		if body < collide.FirstBody {
			if velocity.IsZero() {
				return t.world.VelocityAt(body, point, t.end) // as it is, down to the sign of a zero
			}
			return velocity.Add(t.world.VelocityAt(body, point, t.end))
		}
		other := cmp.Or(t.others.Find(body), t.unsolid.Find(body))
		own := t.rides.find(body)
		if own != nil {
			other = &own.Proxy
			velocity = velocity.Add(t.rides.turningVelocity(own, point))
		}
		if other == nil {
			break
		}
		velocity, body, point = velocity.Add(other.Velocity), other.Base, other.Shape.Center
		if own != nil && own.base == nil && body >= collide.FirstBody {
			break // it only leans on that one
		}
	}
	return velocity
}

// turningVelocity returns the velocity that a character's turn in this tick has given a point of it.
func (r *rides) turningVelocity(own *ride, point geom.Vec3) geom.Vec3 {
	if own.from.Rotation == own.to.Rotation {
		return geom.Vec3{}
	}
	local := own.to.Unapply(point)
	return own.to.Rotation.Rotate(local).Sub(own.from.Rotation.Rotate(local)).Scale(1 / r.seconds)
}

// centerOf returns the point about which a body turns.
func (t *Tick) centerOf(body world.BodyID) (geom.Vec3, bool) {
	if own := t.rides.find(body); own != nil {
		return own.to.Position, true
	}
	return t.world.CenterAt(body, t.end)
}

// giveWay moves the character out of the immovable characters that have come into it, and out of a lift.
func (t *Tick) giveWay() {
	const (
		tries = 3
		stuck = 1 // cm of overlap
	)
	if !t.collidesWithCharacters() {
		return
	}
	var lift world.BodyID
	if own := t.rides.find(t.id.body()); own != nil && own.aloft && own.base != nil {
		lift = own.base.body()
	}
	for try := 0; ; try++ {
		contact, found := t.nearby().DeepestImmovable(new(t.s.Shape()), lift)
		if !found || try == tries {
			if contact.Depth > stuck && !t.s.Crushed() {
				t.reportCrush(contact)
			}
			return
		}
		from := t.s.position
		if t.displace(contact.Normal.Scale(contact.Depth+t.skin()), 0); !t.s.Grounded() {
			t.takeImpact(contact, from)
		}
	}
}
