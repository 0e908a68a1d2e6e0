package mover

import "github.com/footwork-go/footwork/mover/world"

// Time is a moment or a span of simulation time. It is an integer, so that a
// span lasts the same number of ticks whenever it starts.
type Time = world.Time

// Second is divisible by every usual tick rate.
const Second = world.Second

// Seconds returns the Time nearest to s seconds.
func Seconds(s float64) Time { return world.Seconds(s) }
