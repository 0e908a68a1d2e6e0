package report

import (
	"math"
	"strings"

	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/measure"
)

// The margins of a chart, in its own pixels.
const marginLeft, marginRight, marginTop, marginBottom = 44, 14, 22, 26

// minRange, in cm or cm/s, keeps a level curve from being blown up into its rounding.
const minRange = 10

// chart is curves over two axes, ready to draw.
type chart struct {
	Title, Caption           string
	Width, Height            float64
	Left, Right, Top, Bottom float64
	XUnit, YUnit             string
	XTicks, YTicks           []tick
	Lines                    []line
	Mark                     float64 // where a moment is pointed out, or 0
}

type tick struct {
	At    float64
	Label string
	Zero  bool
}

type line struct {
	Series     int
	Name, Path string
}

// axis maps a range of values to pixels.
type axis struct{ low, high, step, from, to float64 }

// newAxis finds a round step that cuts the range into at most that many parts.
func newAxis(low, high float64, parts int, from, to float64) axis {
	if high-low < 1e-6 {
		high = low + 1
	}
	return axis{low, high, roundUp((high - low) / float64(parts)), from, to}
}

// roundUp returns the next of 1, 2, 5, 10, 20 and so on.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, f := range []float64{1, 2, 5} {
		if f*power >= x*(1-1e-9) {
			return f * power
		}
	}
	return 10 * power
}

// widened ends the axis at whole steps.
func (a axis) widened() axis {
	const slack = 0.03 // of a step: 601 does not need a line at 800
	a.low, a.high = math.Floor(a.low/a.step+slack)*a.step, math.Ceil(a.high/a.step-slack)*a.step
	return a
}

func (a axis) at(x float64) float64 {
	return roundToTenth(a.from + (x-a.low)/(a.high-a.low)*(a.to-a.from))
}

func (a axis) ticks() (ticks []tick) {
	for n := math.Ceil(a.low/a.step - 1e-9); n <= a.high/a.step+1e-9; n++ {
		ticks = append(ticks, tick{a.at(n * a.step), textfmt.Number(n*a.step, 6), n == 0})
	}
	return ticks
}

func roundToTenth(x float64) float64 { return math.Round(x*10) / 10 }

// series is a named curve. Its place in a list gives it its colour.
type series struct {
	name  string
	curve measure.Curve
}

// newChart draws curves over axes that take in the origin as well.
func newChart(plot measure.Plot, width, height float64, origin measure.Point, all []series) (chart, axis) {
	c := chart{
		Title: plot.Title, Caption: plot.Caption, XUnit: plot.X, YUnit: plot.Y, Width: width, Height: height,
		Left: marginLeft, Right: width - marginRight, Top: marginTop, Bottom: height - marginBottom,
	}
	low, high := origin, origin
	for _, s := range all {
		for _, p := range s.curve {
			low, high = measure.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, measure.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	x := newAxis(low.X, high.X, int(width/60), c.Left, c.Right)
	y := newAxis(low.Y, max(high.Y, low.Y+minRange), 6, c.Bottom, c.Top).widened()
	c.XTicks, c.YTicks = x.ticks(), y.ticks()
	for i, s := range all {
		var path svgPath
		for _, p := range s.curve {
			path.lineTo(x.at(p.X), y.at(p.Y))
		}
		c.Lines = append(c.Lines, line{i, s.name, path.String()})
	}
	return c, x
}

// svgPath writes an SVG path.
type svgPath struct {
	strings.Builder
	down bool
	x, y float64
}

func (p *svgPath) breakPath() { p.down = false }

func (p *svgPath) lineTo(x, y float64) {
	if p.down && x == p.x && y == p.y {
		return
	}
	command := "M"
	if p.down {
		command = "L"
	}
	p.WriteString(command + textfmt.Number(x, 1) + " " + textfmt.Number(y, 1))
	p.down, p.x, p.y = true, x, y
}

// trimToChanges cuts or extends curves over time to a little past the last moment at which any
// of them changes, so that the chart is spent on what happens.
func trimToChanges(all []series) []series {
	end := 0.0
	for _, s := range all {
		end = max(end, settlesAt(s.curve))
	}
	end = max(end*1.2, 0.05)
	cut := make([]series, len(all))
	for i, s := range all {
		cut[i].name = s.name
		for _, p := range s.curve {
			if p.X <= end {
				cut[i].curve = append(cut[i].curve, p)
			}
		}
		if n := len(cut[i].curve); n > 0 {
			cut[i].curve = append(cut[i].curve, measure.Point{X: end, Y: cut[i].curve[n-1].Y})
		}
	}
	return cut
}

func settlesAt(c measure.Curve) float64 {
	most := 0.0
	for _, p := range c {
		most = max(most, math.Abs(p.Y))
	}
	for i := len(c) - 2; i >= 0; i-- {
		if math.Abs(c[i].Y-c[len(c)-1].Y) > most/200 {
			return c[i+1].X
		}
	}
	return 0
}
