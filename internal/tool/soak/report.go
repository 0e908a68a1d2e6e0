package soak

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/tool/exit"
	"github.com/footwork-go/footwork/internal/tool/output"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Kind is what went wrong.
type Kind string

// The faults of the movement, and then those of the level.
const (
	Tunnel  Kind = "tunnel"
	Overlap Kind = "overlap"
	Jitter  Kind = "jitter"
	Stuck   Kind = "stuck"

	Crush Kind = "crush"
	Pit   Kind = "pit"
	Fall  Kind = "fall"
)

// Kinds lists the kinds, the gravest first.
func Kinds() []Kind { return []Kind{Tunnel, Overlap, Jitter, Stuck, Crush, Pit, Fall} }

// Whose fault a finding is.
const (
	Movement = "movement"
	Level    = "level"
)

func (k Kind) blame() string {
	if k == Crush || k == Pit || k == Fall {
		return Level
	}
	return Movement
}

const (
	// samePlace, in cm, is how near two findings of a kind must be to count as one.
	samePlace = 500

	// maxPlaces caps the findings of one kind that are listed.
	maxPlaces = 20
)

// Finding is one kind of fault at one place.
type Finding struct {
	Kind     Kind       `json:"kind"`
	Blame    string     `json:"blame"`
	Position mgl64.Vec3 `json:"position"`
	Detail   string     `json:"detail"`
	Count    int        `json:"count"`    // of bots that met it
	Scenario string     `json:"scenario"` // the file, once it is saved

	end          geom.Vec3 // where the bot was when it was found
	ticks, began int       // the ticks until then, and the last from which a scenario would still show it all
	take         defs.Take
}

// Report is the outcome of a run.
type Report struct {
	Ticks          int64      `json:"ticks"`
	Bots           int        `json:"bots"`
	Seed           uint64     `json:"seed"`
	Area           float64    `json:"area_m2"`
	MovementFaults int        `json:"movement_faults"` // bots that met one
	LevelFaults    int        `json:"level_faults"`
	Unlisted       int        `json:"unlisted"` // bots that met a fault at a place beyond those listed
	Findings       []*Finding `json:"findings"`
}

// add counts a finding, and reports whether it is listed as a new one.
func (r *Report) add(f *Finding) bool {
	if f.Blame == Level {
		r.LevelFaults++
	} else {
		r.MovementFaults++
	}
	listed := 0
	for _, known := range r.Findings {
		if known.Kind != f.Kind {
			continue
		}
		if listed++; known.Position.Sub(f.Position).Len() < samePlace {
			known.Count++
			return false
		}
	}
	if listed == maxPlaces {
		r.Unlisted++
		return false
	}
	f.Count, r.Findings = 1, append(r.Findings, f)
	return true
}

// Save writes a scenario for each finding into dir, which fails for as long as the bot ends
// where it did. The level and the set go by built-in names, or by paths as the user gave them.
func (r *Report) Save(dir, levelName, setName string, set *mover.Set) error {
	counts := map[Kind]int{}
	for _, f := range r.Findings {
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return err
		}
		f.take.Level, f.take.Set = seenFrom(dir, levelName, defs.BuiltinLevels()), seenFrom(dir, setName, defs.BuiltinSets())
		text, err := f.take.Scenario(set)
		if err != nil {
			return err
		}
		counts[f.Kind]++
		f.Scenario = filepath.Join(dir, fmt.Sprintf("%s-%d.yaml", f.Kind, counts[f.Kind]))
		err = output.WriteFile(f.Scenario, func(w io.Writer) error {
			_, err := fmt.Fprintf(w, "# Found by footwork soak (%s): %s.\n%s\nexpect:\n  # The bot ends here for as long as the fault is there.\n"+
				"  - finally: \"length(position - vec(%.4f, %.4f, %.4f)) > 0.001\"\n", f.Kind, f.Detail, text, f.end.X, f.end.Y, f.end.Z)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// seenFrom returns a name as a file in dir must spell it.
func seenFrom(dir, name string, builtin []string) string {
	if slices.Contains(builtin, name) {
		return name
	}
	from, _ := filepath.Abs(dir) // without a working directory, nothing would have loaded
	name, _ = filepath.Abs(name)
	if relative, err := filepath.Rel(from, name); err == nil {
		name = relative
	}
	return filepath.ToSlash(name)
}

// Err returns an error that is [exit.ErrFailed] if anything was found.
func (r *Report) Err() error {
	if len(r.Findings) == 0 {
		return nil
	}
	return exit.Failf("%s of the movement, %s of the level", output.Count(r.MovementFaults, "fault"), output.Count(r.LevelFaults, "fault"))
}

func (r *Report) String() string {
	text := fmt.Sprintf("%s roamed about %.0f m² in %s, with seed %d.\n", output.Count(r.Bots, "bot"), r.Area, output.Count(r.Ticks, "tick"), r.Seed)
	if len(r.Findings) == 0 {
		return text + "Nothing went wrong.\n"
	}
	rows := [][]string{{"fault", "of the", "bots", "at", "scenario", ""}}
	for _, f := range r.Findings {
		at := fmt.Sprintf("[%s, %s, %s]", output.Fixed(f.Position[0], 0), output.Fixed(f.Position[1], 0), output.Fixed(f.Position[2], 0))
		rows = append(rows, []string{string(f.Kind), f.Blame, strconv.Itoa(f.Count), at, f.Scenario, f.Detail})
	}
	if text += "\n" + output.Table("llrlll", rows); r.Unlisted > 0 {
		text += fmt.Sprintf("\n%s met faults at other places; only the first %d of a kind are listed.\n", output.Count(r.Unlisted, "more bot"), maxPlaces)
	}
	return text
}
