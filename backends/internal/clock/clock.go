// Package clock has what the liaisons share: turning a game's frame times into
// whole ticks, and drawing characters between two of them.
package clock

import (
	"cmp"
	"fmt"
	"time"

	"github.com/footwork-go/footwork/mover"
)

// The tick rates that a liaison accepts, in ticks a second.
const (
	MinRate     = 1
	MaxRate     = 1000
	DefaultRate = 60
)

// Period returns the length of a tick at a rate. Zero stands for [DefaultRate].
func Period(rate float64) (mover.Time, error) {
	rate = cmp.Or(rate, DefaultRate)
	if !(rate >= MinRate && rate <= MaxRate) {
		return 0, fmt.Errorf("a tick rate of %g cannot be used; it must be from %d to %d a second", rate, MinRate, MaxRate)
	}
	return mover.Seconds(1 / rate), nil
}

// Time returns the simulation time nearest to a duration, so that time.Second/60 is
// exactly one tick at 60 Hz. A negative duration, from a clock that was set back, is 0.
func Time(d time.Duration) mover.Time {
	const second = mover.Time(time.Second)
	whole, part := mover.Time(max(d, 0))/second, mover.Time(max(d, 0))%second
	return whole*mover.Second + (part*mover.Second+second/2)/second
}

// Duration returns the duration nearest to a span of simulation time that is not
// negative. [Time] gives the same span back.
func Duration(t mover.Time) time.Duration {
	const second = mover.Time(time.Second)
	return time.Duration(t/mover.Second*second + (t%mover.Second*second+mover.Second/2)/mover.Second)
}

// Accumulator cuts the time that passes into ticks.
type Accumulator struct {
	Period mover.Time
	// Remainder is the time that has passed since the latest tick was due.
	Remainder mover.Time
}

// Add returns how many ticks have come due, up to most, and how many more were given up.
// Only whole ticks are given up, so what is drawn between two never goes back.
func (a *Accumulator) Add(elapsed mover.Time, most int) (due int, dropped int64) {
	a.Remainder += elapsed
	ticks := int64(a.Remainder / a.Period)
	a.Remainder %= a.Period
	dropped = max(ticks-int64(most), 0)
	return int(ticks - dropped), dropped
}

// Alpha returns how much of the next tick's time has passed, from 0 to below 1.
func (a *Accumulator) Alpha() float64 { return float64(a.Remainder) / float64(a.Period) }
