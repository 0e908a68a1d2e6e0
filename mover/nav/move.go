package nav

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

const (
	// maxNearFaces caps a search around a point; faces beyond it go unseen.
	maxNearFaces = 48
	// maxSegmentLength, in cm, is the longest piece of a move. Each piece may slip
	// round a corner that lies within half of this.
	maxSegmentLength = 25.0
	// maxSegments caps the pieces of a move; a longer move has longer pieces.
	maxSegments = 256
)

// Move carries a spot over the mesh by the level part of delta. It follows the
// mesh's height, and slides along its edges, reporting whether one was in the way.
func (m *Mesh) Move(from Spot, delta geom.Vec3) (to Spot, blocked bool) {
	if !m.has(from.Face) || !delta.Finite() {
		return from, true
	}
	face, p, whole := int32(from.Face), vec2.Of(from.Position), vec2.Of(delta)
	if end := p.Add(whole); m.faces[face].contains(end) {
		return m.spot(face, end), false
	}
	if whole.LenSq() <= maxSegmentLength*maxSegmentLength {
		want := p.Add(whole)
		face, p = m.moveSegment(face, p, want)
		return m.spot(face, p), p != want
	}
	segments := geom.Clamp(math.Ceil(whole.Len()/maxSegmentLength), 1, maxSegments)
	segment := whole.Scale(1 / segments)
	for range int(segments) {
		want := p.Add(segment)
		face, p = m.moveSegment(face, p, want)
		blocked = blocked || p != want
	}
	return m.spot(face, p), blocked
}

// moveSegment follows a line from face to face, and slides along the wall that it ends
// at. Corners and seams, where that could snag, it leaves to closestReachable.
func (m *Mesh) moveSegment(start int32, from, want vec2.Vec) (face int32, end vec2.Vec) {
	line, at := want.Sub(from), start
	for range maxNearFaces {
		f := &m.faces[at]
		edge := f.edgeOut(from, line)
		if edge < 0 {
			break
		}
		a, b := f.corner[edge], f.corner[(edge+1)%3]
		if vec2.SignedArea2(a, b, want) >= 0 {
			if f.contains(want) {
				return at, want
			}
			break
		}
		if next := f.neighbor[edge]; next >= 0 {
			at = next
			continue
		}
		if along := vec2.Along(a, b, want); f.neighbor[edge] == wall && along > 0 && along < 1 {
			return at, a.Lerp(b, along)
		}
		break
	}
	return m.closestReachable(start, from, want)
}

// edgeOut returns the edge by which a line leaves the face, or -1 if it misses.
func (f *face) edgeOut(origin, line vec2.Vec) int {
	a, b, c := line.Cross(f.corner[0].Sub(origin)) > 0, line.Cross(f.corner[1].Sub(origin)) > 0, line.Cross(f.corner[2].Sub(origin)) > 0
	switch {
	case !a && b:
		return 0
	case !b && c:
		return 1
	case !c && a:
		return 2
	}
	return -1
}

// closestReachable returns the point nearest want on the faces that adjoin the way there.
func (m *Mesh) closestReachable(start int32, from, want vec2.Vec) (face int32, end vec2.Vec) {
	near := nearFaces{centre: from.Lerp(want, 0.5), radius: geom.Mul(want.Sub(from).Len(), 0.5) + weldDistance}
	near.add(start)
	for i := 0; i < near.n; i++ {
		if m.faces[near.faces[i]].contains(want) {
			return near.faces[i], want
		}
		near.expand(m.edgesOf(near.faces[i]))
	}
	face, end = start, from
	bestSq := want.Sub(from).LenSq()
	reachSq := bestSq + touchDistance // a point round a corner may be nearer want, but too far to go
	for _, i := range near.faces[:near.n] {
		for _, s := range m.edgesOf(i) {
			along := vec2.Along(s.a, s.b, want)
			q := s.a.Lerp(s.b, along)
			distanceSq := q.Sub(want).LenSq()
			if s.to != wall && along > 0 && along < 1 && distanceSq <= weldDistance*weldDistance && m.inCrack(i, s, want) {
				return i, want
			}
			if distanceSq < bestSq && q.Sub(from).LenSq() <= reachSq {
				face, end, bestSq = i, q, distanceSq
			}
		}
	}
	return face, end
}

// inCrack reports whether p is beyond an edge of a face, and short of the face
// that it leads to. Edges that were joined need not quite touch.
func (m *Mesh) inCrack(face int32, s edge, p vec2.Vec) bool {
	return vec2.SignedArea2(s.a, s.b, p) <= 0 && slices.ContainsFunc(m.edgesOf(s.to), func(back edge) bool {
		return back.to == face && vec2.SignedArea2(back.a, back.b, p) <= 0
	})
}

// nearFaces gathers the faces that can be walked to without leaving a circle.
type nearFaces struct {
	centre vec2.Vec
	radius float64
	n      int
	faces  [maxNearFaces]int32
}

func (near *nearFaces) add(face int32) {
	near.faces[near.n] = face
	near.n++
}

func (near *nearFaces) expand(edges []edge) {
	for i := range edges {
		s := &edges[i]
		if s.to != wall && near.n < maxNearFaces && !slices.Contains(near.faces[:near.n], s.to) &&
			vec2.Nearest(s.a, s.b, near.centre).Sub(near.centre).LenSq() <= near.radius*near.radius {
			near.add(s.to)
		}
	}
}
