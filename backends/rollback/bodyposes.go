package rollback

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// farInterval is how often a client is told of a body that moves beyond its view.
const farInterval = 2 * mover.Second

type poseChange = change[netcode.BodyPose]

// change is something that a client lacks.
type change[T any] struct {
	item     T
	size     int
	distance float64
	known    int64 // the net frame of what it has
}

// addBodies fills in what a snapshot says of rigid bodies.
func (p *Peer) addBodies(snapshot *netcode.Snapshot, base *netcode.Bodies) {
	x := p.server.currentBodies()
	if x == nil {
		return
	}
	b, budget := &snapshot.Bodies, p.server.options.BodyBytes
	p.choosePredictedBodies(x, snapshot, base.Predicted, budget-budget/4)
	b.Changes, b.Ragdolls, b.Sets = b.Changes[:0], b.Ragdolls[:0], append(b.Sets[:0], p.server.poses.at(snapshot.NetFrame).sets...)
	for _, change := range fitChanges(p.changedPoses(x, b, base.Poses), budget/4) {
		b.Changes = append(b.Changes, change.item)
	}
	slices.SortFunc(b.Changes, func(a, b netcode.BodyPose) int { return cmp.Compare(a.ID, b.ID) })
	slices.Sort(b.Ragdolls)
	b.Ragdolls = slices.Compact(b.Ragdolls)
	b.Poses = netcode.ChangePoses(b.Poses[:0], base.Poses, b.Changes)
}

// changedPoses lists what the client has yet to acknowledge, and notes the ragdolls that it sees.
func (p *Peer) changedPoses(x *bodyIndex, b *netcode.Bodies, known []netcode.BodyPose) []poseChange {
	s, changes := p.server, p.server.changes[:0]
	drop := func(was *netcode.BodyPose) {
		gone := netcode.BodyPose{ID: was.ID, Gone: true}
		changes = append(changes, poseChange{item: gone, size: gone.Size(was)})
	}
	for i := range x.records {
		r := &x.records[i]
		if r.owner != 0 && (!isLimb(r.id) || !p.sees(r.owner)) {
			continue
		}
		for ; len(known) > 0 && known[0].ID < r.id; known = known[1:] {
			drop(&known[0])
		}
		was := netcode.BodyPose{}
		if len(known) > 0 && known[0].ID == r.id {
			was, known = known[0], known[1:]
		}
		since := was.ChangedAt
		if r.owner != 0 {
			b.Ragdolls = append(b.Ragdolls, r.owner)
		} else {
			since = max(since, p.posesSentAt)
		}
		if r.pose.ChangedAt <= since {
			continue
		}
		distance := r.exact.Position.Distance(geom.FromMGL(p.relevancy.center))
		if r.owner != 0 || !r.awake || distance <= s.options.ViewDistance || s.netFrame-since > s.match.Ticks(farInterval) {
			changes = append(changes, poseChange{r.pose, r.pose.Size(&was), distance, since})
		}
	}
	for i := range known {
		drop(&known[i])
	}
	s.changes = changes
	return changes
}

// fitChanges keeps changes within a number of bytes. Three quarters go to the nearest, so that those move
// smoothly, and the rest to those that have waited longest.
func fitChanges[T any](changes []change[T], budget int) []change[T] {
	fitting := func(from, limit int) (n int) {
		n = from
		for size := 0; n < len(changes) && size+changes[n].size <= limit; n++ {
			size += changes[n].size
			budget -= changes[n].size
		}
		return n
	}
	total := 0
	for i := range changes {
		total += changes[i].size
	}
	if total <= budget {
		return changes
	}
	slices.SortStableFunc(changes, func(a, b change[T]) int { return cmp.Compare(a.distance, b.distance) })
	near := fitting(0, budget-budget/4)
	slices.SortStableFunc(changes[near:], func(a, b change[T]) int { return cmp.Compare(a.known, b.known) })
	return changes[:fitting(near, budget)]
}

// sendMovedPieces tells a client that has just been admitted of the bodies that have left the places where they were described.
func (p *Peer) sendMovedPieces() {
	s := p.server
	x := s.currentBodies()
	if x == nil {
		return
	}
	var moved []netcode.BodyPose
	for i := range x.records {
		if r := &x.records[i]; r.owner == 0 && r.pose.ChangedAt != 0 {
			moved = append(moved, r.pose)
		}
	}
	p.posesSentAt = s.netFrame + 1
	s.message.Reset()
	s.message.Byte(byte(netcode.ControlPoses))
	s.message.Uint(uint64(s.netFrame))
	netcode.WritePoses(&s.message, moved, nil)
	p.controlStream.Write(s.message.Bytes, true)
}
