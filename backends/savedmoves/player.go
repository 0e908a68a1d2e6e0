package savedmoves

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// player is a character that is on its own clock, as the server sees it.
type player struct {
	id    mover.ID
	peer  *Peer      // nil once it has none, while it catches up with the server's clock
	clock mover.Time // the end of its latest move
	queue []arrivedMove

	input    mover.Input // of the latest move from the client
	inputAt  mover.Time
	commands []mover.Command // wait for the next move

	// Of the latest tick.
	claim     *claim
	disturbed bool // something has happened that the client could not predict

	differsSince mover.Time // its hash has, within the tolerance; or 0
}

type arrivedMove struct {
	netcode.Move
	claim *claim // of the last in a packet
}

// claim is where a client says that a move has ended.
type claim struct {
	netcode.MoveResult
	correction int64 // the latest that it had applied
}

// assignPlayers puts the characters of clients on their own clocks, and the rest back on the Sim's.
func (s *Server) assignPlayers() {
	s.players = slices.DeleteFunc(s.players, func(pl *player) bool {
		gone := s.sim.Character(pl.id) == nil
		if p := pl.peer; p != nil && (gone || p.character != pl.id || p.conn.Err != nil) {
			p.player, pl.peer, pl.queue = nil, nil, nil
		}
		return gone || pl.peer == nil && pl.clock == s.sim.Now() && len(pl.commands) == 0
	})
	for _, p := range s.peers {
		if p.player != nil || !p.Admitted() || s.sim.Character(p.character) == nil {
			continue
		}
		i := slices.IndexFunc(s.players, func(pl *player) bool { return pl.id == p.character })
		if i < 0 {
			i, s.players = len(s.players), append(s.players, &player{id: p.character, clock: s.sim.Now()})
		}
		p.player, s.players[i].peer = s.players[i], p
		p.correct(true)
		p.firstCorrection = p.correction
	}
}

// received returns the end of the last move that has arrived.
func (pl *player) received() mover.Time {
	if n := len(pl.queue); n > 0 {
		return max(pl.queue[n-1].End(), pl.clock)
	}
	return pl.clock
}

// maxAhead is how far ahead of the server's clock a move is kept, to wait for its time.
const maxAhead = 2 * mover.Second

// enqueue takes the moves that go on from those before. The client sends the rest again.
func (pl *player) enqueue(m *netcode.Moves, now mover.Time) (tooEarly bool) {
	for i, move := range m.Moves {
		if move.End() > now+maxAhead {
			return true
		}
		if received := pl.received(); move.Start > received || move.End() <= received {
			continue
		}
		if pl.queue = append(pl.queue, arrivedMove{Move: move}); i == len(m.Moves)-1 {
			pl.queue[len(pl.queue)-1].claim = &claim{m.Result, m.Correction}
		}
	}
	return false
}

// maxLag is how far a character's clock may fall behind before the server moves it. It leaves time for
// a move to be sent again, and is all that a client can save up.
func (p *Peer) maxLag() mover.Time {
	const slowest, slack = 3 * mover.Second / 2, mover.Second * 2 / 5
	return viewDelay(p.server.match) + 2*min(p.roundTrip, slowest) + slack
}

// addMoves gives a frame the character's moves that have arrived, and that end before the server's time. So no
// client can claim more time than has passed.
func (s *Server) addMoves(pl *player, f *mover.Frame) {
	now, start := s.sim.Now(), pl.clock
	i, found := slices.BinarySearchFunc(f.Inputs, pl.id, func(in mover.CharacterInput, id mover.ID) int { return cmp.Compare(in.ID, id) })
	if !found {
		return
	}
	add := func(move mover.CharacterMove) {
		move.ID = pl.id
		f.Moves, pl.clock = append(f.Moves, move), move.End()
	}
	pl.claim, pl.disturbed = nil, false
	taken := 0
	for ; taken < len(pl.queue) && pl.queue[taken].End() <= now && pl.clock-start < max(maxCatchUp, 2*f.DT); taken++ {
		move := pl.queue[taken].From(pl.clock)
		add(move)
		pl.input, pl.inputAt, pl.claim = move.Input, pl.clock, pl.queue[taken].claim
	}
	pl.queue = slices.Delete(pl.queue, 0, taken)
	oldest, input := now+f.DT, f.Inputs[i].Input
	if pl.peer != nil {
		oldest, input = now-pl.peer.maxLag(), netcode.PredictInput(&pl.input, pl.clock-pl.inputAt)
		f.Inputs[i].Input = input // for a mount that it steers
	}
	if len(pl.queue) == 0 && pl.clock < oldest {
		for pl.disturbed = true; pl.clock < oldest; {
			add(mover.CharacterMove{Start: pl.clock, DT: min(oldest-pl.clock, netcode.MaxMove), Input: input})
		}
		if pl.peer != nil {
			pl.peer.forced++
		}
	}
	if pl.passCommands(f, pl.clock > start); pl.clock == start {
		add(mover.CharacterMove{Start: start})
	}
}

// passCommands keeps the character's commands back until a frame has a move for them to act in.
func (pl *player) passCommands(f *mover.Frame, moves bool) {
	if slices.ContainsFunc(f.Joins, func(c mover.Character) bool { return c.ID == pl.id }) {
		pl.commands, pl.disturbed = pl.commands[:0], true
	}
	pl.disturbed = pl.disturbed || slices.ContainsFunc(f.Swaps, func(s mover.Swap) bool { return s.ID == pl.id })
	f.Commands = slices.DeleteFunc(f.Commands, func(c mover.Command) bool {
		if c.Character == pl.id {
			pl.commands = append(pl.commands, c)
		}
		return c.Character == pl.id
	})
	if moves && len(pl.commands) > 0 {
		f.Commands, pl.commands, pl.disturbed = append(f.Commands, pl.commands...), pl.commands[:0], true
	}
}

// refreshTime is how long a client's state may differ within the tolerance, before it is sent the server's anyway.
// The difference may be in a variable, which no position shows.
const refreshTime = mover.Second / 2

// judge decides, after a tick, whether the client must be corrected.
func (s *Server) judge(pl *player) {
	c, p := s.sim.Character(pl.id), pl.peer
	if c == nil || p == nil {
		return
	}
	for _, e := range c.Events() {
		pl.disturbed = pl.disturbed || e.Kind == mover.EventAffected || e.Kind == mover.EventStruck
	}
	if pl.disturbed {
		p.correct(false)
	}
	if pl.claim == nil || pl.claim.correction != p.correction {
		return
	}
	base := movingBase(s.sim.World(), c.Set(), c.State())
	is, claimed := s.match.MoveResultOf(c.Set(), c.State(), base, s.basePose(c)), pl.claim
	near := is.Base == claimed.Base && is.Position.Distance(claimed.Position) <= s.options.Tolerance
	switch {
	case !near || is.Mode != claimed.Mode:
		p.correct(false)
	case is.Hash == claimed.Hash:
		pl.differsSince = 0
	case pl.differsSince == 0:
		pl.differsSince = pl.clock
	case pl.clock-pl.differsSince > refreshTime:
		p.correct(true)
	}
}

// basePose returns where a character's state has its base.
func (s *Server) basePose(c *mover.Component) geom.Pose {
	if base := c.Base(); base != nil {
		return placement(base.Pose())
	}
	w, base, at := s.sim.World(), c.Set().BaseOf(c.State()), c.Now()
	if w.MassOf(base) > 0 {
		at = s.sim.Now()
	}
	pose, _ := w.PoseAt(base, at)
	return pose
}

// correct has snapshots carry the state until the client says that it has this one or a later.
func (p *Peer) correct(quiet bool) {
	p.correction, p.quiet, p.player.differsSince = p.correction+1, quiet, 0
}
