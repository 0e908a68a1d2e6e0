package nav

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// cornerGap, in cm, is how wide of the mesh's corners a path turns, so that
// following it does not scrape the edge.
const cornerGap = 5.0

// Path returns a short way between two spots: the first, each turn, and the
// last. Between turns it is straight seen from above, and strays at most 5 cm
// off the mesh. It is nil if the spots are not connected.
func (m *Mesh) Path(from, to Spot) []geom.Vec3 {
	if !m.Connected(from, to) {
		return nil
	}
	s := search{mesh: m}
	var points []geom.Vec3
	for _, spot := range s.path(from, to) {
		points = append(points, spot.Position)
	}
	return points
}

// path joins two connected spots. The result is good until the next call.
func (s *search) path(from, to Spot) []Spot {
	s.corners = append(s.corners[:0], from)
	if s.mesh.hasLineOfSight(from, to) {
		s.corners = append(s.corners, to)
		return s.corners
	}
	s.findPortals(from, to)
	taut := funnelAt(portalVertex{at: vec2.Of(from.Position)}, 0)
	taut.pull(s.portals, func(bend portalVertex) { s.corners = append(s.corners, s.mesh.spot(bend.face, bend.at)) })
	s.corners = append(s.corners, to)
	s.widenTurns()
	s.cutCorners()
	return s.corners
}

func (s *search) widenTurns() {
	before := vec2.Of(s.corners[0].Position)
	for i := 1; i < len(s.corners)-1; i++ {
		at, after := vec2.Of(s.corners[i].Position), vec2.Of(s.corners[i+1].Position)
		outward := at.Sub(before).Unit().Add(at.Sub(after).Unit()).Unit()
		s.corners[i], _ = s.mesh.Move(s.corners[i], outward.Scale(cornerGap).At(0))
		before = at
	}
}

// cutCorners drops the turns that only the choice of faces called for.
func (s *search) cutCorners() {
	const lookAhead = 4 // corners; one hidden corner may be followed by one in sight
	kept := 1
	for at := 0; at < len(s.corners)-1; kept++ {
		next := min(at+lookAhead, len(s.corners)-1)
		for next > at+1 && !s.mesh.hasLineOfSight(s.corners[kept-1], s.corners[next]) {
			next--
		}
		s.corners[kept], at = s.corners[next], next
	}
	s.corners = s.corners[:kept]
}
