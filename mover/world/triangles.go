package world

import "github.com/footwork-go/footwork/mover/geom"

// Face is a triangle of the level, in the world.
type Face struct {
	geom.Triangle
	Body  BodyID
	Index int32 // for [Mesh.Triangle]
	Tag   Tag
	Moves bool // its piece changes its pose in the time that was asked about
	// OneWay is true for the top of a one-way surface, whose normal is upwards. See [View.SetOneWay].
	OneWay bool
}

// Faces appends at least the triangles that may touch a box between since and the view's time, in
// the order of their bodies and indices, still solids first. Each is where it was at since, or
// where it appeared. Custom pieces, rigid bodies and all but the tops of one-way surfaces are left out.
func (v *View) Faces(box geom.Box, since Time, into []Face) []Face {
	if v.world == nil || !validQuery(&box) {
		return into
	}
	for _, k := range [...]kind{stillSolids, movingSolids} {
		if v.world.groups[k].count == 0 {
			continue
		}
		for _, slot := range v.addUngridded(v.slots[:0], k, &box) {
			if b := &v.world.bodies[slot]; v.includes(b) && !b.IsBody() && (k == stillSolids || b.mayOverlap(box, v.at)) {
				into = v.appendFaces(into, b, &box, since)
			}
		}
	}
	return into
}

func (v *View) appendFaces(into []Face, b *body, box *geom.Box, since Time) []Face {
	pose, moves := b.pose, false
	if b.moves() {
		pose = b.poseAt(v.at)
	}
	local := boxToLocal(&pose, box)
	if b.moves() && b.exists(since) {
		start := b.poseAt(since)
		pose, moves, local = start, start != pose, local.Union(boxToLocal(&start, box))
	}
	transformed := isTransformed(&pose)
	for _, leaf := range v.leavesNear(b, &local) {
		for i, end := leaf.Range(); i < end; i++ {
			if b.Mesh.outside(i, &local) {
				continue
			}
			t, oneWay := b.Mesh.Triangle(int(i)), v.oneWay.skips(b, i)
			if oneWay && !v.turnTopUp(b, i, &t) {
				continue
			}
			if transformed {
				t = pose.ApplyTriangle(t)
			}
			into = append(into, Face{t, b.id, i, b.tagOf(i), moves, oneWay})
		}
	}
	return into
}

// Change is a place where the level is not as it was.
type Change struct {
	Box geom.Box
	// Moved is true for a solid that has moved, whose triangles [View.Faces] gives. It is false for a
	// solid or water that has come or gone, and for water that has moved.
	Moved bool
}

// Changes appends where solids and water have moved, come or gone between since and the view's time.
func (v *View) Changes(since Time, into []Change) []Change {
	w := v.world
	if w == nil {
		return into
	}
	for i := len(w.journal) - 1; i >= 0 && w.journal[i].from >= since; i-- {
		if e := &w.journal[i]; e.from < v.at {
			if b := w.find(e.id); b.Custom != nil {
				into = append(into, Change{Box: geom.Box{}.Grow(MaxCoordinate)})
			} else if b.isSolidOrWater() {
				into = append(into, Change{Box: boxToWorld(b.poseAt(since), b.local)})
			}
		}
	}
	for _, k := range [...]kind{movingSolids, volumes} {
		for _, slots := range [...][]int32{w.groups[k].slots, w.groups[k].posed, w.groups[k].unindexed} {
			for _, slot := range slots {
				b := &w.bodies[slot]
				if !b.moves() || !b.exists(v.at) || !b.isSolidOrWater() {
					continue
				}
				if m := (poseMove{start: b.poseAt(since), end: b.poseAt(v.at)}); m.start != m.end {
					into = append(into, Change{b.sweptBounds(&m), k == movingSolids})
				}
			}
		}
	}
	return into
}

func (b *body) isSolidOrWater() bool {
	return b.kind() <= movingSolids && !b.IsBody() || b.kind() == volumes && b.Region.Water
}
