package nav

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/flat"
)

const (
	// maxNearFaces caps a search around a point; faces beyond it go unseen.
	maxNearFaces = 48
	// strideLength, in cm, is the longest piece of a move. Each piece may slip
	// round a corner that lies within half of this.
	strideLength = 25.0
	// maxStrides caps the pieces of a move; a longer move has longer pieces.
	maxStrides = 256
	// touchDistance, in cm, absorbs the rounding of a point placed on an edge.
	touchDistance = 1e-3
)

// Nearest returns the spot nearest p among those within across cm of it seen
// from above, and within upDown cm of its height.
func (m *Mesh) Nearest(p geom.Vec3, across, upDown float64) (Spot, bool) {
	return m.nearest(p, across, upDown, anyIsland)
}

const anyIsland = 0

func (m *Mesh) nearest(p geom.Vec3, across, upDown float64, island int32) (best Spot, found bool) {
	if len(m.faces) == 0 {
		return Spot{}, false
	}
	centre, bestSq := flat.Of(p), math.Inf(1)
	for cell := range m.index.cells(around(centre).grow(across)) {
		for _, i := range m.index.in(cell) {
			f := &m.faces[i]
			if island != anyIsland && f.island != island {
				continue
			}
			q := f.lift(f.clamp(centre))
			off := q.Sub(p)
			if off.LenSq() < bestSq && math.Abs(off.Z) <= upDown && flat.Of(off).Len() <= across+touchDistance {
				best, bestSq, found = Spot{q, int(i)}, off.LenSq(), true
			}
		}
	}
	return best, found
}

// holds reports whether a spot lies on its face, to within upDown cm of its
// height.
func (m *Mesh) holds(s Spot, upDown float64) bool {
	if !m.has(s.Face) {
		return false
	}
	f, p := &m.faces[s.Face], flat.Of(s.Position)
	q := f.clamp(p)
	return q.Sub(p).LenSq() <= weldDistance*weldDistance && math.Abs(f.lift(q).Z-s.Position.Z) <= upDown
}

// Move carries a spot over the mesh by the level part of delta. It follows the
// mesh's height, and slides along its edges, reporting whether one was in the way.
func (m *Mesh) Move(from Spot, delta geom.Vec3) (to Spot, blocked bool) {
	if !m.has(from.Face) || !delta.Finite() {
		return from, true
	}
	face, p, whole := int32(from.Face), flat.Of(from.Position), flat.Of(delta)
	if end := p.Add(whole); m.faces[face].contains(end) {
		return m.spot(face, end), false
	}
	strides := geom.Clamp(math.Ceil(whole.Len()/strideLength), 1, maxStrides)
	stride := whole.Scale(1 / strides)
	for range int(strides) {
		want := p.Add(stride)
		face, p = m.stride(face, p, want)
		blocked = blocked || p != want
	}
	return m.spot(face, p), blocked
}

// stride returns the point nearest want on the faces that adjoin the way there.
// Unlike following a line from face to face, this cannot snag on a corner.
func (m *Mesh) stride(start int32, from, want flat.Vec) (face int32, end flat.Vec) {
	near := nearFaces{centre: from.Lerp(want, 0.5), radius: geom.Mul(want.Sub(from).Len(), 0.5) + weldDistance}
	near.add(start)
	for i := 0; i < near.n; i++ {
		if m.faces[near.faces[i]].contains(want) {
			return near.faces[i], want
		}
		near.spread(m.sidesOf(near.faces[i]))
	}
	face, end = start, from
	bestSq := want.Sub(from).LenSq()
	reachSq := bestSq + touchDistance // a point round a corner may be nearer want, but too far to go
	for _, i := range near.faces[:near.n] {
		for _, s := range m.sidesOf(i) {
			along := flat.Along(s.a, s.b, want)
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

// inCrack reports whether p is beyond a side of a face, and short of the face
// that it leads to. Edges that were joined need not quite touch.
func (m *Mesh) inCrack(face int32, s side, p flat.Vec) bool {
	return flat.Turn(s.a, s.b, p) <= 0 && slices.ContainsFunc(m.sidesOf(s.to), func(back side) bool {
		return back.to == face && flat.Turn(back.a, back.b, p) <= 0
	})
}

// nearFaces gathers the faces that can be walked to without leaving a circle.
type nearFaces struct {
	centre flat.Vec
	radius float64
	n      int
	faces  [maxNearFaces]int32
}

func (near *nearFaces) add(face int32) {
	near.faces[near.n] = face
	near.n++
}

func (near *nearFaces) spread(sides []side) {
	for i := range sides {
		s := &sides[i]
		if s.to != wall && near.n < maxNearFaces && !slices.Contains(near.faces[:near.n], s.to) &&
			flat.Nearest(s.a, s.b, near.centre).Sub(near.centre).LenSq() <= near.radius*near.radius {
			near.add(s.to)
		}
	}
}

// maxSightFaces caps the faces that a line of sight crosses; further is unseen.
const maxSightFaces = 1024

// sees reports whether the straight way between two spots stays on the mesh.
// A line that grazes a wall may count as blocked.
func (m *Mesh) sees(from, to Spot) bool {
	origin, target := flat.Of(from.Position), flat.Of(to.Position)
	line := target.Sub(origin)
	at := int32(from.Face)
	for range maxSightFaces {
		if int(at) == to.Face {
			return true
		}
		exit := m.exit(at, origin, line)
		if exit == nil {
			return false
		}
		if flat.Turn(exit.a, exit.b, target) >= -touchDistance { // the line ends here, but perhaps on another storey
			return m.holds(Spot{to.Position, int(at)}, weldDistance)
		}
		if at = exit.to; at == wall {
			return false
		}
	}
	return false
}

// wallOn returns the first wall on a straight move from a spot, or nil.
func (m *Mesh) wallOn(from Spot, delta flat.Vec) *side {
	origin, at := flat.Of(from.Position), int32(from.Face)
	for range maxSightFaces {
		exit := m.exit(at, origin, delta)
		if exit == nil || flat.Turn(exit.a, exit.b, origin.Add(delta)) >= 0 {
			break
		}
		if at = exit.to; at == wall {
			return exit
		}
	}
	return nil
}

// exit returns the side by which a line leaves a face, or nil if it misses.
func (m *Mesh) exit(face int32, origin, line flat.Vec) (exit *side) {
	sides := m.sidesOf(face)
	for i := range sides {
		s := &sides[i]
		right, left := line.Cross(s.a.Sub(origin)), line.Cross(s.b.Sub(origin))
		if right <= touchDistance && left >= -touchDistance && right < left {
			if exit = s; s.to != wall {
				break
			}
		}
	}
	return exit
}
