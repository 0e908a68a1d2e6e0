package world

import (
	"cmp"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// TouchedVolume returns the first volume with the tag that the shape overlaps. If the shape got
// there by a straight move that took some seconds, a volume that it passed right through counts too.
// A [NoShape] counts as a point. A [Queries] is asked only about the centre and tips of [Shape.Capsule].
func (v *View) TouchedVolume(s *Shape, tag Tag, moved geom.Vec3, seconds float64) (Volume, bool) {
	var shape narrowphase.Shape
	if s.Kind == NoShape {
		s = &Shape{Center: s.Center}
	}
	if !s.prepare(&shape, &v.prism) {
		return Volume{}, false
	}
	box := sweptBox(s.Center, moved.Neg(), halfSize(&shape, margin))
	if v.world == nil || !validQuery(&box) {
		return Volume{}, false
	}
	for _, slot := range v.bodiesNear(volumes, &box) {
		b := &v.world.bodies[slot]
		// The travel bounds of a posed body depend on how much history is kept, so they must not decide.
		if b.tag != tag || !v.includes(b) || !boxToWorld(b.poseAt(v.at), b.local).Overlaps(box) {
			continue
		}
		volume, back := b.volumeAt(v.at), moved.Neg()
		if b.moves() && !moved.IsZero() {
			back = back.AddScaled(b.velocityAt(s.Center, v.at), seconds)
		}
		if volume.touches(&shape, back) {
			return volume, true
		}
	}
	return v.touchedCustom(s, tag)
}

func (v *View) touchedCustom(s *Shape, tag Tag) (Volume, bool) {
	for b := range v.customs {
		var c narrowphase.Shape
		new(s.Capsule()).prepare(&c)
		for _, end := range [...]float64{0, -1, 1} {
			v.volumes = b.Custom.Volumes(v.at, c.Center.AddScaled(c.Up, geom.Mul(end, c.Half+c.Radius)), v.volumes[:0])
			for _, volume := range v.volumes {
				if volume.Body, volume.Tag = b.id, cmp.Or(volume.Tag, b.tag); volume.Tag == tag {
					return volume, true
				}
			}
		}
	}
	return Volume{}, false
}

// touches reports whether the shape overlaps the volume, or would pass right through it along delta.
func (v *Volume) touches(c *narrowphase.Shape, delta geom.Vec3) bool {
	const maxAdvances = 24 // only a graze needs more, and it is then a miss
	local := v.Rotation.Inverse()
	center, axis, delta := local.Rotate(c.Center.Sub(v.Center)), local.Rotate(c.Up).Scale(c.Half), local.Rotate(delta)
	awayAt := func(center geom.Vec3) geom.Vec3 { return awayFromBox(center, axis, v.HalfSize) }
	if p := c.Prism; p != nil {
		turned := narrowphase.Prism{Forward: local.Rotate(p.Forward), Left: local.Rotate(p.Left), Up: local.Rotate(p.Up), Half: p.Half, Round: p.Round}
		box := narrowphase.Prism{Forward: geom.Vec3{X: 1}, Left: geom.Vec3{Y: 1}, Up: geom.Vec3{Z: 1}, Half: v.HalfSize}
		awayAt = func(center geom.Vec3) geom.Vec3 { return box.Away(&turned, center) }
	}
	// The distance is convex in the share of delta, so a step to where its tangent is zero never overshoots.
	for i, share := 0, 0.0; i < maxAdvances && share <= 1; i++ {
		away := awayAt(center.AddScaled(delta, share))
		gap, closing := away.Len()-c.Radius, -away.Unit().Dot(delta)
		if gap <= narrowphase.Slop {
			return i == 0 || awayAt(center.Add(delta)).Len()-c.Radius > narrowphase.Slop
		}
		if closing <= 0 {
			break
		}
		share += gap / closing
	}
	return false
}

// awayFromBox returns the shortest vector from a box about the origin to the segment center ± axis.
func awayFromBox(center, axis, half geom.Vec3) (away geom.Vec3) {
	const halvings = 40 // of the segment, towards its nearest point
	for i, at, step := 0, 0.0, 0.5; i < halvings; i, step = i+1, geom.Mul(step, 0.5) {
		point := center.AddScaled(axis, at)
		away = point.Sub(point.Max(half.Neg()).Min(half))
		switch slope := away.Dot(axis); {
		case slope > 0:
			at -= step
		case slope < 0:
			at += step
		default:
			return away
		}
	}
	return away
}
