package savedmoves

import (
	"slices"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

const (
	// sendInterval is the least time between two packets. It is a little under a sixtieth of a second, so
	// that a client at that frame rate sends each frame at once.
	sendInterval = mover.Second / 64
	// helloInterval is that between hellos.
	helloInterval = mover.Second / 10
	// moveSends is how many packets in a row carry each move. If all are lost, it is sent again after a round trip.
	moveSends = 3
)

func (c *Client) send() {
	interval := sendInterval
	if !c.conn.Accepted {
		interval = helloInterval
	}
	if c.conn.Out.Sent > 0 && c.watch.Now-c.sentAt < interval {
		return
	}
	if c.sentAt = c.watch.Now; c.conn.Accepted {
		c.sendMoves()
	} else {
		w := c.conn.Out.Begin()
		w.Uint(netcode.MovesVersion)
		c.conn.Hello.Write(w)
		c.conn.Out.End(netcode.KindHello)
	}
	c.conn.Out.Flush()
}

func (c *Client) sendMoves() {
	due := c.movesDue()
	head := netcode.Moves{Snapshot: c.in.newest().NetFrame, ControlAck: c.in.control.Ack, Correction: c.correction}
	written := head.Write(c.conn.Out.Begin(), len(due), func(i int) (*netcode.Move, *netcode.MoveResult) { return &due[i].Move, &due[i].result })
	c.conn.Out.End(netcode.KindInputs)
	for _, m := range due[:written] {
		m.sealed, m.sends, m.sentAt = true, m.sends+1, c.watch.Now
	}
}

// movesDue returns the moves that are to be sent.
func (c *Client) movesDue() []*savedMove {
	received := c.in.newest().Received
	first := slices.IndexFunc(c.moves, func(m *savedMove) bool { return m.End() > received })
	if first < 0 || c.Player() == nil {
		return nil
	}
	due := c.moves[first:]
	if m := due[0]; m.sends >= moveSends && c.watch.Now-m.sentAt > netcode.ResendTime(clock.Time(c.stats.RoundTrip))+viewDelay(c.match)/2 {
		for _, m := range due { // the server has passed over all that followed it
			m.sends = 0
		}
	}
	for len(due) > 0 && due[0].sends >= moveSends {
		due = due[1:]
	}
	return due
}
