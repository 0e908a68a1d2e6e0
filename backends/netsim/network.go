package netsim

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// Network is the clock and the links of a match, in either model.
type Network struct {
	server      server
	connections []*Connection

	sim     *mover.Sim
	level   *world.World
	seed    uint64
	links   uint64
	now     time.Duration
	resumes time.Duration // when a stalled server runs again
}

type server interface {
	Update(now time.Duration) error
	NextUpdate() time.Duration
}

type client interface {
	Update(now time.Duration) error
	Receive(now time.Duration, packet []byte)
}

// Connection is a player's link and frames.
type Connection struct {
	// Link may be changed at any time.
	Link Conditions
	// FrameTime is the time between the client's updates. If it is zero the client is updated
	// along with the server, and at the end of each [Network.Advance].
	FrameTime time.Duration
	// ClockError is the share by which the client's clock runs fast, or slow if it is negative.
	ClockError float64
	// AfterFrame is called after each of the client's updates.
	AfterFrame func()
	// Err is why the client's connection has ended.
	Err error

	client         client
	up, down       pipe
	updatedAt      time.Duration
	clock, clockAt time.Duration // the client's, and the match's when it was last read
}

func newNetwork(s server, sim *mover.Sim, seed uint64) Network {
	return Network{server: s, sim: sim, level: sim.World().Clone(), seed: seed}
}

func (n *Network) sender(p *pipe) func([]byte) { return func(packet []byte) { p.send(n.now, packet) } }

func (n *Network) connect(p *Connection, link Conditions, c client, toServer func(time.Duration, []byte)) {
	*p = Connection{Link: link, client: c, updatedAt: n.now, clock: n.now, clockAt: n.now}
	p.up, p.down = n.pipe(&p.Link, toServer), n.pipe(&p.Link, p.receive)
	n.connections = append(n.connections, p)
}

func (n *Network) disconnect(p *Connection) {
	n.connections = slices.DeleteFunc(n.connections, func(other *Connection) bool { return other == p })
}

func (n *Network) pipe(link *Conditions, receive func(time.Duration, []byte)) pipe {
	n.links++
	return pipe{link: link, random: rand.New(rand.NewPCG(n.seed, n.links)), receive: receive}
}

// Now returns the time on the simulated clock.
func (n *Network) Now() time.Duration { return n.now }

// StallServer keeps the server from running for the next span of time. Packets wait for it.
func (n *Network) StallServer(span time.Duration) { n.resumes = n.now + span }

// Advance lets time pass. The error is the server's; a client's is in its [Connection].
func (n *Network) Advance(span time.Duration) (err error) {
	for end := n.now + span; n.now < end && err == nil; {
		err = n.advanceToNextEvent(end)
	}
	return err
}

// Step lets time pass until the server has stepped one more tick.
func (n *Network) Step() (err error) {
	for tick := n.sim.Tick(); n.sim.Tick() == tick && err == nil; {
		err = n.advanceToNextEvent(max(n.server.NextUpdate(), n.resumes))
	}
	return err
}

// advanceToNextEvent moves the clock to the next thing that happens, or to end, and lets it happen.
func (n *Network) advanceToNextEvent(end time.Duration) (err error) {
	serverDue := max(n.server.NextUpdate(), n.resumes)
	next := min(end, serverDue)
	for _, p := range n.connections {
		if next = min(p.down.next(next), max(p.up.next(next), n.resumes)); p.FrameTime > 0 {
			next = min(next, p.updatedAt+p.FrameTime)
		}
	}
	n.now = max(n.now, next)
	for _, p := range n.connections {
		if n.now >= n.resumes {
			p.up.deliver(n.now)
		}
	}
	if n.now >= serverDue {
		err = n.server.Update(n.now)
	}
	for _, p := range n.connections {
		p.down.deliver(n.now)
		if p.FrameTime > 0 && n.now >= p.updatedAt+p.FrameTime || p.FrameTime <= 0 && n.now >= min(end, serverDue) {
			p.update(n.now)
		}
	}
	return err
}

func (p *Connection) readClock(now time.Duration) time.Duration {
	p.clock, p.clockAt = p.clock+now-p.clockAt+time.Duration(float64(now-p.clockAt)*p.ClockError), now
	return p.clock
}

func (p *Connection) receive(now time.Duration, packet []byte) {
	p.client.Receive(p.readClock(now), packet)
}

func (p *Connection) update(now time.Duration) {
	p.updatedAt, p.Err = now, p.client.Update(p.readClock(now))
	if p.AfterFrame != nil {
		p.AfterFrame()
	}
}
