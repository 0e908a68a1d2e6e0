package scenario

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// movesNetwork is the run's Sim as a server with saved moves. A player's clock is behind the server's, so the
// server runs ahead of the rows. Each character's row is the server's state when its own clock reached the row's time.
type movesNetwork struct {
	*netsim.MovesMatch
	actors  []*actor // of the players
	atStart []savedmoves.ClientStats
	tick    int64    // of the server, in the scenario
	bodies  []Bodies // of the run's row, and of later ones
	seconds float64  // for which the server has run
}

// actorRows is a character's rows, from the run's on.
type actorRows struct {
	rows    []earlyRow
	newest  int64         // the tick of the last
	events  []mover.Event // since then
	told    []mover.Event // of the server's tick, by its moves
	played  int64         // the first tick whose input its client has yet to be given
	ownTime bool

	aboutItself, aboutBodies []int // its expectations, which go by its own clock and by the server's
}

type earlyRow struct {
	*Row
	reasons []Reason
}

func (r *Run) connectSavedMoves(period time.Duration) error {
	countdown := r.countdown(period)
	match, err := netsim.NewSavedMoves(r.sim, savedmoves.ServerOptions{
		Sets: r.sets(), Level: r.scenario.Level.Name, TickRate: r.scenario.TickRate, Countdown: countdown,
		BeforeTick: r.beforeServerTick, AfterTick: r.afterServerTick,
	}, r.options.Seed)
	if err != nil {
		return err
	}
	n := &movesNetwork{MovesMatch: match, bodies: []Bodies{BodiesOf(r.sim)}}
	r.moves, r.step = n, r.stepSavedMoves
	r.skipFindings()
	for _, a := range r.actors {
		a.sortExpectations()
		r.addRow(a)
		r.checkSome(a, a.aboutBodies)
		if len(n.actors) < maxClients && !usesGoTo(*a.Character) {
			err = cmp.Or(err, r.joinSavedMoves(a, period))
		}
	}
	if err = cmp.Or(err, n.Advance(countdown-period)); err != nil {
		return err
	}
	for _, p := range n.Players {
		n.atStart = append(n.atStart, p.Client.Stats())
	}
	return nil
}

func (r *Run) joinSavedMoves(a *actor, period time.Duration) (err error) {
	var player *netsim.MovesPlayer
	play := func(start mover.Time) { // with each tick's input, so that a long frame misses no press
		for ; r.timeOf(a.played) <= start; a.played++ {
			player.Client.Player().SetInput(a.At(a.played).Input)
		}
	}
	if player, err = r.moves.Join(a.component, r.options.Link, savedmoves.ClientOptions{BeforeMove: play, ExactInputs: true}); err != nil {
		return err
	}
	player.FrameTime = cmp.Or(r.options.frameTime(), min(period, maxFrameTime))
	r.moves.actors, a.ownTime = append(r.moves.actors, a), true
	return nil
}

// timeOf returns the Sim's time at a row.
func (r *Run) timeOf(tick int64) mover.Time {
	return mover.Time(r.scenario.StartTick+tick) * r.scenario.Step
}

// atTick does something as if the run were at another row.
func (r *Run) atTick(tick int64, do func()) {
	was := r.tick
	r.tick = tick
	do()
	r.tick = was
}

// beforeServerTick gives the server's cues, and each player's triggers by its own clock.
func (r *Run) beforeServerTick() {
	for _, a := range r.moves.actors {
		for ; a.scheduledCues < len(a.Cues) && r.timeOf(a.Cues[a.scheduledCues].Tick) <= a.component.Now(); a.scheduledCues++ {
			r.trigger(a, &a.Cues[a.scheduledCues])
		}
	}
	if r.moves.tick < r.scenario.Ticks {
		r.atTick(r.moves.tick, r.applyCues)
	}
}

func (r *Run) afterServerTick(f *mover.Frame) {
	n := r.moves
	r.atTick(n.tick, func() { r.afterTick(f) })
	if n.tick, n.seconds = n.tick+1, n.seconds+f.DT.Seconds(); n.tick <= r.scenario.Ticks {
		n.bodies = append(n.bodies, BodiesOf(r.sim))
	}
	for _, a := range r.actors {
		for _, e := range r.navDriver.eventsOf(a.component) {
			if !slices.Contains(a.told, e) {
				a.events = append(a.events, e)
			}
		}
		a.told = a.told[:0]
		r.atTick(n.tick, func() { r.checkSome(a, a.aboutBodies) })
		r.addRows(a)
	}
}

func (r *Run) afterMove(c *mover.Component) {
	r.explainPresses(r.actor(c.ID()))
	a := r.actor(c.ID())
	a.events, a.told = append(a.events, c.Events()...), append(a.told, c.Events()...)
	if r.addRows(a) || a.newest == r.scenario.Ticks {
		return
	}
	r.atTick(a.newest+1, func() { // between two rows, where an event that is waited for may fall
		for _, i := range a.aboutItself {
			if e, v := &a.Expect[i], &a.results[i]; e.Once && !v.decided && e.First <= r.tick && r.tick <= e.Last {
				c.Inspect(func(t *mover.Tick) {
					if e.Holds(t) {
						r.checkExpectation(e, v, t)
					}
				})
			}
		}
	})
}

// addRows adds those that a character's clock has reached, and reports whether there were any.
func (r *Run) addRows(a *actor) (added bool) {
	for ; a.newest < r.scenario.Ticks && r.timeOf(a.newest+1) <= a.component.Now(); added = true {
		a.newest++
		r.addRow(a)
	}
	return added
}

func (r *Run) addRow(a *actor) {
	r.atTick(a.newest, func() {
		r.recordFaults(a, r.tick-1, a.events)
		r.checkSome(a, a.aboutItself)
		row := NewRow(a.Name, r.tick, r.time(), a.component, a.events)
		row.state = new(*row.state)
		a.explainEvents(a.events)
		a.rows, a.events, a.reasons = append(a.rows, earlyRow{row, a.reasons}), a.events[:0], nil
	})
}

// stepSavedMoves runs the server until every character has the next row.
func (r *Run) stepSavedMoves() error {
	n := r.moves
	lacks := func(a *actor) bool { return len(a.rows) < 2 }
	for len(n.bodies) < 2 || slices.ContainsFunc(r.actors, lacks) {
		if err := cmp.Or(n.Step(), r.err); err != nil {
			return err
		}
		for i, p := range n.Players {
			if err := connectionError(n.actors[i], cmp.Or(p.Err, p.Peer.Err()), p.Peer.Admitted()); err != nil {
				return err
			}
		}
	}
	n.bodies = n.bodies[1:]
	for _, a := range r.actors {
		a.rows = a.rows[1:]
		r.passOn(a, a.rows[0].reasons)
	}
	return nil
}

func (n *movesNetwork) traffic() *Traffic {
	t := &Traffic{Clients: len(n.Players)}
	for i, p := range n.Players {
		t.add(p.Client.Stats(), n.atStart[i], p.Peer.Stats().LateInputs, n.seconds)
	}
	return t
}

// sortExpectations sets apart those that read nothing but rigid bodies.
func (a *actor) sortExpectations() {
	for i, e := range a.Expect {
		if isNoFinding(e) {
			continue
		}
		list := &a.aboutItself
		a.component.Inspect(func(t *mover.Tick) {
			if names := e.Readings(t); len(names) > 0 && !slices.ContainsFunc(names, func(n defs.Reading) bool { return !strings.HasPrefix(n.Name, "body(") }) {
				list = &a.aboutBodies
			}
		})
		*list = append(*list, i)
	}
}

func (r *Run) checkSome(a *actor, expectations []int) {
	for _, i := range expectations {
		r.checkRow(a, i)
	}
}

// skipFindings warns of the expectations that soak's checks judge, since those need all characters on one clock.
func (r *Run) skipFindings() {
	for _, a := range r.actors {
		for i, e := range a.Expect {
			if isNoFinding(e) && len(r.faults) < maxFaults {
				r.faults = append(r.faults, Fault{a.results[i].Source, "no_finding is not checked with saved moves; use another backend", a.Name, 0, 1})
			}
		}
	}
}
