// Package report draws comparisons and runs as one page of HTML and inline SVG, which
// has no script and asks nothing of the network.
//
// The Go files work out where things go; page.html alone writes markup, through
// html/template, so that users' names stay text.
package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/compare"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/measure"
)

var (
	//go:embed page.html
	markup string
	//go:embed style.css
	style string
)

var layout = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"style":        func() template.CSS { return template.CSS(style) }, //nolint:gosec // it is the embedded sheet
		"trackSummary": trackSummary,
		"barLength":    barLength,
	}).Parse(markup))
})

// MaxTracks is how many characters of a run are drawn: the style sheet has as many colours.
const MaxTracks = 8

type page struct {
	Title      string
	Comparison *compare.Comparison
	Networks   *compare.Networks
	Reach      *reachMap
	Levels     []levelMap
	Fit        *fit
	Plots      []chart
	Scenes     []scene
	Diagrams   []diagram
}

// defaultPalette gives the usual modes the same colours on every page.
func defaultPalette() *palette {
	return &palette{mover.Walking, mover.Falling, "sliding", mover.Swimming, "flying", "none"}
}

// Comparison writes the page of two sets.
func Comparison(w io.Writer, c *compare.Comparison) error {
	p, colours := page{Title: c.Sets[0] + " beside " + c.Sets[1], Comparison: c, Plots: plots(c)}, defaultPalette()
	for _, s := range c.Scenes {
		p.Scenes = append(p.Scenes, comparedScene(s, colours))
	}
	for side, design := range c.Designs {
		p.Diagrams = append(p.Diagrams, newDiagram(side, graphOf(c.Sets[side], design), colours))
	}
	return layout().Execute(w, p)
}

func plots(c *compare.Comparison) (charts []chart) {
	for _, plot := range measure.Plots() {
		both := []series{{c.Sets[0], c.Profiles[0].Curves[plot.Key]}, {c.Sets[1], c.Profiles[1].Curves[plot.Key]}}
		if both[0].curve == nil && both[1].curve == nil {
			continue
		}
		if plot.HoldsLastValue {
			both = trimToChanges(both)
		}
		drawn, _ := newChart(plot, 260, 160, measure.Point{}, both)
		charts = append(charts, drawn)
	}
	return charts
}

func comparedScene(s *compare.Scene, colours *palette) scene {
	drawn := newScene(s.World, s.Tracks, bodiesAtRest(s.World), colours)
	drawn.Title, drawn.Caption = s.Name, s.Summary()
	if s.Results == nil {
		drawn.Title, drawn.Caption = "A lap of the course", "The same driver heads for the same waypoints. "+s.Summary()
	}
	for side, result := range s.Results {
		drawn.addResults(s.Tracks[side].Name+": ", result)
	}
	if s.Divergence != nil {
		drawn.markDivergence(s.Divergence)
	}
	return drawn
}

// Networks writes the page of the two network models.
func Networks(w io.Writer, n *compare.Networks) error {
	return layout().Execute(w, page{Title: "Rollback beside saved moves", Networks: n})
}

// barLength returns one side of a figure as a percentage of the most that it is on any link.
func barLength(n *compare.Networks, figure int, value *float64) string {
	most := math.SmallestNonzeroFloat64
	for _, l := range n.Links {
		most = max(most, *l.Figures[figure].Values[0], *l.Figures[figure].Values[1])
	}
	return textfmt.Number(100**value/most, 1)
}

// Run is one scenario that was run, with the tracks of its first characters.
type Run struct {
	Scenario *defs.Scenario
	Result   *scenario.Result
	Tracks   []*scenario.Track
	Bodies   []*scenario.BodyTrack
}

// Runs writes the page of some runs.
func Runs(w io.Writer, runs []Run) error {
	p, colours := page{Title: textfmt.Count(len(runs), "scenario")}, defaultPalette()
	var drawnSets []uint64
	for _, run := range runs {
		drawn := newScene(run.Scenario.Level.NewWorld(), run.Tracks, run.Bodies, colours)
		drawn.TopView.drawNavigation(run.Scenario.Level.NewWorld(), run.Result.Navmesh, run.Result.Links)
		drawn.Title = run.Result.Scenario
		drawn.Caption = fmt.Sprintf("On the %s backend at %g Hz: %s.", run.Result.Backend, run.Scenario.TickRate, run.Result.Summary())
		if len(run.Scenario.Characters) > len(run.Tracks) {
			drawn.Caption += fmt.Sprintf(" The first %d characters are drawn.", len(run.Tracks))
		}
		if drawn.addResults("", run.Result); len(runs) == 1 {
			p.Title, drawn.Title = drawn.Title, ""
		}
		p.Scenes = append(p.Scenes, drawn)
		for i := range run.Tracks {
			if design := run.Scenario.Characters[i].Design; !slices.Contains(drawnSets, design.Set.Digest()) {
				drawnSets = append(drawnSets, design.Set.Digest())
				p.Diagrams = append(p.Diagrams, newDiagram(i, graphOf(design.Set.Name(), design), colours))
			}
		}
	}
	return layout().Execute(w, p)
}

func graphOf(name string, design *defs.Design) graph {
	g := graph{name: name, modes: design.Set.Modes()}
	for _, rule := range design.Set.Rules() {
		w := edge{Name: rule.Name, From: rule.From, To: rule.To}
		if when := design.Conditions[rule.Name]; when != nil {
			w.When = strings.Join(strings.Fields(when.Text), " ")
		}
		g.edges = append(g.edges, w)
	}
	for _, mode := range design.Modes {
		for _, to := range mode.LeadsTo {
			g.edges = append(g.edges, edge{From: []mover.ModeName{mode.Name}, To: to})
		}
	}
	return g
}

func trackSummary(t *scenario.Track) string {
	return fmt.Sprintf("%s m in %s s, %s", textfmt.Fixed(t.Distance/100, 1), textfmt.Number(t.Samples[len(t.Samples)-1].Time, 2), textfmt.Count(t.Jumps, "jump"))
}
