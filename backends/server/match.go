package server

import (
	"cmp"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/mover"
)

// match is all that the tick's goroutine owns. Nothing in it waits for a client.
type match struct {
	options       Options
	log           *slog.Logger
	metrics       *metrics
	set           *mover.Set
	sim           *mover.Sim
	server        modelServer
	newPeer       func(send func([]byte)) modelPeer
	spawners      []*spawner
	turn          int // of the spawner that is used next
	gameAfterTick func(*mover.Frame)
	faults        logThrottle

	start       time.Time
	occupiedAt  time.Time // when it last had a player, or began with none
	players     []*Player
	connections []*connection // one that has ended has no peer
	packets     []transport.Packet
	inbound     []inboundPacket
}

type inboundPacket struct {
	transport.Packet
	to *connection
}

func newMatch(sim *mover.Sim, options Options, log *slog.Logger, metrics *metrics) (*match, error) {
	options.ReconnectWindow, options.MessageRate = cmp.Or(options.ReconnectWindow, time.Minute), cmp.Or(options.MessageRate, 200)
	options.Transport.MaxClients = cmp.Or(options.Transport.MaxClients, transport.DefaultMaxClients)
	m := &match{options: options, log: log, metrics: metrics, sim: sim, start: time.Now()}
	if err := m.startModel(); err != nil {
		return nil, err
	}
	if len(options.Spawns) == 0 {
		return nil, errors.New("server: Spawns must list where players start")
	}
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

// tick does what is due, and returns when to call it again.
func (m *match) tick() (next time.Time) {
	began := time.Now()
	m.receivePackets()
	for _, c := range m.connections {
		m.updateConnection(c, began)
	}
	m.removePlayers(began)
	m.connections = slices.DeleteFunc(m.connections, func(c *connection) bool { return c.peer == nil })
	now := time.Since(m.start)
	if err := m.server.Update(now); err != nil && m.faults.allow(began) {
		m.log.Error("part of a tick was left out", "error", err)
	}
	m.metrics.ticked(began)
	for _, c := range m.connections {
		c.flush(now)
	}
	return m.start.Add(m.server.NextUpdate())
}

// receivePackets decodes the packets in the order of their arrival, from which the server
// learns how far ahead each client must run.
func (m *match) receivePackets() {
	m.inbound = m.inbound[:0]
	for _, c := range m.connections {
		c.err = cmp.Or(c.err, c.Err())
		m.packets = c.Poll(m.packets[:0])
		for _, packet := range m.packets {
			m.inbound = append(m.inbound, inboundPacket{packet, c})
		}
	}
	slices.SortStableFunc(m.inbound, func(a, b inboundPacket) int { return a.Arrived.Compare(b.Arrived) })
	for _, l := range m.inbound {
		l.to.receive(l.Arrived.Sub(m.start), l.Data)
	}
}

// hasBeenEmpty reports whether the match has begun, and its EmptyTimeout has run out.
func (m *match) hasBeenEmpty(allocated bool, now time.Time) bool {
	if len(m.players) > 0 || allocated && m.occupiedAt.IsZero() {
		m.occupiedAt = now
	}
	return m.options.EmptyTimeout > 0 && !m.occupiedAt.IsZero() && now.Sub(m.occupiedAt) > m.options.EmptyTimeout
}

func (m *match) disconnectAll(reason string) {
	for _, p := range m.players {
		p.Kick(reason)
	}
	m.removePlayers(time.Now())
	for _, c := range m.connections {
		if c.peer != nil {
			m.disconnect(c, dismissal(reason), time.Now())
		}
	}
	for _, c := range m.connections {
		<-c.Done()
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
