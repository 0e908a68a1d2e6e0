package nav

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// A search is A* over the faces of a mesh. It keeps its memory between uses.
type search struct {
	mesh    *Mesh
	nodes   []searchNode // by face
	serial  uint32
	open    []candidate // a binary heap
	portals []portal
	corners []Spot
}

// newSearch makes room for any path, so that finding one allocates nothing.
func newSearch(m *Mesh) search {
	n := len(m.faces) + 2
	return search{
		mesh: m, nodes: make([]searchNode, len(m.faces)), open: make([]candidate, 0, len(m.edges)+1),
		portals: make([]portal, 0, n), corners: make([]Spot, 0, n),
	}
}

// A searchNode is the best way into a face so far.
type searchNode struct {
	funnel
	estimate  float64 // of the whole path's length
	from, via int32   // a face, and its edge
	serial    uint32
	closed    bool
}

type candidate struct {
	estimate float64
	face     int32
}

// findPortals leaves the portals between two connected spots in s.portals, last first.
// Each face is closed once, so the search ends. Ways are measured pulled taut,
// not from edge to edge, so that the shape of the faces does not choose the route.
func (s *search) findPortals(from, to Spot) {
	if s.serial++; s.serial == 0 || len(s.nodes) != len(s.mesh.faces) {
		s.nodes, s.serial = make([]searchNode, len(s.mesh.faces)), 1
	}
	start, end, goal := int32(from.Face), int32(to.Face), vec2.Of(to.Position)
	s.nodes[start] = searchNode{funnel: funnelAt(portalVertex{vec2.Of(from.Position), start}, 0), serial: s.serial}
	s.open = append(s.open[:0], candidate{face: start})
	for len(s.open) > 0 {
		at := s.pop()
		if at == end {
			break
		}
		if !s.nodes[at].closed {
			s.expand(at, goal)
		}
	}
	s.retrace(portal{goal, goal, end}, end, start)
}

// retrace sets s.portals to last, then the portals back from one face to an earlier one.
func (s *search) retrace(last portal, from, to int32) {
	s.portals = append(s.portals[:0], last)
	for at := from; at != to; at = s.nodes[at].from {
		s.portals = append(s.portals, portalOf(s.mesh.edges[s.nodes[at].via]))
	}
}

func (s *search) expand(at int32, goal vec2.Vec) {
	here := &s.nodes[at]
	here.closed = true
	for i, via := range s.mesh.edgesOf(at) {
		if via.to == wall {
			continue
		}
		there := &s.nodes[via.to]
		known := there.serial == s.serial
		if known && there.closed {
			continue
		}
		beyond := here.funnel
		if bend, bends := beyond.narrow(portalOf(via)); bends {
			s.retrace(portalOf(via), at, bend.face)
			beyond.bendAt(bend)
			beyond.pull(s.portals, func(portalVertex) {})
		}
		entry := crossing(via, beyond.apex, goal)
		if estimate := beyond.lengthTo(entry) + goal.Sub(entry).Len(); !known || estimate < there.estimate {
			*there = searchNode{funnel: beyond, estimate: estimate, from: at, via: s.mesh.faces[at].first + int32(i), serial: s.serial}
			s.push(candidate{estimate, via.to})
		}
	}
}

// crossing returns the point of an edge on the shortest way between two others.
func crossing(s edge, from, goal vec2.Vec) vec2.Vec {
	along := s.b.Sub(s.a)
	before, after := math.Abs(along.Cross(from.Sub(s.a))), math.Abs(along.Cross(goal.Sub(s.a))) // a goal behind the edge is mirrored in it
	return vec2.Nearest(s.a, s.b, from.Lerp(goal, geom.Clamp(before/(before+after), 0, 1)))
}

func (s *search) push(c candidate) {
	s.open = append(s.open, c)
	i := len(s.open) - 1
	for ; i > 0 && c.estimate < s.open[(i-1)/2].estimate; i = (i - 1) / 2 {
		s.open[i] = s.open[(i-1)/2]
	}
	s.open[i] = c
}

func (s *search) pop() int32 {
	best, n := s.open[0].face, len(s.open)-1
	last, i := s.open[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && s.open[child+1].estimate < s.open[child].estimate {
			child++
		}
		if last.estimate <= s.open[child].estimate {
			break
		}
		s.open[i], i = s.open[child], child
	}
	s.open[i] = last
	s.open = s.open[:n]
	return best
}
