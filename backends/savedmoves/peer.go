package savedmoves

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// Peer is a server's end of the connection to one client.
type Peer struct {
	server    *Server
	phase     int64 // spreads the peers' snapshots over the net frames
	character mover.ID
	player    *player // that character, from the next net frame on
	admitted  bool
	err       error
	reason    string // for which it was closed

	out     netcode.PacketWriter
	control netcode.Sender
	view    view

	correction, applied int64 // the latest that there is, and that the client has
	firstCorrection     int64 // of this character
	quiet               bool

	heard                  bool
	heardAt, roundTrip     mover.Time
	limiter                *rate.Limiter
	forced, dropped, bytes int64
}

// packetsPerSecond is how many a client may send. It may save up for a second of them.
const packetsPerSecond = 500

// Accept starts a connection. The server calls send with each packet for the client; it
// must not block, and must copy a packet that it keeps.
func (s *Server) Accept(send func(packet []byte)) *Peer {
	s.accepted++
	p := &Peer{server: s, phase: s.accepted, out: netcode.PacketWriter{Send: send}, limiter: rate.NewLimiter(packetsPerSecond, packetsPerSecond+1)}
	s.peers = append(s.peers, p)
	return p
}

// Control gives the client a character, or none if it is nil, in which case the client
// only watches. Any other client loses that character, so a player who reconnects can be
// given the one they had.
func (p *Peer) Control(c *mover.Component) {
	if p.character = 0; c == nil || p.err != nil {
		return
	}
	for _, other := range p.server.peers {
		if other.character == c.ID() {
			other.character = 0
		}
	}
	p.character = c.ID()
}

// Admitted reports whether the client has shown that it has the server's protocol, level
// and sets, and is still connected.
func (p *Peer) Admitted() bool { return p.admitted && p.err == nil }

// Err returns why the connection has ended, or nil. The character stays in the Sim, with
// its Component's input, until the game makes it leave.
func (p *Peer) Err() error { return p.err }

// Close ends the connection, and tells the client the reason.
func (p *Peer) Close(reason string) { p.end(ErrClosed, reason) }

func (p *Peer) end(err error, reason string) {
	if p.err == nil {
		p.err, p.reason, p.control = netcode.WithReason(err, reason), reason, netcode.Sender{}
		p.out.Disconnect(reason)
	}
}

// Stats returns the connection's counters.
func (p *Peer) Stats() PeerStats {
	return PeerStats{RoundTrip: clock.Duration(p.roundTrip), LateInputs: p.forced, Dropped: p.dropped, BytesSent: p.out.Sent, BytesReceived: p.bytes}
}

// Receive takes a packet from the client, and does not keep it. Whatever it holds, it can
// only steer that client's character or end its connection.
func (p *Peer) Receive(now time.Duration, packet []byte) {
	at := p.server.watch.Read(now)
	p.bytes += int64(len(packet))
	instant := time.Unix(0, 0).Add(clock.Duration(at)) // the limiter reads no clock of its own
	if !p.limiter.AllowN(instant, 1) {
		p.dropped++
		return
	}
	for kind, chunk := range netcode.Chunks(packet) {
		switch {
		case p.err != nil && kind == netcode.KindDisconnect:
		case p.err != nil:
			p.limiter.ReserveN(instant, packetsPerSecond/10)
			p.out.Disconnect(p.reason) // the first must have been lost
		case p.handle(kind, chunk):
			p.heard, p.heardAt = true, at
			continue
		default:
			p.dropped++
		}
		return
	}
}

func (p *Peer) handle(kind netcode.Kind, chunk []byte) (valid bool) {
	switch kind {
	case netcode.KindHello:
		return p.onHello(chunk)
	case netcode.KindInputs:
		return p.admitted && p.onMoves(chunk)
	case netcode.KindDisconnect:
		p.err = netcode.WithReason(ErrClosed, "the client left")
		return true
	default:
		return false
	}
}

func (p *Peer) onHello(chunk []byte) bool {
	s, r := p.server, wire.Reader{Bytes: chunk}
	var hello netcode.Hello
	if version := r.Uint(); r.Err == nil && version != netcode.MovesVersion {
		p.end(ErrRefused, "the server plays with saved moves, and the client does not; use the same backend and Footwork on both")
		return true
	}
	if hello.Read(r.Bytes) != nil {
		return false
	}
	if reason := s.match.Refusal(&hello, s.level.Digest, s.options.Level); reason != "" {
		p.end(ErrRefused, reason)
	} else if !p.admitted {
		p.admitted = true
		// The welcome comes last, so that nobody starts in a level that lacks something. An edit that
		// cannot be sent was reported when it was made.
		_ = s.sendEdits([]*Peer{p}, s.sim.Now()-mover.MaxStep, s.level.EditsUntil(s.sim.World(), s.sim.Now(), false))
		s.message.Reset()
		s.welcome.Write(&s.message)
		p.control.Write(s.message.Bytes, true)
		for _, set := range s.added {
			p.control.Write(set, true)
		}
	}
	return true
}

func (p *Peer) onMoves(chunk []byte) bool {
	s, m := p.server, &p.server.moves
	if m.Read(chunk) != nil || m.Correction > p.correction {
		return false
	}
	p.control.Acknowledge(m.ControlAck)
	if sentAt, first := p.view.acknowledge(m.Snapshot); first {
		const smoothing = 8
		if trip := s.watch.Now - sentAt; p.roundTrip == 0 {
			p.roundTrip = trip
		} else {
			p.roundTrip += (min(trip, 2*p.roundTrip+mover.Second/10) - p.roundTrip) / smoothing
		}
	}
	p.applied = max(p.applied, m.Correction)
	if p.player != nil && m.Correction >= p.firstCorrection && p.player.enqueue(m, s.sim.Now()) {
		p.dropped++
	}
	return true
}

func (p *Peer) onNetFrame() {
	s := p.server
	if !p.heard {
		p.heard, p.heardAt = true, s.watch.Now
	}
	switch {
	case p.err != nil:
	case s.watch.Now-p.heardAt > s.timeout:
		p.end(ErrTimeout, "nothing has come from the client for "+clock.Duration(s.timeout).String())
	case p.control.Backlog() > netcode.MaxBacklog:
		p.end(ErrClosed, fmt.Sprintf("more than %d MB of edits and events wait to be sent to the client", netcode.MaxBacklog>>20))
	case p.admitted && (s.netFrame+p.phase)%s.match.Interval == 0:
		p.control.Flush(&p.out, netcode.KindControl, s.watch.Now, resendTime(p.roundTrip))
		p.sendSnapshot()
		p.out.Flush()
	}
}

// resendTime is how long an answer may take, with jitter and a wait for the other end's next frame.
func resendTime(roundTrip mover.Time) mover.Time { return roundTrip + roundTrip/8 + mover.Second/25 }
