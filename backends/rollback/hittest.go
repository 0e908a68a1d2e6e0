package rollback

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// View is a moment of the match as someone saw it. Give it to [Server.PoseAt].
type View struct {
	tick      float64
	drawn     frameView
	reports   [netcode.MaxSightings]report
	sightedIn frameView // which is an earlier frame if a packet was lost
}

// frameView is how a client drew a frame. Moments are in net frames.
type frameView struct {
	from, to  int64   // the snapshots that it interpolated; 0 if it is not a client's
	at        float64 // the moment between them
	drawnAt   mover.Time
	predicted predictedIDs
}

// predictedIDs lists the characters that a client predicts, and then zeros.
type predictedIDs [netcode.MaxPredicted + 1]mover.ID

// AtTick returns the view of everyone where they really were after that many ticks. The number may have a fraction.
func AtTick(tick float64) View { return View{tick: tick} }

// Tick returns the moment at which the interpolated characters are seen.
func (v View) Tick() float64 { return v.tick }

// ViewTick returns what the client drew in the frame in which it took the input of the latest
// tick. Give it to [Server.PoseAt] to judge a shot as the player saw it. A client can lie
// about it, though only within [ServerOptions.History].
func (p *Peer) ViewTick() View {
	s, b := p.server, &p.inputs
	now := float64(s.match.NetFrameTick(s.netFrame))
	oldest := max(now-float64(len(s.poses)-1), float64(s.match.FirstTick))
	tick := float64(s.sim.Tick()-1) - float64(b.last.View.Lag)/float64(s.match.Period)
	v := View{tick: min(max(tick, oldest), now), drawn: p.frameView(&b.last, s.sim.Tick()-1)}
	if sighted := b.latestSighted(); s.sim.Tick()-sighted.tick <= s.match.Ticks(sightingMemory) {
		v.reports, v.sightedIn = p.reports(), p.frameView(sighted, sighted.tick)
	}
	return v
}

// sightingMemory is how long a client's sightings stand in for those that are lost.
const sightingMemory = mover.Second / 4

func (p *Peer) frameView(in *inputSlot, tick int64) frameView {
	if !in.filled {
		return frameView{}
	}
	m, view := p.server.match, &in.View
	at := m.TimeOf(tick) - view.Lag
	sent := floorDiv(floorDiv(int64(at-m.NetFrameTime(0)), int64(m.Period))+p.phase, m.Interval)*m.Interval - p.phase
	oldest := m.NetFrameTime(p.server.netFrame - int64(len(p.server.poses)-1))
	return frameView{
		from: sent - view.MissedBefore*m.Interval, to: sent + (view.MissedAfter+1)*m.Interval,
		at: p.server.netFrameAt(at), drawnAt: min(max(at+view.Lead, oldest), m.TimeOf(tick)+mover.Second/4), predicted: in.predicted,
	}
}

func (s *Server) netFrameAt(at mover.Time) float64 {
	return float64(at-s.match.NetFrameTime(0)) / float64(s.match.Period)
}

// PoseAt returns where a character is in a view, for hit tests. The result is false if the
// character was not there, or the moment is not within [ServerOptions.History].
func (s *Server) PoseAt(id mover.ID, view View) (mover.Pose, bool) {
	pose, known := s.drawnPose(id, &view.drawn)
	if !known {
		if !(view.tick >= float64(s.match.FirstTick)) {
			return mover.Pose{}, false
		}
		return s.truePose(id, float64(s.netFrame)-(float64(s.match.NetFrameTick(s.netFrame))-view.tick))
	}
	for _, seen := range view.reports {
		if seen.ID != id {
			continue
		}
		if then, known := s.drawnPose(id, &view.sightedIn); known {
			at := geom.FromMGL(pose.Position)
			seen.Position = seen.Position.Add(at.Sub(geom.FromMGL(then.Position)))
			shift := s.believedPlace(seen, at).Sub(at).MGL()
			pose.Position, pose.Feet = pose.Position.Add(shift), pose.Feet.Add(shift)
		}
		break
	}
	return pose, true
}

// truePose returns where a character was at a moment in net frames.
func (s *Server) truePose(id mover.ID, at float64) (mover.Pose, bool) {
	if !(at >= 0 && at <= float64(s.netFrame)) {
		return mover.Pose{}, false
	}
	whole := math.Floor(at)
	from, to := s.poses.at(int64(whole)).find(id), s.poses.at(int64(whole)+1).find(id)
	switch {
	case from == nil:
		return mover.Pose{}, false
	case to == nil || to.teleports != from.teleports || at == whole:
		return from.pose, true
	}
	return from.pose.Blend(to.pose, at-whole), true
}

// drawnPose returns where a client drew a character, if all its guesses were right. It does
// what [Client.renderStateOf] does.
func (s *Server) drawnPose(id mover.ID, v *frameView) (mover.Pose, bool) {
	if slices.Contains(v.predicted[:], id) {
		return s.truePose(id, min(s.netFrameAt(v.drawnAt), float64(s.netFrame)))
	}
	from, to := s.poses.at(v.from).find(id), s.poses.at(v.to).find(id)
	if from == nil || v.to < v.from {
		return mover.Pose{}, false
	}
	pose := s.carriedPose(from, v.from, v)
	if to != nil && to != from && to.teleports == from.teleports {
		pose = pose.Blend(s.carriedPose(to, v.to, v), geom.Clamp((v.at-float64(v.from))/float64(v.to-v.from), 0, 1))
	}
	return pose, true
}

// carriedPose moves a character of a net frame to where its base is drawn, as [Client.baseMotion] does.
func (s *Server) carriedPose(who *poseRecord, netFrame int64, v *frameView) mover.Pose {
	body := who.floor
	for range netcode.MaxPredicted {
		id, isCharacter := mover.CharacterOf(body)
		if !isCharacter {
			break
		}
		base := s.poses.at(netFrame).find(id)
		if base == nil {
			return who.pose
		}
		if body = base.floor; slices.Contains(v.predicted[:], id) {
			if end, known := s.drawnPose(id, v); known {
				return movedPose(who.pose, motionBetween(placement(base.pose), placement(end)))
			}
		}
	}
	w := s.sim.World()
	start, was := w.PoseAt(body, s.match.TimeOf(s.match.NetFrameTick(netFrame)))
	if end, is := w.PoseAt(body, v.drawnAt); was && is && w.Moves(body) && w.MassOf(body) == 0 {
		return movedPose(who.pose, motionBetween(start, end))
	}
	return who.pose
}

func movedPose(p mover.Pose, by geom.Pose) mover.Pose {
	move := func(point mgl64.Vec3) mgl64.Vec3 { return by.Apply(geom.FromMGL(point)).MGL() }
	p.Position, p.Feet, p.Rotation = move(p.Position), move(p.Feet), by.Rotation.MGL().Mul(p.Rotation)
	return p
}

func moves(w *world.World, body world.BodyID) bool {
	_, isCharacter := mover.CharacterOf(body)
	return isCharacter || w.Moves(body)
}
