// Package netsim runs a rollback server and its clients in one process, over simulated
// links with latency, jitter and loss. Use it to test a game's networking with no socket
// and no sleep.
//
// Start a [Match] with [New], add clients with [Match.Join], and let time pass with
// [Match.Advance] or [Match.Step], which update the server and the clients.
//
// The clock is simulated, so a match runs as fast as it can be computed, and the same seed
// gives the same match. A Match belongs to the goroutine that owns its Sim.
package netsim

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// Match is a server and its players.
type Match struct {
	// Server is for scheduling and hit tests. The Match updates it.
	Server *rollback.Server
	// Players are those who have joined and not left, in order. Do not change the list.
	Players []*Player

	sim     *mover.Sim
	level   *world.World
	options rollback.ServerOptions
	seed    uint64
	links   uint64
	now     time.Duration
	resumes time.Duration // when a stalled server runs again
}

// Player is a client, its link and the server's end of it.
type Player struct {
	Client *rollback.Client
	Peer   *rollback.Peer
	// Link may be changed at any time.
	Link Conditions
	// FrameTime is the time between the client's updates. If it is zero the client is updated
	// along with the server, and at the end of each [Match.Advance].
	FrameTime time.Duration
	// ClockError is the share by which the client's clock runs fast, or slow if it is negative.
	ClockError float64
	// AfterFrame is called after each of the client's updates.
	AfterFrame func()
	// Err is why the client's connection has ended.
	Err error

	up, down       pipe
	updatedAt      time.Duration
	clock, clockAt time.Duration // the client's, and the match's when it was last read
}

// New starts a server on a Sim, at whatever tick that is. The seed chooses which packets
// are late or lost.
func New(sim *mover.Sim, options rollback.ServerOptions, seed uint64) (*Match, error) {
	server, err := rollback.NewServer(sim, options)
	if err != nil {
		return nil, err
	}
	return &Match{Server: server, sim: sim, level: sim.World().Clone(), options: options, seed: seed}, server.Update(0)
}

// Join connects a client that controls a character of the server's Sim, or only watches if
// that is nil. If the options have no sets or no physics engine, it gets the server's.
func (m *Match) Join(character *mover.Component, link Conditions, options rollback.ClientOptions) (*Player, error) {
	if options.Sets == nil {
		options.Sets = m.options.Sets
	}
	if options.Physics == nil {
		options.Physics = m.sim.Options().Physics
	}
	p := &Player{Link: link, updatedAt: m.now, clock: m.now, clockAt: m.now}
	client, err := rollback.NewClient(m.level, func(packet []byte) { p.up.send(m.now, packet) }, options)
	if err = errors.Join(err, link.Validate()); err != nil {
		return nil, err
	}
	p.Client, p.Peer = client, m.Server.Accept(func(packet []byte) { p.down.send(m.now, packet) })
	p.up, p.down = m.pipe(&p.Link, p.Peer.Receive), m.pipe(&p.Link, p.receive)
	p.Peer.Control(character)
	m.Players = append(m.Players, p)
	return p, nil
}

func (m *Match) pipe(link *Conditions, receive func(time.Duration, []byte)) pipe {
	m.links++
	return pipe{link: link, random: rand.New(rand.NewPCG(m.seed, m.links)), receive: receive}
}

// Leave closes a player's connection at both ends. Its character stays.
func (m *Match) Leave(p *Player) {
	p.Client.Close()
	p.Peer.Close("")
	m.Players = slices.DeleteFunc(m.Players, func(other *Player) bool { return other == p })
}

// Now returns the time on the simulated clock.
func (m *Match) Now() time.Duration { return m.now }

// StallServer keeps the server from running for the next span of time. Packets wait for it.
func (m *Match) StallServer(span time.Duration) { m.resumes = m.now + span }

// Advance lets time pass. The error is the server's; a client's is in its [Player].
func (m *Match) Advance(span time.Duration) (err error) {
	for end := m.now + span; m.now < end && err == nil; {
		err = m.advanceToNextEvent(end)
	}
	return err
}

// Step lets time pass until the server has stepped one more tick.
func (m *Match) Step() (err error) {
	for tick := m.sim.Tick(); m.sim.Tick() == tick && err == nil; {
		err = m.advanceToNextEvent(max(m.Server.NextUpdate(), m.resumes))
	}
	return err
}

// advanceToNextEvent moves the clock to the next thing that happens, or to end, and lets it happen.
func (m *Match) advanceToNextEvent(end time.Duration) (err error) {
	serverDue := max(m.Server.NextUpdate(), m.resumes)
	next := min(end, serverDue)
	for _, p := range m.Players {
		if next = min(p.down.next(next), max(p.up.next(next), m.resumes)); p.FrameTime > 0 {
			next = min(next, p.updatedAt+p.FrameTime)
		}
	}
	m.now = max(m.now, next)
	for _, p := range m.Players {
		if m.now >= m.resumes {
			p.up.deliver(m.now)
		}
	}
	if m.now >= serverDue {
		err = m.Server.Update(m.now)
	}
	for _, p := range m.Players {
		p.down.deliver(m.now)
		if p.FrameTime > 0 && m.now >= p.updatedAt+p.FrameTime || p.FrameTime <= 0 && m.now >= min(end, serverDue) {
			p.update(m.now)
		}
	}
	return err
}

func (p *Player) readClock(now time.Duration) time.Duration {
	p.clock, p.clockAt = p.clock+now-p.clockAt+time.Duration(float64(now-p.clockAt)*p.ClockError), now
	return p.clock
}

func (p *Player) receive(now time.Duration, packet []byte) {
	p.Client.Receive(p.readClock(now), packet)
}

func (p *Player) update(now time.Duration) {
	p.updatedAt, p.Err = now, p.Client.Update(p.readClock(now))
	if p.AfterFrame != nil {
		p.AfterFrame()
	}
}
