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
	// RTT is the round trip. Each way takes half of it.
	RTT time.Duration
	// Jitter makes each packet up to this much early or late, evenly, which reorders some.
	Jitter time.Duration
	// Loss is the share of packets that never arrive. At 1 the link is down.
	Loss float64
	// Stalled keeps packets back until it is false again, as a stalled TCP connection does.
	Stalled bool
}

// Validate refuses conditions that make no sense, or that no match could be played in.
func (c Conditions) Validate() error {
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
	link     *Conditions
	random   *rand.Rand
	inFlight []packet // in order of arrival
	receive  func(now time.Duration, packet []byte)
}

type packet struct {
	due  time.Duration
	data []byte
}

func (p *pipe) send(now time.Duration, data []byte) {
	lost, jitter := p.random.Float64() < p.link.Loss, p.random.Int64N(2*int64(p.link.Jitter)+1)
	if lost {
		return
	}
	due := now + max(p.link.RTT/2-p.link.Jitter+time.Duration(jitter), 0)
	after := sort.Search(len(p.inFlight), func(i int) bool { return p.inFlight[i].due > due })
	p.inFlight = slices.Insert(p.inFlight, after, packet{due, slices.Clone(data)})
}

// next returns when the next packet arrives, if that is before limit, or else limit.
func (p *pipe) next(limit time.Duration) time.Duration {
	if len(p.inFlight) == 0 || p.link.Stalled {
		return limit
	}
	return min(p.inFlight[0].due, limit)
}

func (p *pipe) deliver(now time.Duration) {
	for len(p.inFlight) > 0 && p.inFlight[0].due <= now && !p.link.Stalled {
		data := p.inFlight[0].data
		p.inFlight = slices.Delete(p.inFlight, 0, 1)
		p.receive(now, data)
	}
}
