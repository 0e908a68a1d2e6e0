package savedmoves

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	maxUnacked = 64 // snapshots that a server keeps in the hope of an acknowledgement
	maxPoses   = 48 // of pieces in one snapshot
)

// view is what a client has been shown.
type view struct {
	center geom.Vec3      // where its character last was
	sent   []sentSnapshot // oldest first
	acked  bool           // the client has the oldest, so others can be built on it
	posed  map[world.BodyID]poseSent
}

type sentSnapshot struct {
	*netcode.MovesSnapshot
	at mover.Time
}

// poseSent is the latest net frames at which a piece's pose was sent, and at which one that has arrived was.
type poseSent struct{ sent, arrived int64 }

// shownCharacter is a character that clients can be shown.
type shownCharacter struct {
	*mover.Component
	proxy *netcode.ProxyState // made when a client first needs it
}

// ranked is a place in some list, and how little it matters.
type ranked struct {
	index int
	rank  float64
}

// keepFirst cuts a list down to those of the lowest ranks, in the order that they had.
func keepFirst(list []ranked, most int) []ranked {
	if len(list) > most {
		slices.SortStableFunc(list, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
		list = list[:most]
		slices.SortFunc(list, func(a, b ranked) int { return cmp.Compare(a.index, b.index) })
	}
	return list
}

func (s *Server) listCharacters() (err error) {
	s.shown = s.shown[:0]
	for c := range s.sim.Characters() {
		if s.match.Index(c.Set()) >= 0 {
			s.shown = append(s.shown, shownCharacter{Component: c})
		} else {
			err = fmt.Errorf("savedmoves: character %d cannot be sent to clients; add its set %q to Sets", c.ID(), c.Set().Name())
		}
	}
	return err
}

// acknowledge notes that the client has a net frame's snapshot, and reports whether that is new.
func (v *view) acknowledge(netFrame int64) (sentAt mover.Time, first bool) {
	i := slices.IndexFunc(v.sent, func(s sentSnapshot) bool { return s.NetFrame == netFrame })
	if i < 0 || i == 0 && v.acked {
		return 0, false
	}
	v.sent, v.acked = slices.Delete(v.sent, 0, i), true
	for _, pose := range v.sent[0].Poses {
		v.posed[pose.ID] = poseSent{v.posed[pose.ID].sent, netFrame}
	}
	return v.sent[0].at, true
}

func (p *Peer) sees(id mover.ID) bool {
	n := len(p.view.sent)
	return n > 0 && findProxy(p.view.sent[n-1].Proxies, id) != nil
}

func findProxy(proxies []netcode.TimedProxy, id mover.ID) *netcode.ProxyState {
	if i, found := slices.BinarySearchFunc(proxies, id, func(p netcode.TimedProxy, id mover.ID) int { return cmp.Compare(p.ID, id) }); found {
		return proxies[i].ProxyState
	}
	return nil
}

func (p *Peer) sendSnapshot() {
	s, v := p.server, &p.view
	snapshot := &netcode.MovesSnapshot{NetFrame: s.netFrame, RoundTrip: p.roundTrip, Forced: p.forced}
	p.addPlayer(snapshot)
	p.addProxies(snapshot)
	p.addPoses(snapshot)
	if len(v.sent) == maxUnacked {
		v.sent, v.acked = slices.Delete(v.sent, 0, 1), false
	}
	base := &netcode.MovesSnapshot{}
	if v.acked {
		base = v.sent[0].MovesSnapshot
	}
	s.message.Reset()
	s.match.WriteMovesSnapshot(&s.message, snapshot, base)
	p.conn.Out.Fragments(s.netFrame, s.message.Bytes)
	snapshot.Correction, v.sent = nil, append(v.sent, sentSnapshot{snapshot, s.watch.Now})
}

// addPlayer acknowledges the client's moves, or corrects them.
func (p *Peer) addPlayer(to *netcode.MovesSnapshot) {
	s, pl := p.server, p.player
	if pl == nil {
		return
	}
	c := s.sim.Character(pl.id)
	if c == nil || s.match.Index(c.Set()) < 0 {
		p.correct(true) // for when it can be sent again
		return
	}
	p.view.center, to.Self, to.Acknowledged, to.Received = c.State().Position(), pl.id, pl.clock, pl.received()
	if p.applied < p.correction {
		to.Correction = &netcode.MoveCorrection{Number: p.correction, Quiet: p.quiet, Set: c.Set(), State: *c.State(), Base: s.basePose(c)}
	}
}

func (p *Peer) addProxies(to *netcode.MovesSnapshot) {
	const hysteresis = 0.9 // of its distance counts for a character in view, so that nobody flickers at the edge
	s := p.server
	s.nearby = s.nearby[:0]
	for i, c := range s.shown {
		distance := c.State().Position().Distance(p.view.center)
		if c.ID() == to.Self || distance*hysteresis > s.options.ViewDistance {
			continue
		}
		if p.sees(c.ID()) {
			distance *= hysteresis
		}
		if distance <= s.options.ViewDistance {
			s.nearby = append(s.nearby, ranked{i, distance})
		}
	}
	for _, n := range keepFirst(s.nearby, s.options.MaxInView) {
		c := &s.shown[n.index]
		if c.proxy == nil {
			c.proxy = new(s.match.ProxyOf(s.sim, c.Component))
		}
		to.Proxies = append(to.Proxies, netcode.TimedProxy{ProxyState: c.proxy, Lag: s.sim.Now() - c.Now()})
	}
}

// addPoses adds the pieces that the client lacks the latest pose of: first the near, and those that have waited long.
func (p *Peer) addPoses(to *netcode.MovesSnapshot) {
	const near = 500 // cm, within which all matter alike
	s, v := p.server, &p.view
	if s.nearby = s.nearby[:0]; v.posed == nil || len(v.posed) > 2*len(s.pieces.poses)+maxPoses {
		v.posed = map[world.BodyID]poseSent{} // so that those that have gone are forgotten
	}
	for i := range s.pieces.poses {
		pose := &s.pieces.poses[i]
		last := v.posed[pose.ID]
		if pose.ChangedAt <= last.arrived {
			continue
		}
		bounds := s.sim.World().BoundsAt(pose.ID, s.sim.Now())
		if distance := bounds.Center().Distance(v.center) - bounds.Size().Len()/2; distance <= s.options.ViewDistance || last.sent != 0 && s.netFrame-last.sent > s.match.Ticks(mover.Second) {
			waited := min(s.netFrame-last.sent, s.match.Ticks(5*mover.Second))
			s.nearby = append(s.nearby, ranked{i, max(distance, near) * max(distance, near) / float64(waited)})
		}
	}
	for _, n := range keepFirst(s.nearby, maxPoses) {
		pose := s.pieces.poses[n.index]
		to.Poses, v.posed[pose.ID] = append(to.Poses, pose), poseSent{s.netFrame, v.posed[pose.ID].arrived}
	}
}
