package savedmoves

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// prediction is the latest state that the server has confirmed, and the moves since.
type prediction struct {
	sim         *mover.Sim
	confirmed   mover.Character // its ID is 0 while there is no player
	confirmedAt mover.Time
	correction  int64 // the latest that has been applied
	moves       []*savedMove
	spare       []*savedMove
	met         []mover.Proxy // the others as the latest move left them, in order of id
}

// savedMove is all that it takes to run a move again, and what came of it.
type savedMove struct {
	netcode.Move
	proxies []mover.Proxy
	after   mover.Character
	result  netcode.MoveResult

	eventful bool
	sends    int // since it was last known to be missing
	sealed   bool
	sentAt   mover.Time
}

// end returns the time that the moves have reached.
func (p *prediction) end() mover.Time {
	if n := len(p.moves); n > 0 {
		return p.moves[n-1].End()
	}
	return p.confirmedAt
}

// before returns the character as a move starts.
func (p *prediction) before(i int) *mover.Character {
	if i > 0 {
		return &p.moves[i-1].after
	}
	return &p.confirmed
}

// predict makes moves up to the time on the clock.
func (c *Client) predict() {
	if c.Player() == nil {
		c.pieces.advance(c.clock.now, c.match.Period)
		c.pieces.forget(c.clock.now)
		return
	}
	c.clock.now = min(c.clock.now, c.confirmedAt+c.conn.MaxPrediction)
	for c.conn.Err == nil {
		dt := min((c.clock.now-c.end()+netcode.MoveStep/2)/netcode.MoveStep*netcode.MoveStep, netcode.MaxMove)
		if dt < netcode.MinMove {
			break
		}
		c.move(dt)
	}
	c.pieces.forget(c.confirmedAt)
}

// move adds a frame. If it is like the move before, which has yet to be sent, the two are run again as one.
func (c *Client) move(dt mover.Time) {
	start := c.end()
	if c.options.BeforeMove != nil {
		c.options.BeforeMove(start)
	}
	input := c.sim.NextFrame(dt).Inputs[0].Input
	if !c.options.ExactInputs {
		netcode.RoundInput(&input)
	}
	c.pieces.advance(start+dt, c.match.Period)
	n := len(c.moves)
	if n > 0 && c.moves[n-1].combines(&input, dt) {
		n--
		c.moves[n].DT += dt
	} else {
		if len(c.spare) == 0 {
			c.spare = append(c.spare, &savedMove{})
		}
		m := c.spare[len(c.spare)-1]
		*m = savedMove{Move: netcode.Move{Start: start, DT: dt, Input: input}, proxies: append(m.proxies[:0], c.met...)}
		c.spare, c.moves = c.spare[:len(c.spare)-1], append(c.moves, m)
	}
	c.meetOthers(c.moves[n])
	c.run(n)
}

func (m *savedMove) combines(input *mover.Input, dt mover.Time) bool {
	return !m.sealed && !m.eventful && m.Input == *input && m.DT+dt <= netcode.MaxMove
}

// run takes a saved move, for the first time or again.
func (c *Client) run(i int) {
	m := c.moves[i]
	move := m.From(c.confirmedAt)
	c.pieces.placeBodies(move.Start, move.End())
	if c.step(c.before(i), move, m.proxies); c.conn.Err != nil {
		return
	}
	player := c.Player()
	m.after = mover.Character{ID: player.ID(), Set: player.Set(), State: *player.State(), Input: move.Input}
	base := movingBase(c.World(), player.Set(), player.State())
	pose, _ := c.basePose(base, m.proxies, m.End(), 1)
	m.result, m.eventful = c.match.MoveResultOf(player.Set(), player.State(), base, pose), len(player.Events()) > 0
	for _, e := range player.Events() {
		e.Tick = c.match.TickAt(move.Start)
		c.events.report(m.End(), e)
	}
}

func (c *Client) step(who *mover.Character, move mover.CharacterMove, proxies []mover.Proxy) {
	if err := c.sim.PredictMove(who, move, proxies); err != nil {
		c.conn.Err = fmt.Errorf("%w: %w", ErrClosed, err)
	}
}

// basePose returns where a piece is at a time, or a proxy is a share of the way through its move.
func (c *Client) basePose(base world.BodyID, proxies []mover.Proxy, at mover.Time, share float64) (geom.Pose, bool) {
	id, isCharacter := mover.CharacterOf(base)
	if !isCharacter {
		return c.pieces.poseAt(base, at)
	}
	if i := slices.IndexFunc(proxies, func(p mover.Proxy) bool { return p.ID == id }); i >= 0 {
		shape := &proxies[i].Shape
		return geom.Pose{Position: shape.Center.AddScaled(proxies[i].Moved, share), Rotation: geom.FromBasis(shape.Forward, shape.Up)}, true
	}
	return geom.Pose{Rotation: geom.Identity()}, false
}

// reconcile lets go of the moves that the server has run, and replays the rest if it disagrees.
func (c *Client) reconcile(s *netcode.MovesSnapshot) {
	fix := s.Correction
	switch {
	case s.Self == 0:
		c.confirmed.ID = 0
	case fix != nil && fix.Number > c.correction:
		c.correct(s, fix)
	case s.Self == c.confirmed.ID:
		c.acknowledge(s.Acknowledged)
	}
}

// acknowledge drops the moves that have ended by a time.
func (c *Client) acknowledge(at mover.Time) {
	n := 0
	for n < len(c.moves) && c.moves[n].End() <= at {
		n++
	}
	if n > 0 {
		c.confirmed, c.confirmedAt = c.moves[n-1].after, c.moves[n-1].End()
		c.spare = append(c.spare, c.moves[:n]...)
		c.moves = slices.Delete(c.moves, 0, n)
	}
}

func (c *Client) correct(s *netcode.MovesSnapshot, fix *netcode.MoveCorrection) {
	at, same := s.Acknowledged, s.Self == c.confirmed.ID && s.Acknowledged >= c.confirmedAt
	drawn, teleports := c.Pose(), c.before(len(c.moves)).State.Teleports()
	if c.acknowledge(at); !same {
		c.moves, c.met = c.moves[:0], c.met[:0]
	}
	c.pieces.advance(at, c.match.Period)
	c.clock.waitAt(at)
	actual, proxies := mover.Character{ID: s.Self, Set: fix.Set, State: fix.State}, c.met
	if len(c.moves) > 0 {
		proxies = c.moves[0].proxies
	}
	if pose, known := c.basePose(movingBase(c.World(), fix.Set, &fix.State), proxies, at, 0); known {
		actual.State.Rebase(fix.Base, pose)
	}
	if same && !fix.Quiet {
		c.countCorrection(at, &c.confirmed, &actual)
	}
	c.confirmed, c.confirmedAt, c.correction = actual, at, fix.Number
	c.events.runs++
	c.step(&actual, mover.CharacterMove{Start: at}, nil)
	for i := range c.moves {
		c.run(i)
	}
	c.stats.Replayed += int64(len(c.moves))
	if c.smoother.clear(); same && c.conn.Err == nil && c.Player().State().Teleports() == teleports {
		c.smoother.keep(drawn, c.Pose())
	}
}

func (c *Client) countCorrection(at mover.Time, guess, actual *mover.Character) {
	d, differs := mover.Difference{Field: "set", A: guess.Set.Name(), B: actual.Set.Name()}, true
	if guess.Set == actual.Set {
		d, differs = guess.Set.Diff(&guess.State, &actual.State)
	}
	if !differs {
		return
	}
	if c.stats.Corrections++; c.options.OnCorrection != nil {
		distance := guess.State.Position().Distance(actual.State.Position())
		c.options.OnCorrection(Correction{Tick: c.match.TickAt(at), Field: d.Field, Predicted: d.A, Actual: d.B, Distance: distance})
	}
}
