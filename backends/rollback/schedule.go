package rollback

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

type scheduled struct {
	tick int64
	mover.Frame
}

// Schedule calls ask at once, and puts off until a tick what it asks of the Sim and its
// Components. Clients are told of commands, body commands and edits in advance and predict them, so from
// [Server.Horizon] on these cause no correction. Do not join characters in ask.
func (s *Server) Schedule(tick int64, ask func()) error {
	if tick < s.sim.Tick() {
		return fmt.Errorf("rollback: tick %d cannot be scheduled; the next is %d", tick, s.sim.Tick())
	}
	item := scheduled{tick, s.sim.Gather(ask)}
	after := sort.Search(len(s.scheduled), func(i int) bool { return s.scheduled[i].tick > tick })
	s.scheduled = slices.Insert(s.scheduled, after, item)
	for _, p := range s.peers {
		p.sendCommands(&item)
		p.sendBodyCommands(&item)
	}
	return s.sendEdits(s.peers, tick, item.Edits, true)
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
	due := sort.Search(len(s.scheduled), func(i int) bool { return s.scheduled[i].tick > tick })
	for _, item := range slices.Backward(s.scheduled[:due]) {
		f.Edits, f.Commands = slices.Insert(f.Edits, 0, item.Edits...), slices.Insert(f.Commands, 0, item.Commands...)
		f.Joins, f.Swaps = slices.Insert(f.Joins, 0, s.respawns(item.Joins)...), slices.Insert(f.Swaps, 0, item.Swaps...)
		f.Leaves = slices.Insert(f.Leaves, 0, item.Leaves...)
		f.BodyCommands = slices.Insert(f.BodyCommands, 0, item.BodyCommands...)
	}
	s.scheduled = slices.Delete(s.scheduled, 0, due)
}

// respawns brings up to date those that were asked for earlier. Whoever has left since
// stays away, and the rest count one more teleport than they have now, so that nothing is
// drawn between the two places.
func (s *Server) respawns(asked []mover.Character) (due []mover.Character) {
	for _, who := range asked {
		if c := s.sim.Character(who.ID); c != nil {
			who.Replaces(c.State())
			due = append(due, who)
		}
	}
	return due
}

func (p *Peer) sendCommands(item *scheduled) {
	for i := range item.Commands {
		if w, id := &p.server.message, item.Commands[i].Character; p.Admitted() && (id == p.character || slices.Contains(p.relevancy.bases, id)) {
			w.Reset()
			w.Byte(byte(netcode.ControlCommand))
			w.Int(item.tick)
			codec.WriteCommand(w, &item.Commands[i])
			p.controlStream.Write(w.Bytes, true)
		}
	}
}

func (p *Peer) sendBodyCommands(item *scheduled) {
	for i := 0; i < len(item.BodyCommands) && p.Admitted(); i++ {
		w := &p.server.message
		w.Reset()
		w.Byte(byte(netcode.ControlBodyCommand))
		w.Int(item.tick)
		codec.WriteBodyCommand(w, &item.BodyCommands[i])
		p.controlStream.Write(w.Bytes, true)
	}
}

// resendCommands replaces the commands that the client knows of with its character's.
func (p *Peer) resendCommands() {
	p.controlStream.Write([]byte{byte(netcode.ControlClearCommands)}, true)
	for i := range p.server.scheduled {
		p.sendCommands(&p.server.scheduled[i])
	}
}

func (s *Server) sendEdits(peers []*Peer, tick int64, edits []world.Edit, inAdvance bool) (failed error) {
	for _, e := range edits {
		w := &s.message
		w.Reset()
		w.Byte(byte(netcode.ControlEdit))
		w.Int(tick)
		var err error
		if w.Bytes, err = e.AppendBinary(w.Bytes); err != nil {
			failed = errors.Join(failed, fmt.Errorf("rollback: the edit of piece %d cannot be sent to clients: %w", e.Body, err))
			continue
		}
		for _, p := range peers {
			if p.Admitted() {
				p.controlStream.Write(w.Bytes, inAdvance || e.Pose == nil)
			}
		}
	}
	return failed
}

// level is the world as clients are expected to have it when they join.
type level struct {
	digest uint64
	pieces []world.BodyID // in order
}

func levelOf(w *world.World) level {
	l := level{digest: netcode.LevelDigest(w)}
	for id := range w.Pieces(math.MaxInt64) {
		l.pieces = append(l.pieces, id)
	}
	return l
}

// editsUntil returns the fewest edits that make the level what a world is at a time.
func (l level) editsUntil(w *world.World, now mover.Time) (edits []world.Edit) {
	for _, id := range l.pieces {
		if _, exists := w.PoseAt(id, now); !exists {
			edits = append(edits, world.Edit{Body: id, Remove: true})
		}
	}
	for id, piece := range w.Pieces(now) {
		if _, known := slices.BinarySearch(l.pieces, id); !known {
			edits = append(edits, world.Edit{Body: id, Add: new(piece)})
		}
		if pose, _ := w.PoseAt(id, now); piece.Motion.Posed {
			edits = append(edits, world.Edit{Body: id, Pose: new(pose)})
		}
	}
	return edits
}

// sendInitialState tells a client that has just been admitted what it has missed. An edit that
// cannot be sent was reported when it was made.
func (p *Peer) sendInitialState() {
	s, only := p.server, []*Peer{p}
	_ = s.sendEdits(only, s.sim.Tick()-1, s.level.editsUntil(s.sim.World(), s.sim.Now()), false)
	p.sendMovedPieces()
	for _, item := range s.scheduled {
		_ = s.sendEdits(only, item.tick, item.Edits, true)
		p.sendBodyCommands(&item)
	}
	p.resendCommands()
}
