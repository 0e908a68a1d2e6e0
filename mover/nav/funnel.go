package nav

import "github.com/footwork-go/footwork/mover/nav/internal/vec2"

// A portal is an edge that a path goes through, as seen by who walks it.
type portal struct {
	left, right vec2.Vec
	face        int32 // beyond it
}

func portalOf(s edge) portal { return portal{left: s.b, right: s.a, face: s.to} }

// A portalVertex is one end of a portal.
type portalVertex struct {
	at   vec2.Vec
	face int32 // beyond the portal
}

// A funnel is a string pulled taut through portals: its last bend, and the vertices
// that limit the view from there.
type funnel struct {
	apex        vec2.Vec
	left, right portalVertex
	length      float64 // of the string, up to the apex
}

func funnelAt(p portalVertex, length float64) funnel { return funnel{p.at, p, p, length} }

// narrow takes the string through a portal. If the portal is out of view, it
// returns the vertex in the way, and changes nothing.
func (f *funnel) narrow(g portal) (bend portalVertex, bends bool) {
	switch {
	case vec2.SignedArea2(f.apex, f.left.at, g.right) > 0:
		return f.left, true
	case vec2.SignedArea2(f.apex, f.right.at, g.left) < 0:
		return f.right, true
	case f.left.at == f.apex && f.right.at == f.apex && vec2.Nearest(g.left, g.right, f.apex).Sub(f.apex).Len() <= touchDistance:
		return portalVertex{}, false // a portal in which the apex stands limits nothing
	}
	if vec2.SignedArea2(f.apex, f.left.at, g.left) <= 0 {
		f.left = portalVertex{g.left, g.face}
	}
	if vec2.SignedArea2(f.apex, f.right.at, g.right) >= 0 {
		f.right = portalVertex{g.right, g.face}
	}
	return portalVertex{}, false
}

// pull takes the string through portals, given last first, and calls bent at each
// bend. The funnel must have no vertices but its apex. Every bend is at a later
// portal than the one before, so it ends.
func (f *funnel) pull(portals []portal, bent func(portalVertex)) {
	for i := len(portals) - 1; i >= 0; i-- {
		if bend, bends := f.narrow(portals[i]); bends {
			bent(bend)
			f.bendAt(bend)
			for portals[i].face != bend.face {
				i++
			}
		}
	}
}

func (f *funnel) bendAt(p portalVertex) { *f = funnelAt(p, f.length+p.at.Sub(f.apex).Len()) }

// lengthTo returns the string's length to a point in the last portal, counting at
// most one more bend.
func (f *funnel) lengthTo(p vec2.Vec) float64 {
	bend := f.apex
	if vec2.SignedArea2(f.apex, f.left.at, p) > 0 {
		bend = f.left.at
	} else if vec2.SignedArea2(f.apex, f.right.at, p) < 0 {
		bend = f.right.at
	}
	return f.length + bend.Sub(f.apex).Len() + p.Sub(bend).Len()
}
