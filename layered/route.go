package layered

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// Route holds the parameters that shape the way to a target.
type Route struct {
	Curve         anim.Curve `help:"The share of the way that is covered, over the duration from 0 to 1. Without it the pace is even."`
	Path          anim.Path  `help:"Offsets from the straight line, over the way from 0 to 1. Forward is towards the target."`
	RestrictSpeed bool       `help:"Never go faster than planned, so that a character that was held up does not catch up."`
}

// line is the straight way to a target.
type line struct{ start, end geom.Vec3 }

// steer heads for where the route will be at the end of the sub-step. The lines are those
// at its start and its end.
func (r *Route) steer(t *mover.Tick, p mover.Progress, was, next line) mover.Proposal {
	from, to := p.Shares()
	goal := r.point(t, next, to)
	delta := goal.Sub(t.Position())
	if r.RestrictSpeed {
		delta = delta.ClampLen(goal.Distance(r.point(t, was, from)))
	}
	return mover.Proposal{Velocity: delta.Scale(1 / seconds(p))}
}

func (r *Route) point(t *mover.Tick, l line, shareOfTime float64) geom.Vec3 {
	share := r.Curve.At(shareOfTime, shareOfTime)
	point := l.start.Lerp(l.end, share)
	if len(r.Path) == 0 {
		return point
	}
	return point.Add(inAxes(r.Path.At(share).Offset, heading(t, l.end.Sub(l.start)), t.Up()))
}

// heading returns the level unit vector along a direction, or else the character's forward.
func heading(t *mover.Tick, direction geom.Vec3) geom.Vec3 {
	if level := direction.Flatten(t.Up()).Unit(); !level.IsZero() {
		return level
	}
	return t.Forward()
}

// inAxes turns an offset that is forward, left and up into the world's axes.
func inAxes(offset, forward, up geom.Vec3) geom.Vec3 {
	return forward.Scale(offset.X).AddScaled(up.Cross(forward), offset.Y).AddScaled(up, offset.Z)
}
