package report

import (
	"io"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/footwork-go/footwork/internal/reach"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/geom"
)

// heightBands is how many heights of reached ground are told apart.
const heightBands = 5

// reachMap is a level with the ground that was stood on and the routes, ready to draw.
type reachMap struct {
	*reach.Report
	TopView *topView
	Heights []string // the key of the bands, from the lowest up
}

// placeMarker is a named place on a map.
type placeMarker struct {
	marker
	Class   string // for another colour than a place's
	Reached bool
	Route   string  // its path
	Nearest *marker // the nearest point to a place that was not found
	Name    marker  // where its label goes
}

// Reach writes the page of a search.
func Reach(w io.Writer, r *reach.Report) error {
	points := slices.Clone(r.Ground)
	for _, place := range r.Places {
		points = append(points, place.Feet)
	}
	m := &reachMap{Report: r, TopView: &topView{Width: topViewWidth}}
	m.TopView.fit(geom.BoundsOf(points...), points, 900)
	m.TopView.drawSolids(r.World)
	m.drawGround()
	m.TopView.drawMarkers(r.World)
	m.TopView.drawScale()
	for _, place := range r.Places {
		m.drawPlace(place)
	}
	return layout().Execute(w, page{Title: "Where " + r.Set + " can go in " + r.Level, Reach: m})
}

// drawGround puts a dot wherever the character stood, in the colour of its height.
func (m *reachMap) drawGround() {
	p, box := m.TopView, geom.BoundsOf(m.Ground...)
	if len(m.Ground) == 0 {
		return
	}
	step := 50 * max(math.Ceil(box.Size().Z/(heightBands-1)/50), 1) // cm
	lowest := math.Round(box.Min.Z/step) * step
	var dots [heightBands]svgPath
	drawn, size := map[[3]int]bool{}, max(m.Spacing*p.scale, 3)
	for _, feet := range m.Ground {
		band, at := int(geom.Clamp(math.Round((feet.Z-lowest)/step), 0, heightBands-1)), p.project(feet)
		if key := [3]int{int(2 * at.X / size), int(2 * at.Y / size), band}; !drawn[key] {
			drawn[key] = true
			dots[band].WriteString("M" + textfmt.Number(at.X, 1) + " " + textfmt.Number(at.Y, 1) + "h0")
		}
		for len(m.Heights) <= band {
			m.Heights = append(m.Heights, textfmt.Number((lowest+step*float64(len(m.Heights)))/100, 1)+" m")
		}
	}
	for band := range dots {
		p.add("stood h"+textfmt.Number(float64(band), 0), &dots[band])
	}
	p.DotSize = roundToTenth(0.6 * size)
}

func (m *reachMap) drawPlace(place *reach.Place) {
	p := m.TopView
	drawn := placeMarker{marker: p.project(place.Feet), Reached: place.Reached}
	drawn.Label, drawn.Name = place.Name+": "+place.Outcome(), p.labelFor(drawn.marker, place.Name)
	if place.Track != nil {
		drawn.Route = p.trail(0, place.Track, math.Inf(1)).Path
	} else if place.Nearest != nil {
		drawn.Nearest = new(p.project(geom.FromMGL(*place.Nearest)))
	}
	p.Places = append(p.Places, drawn)
}

// labelFor puts a name over a point or under it, clear of the earlier ones if it can.
func (p *topView) labelFor(at marker, name string) marker {
	const line = 13 // pixels
	half := func(text string) float64 { return 3.3 * float64(utf8.RuneCountInString(text)) }
	label := marker{X: geom.Clamp(at.X, half(name), p.Width-half(name)), Label: name}
	for _, offset := range []float64{-9, 18, -9 - line, 18 + line, -9} {
		label.Y = roundToTenth(at.Y + offset)
		if !slices.ContainsFunc(p.Places, func(other placeMarker) bool {
			return math.Abs(other.Name.Y-label.Y) < line && math.Abs(other.Name.X-label.X) < half(name)+half(other.Name.Label)
		}) {
			break
		}
	}
	return label
}
