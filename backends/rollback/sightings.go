package rollback

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// sighting is a character that is drawn at a guess, and how far it is from the player's line of sight.
type sighting struct {
	netcode.Sighting
	offAim float64
}

// noteViews records, with each input that is yet to be sent, what this frame draws. The server judges shots by it.
func (c *Client) noteViews() {
	l := &c.inputs
	from, to, _ := c.between()
	if l.unsent == 0 || from.NetFrame == 0 {
		return
	}
	start, gap := c.match.NetFrameTime(from.NetFrame), mover.Time(c.match.Interval)*c.match.Period
	at := max(c.viewTime(), start)
	view := netcode.View{Lead: toTimeStep(c.DrawTime() - at), Sightings: c.sightings(from, to)}
	for tick := l.next - l.unsent; tick < l.next; tick++ {
		view.Lag = toTimeStep(c.match.TimeOf(tick) - at)
		view.MissedBefore = floorDiv(int64(c.match.TimeOf(tick)-view.Lag-start), int64(gap))
		view.MissedAfter = (to.NetFrame-from.NetFrame)/max(c.match.Interval, 1) - view.MissedBefore - 1
		slotOf(l.slots, tick).View = view
	}
}

func toTimeStep(t mover.Time) mover.Time {
	const most = 3600 * mover.Second
	return mover.Time(floorDiv(int64(min(max(t, -most), most))+netcode.TimeStep/2, netcode.TimeStep)) * netcode.TimeStep
}

func floorDiv(a, b int64) int64 {
	if b = max(b, 1); a < 0 {
		a -= b - 1
	}
	return a / b
}

// sightings lists those who are drawn at a guess, the nearest to the player's line of sight first.
func (c *Client) sightings(from, to *netcode.Snapshot) (s netcode.Sightings) {
	player := c.Player()
	if player == nil {
		return s
	}
	in, state, list := &c.inputs.last.Input, player.State(), c.smoother.sighted[:0]
	sin, cos := geom.SinCos(in.Yaw)
	rise, run := geom.SinCos(in.Pitch)
	aim := geom.Between(geom.Vec3{Z: 1}, state.Up()).Rotate(geom.V(cos*run, sin*run, rise))
	for _, id := range c.otherIDs() {
		if id == player.ID() || !c.drawnAtAGuess(from, to, id) {
			continue
		}
		if d, ok := c.renderStateOf(id); ok {
			at := geom.FromMGL(c.smoother.apply(d).Position)
			list = append(list, sighting{netcode.Sighting{ID: id, Position: at}, -at.Sub(state.Position()).Unit().Dot(aim)})
		}
	}
	slices.SortFunc(list, func(a, b sighting) int { return cmp.Compare(a.offAim, b.offAim) })
	c.smoother.sighted, s.Count = list, min(len(list), netcode.MaxSightings)
	for i := range s.Count {
		s.List[i] = list[i].Sighting
	}
	return s
}

// drawnAtAGuess reports whether a character is predicted or smoothed, rides something that may be,
// or changes moments as it gets on or off.
func (c *Client) drawnAtAGuess(from, to *netcode.Snapshot, id mover.ID) bool {
	for range netcode.MaxPredicted {
		if c.sim.Character(id) != nil || slices.ContainsFunc(c.smoother.offsets, func(o offset) bool { return o.id == id }) {
			return true
		}
		proxy, next := c.proxyIn(from, id), c.proxyIn(to, id)
		if proxy == nil {
			return false
		}
		if next != nil && next.Base() != proxy.Base() && (moves(c.sim.World(), next.Base()) || moves(c.sim.World(), proxy.Base())) {
			return true
		}
		var rides bool
		if id, rides = mover.CharacterOf(proxy.Base()); !rides {
			return c.sim.World().MassOf(proxy.Base()) > 0 || c.sim.World().Posed(proxy.Base())
		}
	}
	return false
}
