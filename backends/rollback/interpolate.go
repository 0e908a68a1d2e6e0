package rollback

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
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
	d, _ := c.drawn(c.confirmed.Self)
	return c.smoother.apply(d)
}

// Others returns the other characters in view, in order of id, until the next call.
func (c *Client) Others() []Other {
	s := &c.smoother
	s.ids, s.others = s.ids[:0], s.others[:0]
	from, _, _ := c.between()
	for _, sketch := range from.Sketches {
		s.ids = append(s.ids, sketch.ID)
	}
	for _, exact := range [...][]mover.Character{from.Exact, c.confirmed.Exact} {
		for i := range exact {
			s.ids = append(s.ids, exact[i].ID)
		}
	}
	slices.Sort(s.ids)
	for _, id := range slices.Compact(s.ids) {
		if d, ok := c.drawn(id); ok && id != c.confirmed.Self {
			d.Pose = s.apply(d)
			s.others = append(s.others, d.Other)
		}
	}
	return s.others
}

// DrawTime returns the time at which to draw platforms, so that they meet their riders.
func (c *Client) DrawTime() mover.Time {
	if c.confirmed.Beat == 0 {
		return 0
	}
	return max(min(c.clocks.predicted-c.match.Period, c.sim.Now()), c.match.TimeOf(max(c.sim.Tick()-1, c.earliest)))
}

// viewTime returns the moment at which the interpolated others are drawn.
func (c *Client) viewTime() mover.Time {
	return min(c.clocks.view, c.match.BeatTime(c.in.newest().Beat))
}

// figure is a character as it would be drawn with no smoothing.
type figure struct {
	Other
	teleports int64
}

func (c *Client) drawn(id mover.ID) (figure, bool) {
	if who := c.sim.Character(id); who != nil {
		return c.drawPredicted(who), true
	}
	return c.drawInterpolated(id)
}

func (c *Client) drawPredicted(who *mover.Component) figure {
	state := who.State()
	f := figure{Other{who.ID(), who.Set(), who.Pose(), who.Velocity(), who.Mode(), state.Grounded(), state.Crouched(), who.LastInput(), true}, state.Teleports()}
	if before := c.sim.Tick() - 1; before >= c.earliest {
		if was := netcode.Find(slotOf(c.history, before).Characters, f.ID); was != nil && was.State.Teleports() == f.teleports {
			f.Pose = was.State.Pose().Blend(f.Pose, float64(c.DrawTime()-c.match.TimeOf(before))/float64(c.match.Period))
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
	next, _ := slices.BinarySearchFunc(all, c.clocks.view+1, func(s *netcode.Snapshot, t mover.Time) int { return cmp.Compare(c.match.BeatTime(s.Beat), t) })
	from, to = all[max(next-1, 0)], all[min(next, len(all)-1)]
	if from != to {
		start := c.match.BeatTime(from.Beat)
		share = float64(c.clocks.view-start) / float64(c.match.BeatTime(to.Beat)-start)
	}
	return from, to, share
}

func (c *Client) drawInterpolated(id mover.ID) (figure, bool) {
	from, to, share := c.between()
	f, ok := c.figureIn(from, id)
	if next, stays := c.figureIn(to, id); ok && stays && next.teleports == f.teleports {
		f.Pose, f.Velocity = f.Pose.Blend(next.Pose, share), f.Velocity.Add(next.Velocity.Sub(f.Velocity).Mul(share))
	}
	return f, ok
}

// figureIn draws a character of a snapshot. One that rides a platform is put where that is
// being drawn, which is later.
func (c *Client) figureIn(s *netcode.Snapshot, id mover.ID) (figure, bool) {
	sketch := s.FindSketch(id)
	if who := s.FindExact(id); who != nil {
		sketch = new(c.match.Sketch(id, who.Set, &who.State, &who.Input))
	} else if sketch == nil {
		return figure{}, false
	}
	set, mode := c.match.ModeOf(sketch)
	pose, v := sketch.Pose(c.carried(sketch.Base(), c.match.TimeOf(c.match.BeatTick(s.Beat)), c.DrawTime())), sketch.Velocity()
	return figure{Other{id, set, pose, mgl64.Vec3{v.X, v.Y, v.Z}, mode, sketch.Grounded(), sketch.Crouched(), sketch.Input(), false}, sketch.Teleports()}, true
}

// carried returns how a body moves what stands on it between two times.
func (c *Client) carried(body world.BodyID, from, to mover.Time) geom.Pose {
	if w := c.sim.World(); w.Moves(body) {
		start, was := w.PoseAt(body, from)
		if end, is := w.PoseAt(body, to); was && is {
			turn := end.Rotation.Mul(start.Rotation.Inverse())
			return geom.Pose{Position: end.Position.Sub(turn.Rotate(start.Position)), Rotation: turn}
		}
	}
	return geom.Pose{Rotation: geom.Identity()}
}
