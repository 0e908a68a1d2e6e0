package rollback

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// maxUnanswered caps the snapshots that a server keeps in the hope of an answer.
const maxUnanswered = 64

// view is what a client has been shown.
type view struct {
	center   mgl64.Vec3      // where its character last was
	sent     []*sentSnapshot // oldest first
	answered bool            // the client has the oldest, so others can be built on it
	spare    []*sentSnapshot
	inSight  []mover.ID // in the newest, in order
}

type sentSnapshot struct {
	netcode.Snapshot
	at mover.Time
}

type neighbour struct {
	*place
	distance  float64
	predicted bool
}

// acknowledge notes that the client has a beat's snapshot, and reports whether that is news.
func (v *view) acknowledge(beat int64) (sentAt mover.Time, first bool) {
	i := slices.IndexFunc(v.sent, func(s *sentSnapshot) bool { return s.Beat == beat })
	if i < 0 || i == 0 && v.answered {
		return 0, false
	}
	v.retire(i)
	v.answered = true
	return v.sent[0].at, true
}

func (v *view) retire(n int) {
	v.spare = append(v.spare, v.sent[:n]...)
	v.sent = slices.Delete(v.sent, 0, n)
}

func (v *view) next() *sentSnapshot {
	if len(v.sent) == maxUnanswered {
		v.retire(1)
		v.answered = false
	}
	if len(v.spare) == 0 {
		v.spare = append(v.spare, &sentSnapshot{})
	}
	s := v.spare[len(v.spare)-1]
	v.spare, v.sent = v.spare[:len(v.spare)-1], append(v.sent, s)
	return s
}

func (p *Peer) sees(id mover.ID) bool {
	_, found := slices.BinarySearch(p.view.inSight, id)
	return found
}

func (p *Peer) sendSnapshot() {
	s, v := p.server, &p.view
	now, snapshot := s.past.at(s.beat), v.next()
	snapshot.at = s.watch.now
	snapshot.Snapshot = netcode.Snapshot{Beat: s.beat, Orders: p.orders.Written, Report: p.report, Exact: snapshot.Exact[:0], Sketches: snapshot.Sketches[:0]}
	nearby := p.nearby(now)
	v.inSight = v.inSight[:0]
	for _, n := range nearby {
		v.inSight = append(v.inSight, n.id)
		switch {
		case n.id == p.character:
			snapshot.Self = n.id
			snapshot.Exact = append(snapshot.Exact, mover.Character{ID: n.id, Set: n.who.Set(), State: *n.who.State()})
		case n.predicted:
			snapshot.Exact = append(snapshot.Exact, mover.Character{ID: n.id, Set: n.who.Set(), State: *n.who.State(), Input: n.who.LastInput()})
		default:
			snapshot.Sketches = append(snapshot.Sketches, now.sketch(n.place, s.match))
		}
	}
	base := &netcode.Snapshot{}
	if v.answered && s.past.at(v.sent[0].Beat) != nil { // or else its sketches have been reused
		base = &v.sent[0].Snapshot
	}
	s.message.Reset()
	s.match.WriteSnapshot(&s.message, &snapshot.Snapshot, base)
	p.out.Fragments(s.beat, s.message.Bytes)
}

// lingering is how much nearer someone who is in view counts as, so that nobody flickers
// at its edge.
const lingering = 0.9

// nearby lists the client's character and those that it is to be shown, in order of id.
func (p *Peer) nearby(now *moment) []neighbour {
	s, own := p.server, 0
	if self := now.find(p.character); self != nil && self.who != nil {
		p.view.center, own = self.pose.Position, 1
	}
	list, inSight := s.nearby[:0], p.view.inSight
	for i := range now.places {
		n := neighbour{place: &now.places[i]}
		n.distance = n.pose.Position.Sub(p.view.center).Len()
		for len(inSight) > 0 && inSight[0] < n.id {
			inSight = inSight[1:]
		}
		if n.id == p.character {
			n.distance = -1
		} else if len(inSight) > 0 && inSight[0] == n.id {
			n.distance *= lingering
		}
		if n.who != nil && n.distance <= s.options.ViewDistance {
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
	shown, predicted, kept := nearestOf(s.distances, own+s.options.MaxInView), nearestOf(s.distances, own+s.options.Predicted), list[:0]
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
