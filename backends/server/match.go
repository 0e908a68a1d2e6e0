package server

import (
	"cmp"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// match is all that the tick's goroutine owns. Nothing in it waits for a client.
type match struct {
	log     *slog.Logger
	metrics *metrics
	set     *mover.Set
	sim     *mover.Sim
	server  *rollback.Server
	spawner *spawner
	record  func(*mover.Frame)
	faults  throttle

	start   time.Time
	players []*player
	packets []transport.Packet
	mail    []letter
}

// player is one connection. It has a character from when it is admitted.
type player struct {
	conn      *transport.Conn
	peer      *rollback.Peer
	character *mover.Component
	joined    time.Time
	lost      error // why the connection had ended, before its last packets were read
	counted   tally

	held []byte // the packets of this tick, end to end
	ends []int
}

// hold keeps a packet until the tick is over. Sending wakes other threads, and the system
// often runs one of them on the waker's core, which would stall the tick for everyone.
func (p *player) hold(packet []byte) {
	p.held = append(p.held, packet...)
	p.ends = append(p.ends, len(p.held))
}

func (p *player) post() {
	start := 0
	for _, end := range p.ends {
		p.conn.Send(p.held[start:end])
		start = end
	}
	p.held, p.ends = p.held[:0], p.ends[:0]
}

type letter struct {
	transport.Packet
	to *rollback.Peer
}

// admissionTime is how long a connection may hold a seat without joining the match.
const admissionTime = 10 * time.Second

func newMatch(j *Job, set *mover.Set, level *defs.Level, host Host, metrics *metrics) (m *match, err error) {
	m = &match{log: host.Log, metrics: metrics, set: set, sim: mover.NewSim(level.NewWorld(), host.Sim), start: time.Now()}
	m.spawner = newSpawner(level, set, m.sim)
	m.server, err = rollback.NewServer(m.sim, rollback.ServerOptions{
		Sets: []*mover.Set{set}, Level: level.Name, TickRate: j.TickRate, SnapshotRate: j.SnapshotRate,
		ViewDistance: j.ViewDistance, MaxInView: j.MaxInView, Predicted: j.Predicted, AfterTick: m.afterTick,
	})
	return m, err
}

func (m *match) accept(conn *transport.Conn) {
	p := &player{conn: conn, joined: time.Now()}
	p.peer = m.server.Accept(p.hold)
	m.players = append(m.players, p)
}

// tick does what is due, and returns when to call it again.
func (m *match) tick() (next time.Time) {
	began := time.Now()
	m.readMail()
	m.players = slices.DeleteFunc(m.players, func(p *player) bool { return !m.tend(p, began) })
	if err := m.server.Update(time.Since(m.start)); err != nil && m.faults.allow(began) {
		m.log.Error("part of a tick was left out", "error", err)
	}
	m.metrics.ticked(began)
	for _, p := range m.players {
		p.post()
	}
	return m.start.Add(m.server.NextUpdate())
}

// readMail decodes the packets in the order of their arrival, from which the server
// learns how far ahead each client must run.
func (m *match) readMail() {
	m.mail = m.mail[:0]
	for _, p := range m.players {
		p.lost = p.conn.Err()
		m.packets = p.conn.Take(m.packets[:0])
		for _, packet := range m.packets {
			m.mail = append(m.mail, letter{packet, p.peer})
		}
	}
	slices.SortStableFunc(m.mail, func(a, b letter) int { return a.Arrived.Compare(b.Arrived) })
	for _, l := range m.mail {
		l.to.Receive(l.Arrived.Sub(m.start), l.Data)
	}
}

// tend gives a player a character once it is admitted, and reports whether it stays.
func (m *match) tend(p *player, now time.Time) bool {
	m.metrics.count(p)
	err := cmp.Or(p.peer.Err(), p.lost)
	switch {
	case err != nil:
	case p.character == nil && p.peer.Admitted():
		err = m.spawn(p)
	case p.character == nil && now.Sub(p.joined) > admissionTime:
		err = errors.New("the client did not ask to join")
	}
	if err != nil {
		m.dismiss(p, err)
	}
	return err == nil
}

func (m *match) spawn(p *player) (err error) {
	if p.character, err = m.sim.Join(m.set, m.spawner.next()); err != nil {
		return err
	}
	p.peer.Control(p.character)
	m.metrics.clients.WithLabelValues(string(p.conn.Kind)).Inc()
	m.log.Info("joined", "character", p.character.ID(), "address", p.conn.Address, "transport", p.conn.Kind)
	return nil
}

func (m *match) dismiss(p *player, why error) {
	p.peer.Close(why.Error())
	p.post()
	p.conn.Close(why.Error())
	switch {
	case errors.Is(why, rollback.ErrRefused):
		m.metrics.refuse(mismatch, p.conn.Address)
	case errors.Is(why, transport.ErrTooLarge):
		m.metrics.refuse(oversize, p.conn.Address)
	case errors.Is(why, transport.ErrTooFast):
		m.metrics.refuse(flood, p.conn.Address)
	}
	if p.character == nil {
		return
	}
	p.character.Leave()
	m.metrics.clients.WithLabelValues(string(p.conn.Kind)).Dec()
	m.log.Info("left", "character", p.character.ID(), "reason", why, "late_inputs", p.counted.late)
}

func (m *match) dismissAll(reason string) {
	for _, p := range m.players {
		m.dismiss(p, errors.New(reason))
	}
	for _, p := range m.players {
		<-p.conn.Done()
	}
}

func (m *match) afterTick(f *mover.Frame) {
	m.metrics.ticks.Inc()
	if m.record != nil {
		m.record(f)
	}
	for c := range m.sim.Characters() {
		if m.spawner.isLost(c.State()) && c.Respawn(m.spawner.next()) == nil {
			m.metrics.respawns.Inc()
		}
	}
}
