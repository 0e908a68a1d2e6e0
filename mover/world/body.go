package world

import "github.com/footwork-go/footwork/mover/geom"

// tick is the times after from, up to and including until.
type tick struct{ from, until Time }

func (t tick) holds(at Time) bool { return t.from < at && at <= t.until }

// body is a part in a world, with its recent history.
type body struct {
	*part
	id             BodyID
	reach          geom.Box // holds the body at every time that is remembered
	added, removed tick
	pose           geom.Pose // before the first supplied move
	supplied       []move
	forgotten      int // moves dropped since reach was measured
}

// move is a pose that the game supplied for the end of a tick.
type move struct {
	tick
	start, end geom.Pose
}

// everywhere holds every body and every query.
func everywhere() geom.Box { return geom.Box{}.Grow(maxQuery) }

func newBody(id BodyID, p *part, added tick) body {
	b := body{part: p, id: id, added: added, removed: tick{forever, forever}, pose: p.Pose}
	b.measureReach()
	return b
}

func (b *body) measureReach() {
	if b.Custom != nil {
		b.reach = everywhere()
		return
	}
	b.reach = b.script.reach(placeBox(b.pose, b.local))
	for i := range b.supplied {
		b.reach = b.reach.Union(b.sweptBy(&b.supplied[i]))
	}
}

// sweptBy returns a box that holds the body throughout a move.
func (b *body) sweptBy(m *move) geom.Box {
	box := placeBox(m.start, b.local).Union(placeBox(m.end, b.local))
	if m.start.Rotation == m.end.Rotation {
		return box
	}
	// A turning point strays from the straight line by less than its arm times the sine of half the turn.
	turn := m.end.Rotation.Mul(m.start.Rotation.Inverse())
	arm := b.local.Min.Abs().Max(b.local.Max.Abs()).Len()
	return box.Grow(geom.Mul(arm, geom.V(turn.X, turn.Y, turn.Z).Len()))
}

func (b *body) exists(at Time) bool {
	return at <= b.removed.from && (b.added.from < at || b.added.from == dawn)
}

// lastMove returns the last move that began before at, or nil.
func (b *body) lastMove(at Time) *move {
	for i := len(b.supplied) - 1; i >= 0; i-- {
		if b.supplied[i].from < at {
			return &b.supplied[i]
		}
	}
	return nil
}

func (b *body) poseAt(at Time) geom.Pose {
	if b.script.moves {
		return b.script.pose(b.pose, b.local.Center(), at)
	}
	m := b.lastMove(at)
	switch {
	case m == nil:
		return b.pose
	case at >= m.until:
		return m.end
	}
	share := float64(at-m.from) / float64(m.until-m.from)
	return geom.Pose{
		Position: m.start.Position.Lerp(m.end.Position, share),
		Rotation: m.start.Rotation.Nlerp(m.end.Rotation, share),
	}
}

func (b *body) velocityAt(point geom.Vec3, at Time) geom.Vec3 {
	pose := b.poseAt(at)
	if b.script.moves {
		return b.script.velocity(point.Sub(pose.Apply(b.local.Center())), at)
	}
	m := b.lastMove(at)
	if m == nil || !m.holds(at) {
		return geom.Vec3{}
	}
	local := pose.Unapply(point)
	return m.end.Apply(local).Sub(m.start.Apply(local)).Scale(1 / (m.until - m.from).Seconds())
}

// disturbs reports whether a moving solid may be in the box during the tick that ends at the time.
// It never looks at the reach of a posed body, which depends on how much history is kept.
func (b *body) disturbs(box geom.Box, at Time) bool {
	if !b.Motion.Posed {
		return b.reach.Overlaps(box)
	}
	if m := b.lastMove(at); m != nil && m.holds(at) {
		return b.sweptBy(m).Overlaps(box)
	}
	return placeBox(b.poseAt(at), b.local).Overlaps(box)
}
