package rollback

import (
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// inputBuffer holds a client's inputs on the server until their ticks come.
type inputBuffer struct {
	slots   []inputSlot // a ring, by tick, as short as the lead allows, so that it stays in the cache
	reach   int64       // how many ticks from the next an input may be
	late    int64
	missing int64 // the ticks from the next until this one have their inputs
	// Inputs are expected from the first tick that the client has named.
	expected bool
	first    int64

	last    inputSlot // the latest that was used
	sighted inputSlot // if that came without its sightings, the latest that had them
}

type inputSlot struct {
	tick   int64
	filled bool
	netcode.TickInput
	predicted predictedIDs // on the server
}

// slotOf returns a tick's slot in a ring. Ticks may be negative.
func slotOf[T any](ring []T, tick int64) *T {
	n := int64(len(ring))
	return &ring[(tick%n+n)%n]
}

func (s *inputSlot) holds(tick int64) bool { return s.filled && s.tick == tick }

// put keeps the first input that arrives for a tick, if that is not past. It returns false
// for a tick so far from the next that no honest client would name it.
func (b *inputBuffer) put(tick, next int64, in *netcode.TickInput, predicted *predictedIDs) bool {
	if tick < next-b.reach || tick >= next+b.reach {
		return false
	}
	if !b.expected {
		b.expected, b.first, b.missing = true, tick, next
	}
	if tick < next || tick < b.missing && in.View.Count <= 0 {
		return true
	}
	if tick-next >= int64(len(b.slots)) {
		b.grow(next, tick-next+1)
	}
	if slot := slotOf(b.slots, tick); !slot.holds(tick) {
		*slot = inputSlot{tick, true, *in, *predicted}
		b.missing = b.firstMissing(next)
	} else if slot.View.Count == netcode.SightingsOmitted {
		slot.View.Sightings = in.View.Sightings // their packet was overtaken
	}
	return true
}

func (b *inputBuffer) grow(next, size int64) {
	old := b.slots
	b.slots = make([]inputSlot, size)
	for i := range old {
		if old[i].filled && old[i].tick >= next {
			*slotOf(b.slots, old[i].tick) = old[i]
		}
	}
}

// dropFrom forgets the inputs that the client has taken back.
func (b *inputBuffer) dropFrom(tick int64) {
	b.missing = min(b.missing, tick)
	for i := range b.slots {
		b.slots[i].filled = b.slots[i].filled && b.slots[i].tick < tick
	}
}

// take returns a tick's input, or a guess.
func (b *inputBuffer) take(tick int64, match *netcode.Match) mover.Input {
	if slot := slotOf(b.slots, tick); slot.holds(tick) {
		if slot.View.Count == netcode.SightingsOmitted {
			b.sighted = *b.latestSighted()
		}
		b.last = *slot
	} else if b.expected && tick >= b.first {
		b.late++
	}
	return netcode.PredictInput(&b.last.Input, mover.Time(tick-b.last.tick)*match.Period)
}

// latestSighted returns the latest input that was used and came with its sightings.
func (b *inputBuffer) latestSighted() *inputSlot {
	if b.last.View.Count == netcode.SightingsOmitted {
		return &b.sighted
	}
	return &b.last
}

func (b *inputBuffer) firstMissing(tick int64) int64 {
	if b.expected {
		tick = max(tick, b.missing)
	}
	for slotOf(b.slots, tick).holds(tick) {
		tick++
	}
	return tick
}
