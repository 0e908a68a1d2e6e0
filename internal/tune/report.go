package tune

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/measure"
)

// Report is what a search came to.
type Report struct {
	Set     string   `json:"set"`
	Out     string   `json:"out,omitempty"`
	Changes []Change `json:"changes"`
	// Text is the tuned set, as a file.
	Text string `json:"yaml"`

	Wishes []Wish `json:"wishes,omitempty"`
	// Conflicts has the keys of wishes that were not met together, though any fewer of them were.
	Conflicts [][]string `json:"conflicts,omitempty"`
	// SideEffects has the other figures that have changed.
	SideEffects []Figure `json:"side_effects,omitempty"`

	Match *Match `json:"match,omitempty"`
}

// Change is a number that was changed. Its name is the one that --vary takes.
type Change struct {
	Name string  `json:"name"`
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Formula, if not empty, is what the number multiplies.
	Formula string `json:"formula,omitempty"`

	number defs.Number
}

func (r *Report) setChanges(variables []variable, changed []defs.Number) {
	for _, n := range changed {
		if v := variables[slices.IndexFunc(variables, func(v variable) bool { return slices.Equal(v.Path, n.Path) })]; v.Value != n.Value {
			r.Changes = append(r.Changes, Change{v.name, v.Value, n.Value, n.Formula, n})
		}
	}
}

func newFigure(key, unit string, before, after measure.Result) Figure {
	f := Figure{Key: key, Unit: unit, Note: cmp.Or(after.Missing, before.Missing)}
	if before.Missing == "" {
		f.Before = &before.Value
	}
	if after.Missing == "" {
		f.After = &after.Value
	}
	if after.AtLeast {
		f.Note = "at least"
	}
	return f
}

func (r *Report) setFigures(wishes []Wish, before, after map[string]measure.Result) {
	for _, w := range wishes {
		w.Figure, w.Met = newFigure(w.Key, w.Unit, before[w.Key], after[w.Key]), w.isMetBy(after[w.Key])
		r.Wishes = append(r.Wishes, w)
	}
	for _, m := range measure.Metrics() {
		was, now := before[m.Key], after[m.Key]
		repeats := m.UsuallyEquals != "" && now == after[m.UsuallyEquals]
		if !repeats && !slices.Contains(keysOf(wishes), m.Key) && (was.Missing != now.Missing || math.Abs(now.Value-was.Value) > tolerance*was.Value) {
			r.SideEffects = append(r.SideEffects, newFigure(m.Key, m.Unit, was, now))
		}
	}
}

// yaml returns a set that extends another with the changes.
func (r *Report) yaml(base string) string {
	var b strings.Builder
	if r.Match != nil {
		fmt.Fprintf(&b, "# Fitted by footwork tune to %s, which it follows within %s cm.\n", textfmt.YAML(r.Match.Trace), textfmt.Number(max(math.Ceil(100*r.Match.After.Max), 1)/100, 2))
	} else if b.WriteString("# Tuned by footwork tune for " + r.wished(keysOf(r.Wishes)) + ".\n"); r.Err() != nil {
		b.WriteString("# It does not meet them all.\n")
	}
	fmt.Fprintf(&b, "version: 1\nextends: %s\n", textfmt.YAML(base))
	var last []string
	for _, c := range r.Changes { // those with a key in common are side by side
		path := c.number.Path
		for depth, key := range path {
			if depth >= len(last) || !slices.Equal(last[:depth+1], path[:depth+1]) {
				b.WriteString("\n" + strings.Repeat("  ", depth) + textfmt.YAML(key) + ":")
			}
		}
		if last = path; c.Formula != "" {
			fmt.Fprintf(&b, " %q", c.number.Text())
		} else {
			fmt.Fprintf(&b, " %s     # was %s", c.number.Text(), strconv.FormatFloat(c.From, 'f', -1, 64))
		}
	}
	return strings.TrimSuffix(b.String(), "\n") + "\n"
}

// wished lists the wishes of some keys.
func (r *Report) wished(keys []string) string {
	var texts []string
	for _, w := range r.Wishes {
		if slices.Contains(keys, w.Key) {
			texts = append(texts, w.String())
		}
	}
	if last := len(texts) - 1; last > 0 {
		return strings.Join(texts[:last], ", ") + " and " + texts[last]
	}
	return strings.Join(texts, "")
}

func (f Figure) text(value *float64) string {
	if value == nil {
		return f.Note
	} else if f.Unit == "s" {
		return textfmt.Fixed(*value, 3)
	}
	return textfmt.Fixed(*value, 1)
}

func (r *Report) String() string {
	var rows [][]string
	if r.Match != nil {
		m := r.Match
		rows = append(rows, []string{"Error", "", "before", "after"},
			[]string{"  Root mean square", "cm", textfmt.Fixed(m.Before.RMS, 2), textfmt.Fixed(m.After.RMS, 2)},
			[]string{"  Largest", "cm", textfmt.Fixed(m.Before.Max, 2), textfmt.Fixed(m.After.Max, 2)})
	} else {
		rows = append(rows, []string{"Wishes", "", "before", "after", "wanted"})
	}
	for _, w := range r.Wishes {
		rows = append(rows, []string{"  " + w.Key, w.Unit, w.text(w.Before), w.text(w.After), w.text(&w.Want), map[bool]string{true: "met", false: "NOT MET"}[w.Met]})
	}
	for i, f := range r.SideEffects {
		if i == 0 {
			rows = append(rows, []string{"Figures that change with them"})
		}
		rows = append(rows, []string{"  " + f.Key, f.Unit, f.text(f.Before), f.text(f.After)})
	}
	text := textfmt.Table("llrrrl", rows) + "\n"
	if r.Match != nil {
		text += r.Match.Summary() + "\n\n"
	}
	if r.Out != "" {
		text += textfmt.Sanitize(r.Out) + " now holds:\n\n"
	}
	return text + r.Text
}

// Summary says in a sentence or two what was compared.
func (m *Match) Summary() string {
	text := fmt.Sprintf("Over %s, the largest error that is left is %s cm, at %s s.", textfmt.Count(m.Rows, "row"), textfmt.Fixed(m.After.Max, 2), textfmt.Number(m.After.MaxAt, 2))
	if m.LeftOut > 0 {
		text += " Left out: " + textfmt.Count(m.LeftOut, "row") + " before or after the scenario."
	}
	if m.Shift != [3]float64{} {
		text += " The trace starts elsewhere, and was moved by " + textfmt.Value(geom.FromMGL(m.Shift)) + "."
	}
	return text
}

// Err is a failure that names the conflicts, if a wish is not met.
func (r *Report) Err() error {
	var lines []string
	for _, keys := range r.Conflicts {
		w := r.Wishes[slices.IndexFunc(r.Wishes, func(w Wish) bool { return w.Key == keys[0] })]
		switch {
		case len(keys) > 1:
			lines = append(lines, r.wished(keys)+" conflict: no numbers were found that meet them together, though one fewer can be met")
		case w.Before == nil:
			lines = append(lines, fmt.Sprintf("%s cannot be met: compare has no such figure for this set (%s)", w, w.Note))
		default:
			lines = append(lines, w.String()+" cannot be met, even alone, by the numbers that may vary")
		}
	}
	if lines == nil {
		return nil
	}
	return exit.Failf("%s", strings.Join(lines, "\n"))
}
