package rollback

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
)

// Other is a character in view, as it is to be drawn and animated.
type Other struct {
	ID                 mover.ID
	Set                *mover.Set
	Pose               mover.Pose
	Velocity           mgl64.Vec3
	Mode               mover.ModeName
	Grounded, Crouched bool
	Input              mover.Input // the latest that is known; rounded unless Predicted
	// Predicted says that it is drawn at the player's own moment, as a guess. Otherwise it
	// is drawn where it really was, a little in the past.
	Predicted bool
}

// Pose returns where to draw the player's character: between its two latest ticks, with
// corrections smoothed and teleports not. It is zero while there is no player.
func (c *Client) Pose() mover.Pose {
	if c.Player() == nil {
		return mover.Pose{}
	}
	d, _ := c.renderStateOf(c.confirmed.Self)
	return c.smoother.apply(d)
}

// Others returns the other characters in view, in order of id, until the next call.
func (c *Client) Others() []Other {
	s := &c.smoother
	s.others = s.others[:0]
	for _, id := range c.otherIDs() {
		if d, ok := c.renderStateOf(id); ok && id != c.confirmed.Self {
			d.Pose = s.apply(d)
			s.others = append(s.others, d.Other)
		}
	}
	return s.others
}

// Animation describes the player's character or one of the others as it is drawn, or returns nil if it is not in view.
func (c *Client) Animation(id mover.ID) *animation.Data {
	if c.confirmed.NetFrame == 0 {
		return nil
	}
	d, inView := c.renderStateOf(id)
	if !inView {
		return nil
	}
	var drawn animation.Drawn
	pose, velocity := c.smoother.apply(d), geom.FromMGL(d.Velocity)
	if who := c.sim.Character(id); who != nil {
		drawn = animation.DrawnAs(c.sim, who)
		drawn.Pose, drawn.Velocity, drawn.At = pose, velocity, c.DrawTime()
	} else {
		from, to, _ := c.between()
		proxy := c.proxyIn(from, id)
		drawn = c.match.Drawn(proxy, cmp.Or(c.proxyIn(to, id), proxy), max(c.viewTime(), c.match.NetFrameTime(from.NetFrame)), pose, velocity)
	}
	return c.animator.OfDrawn(c.sim, c.updatedAt, &drawn)
}

// otherIDs lists the characters that may be in view, the player among them, until the next call.
func (c *Client) otherIDs() []mover.ID {
	s := &c.smoother
	s.ids = s.ids[:0]
	from, _, _ := c.between()
	for _, proxy := range from.Proxies {
		s.ids = append(s.ids, proxy.ID)
	}
	for _, exact := range [...][]mover.Character{from.Exact, c.confirmed.Exact} {
		for i := range exact {
			s.ids = append(s.ids, exact[i].ID)
		}
	}
	slices.Sort(s.ids)
	return slices.Compact(s.ids)
}

// DrawTime returns the time at which to draw platforms, so that they meet their riders.
func (c *Client) DrawTime() mover.Time {
	if c.confirmed.NetFrame == 0 {
		return 0
	}
	return max(min(c.clocks.predicted-c.match.Period, c.sim.Now()), c.match.TimeOf(max(c.sim.Tick()-1, c.earliest)))
}

// viewTime returns the moment at which the interpolated others are drawn.
func (c *Client) viewTime() mover.Time {
	return min(c.clocks.view, c.match.NetFrameTime(c.in.newest().NetFrame))
}

// renderState is a character as it would be drawn with no smoothing.
type renderState struct {
	Other
	teleports int64
}

func (c *Client) renderStateOf(id mover.ID) (renderState, bool) {
	if who := c.sim.Character(id); who != nil {
		return c.drawPredicted(who), true
	}
	return c.drawInterpolated(id)
}

func (c *Client) drawPredicted(who *mover.Component) renderState {
	state := who.State()
	f := renderState{Other{who.ID(), who.Set(), who.Pose(), who.Velocity(), who.Mode(), state.Grounded(), state.Crouched(), who.LastInput(), true}, state.Teleports()}
	if before := c.sim.Tick() - 1; before >= c.earliest {
		if was := netcode.Find(slotOf(c.history, before).Characters, f.ID); was != nil && was.State.Teleports() == f.teleports {
			share := float64(c.DrawTime()-c.match.TimeOf(before)) / float64(c.match.Period)
			f.Pose, f.Velocity = was.State.Pose().Blend(f.Pose, share), was.State.Velocity().Lerp(state.Velocity(), share).MGL()
		}
	}
	return f
}

// between returns the snapshots on either side of the view's time, and the share of the
// way from one to the other. With nothing newer, the others stand still.
func (c *Client) between() (from, to *netcode.Snapshot, share float64) {
	all := c.in.snapshots
	if len(all) == 0 || !c.clocks.running {
		return &noSnapshot, &noSnapshot, 0
	}
	next, _ := slices.BinarySearchFunc(all, c.clocks.view+1, func(s *netcode.Snapshot, t mover.Time) int { return cmp.Compare(c.match.NetFrameTime(s.NetFrame), t) })
	from, to = all[max(next-1, 0)], all[min(next, len(all)-1)]
	if from != to {
		start := c.match.NetFrameTime(from.NetFrame)
		share = float64(c.clocks.view-start) / float64(c.match.NetFrameTime(to.NetFrame)-start)
	}
	return from, to, share
}

func (c *Client) drawInterpolated(id mover.ID) (renderState, bool) {
	from, to, share := c.between()
	f, ok := c.renderStateIn(from, id)
	if next, stays := c.renderStateIn(to, id); ok && stays && next.teleports == f.teleports {
		f.Pose, f.Velocity = f.Pose.Blend(next.Pose, share), f.Velocity.Add(next.Velocity.Sub(f.Velocity).Mul(share))
	}
	return f, ok
}

// renderStateIn draws a character of a snapshot. One that rides a platform, a body or a predicted character
// is put where that is being drawn, which is later.
func (c *Client) renderStateIn(s *netcode.Snapshot, id mover.ID) (renderState, bool) {
	proxy := c.proxyIn(s, id)
	if proxy == nil {
		return renderState{}, false
	}
	set, mode := c.match.ModeOf(proxy)
	drawn := func(base *mover.Component) mover.Pose { return c.smoother.apply(c.drawPredicted(base)) }
	pose, v := proxy.Pose(c.baseMotion(s, proxy.Base(), drawn, c.BodyPose)), proxy.Velocity()
	return renderState{Other{id, set, pose, v.MGL(), mode, proxy.Grounded(), proxy.Crouched(), proxy.Input(), false}, proxy.Teleports()}, true
}

// proxyIn returns nil if a character is not in a snapshot.
func (c *Client) proxyIn(s *netcode.Snapshot, id mover.ID) *netcode.ProxyState {
	if who := s.FindExact(id); who != nil {
		a := c.sim.Appearance(id, who.Set, &who.State, &who.Input, c.match.NetFrameTime(s.NetFrame))
		return new(c.match.ProxyState(id, who.Set, &who.State, &who.Input, &a))
	}
	return s.FindProxy(id)
}
