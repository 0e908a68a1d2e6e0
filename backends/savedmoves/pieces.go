package savedmoves

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// pieces keeps a client's world at the time of its latest move. Posed pieces and rigid bodies go
// evenly from one snapshot's pose to the next. No physics is run.
type pieces struct {
	world  world.Editor
	now    mover.Time
	edits  []timed[world.Edit] // that are still to come
	tracks []*pieceTrack       // in order of id
}

type pieceTrack struct {
	id   world.BodyID
	told []timed[geom.Pose] // by the server
	// used is what moves have been shown of a rigid body, of which the world keeps no history.
	// It falls behind what is told while snapshots are late.
	used []timed[geom.Pose]
}

func blendAt(poses []timed[geom.Pose], at mover.Time) geom.Pose {
	from, to, share := around(poses, at)
	if share == 0 {
		return *from
	}
	return from.Blend(*to, share)
}

func (p *pieces) search(id world.BodyID) (int, bool) {
	return slices.BinarySearchFunc(p.tracks, id, func(t *pieceTrack, id world.BodyID) int { return cmp.Compare(t.id, id) })
}

// track takes a snapshot's poses. A piece that was at rest has started since the snapshot before.
func (p *pieces) track(poses []netcode.BodyPose, at, interval mover.Time) {
	const mostMissed = 5 // snapshots, after which a piece is taken to have rested
	for _, pose := range poses {
		i, found := p.search(pose.ID)
		if !found {
			p.tracks = slices.Insert(p.tracks, i, &pieceTrack{id: pose.ID})
		}
		t := p.tracks[i]
		rest, exists := p.toldPose(pose.ID, at)
		if n := len(t.told); exists && (n == 0 || at-t.told[n-1].at > mostMissed*interval) {
			t.told = append(t.told, timed[geom.Pose]{at - interval, rest})
		}
		if n := len(t.told); n == 0 || t.told[n-1].at < at {
			t.told = append(t.told, timed[geom.Pose]{at, pose.Pose()})
		}
	}
}

// toldPose returns where the server had a piece at a time, as nearly as is known.
func (p *pieces) toldPose(id world.BodyID, at mover.Time) (geom.Pose, bool) {
	if i, found := p.search(id); found && len(p.tracks[i].told) > 0 && at >= p.tracks[i].told[0].at {
		return blendAt(p.tracks[i].told, at), true
	}
	return p.poseAt(id, at)
}

// poseAt returns where moves meet a piece at a time.
func (p *pieces) poseAt(id world.BodyID, at mover.Time) (geom.Pose, bool) {
	pose, exists := p.world.PoseAt(id, at)
	if i, found := p.search(id); found && exists && len(p.tracks[i].used) > 0 {
		pose = blendAt(p.tracks[i].used, at)
	}
	return pose, exists
}

// advance poses the pieces at a later time, and adds and removes those that are due. An edit that fails did so on the server too.
func (p *pieces) advance(to, tick mover.Time) {
	from := p.now
	if to <= from {
		return
	}
	p.now = to
	for _, t := range p.tracks {
		was, exists := p.poseAt(t.id, from)
		switch pose := blendAt(t.told, to); {
		case !exists || pose == was:
		case p.world.MassOf(t.id) == 0:
			_ = p.world.Apply(from, to, world.Edit{Body: t.id, Pose: &pose})
		default:
			if n := len(t.used); n == 0 || t.used[n-1].at < from {
				t.used = append(t.used, timed[geom.Pose]{from, was})
			}
			t.used = append(t.used, timed[geom.Pose]{to, pose})
		}
	}
	due := 0
	for ; due < len(p.edits) && p.edits[due].at < to; due++ {
		from = max(from, p.edits[due].at)
		_ = p.world.Apply(from, from+tick, p.edits[due].value)
	}
	p.edits = slices.Delete(p.edits, 0, due)
}

// placeBodies gives the world the rigid bodies' motion through a move.
func (p *pieces) placeBodies(start, end mover.Time) {
	for _, t := range p.tracks {
		if len(t.used) == 0 {
			continue
		}
		from, to := blendAt(t.used, start), blendAt(t.used, end)
		if p.world.PlaceBody(t.id, from, geom.Vec3{}, geom.Vec3{}); from != to {
			p.world.MoveBody(t.id, start, end, to, to.Position.Sub(from.Position).Scale(1/(end-start).Seconds()), geom.Vec3{})
		}
	}
	p.world.RestBodies(end)
}

// forget drops what only earlier moves needed, and leaves the pieces that have come to rest to the world.
func (p *pieces) forget(before mover.Time) {
	const riderLag = 4 * mover.Second // the most that another player's clock is behind
	p.world.Forget(before - riderLag)
	p.tracks = slices.DeleteFunc(p.tracks, func(t *pieceTrack) bool {
		t.told, t.used = forgetBefore(t.told, before-riderLag), forgetBefore(t.used, before)
		last := t.told[len(t.told)-1]
		if last.at > before-riderLag || t.id > p.world.NewestID() { // it may be on its way
			return false
		}
		p.world.PlaceBody(t.id, last.value, geom.Vec3{}, geom.Vec3{})
		return true
	})
}

// BodyPose returns where to draw a piece of the world, and whether it is there.
func (c *Client) BodyPose(id world.BodyID) (geom.Pose, bool) {
	return c.pieces.poseAt(id, c.DrawTime())
}
