package rollback

import (
	"maps"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// report is a client's word for where it drew a character, with what the server knows of that client.
type report struct {
	netcode.Sighting
	predicted bool  // by this client, within the history
	age       int64 // how many net frames it may have had to guess
}

// notePredicted remembers whom a snapshot has the client predict.
func (p *Peer) notePredicted(snapshot *sentSnapshot) {
	s := p.server
	for _, id := range snapshot.exactIDs[:len(snapshot.Exact)] {
		if id != snapshot.Self {
			if p.predictedAt == nil {
				p.predictedAt = map[mover.ID]int64{}
			}
			p.predictedAt[id] = s.netFrame
		}
	}
	maps.DeleteFunc(p.predictedAt, func(_ mover.ID, netFrame int64) bool { return s.poses.at(netFrame) == nil })
}

// reports returns the client's latest sightings of those who are in its view.
func (p *Peer) reports() (list [netcode.MaxSightings]report) {
	const margin = mover.Second / 3 // for its lead, and for lost snapshots
	view := &p.inputs.latestSighted().View
	for i, seen := range view.List[:max(view.Count, 0)] {
		if _, predicted := p.predictedAt[seen.ID]; p.sees(seen.ID) {
			list[i] = report{seen, predicted, p.server.match.Ticks(p.report.RoundTrip + margin)}
		}
	}
	return list
}

// believedPlace returns the reported place if an honest client could have guessed it: if the character could
// have got there, through no wall, from where it lately was. Otherwise it stays near where it is.
func (s *Server) believedPlace(seen report, is geom.Vec3) geom.Vec3 {
	fastest, rides := s.recentMotion(seen.ID)
	if !seen.predicted && !rides {
		return is
	}
	const jumpHeight = 200 // cm: a client may guess at a jump or a start that never came
	slack := min(jumpHeight, fastest*float64(s.match.Ticks(4*mover.Second)))
	for age := int64(0); age <= seen.age && s.poses.at(s.netFrame-age) != nil; age += max(s.match.Ticks(mover.Second/20), 1) {
		if was := s.poses.at(s.netFrame - age).find(seen.ID); was != nil {
			from := geom.FromMGL(was.pose.Position)
			if from.Distance(seen.Position) <= slack+fastest*float64(age) && s.unobstructed(was, from, seen.Position) {
				return seen.Position
			}
		}
	}
	near := is.Add(seen.Position.Sub(is).ClampLen(slack))
	if now := s.poses.at(s.netFrame).find(seen.ID); now != nil && s.unobstructed(now, is, near) {
		return near
	}
	return is
}

// recentMotion returns the furthest that a character has gone in a net frame of the history, teleports
// aside, and whether it has ridden in a way that clients guess at.
func (s *Server) recentMotion(id mover.ID) (fastest float64, rides bool) {
	w := s.sim.World()
	var later *poseRecord
	for netFrame := s.netFrame; s.poses.at(netFrame).find(id) != nil; netFrame-- {
		at := s.poses.at(netFrame).find(id)
		if later != nil && later.teleports == at.teleports {
			fastest = max(fastest, at.pose.Position.Sub(later.pose.Position).Len())
		}
		_, onCharacter := mover.CharacterOf(at.floor)
		getsOnOrOff := later != nil && later.floor != at.floor && (moves(w, at.floor) || moves(w, later.floor))
		later, rides = at, rides || onCharacter || getsOnOrOff || w.Posed(at.floor) || w.MassOf(at.floor) > 0
	}
	return fastest, rides
}

// unobstructed reports whether no piece lies between two places of a character, but for a moving one that carries it.
func (s *Server) unobstructed(who *poseRecord, from, to geom.Vec3) bool {
	const mostFaces, past = 8, 0.1 // cm
	filter := mover.Filter{Except: who.id, PoseOf: func(mover.ID) (mover.Pose, bool) { return mover.Pose{}, false }}
	for range mostFaces {
		way := to.Sub(from)
		hit, found := s.sim.Ray(from.MGL(), way.MGL(), filter)
		if !found || hit.Distance+past >= way.Len() {
			return true
		}
		if hit.Body != who.floor || !s.sim.World().Moves(hit.Body) {
			break
		}
		from = from.AddScaled(way.Unit(), hit.Distance+past)
	}
	return false
}
