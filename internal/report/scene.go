package report

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/footwork-go/footwork/internal/compare"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/measure"
	"github.com/footwork-go/footwork/mover/world"
)

// scene is the tracks of one scenario, ready to draw.
type scene struct {
	Title, Caption string
	Results        []resultLine
	Tracks         []*scenario.Track
	TopView        *topView
	Bands          []band
	Key            []block // the modes in the bands
	Charts         []chart

	time axis // of the bands and the charts
}

type resultLine struct {
	Held bool
	Text string
}

// band is one character's modes over time.
type band struct {
	Series int
	Name   string
	Blocks []block
}

type block struct {
	Colour            int
	Mode, Label, When string
	X, Width          float64
}

func newScene(w *world.World, tracks []*scenario.Track, bodies []*scenario.BodyTrack, colours *palette) scene {
	s := scene{Tracks: tracks, TopView: newTopView(w, tracks, bodies)}
	speed, time := overTime(measure.Plot{Title: "Speed", X: "s", Y: "cm/s"}, 0, tracks, func(s scenario.Sample) float64 { return s.Speed })
	height, _ := overTime(measure.Plot{Title: "Height of the feet", X: "s", Y: "cm"}, tracks[0].Samples[0].Feet.Z, tracks, func(s scenario.Sample) float64 { return s.Feet.Z })
	s.Charts, s.time = []chart{speed, height}, time
	for i, track := range tracks {
		b := band{Series: i, Name: track.Name}
		for _, span := range track.Spans {
			b.Blocks = append(b.Blocks, s.block(span, colours))
		}
		s.Bands = append(s.Bands, b)
	}
	return s
}

func (s *scene) block(span scenario.Span, colours *palette) block {
	b := block{Colour: colours.of(span.Mode), Mode: string(span.Mode), X: s.time.at(span.From)}
	b.Width, b.When = roundToTenth(s.time.at(span.To)-b.X), textfmt.Fixed(span.From, 2)+" to "+textfmt.Fixed(span.To, 2)+" s"
	if b.Width > 12+6.5*float64(utf8.RuneCountInString(b.Mode)) {
		b.Label = b.Mode
	}
	if !slices.ContainsFunc(s.Key, func(k block) bool { return k.Mode == b.Mode }) {
		s.Key = append(s.Key, b)
	}
	return b
}

func overTime(plot measure.Plot, base float64, tracks []*scenario.Track, value func(scenario.Sample) float64) (chart, axis) {
	all := make([]series, len(tracks))
	for i, track := range tracks {
		all[i].name = track.Name
		for _, s := range track.Samples {
			all[i].curve = append(all[i].curve, measure.Point{X: s.Time, Y: value(s)})
		}
	}
	return newChart(plot, topViewWidth, 170, measure.Point{Y: base}, all)
}

// maxResults keeps the page of a crowd readable. Failures are listed first.
const maxResults = 40

// addResults lists what held and what went wrong.
func (s *scene) addResults(prefix string, result *scenario.Result) {
	var held, failed []resultLine
	if result.Mismatch != "" {
		failed = append(failed, resultLine{false, prefix + result.Mismatch})
	}
	for _, v := range result.Expectations {
		if v.Held {
			held = append(held, resultLine{true, prefix + v.String()})
		} else {
			failed = append(failed, resultLine{false, prefix + v.Source + ": " + v.String()})
		}
	}
	for _, fault := range result.Faults {
		failed = append(failed, resultLine{false, prefix + fault.String()})
	}
	all := slices.Concat(failed, held)
	s.Results = append(s.Results, all[:min(len(all), maxResults)]...)
}

func (s *scene) markDivergence(p *compare.Divergence) {
	s.TopView.Divergence = new(s.TopView.project(p.Feet))
	s.TopView.Divergence.Label = fmt.Sprintf("part at tick %d", p.Tick)
	for i := range s.Charts {
		s.Charts[i].Mark = s.time.at(p.Time)
	}
}
