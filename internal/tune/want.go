package tune

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/compare"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/measure"
)

// tolerance is the share of a wish by which it may be missed.
const tolerance = 0.01

// Figure is one of compare's figures, in the user's set and in the tuned one. Null is for a set that
// cannot do the trial, and Note then says why.
type Figure struct {
	Key    string   `json:"key"`
	Unit   string   `json:"unit"`
	Before *float64 `json:"before"`
	After  *float64 `json:"after"`
	Note   string   `json:"note,omitempty"`
}

// Wish is a figure that was asked for.
type Wish struct {
	Figure
	Want float64 `json:"want"`
	Met  bool    `json:"met"`
}

func (w Wish) String() string { return w.Key + "=" + textfmt.Number(w.Want, 6) }

func parseWishes(texts []string) (wishes []Wish, err error) {
	metrics := compare.Metrics()
	keys := spelling.Names(metrics, func(m measure.Metric) string { return m.Key })
	for _, text := range texts {
		key, number, found := strings.Cut(text, "=")
		if !found {
			return nil, fmt.Errorf("--want %s has no figure; write it as in jump_height=120", spelling.Quote(text))
		}
		i := spelling.Match(strings.TrimSpace(key), keys)
		if i < 0 {
			return nil, fmt.Errorf("--want: compare has no figure %s; %s", spelling.Quote(key), spelling.Suggest(key, keys))
		}
		w := Wish{Figure: Figure{Key: keys[i], Unit: metrics[i].Unit}}
		w.Want, err = strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(number), w.Unit)), 64)
		if err != nil || !(w.Want >= 0 && w.Want <= 1e6) {
			return nil, fmt.Errorf("--want: %s is %s; give a number of %s from 0 to 1000000, with a point before any decimals", w.Key, spelling.Quote(number), w.Unit)
		}
		if slices.ContainsFunc(wishes, func(other Wish) bool { return other.Key == w.Key }) {
			return nil, fmt.Errorf("--want: %s is given twice; keep one", w.Key)
		}
		wishes = append(wishes, w)
	}
	return wishes, nil
}

// size is what a wish's error is a share of. One for next to nothing is met as nearly as it can be measured.
func (w Wish) size() float64 {
	if w.Unit == "s" {
		return max(w.Want, 0.1)
	}
	return max(w.Want, 5)
}

// errorOf is the share by which a value is off, when that is small. It grows as a logarithm.
func (w Wish) errorOf(value float64) float64 {
	floor := w.size() / 20
	return math.Log((max(value, 0)+floor)/(w.Want+floor)) * (w.Want + floor) / w.size()
}

func (w Wish) isMetBy(r measure.Result) bool {
	return r.Missing == "" && !r.AtLeast && math.Abs(r.Value-w.Want) <= tolerance*w.size()
}

func keysOf(wishes []Wish) []string {
	return spelling.Names(wishes, func(w Wish) string { return w.Key })
}

// figures measures the set with some numbers changed.
func (t *tuner) figures(changed []defs.Number, keys []string) (map[string]measure.Result, error) {
	loader := t.loader
	loader.Numbers = changed
	set, err := loader.LoadSet(t.Set)
	if err != nil {
		return nil, err
	}
	return compare.Measure(set, t.TickRate, keys...)
}

// searchFor returns the search for some wishes.
func (t *tuner) searchFor(wishes []Wish) *search {
	const enough, exact = tolerance / 3, tolerance / 20
	s, keys := t.newSearch(), keysOf(wishes)
	s.probes, s.enough, s.exact = []float64{0.04}, enough*enough, exact*exact
	s.useless = 2 * tolerance * tolerance * float64(len(wishes))
	s.errorsOf = func(changed []defs.Number) (errors []float64) {
		results, err := t.figures(changed, keys)
		for _, w := range wishes {
			if err != nil || results[w.Key].Missing != "" {
				return nil
			}
			errors = append(errors, w.errorOf(results[w.Key].Value))
		}
		return errors
	}
	return s
}

// solve returns the numbers that come nearest to some wishes, and whether they meet them all.
func (t *tuner) solve(wishes []Wish) (changed []defs.Number, met bool) {
	s := t.searchFor(wishes)
	changed = s.numbers(s.run().offsets)
	results, err := t.figures(changed, keysOf(wishes))
	return changed, err == nil && !slices.ContainsFunc(wishes, func(w Wish) bool { return !w.isMetBy(results[w.Key]) })
}

// sideFigures are quick to measure, and stand for the feel that no wish speaks of.
var sideFigures = strings.Fields("top_speed sprint_speed walk_speed time_to_top_speed stop_distance turn_time jump_height air_time air_steering crouch_speed")

// weighSideEffects makes the search reluctant to change a number that also changes what was not asked for.
// So a longer stop comes from the brakes, and not from the top speed.
func (t *tuner) weighSideEffects(wishes []Wish, before map[string]measure.Result) {
	var kept []Wish
	for _, key := range sideFigures {
		if r := before[key]; r.Missing == "" && r.Value > 0 && !slices.Contains(keysOf(wishes), key) {
			kept = append(kept, Wish{Figure: Figure{Key: key, Unit: "s"}, Want: r.Value})
		}
	}
	s := t.searchFor(kept)
	start := s.evaluate(make([]float64, len(s.variables)))
	for i, slope := range s.slopes(start, s.all(), s.probes[0]) {
		t.variables[i].reluctance *= math.Sqrt(0.1 + dot(slope, slope))
	}
}

func (t *tuner) want(wishes []Wish) error {
	every := spelling.Names(measure.Metrics(), func(m measure.Metric) string { return m.Key })
	every = append(every, keysOf(wishes)...)
	before, err := t.figures(nil, every)
	if err != nil {
		return err
	}
	t.weighSideEffects(wishes, before)
	changed := t.solveMost(wishes, before)
	after, err := t.figures(changed, every)
	t.report.setChanges(t.variables, changed)
	t.report.setFigures(wishes, before, after)
	return err
}

// solveMost notes the conflicts among wishes. It gives up the last wish of each, and meets the rest.
func (t *tuner) solveMost(wishes []Wish, before map[string]measure.Result) []defs.Number {
	giveUp := func(conflict ...Wish) {
		t.report.Conflicts, wishes = append(t.report.Conflicts, keysOf(conflict)), without(wishes, conflict[len(conflict)-1])
	}
	for _, w := range wishes {
		if before[w.Key].Missing != "" {
			giveUp(w)
		}
	}
	for len(wishes) > 0 {
		if changed, met := t.solve(wishes); met {
			return changed
		}
		giveUp(t.conflictAmong(wishes)...)
	}
	return nil
}

func without(wishes []Wish, w Wish) []Wish {
	return slices.DeleteFunc(slices.Clone(wishes), func(other Wish) bool { return other == w })
}

// conflictAmong is given wishes that cannot all be met. It leaves out each without which the rest still cannot.
func (t *tuner) conflictAmong(wishes []Wish) []Wish {
	for _, w := range wishes {
		rest := without(wishes, w)
		if len(rest) == 0 {
			break
		}
		if _, met := t.solve(rest); !met {
			wishes = rest
		}
	}
	return wishes
}
