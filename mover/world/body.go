package world

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/grid"
)

// interval is the times after from, up to and including until.
type interval struct{ from, until Time }

func (t interval) contains(at Time) bool { return t.from < at && at <= t.until }

// body is a prepared piece in a world, with its recent history.
type body struct {
	*preparedPiece
	id             BodyID
	travelBounds   geom.Box // holds the body at every time that is remembered
	added, removed interval
	pose           geom.Pose  // before the first supplied move
	poseMoves      []poseMove // the latest, if it has any
	history

	velocity, spin geom.Vec3 // of a rigid body, whose only move is that of the latest tick
	forgotten      bool      // it only keeps its slot
	listed         bool      // among those that have moved
}

// poseMove is a pose that the game supplied for the end of a tick.
type poseMove struct {
	interval
	start, end geom.Pose
}

// queryLimits holds every body and every query.
func queryLimits() geom.Box { return geom.Box{}.Grow(maxQuery) }

func newBody(id BodyID, p *preparedPiece, added interval) body {
	b := body{preparedPiece: p, id: id, added: added, removed: interval{maxTime, maxTime}, pose: p.Pose}
	b.updateTravelBounds()
	return b
}

// updateTravelBounds is for a body that has no moves.
func (b *body) updateTravelBounds() {
	if b.Custom != nil {
		b.travelBounds = queryLimits()
		return
	}
	b.travelBounds = b.script.travelBounds(boxToWorld(b.pose, b.local))
	if keys := b.script.keys; keys != nil {
		b.travelBounds = keys.travelBounds(b.travelBounds, b.pose.Position)
	}
}

// sweptBounds returns a box that holds the body throughout a move.
func (b *body) sweptBounds(m *poseMove) geom.Box {
	box := boxToWorld(m.start, b.local).Union(boxToWorld(m.end, b.local))
	if m.start.Rotation == m.end.Rotation {
		return box
	}
	// A turning point strays from the straight line by less than its arm times the sine of half the turn.
	turn := m.end.Rotation.Mul(m.start.Rotation.Inverse())
	arm := b.local.Min.Abs().Max(b.local.Max.Abs()).Len()
	return box.Grow(geom.Mul(arm, geom.V(turn.X, turn.Y, turn.Z).Len()))
}

func (b *body) exists(at Time) bool {
	return at <= b.removed.from && (b.added.from < at || b.added.from == minTime)
}

// lastMove returns the last move that began before at, or nil. It may use the room that it is given.
func (b *body) lastMove(at Time, room *poseMove) *poseMove {
	if len(b.poseMoves) > 0 && b.poseMoves[0].from < at {
		return &b.poseMoves[0]
	}
	return b.earlierMove(at, room)
}

func (b *body) poseAt(at Time) geom.Pose {
	if b.script.moves {
		return b.script.pose(b.pose, b.local.Center(), at)
	}
	m := b.lastMove(at, &poseMove{})
	switch {
	case m == nil:
		return b.pose
	case at >= m.until:
		return m.end
	}
	return m.start.Blend(m.end, float64(at-m.from)/float64(m.until-m.from))
}

func (b *body) velocityAt(point geom.Vec3, at Time) geom.Vec3 {
	pose := b.poseAt(at)
	if keys := b.script.keys; keys != nil {
		return keys.velocity(point.Sub(pose.Position), at)
	}
	if b.script.moves {
		return b.script.velocity(point.Sub(pose.Apply(b.local.Center())), at)
	}
	if b.IsBody() {
		return b.velocity.AddScaled(b.spin.Cross(point.Sub(pose.Position)), math.Pi/180)
	}
	m := b.lastMove(at, &poseMove{})
	if m == nil || !m.contains(at) {
		return geom.Vec3{}
	}
	local := pose.Unapply(point)
	return m.end.Apply(local).Sub(m.start.Apply(local)).Scale(1 / (m.until - m.from).Seconds())
}

// mayOverlap reports whether a moving solid may be in the box during the tick that ends at the time.
// It never looks at the travel bounds of a posed body, which depend on how much history is kept.
func (b *body) mayOverlap(box geom.Box, at Time) bool {
	if !b.Motion.Posed {
		return b.travelBounds.Overlaps(box)
	}
	if m := b.lastMove(at, &poseMove{}); m != nil && m.contains(at) {
		return b.sweptBounds(m).Overlaps(box)
	}
	return boxToWorld(b.poseAt(at), b.local).Overlaps(box)
}

// mayPass is mayOverlap for all the times from since to at.
func (b *body) mayPass(box *geom.Box, since, at Time) bool {
	if near := grid.Overlap(&b.travelBounds, box); !near || !b.Motion.Posed {
		return near
	}
	for !b.mayOverlap(*box, at) {
		m := b.lastMove(at, &poseMove{})
		switch {
		case m == nil:
			return false
		case m.until < at:
			at = m.until
		default:
			at = m.from
		}
		if at <= since {
			return false
		}
	}
	return true
}
