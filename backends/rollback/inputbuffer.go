package rollback

import (
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// inputBuffer holds a client's inputs on the server until their ticks come.
type inputBuffer struct {
	slots []inputSlot // a ring, by tick
	last  inputSlot   // the latest that was used
	late  int64
	// Inputs are expected from the first tick that the client has named.
	expected bool
	first    int64
}

type inputSlot struct {
	tick    int64
	filled  bool
	input   mover.Input
	viewLag mover.Time
}

// slotOf returns a tick's slot in a ring. Ticks may be negative.
func slotOf[T any](ring []T, tick int64) *T {
	n := int64(len(ring))
	return &ring[(tick%n+n)%n]
}

func (s *inputSlot) holds(tick int64) bool { return s.filled && s.tick == tick }

// put keeps the first input that arrives for a tick, if that is not past. It returns false
// for a tick so far from the next that no honest client would name it.
func (b *inputBuffer) put(tick, next int64, in *mover.Input, viewLag mover.Time) bool {
	if n := int64(len(b.slots)); tick < next-n || tick >= next+n {
		return false
	}
	if !b.expected {
		b.expected, b.first = true, tick
	}
	if slot := slotOf(b.slots, tick); tick >= next && !slot.holds(tick) {
		*slot = inputSlot{tick, true, *in, viewLag}
	}
	return true
}

// take returns a tick's input, or a guess.
func (b *inputBuffer) take(tick int64, match *netcode.Match) mover.Input {
	if slot := slotOf(b.slots, tick); slot.holds(tick) {
		b.last = *slot
	} else if b.expected && tick >= b.first {
		b.late++
	}
	return netcode.PredictInput(&b.last.input, mover.Time(tick-b.last.tick)*match.Period)
}

func (b *inputBuffer) firstMissing(tick int64) int64 {
	for slotOf(b.slots, tick).holds(tick) {
		tick++
	}
	return tick
}
