package nav

import "github.com/footwork-go/footwork/mover/nav/internal/flat"

// A gate is a side that a path goes through, as seen by who walks it.
type gate struct {
	left, right flat.Vec
	face        int32 // beyond it
}

func gateOf(s side) gate { return gate{left: s.b, right: s.a, face: s.to} }

// A post is one end of a gate.
type post struct {
	at   flat.Vec
	face int32 // beyond the gate
}

// A funnel is a string pulled taut through gates: its last bend, and the posts
// that limit the view from there.
type funnel struct {
	apex        flat.Vec
	left, right post
	length      float64 // of the string, up to the apex
}

func funnelAt(p post, length float64) funnel { return funnel{p.at, p, p, length} }

// narrow takes the string through a gate. If the gate is out of view, it
// returns the post in the way, and changes nothing.
func (f *funnel) narrow(g gate) (bend post, bends bool) {
	switch {
	case flat.Turn(f.apex, f.left.at, g.right) > 0:
		return f.left, true
	case flat.Turn(f.apex, f.right.at, g.left) < 0:
		return f.right, true
	case f.left.at == f.apex && f.right.at == f.apex && flat.Nearest(g.left, g.right, f.apex).Sub(f.apex).Len() <= touchDistance:
		return post{}, false // a gate in which the apex stands limits nothing
	}
	if flat.Turn(f.apex, f.left.at, g.left) <= 0 {
		f.left = post{g.left, g.face}
	}
	if flat.Turn(f.apex, f.right.at, g.right) >= 0 {
		f.right = post{g.right, g.face}
	}
	return post{}, false
}

// pull takes the string through gates, given last first, and calls bent at each
// bend. The funnel must have no posts but its apex. Every bend is at a later
// gate than the one before, so it ends.
func (f *funnel) pull(gates []gate, bent func(post)) {
	for i := len(gates) - 1; i >= 0; i-- {
		if bend, bends := f.narrow(gates[i]); bends {
			bent(bend)
			f.bendAt(bend)
			for gates[i].face != bend.face {
				i++
			}
		}
	}
}

func (f *funnel) bendAt(p post) { *f = funnelAt(p, f.length+p.at.Sub(f.apex).Len()) }

// lengthTo returns the string's length to a point in the last gate, counting at
// most one more bend.
func (f *funnel) lengthTo(p flat.Vec) float64 {
	bend := f.apex
	if flat.Turn(f.apex, f.left.at, p) > 0 {
		bend = f.left.at
	} else if flat.Turn(f.apex, f.right.at, p) < 0 {
		bend = f.right.at
	}
	return f.length + bend.Sub(f.apex).Len() + p.Sub(bend).Len()
}
