package savedmoves

import (
	"time"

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
	conn      netcode.PeerEnd

	control netcode.Sender
	view    view

	correction, applied int64 // the latest that there is, and that the client has
	firstCorrection     int64 // of this character
	quiet               bool

	roundTrip mover.Time
	forced    int64
}

// Accept starts a connection. The server calls send with each packet for the client; it
// must not block, and must copy a packet that it keeps.
func (s *Server) Accept(send func(packet []byte)) *Peer {
	s.accepted++
	p := &Peer{server: s, phase: s.accepted, conn: netcode.NewPeerEnd(&modelErrors, send)}
	s.peers = append(s.peers, p)
	return p
}

// Control gives the client a character, or none if it is nil, in which case the client
// only watches. Any other client loses that character, so a player who reconnects can be
// given the one they had.
func (p *Peer) Control(c *mover.Component) {
	if p.character = 0; c == nil || p.conn.Err != nil {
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
func (p *Peer) Admitted() bool { return p.admitted && p.conn.Err == nil }

// Err returns why the connection has ended, or nil. The character stays in the Sim, with
// its Component's input, until the game makes it leave.
func (p *Peer) Err() error { return p.conn.Err }

// Close ends the connection, and tells the client the reason.
func (p *Peer) Close(reason string) { p.conn.End(ErrClosed, reason) }

// release lets go of the stream of a connection that has ended, since the game may keep the Peer, and reports whether it has.
func (p *Peer) release() (ended bool) {
	if ended = p.conn.Err != nil; ended {
		p.control = netcode.Sender{}
	}
	return ended
}

// Stats returns the connection's counters.
func (p *Peer) Stats() PeerStats {
	return PeerStats{RoundTrip: clock.Duration(p.roundTrip), LateInputs: p.forced, Dropped: p.conn.Dropped, BytesSent: p.conn.Out.Sent, BytesReceived: p.conn.Received}
}

// Receive takes a packet from the client, and does not keep it. Whatever it holds, it can
// only steer that client's character or end its connection.
func (p *Peer) Receive(now time.Duration, packet []byte) {
	p.conn.Receive(p.server.watch.Read(now), packet, p.handle)
}

func (p *Peer) handle(kind netcode.Kind, chunk []byte) (valid bool) {
	switch kind {
	case netcode.KindHello:
		return p.onHello(chunk)
	case netcode.KindInputs:
		return p.admitted && p.onMoves(chunk)
	default:
		return false
	}
}

func (p *Peer) onHello(chunk []byte) bool {
	if p.admitted { // a hello that was repeated may predate a set that has been added since
		return true
	}
	s, r := p.server, wire.Reader{Bytes: chunk}
	var hello netcode.Hello
	if version := r.Uint(); r.Err == nil && version != netcode.MovesVersion {
		p.conn.End(ErrRefused, "the server plays with saved moves, and the client does not; use the same backend and Footwork on both")
		return true
	}
	if hello.Read(r.Bytes) != nil {
		return false
	}
	if reason := s.match.Refusal(&hello, s.level.Digest, s.options.Level); reason != "" {
		p.conn.End(ErrRefused, reason)
	} else {
		p.admitted = true
		// The welcome comes last, so that nobody starts in a level that lacks something. An edit that
		// cannot be sent was reported when it was made.
		_ = s.sendEdits([]*Peer{p}, s.sim.Now()-mover.MaxStep, s.level.EditsUntil(s.sim.World(), s.sim.Now(), false))
		s.message.Reset()
		s.welcome.Write(&s.message)
		p.control.Write(s.message.Bytes, true)
		for _, set := range s.match.Sets[len(s.welcome.Sets):] {
			p.control.Write(netcode.WriteSet(&s.message, set), true)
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
		p.roundTrip = netcode.SmoothRoundTrip(p.roundTrip, s.watch.Now-sentAt)
	}
	p.applied = max(p.applied, m.Correction)
	if p.player != nil && m.Correction >= p.firstCorrection && p.player.enqueue(m, s.sim.Now()) {
		p.conn.Dropped++
	}
	return true
}

func (p *Peer) onNetFrame() {
	s := p.server
	if p.conn.KeepsUp(s.watch.Now, s.timeout, p.control.Backlog()) && p.admitted && (s.netFrame+p.phase)%s.match.Interval == 0 {
		p.control.Flush(&p.conn.Out, netcode.KindControl, s.watch.Now, netcode.ResendTime(p.roundTrip))
		p.sendSnapshot()
		p.conn.Out.Flush()
	}
}
