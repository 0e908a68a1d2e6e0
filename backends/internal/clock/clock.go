// Package clock converts between tick rates, a game's durations and simulation time.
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
