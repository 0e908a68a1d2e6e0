package savedmoves

import (
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// inbox holds what has come from the server and is still of use.
type inbox struct {
	control   netcode.Receiver
	assembler netcode.Assembler
	snapshots []*netcode.MovesSnapshot // oldest first, from the one that the server last built on
}

var noSnapshot netcode.MovesSnapshot

func (in *inbox) newest() *netcode.MovesSnapshot {
	if len(in.snapshots) == 0 {
		return &noSnapshot
	}
	return in.snapshots[len(in.snapshots)-1]
}

// Receive takes a packet from the server, and does not keep it. It acts in the next Update.
func (c *Client) Receive(now time.Duration, packet []byte) {
	c.watch.Read(now)
	c.stats.BytesReceived += int64(len(packet))
	c.conn.Receive(packet, c.handle)
}

func (c *Client) handle(kind netcode.Kind, chunk []byte) error {
	switch {
	case kind == netcode.KindControl:
		c.conn.Accepted, c.conn.HeardAt = true, c.watch.Now
		return c.in.control.Receive(chunk, c.onControlMessage)
	case kind == netcode.KindFragment && c.match != nil:
		if netFrame, whole, err := c.in.assembler.Add(chunk); err == nil && whole != nil && netFrame > c.in.newest().NetFrame {
			c.onSnapshot(netFrame, whole)
		}
	}
	return nil
}

// onSnapshot passes over one that cannot be read, as if it had been lost.
func (c *Client) onSnapshot(netFrame int64, data []byte) {
	in := &c.in
	s, base, err := c.match.ReadMovesSnapshot(data, netFrame, in.snapshots)
	if err != nil {
		return
	}
	for len(in.snapshots) > 0 && (in.snapshots[0].NetFrame < base || len(in.snapshots) > 2*maxUnacked) {
		in.snapshots = slices.Delete(in.snapshots, 0, 1)
	}
	in.snapshots, c.conn.HeardAt = append(in.snapshots, s), c.watch.Now
	c.stats.RoundTrip, c.stats.LateInputs = clock.Duration(s.RoundTrip), s.Forced
	c.clock.observe(c.watch.Now, c.match.NetFrameTime(netFrame)-viewDelay(c.match))
	at := c.match.TimeOf(c.match.NetFrameTick(netFrame))
	c.pieces.track(s.Poses, at, viewDelay(c.match)/2)
	c.trackOthers(s, at)
}

func (c *Client) onControlMessage(message []byte) error {
	r := &wire.Reader{Bytes: message}
	switch kind := netcode.Control(r.Byte()); {
	case kind == netcode.ControlWelcome && c.match == nil:
		return c.onWelcome(r)
	case kind == netcode.ControlEdit:
		at := mover.Time(r.Within(2 * netcode.MaxTime))
		var e world.Edit
		if err := e.UnmarshalBinary(r.Bytes); err != nil {
			return err
		}
		c.pieces.edits = append(c.pieces.edits, timed[world.Edit]{at, e})
		return nil
	case kind == netcode.ControlSet && c.match != nil:
		c.conn.ReadSet(r, c.match)
	case kind == netcode.ControlEvent && c.match != nil:
		at := mover.Time(r.Within(2 * netcode.MaxTime))
		c.events.told = append(c.events.told, timed[mover.Event]{at, c.match.ReadEvent(r)})
	default:
		r.Fail(wire.ErrDamaged)
	}
	return r.Finish()
}

func (c *Client) onWelcome(r *wire.Reader) (err error) {
	if c.match, err = c.conn.ReadWelcome(r); err != nil {
		return err
	}
	c.conn.MaxPrediction = max(c.conn.MaxPrediction, 2*viewDelay(c.match))
	return nil
}

// timed is something that belongs to a time of the match.
type timed[T any] struct {
	at    mover.Time
	value T
}

// around returns the items on either side of a time in a list that has some, and the share of the way between them.
func around[T any](list []timed[T], at mover.Time) (from, to *T, share float64) {
	next := len(list)
	for next > 0 && list[next-1].at > at {
		next--
	}
	a, b := &list[max(next-1, 0)], &list[min(next, len(list)-1)]
	if a != b {
		share = float64(at-a.at) / float64(b.at-a.at)
	}
	return &a.value, &b.value, share
}

// forgetBefore drops the items that around needs only for earlier times, and all but the latest of too many.
func forgetBefore[T any](list []timed[T], at mover.Time) []timed[T] {
	const most = 1 << 14
	n := max(len(list)-most, 0)
	for n+1 < len(list) && list[n+1].at <= at {
		n++
	}
	return slices.Delete(list, 0, n)
}
