// Package measure tells how a set feels, in numbers: its top speed, stop distance, jump
// height, tallest step and so on. They are what footwork compare prints.
//
// [Run] returns a set's [Profile]. [Metrics] and [Plots] say what is in one.
//
// Every number comes from simulating a short trial on a level made for it. Nothing is read
// from the set's settings but its size, so formulas, modifiers and custom modes all count.
// Times fall between ticks, but for a slide's. The same set and tick rate give the same profile.
package measure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/mover"
)

// Profile is what was measured of one set.
type Profile struct {
	Results map[string]Result // by [Metric.Key]
	Curves  map[string]Curve  // by [Plot.Key]; none for a trial that the set cannot do
	// Settings are those in force for a character that stands still, so formulas count.
	Settings mover.Settings
	Faults   []string // that the set's formulas and modes reported
}

// Result is one measured number, or the reason why there is none.
type Result struct {
	Value float64
	// AtLeast says that the trial ended before the set's limit was found.
	AtLeast bool
	// Missing, if not empty, says why the set cannot do the trial.
	Missing string
}

// Curve is a line through points.
type Curve []Point

// Point is one point of a Curve.
type Point struct{ X, Y float64 }

// Run runs every trial on a set, at a tick rate from 1 to 1000 a second.
func Run(set *mover.Set, tickRate float64) (*Profile, error) {
	var keys []string
	for _, m := range Metrics() {
		keys = append(keys, m.Key)
	}
	return RunOnly(set, tickRate, keys...)
}

// RunOnly is [Run] with only the trials that it takes to measure the metrics of some keys.
func RunOnly(set *mover.Set, tickRate float64, keys ...string) (*Profile, error) {
	if !(tickRate >= 1 && tickRate <= 1000) {
		return nil, fmt.Errorf("measure: a tick rate of %g cannot be used; it must be from 1 to 1000 a second", tickRate)
	}
	s := suite{set: set, dt: mover.Seconds(1 / tickRate), Profile: Profile{Results: map[string]Result{}, Curves: map[string]Curve{}}}
	s.standOnLevel().Inspect(func(t *mover.Tick) { s.Settings = *t.Settings() })
	s.run()
	for _, trial := range []struct {
		run  func()
		keys string // that it measures, or that later trials measure with its help
	}{
		{s.gaits, "sprint_speed walk_speed"},
		{s.stop, "stop_distance"},
		{s.turn, "turn_distance turn_time"},
		{s.jump, "jump_height tap_jump_height jump_length time_to_apex air_time air_steering highest_ledge widest_gap"},
		{s.step, "tallest_step"},
		{s.slope, "steepest_slope"},
		{s.ledge, "highest_ledge"},
		{s.gap, "widest_gap"},
		{s.crouch, "crouch_speed crouch_height slide_distance slide_time"},
		{s.slide, "slide_distance slide_time"},
		{s.swim, "swim_speed time_to_swim_speed"},
		{s.fly, "fly_speed time_to_fly_speed"},
	} {
		if slices.ContainsFunc(strings.Fields(trial.keys), func(key string) bool { return slices.Contains(keys, key) }) {
			trial.run()
		}
	}
	slices.Sort(s.Faults)
	return &s.Profile, s.err
}

// suite holds a set under trial, and what later trials need of earlier ones.
type suite struct {
	Profile
	set *mover.Set
	dt  mover.Time
	err error

	running    accelerationRun
	crouchMode mover.ModeName
	jumpLength float64
}

func (s *suite) record(key string, value float64) { s.recordAtLeast(key, value, false) }

// recordAtLeast rounds to a thousandth, below which a result is only rounding.
func (s *suite) recordAtLeast(key string, value float64, atLeast bool) {
	s.Results[key] = Result{Value: math.Round(value*1000)/1000 + 0, AtLeast: atLeast}
}

func (s *suite) skip(why string, keys ...string) {
	for _, key := range keys {
		s.Results[key] = Result{Missing: why}
	}
}
