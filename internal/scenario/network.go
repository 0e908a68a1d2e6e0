package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
)

// maxClients caps the characters that get a client, since each simulates the match again.
// The server drives the rest, and those that follow a go_to.
const maxClients = 128

// maxFrameTime is how often a client runs when ticks are rarer than that.
const maxFrameTime = time.Second / 30

// Traffic is what the network cost, from the first tick on.
type Traffic struct {
	Clients         int   `json:"clients"`
	Corrections     int64 `json:"corrections"`
	BodyCorrections int64 `json:"body_corrections,omitzero"`
	LateInputs      int64 `json:"late_inputs"`
	// BytesPerSecond is the payload that the average client received.
	BytesPerSecond     float64 `json:"bytes_per_second"`
	SentBytesPerSecond float64 `json:"sent_bytes_per_second"`
}

// network is the run's Sim as a server, with clients that play the scenario's inputs.
// What the scenario does to a character is scheduled on the server, in time to be predicted.
type network struct {
	*netsim.Match
	actors     []*actor               // of the players
	posedUntil int64                  // the first tick whose pieces have yet to be scheduled
	atStart    []rollback.ClientStats // when the countdown ended
}

func (r *Run) sets() (sets []*mover.Set) {
	for _, a := range r.actors {
		if !slices.Contains(sets, a.Design.Set) {
			sets = append(sets, a.Design.Set)
		}
	}
	return sets
}

// countdown is time for clients to join, and to set their clocks.
func (r *Run) countdown(period time.Duration) time.Duration {
	return 3*time.Second + 10*(r.options.Link.RTT+r.options.Link.Jitter+max(period, r.options.frameTime()))
}

func (r *Run) connectNetwork(period time.Duration) error {
	link, countdown := r.options.Link, r.countdown(period)
	match, err := netsim.New(r.sim, rollback.ServerOptions{
		Sets: r.sets(), Level: r.scenario.Level.Name, TickRate: r.scenario.TickRate, Countdown: countdown,
		BeforeTick: func() { r.scheduleTriggers(); r.applyCues() }, AfterTick: r.afterTick,
	}, r.options.Seed)
	if err != nil {
		return err
	}
	n := &network{Match: match}
	for _, a := range r.actors {
		if len(n.actors) < maxClients && !usesGoTo(*a.Character) {
			err = cmp.Or(err, n.join(a, link, r.scenario.StartTick))
		}
	}
	for _, p := range n.Players {
		if p.FrameTime = r.options.frameTime(); p.FrameTime == 0 && period > maxFrameTime {
			p.FrameTime = maxFrameTime
		}
	}
	r.network, r.step = n, n.step
	err = cmp.Or(err, n.Advance(countdown/2)) // by now the server knows the round trips
	r.scheduleTriggers()
	if err = cmp.Or(err, r.err, n.Advance(countdown-period-n.Now())); err != nil {
		return err
	}
	for _, p := range n.Players {
		n.atStart = append(n.atStart, p.Client.Stats())
	}
	return nil
}

// scheduleTriggers schedules the players' triggers and the changes to the level, a second before the horizon reaches them.
func (r *Run) scheduleTriggers() {
	s, server := r.scenario, r.network.Server
	until := server.Horizon() - s.StartTick + int64(mover.Second/s.Step)
	for n := r.network; n.posedUntil <= min(until, s.Ticks-1); n.posedUntil++ {
		due := len(s.BodyCues(n.posedUntil)) > 0
		for range s.Poses(n.posedUntil) {
			due = true
		}
		if due {
			r.err = cmp.Or(r.err, server.Schedule(s.StartTick+n.posedUntil, func() { r.changeLevel(n.posedUntil) }))
		}
	}
	for _, a := range r.network.actors {
		for ; a.scheduledCues < len(a.Cues) && a.Cues[a.scheduledCues].Tick <= until; a.scheduledCues++ {
			if cue := &a.Cues[a.scheduledCues]; len(cue.Triggers) > 0 {
				err := server.Schedule(s.StartTick+cue.Tick, func() { r.trigger(a, cue) })
				r.err = cmp.Or(r.err, err)
			}
		}
	}
}

func (n *network) join(a *actor, link netsim.Conditions, startTick int64) (err error) {
	var player *netsim.Player
	play := func(tick int64) {
		if own := player.Client.Player(); own != nil {
			own.SetInput(a.At(tick - startTick).Input)
		}
	}
	n.actors = append(n.actors, a)
	player, err = n.Join(a.component, link, rollback.ClientOptions{BeforeTick: play, ExactInputs: true})
	return err
}

func (n *network) step() error {
	if err := n.Step(); err != nil {
		return err
	}
	for i, p := range n.Players {
		if err := connectionError(n.actors[i], cmp.Or(p.Err, p.Peer.Err()), p.Peer.Admitted()); err != nil {
			return err
		}
	}
	return nil
}

func connectionError(a *actor, err error, admitted bool) error {
	if err != nil {
		return exit.Failf("the client of %s lost its connection: %v", a.Name, err)
	} else if !admitted {
		return exit.Failf("the client of %s could not connect over this link", a.Name)
	}
	return nil
}

func (n *network) traffic(seconds float64) *Traffic {
	t := &Traffic{Clients: len(n.Players)}
	for i, p := range n.Players {
		t.add(p.Client.Stats(), n.atStart[i], p.Peer.Stats().LateInputs, seconds)
	}
	return t
}

// add counts one of the clients.
func (t *Traffic) add(stats, atStart rollback.ClientStats, late int64, seconds float64) {
	t.Corrections += stats.Corrections
	t.BodyCorrections += stats.BodyCorrections
	t.LateInputs += late
	if share := seconds * float64(t.Clients); share > 0 {
		t.BytesPerSecond += float64(stats.BytesReceived-atStart.BytesReceived) / share
		t.SentBytesPerSecond += float64(stats.BytesSent-atStart.BytesSent) / share
	}
}

func (t *Traffic) describe() string {
	corrections := textfmt.Count(t.Corrections, "correction")
	if t.BodyCorrections > 0 {
		corrections += fmt.Sprintf(" and %d of bodies", t.BodyCorrections)
	}
	return fmt.Sprintf("%s, %s, %s kB/s to each client",
		corrections, textfmt.Count(t.LateInputs, "late input"), textfmt.Fixed(t.BytesPerSecond/1000, 1))
}
