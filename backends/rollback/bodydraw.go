package rollback

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// BodyPose returns where to draw a piece of the world or a ragdoll's limb, and whether it is there.
// Corrections of a posed platform or a rigid body are smoothed, and so is a body's change between predicted and interpolated.
func (c *Client) BodyPose(id world.BodyID) (geom.Pose, bool) {
	drawn, ok := c.drawBody(id)
	return c.bodySmoother.apply(drawn), ok
}

// Ragdoll appends the limbs of the player or of one of the others as they are to be drawn, the pelvis
// first, or nothing if it is not a ragdoll.
func (c *Client) Ragdoll(id mover.ID, into []mover.Limb) []mover.Limb {
	first := len(into)
	if who := c.sim.Character(id); who != nil {
		into = who.Ragdoll(into)
	} else {
		for i := range mover.LimbCount {
			limb := mover.Limb{Body: mover.LimbBody(id, i)}
			track := c.tracks.find(limb.Body)
			if track == nil {
				return into[:first]
			}
			limb.Name, limb.Radius, limb.HalfHeight = mover.LimbName(limb.Body), track.radius, track.halfHeight
			into = append(into, limb)
		}
	}
	for i := first; i < len(into); i++ {
		var there bool
		if into[i].Pose, there = c.BodyPose(into[i].Body); !there {
			return into[:first]
		}
	}
	return into
}

// drawnBody is a body as it would be drawn with no smoothing.
type drawnBody struct {
	id        world.BodyID
	pose      geom.Pose
	jumps     int64 // it is smoothed only while this stays the same
	predicted bool
}

func (c *Client) drawBody(id world.BodyID) (d drawnBody, there bool) {
	if owner, owned := mover.CharacterOf(id); owned {
		return c.drawLimb(id, owner)
	}
	d.id, d.predicted = id, c.Predicts(id)
	d.pose, there = c.sim.World().PoseAt(id, c.DrawTime())
	switch track := c.tracks.find(id); {
	case track == nil:
	case d.predicted:
		d.jumps = track.at(c.match.NetFrameTime(c.confirmed.NetFrame)).jumps
	default:
		sample := track.at(c.clocks.view)
		d.pose, d.jumps = sample.pose, sample.jumps
	}
	return d, there
}

func (c *Client) drawLimb(id world.BodyID, owner mover.ID) (d drawnBody, there bool) {
	d = drawnBody{id: id, pose: geom.Pose{Rotation: geom.Identity()}}
	who := c.sim.Character(owner)
	if who == nil {
		from, _, _ := c.between()
		if track := c.tracks.find(id); track != nil && from.Bodies.HasLimbs(owner) {
			sample := track.at(c.clocks.view)
			d.pose, d.jumps, there = sample.pose, sample.jumps, true
		}
		return d, there
	}
	if !c.Predicts(id) || !isLimb(id) {
		return d, false
	}
	now, _ := c.predictedBodies().Motion(id)
	d.pose, d.jumps, d.predicted = now.Pose, who.State().Teleports(), true
	if tick := c.sim.Tick() - 1; tick >= c.earliest {
		before := slotOf(c.history, tick)
		if was := netcode.Find(before.Characters, owner); was != nil && was.State.Teleports() == d.jumps && has(before.Bodies, id) {
			from, _ := before.Bodies.Motion(id)
			d.pose = from.Blend(d.pose, float64(c.DrawTime()-c.match.TimeOf(tick))/float64(c.match.Period))
		}
	}
	return d, true
}

// bodySmoother does for bodies what a smoother does for characters.
type bodySmoother struct {
	offsets, spare []bodyOffset // in order of id
	before         []drawnBody  // as drawn just before a rollback, likewise
}

type bodyOffset struct {
	id    world.BodyID
	jumps int64
	shift geom.Vec3
	turn  geom.Quat
	span  mover.Time
}

func (s *bodySmoother) fade(elapsed mover.Time) {
	for i := range s.offsets {
		o := &s.offsets[i]
		left := shareLeft(elapsed, o.span)
		o.shift, o.turn = o.shift.Scale(left), geom.Identity().Nlerp(o.turn, left)
	}
	s.offsets = slices.DeleteFunc(s.offsets, bodyOffset.unseen)
}

func (o bodyOffset) unseen() bool {
	return o.shift.Len() < unseen && geom.V(o.turn.X, o.turn.Y, o.turn.Z).Len() < unseen/10 // a body may be long
}

func (s *bodySmoother) find(id world.BodyID) *bodyOffset {
	if i, found := slices.BinarySearchFunc(s.offsets, id, func(o bodyOffset, id world.BodyID) int { return cmp.Compare(o.id, id) }); found {
		return &s.offsets[i]
	}
	return nil
}

func (s *bodySmoother) apply(d drawnBody) geom.Pose {
	if o := s.find(d.id); o != nil && o.jumps == d.jumps {
		return geom.Pose{Position: d.pose.Position.Add(o.shift), Rotation: o.turn.Mul(d.pose.Rotation)}
	}
	return d.pose
}

// saveBodiesBeforeRollback remembers where the bodies that are predicted, or are about to be, are being drawn.
func (c *Client) saveBodiesBeforeRollback(next *netcode.Snapshot) {
	s, ids := &c.bodySmoother, c.bodyIDs[:0]
	if now := c.predictedBodies(); now != nil {
		if ids = now.Bodies(ids); next != nil && next.Bodies.Predicted != nil {
			ids = next.Bodies.Predicted.Bodies(ids)
		}
	}
	for i := range c.courses {
		if known := &c.courses[i]; known.changed && c.confirmed.NetFrame != 0 {
			ids = append(ids, known.id)
		}
		c.courses[i].changed = false
	}
	slices.Sort(ids)
	s.before, c.bodyIDs = s.before[:0], ids
	for _, id := range slices.Compact(ids) {
		if d, there := c.drawBody(id); there {
			d.pose = s.apply(d)
			s.before = append(s.before, d)
		}
	}
}

// smoothBodies keeps those that saveBodiesBeforeRollback saw where they were.
func (c *Client) smoothBodies() {
	s := &c.bodySmoother
	next, older := s.spare[:0], s.offsets
	for _, was := range s.before {
		span := c.smoother.span
		for ; len(older) > 0 && older[0].id <= was.id; older = older[1:] {
			if older[0].id < was.id {
				next = append(next, older[0])
			} else {
				span = older[0].span
			}
		}
		if o, smoothed := c.offsetFrom(was, span); smoothed && !o.unseen() {
			next = append(next, o)
		}
	}
	s.offsets, s.spare = append(next, older...), s.offsets
}

func (c *Client) offsetFrom(was drawnBody, span mover.Time) (o bodyOffset, smoothed bool) {
	if track := c.tracks.find(was.id); track != nil && was.predicted && !c.Predicts(was.id) {
		track.dropBeforeJump(c.match.NetFrameTime(c.confirmed.NetFrame)) // it has been drawn past that
	}
	is, there := c.drawBody(was.id)
	o = bodyOffset{was.id, is.jumps, was.pose.Position.Sub(is.pose.Position), was.pose.Rotation.Mul(is.pose.Rotation.Inverse()), span}
	if is.predicted == was.predicted {
		return o, there && is.jumps == was.jumps && (o.shift.Len() <= maxSmoothed || span > c.smoother.span)
	}
	// It changes moments. Any faster, a body that goes back to the past would be seen to go backwards.
	o.span = max(span, lifetimes*(c.DrawTime()-c.clocks.view))
	return o, there && (is.jumps == was.jumps || !isPiece(was.id))
}
