package playground

import (
	"github.com/footwork-go/footwork/mover"
)

// ticksKept is how far back play can be scrubbed.
const ticksKept = 30 * tickRate

// moment is one tick of play.
type moment struct {
	frame frame
	// shown is the player on the screen, and truth the one that counts. They differ
	// only behind a network.
	shown, truth standing
	ghost        standing
	// spawn is set if the player has just been made from it.
	spawn *mover.Spawn
	// meddled says that more than input led here: a restart, an edit or a command.
	meddled bool
	// leaps counts restarts, across which nothing is drawn as motion.
	leaps int64
}

// history is the latest moments, which are numbered by the page's tick, and the one that is shown.
type history struct {
	moments []*moment
	cursor  int
}

func (h *history) now() *moment { return h.moments[h.cursor] }

func (h *history) oldest() int64 { return h.moments[0].frame.Sample.Tick }

func (h *history) newest() int64 { return h.oldest() + int64(len(h.moments)) - 1 }

func (h *history) inPast() bool { return h.cursor < len(h.moments)-1 }

// add puts a moment after the one that is shown, in place of any that were there.
func (h *history) add(m *moment) {
	if len(h.moments) > 0 {
		m.frame.Sample.Tick = h.now().frame.Sample.Tick + 1
		h.moments = h.moments[max(h.cursor+1-ticksKept, 0) : h.cursor+1]
	}
	h.moments, h.cursor = append(h.moments, m), len(h.moments)
}

func (h *history) seek(tick float64) {
	h.cursor = int(min(max(tick-float64(h.oldest()), 0), float64(len(h.moments)-1)))
}

// take returns the moments up to the one shown that input alone leads through.
func (h *history) take() []*moment {
	first := h.cursor
	for first > 0 && !h.moments[first].meddled && h.moments[first].truth.tick == h.moments[first-1].truth.tick+1 {
		first--
	}
	return h.moments[first : h.cursor+1]
}
