package layered

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// anchor ties a target to the moving platform under it. The zero anchor stays still.
type anchor struct {
	Body  world.BodyID
	Local geom.Vec3 // the target, in the platform's own axes
	Given geom.Vec3 // the target, as its parameter gave it
}

// anchorUnder ties a target for the character's centre to the platform under it, if there is one.
func anchorUnder(t *mover.Tick, target geom.Vec3) anchor {
	body := platformUnder(t, target)
	if body == 0 {
		return anchor{}
	}
	pose, _ := t.World().PoseAt(body, t.End())
	return anchor{body, pose.Unapply(target), target}
}

// platformUnder returns the moving platform within a step's height under the character, were its centre there, or 0.
func platformUnder(t *mover.Tick, center geom.Vec3) world.BodyID {
	var hit world.Hit
	shape := t.State().Shape()
	shape.Center = center
	reach := max(t.Settings().MaxStepHeight, t.State().Radius())
	if !t.Level().SweepShape(&shape, t.Up().Scale(-reach), &hit) || !t.CanRide(hit.Body) {
		return 0
	}
	return hit.Body
}

// stillAttached reports whether the target is still tied to a platform. A live one that has
// changed is not: its formula knows better where it is.
func (a *anchor) stillAttached(target geom.Vec3) bool {
	if target != a.Given {
		*a = anchor{}
	}
	return a.Body != 0
}

// positionAt returns where the target is at a time. If there is no platform, or it has been
// removed or has begun to tumble, that is where the target last was.
func (a *anchor) positionAt(t *mover.Tick, at mover.Time, last geom.Vec3) geom.Vec3 {
	if a.Body != 0 && t.CanRide(a.Body) {
		if pose, exists := t.World().PoseAt(a.Body, at); exists {
			return pose.Apply(a.Local)
		}
	}
	return last
}

// platformTimes returns the times at which to look at platforms for the start and the end of the
// sub-step. A rider has been carried to the end of the tick already.
func platformTimes(t *mover.Tick, p mover.Progress) (from, to mover.Time) {
	if base := t.Base(); base != 0 && t.World().Moves(base) {
		return t.End(), t.End()
	}
	return t.Now(), t.Now() + mover.Seconds(seconds(p))
}
