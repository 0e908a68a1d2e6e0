package tune

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// A trace needs minSamples rows, and is thinned to about maxFitted for the search.
	minSamples, maxFitted = 5, 3000
	// maxMatchTicks caps a scenario, which is run some thousand times.
	maxMatchTicks = 100_000
)

// Match is how near a set's path lies to a trace.
type Match struct {
	Trace   string `json:"trace"`
	Rows    int    `json:"rows"`
	LeftOut int    `json:"rows_outside_scenario"`
	// Shift was added to the trace, whose origin was not the scenario's.
	Shift  [3]float64 `json:"shift"`
	Before Error      `json:"before"`
	After  Error      `json:"after"`

	Recorded []Sample     `json:"-"` // shifted
	World    *world.World `json:"-"`
	// HalfHeight is how far the feet are under the positions.
	HalfHeight float64 `json:"-"`
}

// Error is the distance between a path and a trace, in cm.
type Error struct {
	RMS   float64 `json:"rms"`
	Max   float64 `json:"max"`
	MaxAt float64 `json:"max_at"` // in seconds

	Path []Sample `json:"-"` // at the trace's times
}

// matcher plays a scenario with one set after another.
type matcher struct {
	*tuner
	scenario *defs.Scenario
	bundle   []byte
	shifts   bool // the trace has another origin
}

func (t *tuner) match() error {
	loader := t.loader
	loader.ScenarioSet = t.Set
	s, err := loader.LoadScenario(t.Scenario)
	if err != nil {
		return err
	} else if err := t.checkOutputs(s.Files); err != nil {
		return err
	} else if s.Ticks > maxMatchTicks {
		return fmt.Errorf("%s has %d ticks, but --match takes at most %d; a run of 10 to 30 s is enough", t.Scenario, s.Ticks, maxMatchTicks)
	}
	m := &matcher{tuner: t, scenario: s, bundle: s.Characters[0].Design.Bundle()}
	result := &Match{Trace: t.Match, World: s.Level.NewWorld(), HalfHeight: s.Characters[0].Design.Set.Shape().Half.Z}
	trace, err := m.readTrace(result)
	if err != nil {
		return err
	}
	before, err := m.play(nil, trace)
	if err != nil {
		return err
	}
	m.shifts = before[0].Position.Distance(trace[0].Position) > 1
	m.warnOfAxes(trace, before)

	changed := m.solve(thinned(trace))
	after, err := m.play(changed, trace)
	if err != nil {
		return err
	}
	shift := m.shift(trace, after)
	for _, sample := range trace {
		result.Recorded = append(result.Recorded, Sample{sample.Time, sample.Position.Add(shift)})
	}
	result.Shift, result.Before, result.After = shift.MGL(), errorOf(result.Recorded, before), errorOf(result.Recorded, after)
	t.report.setChanges(t.variables, changed)
	t.report.Match = result
	return nil
}

// readTrace returns the rows that lie within the scenario, in its time and axes.
func (m *matcher) readTrace(result *Match) ([]Sample, error) {
	all, err := readTrace(m.Match, m.scenario.Characters[0].Name)
	if err != nil {
		return nil, err
	}
	step := m.scenario.Step.Seconds()
	var within []Sample
	for _, sample := range all {
		if m.Axes == "unreal" {
			sample.Position.Y = -sample.Position.Y
		}
		if sample.Time -= m.TimeZero; sample.Time > -step/2 && sample.Time < (float64(m.scenario.Ticks)+0.5)*step {
			within = append(within, sample)
		}
	}
	if result.Rows, result.LeftOut = len(within), len(all)-len(within); len(within) < minSamples {
		return nil, fmt.Errorf("%s: its times run from %g to %g s, and only %s within the %s s of %s; if the scenario starts later on the trace's clock, say when with --time-zero",
			m.Match, all[0].Time, all[len(all)-1].Time, textfmt.Count(len(within), "row")+" fell", textfmt.Number(float64(m.scenario.Ticks)*step, 3), m.Scenario)
	}
	return within, nil
}

func thinned(trace []Sample) (fewer []Sample) {
	for i := 0; i < len(trace); i += 1 + len(trace)/maxFitted {
		fewer = append(fewer, trace[i])
	}
	return fewer
}

// play runs the scenario with some numbers changed, and returns its first character's path at a trace's times.
func (m *matcher) play(changed []defs.Number, trace []Sample) ([]Sample, error) {
	loader := m.loader
	loader.Numbers = changed
	set, err := loader.LoadSetFor(m.Set, m.bundle)
	if err != nil {
		return nil, err
	}
	s, design := *m.scenario, *m.scenario.Characters[0].Design
	design.Set, s.Characters = set, slices.Clone(s.Characters)
	for i := range s.Characters {
		s.Characters[i].Design, s.Characters[i].Expect = &design, nil
	}
	run, err := scenario.Start(&s, scenario.Options{})
	if err != nil {
		return nil, err
	}
	var ticks []geom.Vec3
	for more := true; more; more = run.Next() {
		ticks = append(ticks, run.Position(0))
	}
	if _, err := run.Finish(); err != nil || len(ticks) < 2 {
		return nil, errors.Join(err, fmt.Errorf("%s has no tick to compare", m.Scenario))
	}
	path := make([]Sample, len(trace))
	for i, sample := range trace {
		at := geom.Clamp(sample.Time/s.Step.Seconds(), 0, float64(len(ticks)-1))
		tick := min(int(at), len(ticks)-2)
		path[i] = Sample{sample.Time, ticks[tick].Lerp(ticks[tick+1], at-float64(tick))}
	}
	return path, nil
}

// solve fits the whole trace. If that ends far off, as when a jump comes that the trace lacks, it
// fits the start, and then ever more.
func (m *matcher) solve(trace []Sample) []defs.Number {
	const far, stages = 1, 6 // cm
	// Where a trace cannot tell a setting from one that multiplies it, the plain one is the likelier.
	for i, v := range m.variables {
		if strings.HasSuffix(v.name, "_factor") || strings.HasSuffix(v.name, "_multiplier") {
			m.variables[i].reluctance *= 3
		}
	}
	whole := m.searchFor(trace)
	best, at := whole.run(), point{offsets: make([]float64, len(m.variables))}
	for stage := 1; best.cost > far*far && stage <= stages; stage++ {
		part := m.searchFor(trace[:max(len(trace)*stage/stages, min(len(trace), minSamples))])
		if at = part.evaluate(at.offsets); at.errors == nil {
			break
		}
		if at = part.prune(part.grow(at)); stage == stages && at.cost < 0.9*best.cost {
			best = at
		}
	}
	return whole.numbers(best.offsets)
}

// shift returns what lays a trace best over a path, if the two have different origins.
func (m *matcher) shift(trace, path []Sample) (sum geom.Vec3) {
	for i := 0; m.shifts && i < len(trace); i++ {
		sum = sum.Add(path[i].Position.Sub(trace[i].Position))
	}
	return sum.Scale(1 / float64(len(trace)))
}

// searchFor judges a path mostly by how it moves in each short while. Its place counts for less, since
// one early fault puts all the rest of a path out of place.
func (m *matcher) searchFor(trace []Sample) *search {
	const (
		while, placeWeight = 0.25, 0.2
		enough, exact      = 0.001, 0.0001 // cm
	)
	s := m.newSearch()
	s.probes, s.enough, s.exact = []float64{0.02, 0.0005}, enough*enough, exact*exact
	s.useless = math.Inf(1)
	s.errorsOf = func(changed []defs.Number) (errors []float64) {
		path, err := m.play(changed, trace)
		if err != nil {
			return nil
		}
		shift, mean, earlier := m.shift(trace, path), 1/math.Sqrt(float64(len(trace))), 0
		off := func(i int) geom.Vec3 { return path[i].Position.Sub(trace[i].Position).Sub(shift).Scale(mean) }
		for i := range trace {
			for earlier+1 < i && trace[i].Time-trace[earlier+1].Time >= while {
				earlier++
			}
			motion, place := off(i).Sub(off(earlier)), off(i).Scale(placeWeight)
			errors = append(errors, motion.X, motion.Y, motion.Z, place.X, place.Y, place.Z)
		}
		return errors
	}
	return s
}

func errorOf(trace, path []Sample) Error {
	e := Error{Path: path}
	for i := range trace {
		distance := trace[i].Position.Distance(path[i].Position)
		if e.RMS += distance * distance / float64(len(trace)); distance > e.Max {
			e.Max, e.MaxAt = distance, trace[i].Time
		}
	}
	e.RMS = math.Sqrt(e.RMS)
	return e
}

// warnOfAxes tells of a trace that is mirrored or in other units, which no setting should be made to fit.
func (m *matcher) warnOfAxes(trace, path []Sample) {
	var alike, recorded, simulated float64
	for i := 1; i < len(trace); i++ {
		a, b := trace[i].Position.Sub(trace[i-1].Position), path[i].Position.Sub(path[i-1].Position)
		alike, recorded, simulated = alike+a.Y*math.Copysign(min(math.Abs(b.Y), 1), b.Y), recorded+a.Len(), simulated+b.Len()
	}
	if alike < -10 {
		other := map[string]string{"unreal": "footwork", "footwork": "unreal"}[m.Axes]
		m.warn("%s: warning: along Y it goes the other way from the scenario; try --axes %s", m.Match, other)
	}
	if recorded < simulated/20 {
		m.warn("%s: warning: it covers %.3g cm where the scenario covers %.0f; if it is in metres, head the columns as in position.x (m)", m.Match, recorded, simulated)
	}
}
