package savedmoves

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// others is the characters in view. A player's moves reach the server in bursts, so each character
// is interpolated on its own clock, where its motion is even.
type others struct {
	tracks []*track // in order of id
	drawn  []Other
}

type track struct {
	id      mover.ID
	clock   playhead
	samples []timed[sample]
}

type sample struct {
	*netcode.ProxyState
	base    geom.Pose // where that was
	carried bool
}

func (o *others) find(id mover.ID) *track {
	if i, found := slices.BinarySearchFunc(o.tracks, id, func(t *track, id mover.ID) int { return cmp.Compare(t.id, id) }); found {
		return o.tracks[i]
	}
	return nil
}

func (o *others) advance(now, elapsed mover.Time) {
	for _, t := range o.tracks {
		t.clock.advance(now, elapsed)
		t.samples = forgetBefore(t.samples, t.clock.now)
	}
}

// trackOthers takes the characters of a snapshot, whose world is of a time.
func (c *Client) trackOthers(s *netcode.MovesSnapshot, worldTime mover.Time) {
	tracks := make([]*track, len(s.Proxies))
	for i, proxy := range s.Proxies {
		t, at := c.others.find(proxy.ID), worldTime-proxy.Lag
		if t == nil {
			t = &track{id: proxy.ID}
		}
		next := timed[sample]{at, sample{ProxyState: proxy.ProxyState}}
		next.value.base, next.value.carried = c.baseIn(s, proxy.Base(), at, worldTime)
		if n := len(t.samples); n > 0 && t.samples[n-1].at >= at-netcode.MoveStep { // its clock has waited
			t.samples[n-1].value = next.value
		} else {
			t.samples = append(t.samples, next)
			// A player's latest move is of any age up to a frame, and more after a loss.
			t.clock.observe(c.watch.Now, at-viewDelay(c.match)-min(proxy.Lag, steadyWithin))
		}
		tracks[i] = t
	}
	c.others.tracks = tracks
}

// baseIn returns where the server had a base that can move, for a rider whose own clock read at.
func (c *Client) baseIn(s *netcode.MovesSnapshot, base world.BodyID, at, worldTime mover.Time) (geom.Pose, bool) {
	id, isCharacter := mover.CharacterOf(base)
	if proxy := findProxy(s.Proxies, id); isCharacter && proxy != nil {
		return geom.Pose{Position: proxy.Shape().Center, Rotation: proxy.Rotation()}, true
	}
	if isCharacter {
		i := max(slices.IndexFunc(c.moves, func(m *savedMove) bool { return m.End() == s.Acknowledged })+1, 0)
		return placement(c.before(i).State.Pose()), id == c.confirmed.ID
	}
	if c.World().MassOf(base) > 0 {
		at = worldTime
	}
	pose, exists := c.pieces.toldPose(base, at)
	return pose, exists && c.World().Moves(base)
}

// maxStack is how many characters deep a rider is kept on its base.
const maxStack = 8

// draw returns a character's pose on its base as that is now drawn, and the sample that it is leaving.
func (c *Client) draw(t *track, depth int) (mover.Pose, *netcode.ProxyState) {
	from, to, share := around(t.samples, t.clock.now)
	pose := from.Pose(c.baseMotion(from, depth))
	if from != to && from.Teleports() == to.Teleports() {
		pose = pose.Blend(to.Pose(c.baseMotion(to, depth)), share)
	}
	return pose, from.ProxyState
}

// baseMotion returns how a sample's base has moved since.
func (c *Client) baseMotion(s *sample, depth int) geom.Pose {
	var now geom.Pose
	id, isCharacter := mover.CharacterOf(s.Base())
	there := s.carried && depth < maxStack
	switch t := c.others.find(id); {
	case !there:
	case !isCharacter:
		now, there = c.pieces.poseAt(s.Base(), c.pieces.now)
	case t != nil:
		pose, _ := c.draw(t, depth+1)
		now = placement(pose)
	default:
		now, there = placement(c.Pose()), id == c.confirmed.ID
	}
	if !there {
		return geom.Pose{Rotation: geom.Identity()}
	}
	turn := now.Rotation.Mul(s.base.Rotation.Inverse())
	return geom.Pose{Position: now.Position.Sub(turn.Rotate(s.base.Position)), Rotation: turn}
}

// Others returns the other characters in view, in order of id, until the next call.
func (c *Client) Others() []Other {
	o := &c.others
	o.drawn = o.drawn[:0]
	for _, t := range o.tracks {
		pose, s := c.draw(t, 0)
		set, mode := c.match.ModeOf(s)
		from, to, share := around(t.samples, t.clock.now)
		o.drawn = append(o.drawn, Other{
			ID: t.id, Set: set, Pose: pose, Velocity: from.Velocity().Lerp(to.Velocity(), share).MGL(), Mode: mode,
			Grounded: s.Grounded(), Crouched: s.Crouched(), Input: s.Input(),
		})
	}
	return o.drawn
}

// Animation describes the player's character or one of the others as it is drawn, or returns nil if it is not in view.
func (c *Client) Animation(id mover.ID) *animation.Data {
	var drawn animation.Drawn
	if player := c.Player(); player != nil && player.ID() == id {
		drawn = animation.DrawnAs(c.sim, player)
		drawn.Pose = c.Pose()
	} else if t := c.others.find(id); t != nil {
		pose, _ := c.draw(t, 0)
		from, to, share := around(t.samples, t.clock.now)
		at := min(max(t.clock.now, t.samples[0].at), t.samples[len(t.samples)-1].at)
		drawn = c.match.Drawn(from.ProxyState, to.ProxyState, at, pose, from.Velocity().Lerp(to.Velocity(), share))
	} else {
		return nil
	}
	return c.animator.OfDrawn(c.sim, c.updatedAt, &drawn)
}

// Ragdoll appends nothing, since limbs are not sent with saved moves. It lets one piece of code draw either model.
func (c *Client) Ragdoll(_ mover.ID, into []mover.Limb) []mover.Limb { return into }

// collisionRange, in cm, is how near another character must be for the prediction to collide with it.
const collisionRange = 1500

// meetOthers has a move's proxies go from where the move before left them to where they are now drawn.
func (c *Client) meetOthers(m *savedMove) {
	player := c.Player().State().Position()
	c.met = c.met[:0]
	for _, t := range c.others.tracks {
		pose, s := c.draw(t, 0)
		p, at := s.Proxy(), placement(pose)
		if at.Position.Distance(player) > collisionRange+p.Shape.Half.Len() || t.id == c.confirmed.ID {
			continue
		}
		p.Shape.Center, p.Shape.Forward, p.Shape.Up = at.Position, at.Rotation.Rotate(geom.Vec3{X: 1}), at.Rotation.Rotate(geom.Vec3{Z: 1})
		c.met = append(c.met, p)
	}
	starts := m.proxies
	m.proxies = slices.Clone(c.met)
	for i := range m.proxies {
		p := &m.proxies[i]
		if was := slices.IndexFunc(starts, func(s mover.Proxy) bool { return s.ID == p.ID }); was >= 0 && starts[was].Shape.Center.Distance(p.Shape.Center) < maxSmoothed {
			p.Shape.Center, p.Moved = starts[was].Shape.Center, p.Shape.Center.Sub(starts[was].Shape.Center)
		}
	}
}
