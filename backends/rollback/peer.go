package rollback

import (
	"time"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// Peer is a server's end of the connection to one client.
type Peer struct {
	server     *Server
	phase      int64 // spreads the peers' snapshots over the net frames
	character  mover.ID
	inputIndex int // in the latest frame
	admitted   bool
	conn       netcode.PeerEnd
	report     netcode.LinkReport
	inputs     inputBuffer

	controlStream, eventStream netcode.Sender
	bulkStream                 netcode.Sender
	parcels                    byTick[outgoingParcel]
	parcelCount                int64
	platforms                  []knownPlatform
	toldOfOthersUntil          int64 // a tick: it knows of nothing scheduled for other characters from then on
	relevancy                  relevancy
	predictedAt                map[mover.ID]int64 // the latest net frame for which it was told to predict each of the others
	shownUntil                 int64              // the server's, when it was last told of the others' events
	lastEvent                  mover.Event        // of its own
	posesSentAt                int64              // the control stream has told it of the bodies that had moved by then

	newest, arrived int64 // of the client's numbered packets: the highest, and how many
	mostLost        int64
	lossyUntil      mover.Time // till then its own events are repeated, since snapshots wait for them
	retakenAt       int64      // those before this one have inputs that were taken back
}

// PeerStats counts what has happened on a connection, as the server sees it.
type PeerStats struct {
	RoundTrip time.Duration
	// LateInputs counts the ticks whose input had not arrived, and was guessed.
	LateInputs int64
	// Dropped counts packets that were damaged, too large or too frequent, and inputs for
	// ticks further than [ServerOptions.History] from the present.
	Dropped                  int64
	BytesSent, BytesReceived int64
}

// Accept starts a connection. The server calls send with each packet for the client; it
// must not block, and must copy a packet that it keeps.
func (s *Server) Accept(send func(packet []byte)) *Peer {
	s.accepted++
	p := &Peer{
		server: s, phase: s.accepted, conn: netcode.NewPeerEnd(&modelErrors, send), inputs: inputBuffer{slots: make([]inputSlot, 1), reach: int64(len(s.poses) - 1)},
	}
	s.peers = append(s.peers, p)
	return p
}

// Control gives the client a character, or none if it is nil, in which case the client
// only watches. Any other client loses that character, so a player who reconnects can be
// given the one they had.
func (p *Peer) Control(c *mover.Component) {
	var id mover.ID
	if c != nil {
		id = c.ID()
	}
	if id == p.character || p.conn.Err != nil {
		return
	}
	for _, other := range p.server.peers {
		if id != 0 && other.character == id {
			other.Control(nil)
		}
	}
	p.sendShownEvents()
	if p.character = id; p.admitted {
		p.resendCommands()
	}
}

// Admitted reports whether the client has shown that it has the server's protocol, level
// and sets, and is still connected.
func (p *Peer) Admitted() bool { return p.admitted && p.conn.Err == nil }

// Err returns why the connection has ended, or nil. The character stays in the Sim, with
// its Component's input, until the game makes it leave.
func (p *Peer) Err() error { return p.conn.Err }

// Close ends the connection, and tells the client the reason.
func (p *Peer) Close(reason string) { p.conn.End(ErrClosed, reason) }

// release lets go of the streams of a connection that has ended, since the game may keep the Peer, and reports whether it has.
func (p *Peer) release() (ended bool) {
	if ended = p.conn.Err != nil; ended {
		p.controlStream, p.eventStream = netcode.Sender{}, netcode.Sender{}
		p.bulkStream, p.parcels = netcode.Sender{}, byTick[outgoingParcel]{}
	}
	return ended
}

// Stats returns the connection's counters.
func (p *Peer) Stats() PeerStats {
	return PeerStats{clock.Duration(p.report.RoundTrip), p.inputs.late, p.conn.Dropped, p.conn.Out.Sent, p.conn.Received}
}

// Receive takes a packet from the client, and does not keep it. Whatever it holds, it can
// only steer that client's character or end its connection.
func (p *Peer) Receive(now time.Duration, packet []byte) {
	p.prefetchInputs()
	p.conn.Receive(p.server.watch.read(now), packet, p.handle)
}

func (p *Peer) handle(kind netcode.Kind, chunk []byte) (valid bool) {
	switch kind {
	case netcode.KindHello:
		return p.onHello(chunk)
	case netcode.KindInputs:
		return p.admitted && p.onInputs(chunk)
	default:
		return false
	}
}

func (p *Peer) onHello(chunk []byte) bool {
	s := p.server
	if s.hello.Read(chunk) != nil || p.admitted && s.hello.Version != netcode.Version {
		return false
	}
	if p.admitted { // a hello that was repeated may predate a set that has been added since
		p.measure(s.hello.Timestamp)
	} else if reason := s.match.Refusal(&s.hello, s.level.Digest, s.options.Level); reason != "" {
		p.conn.End(ErrRefused, reason)
	} else {
		p.measure(s.hello.Timestamp)
		p.admitted = true
		s.message.Reset()
		s.welcome.Write(&s.message)
		p.controlStream.Write(s.message.Bytes, true)
		p.sendInitialState()
	}
	return true
}

// measure notes how late in the match's time a packet arrived, by the client's clock.
func (p *Peer) measure(timestamp mover.Time) {
	if offset := p.server.watch.now + p.server.shift - timestamp; !p.report.Measured || offset > p.report.Offset {
		p.report.Measured, p.report.Offset = true, offset
	}
}

func (p *Peer) onInputs(chunk []byte) bool {
	s := p.server
	var head netcode.Inputs
	var err error
	if s.inputs, err = head.Read(chunk, s.inputs[:0]); err != nil {
		return false
	}
	p.newest, p.arrived = max(p.newest, head.Number), p.arrived+1
	p.measure(head.Timestamp)
	p.controlStream.Acknowledge(head.ControlAck)
	p.eventStream.Acknowledge(head.EventAck)
	p.bulkStream.Acknowledge(head.BulkAck)
	if sentAt, first := p.relevancy.acknowledge(head.Snapshot); first {
		p.acknowledgeCourses(&p.relevancy.sent[0].Snapshot)
		p.report.RoundTrip = netcode.SmoothRoundTrip(p.report.RoundTrip, s.watch.now-sentAt)
	}
	if head.Retake > p.report.Retakes {
		p.report.Retakes, p.retakenAt = head.Retake, head.Number
		p.inputs.dropFrom(head.RetakeFrom)
	}
	for i := 0; i < len(s.inputs) && head.Number >= p.retakenAt; i++ {
		if !p.inputs.put(head.Newest-int64(i), s.sim.Tick(), &s.inputs[i], &p.relevancy.predicted) {
			p.conn.Dropped++
		}
	}
	return true
}

// isDue reports whether the client is to be sent a snapshot in this net frame. That is also when it may be dropped.
func (p *Peer) isDue() bool {
	s := p.server
	return (s.netFrame+p.phase)%s.match.Interval == 0 && p.conn.KeepsUp(s.watch.now, s.timeout, max(p.controlStream.Backlog(), p.eventStream.Backlog())) && p.admitted
}

func (p *Peer) send() {
	s := p.server
	p.report.NextInput, p.report.Late, p.report.Lost = p.inputs.firstMissing(s.sim.Tick()), p.inputs.late, p.newest-p.arrived
	if p.report.Lost > p.mostLost {
		p.mostLost, p.lossyUntil = p.report.Lost, s.watch.now+lossMemory
	}
	resendTimeout := netcode.ResendTime(p.report.RoundTrip)
	p.controlStream.Flush(&p.conn.Out, netcode.KindControl, s.watch.now, resendTimeout)
	p.sendShownEvents()
	p.eventStream.Flush(&p.conn.Out, netcode.KindEvents, s.watch.now, resendTimeout)
	p.sendSnapshot()
	p.fillBulkStream()
	p.bulkStream.Flush(&p.conn.Out, netcode.KindBulk, s.watch.now, resendTimeout)
	p.conn.Out.Flush()
	p.report.Measured = false
}
