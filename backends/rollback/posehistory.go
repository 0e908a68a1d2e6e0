package rollback

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// past is a ring of where everyone was at the latest beats.
type past []moment

type moment struct {
	beat     int64
	places   []place           // in order of id
	sketches []*netcode.Sketch // made as clients need them; those beyond the length are spare
}

type place struct {
	id        mover.ID
	who       *mover.Component // nil if clients do not have its set
	pose      mover.Pose
	teleports int64
	sketch    *netcode.Sketch
}

func (p past) at(beat int64) *moment {
	if beat > 0 && p[beat%int64(len(p))].beat == beat {
		return &p[beat%int64(len(p))]
	}
	return nil
}

func (p past) keep(beat int64, sim *mover.Sim, match *netcode.Match) (err error) {
	m := &p[beat%int64(len(p))]
	m.beat, m.places, m.sketches = beat, m.places[:0], m.sketches[:0]
	for c := range sim.Characters() {
		at := place{id: c.ID(), who: c, pose: c.Pose(), teleports: c.State().Teleports()}
		if match.Index(c.Set()) < 0 {
			at.who = nil
			err = fmt.Errorf("rollback: character %d cannot be sent to clients; add its set %q to Sets", c.ID(), c.Set().Name())
		}
		m.places = append(m.places, at)
	}
	return err
}

func (m *moment) find(id mover.ID) *place {
	if m == nil {
		return nil
	}
	if i, found := slices.BinarySearchFunc(m.places, id, func(p place, id mover.ID) int { return cmp.Compare(p.id, id) }); found {
		return &m.places[i]
	}
	return nil
}

// sketch rounds a character of the present beat, once for all clients.
func (m *moment) sketch(at *place, match *netcode.Match) *netcode.Sketch {
	if at.sketch == nil {
		n := len(m.sketches)
		if m.sketches = slices.Grow(m.sketches, 1)[:n+1]; m.sketches[n] == nil {
			m.sketches[n] = new(netcode.Sketch)
		}
		input := at.who.LastInput()
		at.sketch = m.sketches[n]
		*at.sketch = match.Sketch(at.id, at.who.Set(), at.who.State(), &input)
	}
	return at.sketch
}

// PoseAt returns where a character was after that many ticks, for hit tests. The number
// may have a fraction, as [Peer.ViewTick] does. The result is false if the character was
// not there, or the tick is not within [ServerOptions.History].
func (s *Server) PoseAt(id mover.ID, tick float64) (mover.Pose, bool) {
	if !(tick >= float64(s.match.FirstTick) && tick <= float64(s.match.BeatTick(s.beat))) {
		return mover.Pose{}, false
	}
	whole := math.Floor(tick)
	beat := s.beat - (s.match.BeatTick(s.beat) - int64(whole))
	from, to := s.past.at(beat).find(id), s.past.at(beat+1).find(id)
	switch {
	case from == nil:
		return mover.Pose{}, false
	case to == nil || to.teleports != from.teleports || tick == whole:
		return from.pose, true
	}
	return from.pose.Blend(to.pose, tick-whole), true
}
