package nav

import (
	"math"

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

// path joins two connected spots on foot. If forbidden areas part them, it ends as near as it can.
// The result is good until the next call, and so is s.cost.
func (s *search) path(from, to Spot) []Spot {
	s.corners = append(s.corners[:0], from)
	if s.rate(int32(to.Face)) <= s.costs.least() && s.inSight(from, to) {
		s.corners, s.cost = append(s.corners, to), geom.Mul(s.rate(int32(to.Face)), vec2.Of(to.Position.Sub(from.Position)).Len())
		return s.corners
	}
	last, found := s.find(from, to, math.Inf(1))
	if s.cost = s.nodes[last].estimate; !found {
		to, s.cost = s.mesh.spot(last, s.mesh.faces[last].clamp(vec2.Of(to.Position))), math.Inf(1)
	}
	s.runs = s.runs[:0]
	for at := last; ; at = s.nodes[at].from {
		if s.nodes[at].startsRun {
			s.runs = append(s.runs, at)
		}
		if int(at) == from.Face {
			break
		}
	}
	for i := len(s.runs) - 1; i > 0; i-- {
		next := &s.nodes[s.runs[i-1]]
		s.addRun(s.runs[i], s.mesh.spot(next.from, next.apex))
	}
	s.addRun(s.runs[0], to)
	return s.corners
}

// addRun extends the path from the face in which a run starts to the spot at which it ends.
func (s *search) addRun(start int32, to Spot) {
	first, end := len(s.corners)-1, vec2.Of(to.Position)
	s.retrace(portal{end, end, int32(to.Face)}, int32(to.Face), start)
	taut := funnelAt(portalVertex{at: s.nodes[start].apex}, 0)
	taut.pull(s.portals, func(bend portalVertex) { s.corners = append(s.corners, s.mesh.spot(bend.face, bend.at)) })
	s.corners = append(s.corners, to)
	run, before := s.corners[first:], s.corners[first].Face
	run[0].Face = int(start)
	s.widenTurns(run)
	s.corners = s.corners[:first+s.cutCorners(run)]
	run[0].Face = before
}

// inSight reports whether the straight way between two spots is on the mesh, and nowhere dearer than at either.
func (s *search) inSight(from, to Spot) bool {
	if s.areas == nil {
		return s.mesh.hasLineOfSight(from, to)
	}
	most := min(s.rate(int32(from.Face)), s.rate(int32(to.Face)))
	return s.mesh.hasLineOver(from, to, func(face int32) bool { return s.rate(face) <= most })
}

func (s *search) widenTurns(corners []Spot) {
	before := vec2.Of(corners[0].Position)
	for i := 1; i < len(corners)-1; i++ {
		at, after := vec2.Of(corners[i].Position), vec2.Of(corners[i+1].Position)
		outward := at.Sub(before).Unit().Add(at.Sub(after).Unit()).Unit()
		corners[i], _ = s.mesh.Move(corners[i], outward.Scale(cornerGap).At(0))
		before = at
	}
}

// cutCorners drops the turns that only the choice of faces called for, and returns how many corners are left.
func (s *search) cutCorners(corners []Spot) (kept int) {
	const lookAhead = 4 // corners; one hidden corner may be followed by one in sight
	kept = 1
	for at := 0; at < len(corners)-1; kept++ {
		next := min(at+lookAhead, len(corners)-1)
		for next > at+1 && !s.inSight(corners[kept-1], corners[next]) {
			next--
		}
		corners[kept], at = corners[next], next
	}
	return kept
}
