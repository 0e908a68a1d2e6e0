package rollback

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// maxUnacked caps the snapshots that a server keeps in the hope of an acknowledgement.
const maxUnacked = 64

// relevancy is which characters a client has been sent, and in which snapshots.
type relevancy struct {
	center          mgl64.Vec3      // where its character last was
	sent            []*sentSnapshot // oldest first
	acked           bool            // the client has the oldest, so others can be built on it
	predicted       predictedIDs    // in that one
	spare           []*sentSnapshot
	visible         []mover.ID // in the newest, in order
	searchedFrom    geom.Vec3
	firstID, lastID mover.ID   // of those visible
	filter          idFilter   // of those
	bases           []mover.ID // those of them that it predicts for its rides' sake
}

type sentSnapshot struct {
	at       mover.Time
	exactIDs predictedIDs
	netcode.Snapshot
}

type neighbour struct {
	*poseRecord
	distance float64
}

// acknowledge notes that the client has a net frame's snapshot, and reports whether that is new.
func (v *relevancy) acknowledge(netFrame int64) (sentAt mover.Time, first bool) {
	i := slices.IndexFunc(v.sent, func(s *sentSnapshot) bool { return s.NetFrame == netFrame })
	if i < 0 || i == 0 && v.acked {
		return 0, false
	}
	v.retire(i)
	v.acked, v.predicted = true, v.sent[0].exactIDs
	return v.sent[0].at, true
}

func (v *relevancy) retire(n int) {
	v.spare = append(v.spare, v.sent[:n]...)
	v.sent = slices.Delete(v.sent, 0, n)
}

func (v *relevancy) next() *sentSnapshot {
	if len(v.sent) == maxUnacked {
		v.retire(1)
		v.acked, v.predicted = false, predictedIDs{}
	}
	if len(v.spare) == 0 {
		v.spare = append(v.spare, &sentSnapshot{})
	}
	s := v.spare[len(v.spare)-1]
	v.spare, v.sent = v.spare[:len(v.spare)-1], append(v.sent, s)
	return s
}

// show makes a list the visible one.
func (v *relevancy) show(nearby []candidate) {
	if slices.EqualFunc(v.visible, nearby, func(id mover.ID, n candidate) bool { return id == n.id }) {
		return
	}
	v.visible, v.filter = v.visible[:0], idFilter{}
	for _, n := range nearby {
		v.visible, v.firstID, v.lastID = append(v.visible, n.id), nearby[0].id, n.id
		v.filter.add(n.id)
	}
}

func (s *sentSnapshot) addExact(c *mover.Component, own bool) {
	n := len(s.Exact)
	s.Exact, s.exactIDs[n] = slices.Grow(s.Exact, 1)[:n+1], c.ID()
	who := &s.Exact[n] // in place, since a state is large
	who.ID, who.Set, who.State, who.Input = c.ID(), c.Set(), *c.State(), mover.Input{}
	if own {
		s.Self = c.ID()
	} else {
		who.Input = c.LastInput()
	}
}

func (p *Peer) sees(id mover.ID) bool {
	if may := p.relevancy.filter.count(id) > 0; !may || id >= p.relevancy.lastID-min(p.relevancy.lastID, filterSize-1) && id < p.relevancy.firstID+filterSize {
		return may
	}
	_, found := slices.BinarySearch(p.relevancy.visible, id)
	return found
}

func (p *Peer) sendSnapshot() {
	s, v := p.server, &p.relevancy
	now, snapshot := s.poses.at(s.netFrame), v.next()
	snapshot.at, snapshot.exactIDs = s.watch.now, predictedIDs{}
	snapshot.Snapshot = netcode.Snapshot{
		NetFrame: s.netFrame, ControlBytes: p.controlStream.Written, LinkReport: p.report,
		Exact: snapshot.Exact[:0], ProxyIDs: snapshot.ProxyIDs[:0], Contacts: snapshot.Contacts[:0],
		Bodies: snapshot.Bodies, Courses: snapshot.Courses[:0],
	}
	nearby := p.nearby(now)
	v.show(nearby)
	drawn := slices.Grow(snapshot.ProxyIDs, len(nearby))
	for _, n := range nearby {
		if n.predicted {
			snapshot.addExact(now.records[n.record].component, n.id == p.character)
		} else {
			drawn = append(drawn, n.id)
		}
	}
	snapshot.ProxyIDs = drawn
	p.notePredicted(snapshot)
	p.addContacts(&snapshot.Snapshot, now, nearby)
	base := &netcode.Snapshot{}
	if v.acked && s.poses.at(v.sent[0].NetFrame) != nil { // or else its proxy states have been reused
		base = &v.sent[0].Snapshot
	}
	p.addBodies(&snapshot.Snapshot, &base.Bodies)
	p.addCourses(&snapshot.Snapshot)
	s.message.Reset()
	s.match.WriteSnapshot(&s.message, &snapshot.Snapshot, base)
	s.writeProxies(now, nearby, base)
	p.conn.Out.Fragments(s.netFrame, s.message.Bytes)
}
