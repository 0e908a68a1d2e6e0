package world

import (
	"cmp"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// TouchedVolume returns the first volume with the tag that the capsule overlaps. If the capsule got
// there by a straight move that took some seconds, a volume that it passed right through counts too.
// A [Queries] is asked only about the capsule's centre and tips.
func (v *View) TouchedVolume(s *Shape, tag Tag, moved geom.Vec3, seconds float64) (Volume, bool) {
	c := s.Capsule()
	var shape narrowphase.Capsule
	c.prepare(&shape)
	box := sweptBox(c.Center, moved.Neg(), halfSize(&shape, margin))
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
			back = back.AddScaled(b.velocityAt(c.Center, v.at), seconds)
		}
		if volume.touches(&shape, back) {
			return volume, true
		}
	}
	return v.touchedCustom(&shape, tag)
}

func (v *View) touchedCustom(c *narrowphase.Capsule, tag Tag) (Volume, bool) {
	for b := range v.customs {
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

// touches reports whether the capsule overlaps the volume, or would pass right through it along delta.
func (v *Volume) touches(c *narrowphase.Capsule, delta geom.Vec3) bool {
	const maxAdvances = 24 // only a graze needs more, and it is then a miss
	local := v.Rotation.Inverse()
	center, axis, delta := local.Rotate(c.Center.Sub(v.Center)), local.Rotate(c.Up).Scale(c.Half), local.Rotate(delta)
	// The distance is convex in the share of delta, so a step to where its tangent is zero never overshoots.
	for i, share := 0, 0.0; i < maxAdvances && share <= 1; i++ {
		away := awayFromBox(center.AddScaled(delta, share), axis, v.HalfSize)
		gap, closing := away.Len()-c.Radius, -away.Unit().Dot(delta)
		if gap <= narrowphase.Slop {
			return i == 0 || awayFromBox(center.Add(delta), axis, v.HalfSize).Len()-c.Radius > narrowphase.Slop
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
