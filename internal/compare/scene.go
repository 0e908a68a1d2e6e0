package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Scene is the same run by each set. Of several characters, the first is tracked.
type Scene struct {
	Name       string      `json:"name"`
	Divergence *Divergence `json:"parting"` // nil if they never diverge
	// Results are those of a user's scenario. The lap has none.
	Results []*scenario.Result `json:"results,omitzero"`

	World  *world.World      `json:"-"`
	Tracks []*scenario.Track `json:"-"`
}

// Divergence is the first row in which a character differs between the two runs.
type Divergence struct {
	Tick      int64     `json:"tick"`
	Time      float64   `json:"time"`
	Character string    `json:"character"`
	How       string    `json:"how"`
	Feet      geom.Vec3 `json:"-"`
}

// runner is a lap or a scenario under way.
type runner interface {
	Rows() []*scenario.Row
	Next() bool
}

// runTogether steps both runs together, until both are over.
func (s *Scene) runTogether(ctx context.Context, sets [2]string, runs [2]runner, ticks int64) error {
	s.Tracks = []*scenario.Track{scenario.NewTrack(sets[0], ticks), scenario.NewTrack(sets[1], ticks)}
	for going := [2]bool{true, true}; going[0] || going[1]; going = [2]bool{runs[0].Next(), runs[1].Next()} {
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		var rows [2][]*scenario.Row
		for side, run := range runs {
			if going[side] {
				rows[side] = run.Rows()
				s.Tracks[side].Add(rows[side][0])
			}
		}
		for i := 0; s.Divergence == nil && i < min(len(rows[0]), len(rows[1])); i++ {
			s.Divergence = divergenceOf(rows[0][i], rows[1][i])
		}
	}
	return nil
}

// divergenceOf lets shapes of two sizes be in one place by their feet or by their centres.
func divergenceOf(a, b *scenario.Row) *Divergence {
	const same = 0.001 // cm
	p := &Divergence{Tick: a.Tick, Time: a.Time, Character: a.Character, Feet: a.State().Feet()}
	switch apart := min(p.Feet.Distance(b.State().Feet()), a.State().Position().Distance(b.State().Position())); {
	case a.Mode != b.Mode:
		p.How = fmt.Sprintf("the modes are %s and %s", a.Mode, b.Mode)
	case apart > same:
		p.How = "they are " + textfmt.Number(apart, 3) + " cm apart"
	default:
		return nil
	}
	return p
}

func (c *Comparison) runLaps(ctx context.Context, dt mover.Time) error {
	course, err := defs.LoadLevel("course")
	if err != nil {
		return err
	}
	var laps [2]*lap
	for side, design := range c.Designs {
		if laps[side], err = newLap(design.Set, course.NewWorld(), dt); err != nil {
			return err
		}
	}
	scene := &Scene{Name: "course", World: course.NewWorld()}
	err = scene.runTogether(ctx, c.Sets, [2]runner{laps[0], laps[1]}, int64(typicalLapTime/dt))
	c.Scenes = append(c.Scenes, scene)
	for side, l := range laps {
		l.record(c.Profiles[side].Results)
	}
	return cmp.Or(err, laps[0].err, laps[1].err)
}

func (c *Comparison) runScenario(ctx context.Context, loader defs.Loader, sets [2]string, name string) error {
	var s *defs.Scenario
	var runs [2]*scenario.Run
	for side, set := range sets {
		var err error
		loader.ScenarioSet = set
		if s, err = loader.LoadScenario(name); err != nil {
			return fmt.Errorf("%w\n%s cannot be run with the set %s; a scenario for both may use only the buttons and names that both have", err, name, set)
		}
		if runs[side], err = scenario.Start(s, scenario.Options{}); err != nil {
			return err
		}
	}
	scene := &Scene{Name: name, World: s.Level.NewWorld()}
	if err := scene.runTogether(ctx, c.Sets, [2]runner{runs[0], runs[1]}, s.Ticks); err != nil {
		return err
	}
	for _, run := range runs {
		result, err := run.Finish()
		if err != nil {
			return err
		}
		for _, f := range result.Faults {
			c.Faults = append(c.Faults, f.Source+": warning: "+f.Problem)
		}
		scene.Results = append(scene.Results, result)
	}
	c.Scenes = append(c.Scenes, scene)
	return nil
}

// Summary says where the two runs diverge.
func (s *Scene) Summary() string {
	if s.Divergence == nil {
		return "The two never part."
	}
	p := s.Divergence
	return fmt.Sprintf("The two part at tick %d (%s s), where %s.", p.Tick, textfmt.Number(p.Time, 3), p.How)
}

// String tells of a user's scenario. The lap is in the table.
func (s *Scene) String() string {
	if s.Results == nil {
		return ""
	}
	rows := [][]string{{s.Name + ": " + s.Summary()}}
	for side, result := range s.Results {
		end := result.Final[0]
		rows = append(rows, []string{"  " + s.Tracks[side].Name, fmt.Sprintf("%s; ends %s at %s", result.Summary(), end.Mode, textfmt.Value(end.State().Position()))})
		for _, v := range slices.DeleteFunc(slices.Clone(result.Expectations), func(v scenario.ExpectationResult) bool { return v.Held }) {
			rows = append(rows, []string{"", v.Source + ": " + v.String()})
		}
	}
	return textfmt.Table("ll", rows) + "\n"
}
