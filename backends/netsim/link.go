package netsim

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sort"
	"time"
)

// Conditions describe a link, both ways. They may be changed while it runs.
type Conditions struct {
	RTT time.Duration
	// Jitter makes each packet up to this much early or late, evenly, which reorders some.
	Jitter time.Duration
	// Loss is the share of packets that never arrive. At 1 the link is down.
	Loss float64
	// Held keeps packets back until it is false again, as a stalled TCP connection does.
	Held bool
}

// Check refuses conditions that make no sense, or that no match could be played in.
func (c Conditions) Check() error {
	switch {
	case c.RTT < 0 || c.RTT > 1500*time.Millisecond:
		return errors.New("the round trip must be from 0 to 1.5s, such as 150ms")
	case c.Jitter < 0 || c.Jitter > 500*time.Millisecond:
		return errors.New("the jitter must be from 0 to 500ms, such as 20ms")
	case !(c.Loss >= 0 && c.Loss <= 1):
		return errors.New("the loss must be a share from 0 to 1, such as 0.05 for 5%")
	}
	return nil
}

// pipe is one direction of a link.
type pipe struct {
	link    *Conditions
	random  *rand.Rand
	flying  []packet // in order of arrival
	receive func(now time.Duration, packet []byte)
}

type packet struct {
	due  time.Duration
	data []byte
}

func (p *pipe) send(now time.Duration, data []byte) {
	lost, wobble := p.random.Float64() < p.link.Loss, p.random.Int64N(2*int64(p.link.Jitter)+1)
	if lost {
		return
	}
	due := now + max(p.link.RTT/2-p.link.Jitter+time.Duration(wobble), 0)
	after := sort.Search(len(p.flying), func(i int) bool { return p.flying[i].due > due })
	p.flying = slices.Insert(p.flying, after, packet{due, slices.Clone(data)})
}

// next returns when the next packet arrives, if that is before limit, or else limit.
func (p *pipe) next(limit time.Duration) time.Duration {
	if len(p.flying) == 0 || p.link.Held {
		return limit
	}
	return min(p.flying[0].due, limit)
}

func (p *pipe) deliver(now time.Duration) {
	for len(p.flying) > 0 && p.flying[0].due <= now && !p.link.Held {
		data := p.flying[0].data
		p.flying = slices.Delete(p.flying, 0, 1)
		p.receive(now, data)
	}
}
