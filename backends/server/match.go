package server

import (
	"cmp"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/mover"
)

// match is all that the tick's goroutine owns. Nothing in it waits for a client.
type match struct {
	log           *slog.Logger
	metrics       *metrics
	set           *mover.Set
	sim           *mover.Sim
	server        *rollback.Server
	spawners      []*spawner
	turn          int // of the spawner that is used next
	gameAfterTick func(*mover.Frame)
	faults        logThrottle

	start   time.Time
	players []*player
	packets []transport.Packet
	inbound []inboundPacket
}

// player is one connection. It has a character from when it is admitted.
type player struct {
	conn      *transport.Conn
	peer      *rollback.Peer
	character *mover.Component
	joined    time.Time
	connErr   error // why the connection had ended, before its last packets were read
	counted   peerCounters

	outbound []byte // the packets of this tick, end to end
	ends     []int
}

// queuePacket keeps a packet until the tick is over. Sending wakes other threads, and the system
// often runs one of them on the waker's core, which would stall the tick for everyone.
func (p *player) queuePacket(packet []byte) {
	p.outbound = append(p.outbound, packet...)
	p.ends = append(p.ends, len(p.outbound))
}

func (p *player) flush() {
	start := 0
	for _, end := range p.ends {
		p.conn.Send(p.outbound[start:end])
		start = end
	}
	p.outbound, p.ends = p.outbound[:0], p.ends[:0]
}

type inboundPacket struct {
	transport.Packet
	to *rollback.Peer
}

// joinTimeout is how long a connection may hold a client slot without joining the match.
const joinTimeout = 10 * time.Second

func newMatch(sim *mover.Sim, options Options, log *slog.Logger, metrics *metrics) (m *match, err error) {
	m = &match{log: log, metrics: metrics, sim: sim, gameAfterTick: options.Match.AfterTick, start: time.Now()}
	options.Match.AfterTick = m.afterTick
	if m.server, err = rollback.NewServer(sim, options.Match); err != nil {
		return nil, err
	}
	if len(options.Spawns) == 0 {
		return nil, errors.New("server: Spawns must list where players start")
	}
	m.set = options.Match.Sets[0]
	for _, spawn := range options.Spawns {
		m.spawners = append(m.spawners, newSpawner(sim, m.set, spawn))
	}
	return m, nil
}

func (m *match) nextSpawn() mover.Spawn {
	s := m.spawners[m.turn]
	m.turn = (m.turn + 1) % len(m.spawners)
	return s.next()
}

func (m *match) accept(conn *transport.Conn) {
	p := &player{conn: conn, joined: time.Now()}
	p.peer = m.server.Accept(p.queuePacket)
	m.players = append(m.players, p)
}

// tick does what is due, and returns when to call it again.
func (m *match) tick() (next time.Time) {
	began := time.Now()
	m.receivePackets()
	m.players = slices.DeleteFunc(m.players, func(p *player) bool { return !m.updatePlayer(p, began) })
	if err := m.server.Update(time.Since(m.start)); err != nil && m.faults.allow(began) {
		m.log.Error("part of a tick was left out", "error", err)
	}
	m.metrics.ticked(began)
	for _, p := range m.players {
		p.flush()
	}
	return m.start.Add(m.server.NextUpdate())
}

// receivePackets decodes the packets in the order of their arrival, from which the server
// learns how far ahead each client must run.
func (m *match) receivePackets() {
	m.inbound = m.inbound[:0]
	for _, p := range m.players {
		p.connErr = p.conn.Err()
		m.packets = p.conn.Poll(m.packets[:0])
		for _, packet := range m.packets {
			m.inbound = append(m.inbound, inboundPacket{packet, p.peer})
		}
	}
	slices.SortStableFunc(m.inbound, func(a, b inboundPacket) int { return a.Arrived.Compare(b.Arrived) })
	for _, l := range m.inbound {
		l.to.Receive(l.Arrived.Sub(m.start), l.Data)
	}
}

// updatePlayer gives a player a character once it is admitted, and reports whether it stays.
func (m *match) updatePlayer(p *player, now time.Time) bool {
	m.metrics.count(p)
	err := cmp.Or(p.peer.Err(), p.connErr)
	switch {
	case err != nil:
	case p.character == nil && p.peer.Admitted():
		err = m.spawn(p)
	case p.character == nil && now.Sub(p.joined) > joinTimeout:
		err = errors.New("the client did not ask to join")
	}
	if err != nil {
		m.disconnect(p, err)
	}
	return err == nil
}

func (m *match) spawn(p *player) (err error) {
	if p.character, err = m.sim.Join(m.set, m.nextSpawn()); err != nil {
		return err
	}
	p.peer.Control(p.character)
	m.metrics.clients.WithLabelValues(string(p.conn.Kind)).Inc()
	m.log.Info("joined", "character", p.character.ID(), "address", p.conn.Address, "transport", p.conn.Kind)
	return nil
}

func (m *match) disconnect(p *player, why error) {
	p.peer.Close(why.Error())
	p.flush()
	p.conn.Close(why.Error())
	switch {
	case errors.Is(why, rollback.ErrRefused):
		m.metrics.refuse(refusedMismatch, p.conn.Address)
	case errors.Is(why, transport.ErrTooLarge):
		m.metrics.refuse(refusedPacketSize, p.conn.Address)
	case errors.Is(why, transport.ErrTooFast):
		m.metrics.refuse(refusedPacketRate, p.conn.Address)
	}
	if p.character == nil {
		return
	}
	p.character.Leave()
	m.metrics.clients.WithLabelValues(string(p.conn.Kind)).Dec()
	m.log.Info("left", "character", p.character.ID(), "reason", why, "late_inputs", p.counted.late)
}

func (m *match) disconnectAll(reason string) {
	for _, p := range m.players {
		m.disconnect(p, errors.New(reason))
	}
	for _, p := range m.players {
		<-p.conn.Done()
	}
}

func (m *match) afterTick(f *mover.Frame) {
	m.metrics.ticks.Inc()
	if m.gameAfterTick != nil {
		m.gameAfterTick(f)
	}
	for c := range m.sim.Characters() {
		if m.spawners[0].isOutOfWorld(c.State()) && c.Respawn(m.nextSpawn()) == nil {
			m.metrics.respawns.Inc()
		}
	}
}
