package rollback

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// A rider is predicted exactly only if all that is under it is too. So a client is sent the whole
// states of its character's bases, and of those that it may soon ride.

// How near, in cm, a character must be to count as one that may soon be ridden, if neither moves.
const (
	immovableRange = 3000 // far, so that nobody close by sees a platform catch up with the present
	mountRange     = 300
)

// lookAhead returns the seconds until a client that is told something now has used it.
func (p *Peer) lookAhead() float64 { return (p.report.RoundTrip + mover.Second/2).Seconds() }

// chooseBases lists, in relevancy.bases, the characters that the client is to predict for its rides' sake.
func (p *Peer) chooseBases(now *poseFrame, self *poseRecord, among []candidate) {
	s, v := p.server, &p.relevancy
	s.nearby = s.nearby[:0]
	ahead := p.lookAhead()
	reach := 2*mountRange + self.radius + now.largest + (self.velocity.Len()+now.fastest)*ahead
	center, up := self.component.State().Position(), self.component.State().Up()
	for n := 0; n < len(among) && (now.anyRidable || self.sits || self.airborne); n++ {
		i := among[n].record
		if at := &now.places[i]; !at.ridable {
			if among[n].squared > reach*reach || !self.sits && !(self.airborne && center.Sub(at.position).Dot(up) > self.pose.HalfHeight) {
				continue
			}
		}
		if other := &now.records[i]; other != self && other.component != nil {
			if gap, may := self.mayRide(other, ahead, slices.Contains(v.bases, other.id)); may {
				s.nearby = append(s.nearby, neighbour{poseRecord: other, distance: gap})
			}
		}
	}
	slices.SortStableFunc(s.nearby, func(a, b neighbour) int { return cmp.Compare(a.distance, b.distance) })
	v.bases = v.bases[:0]
	p.addBase(now, now.find(self.base))
	p.addAttached(now, self.id)
	for _, n := range s.nearby {
		p.addBase(now, n.poseRecord)
	}
}

// addBase adds a character, those under it, and those attached to any of them.
func (p *Peer) addBase(now *poseFrame, base *poseRecord) {
	if v := &p.relevancy; base != nil && base.component != nil && base.id != p.character && len(v.bases) < netcode.MaxPredicted && !slices.Contains(v.bases, base.id) {
		v.bases = append(v.bases, base.id)
		p.addBase(now, now.find(base.base))
		p.addAttached(now, base.id)
	}
}

// addAttached adds those who are seated on a character, and may steer it, or who hold on to it.
func (p *Peer) addAttached(now *poseFrame, id mover.ID) {
	for _, i := range now.attached {
		if rider := &now.records[i]; rider.base == id {
			p.addBase(now, rider)
		}
	}
}

// mayRide reports whether the character may be riding another within some seconds: one that is immovable,
// or has a shape and is longer, or could be its mount, or is under it as it falls.
func (own *poseRecord) mayRide(other *poseRecord, seconds float64, chosen bool) (gap float64, may bool) {
	falls := own.airborne && other.solid
	suits := other.shaped && other.solid && other.radius > own.radius || own.sits && !other.sits
	if own.immovable || !other.immovable && !suits && !falls {
		return 0, false
	}
	to, closing := geom.FromMGL(other.pose.Position.Sub(own.pose.Position)), own.velocity.Sub(other.velocity).Scale(seconds)
	gap = to.Len() - own.radius - other.radius - closing.Len()
	if chosen {
		gap -= mountRange // so that nobody flickers at the edge
	}
	switch {
	case other.immovable:
		return gap, gap < immovableRange
	case suits:
		return gap, gap < mountRange
	case gap > mountRange:
		return gap, false
	}
	up := own.component.State().Up()
	level, way := to.Flatten(up), closing.Flatten(up)
	if !way.IsZero() {
		level = level.AddScaled(way, -geom.Clamp(level.Dot(way)/way.LenSq(), 0, 1))
	}
	return gap, level.Len() < own.radius+other.radius && -to.Dot(up) > own.pose.HalfHeight+other.pose.HalfHeight/2
}

// ridingRecord is what chooseBases needs to know of a character.
type ridingRecord struct {
	base                                     mover.ID // 0 unless a character carries it
	velocity                                 geom.Vec3
	radius                                   float64 // of the ground that it covers
	airborne, solid, immovable, shaped, sits bool
}

func ridingRecordOf(c *mover.Component) ridingRecord {
	state := c.State()
	proxy := state.Proxy(c.ID())
	half := proxy.Shape.Half
	r := ridingRecord{
		velocity: proxy.Velocity, radius: max(half.X, half.Y), airborne: c.Set().BaseOf(state) == 0,
		solid: proxy.Layers != 0, immovable: proxy.Immovable(), shaped: state.Shaped(), sits: c.Set().CanSit(),
	}
	if proxy.Shape.Kind == world.BoxShape {
		r.radius = geom.V(half.X, half.Y, 0).Len()
	}
	if base := c.Base(); base != nil {
		r.base = base.ID()
	}
	return r
}

// baseMotion returns how a body has moved what it carries since a snapshot. A piece is taken as
// pieceOf says, and a character that is predicted as poseOf says. Other characters count as standing
// still on their own bases, since their riders are of the same moment as they are.
func (c *Client) baseMotion(s *netcode.Snapshot, body world.BodyID, poseOf func(*mover.Component) mover.Pose, pieceOf func(world.BodyID) (geom.Pose, bool)) geom.Pose {
	for range netcode.MaxPredicted {
		id, isCharacter := mover.CharacterOf(body)
		if !isCharacter {
			break
		}
		then, who := c.proxyIn(s, id), c.sim.Character(id)
		switch {
		case then == nil || who != nil && who.State().Teleports() != then.Teleports():
			body = 0
		case who == nil:
			body = then.Base()
		default:
			was := then.Pose(geom.Pose{Rotation: geom.Identity()})
			if exact := s.FindExact(id); exact != nil {
				was = exact.State.Pose()
			}
			return motionBetween(placement(was), placement(poseOf(who)))
		}
	}
	if c.sim.World().Moves(body) {
		start, was := c.pieceIn(s, body)
		if end, is := pieceOf(body); was && is {
			return motionBetween(start, end)
		}
	}
	return geom.Pose{Rotation: geom.Identity()}
}

// pieceIn returns where a piece was at the moment of a snapshot.
func (c *Client) pieceIn(s *netcode.Snapshot, id world.BodyID) (geom.Pose, bool) {
	if track := c.tracks.find(id); track != nil {
		return track.at(c.match.NetFrameTime(s.NetFrame)).pose, true
	}
	if i, found := c.courses.search(id); found && c.courses[i].legs[0].From < c.match.NetFrameTick(s.NetFrame) {
		return c.courses[i].legs.at(c.match.NetFrameTick(s.NetFrame) - 1), true
	}
	if c.Predicts(id) {
		return c.confirmedPose(id)
	}
	return c.sim.World().PoseAt(id, c.match.TimeOf(c.match.NetFrameTick(s.NetFrame)))
}

func placement(p mover.Pose) geom.Pose {
	return geom.Pose{Position: geom.FromMGL(p.Position), Rotation: geom.QuatFromMGL(p.Rotation)}
}

func motionBetween(start, end geom.Pose) geom.Pose {
	turn := end.Rotation.Mul(start.Rotation.Inverse())
	return geom.Pose{Position: end.Position.Sub(turn.Rotate(start.Position)), Rotation: turn}
}
