package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// nearStart, in cm, is how far the closer view of a level reaches from its start.
	nearStart = 3000
	// overhead, in cm, is how far above the start a solid must be to hide much.
	overhead = 300
	// maxLabels keeps the names of a level's places, volumes and platforms readable. Places come first.
	maxLabels = 200
)

// levelMap is a level, ready to draw.
type levelMap struct {
	*defs.Level
	Whole *topView
	Near  *topView // nil unless the level is large, or reaches high above its start
}

// Levels writes the page of some levels.
func Levels(w io.Writer, levels []*defs.Level) error {
	p := page{Title: textfmt.Count(len(levels), "level")}
	if len(levels) == 1 {
		p.Title = levels[0].Name
	}
	for _, l := range levels {
		p.Levels = append(p.Levels, newLevelMap(l))
	}
	return layout().Execute(w, p)
}

func newLevelMap(l *defs.Level) levelMap {
	w, start := l.NewWorld(), geom.FromMGL(l.Spawn().Position)
	all := geom.BoundsOf(start)
	if l.Triangles > 0 {
		all = all.Union(l.Bounds)
	}
	for _, place := range l.Places {
		all = all.Union(geom.BoundsOf(geom.FromMGL(place.Spawn.Position)))
	}
	for id, piece := range w.Pieces(0) {
		if pose, _ := w.PoseAt(id, 0); piece.Region != nil {
			all = all.Union(geom.BoundsOf(corners(piece.Region, pose)...))
		}
	}
	m := levelMap{Level: l, Whole: drawLevel(l, w, all)}
	if all.Max.Z > start.Z+overhead || max(all.Size().X, all.Size().Y) > 4*nearStart {
		reach := geom.V(nearStart, nearStart, 0)
		m.Near = drawLevel(l, w, geom.Box{Min: start.Sub(reach).Max(all.Min), Max: start.Add(reach).Min(all.Max)})
	}
	return m
}

func drawLevel(l *defs.Level, w *world.World, box geom.Box) *topView {
	const centreHeight = 90 // cm, of a place
	p := &topView{Width: topViewWidth}
	p.fit(box, []geom.Vec3{geom.FromMGL(l.Spawn().Position).Sub(geom.V(0, 0, centreHeight-1))}, 800)
	p.drawSolids(w)
	p.drawMarkers(w)
	p.drawBodies(bodiesAtRest(w))
	p.drawScale()
	for _, place := range l.Places {
		at := geom.FromMGL(place.Spawn.Position)
		sin, cos := geom.SinCos(place.Spawn.Yaw)
		var facing svgPath
		p.outline(&facing, at, at.AddScaled(geom.V(cos, sin, 0), 16/p.scale))
		p.label(placeMarker{Route: facing.String()}, at, place.Name)
	}
	for id, piece := range w.Pieces(0) {
		switch pose, _ := w.PoseAt(id, 0); {
		case piece.Region != nil:
			p.label(placeMarker{Class: "s2"}, pose.Apply(piece.Region.Box.Center()), cmp.Or(piece.Name, piece.Tag, "volume"))
		case piece.Mesh != nil && w.Moves(id) && !piece.IsBody():
			p.label(placeMarker{Class: "s0"}, pose.Apply(piece.Mesh.Bounds().Center()), cmp.Or(piece.Name, "platform"))
		}
	}
	return p
}

// label names a point, if it is in the view.
func (p *topView) label(m placeMarker, at geom.Vec3, name string) {
	if len(p.Places) < maxLabels && p.view.Contains(geom.V(at.X, at.Y, p.view.Max.Z)) {
		m.marker, m.Reached = p.project(at), true
		m.Label, m.Name = name+" at "+textfmt.Value(at), p.labelFor(m.marker, name)
		p.Places = append(p.Places, m)
	}
}

// Summary gives the level's figures.
func (m levelMap) Summary() string {
	size := m.Bounds.Size().Scale(0.01)
	return fmt.Sprintf("%s, in %s by %s m and %s m of height.",
		textfmt.Count(m.Triangles, "solid triangle"), textfmt.Number(size.X, 1), textfmt.Number(size.Y, 1), textfmt.Number(size.Z, 1))
}

// Names lists a mark's nodes, as far as a page can hold them.
func (levelMap) Names(mark defs.Mark) string {
	const most = 500
	names := strings.Join(mark.Nodes[:min(len(mark.Nodes), most)], ", ")
	if len(mark.Nodes) > most {
		names += ", …"
	}
	return names
}
