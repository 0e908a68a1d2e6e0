package report

import (
	"io"

	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/tune"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/measure"
)

// fit is a trace beside a set, before and after tuning, ready to draw.
type fit struct {
	*tune.Report
	Tracks  []*scenario.Track
	TopView *topView
	Charts  []chart
}

// Match writes the page of a set that was fitted to a trace.
func Match(w io.Writer, r *tune.Report) error {
	m := r.Match
	f := &fit{Report: r, Tracks: []*scenario.Track{
		trackOf("recorded", m.Recorded, m.HalfHeight), trackOf("tuned", m.After.Path, m.HalfHeight), trackOf("before", m.Before.Path, m.HalfHeight),
	}}
	f.TopView = newTopView(m.World, f.Tracks, nil)
	left := []series{{}, {name: "tuned"}} // in the colour of the tuned set
	for i, s := range m.After.Path {
		left[1].curve = append(left[1].curve, measure.Point{X: s.Time, Y: s.Position.Distance(m.Recorded[i].Position)})
	}
	errors, _ := newChart(measure.Plot{Title: "The error that is left", X: "s", Y: "cm"}, topViewWidth, 170, measure.Point{}, left)
	speed, _ := overTime(measure.Plot{Title: "Speed", X: "s", Y: "cm/s"}, 0, f.Tracks, func(s scenario.Sample) float64 { return s.Speed })
	height, _ := overTime(measure.Plot{Title: "Height of the feet", X: "s", Y: "cm"}, f.Tracks[0].Samples[0].Feet.Z, f.Tracks, func(s scenario.Sample) float64 { return s.Feet.Z })
	f.Charts = []chart{errors, speed, height}
	return layout().Execute(w, page{Title: r.Set + " fitted to " + m.Trace, Fit: f})
}

// trackOf works out speeds from positions, and thins a path that has many to a second.
func trackOf(name string, path []tune.Sample, halfHeight float64) *scenario.Track {
	shortest, last := max((path[len(path)-1].Time-path[0].Time)/3000, 0.03), path[0]
	track, up := &scenario.Track{Name: name}, geom.V(0, 0, 1)
	for i, s := range path {
		if elapsed := s.Time - last.Time; i == 0 || elapsed >= shortest {
			speed := s.Position.Sub(last.Position).Flatten(up).Len() / max(elapsed, shortest)
			track.Samples, last = append(track.Samples, scenario.Sample{Time: s.Time, Feet: s.Position.AddScaled(up, -halfHeight), Speed: speed}), s
		}
	}
	return track
}
