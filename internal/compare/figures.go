package compare

import (
	"math"
	"reflect"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/measure"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/world"
)

// Figure is one measure of both sets.
type Figure struct {
	Key    string `json:"key"`
	Group  string `json:"group"`
	Label  string `json:"label"`
	Unit   string `json:"unit"`
	Method string `json:"method"`
	// Values has null for a set that cannot do the trial. Its note then says why; the
	// note "at least" marks a trial that ended before the set's limit was found.
	Values  [2]*float64 `json:"values"`
	Notes   [2]string   `json:"notes"`
	Differs bool        `json:"differs"`

	repeats bool // another figure, in both sets
}

const atLeast = "at least"

func figuresOf(profiles [2]*measure.Profile) (figures []Figure) {
	for _, m := range Metrics() {
		f := Figure{Key: m.Key, Group: m.Group, Label: m.Label, Unit: m.Unit, Method: m.Method, repeats: m.UsuallyEquals != ""}
		for i, p := range profiles {
			result := p.Results[m.Key]
			if f.Notes[i] = result.Missing; result.Missing == "" {
				f.Values[i] = &result.Value
			}
			if result.AtLeast {
				f.Notes[i] = atLeast
			}
			f.repeats = f.repeats && result == p.Results[m.UsuallyEquals]
		}
		f.markDifference()
		figures = append(figures, f)
	}
	return figures
}

// markDifference marks a difference that is large enough to show.
func (f *Figure) markDifference() {
	f.Differs = f.Text(0) != f.Text(1) && (f.Values[0] != nil || f.Values[1] != nil)
}

// Text writes the figure of one side, without its unit.
func (f Figure) Text(side int) string {
	if f.Values[side] == nil {
		return f.Notes[side]
	}
	text := textfmt.Fixed(*f.Values[side], 1)
	switch f.Unit {
	case "s":
		text = textfmt.Fixed(*f.Values[side], 2)
	case "B/s":
		text = textfmt.Fixed(*f.Values[side], 0)
	}
	if f.Notes[side] == atLeast {
		return "≥ " + text
	}
	return text
}

// Change says how the first set differs from the second. It is empty if they do not.
func (f Figure) Change() string {
	switch {
	case !f.Differs:
		return ""
	case f.Notes != [2]string{} || *f.Values[1] <= 0:
		return "differs"
	}
	percent, sign := 100*(*f.Values[0] / *f.Values[1] - 1), "+"
	if percent < 0 {
		sign = "-"
	}
	switch percent = math.Abs(percent); {
	case percent >= 200:
		return "×" + textfmt.Number(percent/100+1, 1)
	case percent < 0.1:
		return sign + "<0.1%"
	case percent < 1:
		return sign + textfmt.Fixed(percent, 1) + "%"
	}
	return sign + textfmt.Fixed(percent, 0) + "%"
}

// Group is the figures under one heading.
type Group struct {
	Name    string
	Figures []Figure
}

// Groups returns the figures that are worth showing, under their headings.
func (c *Comparison) Groups() (groups []Group) {
	for _, f := range c.Figures {
		if len(groups) == 0 || groups[len(groups)-1].Name != f.Group {
			groups = append(groups, Group{Name: f.Group})
		}
		if last := &groups[len(groups)-1]; !f.repeats {
			last.Figures = append(last.Figures, f)
		}
	}
	return groups
}

// Setting is a setting in which the sets differ.
type Setting struct {
	Name string `json:"name"`
	Unit string `json:"unit"`
	Help string `json:"-"`
	// Values are numbers, booleans or, for the shape, text: those in force for a character that stands still.
	Values [2]any `json:"values"`
}

func settingsOf(designs [2]*defs.Design, a, b mover.Settings) []Setting {
	differing := []Setting{}
	if first, second := designs[0].Set, designs[1].Set; first.Shaped() || second.Shaped() {
		if values := [2]any{shapeText(first.Shape()), shapeText(second.Shape())}; values[0] != values[1] {
			differing = append(differing, Setting{"shape", "cm", "Its length, width and height.", values})
		}
		a.CapsuleRadius, a.CapsuleHalfHeight = b.CapsuleRadius, b.CapsuleHalfHeight // the shape has said it
	}
	params, _ := param.Describe(&a) // the tags are the project's own
	for _, p := range params {
		read := func(s *mover.Settings) any { return reflect.ValueOf(p.Field(s)).Elem().Interface() }
		if values := [2]any{read(&a), read(&b)}; values[0] != values[1] {
			differing = append(differing, Setting{p.Name, p.Unit, p.Help, values})
		}
	}
	return differing
}

func shapeText(s world.Shape) string {
	kind := "capsule"
	switch {
	case s.Kind == world.NoShape:
		return "none"
	case s.Kind == world.BoxShape:
		kind = "box"
	case s.Kind == world.CylinderShape:
		kind = "cylinder"
	case s.Half.X == s.Half.Y && s.Half.X == s.Half.Z:
		kind = "sphere"
	}
	return kind + " " + textfmt.Number(2*s.Half.X, 1) + "×" + textfmt.Number(2*s.Half.Y, 1) + "×" + textfmt.Number(2*s.Half.Z, 1)
}

// Text writes the setting of one side, without its unit.
func (s Setting) Text(side int) string {
	switch value := s.Values[side].(type) {
	case float64:
		return textfmt.Number(value, 5)
	case string:
		return value
	}
	return textfmt.Value(s.Values[side])
}
