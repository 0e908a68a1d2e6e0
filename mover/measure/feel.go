// Package measure measures how a set moves, by simulating short trials on levels that it
// makes for the purpose. It reads nothing from the set's settings but its size, so
// formulas, modifiers and custom modes all count.
package measure

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
)

// Profile is what was measured of one set.
type Profile struct {
	Figures map[string]Figure // by [Measure.Key]
	Curves  map[string]Curve  // by [Plot.Key]; none for a trial that the set cannot do
	// Settings are those in force for a character that stands still, so formulas count.
	Settings mover.Settings
	Faults   []string // that the set's formulas and modes reported
}

// Figure is one measured number, or the reason why there is none.
type Figure struct {
	Value float64
	// AtLeast says that the trial ended before the set's limit was found.
	AtLeast bool
	Missing string
}

// Curve is a line through points.
type Curve []Point

// Point is one point of a Curve.
type Point struct{ X, Y float64 }

// Take runs every trial on a set, with ticks of length dt.
func Take(set *mover.Set, dt mover.Time) (*Profile, error) {
	l := lab{set: set, dt: dt, Profile: Profile{Figures: map[string]Figure{}, Curves: map[string]Curve{}}}
	l.standOnLevel().Inspect(func(t *mover.Tick) { l.Settings = *t.Settings() })
	trials := []func(){l.run, l.gaits, l.stop, l.turn, l.jump, l.step, l.slope, l.gap, l.crouch, l.slide, l.swim, l.fly}
	for _, trial := range trials {
		trial()
	}
	slices.Sort(l.Faults)
	return &l.Profile, l.err
}

// lab holds a set under trial, and what later trials need of earlier ones.
type lab struct {
	Profile
	set *mover.Set
	dt  mover.Time
	err error

	running    spurt
	crouchMode mover.ModeName
	jumpLength float64
}

func (l *lab) note(key string, value float64) { l.noteAtLeast(key, value, false) }

// noteAtLeast rounds to a thousandth, below which a figure is only rounding.
func (l *lab) noteAtLeast(key string, value float64, atLeast bool) {
	l.Figures[key] = Figure{Value: math.Round(value*1000)/1000 + 0, AtLeast: atLeast}
}

func (l *lab) miss(why string, keys ...string) {
	for _, key := range keys {
		l.Figures[key] = Figure{Missing: why}
	}
}
