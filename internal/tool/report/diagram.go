package report

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/footwork-go/footwork/mover"
)

// graph is a set's modes and the ways between them.
type graph struct {
	name  string
	modes []mover.ModeName
	ways  []way
}

// way leads from modes to a mode. One with no name is taken by the mode itself.
type way struct {
	Name, When string
	From       []mover.ModeName // empty for any mode
	To         mover.ModeName   // empty for an action
}

// diagram is a graph, ready to draw.
type diagram struct {
	Series        int
	Name          string
	Width, Height float64
	Nodes         []node
	Arrows        []arrow
	Rules         []way
}

type node struct {
	Name, Label string
	Colour      int // -1 for the node that stands for any mode
	X, Y, Width float64
}

const nodeHeight = 26

func (n node) Left() float64 { return tenths(n.X - n.Width/2) }
func (n node) Top() float64  { return tenths(n.Y - nodeHeight/2) }

type arrow struct {
	Path, Title string
	Own         bool // the mode takes it by itself
}

// anyMode names the node from which transitions with no from start. No mode has this name.
const anyMode = ""

func newDiagram(series int, g graph, colours *palette) diagram {
	modes := slices.Clone(g.modes)
	if slices.ContainsFunc(g.ways, func(w way) bool { return w.To != "" && len(w.From) == 0 }) {
		modes = append(modes, anyMode)
	}
	d := diagram{Series: series, Name: g.name, Width: 500, Height: float64(min(max(120+len(modes)*26, 200), 1800))}
	for i, mode := range modes { // on a ring, clockwise from the upper left
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) - 0.5) / float64(len(modes)))
		n := node{Name: string(mode), Label: shorten(string(mode), 18), Colour: -1}
		if mode == anyMode {
			n.Label = "any mode"
		} else {
			n.Colour = colours.of(mode)
		}
		n.Width = 26 + 7*float64(utf8.RuneCountInString(n.Label))
		n.X, n.Y = tenths(d.Width/2+sin*(d.Width/2-80)), tenths(d.Height/2-cos*(d.Height/2-24))
		d.Nodes = append(d.Nodes, n)
	}
	d.connect(modes, g.ways)
	return d
}

// connect draws one arrow for each pair of modes, however many ways join them.
func (d *diagram) connect(modes []mover.ModeName, ways []way) {
	drawn := map[[2]int]int{}
	for _, w := range ways {
		if w.Name != "" {
			d.Rules = append(d.Rules, w)
		}
		sources := w.From
		if len(sources) == 0 {
			sources = []mover.ModeName{anyMode}
		}
		for _, source := range sources {
			pair := [2]int{slices.Index(modes, source), slices.Index(modes, w.To)}
			if w.To == "" || pair[0] < 0 || pair[1] < 0 || pair[0] == pair[1] {
				continue
			}
			if _, ok := drawn[pair]; !ok {
				from, to := d.Nodes[pair[0]], d.Nodes[pair[1]]
				drawn[pair] = len(d.Arrows)
				d.Arrows = append(d.Arrows, arrow{bow(from, to), from.Label + " → " + to.Label, true})
			}
			if a := &d.Arrows[drawn[pair]]; w.Name != "" {
				a.Title, a.Own = a.Title+"\n"+w.Name+": "+w.When, false
			}
		}
	}
}

// bow returns a curve from the rim of one node to that of another. It bends to its left,
// so that the way back lies beside it.
func bow(from, to node) string {
	const bend = 16
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	x, y := (from.X+to.X)/2+bend*(to.Y-from.Y)/length, (from.Y+to.Y)/2-bend*(to.X-from.X)/length
	x0, y0 := from.rim(x, y)
	x1, y1 := to.rim(x, y)
	return fmt.Sprintf("M%.1f %.1fQ%.1f %.1f %.1f %.1f", x0, y0, x, y, x1, y1)
}

// rim returns the point just outside the node on the way to x, y.
func (n node) rim(x, y float64) (float64, float64) {
	const gap = 3
	share := 1 / max(math.Abs(x-n.X)/(n.Width/2+gap), math.Abs(y-n.Y)/(nodeHeight/2+gap), 1)
	return n.X + share*(x-n.X), n.Y + share*(y-n.Y)
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// palette gives a mode the same colour all over a page.
type palette []mover.ModeName

// modeColours is how many the style sheet has.
const modeColours = 12

func (p *palette) of(mode mover.ModeName) int {
	if !slices.Contains(*p, mode) {
		*p = append(*p, mode)
	}
	return slices.Index(*p, mode) % modeColours
}
