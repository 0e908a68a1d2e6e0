// Package transport carries rollback packets over WebTransport datagrams and WebSocket.
//
// A server calls [Listen]. A client calls [Find], which also fetches the match's files,
// and then [Remote.Dial]. Each end gets a [Conn], none of whose methods waits for the
// network, so that no peer can hold up a tick.
package transport

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Kind names a transport.
type Kind string

// The transports.
const (
	WebTransport Kind = "webtransport"
	WebSocket    Kind = "websocket"
)

const (
	// queueLength is how many packets may wait in each direction: about four seconds of
	// input. More are dropped, as a network would.
	queueLength = 256
	// closeGrace is how long a closing connection has to send what is queued and say why.
	closeGrace = time.Second
)

// The ways in which a connection ends, besides the network's own.
var (
	ErrClosed   = errors.New("the connection was closed")
	ErrTooLarge = errors.New("a packet was too large")
	ErrTooFast  = errors.New("packets came too fast")
)

// carrier is what a transport gives a [Conn]. Its calls wait, until abort.
type carrier interface {
	read() ([]byte, error)
	write(packet []byte) error
	// part tells the other end why this one is leaving, and waits for it to hear.
	part(reason string)
	abort()
}

// Packet is a packet and the moment at which it arrived.
type Packet struct {
	Data    []byte
	Arrived time.Time
}

// Conn is one end of a connection. It is safe to share between goroutines.
type Conn struct {
	Kind    Kind
	Address string // of the other end

	carrier  carrier
	in       chan Packet
	out      chan []byte
	overflow atomic.Int64

	open    context.Context // its cause is why the connection ended
	end     context.CancelCauseFunc
	closing sync.Once
	reason  string
	done    chan struct{}
}

// newConn starts a connection's goroutines. If rate is not nil, it limits incoming packets.
func newConn(kind Kind, address string, over carrier, rate *bucket) *Conn {
	c := &Conn{
		Kind: kind, Address: address, carrier: over,
		in: make(chan Packet, queueLength), out: make(chan []byte, queueLength), done: make(chan struct{}),
	}
	c.open, c.end = context.WithCancelCause(context.Background())
	go c.readAll(rate)
	go c.writeAll()
	return c
}

// Send queues a copy of a packet, or drops it if the other end is too far behind.
func (c *Conn) Send(packet []byte) {
	select {
	case c.out <- slices.Clone(packet):
	default:
		c.overflow.Add(1)
	}
}

// Take appends the packets that have arrived, oldest first.
func (c *Conn) Take(packets []Packet) []Packet {
	for range queueLength {
		select {
		case p := <-c.in:
			packets = append(packets, p)
		default:
			return packets
		}
	}
	return packets
}

// Deliver hands the packets that have arrived to a rollback client's Receive, with their
// times since start. The error is [Conn.Err] as it was before them, so none is missed.
func (c *Conn) Deliver(start time.Time, receive func(now time.Duration, packet []byte)) error {
	err := c.Err()
	for _, p := range c.Take(nil) {
		receive(p.Arrived.Sub(start), p.Data)
	}
	return err
}

// Overflow counts the packets that were dropped because a queue was full.
func (c *Conn) Overflow() int64 { return c.overflow.Load() }

// Err returns why the connection has ended, or nil.
func (c *Conn) Err() error { return context.Cause(c.open) }

// Close starts to end the connection. What has been queued is sent, and then the reason.
func (c *Conn) Close(reason string) { c.finish(ErrClosed, reason) }

// Done is closed when the connection has ended and has nothing more to send.
func (c *Conn) Done() <-chan struct{} { return c.done }

func (c *Conn) finish(cause error, reason string) {
	c.closing.Do(func() {
		c.reason = reason
		c.end(cause)
		time.AfterFunc(closeGrace, c.carrier.abort) // frees a write to a peer that does not read
	})
}

func (c *Conn) readAll(rate *bucket) {
	for {
		data, err := c.carrier.read()
		now := time.Now()
		if err == nil && rate != nil && !rate.take(now) {
			err = ErrTooFast
		}
		if err != nil {
			reason := ""
			if errors.Is(err, ErrTooFast) || errors.Is(err, ErrTooLarge) {
				reason = err.Error()
			}
			c.finish(err, reason)
			return
		}
		select {
		case c.in <- Packet{data, now}:
		default:
			c.overflow.Add(1)
		}
	}
}

func (c *Conn) writeAll() {
	defer close(c.done)
	defer c.carrier.abort()
	// A write fails only on a broken connection, and then the reader finds out why.
	for {
		select {
		case packet := <-c.out:
			_ = c.carrier.write(packet)
		case <-c.open.Done():
			for range len(c.out) {
				_ = c.carrier.write(<-c.out)
			}
			c.carrier.part(c.reason)
			return
		}
	}
}

func closedBecause(reason string) error {
	if reason == "" {
		return ErrClosed
	}
	return fmt.Errorf("%w: %s", ErrClosed, printable(reason))
}
