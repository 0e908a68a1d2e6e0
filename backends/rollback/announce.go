package rollback

import (
	"slices"
	"sort"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// announceEvents tells each client all that has happened to its own character. What it would see and
// hear of the others is kept until its next snapshot.
func (s *Server) announceEvents() {
	shown := slotOf(s.shown, s.shownUntil)
	s.message.Reset()
	shown.blocks.Reset()
	s.announced, shown.events, s.shownUntil = s.announced[:0], shown.events[:0], s.shownUntil+1
	for e := range s.sim.Events() {
		start := len(s.message.Bytes)
		s.message.Byte(byte(netcode.ControlEvent))
		s.match.WriteEvent(&s.message, &e)
		broadcast := netcode.IsBroadcast(e.Kind)
		if s.announced = append(s.announced, announcement{e, broadcast, start, len(s.message.Bytes)}); broadcast {
			from := len(shown.blocks.Bytes)
			shown.blocks.Block(s.message.Bytes[start+1:])
			shown.events = append(shown.events, shownEvent{e.Character, byteRange{int32(from), int32(len(shown.blocks.Bytes))}})
		}
	}
	for _, p := range s.peers {
		first := sort.Search(len(s.announced), func(i int) bool { return s.announced[i].Character >= p.character })
		for i := first; i < len(s.announced) && s.announced[i].Character == p.character && p.Admitted(); i++ {
			p.sendOwnEvent(&s.announced[i])
		}
	}
}

func (p *Peer) sendOwnEvent(e *announcement) {
	s := p.server
	message := s.message.Bytes[e.start:e.end]
	if netcode.EventsAlike(&e.Event, &p.lastEvent) {
		s.repeated.Reset()
		s.repeated.Byte(byte(netcode.ControlEventAgain))
		netcode.WriteEventAgain(&s.repeated, &e.Event, &p.lastEvent)
		message = s.repeated.Bytes
	}
	p.lastEvent = e.Event
	p.controlStream.Write(message, e.shown && s.watch.now < p.lossyUntil)
}

// announcement is an event that has been encoded.
type announcement struct {
	mover.Event
	shown      bool
	start, end int
}

// shownEvents are those of a tick that others may see or hear.
type shownEvents struct {
	events []shownEvent
	blocks wire.Writer
}

type shownEvent struct {
	character mover.ID
	byteRange
}

// sendShownEvents tells the client what has happened to those in its view. It must come before the view or the character changes.
func (p *Peer) sendShownEvents() {
	s, blocks := p.server, p.server.blocks[:0]
	for tick := max(p.shownUntil, s.shownUntil-int64(len(s.shown))); tick < s.shownUntil; tick++ {
		shown := slotOf(s.shown, tick)
		s.likely = slices.Grow(s.likely[:0], len(shown.events))[:len(shown.events)]
		n := 0
		for _, e := range shown.events { // with no branch, which would often be guessed wrong
			s.likely[n] = e
			n += p.relevancy.filter.count(e.character)
		}
		for _, e := range s.likely[:n] {
			if e.character != p.character && p.sees(e.character) {
				blocks = appendRange(blocks, shown.blocks.Bytes, e.byteRange)
			}
		}
	}
	p.eventStream.WriteBlocks(blocks)
	p.shownUntil, s.blocks = s.shownUntil, blocks
}
