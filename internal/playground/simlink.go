package playground

import (
	"cmp"
	"errors"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/mover"
)

// handshakeTicks is how long a server waits for its client: several of the longest round trips.
const handshakeTicks = 4 * tickRate

// simLink puts the player behind a server, over a simulated network. Its clock is
// that of the ticks, so it pauses and slows with them.
type simLink struct {
	client
	server  actor
	network *netsim.Network
	player  *netsim.Connection
	ticks   int64
}

// linkCounts carries the counts of corrections and late inputs over from link to link, since each edit and restart makes a new one.
type linkCounts struct {
	link           *simLink
	earlier, total traffic
}

func (c *linkCounts) addTo(t *traffic, link *simLink) {
	if link == nil {
		return
	}
	if link != c.link {
		c.link, c.earlier = link, c.total
	}
	t.Corrections += c.earlier.Corrections
	t.Late += c.earlier.Late
	c.total = *t
}

func (l linkSettings) on() bool { return l != linkSettings{SavedMoves: l.SavedMoves} }

func (l linkSettings) conditions() netsim.Conditions {
	const ms = float64(time.Millisecond)
	return netsim.Conditions{RTT: time.Duration(l.RTT * ms), Jitter: time.Duration(l.Jitter * ms), Loss: l.Loss / 100}
}

// newSimLink hands the player's Sim to a server. The client joins before the server starts,
// and in no time that the player sees, so play goes on from where it was.
func newSimLink(player actor, rules *ruleLog, in mover.Input, settings linkSettings) (l *simLink, err error) {
	l = &simLink{server: player, client: client{input: in}}
	connect := l.connectRollback
	if settings.Loss = 0; settings.SavedMoves {
		connect = l.connectSavedMoves
	}
	if err := connect(rules, settings.conditions()); err != nil {
		return nil, err
	}
	for start := player.sim.Tick(); l.Player() == nil || l.Tick() <= start; {
		if err := l.advance(); err != nil || l.ticks > 2*handshakeTicks {
			return nil, cmp.Or(err, errors.New("the simulated client did not join"))
		}
	}
	return l, nil
}

const countdown = handshakeTicks * time.Second / tickRate

func (l *simLink) connectRollback(rules *ruleLog, link netsim.Conditions) error {
	set := l.server.Set()
	m, err := netsim.New(l.server.sim, rollback.ServerOptions{Sets: []*mover.Set{set}, TickRate: tickRate, Countdown: countdown}, 1)
	if err != nil {
		return err
	}
	p, err := m.Join(l.server.Component, link, l.options(set, rules))
	if err == nil {
		l.network, l.player, l.prediction = &m.Network, &p.Connection, p.Client
	}
	return err
}

func (l *simLink) connectSavedMoves(rules *ruleLog, link netsim.Conditions) error {
	set := l.server.Set()
	m, err := netsim.NewSavedMoves(l.server.sim, savedmoves.ServerOptions{Sets: []*mover.Set{set}, TickRate: tickRate, Countdown: countdown}, 1)
	if err != nil {
		return err
	}
	p, err := m.Join(l.server.Component, link, l.movesOptions(set, rules))
	if err == nil {
		l.network, l.player, l.prediction, p.FrameTime = &m.Network, &p.Connection, p.Client, time.Second/tickRate
	}
	return err
}

func (l *simLink) advance() error {
	l.ticks++
	// With half a tick more, rounding never puts two of the server's ticks into one of ours.
	until := time.Duration(2*l.ticks+1) * time.Second / (2 * tickRate)
	return cmp.Or(l.network.Advance(until-l.network.Now()), l.player.Err)
}

func (l *simLink) step(in mover.Input, settings linkSettings) (characterView, error) {
	l.player.Link = settings.conditions()
	l.setInput(in)
	if err := l.advance(); err != nil {
		return characterView{}, err
	}
	seen := l.view()
	seen.server = new(l.server.Pose()) // where it is now, which a real client cannot know
	return seen, nil
}
