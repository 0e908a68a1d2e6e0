package reach

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Report is what a search found.
type Report struct {
	Level  string `json:"level"`
	Set    string `json:"set"`
	From   string `json:"from"`
	Seed   uint64 `json:"seed"`
	Ticks  int64  `json:"ticks"`
	Places Places `json:"places"`
	// Area, in cm², is about that of the ground that it stood on. It is only counted for a map.
	Area float64 `json:"area,omitzero"`

	World *world.World `json:"-"`
	// Ground has the feet at one moment in each patch that it stood on, and Spacing the patches' width.
	Ground  []geom.Vec3 `json:"-"`
	Spacing float64     `json:"-"`

	search *search
}

// Places are in the level's order. In JSON they are an object, by name.
type Places []*Place

// Place is the result for one place.
type Place struct {
	Name     string  `json:"-"`
	Reached  bool    `json:"reached"`
	Scenario string  `json:"scenario,omitempty"` // the file, once it is saved
	Seconds  float64 `json:"seconds,omitzero"`
	// Uses names the actions that the route fires and the modes that it enters, but for walking and falling.
	Uses []string `json:"uses,omitempty"`
	// Nearest is where the feet came nearest to a place that was not found, and Distance how near, in cm.
	Nearest  *[3]float64 `json:"nearest,omitempty"`
	Distance float64     `json:"distance,omitzero"`

	Feet  geom.Vec3       `json:"-"` // of a character that is there
	Track *scenario.Track `json:"-"` // of the route, once it is saved

	goal  *goal
	steps []step
	notes [][]string // the uses of each step
}

// MarshalJSON writes the places by name.
func (places Places) MarshalJSON() ([]byte, error) {
	byName := map[string]*Place{}
	for _, p := range places {
		byName[p.Name] = p
	}
	return json.Marshal(byName)
}

func (s *search) report(ctx context.Context, ticks int64) (*Report, error) {
	r := &Report{Level: s.Level.Name, Set: s.set.Name(), From: s.From.Name, Seed: s.Seed, Ticks: ticks, World: s.world, Spacing: s.grid.width, search: s}
	for _, e := range s.archive.ground {
		r.Ground = append(r.Ground, e.node.feet)
	}
	if s.Map {
		r.Area = areaOf(r.Ground, r.Spacing)
	}
	r.Places = make(Places, len(s.goals))
	share := min(s.Ticks/2/int64(len(s.goals)), int64(s.ticksIn(30_000)))
	err := s.each(len(s.goals), func(p *player, i int) {
		g := s.goals[i]
		place := &Place{Name: g.name, Reached: g.best.arrived, Feet: g.feet, goal: g}
		if r.Places[i] = place; !place.Reached {
			place.Nearest, place.Distance = new([3]float64(g.best.node.feet.MGL())), min(g.best.distance, g.feet.Distance(g.best.node.feet))
		} else if ctx.Err() == nil {
			place.steps = s.shorten(p, g, share)
		}
	})
	for i := 0; i < len(r.Places) && err == nil; i++ {
		err = s.annotate(r.Places[i])
	}
	if ctx.Err() != nil {
		return nil, errInterrupted
	}
	return r, err
}

// areaOf counts patches, but not twice where a slope crosses from one height of cell into the next.
func areaOf(ground []geom.Vec3, width float64) float64 {
	heights, count := map[[2]int32][]float64{}, 0.0
	for _, feet := range ground {
		column := [2]int32{index(feet.X, width), index(feet.Y, width)}
		if !slices.ContainsFunc(heights[column], func(z float64) bool { return math.Abs(z-feet.Z) < width }) {
			heights[column], count = append(heights[column], feet.Z), count+1
		}
	}
	return count * width * width
}

// annotate plays a route, to learn what each step does.
func (s *search) annotate(place *Place) error {
	var notes []string
	note := func(name string) {
		if name == string(mover.Walking) || name == string(mover.Falling) || slices.Contains(notes, name) {
			return
		}
		if notes = append(notes, name); !slices.Contains(place.Uses, name) {
			place.Uses = append(place.Uses, name)
		}
	}
	p, err := newPlayer(s, mover.Options{Watch: func(_ *mover.Tick, rule *mover.Rule) {
		if rule.To == "" || rule.Spends != 0 {
			note(rule.Name)
		}
	}})
	if err != nil {
		return err
	}
	for _, st := range place.steps {
		p.SetInput(st.input())
		for range st.ticks {
			mode := p.Mode()
			if p.tick(); p.Mode() != mode {
				note(string(p.Mode()))
			}
		}
		place.notes, notes = append(place.notes, notes), nil
	}
	place.Seconds = p.sim.Now().Seconds()
	return p.err
}

// Outcome says in a few words how the place was reached, or how near the search came.
func (p *Place) Outcome() string {
	switch {
	case !p.Reached:
		return fmt.Sprintf("came within %s cm, at [%.0f, %.0f, %.0f]", textfmt.Fixed(p.Distance, 0), p.Nearest[0], p.Nearest[1], p.Nearest[2])
	case len(p.Uses) == 0:
		return textfmt.Fixed(p.Seconds, 1) + " s"
	}
	return textfmt.Fixed(p.Seconds, 1) + " s, by " + strings.Join(p.Uses, ", ")
}

func (r *Report) missed() int {
	return len(slices.DeleteFunc(slices.Clone(r.Places), func(p *Place) bool { return p.Reached }))
}

// Summary says in a sentence what was found.
func (r *Report) Summary() string {
	text := fmt.Sprintf("From %s, %s reaches %d of %s", r.From, r.Set, len(r.Places)-r.missed(), textfmt.Count(len(r.Places), "place"))
	if r.Area > 0 {
		text += " and about " + textfmt.Fixed(r.Area/1e4, 0) + " m² of ground"
	}
	return textfmt.Sanitize(fmt.Sprintf("%s, in a search of %s with seed %d.", text, textfmt.Count(r.Ticks, "tick"), r.Seed))
}

func (r *Report) String() string {
	var rows [][]string
	for _, p := range r.Places {
		if p.Reached {
			rows = append(rows, []string{"reached", p.Name, p.Scenario, p.Outcome()})
		} else {
			rows = append(rows, []string{"NOT FOUND", p.Name, "", p.Outcome()})
		}
	}
	return textfmt.Table("llll", rows) + "\n" + r.Summary() + "\n"
}

// Err is a failure if a place was not found.
func (r *Report) Err() error {
	if r.missed() == 0 {
		return nil
	}
	return exit.Failf("no route was found to %s; there may still be one, which more --ticks or another --seed can find", textfmt.Count(r.missed(), "place"))
}
