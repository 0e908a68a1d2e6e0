// Package check validates files of any kind, and says what is in them.
package check

import (
	"errors"
	"fmt"
	"io"

	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
)

// fileReport is what was found of one file. Only the part for its kind is filled in.
type fileReport struct {
	File     string    `json:"file"`
	Kind     defs.Kind `json:"kind,omitzero"`
	OK       bool      `json:"ok"`
	Errors   []problem `json:"errors"`
	Warnings []problem `json:"warnings"`
	*setPart
	*scenarioPart
	*levelPart
	Clips []clip `json:"clips,omitempty"`

	summary string
	loaded  *defs.Level
}

type problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

type setPart struct {
	Modes       []mover.ModeName `json:"modes"`
	Transitions int              `json:"transitions"`
	Actions     int              `json:"actions"`
}

type scenarioPart struct {
	Ticks        int64 `json:"ticks"`
	Characters   int   `json:"characters"`
	Expectations int   `json:"expectations"`
}

type levelPart struct {
	Triangles int        `json:"triangles"`
	Area      float64    `json:"area"` // in cm²
	Min       [3]float64 `json:"min"`
	Max       [3]float64 `json:"max"`
	Bodies    int        `json:"bodies,omitzero"`
	Marks     []mark     `json:"marks,omitempty"`
	Places    []place    `json:"places"`
}

// Files checks each file, tells out what it holds and warn what is doubtful in it, and
// returns the faults of all. It also returns the levels of those that have one.
func Files(loader defs.Loader, names []string, asJSON bool, out, warn io.Writer) (levels []*defs.Level, faults error) {
	for _, name := range names {
		f := &fileReport{File: name, Errors: []problem{}, Warnings: []problem{}}
		origin, err := f.load(loader)
		for _, w := range origin.Warnings {
			f.Warnings = append(f.Warnings, problem(w))
			fmt.Fprintln(warn, output.Warning(w))
		}
		if wrong, ok := errors.AsType[*defs.Error](err); ok {
			for _, p := range wrong.Problems {
				f.Errors = append(f.Errors, problem(p))
			}
		}
		if f.OK = err == nil; f.loaded != nil {
			levels = append(levels, f.loaded)
		}
		faults = errors.Join(faults, err, output.Result(out, asJSON, f))
	}
	return levels, faults
}

func (f *fileReport) load(loader defs.Loader) (defs.Origin, error) {
	file, err := loader.Load(f.File)
	f.addClips(file.Clips)
	switch f.Kind = file.Kind; {
	case err != nil:
		return defs.Origin{}, err
	case file.Kind == defs.KindClips:
		f.summary = textfmt.Count(len(f.Clips), "clip")
		return defs.Origin{}, nil
	case file.Design != nil:
		return f.set(file.Design), nil
	case file.Scenario != nil:
		return f.scenario(file.Scenario), nil
	}
	return f.level(file.Level), nil
}

func (f *fileReport) set(d *defs.Design) defs.Origin {
	f.setPart = &setPart{Modes: d.Set.Modes()}
	f.addClips(d.Clips)
	for _, rule := range d.Set.Rules() {
		if rule.To != "" {
			f.Transitions++
		} else {
			f.Actions++
		}
	}
	f.summary = fmt.Sprintf("%s, %s and %s", textfmt.Count(len(f.Modes), "mode"), textfmt.Count(f.Transitions, "transition"), textfmt.Count(f.Actions, "action"))
	return d.Origin
}

func (f *fileReport) scenario(s *defs.Scenario) defs.Origin {
	f.scenarioPart = &scenarioPart{Ticks: s.Ticks, Characters: len(s.Characters)}
	for _, c := range s.Characters {
		f.Expectations += len(c.Expect)
		f.addClips(c.Design.Clips)
	}
	f.level(s.Level)
	f.summary = fmt.Sprintf("%s, %s and %s", textfmt.Count(f.Ticks, "tick"), textfmt.Count(f.Characters, "character"), textfmt.Count(f.Expectations, "expectation"))
	return s.Origin
}

func (f *fileReport) level(l *defs.Level) defs.Origin {
	low, high := l.Bounds.Min, l.Bounds.Max
	f.levelPart = &levelPart{Triangles: l.Triangles, Area: l.Area, Min: low.MGL(), Max: high.MGL(), Bodies: l.Bodies}
	f.addLevel(l)
	f.summary = fmt.Sprintf("%s, %s cm², from %s to %s cm", textfmt.Count(l.Triangles, "triangle"), textfmt.Number(l.Area, 1), textfmt.Value(low), textfmt.Value(high))
	if l.Bodies > 0 {
		f.summary += ", with " + textfmt.Count(l.Bodies, "body")
	}
	return l.Origin
}

func (f *fileReport) String() string {
	if !f.OK {
		return fmt.Sprintf("FAIL  %s  %s\n", textfmt.Sanitize(f.File), textfmt.Count(max(len(f.Errors), 1), "error"))
	}
	text := fmt.Sprintf("ok    %s  a %s of %s", textfmt.Sanitize(f.File), f.Kind, f.summary)
	if len(f.Warnings) > 0 {
		text += "; " + textfmt.Count(len(f.Warnings), "warning")
	}
	if f.Kind == defs.KindLevel || f.Kind == defs.KindMesh {
		text += f.describeLevel()
	}
	for _, c := range f.Clips {
		text += "\n      " + c.String()
	}
	return text + "\n"
}
