package rollback

import (
	"fmt"
	"slices"
	"sort"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

type scheduled struct {
	tick int64
	mover.Frame
	batch editBatch

	askedAt    int64      // the tick that was next
	respawning []mover.ID // those whose respawn in that tick had already been asked for
}

// Schedule calls ask at once, and puts off until a tick what it asks of the Sim and its
// Components. Clients are told in advance and predict it, so from [Server.Horizon] on
// it causes no correction. Do not join characters in ask.
//
// A respawn drops the commands that were scheduled before it was asked for, and have not acted by then.
func (s *Server) Schedule(tick int64, ask func()) (err error) {
	if tick < s.sim.Tick() {
		return fmt.Errorf("rollback: tick %d cannot be scheduled; the next is %d", tick, s.sim.Tick())
	}
	item := scheduled{tick: tick, Frame: s.sim.Gather(ask), askedAt: s.sim.Tick()}
	for _, command := range item.Commands {
		if c := s.sim.Character(command.Character); c != nil && c.Respawning() {
			item.respawning = append(item.respawning, c.ID())
		}
	}
	for _, who := range item.Joins {
		s.dropCommands(who.ID, func(earlier *scheduled) bool { return earlier.tick >= tick })
	}
	item.Edits = s.schedulePoses(tick, item.Edits)
	item.batch, err = pack(item.Edits, false)
	s.scheduled = slices.Insert(s.scheduled, s.scheduledUpTo(tick), item)
	for _, p := range s.peers {
		p.sendCommands(&item)
		p.sendBodyCommands(&item)
		p.sendEdits(tick, &item.batch)
	}
	return err
}

func (s *Server) scheduledUpTo(tick int64) int {
	return sort.Search(len(s.scheduled), func(i int) bool { return s.scheduled[i].tick > tick })
}

// Cancel drops all that is scheduled for a character: commands, respawns, swaps and its leaving.
// A client that has already predicted some of it is corrected.
func (s *Server) Cancel(c *mover.Component) {
	for i := range s.scheduled {
		item := &s.scheduled[i]
		item.Commands = slices.DeleteFunc(item.Commands, func(command mover.Command) bool { return command.Character == c.ID() })
		item.Joins = slices.DeleteFunc(item.Joins, func(who mover.Character) bool { return who.ID == c.ID() })
		item.Swaps = slices.DeleteFunc(item.Swaps, func(swap mover.Swap) bool { return swap.ID == c.ID() })
		item.Leaves = slices.DeleteFunc(item.Leaves, func(id mover.ID) bool { return id == c.ID() })
	}
	s.resendCommandsOf(c.ID())
}

func (s *Server) dropCommands(id mover.ID, from func(*scheduled) bool) {
	dropped := false
	for i := range s.scheduled {
		if item, before := &s.scheduled[i], len(s.scheduled[i].Commands); from(item) {
			item.Commands = slices.DeleteFunc(item.Commands, func(command mover.Command) bool { return command.Character == id })
			dropped = dropped || len(item.Commands) < before
		}
	}
	if dropped {
		s.resendCommandsOf(id)
	}
}

// Horizon returns the first tick that every client will hear of before it gets there,
// even if two packets in a row are lost.
func (s *Server) Horizon() int64 {
	var slowest mover.Time
	for _, p := range s.peers {
		slowest = max(slowest, p.report.RoundTrip)
	}
	const slowestWaitedFor = 3 * mover.Second / 2 // one client cannot hold up the rest for longer
	frameAndJitter := max(mover.Second/15, s.match.Period)
	return s.sim.Tick() + s.match.Ticks(min(slowest, slowestWaitedFor)+lossyMargin+frameAndJitter) + 3*s.match.Interval
}

// addScheduled puts what was scheduled for a tick before what the frame already has, which
// is the order in which clients heard of them.
func (s *Server) addScheduled(tick int64, f *mover.Frame) {
	for i := range f.Joins {
		if id, c := f.Joins[i].ID, s.sim.Character(f.Joins[i].ID); c != nil && c.State().Teleports() != f.Joins[i].State.Teleports() {
			s.dropCommands(id, func(item *scheduled) bool { return item.askedAt < tick || !slices.Contains(item.respawning, id) })
		}
	}
	due := s.scheduledUpTo(tick)
	f.Edits = slices.Insert(f.Edits, 0, s.duePoses(tick, s.scheduled[:due])...)
	for _, item := range slices.Backward(s.scheduled[:due]) {
		f.Edits, f.Commands = slices.Insert(f.Edits, 0, item.Edits...), slices.Insert(f.Commands, 0, item.Commands...)
		f.Joins, f.Swaps = slices.Insert(f.Joins, 0, respawns(s.sim, item.Joins)...), slices.Insert(f.Swaps, 0, item.Swaps...)
		f.Leaves = slices.Insert(f.Leaves, 0, item.Leaves...)
		f.BodyCommands = slices.Insert(f.BodyCommands, 0, item.BodyCommands...)
	}
	s.scheduled = slices.Delete(s.scheduled, 0, due)
}

// respawns brings up to date those that were asked for earlier. Whoever has left since
// stays away, and the rest count one more teleport than they have now, so that nothing is
// drawn between the two places.
func respawns(sim *mover.Sim, asked []mover.Character) (due []mover.Character) {
	for _, who := range asked {
		if c := sim.Character(who.ID); c != nil {
			who.Replaces(c.State())
			due = append(due, who)
		}
	}
	return due
}

// sendCommands tells the client what is scheduled for the characters that it predicts.
func (p *Peer) sendCommands(item *scheduled) {
	s := p.server
	for i := range item.Joins {
		if who := &item.Joins[i]; s.match.Index(who.Set) >= 0 {
			p.sendScheduled(netcode.ControlRespawn, item.tick, who.ID, func(w *wire.Writer) { s.match.WriteRespawn(w, who) })
		}
	}
	for _, swap := range item.Swaps {
		if swap.Set != nil && s.match.Index(swap.Set) >= 0 {
			p.sendScheduled(netcode.ControlSwap, item.tick, swap.ID, func(w *wire.Writer) { s.match.WriteSwap(w, swap) })
		}
	}
	for i := range item.Commands {
		p.sendScheduled(netcode.ControlCommand, item.tick, item.Commands[i].Character, func(w *wire.Writer) { codec.WriteCommand(w, &item.Commands[i]) })
	}
}

func (p *Peer) sendBodyCommands(item *scheduled) {
	for i := range item.BodyCommands {
		p.sendScheduled(netcode.ControlBodyCommand, item.tick, p.character, func(w *wire.Writer) { codec.WriteBodyCommand(w, &item.BodyCommands[i]) })
	}
}

func (p *Peer) sendScheduled(kind netcode.Control, tick int64, about mover.ID, write func(*wire.Writer)) {
	if w := &p.server.message; p.Admitted() && p.predicts(about) {
		w.Reset()
		w.Byte(byte(kind))
		w.Int(tick)
		write(w)
		p.controlStream.Write(w.Bytes, true)
		if about != p.character {
			p.toldOfOthersUntil = max(p.toldOfOthersUntil, tick+1)
		}
	}
}

func (p *Peer) predicts(id mover.ID) bool {
	sent := p.relevancy.sent
	return id == p.character || len(sent) > 0 && sent[len(sent)-1].FindExact(id) != nil
}

func (s *Server) resendCommandsOf(id mover.ID) {
	for _, p := range s.peers {
		if p.Admitted() && (p.character == id || p.toldOfOthersUntil > s.sim.Tick()) {
			p.resendCommands()
		}
	}
}

// resendCommands replaces what the client knows to be scheduled for characters.
func (p *Peer) resendCommands() {
	p.sendScheduled(netcode.ControlClearCommands, p.server.sim.Tick(), p.character, func(*wire.Writer) {})
	for i := range p.server.scheduled {
		p.sendCommands(&p.server.scheduled[i])
	}
}
