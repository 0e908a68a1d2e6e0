package rollback

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// poseHistory is a ring of where everyone was at the latest net frames.
type poseHistory []poseFrame

type poseFrame struct {
	netFrame int64
	records  []poseRecord          // in order of id
	attached []int                 // the records of those that are seated on a character, or hold on to one
	proxies  []*netcode.ProxyState // made as clients need them; those beyond the length are spare
}

type poseRecord struct {
	id        mover.ID
	component *mover.Component // nil if clients do not have its set
	pose      mover.Pose
	teleports int64
	floor     world.BodyID // what carries it
	predicted bool         // by some other's client
	proxy     *netcode.ProxyState
	ridingRecord
}

func (p poseHistory) at(netFrame int64) *poseFrame {
	if netFrame > 0 && p[netFrame%int64(len(p))].netFrame == netFrame {
		return &p[netFrame%int64(len(p))]
	}
	return nil
}

func (p poseHistory) record(netFrame int64, sim *mover.Sim, match *netcode.Match) (err error) {
	m := &p[netFrame%int64(len(p))]
	m.netFrame, m.records, m.attached, m.proxies = netFrame, m.records[:0], m.attached[:0], m.proxies[:0]
	for c := range sim.Characters() {
		at := poseRecord{id: c.ID(), component: c, pose: c.Pose(), teleports: c.State().Teleports(), floor: c.Set().BaseOf(c.State()), ridingRecord: ridingRecordOf(c)}
		if at.base != 0 && !c.Grounded() {
			m.attached = append(m.attached, len(m.records))
		}
		if match.Index(c.Set()) < 0 {
			at.component = nil
			err = fmt.Errorf("rollback: character %d cannot be sent to clients; add its set %q to Sets, or call AddSet", c.ID(), c.Set().Name())
		}
		m.records = append(m.records, at)
	}
	return err
}

func (m *poseFrame) find(id mover.ID) *poseRecord {
	if m == nil {
		return nil
	}
	if i, found := slices.BinarySearchFunc(m.records, id, func(p poseRecord, id mover.ID) int { return cmp.Compare(p.id, id) }); found {
		return &m.records[i]
	}
	return nil
}

// proxy quantizes a character of the present net frame, once for all clients.
func (m *poseFrame) proxy(at *poseRecord, match *netcode.Match) *netcode.ProxyState {
	if at.proxy == nil {
		n := len(m.proxies)
		if m.proxies = slices.Grow(m.proxies, 1)[:n+1]; m.proxies[n] == nil {
			m.proxies[n] = new(netcode.ProxyState)
		}
		input := at.component.LastInput()
		at.proxy = m.proxies[n]
		*at.proxy = match.ProxyState(at.id, at.component.Set(), at.component.State(), &input)
	}
	return at.proxy
}
