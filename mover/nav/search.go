package nav

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// A search is A* over the faces of a mesh. It keeps its memory between uses.
type search struct {
	mesh    *Mesh
	areas   []int        // by face, a bit for each of the crowd's tags; nil if it has none
	costs   costs        // of whom it searches for
	nodes   []searchNode // by face
	serial  uint32
	open    heap
	portals []portal
	corners []Spot
	runs    []int32 // the faces in which the path's start, last first
	cost    float64 // of the path; infinite if it falls short

	goal    Spot
	least   float64    // the lowest cost of a cm
	links   linkFilter // zero to walk only
	pending []pendingSite
}

// newSearch makes room for any path, so that finding one allocates nothing.
func newSearch(m *Mesh) search {
	n := cap(m.faces) + 2
	return search{
		mesh: m, nodes: make([]searchNode, cap(m.faces)), open: make(heap, 0, cap(m.edges)+1),
		portals: make([]portal, 0, n), corners: make([]Spot, 0, n), runs: make([]int32, 0, 8),
	}
}

// A searchNode is the best way into a face so far. A way is made of runs, each over faces of one cost,
// and the funnel is that of the latest run.
type searchNode struct {
	funnel
	before    float64 // the cost of the earlier runs
	estimate  float64 // of the whole path's cost
	from, via int32   // a face, and its edge
	first     *link   // of the links on the way
	serial    uint32
	closed    bool
	startsRun bool // at its apex
}

// find searches until it comes to a spot, or to a cost, and returns the face that is nearest the spot.
// Each face is closed once, so the search ends. Ways are measured pulled taut,
// not from edge to edge, so that the shape of the faces does not choose the route.
func (s *search) find(from, to Spot, limit float64) (nearest int32, found bool) {
	if s.serial++; s.serial == 0 || len(s.nodes) < len(s.mesh.faces) {
		s.nodes, s.serial = make([]searchNode, cap(s.mesh.faces)), 1
	}
	start, nearestSq := int32(from.Face), math.Inf(1)
	s.goal, s.least, s.open, s.pending, nearest = to, s.costs.least(), s.open[:0], s.pending[:0], start
	s.startRun(start, vec2.Of(from.Position), searchNode{})
	for len(s.open) > 0 && s.open[0].estimate < limit && !s.links.exhausted {
		switch at := s.open.pop(); {
		case at < 0:
			s.followLinks(&s.pending[^at])
		case int(at) == to.Face:
			return at, true
		case !s.nodes[at].closed:
			s.expand(at)
			if f := &s.mesh.faces[at]; s.areas != nil { // without costs, the goal is on the island
				if distanceSq := f.project(f.clamp(vec2.Of(to.Position))).Sub(to.Position).LenSq(); distanceSq < nearestSq {
					nearest, nearestSq = at, distanceSq
				}
			}
		}
	}
	return nearest, false
}

// rate returns what a cm costs on a face.
func (s *search) rate(face int32) float64 {
	if s.areas == nil {
		return 1
	}
	return s.costs.ofArea(s.areas[face])
}

// costTo returns the cost of a way, which is in a face, to a point there.
func (s *search) costTo(n *searchNode, face int32, p vec2.Vec) float64 {
	return n.before + geom.Mul(min(s.rate(face), MaxCost), n.lengthTo(p)) // one that starts where it may not be can leave
}

// offer keeps a way that enters a face at a point, if it is the best so far.
func (s *search) offer(face int32, n *searchNode, entry vec2.Vec) {
	rate := s.least
	if int(face) == s.goal.Face {
		rate = min(s.rate(face), MaxCost)
	}
	n.estimate, n.serial = s.costTo(n, face, entry)+geom.Mul(rate, vec2.Of(s.goal.Position).Sub(entry).Len()), s.serial
	if there := &s.nodes[face]; there.serial != s.serial || !there.closed && n.estimate < there.estimate {
		*there = *n
		s.open.push(candidate{n.estimate, face})
	}
}

func (s *search) startRun(face int32, entry vec2.Vec, n searchNode) {
	n.funnel, n.startsRun = funnelAt(portalVertex{entry, face}, 0), true
	s.offer(face, &n, entry)
}

// retrace sets s.portals to last, then the portals back from one face to an earlier one.
func (s *search) retrace(last portal, from, to int32) {
	s.portals = append(s.portals[:0], last)
	for at := from; at != to; at = s.nodes[at].from {
		s.portals = append(s.portals, portalOf(s.mesh.edges[s.nodes[at].via]))
	}
}

func (s *search) expand(at int32) {
	here, goal, rate := &s.nodes[at], vec2.Of(s.goal.Position), s.rate(at)
	here.closed = true
	for i, via := range s.mesh.edgesOf(at) {
		if via.to == wall || s.nodes[via.to].serial == s.serial && s.nodes[via.to].closed {
			continue
		}
		beyond := searchNode{funnel: here.funnel, before: here.before, from: at, via: s.mesh.faces[at].first + int32(i), first: here.first}
		if bend, bends := beyond.narrow(portalOf(via)); bends {
			s.retrace(portalOf(via), at, bend.face)
			beyond.bendAt(bend)
			beyond.pull(s.portals, func(portalVertex) {})
		}
		switch there := s.rate(via.to); {
		case there == rate && (rate == s.least || int(via.to) == s.goal.Face):
			s.offer(via.to, &beyond, crossing(via, beyond.apex, goal))
		case there == rate:
			s.offer(via.to, &beyond, s.refraction(via, &beyond, at, s.least))
		case there <= MaxCost:
			entry := s.refraction(via, &beyond, at, there)
			beyond.before = s.costTo(&beyond, at, entry)
			s.startRun(via.to, entry, beyond)
		}
	}
	if s.links.agent != nil {
		s.queueSites(at)
	}
}

// refraction returns the point of an edge at which a way best leaves its face, if it goes on at another rate.
func (s *search) refraction(via edge, n *searchNode, face int32, rate float64) vec2.Vec {
	const nudge = 1.0 / 4096 // of the edge
	cost := func(along float64) float64 {
		p := via.a.Lerp(via.b, along)
		return s.costTo(n, face, p) + geom.Mul(rate, vec2.Of(s.goal.Position).Sub(p).Len())
	}
	along := 0.5
	for step := 0.25; step > nudge; step = geom.Mul(step, 0.5) {
		along += math.Copysign(step, cost(along-nudge)-cost(along+nudge))
	}
	return via.a.Lerp(via.b, along)
}

// crossing returns the point of an edge on the shortest way between two others.
func crossing(s edge, from, goal vec2.Vec) vec2.Vec {
	along := s.b.Sub(s.a)
	before, after := math.Abs(along.Cross(from.Sub(s.a))), math.Abs(along.Cross(goal.Sub(s.a))) // a goal behind the edge is mirrored in it
	return vec2.Nearest(s.a, s.b, from.Lerp(goal, geom.Clamp(before/(before+after), 0, 1)))
}
