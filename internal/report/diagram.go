package report

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/footwork-go/footwork/mover"
)

// graph is a set's modes and the edges between them.
type graph struct {
	name  string
	modes []mover.ModeName
	edges []edge
}

// edge leads from modes to a mode. One with no name is taken by the mode itself.
type edge struct {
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
	Rules         []edge
}

type node struct {
	Name, Label string
	Colour      int // -1 for the node that stands for any mode
	X, Y, Width float64
}

const nodeHeight = 26

func (n node) Left() float64 { return roundToTenth(n.X - n.Width/2) }
func (n node) Top() float64  { return roundToTenth(n.Y - nodeHeight/2) }

type arrow struct {
	Path, Title string
	Own         bool // the mode takes it by itself
}

// anyMode names the node from which transitions with no from start. No mode has this name.
const anyMode = ""

func newDiagram(series int, g graph, colours *palette) diagram {
	ring, hub := g.arrange()
	d := diagram{Series: series, Name: g.name, Width: 500, Height: float64(min(max(130+len(ring)*28, 200), 1900))}
	modes := slices.Concat(ring, hub)
	for i, mode := range modes {
		n := node{Name: string(mode), Label: "any mode", Colour: -1, X: d.Width / 2, Y: d.Height / 2}
		if mode != anyMode {
			n.Label, n.Colour = shorten(string(mode), 18), colours.of(mode)
		}
		if n.Width = 26 + 7*float64(utf8.RuneCountInString(n.Label)); i < len(ring) {
			slot := (i + 1) / 2 * (i%2*2 - 1) // 0, 1, -1, 2, -2 and so on, from the top
			sin, cos := math.Sincos(2 * math.Pi * float64(slot) / float64(len(ring)))
			n.X, n.Y = roundToTenth(n.X+sin*(n.X-80)), roundToTenth(n.Y-cos*(n.Y-24))
		}
		d.Nodes = append(d.Nodes, n)
	}
	d.connect(modes, g.edges)
	return d
}

// arrange orders the modes for a ring: the best connected, then its neighbours, then the
// rest. Of many modes, the best connected of all is taken out to be the hub.
func (g graph) arrange() (ring, hub []mover.ModeName) {
	const fitsWithNoHub = 6
	neighbours := map[mover.ModeName][]mover.ModeName{}
	for _, w := range g.edges {
		for _, from := range w.sources() {
			if w.To != "" && from != w.To && !slices.Contains(neighbours[from], w.To) {
				neighbours[from], neighbours[w.To] = append(neighbours[from], w.To), append(neighbours[w.To], from)
			}
		}
	}
	if ring = slices.Clone(g.modes); neighbours[anyMode] != nil {
		ring = append(ring, anyMode)
	}
	slices.SortStableFunc(ring, func(a, b mover.ModeName) int { return len(neighbours[b]) - len(neighbours[a]) })
	if len(ring) > fitsWithNoHub {
		hub, ring = ring[:1], ring[1:]
	}
	isFar := func(m mover.ModeName) bool { return m != ring[0] && !slices.Contains(neighbours[ring[0]], m) }
	near, far := slices.DeleteFunc(slices.Clone(ring), isFar), slices.DeleteFunc(slices.Clone(ring), func(m mover.ModeName) bool { return !isFar(m) })
	return slices.Concat(near, far), hub
}

func (w edge) sources() []mover.ModeName {
	if len(w.From) == 0 {
		return []mover.ModeName{anyMode}
	}
	return w.From
}

// connect draws one arrow for each pair of modes, however many edges join them.
func (d *diagram) connect(modes []mover.ModeName, edges []edge) {
	drawn := map[[2]int]int{}
	for _, w := range edges {
		if w.Name != "" {
			d.Rules = append(d.Rules, w)
		}
		for _, source := range w.sources() {
			pair := [2]int{slices.Index(modes, source), slices.Index(modes, w.To)}
			if w.To == "" || pair[0] < 0 || pair[1] < 0 || pair[0] == pair[1] {
				continue
			}
			if _, ok := drawn[pair]; !ok {
				from, to := d.Nodes[pair[0]], d.Nodes[pair[1]]
				drawn[pair] = len(d.Arrows)
				d.Arrows = append(d.Arrows, arrow{curvedArrow(from, to), from.Label + " → " + to.Label, true})
			}
			if a := &d.Arrows[drawn[pair]]; w.Name != "" {
				a.Title, a.Own = a.Title+"\n"+w.Name+": "+w.When, false
			}
		}
	}
}

// curvedArrow returns a curve from the rim of one node to that of another. It bends to its left,
// so that the way back lies beside it.
func curvedArrow(from, to node) string {
	const bend = 16
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	x, y := (from.X+to.X)/2+bend*(to.Y-from.Y)/length, (from.Y+to.Y)/2-bend*(to.X-from.X)/length
	x0, y0 := from.borderPoint(x, y)
	x1, y1 := to.borderPoint(x, y)
	return fmt.Sprintf("M%.1f %.1fQ%.1f %.1f %.1f %.1f", x0, y0, x, y, x1, y1)
}

// borderPoint returns the point just outside the node on the way to x, y.
func (n node) borderPoint(x, y float64) (float64, float64) {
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
