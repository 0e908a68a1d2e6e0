package server

import (
	"cmp"
	"errors"
	"time"

	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/transport"
)

// connection is a client's socket, with the network model's peer and the game's messages on it.
type connection struct {
	*transport.Conn
	peer     modelPeer
	messages *messages.Channel
	player   *Player // from when the peer is admitted
	opened   time.Time
	err      error // why it is to end. The socket's is noted before its last packets are read

	counted      peerCounters
	messageBytes int64 // received

	outbound []byte // the packets of this tick, end to end
	ends     []int
}

// joinTimeout is how long a connection may hold a client slot without joining the match.
const joinTimeout = 10 * time.Second

// dismissal is the server's own reason to end a connection, after which the client must not try again.
type dismissal string

func (d dismissal) Error() string { return string(d) }

func (m *match) accept(conn *transport.Conn) {
	c := &connection{Conn: conn, opened: time.Now()}
	c.peer = m.newPeer(func(packet []byte) {
		// Only the socket tells of any other end. A packet cannot say whether it is for good, and
		// a client that has not been welcomed would take it for a refusal.
		if err := c.peer.Err(); err == nil || isMismatch(err) {
			c.queuePacket(packet)
		}
	})
	c.messages = messages.New(c.queuePacket, messages.Options{MaxRate: m.options.MessageRate, OnMessage: func(message []byte) {
		if m.options.OnMessage != nil && c.player.kicked == nil {
			m.options.OnMessage(c.player, message)
		}
	}})
	m.connections = append(m.connections, c)
}

func (c *connection) receive(now time.Duration, packet []byte) {
	if !messages.Owns(packet) {
		c.peer.Receive(now, packet)
	} else if c.messageBytes += int64(len(packet)); c.player != nil { // what is reliable comes again
		c.messages.Receive(now, packet)
	}
}

// queuePacket keeps a packet until the tick is over. Sending wakes other threads, and the system
// often runs one of them on the waker's core, which would stall the tick for everyone.
func (c *connection) queuePacket(packet []byte) {
	c.outbound = append(c.outbound, packet...)
	c.ends = append(c.ends, len(c.outbound))
}

func (c *connection) flush(now time.Duration) {
	if err := c.messages.Update(now, c.peer.Stats().RoundTrip); err != nil {
		c.err = cmp.Or(c.err, error(brokenLimit{err}))
	}
	start := 0
	for _, end := range c.ends {
		c.Send(c.outbound[start:end])
		start = end
	}
	c.outbound, c.ends = c.outbound[:0], c.ends[:0]
}

// brokenLimit is the fault of a client's messages.
type brokenLimit struct{ error }

func (b brokenLimit) Unwrap() error { return b.error }

// refusalOf says which limit a connection that ended with an error has broken, if any.
func refusalOf(err error) transport.Refusal {
	switch _, inMessages := errors.AsType[brokenLimit](err); {
	case inMessages:
		return refusedMessages
	case isMismatch(err):
		return refusedMismatch
	case errors.Is(err, transport.ErrTooLarge):
		return refusedPacketSize
	case errors.Is(err, transport.ErrTooFast):
		return refusedPacketRate
	case errors.Is(err, errFull):
		return transport.RefusedFull
	}
	return ""
}

// updateConnection gives a connection its player once it is admitted, and ends one that has failed.
func (m *match) updateConnection(c *connection, now time.Time) {
	if c.peer == nil {
		return
	}
	m.metrics.count(c)
	err := cmp.Or(c.err, c.peer.Err())
	switch {
	case isMismatch(c.peer.Err()):
		err = c.peer.Err()
	case err != nil || c.player != nil:
	case c.peer.Admitted():
		err = m.attach(c, now)
	case now.Sub(c.opened) > joinTimeout:
		err = errors.New("the client did not ask to join")
	}
	if err != nil {
		m.disconnect(c, err, now)
	}
}

// disconnect ends a connection. Its player, if it has one, is then away or has left.
func (m *match) disconnect(c *connection, why error, now time.Time) {
	refusal := refusalOf(why)
	_, dismissed := errors.AsType[dismissal](why)
	forGood := dismissed || refusal != "" || errors.Is(why, transport.ErrClosedForGood)
	c.flush(now.Sub(m.start) + time.Second) // later than any pause between two flushes
	c.peer.Close(why.Error())
	switch c.peer = nil; {
	case refusal == refusedMismatch:
		c.Refuse(why.Error())
	case forGood:
		c.CloseForGood(why.Error())
	default:
		c.Close(why.Error())
	}
	if refusal != "" {
		m.metrics.refuse(refusal, c.Address)
	}
	if c.player != nil {
		m.detach(c.player, why, forGood, now)
	}
}
