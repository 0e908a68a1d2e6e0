package convex

import (
	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// flush, in cm, is how far a triangle may stand out of a surface and still be part of it.
	flush = 0.1
	// wallSlope is how far a thing may recede for each cm of its height, and be a wall and not a ramp.
	wallSlope = 0.2
	// gentleCosine, of 45°, is the sharpest crest beyond which a triangle still counts as the same surface.
	gentleCosine = 0.7
	// mergeCosine, of 1°, is how alike the normals of the triangles that share a manifold are.
	mergeCosine = 0.99985
)

var (
	triangleFaces = [][]uint8{{0, 1, 2}, {2, 1, 0}}
	triangleEdges = edgesOf(triangleFaces)
)

// MeshCollider finds where one shape meets many two-sided triangles. They need no adjacency, so
// they may come from several meshes and meet in any way: while the shape is against the face of
// one, whatever lies behind that face's plane, such as a seam, cannot catch it.
type MeshCollider struct {
	collider Collider
	margin   float64
	touches  []touch
	points   []Point
	merged   []Point
	patches  []Patch
}

// Patch is a manifold with the triangles of one surface.
type Patch struct {
	Manifold
	Surface int
}

// touch is a manifold with one triangle.
type touch struct {
	triangle     geom.Triangle // anticlockwise from the shape
	face, normal geom.Vec3
	motion       geom.Vec3
	points       []Point
	surface      int
	onFace       bool
}

// Start begins anew with a shape, which strays from its motion by at most margin.
func (m *MeshCollider) Start(s *Shape, margin float64) {
	m.collider.a, m.margin, m.touches, m.points = s, margin, m.touches[:0], m.points[:0]
}

// Add adds a triangle in the shape's space, from which the shape is seen to move by motion.
// Only triangles of the same surface share a patch. It may reorder the corners.
func (m *MeshCollider) Add(t *geom.Triangle, motion geom.Vec3, surface int) {
	c := &m.collider
	n := t.Normal()
	if n.Dot(t[0]) > 0 {
		n, t[1], t[2] = n.Neg(), t[2], t[1]
	}
	if n.IsZero() || m.isBeside(t, n, motion) {
		return
	}
	c.placeTriangle(t, n)
	if c.advance(motion, m.margin) {
		m.touches = append(m.touches, touch{*t, n, c.found.Normal, motion, m.keepPoints(), surface, c.onFaceB && c.found.Normal == n})
	}
}

// AddOneWay is Add for a triangle that holds the shape only from the side that it faces, and only if
// the shape is not part of the way through.
func (m *MeshCollider) AddOneWay(t *geom.Triangle, motion geom.Vec3, surface int) {
	const through, fromAbove = 5, 0.2 // cm; a cosine
	before := len(m.touches)
	if t.Normal().Dot(t[0]) < 0 {
		m.Add(t, motion, surface)
	}
	if added := m.touches[before:]; len(added) > 0 && (added[0].normal.Dot(added[0].face) < fromAbove || leastGap(added[0].points) < -through) {
		m.touches = m.touches[:before]
	}
}

// isBeside is a quick test that the shape stays outside one of the triangle's sides.
func (m *MeshCollider) isBeside(t *geom.Triangle, n, motion geom.Vec3) bool {
	reach, from := m.collider.a.Outer+m.margin, t[2]
	for _, to := range t {
		outward := to.Sub(from).Cross(n)
		if d := min(0, outward.Dot(motion)) - outward.Dot(from); d > 0 && d*d > reach*reach*outward.LenSq() {
			return true
		}
		from = to
	}
	return false
}

func (c *Collider) placeTriangle(t *geom.Triangle, n geom.Vec3) {
	b := &c.b
	b.radius, b.faces, b.edges, b.isBox = 0, triangleFaces, triangleEdges, false
	b.vertices, b.normals = append(b.vertices[:0], t[0], t[1], t[2]), append(b.normals[:0], n, n.Neg())
}

func (m *MeshCollider) keepPoints() []Point {
	first := len(m.points)
	m.points = append(m.points, m.collider.found.Points...)
	return m.points[first:]
}

// Finish returns the patches. They last until the next Start.
func (m *MeshCollider) Finish() []Patch {
	for _, onFace := range [...]bool{true, false} { // a face that is hidden must hide nothing
		for i := range m.touches {
			if t := &m.touches[i]; t.onFace == onFace {
				m.hideSeams(t)
			}
		}
	}
	m.patches, m.merged = m.patches[:0], m.merged[:0]
	for i := range m.touches {
		if len(m.touches[i].points) > 0 {
			m.merge(m.touches[i:])
		}
	}
	return m.patches
}

// hideSeams drops a touch that a face makes impossible, or gives it the normal of its own face.
func (m *MeshCollider) hideSeams(t *touch) {
	seam := false
	for i := range m.touches {
		f := &m.touches[i]
		if f == t || !f.onFace || len(f.points) == 0 || f.motion != t.motion {
			continue
		}
		if t.face.Dot(f.face) < gentleCosine && max(f.height(t.triangle[0]), f.height(t.triangle[1]), f.height(t.triangle[2])) < flush {
			t.points = nil
			return
		}
		seam = seam || !t.onFace && !f.isObstructedBy(t.points)
	}
	if seam {
		m.useFace(t)
	}
}

func (t *touch) height(p geom.Vec3) float64 { return t.face.Dot(p.Sub(t.triangle[0])) }

// isObstructedBy reports whether another touch is with something that stands up from this one's face.
func (t *touch) isObstructedBy(points []Point) bool {
	least := leastGap(points)
	for i := range points {
		if height := t.height(points[i].OnB); height > flush && points[i].Gap-least < height*wallSlope {
			return true
		}
	}
	return false
}

// useFace replaces a touch by the part of the shape that is over the triangle, now or after the step.
func (m *MeshCollider) useFace(t *touch) {
	c := &m.collider
	c.placeTriangle(&t.triangle, t.face)
	c.found.Points = c.found.Points[:0]
	for _, moved := range [...]geom.Vec3{{}, t.motion} {
		c.shiftB(moved.Neg())
		if c.a.isRound() {
			c.clipCapsule(&c.b, 0, c.a)
		} else {
			c.clipFace(&c.b, 0, c.a)
		}
		if c.retreat(moved); len(c.found.Points) > 0 {
			break
		}
	}
	if leastGap(c.found.Points) < min(0, leastGap(t.points))-shallow {
		c.found.Points = c.found.Points[:0]
	}
	t.normal, t.points = t.face, m.keepPoints()
}

// merge makes a patch of the first touch and those like it, and empties them.
func (m *MeshCollider) merge(touches []touch) {
	lead, first, least := &touches[0], len(m.merged), leastGap(touches[0].points)
	patch := Patch{Manifold{Normal: lead.normal}, lead.surface}
	for i := range touches {
		if t := &touches[i]; t.surface == lead.surface && len(t.points) > 0 && t.normal.Dot(lead.normal) > mergeCosine {
			if gap := leastGap(t.points); gap < least {
				patch.Normal, least = t.normal, gap
			}
			m.merged, t.points = append(m.merged, t.points...), nil
		}
	}
	patch.Points = m.merged[first:]
	if patch.trim(lead.motion, m.margin); len(patch.Points) > 0 {
		patch.reduce()
		m.patches = append(m.patches, patch)
	}
}
