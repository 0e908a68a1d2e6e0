package rollback

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// This is done for every client and every character, so it reads only a pose frame's short records.

// hysteresis is the share of its distance that counts for a character in view, so that nobody flickers
// at its edge.
const hysteresis = 0.9

// candidate is a character that a client may be shown.
type candidate struct {
	id        mover.ID
	record    int32
	predicted bool
	squared   float64 // its distance; 0 only if it must be predicted
}

// nearby lists the client's character and those that it is to be shown, in order of id.
func (p *Peer) nearby(now *poseFrame) []candidate {
	s, v, own := p.server, &p.relevancy, 0
	self := now.find(p.character)
	if self != nil && self.component != nil {
		v.center, own = self.pose.Position, 1
	}
	list := p.candidates(now)
	if own == 1 {
		p.chooseBases(now, self, list)
	} else {
		v.bases = v.bases[:0]
	}
	for _, id := range append(v.bases, p.character) {
		if record, found := now.search(id); found {
			i, listed := slices.BinarySearchFunc(list, int32(record), func(c candidate, record int32) int { return int(c.record - record) })
			if !listed {
				list = slices.Insert(list, i, candidate{id: id, record: int32(record)})
			}
			list[i].squared, list[i].predicted = 0, true
		}
	}
	if s.candidates = list; now.unsendable || !math.IsInf(s.options.ViewDistance, 1) {
		furthest := s.options.ViewDistance*s.options.ViewDistance + 1
		list = slices.DeleteFunc(list, func(c candidate) bool {
			return c.squared > furthest || now.unsendable && now.records[c.record].component == nil
		})
	}
	if most := own + max(s.options.MaxInView, len(v.bases)); len(list) > most {
		shown, n := s.nearestOf(list, most), 0
		for _, c := range list {
			if list[n] = c; shown.takes(c.squared) {
				n++
			}
		}
		list = list[:n]
	}
	if s.options.Predicted > 0 && len(list) > 0 {
		predicted := s.nearestOf(list, min(own+max(s.options.Predicted, len(v.bases)), len(list)))
		for i := range list {
			list[i].predicted = predicted.takes(list[i].squared)
		}
	}
	return list
}

// In a match of more than manyCharacters, newcomers to the view are looked for only in one of so
// many snapshots, or when the client's character has gone far.
const (
	manyCharacters = 200
	searchEvery    = 4
	farJump        = 500 // cm
)

// candidates lists those who may be in view, with their distances.
func (p *Peer) candidates(now *poseFrame) []candidate {
	s, v := p.server, &p.relevancy
	list, visible, center := s.candidates[:0], v.visible, geom.FromMGL(v.center)
	few, furthest := len(now.places) <= manyCharacters, 0.0
	for i := 0; i < len(visible) && !few; i++ {
		if record, found := now.search(visible[i]); found {
			squared := (now.places[record].position.Sub(center).LenSq() + 1) * (hysteresis * hysteresis)
			if list = append(list, candidate{id: visible[i], record: int32(record), squared: squared}); squared > furthest {
				furthest = squared
			}
		}
	}
	if len(list) > 0 && center.Distance(v.searchedFrom) <= farJump && (s.netFrame+p.phase)/s.match.Interval%searchEvery != 0 {
		return list
	}
	if len(list) <= max(s.options.MaxInView, netcode.MaxPredicted) || now.unsendable {
		furthest = math.Inf(1) // or else the view is full, and nobody further off can enter it
	}
	v.searchedFrom, list = center, list[:0]
	for i := range now.places {
		at := &now.places[i]
		squared := at.position.Sub(center).LenSq() + 1
		for ; len(visible) > 0 && visible[0] <= at.id; visible = visible[1:] {
			if visible[0] == at.id {
				squared *= hysteresis * hysteresis
			}
		}
		if squared <= furthest || at.ridable {
			list = append(list, candidate{id: at.id, record: int32(i), squared: squared})
		}
	}
	return list
}

// nearest picks a number of the least distances, and of equal ones those that come first.
type nearest struct {
	furthest float64
	ties     int // how many more at that distance are taken
}

// nearestOf counts the distances by their highest bits, and sorts only those that are like the last to be taken.
func (s *Server) nearestOf(list []candidate, count int) nearest {
	const buckets, least = 256, 1023 + 10 // the exponent of the second bucket
	bucketOf := func(squared float64) int { return min(max(int(math.Float64bits(squared)>>49)-least<<3, 0), buckets-1) }
	var counts [buckets]int32
	for i := range list {
		counts[bucketOf(list[i].squared)]++
	}
	last := 0
	for ; count > int(counts[last]); last++ {
		count -= int(counts[last])
	}
	s.distances = s.distances[:0]
	for i := range list {
		if bucketOf(list[i].squared) == last {
			s.distances = append(s.distances, list[i].squared)
		}
	}
	slices.Sort(s.distances)
	nearer, _ := slices.BinarySearch(s.distances, s.distances[count-1])
	return nearest{s.distances[count-1], count - nearer}
}

func (n *nearest) takes(distance float64) bool {
	if distance != n.furthest {
		return distance < n.furthest
	}
	n.ties--
	return n.ties >= 0
}

// addContacts adds the exact shapes of those who stand still against the client's character.
func (p *Peer) addContacts(snapshot *netcode.Snapshot, now *poseFrame, nearby []candidate) {
	const touching, still = 2, 0.5 // cm, and cm/s
	self := now.find(snapshot.Self)
	if self == nil || !self.solid {
		return
	}
	furthest := self.extent() + now.largest + touching
	for _, n := range nearby {
		if n.predicted || n.squared > furthest*furthest || len(snapshot.Contacts) == netcode.MaxContacts {
			continue
		}
		if other := &now.records[n.record]; other.solid && other.velocity.Len() < still {
			own, shape := self.component.State().Shape(), other.component.State().Shape()
			own.Margin = touching
			if _, touches := own.Overlap(&shape); touches {
				snapshot.Contacts = append(snapshot.Contacts, netcode.Contact{ID: other.id, Center: shape.Center, Half: shape.Half, Forward: shape.Forward, Up: shape.Up})
			}
		}
	}
}

// idFilter tells quickly whether an id is in a list. It mistakes those that differ by a multiple of filterSize.
type idFilter [filterSize / 64]uint64

const filterSize = 1024

func (f *idFilter) add(id mover.ID) { f[id%filterSize/64] |= 1 << (id % 64) }

// count returns 1 if the list may have an id, and else 0.
func (f *idFilter) count(id mover.ID) int { return int(f[id%filterSize/64] >> (id % 64) & 1) }
