package soak

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/internal/textfmt"
)

// Whose fault a finding is.
const (
	Movement = "movement"
	Level    = "level"
)

func blameFor(k detect.Kind) string {
	if k == detect.Crush || k == detect.Pit || k == detect.Fall {
		return Level
	}
	return Movement
}

const (
	// mergeDistance, in cm, is how near two findings of a kind must be to count as one.
	mergeDistance = 500

	// maxFindingsPerKind caps the findings of one kind that are listed.
	maxFindingsPerKind = 20
)

// Finding is one kind of fault at one place.
type Finding struct {
	Kind     detect.Kind `json:"kind"`
	Blame    string      `json:"blame"`
	Position mgl64.Vec3  `json:"position"`
	Detail   string      `json:"detail"`
	Count    int         `json:"count"`    // of bots that met it
	Scenario string      `json:"scenario"` // the file, once it is saved

	repro repro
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

// add counts a fault. It lists one at a new place, with the repro that minimize gives. A pit that
// was only assumed from an earlier search, and that its own repro does not show, is left out.
func (r *Report) add(f detect.Fault, minimize func(detect.Fault) (repro, bool)) {
	position, listed, near := f.Position.MGL(), 0, (*Finding)(nil)
	for _, known := range slices.Backward(r.Findings) {
		if known.Kind != f.Kind {
			continue
		}
		if listed++; known.Position.Sub(position).Len() < mergeDistance {
			near = known
		}
	}
	switch {
	case near != nil:
		near.Count++
	case listed == maxFindingsPerKind:
		r.Unlisted++
	default:
		shortest, shown := minimize(f)
		if !shown && f.Kind == detect.Pit {
			return
		}
		r.Findings = append(r.Findings, &Finding{Kind: f.Kind, Blame: blameFor(f.Kind), Position: position, Detail: f.Detail, Count: 1, repro: shortest})
	}
	if blameFor(f.Kind) == Level {
		r.LevelFaults++
	} else {
		r.MovementFaults++
	}
}

// Err returns an error that is [exit.ErrFailed] if anything was found.
func (r *Report) Err() error {
	if len(r.Findings) == 0 {
		return nil
	}
	return exit.Failf("%s of the movement, %s of the level", textfmt.Count(r.MovementFaults, "fault"), textfmt.Count(r.LevelFaults, "fault"))
}

func (r *Report) String() string {
	text := fmt.Sprintf("%s roamed about %.0f m² in %s, with seed %d.\n", textfmt.Count(r.Bots, "bot"), r.Area, textfmt.Count(r.Ticks, "tick"), r.Seed)
	if len(r.Findings) == 0 {
		return text + "Nothing went wrong.\n"
	}
	rows := [][]string{{"fault", "of the", "bots", "at", "scenario", ""}}
	for _, f := range r.Findings {
		at := fmt.Sprintf("[%s, %s, %s]", textfmt.Fixed(f.Position[0], 0), textfmt.Fixed(f.Position[1], 0), textfmt.Fixed(f.Position[2], 0))
		rows = append(rows, []string{string(f.Kind), f.Blame, strconv.Itoa(f.Count), at, f.Scenario, f.Detail})
	}
	if text += "\n" + textfmt.Table("llrlll", rows); r.Unlisted > 0 {
		text += fmt.Sprintf("\n%s met faults at other places; only the first %d of a kind are listed.\n", textfmt.Count(r.Unlisted, "more bot"), maxFindingsPerKind)
	}
	return text
}
