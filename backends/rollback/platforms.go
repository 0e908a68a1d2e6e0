package rollback

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Poses are state. A snapshot has the course of each posed piece in view whose course the client lacks.
// Those out of view are parked: they stand still, and are moved now and then.

func (s *Server) searchPlatforms(id world.BodyID) (int, bool) {
	return slices.BinarySearchFunc(s.platforms, id, func(p *platform, id world.BodyID) int { return cmp.Compare(p.id, id) })
}

// findPlatform returns nil for a piece that is not posed.
func (s *Server) findPlatform(id world.BodyID) *platform {
	if i, found := s.searchPlatforms(id); found {
		return s.platforms[i]
	}
	return nil
}

// addPlatform starts to follow a posed piece, which may have yet to be added to the world.
func (s *Server) addPlatform(id world.BodyID, pose geom.Pose, netFrame int64) {
	pose, valid := unitPose(pose)
	if i, found := s.searchPlatforms(id); !found && valid {
		long := s.sim.Tick() - 3
		s.platforms = slices.Insert(s.platforms, i, &platform{
			id: id, legs: course{{From: long, Pose: pose}}, madeAt: []int64{netFrame}, scheduledAt: long, posedAt: long, movedAt: netFrame,
			bounds: geom.Box{Min: pose.Position, Max: pose.Position},
		})
	}
}

func (s *Server) addPlatforms(edits []world.Edit) {
	for _, e := range edits {
		if e.Add != nil && e.Add.Motion.Posed {
			s.addPlatform(e.Body, e.Add.Pose, 0)
		}
	}
}

// unitPose returns a pose as the world will have it, and whether it will take it.
func unitPose(pose geom.Pose) (geom.Pose, bool) {
	pose, err := world.CheckPose(pose)
	return pose, err == nil
}

// steadyPoses puts a frame's poses exactly where clients predict them, if they are all but there, and
// drops those that move nothing. Scheduled poses need no guess, and are left as they are.
func (s *Server) steadyPoses(tick int64, f *mover.Frame) {
	s.addPlatforms(f.Edits)
	f.Edits = slices.DeleteFunc(f.Edits, func(e world.Edit) bool {
		p := s.findPlatform(e.Body)
		if p == nil || e.Pose == nil || e.Add != nil || e.Remove {
			return false
		}
		if len(p.queue) > 0 && p.queue[0].tick == tick {
			p.posedAt = tick
			return false
		}
		pose, valid := unitPose(*e.Pose)
		if valid && p.posedAt != tick && pose == p.legs.at(tick-1) {
			return true
		}
		if p.posedAt = tick; valid {
			*e.Pose = p.steadied(tick, pose)
		}
		return false
	})
}

// followPlatforms brings the legs up to date with a tick that has been stepped.
func (s *Server) followPlatforms(tick int64, edits []world.Edit) {
	w, netFrame := s.sim.World(), s.netFrame+1
	for _, e := range edits {
		if e.Pose == nil {
			if i, found := s.searchPlatforms(e.Body); found {
				if s.platforms[i].posedAt = tick; !exists(w, e.Body, s.sim.Now()) {
					s.platforms = slices.Delete(s.platforms, i, i+1)
				}
			}
		}
	}
	for _, p := range s.platforms {
		if p.posedAt != tick && len(p.queue) == 0 && len(p.legs) == 1 && !p.legs[0].Moves() {
			continue
		}
		for len(p.queue) > 0 && p.queue[0].tick <= tick {
			p.queue, p.planned = p.queue[1:], max(p.planned-1, 0)
		}
		if pose, there := w.PoseAt(p.id, s.sim.Now()); there {
			if p.follow(tick, pose, netFrame) {
				p.planned = 0
			}
			if p.bounds = w.BoundsAt(p.id, s.sim.Now()); pose != p.legs.at(tick-1) {
				p.movedAt = netFrame
			}
		}
		p.plan(tick+1, s.planLimit(), netFrame)
		n := p.legs.spent(tick - 1)
		p.legs, p.madeAt = slices.Delete(p.legs, 0, n), slices.Delete(p.madeAt, 0, n)
	}
}

func exists(w *world.World, id world.BodyID, at mover.Time) bool {
	_, there := w.PoseAt(id, at)
	return there
}

// planLimit returns the last tick whose scheduled poses clients are told.
func (s *Server) planLimit() int64 {
	return s.sim.Tick() + min(s.match.Ticks(2*mover.Second), netcode.MaxLegs-8)
}

// schedulePoses takes the poses out of a list of edits, and schedules them.
func (s *Server) schedulePoses(tick int64, edits []world.Edit) []world.Edit {
	s.addPlatforms(edits)
	next, atHorizon := s.sim.Tick(), len(edits) > 0 && tick == s.Horizon()
	return slices.DeleteFunc(edits, func(e world.Edit) bool {
		p := s.findPlatform(e.Body)
		if p == nil || e.Pose == nil || e.Add != nil || e.Remove {
			return false
		}
		pose, valid := unitPose(*e.Pose)
		if !valid {
			return false // its tick reports it
		}
		poses := []timedPose{{tick, pose}}
		if atHorizon {
			poses = p.evenOut(poses[0], next)
		}
		for _, due := range poses {
			p.enqueue(due, next, s.netFrame+1)
		}
		p.plan(next, s.planLimit(), s.netFrame+1)
		return true
	})
}

// duePoses returns the edits for the poses that were scheduled for a tick, but for pieces that its items remove.
func (s *Server) duePoses(tick int64, items []scheduled) (edits []world.Edit) {
	for _, p := range s.platforms {
		if len(p.queue) > 0 && p.queue[0].tick == tick {
			edits = append(edits, world.Edit{Body: p.id, Pose: &p.queue[0].pose})
		}
	}
	for i := range items {
		for _, removal := range items[i].Edits {
			edits = slices.DeleteFunc(edits, func(e world.Edit) bool { return removal.Remove && removal.Body == e.Body })
		}
	}
	return edits
}

// knownPlatform is what a client has of a platform. Its numbers are net frames.
type knownPlatform struct {
	id     world.BodyID
	parked bool
	since  int64 // when it was last parked or came into view
	acked  int64 // the newest snapshot since then that had it and has arrived, or -1
	sentAt int64
}

// matchPlatforms gives the client's list one item for each platform.
func (p *Peer) matchPlatforms() {
	all, old := p.server.platforms, p.platforms
	if slices.EqualFunc(all, old, func(a *platform, b knownPlatform) bool { return a.id == b.id }) {
		return
	}
	p.platforms = make([]knownPlatform, len(all))
	for i, platform := range all {
		for len(old) > 0 && old[0].id < platform.id {
			old = old[1:]
		}
		if p.platforms[i].id = platform.id; len(old) > 0 && old[0].id == platform.id {
			p.platforms[i] = old[0]
		}
	}
}

// parkPlatforms notes that a client that has just been admitted is sent where they all are.
func (p *Peer) parkPlatforms() {
	p.matchPlatforms()
	for i := range p.platforms {
		p.platforms[i].parked, p.platforms[i].acked = true, p.server.netFrame
	}
}

func (p *Peer) acknowledgeCourses(s *netcode.Snapshot) {
	for _, c := range s.Courses {
		i, found := slices.BinarySearchFunc(p.platforms, c.ID, func(k knownPlatform, id world.BodyID) int { return cmp.Compare(k.id, id) })
		if found && s.NetFrame >= p.platforms[i].since {
			p.platforms[i].acked = s.NetFrame
		}
	}
}

// parkedBytes is the most that a snapshot spends on moving the platforms that are out of view.
const parkedBytes = 64

// addCourses fills in what a snapshot says of platforms. The legs hold until the next tick or call.
func (p *Peer) addCourses(snapshot *netcode.Snapshot) {
	s := p.server
	p.matchPlatforms()
	changes, stalest := s.courseChanges[:0], -1
	for i, platform := range s.platforms {
		known := &p.platforms[i]
		distance := p.placePlatform(known, platform)
		switch {
		case known.acked < 0 || !known.parked && platform.madeAt[len(platform.madeAt)-1] > known.acked:
			changes = append(changes, change[int]{item: i, distance: distance, known: known.sentAt})
		case known.parked && platform.movedAt > known.acked && (stalest < 0 || known.sentAt < p.platforms[stalest].sentAt):
			stalest = i
		}
	}
	s.courseChanges, s.parkedLegs = changes, s.parkedLegs[:0]
	budget := s.options.BodyBytes / 4
	for i := range changes {
		c := p.courseOf(changes[i].item)
		changes[i].size = min(c.Size(&s.message), budget/4) // so that a long one has its turn too
	}
	for _, change := range fitChanges(changes, budget) {
		snapshot.Courses, p.platforms[change.item].sentAt = append(snapshot.Courses, p.courseOf(change.item)), s.netFrame
	}
	for i, size := stalest, 0; i >= 0 && i < len(p.platforms) && size < parkedBytes; i++ {
		if known := &p.platforms[i]; known.parked && known.acked >= 0 && s.platforms[i].movedAt > known.acked && s.netFrame-known.sentAt > s.match.Ticks(farInterval) {
			c := p.courseOf(i)
			snapshot.Courses, known.sentAt, size = append(snapshot.Courses, c), s.netFrame, size+c.Size(&s.message)
		}
	}
}

// placePlatform parks a platform or brings it into view, and returns how far away it is.
func (p *Peer) placePlatform(known *knownPlatform, platform *platform) float64 {
	s, center := p.server, geom.FromMGL(p.relevancy.center)
	distance := platform.bounds.Min.Sub(center).Max(center.Sub(platform.bounds.Max)).Max(geom.Vec3{}).Len()
	reach := max(s.options.ViewDistance, collisionRange) + platform.legs[len(platform.legs)-1].Step.Len()*p.lookAhead()/s.match.Period.Seconds()
	if !known.parked {
		reach /= hysteresis
	}
	if far := distance > reach; far != known.parked {
		known.parked, known.since, known.acked = far, s.netFrame, -1
	}
	return distance
}

func (p *Peer) courseOf(i int) netcode.Course {
	s, known, platform := p.server, &p.platforms[i], p.server.platforms[i]
	if known.parked {
		s.parkedLegs = append(s.parkedLegs, netcode.Leg{From: s.sim.Tick() - 2, Pose: platform.legs.at(s.sim.Tick() - 1)})
		return netcode.Course{ID: platform.id, Legs: s.parkedLegs[len(s.parkedLegs)-1:]}
	}
	first, _ := slices.BinarySearch(platform.madeAt, known.acked+1)
	return netcode.Course{ID: platform.id, Legs: platform.legs[first:]}
}

// addLevelPlatforms follows the posed pieces that a match starts with.
func (s *Server) addLevelPlatforms() {
	w := s.sim.World()
	for id, piece := range w.Pieces(math.MaxInt64) {
		if pose, _ := w.PoseAt(id, math.MaxInt64); piece.Motion.Posed {
			s.addPlatform(id, pose, 0)
			s.findPlatform(id).bounds = w.BoundsAt(id, math.MaxInt64)
		}
	}
}
