// Package compare holds two sets side by side: what they measure, the settings in which
// they differ, and the same runs by each.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/measure"
)

// Comparison is two sets side by side. Each pair in it has the first set first.
type Comparison struct {
	Sets     [2]string `json:"sets"`
	TickRate float64   `json:"tick_rate"`
	Figures  []Figure  `json:"figures"`
	Settings []Setting `json:"settings"`
	Scenes   []*Scene  `json:"scenes"` // the lap of the course, then the user's
	Faults   []string  `json:"faults"`

	Designs  [2]*defs.Design     `json:"-"`
	Profiles [2]*measure.Profile `json:"-"`
}

// Sets loads and compares two sets, and runs the scenarios with each.
func Sets(ctx context.Context, loader defs.Loader, names [2]string, scenarios []string, tickRate float64) (*Comparison, error) {
	if !(tickRate >= 1 && tickRate <= 1000) {
		return nil, fmt.Errorf("--tick-rate is %g, but must be from 1 to 1000", tickRate)
	}
	c := &Comparison{TickRate: tickRate, Faults: []string{}}
	if err := c.load(loader, names); err != nil {
		return nil, err
	}
	for side, design := range c.Designs {
		var err error
		if c.Profiles[side], err = measure.Run(design.Set, tickRate); err != nil {
			return nil, err
		}
		c.Faults = append(c.Faults, c.Profiles[side].Faults...)
	}
	c.Settings = settingsOf(c.Designs, c.Profiles[0].Settings, c.Profiles[1].Settings)
	if err := c.runLaps(ctx, mover.Seconds(1/tickRate)); err != nil {
		return nil, err
	}
	c.Figures = figuresOf(c.Profiles)
	for _, name := range scenarios {
		if err := c.runScenario(ctx, loader, names, name); err != nil {
			return nil, err
		}
	}
	slices.Sort(c.Faults)
	c.Faults = slices.Compact(c.Faults)
	return c, nil
}

// Metrics lists the figures of a comparison: those of the trials, and then the times of the lap.
func Metrics() []measure.Metric {
	const group, method = "A lap of the course", "A driver heads straight for each waypoint in turn."
	metrics := measure.Metrics()
	for _, leg := range legs {
		metrics = append(metrics, measure.Metric{Key: "lap_" + leg.key, Group: group, Label: leg.label, Unit: "s", Method: method})
	}
	return append(metrics, measure.Metric{Key: "lap", Group: group, Label: "Whole lap", Unit: "s", Method: method})
}

// Measure gives one set's figures for some of the keys of [Metrics], and perhaps for others.
func Measure(set *mover.Set, tickRate float64, keys ...string) (map[string]measure.Result, error) {
	profile, err := measure.RunOnly(set, tickRate, keys...)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key, "lap") }) {
		return profile.Results, nil
	}
	course, err := defs.LoadLevel("course")
	if err != nil {
		return nil, err
	}
	l, err := newLap(set, course.NewWorld(), mover.Seconds(1/tickRate))
	if err != nil {
		return nil, err
	}
	for l.Next() { //nolint:revive // it does the work
	}
	l.record(profile.Results)
	return profile.Results, l.err
}

func (c *Comparison) load(loader defs.Loader, names [2]string) error {
	var errs [2]error
	for side, name := range names {
		c.Designs[side], errs[side] = loader.LoadDesign(name)
	}
	if errs[0] != nil && errs[1] != nil && errs[0].Error() != errs[1].Error() {
		return errors.Join(errs[:]...)
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	if c.Sets = [2]string{c.Designs[0].Set.Name(), c.Designs[1].Set.Name()}; c.Sets[0] == c.Sets[1] {
		c.Sets = names // such as old/hero.yaml and new/hero.yaml
	}
	return nil
}

// Summary says in a sentence what was measured.
func (c *Comparison) Summary() string {
	shown, differing := 0, 0
	for _, group := range c.Groups() {
		for _, f := range group.Figures {
			if shown++; f.Differs {
				differing++
			}
		}
	}
	return fmt.Sprintf("Simulated at %g Hz. They differ in %d of %d figures and in %s.", c.TickRate, differing, shown, textfmt.Count(len(c.Settings), "setting"))
}

func (c *Comparison) String() string {
	var rows [][]string
	for i, group := range c.Groups() {
		if i == 0 {
			rows = append(rows, []string{group.Name, "", c.Sets[0], c.Sets[1], "change"})
		} else {
			rows = append(rows, []string{group.Name})
		}
		for _, f := range group.Figures {
			rows = append(rows, []string{"  " + f.Label, f.Unit, f.Text(0), f.Text(1), f.Change()})
		}
	}
	if len(c.Settings) > 0 {
		rows = append(rows, nil, []string{"Settings that differ"})
	}
	for _, s := range c.Settings {
		rows = append(rows, []string{"  " + s.Name, s.Unit, s.Text(0), s.Text(1)})
	}
	var b strings.Builder
	b.WriteString(textfmt.Table("llrrr", rows) + "\n")
	for _, scene := range c.Scenes {
		b.WriteString(scene.String())
	}
	return b.String() + c.Summary() + "\n"
}
