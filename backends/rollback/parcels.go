package rollback

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// parcels are those that a client has heard of and has yet to unpack.
type parcels struct {
	list    []*incomingParcel
	parts   int                  // in all of them
	removed byTick[world.BodyID] // the pieces that were removed meanwhile
}

type incomingParcel struct {
	netcode.ParcelNotice
	announced bool
	parts     [][]byte
	edits     func() ([]world.Edit, error) // nil until it is whole
}

var errTooManyParcels = errors.New("it sends more than 256 MB of edits at once")

// find returns the parcel with a number, whose notice and parts may come in either order.
func (l *parcels) find(number int64) (*incomingParcel, error) {
	i := slices.IndexFunc(l.list, func(p *incomingParcel) bool { return p.Number == number })
	if i < 0 {
		i, l.list = len(l.list), append(l.list, &incomingParcel{ParcelNotice: netcode.ParcelNotice{Number: number}})
	}
	if len(l.list) > world.MaxPieces || l.parts > netcode.MaxParts {
		return nil, errTooManyParcels
	}
	return l.list[i], nil
}

func (l *parcels) onNotice(notice netcode.ParcelNotice) error {
	p, err := l.find(notice.Number)
	if err == nil {
		p.ParcelNotice, p.announced = notice, true
	}
	return err
}

func (l *parcels) onPart(message []byte) error {
	number, data, last, err := netcode.ReadPart(message)
	if err != nil {
		return err
	}
	p, err := l.find(number)
	if err != nil || p.edits != nil {
		return err
	}
	if p.parts, l.parts = append(p.parts, data), l.parts+1; last {
		// Building a large mesh takes longer than a frame, so it is begun now and waited for in its tick.
		p.edits = sync.OnceValues(func() ([]world.Edit, error) { return netcode.DecodeParcel(p.parts) })
		go func() { _, _ = p.edits() }()
	}
	return nil
}

// unpackParcels takes the edits of those that are whole and due. One that is late acts from the confirmed tick.
func (c *Client) unpackParcels(due int64) {
	l := &c.in.parcels
	l.list = slices.DeleteFunc(l.list, func(p *incomingParcel) bool {
		if !p.announced || p.edits == nil || p.Tick > max(due, c.match.NetFrameTick(c.in.newest().NetFrame)) {
			return false
		}
		edits, err := p.edits()
		if err != nil {
			c.conn.Err = fmt.Errorf("%w: the server cannot be understood: %w", ErrClosed, err)
			return true
		}
		tick := p.Tick
		if c.confirmed.NetFrame != 0 {
			tick = max(tick, c.confirmedTick)
		}
		added := map[world.BodyID]bool{}
		for _, e := range edits {
			c.in.edits.add(tick, e)
			added[e.Body] = true
		}
		for i := l.removed.before(p.Tick); i < len(l.removed.items); i++ {
			if id := l.removed.items[i]; added[id] {
				c.in.edits.add(max(l.removed.ticks[i], tick), world.Edit{Body: id, Remove: true})
			}
		}
		c.stale, l.parts = c.stale || tick < c.sim.Tick(), l.parts-len(p.parts)
		return true
	})
	if len(l.list) == 0 {
		l.removed = byTick[world.BodyID]{}
	}
}

// waitsForParcel reports whether a snapshot is of no use yet. Play goes on without a parcel that is
// late, unless that has rigid bodies, or a player who has yet to start would start in it.
func (c *Client) waitsForParcel(s *netcode.Snapshot) bool {
	self := s.FindExact(s.Self)
	return slices.ContainsFunc(c.in.parcels.list, func(p *incomingParcel) bool {
		starts := self != nil && s.Self != c.confirmed.Self && p.Bounds.Grow(collisionRange).Overlaps(geom.BoundsOf(self.State.Position()))
		return p.announced && p.Tick < c.match.NetFrameTick(s.NetFrame) && (p.Essential || starts)
	})
}
