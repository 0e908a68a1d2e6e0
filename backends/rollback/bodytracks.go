package rollback

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// bodyTracks are the poses that a client has been sent of the bodies that have moved, in order of id.
type bodyTracks []bodyTrack

type bodyTrack struct {
	id                 world.BodyID
	samples            []bodySample // oldest first; never empty
	radius, halfHeight float64      // of a limb
}

type bodySample struct {
	at    mover.Time
	pose  geom.Pose
	jumps int64 // nothing is drawn between two samples that differ in this
}

func (l bodyTracks) search(id world.BodyID) (int, bool) {
	return slices.BinarySearchFunc(l, id, func(t bodyTrack, id world.BodyID) int { return cmp.Compare(t.id, id) })
}

func (l bodyTracks) find(id world.BodyID) *bodyTrack {
	if i, found := l.search(id); found {
		return &l[i]
	}
	return nil
}

// start gives a body a track, unless it has one.
func (l *bodyTracks) start(id world.BodyID, first bodySample) *bodyTrack {
	i, found := l.search(id)
	if !found && len(*l) == 2*physics.MaxBodies { // no honest server has so many
		return &bodyTrack{id: id, samples: []bodySample{first}}
	}
	if !found {
		*l = slices.Insert(*l, i, bodyTrack{id: id, samples: []bodySample{first}})
	}
	return &(*l)[i]
}

func (t *bodyTrack) newest() *bodySample { return &t.samples[len(t.samples)-1] }

// add takes a sample, and the latest time before it at which the body was not known to have moved.
func (t *bodyTrack) add(s bodySample, stillAt mover.Time) {
	if held := *t.newest(); held.at < stillAt && stillAt < s.at {
		held.at = stillAt
		t.samples = append(t.samples, held)
	}
	if s.at > t.newest().at {
		t.samples = append(t.samples, s)
	}
	t.samples = slices.Delete(t.samples, 0, max(len(t.samples)-maxSnapshots, 0))
}

// at interpolates. Before the first sample and after the last, the body stands still.
func (t *bodyTrack) at(when mover.Time) bodySample {
	from := t.samples[0]
	for _, to := range t.samples[1:] {
		if to.at > when {
			if when > from.at && to.jumps == from.jumps {
				from.pose = from.pose.Blend(to.pose, float64(when-from.at)/float64(to.at-from.at))
			}
			break
		}
		from = to
	}
	return from
}

// dropBeforeJump drops the samples from before the last jump that a time has seen.
func (t *bodyTrack) dropBeforeJump(when mover.Time) {
	jumps := t.at(when).jumps
	t.samples = slices.DeleteFunc(t.samples, func(s bodySample) bool { return s.at <= when && s.jumps != jumps })
}

// longAgo is before any net frame.
const longAgo = -2 * netcode.MaxTime

// trackPoses takes the poses that have come for a net frame, after none came for an earlier one.
func (c *Client) trackPoses(poses []netcode.BodyPose, netFrame, previous int64) {
	for i := range poses {
		p := &poses[i]
		if p.Gone {
			continue
		}
		sample := bodySample{c.match.NetFrameTime(netFrame), p.Pose(), p.Jumps()}
		track := c.tracks.find(p.ID)
		if track == nil {
			first := sample
			if pose, known := c.confirmedPose(p.ID); known && isPiece(p.ID) && previous != 0 {
				first = bodySample{at: longAgo, pose: pose}
			}
			track = c.tracks.start(p.ID, first)
		}
		track.radius, track.halfHeight = p.LimbSize()
		track.add(sample, c.match.NetFrameTime(previous))
	}
}

// trackSnapshot takes the poses of a snapshot that follows another.
func (c *Client) trackSnapshot(s *netcode.Snapshot, previous int64) {
	c.trackPoses(s.Bodies.Changes, s.NetFrame, previous)
	for i := len(s.Bodies.Poses) - 1; i >= 0 && !isPiece(s.Bodies.Poses[i].ID); i-- {
		if c.tracks.find(s.Bodies.Poses[i].ID) == nil { // it was out of view, and has not moved meanwhile
			c.trackPoses(s.Bodies.Poses[i:i+1], s.NetFrame, previous)
		}
	}
}

// confirmedPose returns where a body that has no track is, whatever has been predicted of it.
func (c *Client) confirmedPose(id world.BodyID) (geom.Pose, bool) {
	if bodies := c.confirmed.Bodies.Predicted; bodies != nil {
		if m, predicted := bodies.Motion(id); predicted {
			return m.Pose, true
		}
	}
	return c.sim.World().PoseAt(id, c.sim.Now())
}

// placeTracked puts the pieces that are not simulated where they were last seen, for characters to meet.
func (c *Client) placeTracked() {
	w := world.Editor{World: c.sim.World()}
	for i := range c.tracks {
		if t := &c.tracks[i]; isPiece(t.id) && !c.Predicts(t.id) {
			w.PlaceBody(t.id, t.newest().pose, geom.Vec3{}, geom.Vec3{})
		}
	}
}

// forgetTracks drops the samples that are no longer drawn, and the tracks of bodies that have gone.
func (c *Client) forgetTracks() {
	from, _, _ := c.between()
	oldest := c.match.NetFrameTime(min(from.NetFrame, c.confirmed.NetFrame))
	for i := range c.tracks {
		for t := &c.tracks[i]; len(t.samples) > 1 && t.samples[1].at <= oldest; {
			t.samples = slices.Delete(t.samples, 0, 1)
		}
	}
	c.tracks = slices.DeleteFunc(c.tracks, func(t bodyTrack) bool {
		if owner, owned := mover.CharacterOf(t.id); owned {
			return !slices.ContainsFunc(c.in.snapshots, func(s *netcode.Snapshot) bool { return s.Bodies.HasLimbs(owner) })
		}
		_, exists := c.sim.World().PoseAt(t.id, c.match.TimeOf(c.confirmedTick))
		return !exists && t.newest().at < oldest
	})
}
