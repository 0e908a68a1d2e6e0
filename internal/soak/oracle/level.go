// Package oracle judges where a character has been, by textbook geometry.
//
// It takes the triangles of a world and none of its queries, so a fault
// in a sweep cannot hide itself. It is simple first and quick second.
package oracle

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Level is the solid pieces of a world. Goroutines may share one.
type Level struct {
	world  *world.World
	still  *tree
	moving []platform
	newest world.BodyID // of the pieces that it has seen
}

// platform is a piece that moves, in its own space.
type platform struct {
	id   world.BodyID
	tree *tree
}

// New copies the triangles of a world, but for those with the tags of one-way surfaces.
func New(w *world.World, oneWay ...world.Tag) *Level {
	l := &Level{world: w, newest: w.NewestID()}
	var still []geom.Triangle
	for id, piece := range w.Pieces(0) {
		switch {
		case piece.Mesh == nil:
		case w.Moves(id):
			l.moving = append(l.moving, platform{id, newTree(appendPosed(nil, &piece, geom.Pose{Rotation: geom.Identity()}, oneWay))})
		default:
			still = appendPosed(still, &piece, piece.Pose, oneWay)
		}
	}
	l.still = newTree(still)
	return l
}

// In returns the level in a copy of its world, whose rigid bodies are wherever play has left them, and to which some may have been added.
func (l *Level) In(w *world.World) *Level {
	if w == l.world && w.NewestID() <= l.newest {
		return l
	}
	own := &Level{world: w, still: l.still, moving: slices.Clip(l.moving), newest: max(l.newest, w.NewestID())}
	if own.newest > l.newest {
		for id, piece := range w.Pieces(math.MaxInt64) {
			if id > l.newest && piece.IsBody() {
				own.moving = append(own.moving, platform{id, newTree(appendPosed(nil, &piece, geom.Pose{Rotation: geom.Identity()}, nil))})
			}
		}
	}
	return own
}

func appendPosed(triangles []geom.Triangle, p *world.Piece, pose geom.Pose, oneWay []world.Tag) []geom.Triangle {
	for i := range p.Mesh.Len() {
		if !slices.Contains(oneWay, world.TagOf(cmp.Or(p.Mesh.Tag(i), p.Tag))) {
			triangles = append(triangles, pose.ApplyTriangle(p.Mesh.Triangle(i)))
		}
	}
	return triangles
}

// WithoutBodies returns the level without its rigid bodies.
func (l *Level) WithoutBodies() *Level {
	own := *l
	own.moving = slices.DeleteFunc(slices.Clone(l.moving), func(p platform) bool { return l.world.MassOf(p.id) > 0 })
	return &own
}

// Depth returns how far, in cm, a solid overlaps the level at a time: zero if it is clear, and for a capsule at most its radius.
func (l *Level) Depth(s Solid, at world.Time) float64 {
	return max(l.still.depth(s), l.MovingDepth(s, at))
}

// MovingDepth is Depth for the pieces that move.
func (l *Level) MovingDepth(s Solid, at world.Time) (depth float64) {
	for _, p := range l.moving {
		if pose, exists := l.world.PoseAt(p.id, at); exists {
			depth = max(depth, p.tree.depth(s.within(pose)))
		}
	}
	return depth
}

// Occupied reports whether a piece that moves overlaps a solid at a time, or is all round it.
func (l *Level) Occupied(s Solid, at world.Time) bool {
	return l.MovingDepth(s, at) > 0 || slices.ContainsFunc(l.moving, func(p platform) bool {
		pose, _ := l.world.PoseAt(p.id, at)
		return p.tree.box.Contains(pose.Unapply(s.Center))
	})
}

// NearestMoving returns the middle of the nearest piece that moves, if there is one.
func (l *Level) NearestMoving(to geom.Vec3, at world.Time) (middle geom.Vec3, found bool) {
	for _, p := range l.moving {
		pose, _ := l.world.PoseAt(p.id, at)
		if center := pose.Apply(p.tree.box.Center()); !found || center.Distance(to) < middle.Distance(to) {
			middle, found = center, true
		}
	}
	return middle, found
}

// Crosses reports whether a point that goes straight from a at one time to b at another passes through a triangle.
func (l *Level) Crosses(a, b geom.Vec3, from, until world.Time) bool {
	const hair = 1e-6 // cm; with no width, a point could slip through a seam
	if l.still.distance(a, b, hair) < hair {
		return true
	}
	for _, p := range l.moving {
		before, existed := l.world.PoseAt(p.id, from)
		after, exists := l.world.PoseAt(p.id, until)
		if existed && exists && p.tree.distance(before.Unapply(a), after.Unapply(b), hair) < hair {
			return true
		}
	}
	return false
}

// tree halves its triangles until few are left.
type tree struct {
	box       geom.Box
	triangles []geom.Triangle
	halves    []*tree
}

// newTree reorders the triangles.
func newTree(triangles []geom.Triangle) *tree {
	const few = 4
	t := &tree{box: geom.BoundsOf()}
	centers := t.box
	for _, tri := range triangles {
		box := tri.Bounds()
		t.box, centers = t.box.Union(box), centers.Union(geom.BoundsOf(box.Center()))
	}
	if len(triangles) <= few {
		t.triangles = triangles
		return t
	}
	size, axis := centers.Size(), geom.Vec3{Z: 1}
	if size.X >= max(size.Y, size.Z) {
		axis = geom.Vec3{X: 1}
	} else if size.Y >= size.Z {
		axis = geom.Vec3{Y: 1}
	}
	low := 0
	for i, tri := range triangles {
		if tri.Bounds().Center().Dot(axis) < centers.Center().Dot(axis) {
			triangles[low], triangles[i] = tri, triangles[low]
			low++
		}
	}
	if low == 0 || low == len(triangles) {
		low = len(triangles) / 2
	}
	t.halves = []*tree{newTree(triangles[:low]), newTree(triangles[low:])}
	return t
}

// distance returns the distance from the segment ab to the nearest triangle, or limit if that is less.
func (t *tree) distance(a, b geom.Vec3, limit float64) float64 {
	around := geom.Box{Min: a.Min(b), Max: a.Max(b)}.Grow(limit)
	t.visit(&around, func(tri *geom.Triangle) { limit = segmentToTriangle(a, b, tri, limit) })
	return limit
}

// depth returns how far a solid overlaps the triangle that it overlaps most.
func (t *tree) depth(s Solid) (depth float64) {
	switch s.kind {
	case world.NoShape:
	case world.CapsuleShape:
		foot, head := s.Ends()
		depth = s.radius - t.distance(foot, head, s.radius)
	default:
		t.visit(new(s.bounds()), func(tri *geom.Triangle) { depth = max(depth, s.depthOf(tri)) })
	}
	return depth
}

func (t *tree) visit(box *geom.Box, f func(*geom.Triangle)) {
	if !t.box.Overlaps(*box) {
		return
	}
	for i := range t.triangles {
		if t.triangles[i].Bounds().Overlaps(*box) {
			f(&t.triangles[i])
		}
	}
	for _, half := range t.halves {
		half.visit(box, f)
	}
}
