package netcode

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/mover"
)

const (
	// packetsPerSecond is how many a client may send. It may save up for a second of them.
	packetsPerSecond = 500
	// disconnectCost is how many packets it is charged for having its disconnection repeated.
	disconnectCost = packetsPerSecond / 10
)

// PeerEnd is what a server's end of a connection has in either network model.
type PeerEnd struct {
	Out               PacketWriter
	Err               error // why the connection has ended
	Dropped, Received int64 // packets, and bytes

	errors  *Errors
	reason  string
	heard   bool
	heardAt mover.Time
	limiter *rate.Limiter
}

// NewPeerEnd starts a connection.
func NewPeerEnd(errors *Errors, send func(packet []byte)) PeerEnd {
	return PeerEnd{Out: PacketWriter{Send: send}, errors: errors, limiter: rate.NewLimiter(packetsPerSecond, packetsPerSecond+1)}
}

// End ends the connection, and tells the client the reason.
func (p *PeerEnd) End(err error, reason string) {
	if p.Err == nil {
		p.Err, p.reason = WithReason(err, reason), reason
		p.Out.Disconnect(reason)
	}
}

// Receive hands over the chunks of a packet, until one is not valid.
func (p *PeerEnd) Receive(now mover.Time, packet []byte, handle func(kind Kind, chunk []byte) (valid bool)) {
	p.Received += int64(len(packet))
	instant := time.Unix(0, 0).Add(clock.Duration(now)) // the limiter reads no clock of its own
	if !p.limiter.AllowN(instant, 1) {
		p.Dropped++
		return
	}
	for kind, chunk := range Chunks(packet) {
		switch {
		case kind == KindDisconnect && p.Err == nil:
			p.Err = WithReason(p.errors.Closed, "the client left")
		case kind == KindDisconnect:
		case p.Err != nil:
			p.limiter.ReserveN(instant, disconnectCost)
			p.Out.Disconnect(p.reason) // the first must have been lost
		case handle(kind, chunk):
			p.heard, p.heardAt = true, now
			continue
		default:
			p.Dropped++
		}
		return
	}
}

// KeepsUp ends a connection whose client has gone silent or is too many bytes behind, and reports whether it goes on.
func (p *PeerEnd) KeepsUp(now, timeout mover.Time, backlog int) bool {
	if !p.heard {
		p.heard, p.heardAt = true, now
	}
	if now-p.heardAt > timeout {
		p.End(p.errors.Timeout, "nothing has come from the client for "+clock.Duration(timeout).String())
	} else if backlog > MaxBacklog {
		p.End(p.errors.Closed, fmt.Sprintf("more than %d MB of edits and events wait to be sent to the client", MaxBacklog>>20))
	}
	return p.Err == nil
}

// SmoothRoundTrip moves the usual round trip, which is zero at first, towards the latest.
func SmoothRoundTrip(usual, latest mover.Time) mover.Time {
	const smoothing = 8
	if usual == 0 {
		return latest
	}
	return usual + (min(latest, 2*usual+mover.Second/10)-usual)/smoothing
}

// ResendTime is how long an answer may take, with jitter and a wait for the other end's next frame.
func ResendTime(roundTrip mover.Time) mover.Time { return roundTrip + roundTrip/8 + mover.Second/25 }
