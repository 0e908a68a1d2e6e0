package world

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// moveLog is the remembered moves of all posed bodies, oldest first. Thousands may be posed in every tick, so a
// move is kept small: it starts where the one before it ended, and shares its times and its rotation where it can.
type moveLog struct {
	moves     queue[loggedMove]
	times     queue[interval]
	rotations queue[geom.Quat]
}

// loggedMove is where a move ends. One that starts elsewhere than its body's last ended, as when a body is
// posed twice in a tick, comes straight after a loggedMove for that start, whose body is 0.
//
// If the log no longer holds its previous move or its rotation, that is in the body's own pose.
type loggedMove struct {
	position                 geom.Vec3
	body                     uint32
	previous, time, rotation uint32 // numbers in the log's queues
}

// history is a posed body's part of a moveLog.
type history struct {
	log    *moveLog
	latest uint32   // its number, if there are moves
	logged int32    // how many moves
	older  int32    // how many of them came before newer was begun
	newer  geom.Box // holds the body through the rest
}

func samePosition(a, b geom.Vec3) bool {
	return math.Float64bits(a.X) == math.Float64bits(b.X) && math.Float64bits(a.Y) == math.Float64bits(b.Y) && math.Float64bits(a.Z) == math.Float64bits(b.Z)
}

// sameRotation, like samePosition, tells the two zeros apart.
func sameRotation(a, b geom.Quat) bool {
	return samePosition(geom.V(a.X, a.Y, a.Z), geom.V(b.X, b.Y, b.Z)) && math.Float64bits(a.W) == math.Float64bits(b.W)
}

// loggedPose returns the pose that a move of the body, or the start of one, leaves it in.
func (b *body) loggedPose(n uint32) geom.Pose {
	pose := b.pose
	if b.log.moves.holds(n) {
		m := b.log.moves.at(n)
		if pose.Position = m.position; b.log.rotations.holds(m.rotation) {
			pose.Rotation = *b.log.rotations.at(m.rotation)
		}
	}
	return pose
}

func (b *body) loggedMove(n uint32) poseMove {
	m := b.log.moves.at(n)
	return poseMove{*b.log.times.at(m.time), b.loggedPose(m.previous), b.loggedPose(n)}
}

// earlierMove is [body.lastMove] for a time that its latest move does not begin before.
func (b *body) earlierMove(at Time, into *poseMove) *poseMove {
	for n := b.latest; b.logged > 1 && b.log.moves.holds(n); {
		m := b.log.moves.at(n)
		if b.log.times.at(m.time).from < at {
			*into = b.loggedMove(n)
			return into
		}
		n = m.previous
	}
	return nil
}

// logMove gives a posed body its next move.
func (w *World) logMove(b *body, m *poseMove) {
	if w.log == nil {
		w.log = &moveLog{}
	}
	l := w.log
	if l.times.len() == 0 || *l.times.at(l.times.end - 1) != m.interval {
		l.times.push(m.interval)
	}
	if b.log = l; b.logged == 0 {
		b.latest, b.newer = l.moves.first-1, geom.BoundsOf()
	}
	last := &b.pose
	if len(b.poseMoves) > 0 {
		last = &b.poseMoves[0].end
	}
	if !samePosition(last.Position, m.start.Position) || !sameRotation(last.Rotation, m.start.Rotation) {
		b.logPose(0, last, &m.start)
		last = &m.start
	}
	b.logPose(b.id, last, &m.end)
	swept := b.sweptBounds(m)
	b.poseMoves, b.travelBounds, b.newer = append(b.poseMoves[:0], *m), b.travelBounds.Union(swept), b.newer.Union(swept)
	b.logged++
}

func (b *body) logPose(id BodyID, last, pose *geom.Pose) {
	l := b.log
	rotation := l.rotations.first - 1 // renewed each time, or the numbers would wrap round to an old one
	if !sameRotation(last.Rotation, pose.Rotation) {
		rotation = l.rotations.push(pose.Rotation)
	} else if l.moves.holds(b.latest) && l.rotations.holds(l.moves.at(b.latest).rotation) {
		rotation = l.moves.at(b.latest).rotation
	}
	b.latest = l.moves.push(loggedMove{pose.Position, uint32(id), b.latest, l.times.end - 1, rotation})
}

// undoMove takes back the latest move of all.
func (w *World) undoMove() {
	l := w.log
	b := w.find(BodyID(l.moves.at(l.moves.end - 1).body))
	for again := true; again; again = l.moves.len() > 0 && l.moves.at(l.moves.end-1).body == 0 {
		l.moves.end--
		m := l.moves.at(l.moves.end)
		if b.latest = m.previous; l.rotations.holds(m.rotation) && (!l.moves.holds(m.previous) || l.moves.at(m.previous).rotation != m.rotation) {
			l.rotations.end--
		}
		if l.moves.len() == 0 || l.moves.at(l.moves.end-1).time != m.time {
			l.times.end--
		}
	}
	b.logged--
	if b.poseMoves, b.older = b.poseMoves[:0], min(b.older, b.logged); b.logged > 0 {
		b.poseMoves = append(b.poseMoves, b.loggedMove(b.latest))
	}
}

// forgetMove drops the oldest move of all. Its body's travel bounds shrink only when all the
// moves have changed since last time, so a move costs the same however many are kept.
func (w *World) forgetMove() {
	l := w.log
	last := l.moves.first
	if l.moves.at(last).body == 0 {
		last++
	}
	slot, _ := w.slotOf(BodyID(l.moves.at(last).body))
	b := &w.bodies[slot]
	for l.moves.first != last+1 {
		m := *l.moves.at(l.moves.first)
		b.pose = b.loggedPose(l.moves.first)
		if l.moves.dropFirst(); l.rotations.holds(m.rotation) {
			l.rotations.dropFirst()
		}
		if l.moves.len() == 0 || l.moves.at(l.moves.first).time != m.time {
			l.times.dropFirst()
		}
	}
	if b.logged--; b.logged == 0 {
		b.poseMoves, b.newer = b.poseMoves[:0], geom.BoundsOf()
	}
	if b.older--; b.older <= 0 {
		b.travelBounds, b.newer, b.older = boxToWorld(b.pose, b.local).Union(b.newer), geom.BoundsOf(), b.logged
		w.indexPosed(slot)
	}
}

// span returns the numbers of the first move and of the next to come. A nil log has none.
func (l *moveLog) span() (first, end uint32) {
	if l == nil {
		return 0, 0
	}
	return l.moves.first, l.moves.end
}

func (l *moveLog) timeOf(n uint32) interval { return *l.times.at(l.moves.at(n).time) }

func (l *moveLog) clone() *moveLog {
	if l == nil {
		return nil
	}
	return &moveLog{l.moves.clone(), l.times.clone(), l.rotations.clone()}
}

func (l *moveLog) bytes() int {
	if l == nil {
		return 0
	}
	return l.moves.bytes() + l.times.bytes() + l.rotations.bytes()
}
