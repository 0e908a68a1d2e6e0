// Package transport carries the packets of a match over WebTransport datagrams
// and WebSocket, on one port number.
//
// A server calls [Listen], and takes each client from [Listener.Accepted]. A client calls
// [Find], which also fetches the match's files, and then [Remote.Dial]. Each end gets a
// [Conn]: give its Send to the rollback server or client, and call [Conn.Deliver] before
// each of their updates.
//
// No method of a Conn waits for the network, so no peer can hold up a tick. Packets may be
// lost or reordered, and are dropped when a queue is full. A listener that other machines
// can reach needs a token and TLS. Every type here is safe to share between goroutines.
//
// The package links QUIC and opens sockets. In a browser, let JavaScript carry the packets.
package transport

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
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
	ErrClosed = errors.New("the connection was closed")
	// ErrClosedForGood wraps ErrClosed, and says that the client is not to connect again.
	ErrClosedForGood = fmt.Errorf("%w", ErrClosed)
	ErrTooLarge      = errors.New("a packet was too large")
	ErrTooFast       = errors.New("packets came too fast")
)

// socket is what a transport gives a [Conn]. Its calls wait, until abort.
type socket interface {
	read() ([]byte, error)
	write(packet []byte) error
	// closeGracefully tells the other end why this one is leaving, and waits for it to hear.
	closeGracefully(why closure)
	abort(why closure)
}

// Packet is a packet and the moment at which it arrived.
type Packet struct {
	Data    []byte
	Arrived time.Time
}

// Conn is one end of a connection.
type Conn struct {
	// Kind is the transport, and Address that of the other end. Do not change them.
	Kind    Kind
	Address string
	// Identity is the client's, on a server.
	Identity Identity

	socket  socket
	in      chan Packet
	out     chan []byte
	dropped atomic.Int64

	open    context.Context // its cause is why the connection ended
	end     context.CancelCauseFunc
	closing sync.Once
	closure closure
	done    chan struct{}
}

// newConn starts a connection's goroutines. If limiter is not nil, it limits incoming packets.
func newConn(kind Kind, address string, sock socket, limiter *rate.Limiter) *Conn {
	c := &Conn{
		Kind: kind, Address: address, socket: sock,
		in: make(chan Packet, queueLength), out: make(chan []byte, queueLength), done: make(chan struct{}),
	}
	c.open, c.end = context.WithCancelCause(context.Background())
	go c.readLoop(limiter)
	go c.writeLoop()
	return c
}

// Send queues a copy of a packet, or drops it if the other end is too far behind.
func (c *Conn) Send(packet []byte) {
	select {
	case c.out <- slices.Clone(packet):
	default:
		c.dropped.Add(1)
	}
}

// Poll appends the packets that have arrived, oldest first.
func (c *Conn) Poll(packets []Packet) []Packet {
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

// Deliver hands the packets that have arrived to the Receive of a rollback client or peer,
// with their times since start. The error is [Conn.Err] as it was before them, so none is missed.
func (c *Conn) Deliver(start time.Time, receive func(now time.Duration, packet []byte)) error {
	err := c.Err()
	for _, p := range c.Poll(nil) {
		receive(p.Arrived.Sub(start), p.Data)
	}
	return err
}

// Dropped counts the packets that found a queue full.
func (c *Conn) Dropped() int64 { return c.dropped.Load() }

// Err returns why the connection has ended, or nil.
func (c *Conn) Err() error { return context.Cause(c.open) }

// Close starts to end the connection. What has been queued is sent, and then the reason.
func (c *Conn) Close(reason string) { c.finish(ErrClosed, closure{0, reason}) }

// CloseForGood is Close for a player who has left, or is turned out. The other end gets [ErrClosedForGood].
func (c *Conn) CloseForGood(reason string) { c.finish(ErrClosedForGood, closure{forGoodCode, reason}) }

// Refuse is CloseForGood for a client that the network model has refused. The packet that says so may be lost or
// overtaken, so the other end's error is the models' ErrRefused too, and its text is the reason.
func (c *Conn) Refuse(reason string) { c.finish(ErrClosedForGood, closure{refusedCode, reason}) }

// Done is closed when the connection has ended and has nothing more to send.
func (c *Conn) Done() <-chan struct{} { return c.done }

func (c *Conn) finish(cause error, why closure) {
	c.closing.Do(func() {
		c.closure = why
		c.end(cause)
		time.AfterFunc(closeGrace, func() { c.socket.abort(why) }) // frees a write to a peer that does not read
	})
}

func (c *Conn) readLoop(limiter *rate.Limiter) {
	for {
		data, err := c.socket.read()
		now := time.Now()
		if err == nil && limiter != nil && !limiter.AllowN(now, 1) {
			err = ErrTooFast
		}
		if err != nil {
			var why closure
			if errors.Is(err, ErrTooFast) || errors.Is(err, ErrTooLarge) {
				why = closure{forGoodCode, err.Error()}
			}
			c.finish(err, why)
			return
		}
		select {
		case c.in <- Packet{data, now}:
		default:
			c.dropped.Add(1)
		}
	}
}

func (c *Conn) writeLoop() {
	defer close(c.done)
	// A write fails only on a broken connection, and then the reader finds out why.
	for {
		select {
		case packet := <-c.out:
			_ = c.socket.write(packet)
		case <-c.open.Done():
			for range len(c.out) {
				_ = c.socket.write(<-c.out)
			}
			c.socket.closeGracefully(c.closure)
			c.socket.abort(c.closure)
			return
		}
	}
}
