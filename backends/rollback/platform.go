package rollback

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// course is the legs of a posed piece, in order.
type course []netcode.Leg

// before returns how many legs begin before a tick.
func (c course) before(tick int64) int {
	i, _ := slices.BinarySearchFunc(c, tick, func(l netcode.Leg, tick int64) int { return cmp.Compare(l.From, tick) })
	return i
}

func (c course) legAt(tick int64) *netcode.Leg { return &c[max(c.before(tick+1)-1, 0)] }

// at returns the pose at the end of a tick.
func (c course) at(tick int64) geom.Pose { return c.legAt(tick).At(max(tick, c[0].From)) }

// spent returns how many legs end before a tick.
func (c course) spent(tick int64) int { return max(c.before(tick+1)-1, 0) }

// platform is a piece that the game poses, on the server. Its legs are the past two ticks, and then what
// clients are to predict: the scheduled poses, or else that it goes on as it does.
type platform struct {
	id     world.BodyID
	legs   course
	madeAt []int64 // for each leg, the net frame that first has it; they never fall

	queue       []timedPose // the scheduled poses, in order of tick
	planned     int         // how many of them the legs follow
	scheduledAt int64       // the tick before which the latest was scheduled

	posedAt int64 // the latest tick with an edit
	movedAt int64 // the latest net frame in which it moved
	bounds  geom.Box
}

type timedPose struct {
	tick int64
	pose geom.Pose
}

// How far a pose may be from steady motion and still be taken for it. That hides the rounding in
// the game's own sums, so that both ends have the same bits.
const (
	steadyDistance = 0.002 // cm
	steadyAngle    = 1e-4  // degrees
)

// poseDifference returns the step and the turn that take one pose to another.
func poseDifference(from, to geom.Pose) (step, turn geom.Vec3) {
	if from.Rotation != to.Rotation {
		q := to.Rotation.Mul(from.Rotation.Inverse())
		axis := geom.V(q.X, q.Y, q.Z)
		turn = axis.Unit().Scale(math.Copysign(2*geom.Atan2(axis.Len(), math.Abs(q.W)), q.W))
	}
	return to.Position.Sub(from.Position), turn
}

// unsteadiness returns how far two poses are apart, in multiples of what counts as steady.
func unsteadiness(a, b geom.Pose) float64 {
	step, turn := poseDifference(a, b)
	return max(step.Len()/steadyDistance, turn.Len()/steadyAngle)
}

// steadied returns the pose that the legs give for a tick if the piece is moving and that is all but the same.
func (p *platform) steadied(tick int64, pose geom.Pose) geom.Pose {
	if leg := p.legs.legAt(tick); leg.Moves() && unsteadiness(leg.At(tick), pose) <= 1 {
		return leg.At(tick)
	}
	return pose
}

// follow makes the legs pass through a pose, and reports whether they had to change.
func (p *platform) follow(tick int64, pose geom.Pose, netFrame int64) bool {
	if p.legs.at(tick) == pose {
		return false
	}
	p.cut(tick, netFrame)
	p.legs, p.madeAt = append(p.legs, p.newLeg(tick, pose)), append(p.madeAt, netFrame)
	return true
}

// newLeg guesses how the piece goes on from a pose. A single jump is not thought to be repeated.
func (p *platform) newLeg(tick int64, pose geom.Pose) netcode.Leg {
	const nearMiss, jump = 4, 8
	leg, old := netcode.Leg{From: tick, Pose: pose}, p.legs.legAt(tick)
	last, earlier := p.legs.at(tick-1), p.legs.at(tick-2)
	switch {
	case pose == last || last == earlier:
	case old.Moves() && unsteadiness(old.At(tick), pose) < nearMiss: // the whole leg gives a better measure than one tick
		step, turn := poseDifference(old.At(tick), pose)
		leg.Step, leg.Turn = old.Step.AddScaled(step, 1/float64(tick-old.From)), old.Turn.AddScaled(turn, 1/float64(tick-old.From))
	case unsteadiness(last, pose) > jump*unsteadiness(earlier, last)+1/steadyDistance:
		leg.Step, leg.Turn = poseDifference(earlier, last)
	default:
		leg.Step, leg.Turn = poseDifference(last, pose)
	}
	return leg
}

// cut drops the legs from a tick on. The one before them is sent again, which makes clients drop them too.
func (p *platform) cut(tick, netFrame int64) {
	if n := max(p.legs.before(tick), 1); n < len(p.legs) {
		p.legs, p.madeAt = p.legs[:n], p.madeAt[:n]
		p.madeAt[n-1] = netFrame
	}
}

// plan makes the legs follow the scheduled poses up to a limit. Where those end it stops, unless they are still coming.
func (p *platform) plan(next, limit, netFrame int64) {
	for {
		more := p.planned < len(p.queue)
		if p.planned > 0 {
			last := p.queue[p.planned-1].tick
			if more && p.queue[p.planned].tick > last+1 || !more && p.scheduledAt < next-1 {
				p.follow(last+1, p.legs.at(last), netFrame)
			}
		}
		if !more || p.queue[p.planned].tick > limit {
			return
		}
		due := p.queue[p.planned]
		p.follow(due.tick, due.pose, netFrame)
		p.planned++
	}
}

// enqueue takes a scheduled pose, in place of any other for its tick.
func (p *platform) enqueue(pose timedPose, next, netFrame int64) {
	i, found := slices.BinarySearchFunc(p.queue, pose.tick, func(t timedPose, tick int64) int { return cmp.Compare(t.tick, tick) })
	switch p.scheduledAt = next; {
	case !found:
		p.queue = slices.Insert(p.queue, i, pose)
	case p.queue[i] == pose:
		return
	default:
		p.queue[i] = pose
	}
	if i < p.planned {
		p.planned = 0
		p.cut(next, netFrame)
	}
}

// evenOut returns the poses to schedule for one that is asked for at the horizon. The horizon moves with
// the clients' round trips, so a game that schedules on every tick would skip or repeat ticks. A pose
// that is one step on from the last goes in the tick after it; otherwise a gap is filled in.
func (p *platform) evenOut(asked timedPose, next int64) (poses []timedPose) {
	n := len(p.queue)
	if n < 2 || p.scheduledAt != next-1 || p.queue[n-2].tick != p.queue[n-1].tick-1 {
		return append(poses, asked)
	}
	last := p.queue[n-1]
	leg := netcode.Leg{From: last.tick, Pose: last.pose}
	leg.Step, leg.Turn = poseDifference(p.queue[n-2].pose, last.pose)
	if unsteadiness(leg.At(last.tick+1), asked.pose) < unsteadiness(leg.At(asked.tick), asked.pose) {
		asked.tick = last.tick + 1
	}
	leg.Step, leg.Turn = poseDifference(last.pose, asked.pose)
	share := 1 / float64(max(asked.tick-last.tick, 1))
	leg.Step, leg.Turn = leg.Step.Scale(share), leg.Turn.Scale(share)
	for tick := last.tick + 1; tick < asked.tick; tick++ {
		poses = append(poses, timedPose{tick, leg.At(tick)})
	}
	return append(poses, asked)
}
