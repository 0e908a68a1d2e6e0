package rollback

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// maxUnacked caps the snapshots that a server keeps in the hope of an acknowledgement.
const maxUnacked = 64

// relevancy is which characters a client has been sent, and in which snapshots.
type relevancy struct {
	center  mgl64.Vec3      // where its character last was
	sent    []*sentSnapshot // oldest first
	acked   bool            // the client has the oldest, so others can be built on it
	spare   []*sentSnapshot
	visible []mover.ID // in the newest, in order
	bases   []mover.ID // those of them that it predicts for its rides' sake
}

type sentSnapshot struct {
	netcode.Snapshot
	at mover.Time
}

type neighbour struct {
	*poseRecord
	distance  float64
	predicted bool
}

// acknowledge notes that the client has a net frame's snapshot, and reports whether that is new.
func (v *relevancy) acknowledge(netFrame int64) (sentAt mover.Time, first bool) {
	i := slices.IndexFunc(v.sent, func(s *sentSnapshot) bool { return s.NetFrame == netFrame })
	if i < 0 || i == 0 && v.acked {
		return 0, false
	}
	v.retire(i)
	v.acked = true
	return v.sent[0].at, true
}

func (v *relevancy) retire(n int) {
	v.spare = append(v.spare, v.sent[:n]...)
	v.sent = slices.Delete(v.sent, 0, n)
}

func (v *relevancy) next() *sentSnapshot {
	if len(v.sent) == maxUnacked {
		v.retire(1)
		v.acked = false
	}
	if len(v.spare) == 0 {
		v.spare = append(v.spare, &sentSnapshot{})
	}
	s := v.spare[len(v.spare)-1]
	v.spare, v.sent = v.spare[:len(v.spare)-1], append(v.sent, s)
	return s
}

// predicted lists those whom the client predicts, as far as the server knows.
func (v *relevancy) predicted() (ids predictedIDs) {
	for i := 0; v.acked && i < len(v.sent[0].Exact); i++ {
		ids[i] = v.sent[0].Exact[i].ID
	}
	return ids
}

func (p *Peer) sees(id mover.ID) bool {
	_, found := slices.BinarySearch(p.relevancy.visible, id)
	return found
}

func (p *Peer) sendSnapshot() {
	s, v := p.server, &p.relevancy
	now, snapshot := s.poses.at(s.netFrame), v.next()
	snapshot.at = s.watch.now
	snapshot.Snapshot = netcode.Snapshot{NetFrame: s.netFrame, ControlBytes: p.controlStream.Written, LinkReport: p.report, Exact: snapshot.Exact[:0], Proxies: snapshot.Proxies[:0], Bodies: snapshot.Bodies, Courses: snapshot.Courses[:0]}
	nearby := p.nearby(now)
	v.visible = v.visible[:0]
	for _, n := range nearby {
		v.visible = append(v.visible, n.id)
		switch {
		case n.id == p.character:
			snapshot.Self = n.id
			snapshot.Exact = append(snapshot.Exact, mover.Character{ID: n.id, Set: n.component.Set(), State: *n.component.State()})
		case n.predicted:
			n.poseRecord.predicted = true
			snapshot.Exact = append(snapshot.Exact, mover.Character{ID: n.id, Set: n.component.Set(), State: *n.component.State(), Input: n.component.LastInput()})
		default:
			snapshot.Proxies = append(snapshot.Proxies, now.proxy(n.poseRecord, s.match))
		}
	}
	base := &netcode.Snapshot{}
	if v.acked && s.poses.at(v.sent[0].NetFrame) != nil { // or else its proxy states have been reused
		base = &v.sent[0].Snapshot
	}
	p.addBodies(&snapshot.Snapshot, &base.Bodies)
	p.addCourses(&snapshot.Snapshot)
	s.message.Reset()
	s.match.WriteSnapshot(&s.message, &snapshot.Snapshot, base)
	p.out.Fragments(s.netFrame, s.message.Bytes)
}

// hysteresis is the share of its distance that counts for a character in view, so that nobody flickers
// at its edge.
const hysteresis = 0.9

// nearby lists the client's character and those that it is to be shown, in order of id.
func (p *Peer) nearby(now *poseFrame) []neighbour {
	s, own := p.server, 0
	if self := now.find(p.character); self != nil && self.component != nil {
		p.relevancy.center, own = self.pose.Position, 1
		p.chooseBases(now, self)
	} else {
		p.relevancy.bases = p.relevancy.bases[:0]
	}
	bases := p.relevancy.bases
	list, visible := s.nearby[:0], p.relevancy.visible
	for i := range now.records {
		n := neighbour{poseRecord: &now.records[i]}
		n.distance = n.pose.Position.Sub(p.relevancy.center).Len()
		for len(visible) > 0 && visible[0] < n.id {
			visible = visible[1:]
		}
		if n.id == p.character || slices.Contains(bases, n.id) {
			n.distance, n.predicted = -1, true
		} else if len(visible) > 0 && visible[0] == n.id {
			n.distance *= hysteresis
		}
		if n.component != nil && n.distance <= s.options.ViewDistance {
			list = append(list, n)
		}
	}
	if s.nearby = list; len(list) <= own+s.options.MaxInView && s.options.Predicted == 0 {
		return list
	}
	s.distances = s.distances[:0]
	for _, n := range list {
		s.distances = append(s.distances, n.distance)
	}
	slices.Sort(s.distances) // far quicker than sorting the list there and back
	shown, kept := nearestOf(s.distances, own+max(s.options.MaxInView, len(bases))), list[:0]
	predicted := nearestOf(s.distances, own+max(s.options.Predicted, len(bases)))
	for _, n := range list {
		if shown.takes(n.distance) {
			n.predicted = predicted.takes(n.distance)
			kept = append(kept, n)
		}
	}
	return kept
}

// nearest picks a number of the least distances, and of equal ones those that come first.
type nearest struct {
	furthest float64
	ties     int // how many more at that distance are taken
}

func nearestOf(sorted []float64, count int) nearest {
	if count = min(count, len(sorted)); count == 0 {
		return nearest{furthest: math.Inf(-1)}
	}
	nearer, _ := slices.BinarySearch(sorted, sorted[count-1])
	return nearest{sorted[count-1], count - nearer}
}

func (n *nearest) takes(distance float64) bool {
	if distance != n.furthest {
		return distance < n.furthest
	}
	n.ties--
	return n.ties >= 0
}
