package world

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/grid"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// movingMargin, in cm, is the room around a query that its tick's other queries mostly stay in. It changes no result.
const movingMargin = 20

// movingCache is the moving solids around the last queries, as they are posed at the view's time.
// It is in the scratch space, and lasts until a Reset or a change of the world.
type movingCache struct {
	valid   bool
	version uint64
	box     geom.Box
	slots   []int32           // as bodiesNear gives them
	tris    []narrowphase.Tri // in the order of their bodies and indices
	bounds  []movingBounds    // of each
}

type movingBounds struct {
	geom.Box
	id    BodyID
	rigid bool
}

// movingNear returns a cache that holds a box, for a view whose own cache holds it.
func (v *View) movingNear(box *geom.Box) *movingCache {
	m, version := &v.movingCache, v.world.editVersion+v.world.boundsVersion
	if m.valid && m.version == version && holds(&m.box, box) {
		return m
	}
	m.valid, m.version, m.box, m.tris, m.bounds = true, version, box.Grow(movingMargin), m.tris[:0], m.bounds[:0]
	m.slots = append(m.slots[:0], v.bodiesNear(movingSolids, &m.box)...)
	for _, slot := range m.slots {
		b := &v.world.bodies[slot]
		if !b.exists(v.at) {
			continue
		}
		m.tris = v.appendPosedTriangles(b, m.tris, &m.box)
		for i := len(m.bounds); i < len(m.tris); i++ {
			t := &m.tris[i]
			m.bounds = append(m.bounds, movingBounds{geom.Box{Min: t.A.Min(t.B).Min(t.C), Max: t.A.Max(t.B).Max(t.C)}, b.id, b.IsBody()})
		}
	}
	return m
}

// movingBodiesNear is bodiesNear for moving solids, but its list may have more of them.
func (v *View) movingBodiesNear(box *geom.Box) []int32 {
	switch {
	case !v.cached(box) || v.cache.boundsVersion != v.world.boundsVersion:
		return v.bodiesNear(movingSolids, box)
	case v.cache.moving:
		return v.movingNear(box).slots
	}
	return nil
}

// movingTriangles returns some triangles, and the indices of at least the moving ones that touch a box that is cached.
// The caller may overwrite the indices.
func (v *View) movingTriangles(box *geom.Box) ([]narrowphase.Tri, []int32) {
	m := v.movingNear(box)
	near := v.candidates[:0]
	for i := range m.bounds {
		if b := &m.bounds[i]; b.id != v.ignored && grid.Overlap(&b.Box, box) && (!b.rigid || !v.noBodies) {
			near = append(near, int32(i))
		}
	}
	v.candidates = near
	return m.tris, near
}

// knownPose is where a piece is at a time. A script is dear to work out, and all who are near its piece need it.
type knownPose struct {
	poseKey
	pose geom.Pose
}

type poseKey struct {
	world         *World
	layoutVersion uint64 // an id may be given again after a rewind
	id            BodyID
	at            Time
}

// poseOf is b.poseAt, with a script's poses remembered for the two ends of a tick. The result lasts until the next call.
func (v *View) poseOf(b *body, at Time) *geom.Pose {
	place := 2 * b.id
	if at == v.at {
		place++
	}
	known, key := &v.poses[place%BodyID(len(v.poses))], poseKey{v.world, v.world.layoutVersion, b.id, at}
	if !b.script.moves || known.poseKey != key {
		known.poseKey, known.pose = key, b.poseAt(at)
	}
	return &known.pose
}

// PoseAt is [World.PoseAt], but quicker where many ask about one piece.
func (v *View) PoseAt(id BodyID, at Time) (geom.Pose, bool) {
	if v.world != nil {
		if b := v.world.find(id); b != nil && b.exists(at) {
			return *v.poseOf(b, at), true
		}
	}
	return geom.Pose{Rotation: geom.Identity()}, false
}
