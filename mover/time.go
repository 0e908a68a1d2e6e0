package mover

import "github.com/footwork-go/footwork/mover/world"

// Time is a moment or a span of simulation time. It is an integer, so that a
// span lasts the same number of ticks whenever it starts.
type Time = world.Time

// Second is divisible by every usual tick rate.
const Second = world.Second

// Seconds returns the Time nearest to s seconds.
func Seconds(s float64) Time { return world.Seconds(s) }

// longAgo is the age, in seconds, of something that has never happened.
const longAgo = 1e9

// stamp records when something happened. Zero means never.
type stamp int64

func stampOf(now Time) stamp { return stamp(now + 1) }

// age returns the time since the stamp, which must be set.
func (s stamp) age(now Time) Time { return now + 1 - Time(s) }

func (s stamp) secondsAgo(now Time) float64 {
	if s == 0 {
		return longAgo
	}
	return s.age(now).Seconds()
}
