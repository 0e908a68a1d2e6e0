package world

import (
	"errors"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// LinePoint is the place on a line that is nearest to some point.
type LinePoint struct {
	Body      BodyID
	Tag       Tag
	Point     geom.Vec3
	Direction geom.Vec3 // unit, towards the line's last point; at a bend, that of the later part
	Distance  float64   // from the point that was asked about
	Remaining float64   // along the line to its last point
}

func lineBounds(points []geom.Vec3) (geom.Box, error) {
	if i := slices.IndexFunc(points, func(p geom.Vec3) bool { return !inRange(p) }); i >= 0 {
		return geom.Box{}, rangeError("a point of the line", points[i])
	}
	for i := 1; i < len(points); i++ {
		if points[i].Distance(points[i-1]) >= minWidth {
			return geom.BoundsOf(points...), nil
		}
	}
	return geom.Box{}, errors.New("a line needs at least two different points")
}

// NearestLine returns the nearest place within reach on any line with the tag. Tag 0 takes every line.
func (v *View) NearestLine(point geom.Vec3, tag Tag, reach float64) (LinePoint, bool) {
	var best LinePoint
	if v.world == nil || v.world.groups[lines].count == 0 || !point.Finite() || !(reach >= 0) {
		return best, false
	}
	box := geom.Box{Min: point, Max: point}.Grow(min(reach, maxQuery) + margin)
	for _, slot := range v.bodiesNear(lines, &box) {
		if b := &v.world.bodies[slot]; v.includes(b) && (tag == 0 || tag == b.tag) {
			if p := b.nearestOnLine(point, v.at); p.Distance <= reach && (best.Body == 0 || p.Distance < best.Distance) {
				best = p
			}
		}
	}
	return best, best.Body != 0
}

func (b *body) nearestOnLine(point geom.Vec3, at Time) LinePoint {
	pose := b.poseAt(at)
	local := pose.Unapply(point)
	best := LinePoint{Body: b.id, Tag: b.tag}
	beyond := 0.0
	for i := len(b.Line) - 1; i > 0; i-- {
		from, to := b.Line[i-1], b.Line[i]
		length := to.Distance(from)
		if length < minWidth {
			continue
		}
		direction := to.Sub(from).Unit()
		along := geom.Clamp(local.Sub(from).Dot(direction), 0, length)
		p := from.Lerp(to, along/length)
		if distance := p.Distance(local); beyond == 0 || distance < best.Distance {
			best.Point, best.Direction, best.Distance, best.Remaining = p, direction, distance, beyond+(length-along)
		}
		beyond += length
	}
	best.Point, best.Direction = pose.Apply(best.Point), pose.Rotation.Rotate(best.Direction)
	return best
}

// AlongLine returns the place that is a distance further along a line than one which [View.NearestLine]
// found, or back if it is negative. It stops at the ends, unless those meet. Its Distance stays.
func (v *View) AlongLine(from LinePoint, distance float64) LinePoint {
	b := v.world.find(from.Body)
	if b == nil || len(b.Line) < 2 {
		return from
	}
	whole, last := 0.0, len(b.Line)-1
	for i := last; i > 0; i-- {
		whole += b.Line[i].Distance(b.Line[i-1])
	}
	from.Remaining -= distance
	if b.Line[0].Distance(b.Line[last]) < minWidth {
		from.Remaining -= geom.Mul(math.Floor(from.Remaining/whole), whole)
	}
	from.Remaining = geom.Clamp(from.Remaining, 0, whole)
	pose, left := b.poseAt(v.at), from.Remaining
	for i := last; i > 0 && left >= 0; i-- {
		start, end := b.Line[i-1], b.Line[i]
		length := end.Distance(start)
		if length >= minWidth {
			from.Point, from.Direction = pose.Apply(end.Lerp(start, min(left/length, 1))), pose.Rotation.Rotate(end.Sub(start).Unit())
		}
		left -= length
	}
	return from
}
