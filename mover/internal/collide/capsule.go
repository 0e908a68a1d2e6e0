package collide

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Skin is the gap, in cm, that a move leaves between capsule and surface.
const Skin = 0.1

// The limits of capsule_radius and capsule_half_height, in cm.
const (
	MinSize = 1
	MaxSize = 10000
)

// MaxCoordinate bounds positions, in cm, and velocities, in cm/s. Beyond it a float64
// no longer resolves the skin with room to spare.
const MaxCoordinate = 1e9

// InBounds reports whether each part of v is within [MaxCoordinate], and so finite.
func InBounds(v geom.Vec3) bool {
	return math.Abs(v.X) <= MaxCoordinate && math.Abs(v.Y) <= MaxCoordinate && math.Abs(v.Z) <= MaxCoordinate
}

// Inflate returns the capsule grown all round.
func Inflate(c world.Capsule, by float64) world.Capsule {
	c.Radius, c.HalfHeight = c.Radius+by, c.HalfHeight+by
	return c
}

func halfSizeOf(c *world.Capsule) geom.Vec3 {
	return geom.V(c.Radius, c.Radius, c.Radius).AddScaled(c.Up.Abs(), c.HalfHeight-c.Radius)
}

func gapBetween(a, b world.Capsule) float64 {
	const widest = 4096 // cm; a wider gap counts as this
	contact, _ := world.OverlapCapsule(a, Inflate(b, widest))
	return widest - contact.Depth
}

// LookAhead returns how many times its own length a move is swept. A short one looks
// beyond its end, or it would wriggle about inside the skins of a corner. Tolerances are
// multiplied by scale.
func LookAhead(delta geom.Vec3, scale float64) float64 {
	const least = 1e-9    // cm; a shorter move has no direction
	shortest := 2 * scale // cm
	if lengthSq := delta.LenSq(); lengthSq < shortest*shortest {
		return shortest / max(math.Sqrt(lengthSq), least)
	}
	return 1
}

// ShareBefore returns the share of a move that stops a skin short of a hit, which was
// found by sweeping it far times over, and whether that is less than all of it.
func ShareBefore(hit *world.Hit, delta geom.Vec3, far, scale float64) (share float64, blocked bool) {
	hit.Fraction = geom.Mul(hit.Fraction, far)
	if closing := -hit.Normal.Dot(delta); closing > 0 {
		// A graze stops nearer than a skin, or a narrowing crack would hold the capsule far above its end.
		skin, furthestBack := geom.Mul(Skin, scale), scale // cm
		share = geom.Clamp(hit.Fraction-min(skin/closing, furthestBack/delta.Len()), 0, 1)
	}
	hit.Fraction = min(hit.Fraction, 1)
	return share, share < 1
}

// PushAlong moves a capsule through the level until it has gained a distance along a unit
// vector, sliding further where a surface turns it. It returns the distance that is lacking.
func PushAlong(view *world.View, c *world.Capsule, direction geom.Vec3, distance, skin float64) (lacking float64) {
	const slides = 3        // after these, the rest is lacking
	const leastCosine = 0.3 // a slide that is turned further is stopped
	var hit world.Hit
	way := direction
	for range slides {
		cosine := way.Dot(direction)
		if cosine < leastCosine || distance <= 0 {
			break
		}
		length := distance / cosine
		if !view.Sweep(*c, way.Scale(length), &hit) {
			c.Center = c.Center.AddScaled(way, length)
			return 0
		}
		moved := max(geom.Mul(length, hit.Fraction)-skin, 0)
		c.Center, distance = c.Center.AddScaled(way, moved), distance-geom.Mul(moved, cosine)
		way = way.Flatten(hit.Normal).Unit()
	}
	return distance
}

// Depenetrate returns the push, of at most reach, that clears a capsule of the level. It
// favours up, so that a capsule whose centre is put on a floor ends above it.
func Depenetrate(view *world.View, c world.Capsule, skin, reach float64) (geom.Vec3, bool) {
	const favour = 1e-3 // cm
	c.Center = c.Center.AddScaled(c.Up, favour)
	return view.Depenetrate(c, skin, reach)
}

// squashSteps is how many sizes a crushed capsule may have. With a fixed set of them, one
// that has found its size keeps still.
const squashSteps = 256

// LargestFit returns the largest capsule, up to a whole one, that has room around the
// smallest: narrower between walls, and otherwise lower.
func LargestFit(view *world.View, smallest, whole world.Capsule, skin float64) world.Capsule {
	best := smallest
	// Each size starts from the last that fitted, since a deep overlap may hide the way out.
	fits := func(radius, halfHeight float64) bool {
		c := world.Capsule{Center: best.Center, Up: whole.Up, Radius: radius, HalfHeight: halfHeight}
		push, ok := view.Depenetrate(c, skin, halfHeight+radius)
		if c.Center = c.Center.Add(push); ok {
			best = c
		}
		return ok
	}
	keepsHeight := fits(MinSize, whole.HalfHeight)
	for low, high := 0, squashSteps+1; high-low > 1; {
		middle := (low + high) / 2
		lost := 1 - geom.Mul(float64(middle), 1.0/squashSteps)
		radius, halfHeight := geom.Lerp(whole.Radius, MinSize, lost), whole.HalfHeight
		if !keepsHeight {
			halfHeight = geom.Lerp(whole.HalfHeight, MinSize, lost)
			radius = min(whole.Radius, halfHeight)
		}
		if fits(radius, halfHeight) {
			low = middle
		} else {
			high = middle
		}
	}
	return best
}
