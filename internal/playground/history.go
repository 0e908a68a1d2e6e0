package playground

import (
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// ticksKept is how far back play can be scrubbed.
const ticksKept = 30 * tickRate

// tickRecord is one tick of play.
type tickRecord struct {
	frame frame
	// shown is the player on the screen, and authoritative the one that counts. They differ
	// only behind a network.
	shown, authoritative savedCharacter
	ghost                savedCharacter
	// bodies are those that count, and ghostBodies the copies that the ghost pushes.
	bodies, ghostBodies savedBodies
	level               *defs.Level
	// played and commands are what the player did in this tick. Active says that there was something, or that the character moved.
	played   controls
	commands []command
	active   bool
	// spawn is set if the player has just been made from it.
	spawn *mover.Spawn
	// intervened says that more than input led here: a restart, an edit or a command.
	intervened bool
	// restarts counts restarts, across which nothing is drawn as motion.
	restarts int64
}

// history is the latest records, which are numbered by the page's tick, and the one that is shown.
type history struct {
	records []*tickRecord
	cursor  int
}

func (h *history) now() *tickRecord { return h.records[h.cursor] }

func (h *history) oldest() int64 { return h.records[0].frame.Sample.Tick }

func (h *history) newest() int64 { return h.oldest() + int64(len(h.records)) - 1 }

func (h *history) shown() int64 { return h.now().frame.Sample.Tick }

func (h *history) index(tick int64) int { return int(tick - h.oldest()) }

func (h *history) inPast() bool { return h.cursor < len(h.records)-1 }

// add puts a record after the one that is shown, in place of any that were there.
func (h *history) add(m *tickRecord) {
	if len(h.records) > 0 {
		m.frame.Sample.Tick = h.now().frame.Sample.Tick + 1
		h.records = h.records[max(h.cursor+1-ticksKept, 0) : h.cursor+1]
	}
	h.records, h.cursor = append(h.records, m), len(h.records)
}

func (h *history) seek(tick float64) {
	h.cursor = int(min(max(tick-float64(h.oldest()), 0), float64(len(h.records)-1)))
}

// savableRange returns the records up to the one shown that input alone leads through.
func (h *history) savableRange() []*tickRecord {
	first := h.cursor
	for first > 0 && !h.records[first].intervened && h.records[first].authoritative.tick == h.records[first-1].authoritative.tick+1 {
		first--
	}
	return h.records[first : h.cursor+1]
}
