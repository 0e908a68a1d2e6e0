package state

import "github.com/footwork-go/footwork/mover/world"

// LongAgo is the age, in seconds, of something that has never happened.
const LongAgo = 1e9

// Stamp records when something happened. Zero means never.
type Stamp int64

// StampOf returns the stamp of something that happens now.
func StampOf(now world.Time) Stamp { return Stamp(now + 1) }

// Age returns the time since the stamp, which must be set.
func (s Stamp) Age(now world.Time) world.Time { return now + 1 - world.Time(s) }

// SecondsAgo returns the seconds since the stamp, or [LongAgo].
func (s Stamp) SecondsAgo(now world.Time) float64 {
	if s == 0 {
		return LongAgo
	}
	return s.Age(now).Seconds()
}
