package report

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

// drawnLink is an arrow, and its kind.
type drawnLink struct {
	Path string
	marker
}

// drawNavigation outlines the navmesh, if there is one, and draws the links that were crossed.
func (p *topView) drawNavigation(w *world.World, mesh *nav.Mesh, links []nav.Link) {
	if mesh == nil {
		return
	}
	var outline svgPath
	var view world.View
	view.Reset(w, 0)
	edges := 0
	for a, b := range mesh.Outline() {
		const lift = 20 // cm over the floor; a tall solid has a navmesh inside it
		if edges < maxFaces && geom.BoundsOf(a, b).Overlaps(p.view) && !view.InSolid(a.Lerp(b, 0.5).Add(geom.V(0, 0, lift))) {
			p.outline(&outline, a, b)
			edges++
		}
	}
	p.add("navmesh", &outline)
	p.HasNavmesh = edges > 0
	for _, link := range links {
		var arrow svgPath
		p.drawArrow(&arrow, link.From, link.To)
		middle := p.project(link.From.Lerp(link.To, 0.5))
		middle.Label = link.Kind
		p.Links = append(p.Links, drawnLink{arrow.String(), middle})
	}
}

func (p *topView) drawArrow(path *svgPath, from, to geom.Vec3) {
	const head = 11 // pixels
	up := geom.V(0, 0, 1)
	back := from.Sub(to).Flatten(up).Unit().Scale(head / p.scale)
	p.outline(path, from, to)
	p.outline(path, to, to.Add(back).AddScaled(up.Cross(back), 0.5), to.Add(back).AddScaled(up.Cross(back), -0.5))
}
