package rollback

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// poseHistory is a ring of where everyone was at the latest net frames.
type poseHistory []poseFrame

type poseFrame struct {
	netFrame int64
	records  []poseRecord          // in order of id
	places   []place               // one for each
	attached []int                 // the records of those that are seated on a character, or hold on to one
	proxies  []*netcode.ProxyState // made as clients need them; those beyond the length are spare

	guesses []uint16 // of a record, by the low bits of its id

	sets                   []*mover.Set // that clients have, in the order of the first character with each
	largest, fastest       float64      // of any character: its extent and its speed
	anyRidable, unsendable bool
}

// place is the little of a record that is read for every client.
type place struct {
	id       mover.ID
	ridable  bool // by one that neither falls nor sits
	position geom.Vec3
	proxy    *netcode.ProxyState
}

type poseRecord struct {
	id        mover.ID
	component *mover.Component // nil if clients do not have its set
	pose      mover.Pose
	teleports int64
	floor     world.BodyID // what carries it
	ridingRecord
}

// extent returns how far the character's shape reaches from its centre, at most.
func (r *poseRecord) extent() float64 { return r.radius + r.pose.HalfHeight }

func (p poseHistory) at(netFrame int64) *poseFrame {
	if netFrame > 0 && p[netFrame%int64(len(p))].netFrame == netFrame {
		return &p[netFrame%int64(len(p))]
	}
	return nil
}

func (p poseHistory) record(netFrame int64, sim *mover.Sim, match *netcode.Match) (err error) {
	m := &p[netFrame%int64(len(p))]
	*m = poseFrame{netFrame: netFrame, records: m.records[:0], places: m.places[:0], attached: m.attached[:0], proxies: m.proxies[:0], sets: m.sets[:0], guesses: slices.Grow(m.guesses[:0], filterSize)[:filterSize]}
	for c := range sim.Characters() {
		at := poseRecord{id: c.ID(), component: c, pose: c.Pose(), teleports: c.State().Teleports(), floor: c.Set().BaseOf(c.State()), ridingRecord: ridingRecordOf(c)}
		if at.base != 0 && !c.Grounded() {
			m.attached = append(m.attached, len(m.records))
		}
		if i := match.Index(c.Set()); i < 0 {
			at.component, m.unsendable = nil, true
			err = fmt.Errorf("rollback: character %d cannot be sent to clients; add its set %q to Sets, or call AddSet", c.ID(), c.Set().Name())
		} else if !slices.Contains(m.sets, match.Sets[i]) {
			m.sets = append(m.sets, match.Sets[i])
		}
		m.guesses[at.id%filterSize] = uint16(len(m.records))
		ridable := at.immovable || at.shaped && at.solid
		m.records, m.places = append(m.records, at), append(m.places, place{id: at.id, ridable: ridable, position: c.State().Position()})
		m.largest, m.fastest, m.anyRidable = max(m.largest, at.extent()), max(m.fastest, at.velocity.Len()), m.anyRidable || ridable
	}
	return err
}

func (m *poseFrame) search(id mover.ID) (int, bool) {
	if i := int(m.guesses[id%filterSize]); i < len(m.places) && m.places[i].id == id {
		return i, true
	}
	return sort.Find(len(m.places), func(i int) int { return cmp.Compare(id, m.places[i].id) })
}

func (m *poseFrame) find(id mover.ID) *poseRecord {
	if m == nil {
		return nil
	}
	if i, found := m.search(id); found {
		return &m.records[i]
	}
	return nil
}

// sentProxy returns the proxy state that clients were sent of a character. In no frame it is nil.
func (m *poseFrame) sentProxy(id mover.ID) *netcode.ProxyState {
	if m == nil {
		return nil
	}
	i, _ := m.search(id)
	return m.places[i].proxy
}

// proxy quantizes a character of the present net frame, once for all clients.
func (m *poseFrame) proxy(record int, sim *mover.Sim, match *netcode.Match) *netcode.ProxyState {
	at := &m.places[record]
	if at.proxy == nil {
		n, c := len(m.proxies), m.records[record].component
		if m.proxies = slices.Grow(m.proxies, 1)[:n+1]; m.proxies[n] == nil {
			m.proxies[n] = new(netcode.ProxyState)
		}
		at.proxy = m.proxies[n]
		*at.proxy = match.ProxyOf(sim, c)
	}
	return at.proxy
}
