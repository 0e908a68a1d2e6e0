// Package messages carries a game's own messages, reliable and unreliable, on the connection
// of a match, whichever network model that uses.
//
// Packages server and client have a [Channel] on each connection. With a transport of your
// own, make one at each end, offer it each packet first, and update it on each frame.
//
// Like the network models, it is bytes in, bytes out and the time passed in, and belongs to one
// goroutine at a time. Its packets are its own, so no snapshot ever waits for a message.
package messages

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/internal/wire"
)

// The limits, in bytes.
const (
	// MaxReliable is the size of the largest reliable message.
	MaxReliable = 64 << 10
	// MaxUnreliable is the size of the largest unreliable message, which fits in one packet.
	MaxUnreliable = 1024
	// MaxBacklog is how much of the reliable messages may wait to be sent for the first time.
	MaxBacklog = 1 << 20
)

// The reasons for which a message is not sent, or a channel ends.
var (
	ErrTooLarge = errors.New("messages: a message is too large")
	ErrBacklog  = errors.New("messages: too many wait to be sent")
	ErrTooFast  = errors.New("messages: they came too fast")
	ErrDamaged  = errors.New("messages: a packet cannot be understood")
)

const (
	// flushInterval keeps a busy channel within the packets a second that a server takes, at any frame rate.
	flushInterval = 15 * time.Millisecond
	// resendSlack is for jitter, and for each end to reach its next frame.
	resendSlack = 50 * time.Millisecond
	// burstSeconds is how long a stall may hold messages up, for them not to count as too fast.
	burstSeconds = 10
)

// Options tune a [Channel].
type Options struct {
	// OnMessage is called by Receive with each message. It must copy one that it keeps.
	OnMessage func(message []byte)
	// MaxRate is how many messages a second the other end may send, averaged over 10 s. Zero is no limit.
	MaxRate int
}

// Channel is one end of a connection's messages.
type Channel struct {
	onMessage func([]byte)
	limiter   *rate.Limiter
	err       error

	out      netcode.PacketWriter
	sender   netcode.Sender
	receiver netcode.Receiver
	owesAck  bool
	flushAt  time.Duration
}

// New returns a channel that calls send with each packet for the other end. That must not block, and must
// copy a packet that it keeps.
func New(send func(packet []byte), options Options) *Channel {
	c := &Channel{onMessage: options.OnMessage, limiter: rate.NewLimiter(rate.Inf, 0), out: netcode.PacketWriter{Send: send}}
	if options.MaxRate > 0 {
		c.limiter = rate.NewLimiter(rate.Limit(options.MaxRate), burstSeconds*options.MaxRate)
	}
	return c
}

// Send queues a copy of a message. Such messages arrive once each and in order, for as long as the connection lasts.
func (c *Channel) Send(message []byte) error {
	if err := cmp.Or(c.err, checkSize(len(message), MaxReliable)); err != nil {
		return err
	}
	if c.sender.Backlog()+len(message) > MaxBacklog {
		return ErrBacklog
	}
	c.sender.Write(message, true)
	return nil
}

// SendUnreliable sends a message once, by the next Update. It may be lost, or overtake others.
func (c *Channel) SendUnreliable(message []byte) error {
	if err := cmp.Or(c.err, checkSize(len(message), MaxUnreliable)); err != nil {
		return err
	}
	w := c.out.Begin()
	w.Bytes = append(w.Bytes, message...)
	c.out.End(netcode.KindUnreliable)
	return nil
}

func checkSize(size, most int) error {
	if size > most {
		return fmt.Errorf("%w: it has %d bytes, and the most is %d", ErrTooLarge, size, most)
	}
	return nil
}

// Owns reports whether a packet is for a Channel, and not for the network model.
func Owns(packet []byte) bool {
	return len(packet) > 0 && netcode.Kind(packet[0]) >= netcode.KindReliable
}

// Receive takes a packet that [Owns] accepts, and does not keep it.
func (c *Channel) Receive(now time.Duration, packet []byte) {
	for kind, chunk := range netcode.Chunks(packet) {
		if c.err != nil {
			return
		}
		if c.err = c.handle(now, kind, chunk); errors.Is(c.err, wire.ErrDamaged) {
			c.err = ErrDamaged
		}
	}
}

func (c *Channel) handle(now time.Duration, kind netcode.Kind, chunk []byte) error {
	switch kind {
	case netcode.KindUnreliable:
		return c.deliver(now, chunk, MaxUnreliable)
	case netcode.KindReliable:
		const lengthBytes = 3
		c.owesAck = true
		err := c.receiver.Receive(chunk, func(message []byte) error { return c.deliver(now, message, MaxReliable) })
		return cmp.Or(err, checkSize(c.receiver.Unfinished()-lengthBytes, MaxReliable))
	case netcode.KindMessageAck:
		ack, err := netcode.ReadMessageAck(chunk)
		if err != nil {
			return ErrDamaged
		}
		c.sender.Acknowledge(ack)
		return nil
	default:
		return ErrDamaged
	}
}

func (c *Channel) deliver(now time.Duration, message []byte, most int) error {
	if !c.limiter.AllowN(time.Unix(0, 0).Add(now), 1) { // the limiter reads no clock of its own
		return ErrTooFast
	}
	err := checkSize(len(message), most)
	if err == nil && c.onMessage != nil {
		c.onMessage(message[:len(message):len(message)])
	}
	return err
}

// Update sends what is new, and again what has had no answer within about the round trip, which the
// network model's Stats give. An error means that the other end has broken a limit: end the connection.
func (c *Channel) Update(now, roundTrip time.Duration) error {
	if c.err != nil {
		return c.err
	}
	if now >= c.flushAt {
		if c.owesAck {
			c.out.MessageAck(c.receiver.Ack)
		}
		c.sender.Flush(&c.out, netcode.KindReliable, clock.Time(now), clock.Time(roundTrip+roundTrip/8+resendSlack))
		c.owesAck, c.flushAt = false, now+flushInterval
	}
	c.out.Flush()
	return nil
}

// BytesSent counts the payload of the packets that have been sent.
func (c *Channel) BytesSent() int64 { return c.out.Sent }
