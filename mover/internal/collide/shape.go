package collide

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Skin is the gap, in cm, that a move leaves between shape and surface.
const Skin = 0.1

// The limits of half the sizes of a shape, in cm.
const (
	MinSize = 1
	MaxSize = 10000
)

// MaxCoordinate bounds positions, in cm, and velocities, in cm/s. Beyond it a float64
// no longer resolves the skin with room to spare.
const MaxCoordinate = 1e9

// InBounds reports whether each part of v is within [MaxCoordinate], and so finite.
func InBounds(v geom.Vec3) bool {
	const most = MaxCoordinate * MaxCoordinate
	return v.X*v.X <= most && v.Y*v.Y <= most && v.Z*v.Z <= most
}

// SizeValid reports whether a character may have a shape of this kind with these half sizes.
func SizeValid(kind world.ShapeKind, half geom.Vec3) bool {
	least, most := min(half.X, half.Y, half.Z), max(half.X, half.Y, half.Z)
	sized := least >= MinSize && most <= MaxSize
	switch kind {
	case world.CapsuleShape:
		return sized && max(min(half.X, half.Y), min(max(half.X, half.Y), half.Z)) == least
	case world.CylinderShape:
		return sized && half.X == half.Y
	case world.NoShape:
		return half.IsZero()
	}
	return sized && kind == world.BoxShape
}

func gapBetween(a, b *world.Shape) float64 {
	const widest = 4096 // cm; a wider gap counts as this
	contact, _ := a.Overlap(new(b.Inflated(widest)))
	return widest - contact.Depth
}

// passesBeside reports whether, seen from above, a character's shape surely stays more than gap from another as it moves.
func passesBeside(c *world.Shape, delta geom.Vec3, other *world.Shape, gap float64) bool {
	const rounding = 1e-3 // cm
	to, level := geom.V(other.Center.X-c.Center.X, other.Center.Y-c.Center.Y, 0), geom.V(delta.X, delta.Y, 0)
	if ahead := to.Dot(level); ahead > 0 {
		to = to.AddScaled(level, -geom.Clamp(ahead/level.LenSq(), 0, 1))
	}
	apart := levelRadius(c) + levelRadius(other) + gap + rounding
	return to.LenSq() > geom.Mul(apart, apart)
}

// levelRadius returns that of a circle about the centre that holds a shape, seen from above.
func levelRadius(c *world.Shape) float64 {
	if c.Kind != world.BoxShape && c.Up.X == 0 && c.Up.Y == 0 && c.Half.X == c.Half.Y {
		return c.Half.X + math.Abs(c.Margin)
	}
	return c.Half.Len() + math.Abs(c.Margin)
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
// found by sweeping it far times over, and whether that is less than all of it. The margin
// with which it was swept is part of the skin.
func ShareBefore(hit *world.Hit, delta geom.Vec3, far, scale, margin float64) (share float64, blocked bool) {
	hit.Fraction = geom.Mul(hit.Fraction, far)
	if closing := -hit.Normal.Dot(delta); closing > 0 {
		// A graze stops nearer than a skin, or a narrowing crack would hold the shape far above its end.
		skin, furthestBack := geom.Mul(Skin, scale)-margin, scale // cm
		share = geom.Clamp(hit.Fraction-min(skin/closing, furthestBack/delta.Len()), 0, 1)
	}
	hit.Fraction = min(hit.Fraction, 1)
	return share, share < 1
}

// PushAlong moves a shape through the level until it has gained a distance along a unit
// vector, sliding further where a surface turns it. It returns the distance that is lacking.
func PushAlong(view *world.View, c *world.Shape, direction geom.Vec3, distance, skin float64) (lacking float64) {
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
		if !view.SweepShape(c, way.Scale(length), &hit) {
			c.Center = c.Center.AddScaled(way, length)
			return 0
		}
		moved := max(geom.Mul(length, hit.Fraction)-skin, 0)
		c.Center, distance = c.Center.AddScaled(way, moved), distance-geom.Mul(moved, cosine)
		way = way.Flatten(hit.Normal).Unit()
	}
	return distance
}

// Depenetrate returns the push, of at most reach, that clears a shape of the level. It
// favours up, so that a shape whose centre is put on a floor ends above it.
func Depenetrate(view *world.View, shape world.Shape, up geom.Vec3, skin, reach float64) (geom.Vec3, bool) {
	const favour = 1e-3 // cm
	shape.Center = shape.Center.AddScaled(up, favour)
	return view.DepenetrateShape(&shape, skin, reach)
}

// squashSteps is how many sizes a crushed shape may have. With a fixed set of them, one
// that has found its size keeps still.
const squashSteps = 256

// LargestFit returns the largest shape, up to a whole one, that has room around the
// smallest: narrower between walls, and otherwise lower.
func LargestFit(view *world.View, smallest, whole world.Shape, skin float64) world.Shape {
	best := smallest
	// Each size starts from the last that fitted, since a deep overlap may hide the way out.
	fits := func(half geom.Vec3) bool {
		shape := whole
		shape.Center, shape.Half = best.Center, half
		push, ok := view.DepenetrateShape(&shape, skin, half.Z+max(half.X, half.Y))
		if shape.Center = shape.Center.Add(push); ok {
			best = shape
		}
		return ok
	}
	keepsHeight := fits(squashed(&whole, 1, true))
	for low, high := 0, squashSteps+1; high-low > 1; {
		middle := (low + high) / 2
		if fits(squashed(&whole, 1-geom.Mul(float64(middle), 1.0/squashSteps), keepsHeight)) {
			low = middle
		} else {
			high = middle
		}
	}
	return best
}

// squashed returns the half sizes of a shape that has lost a share of its girth, or else of its height.
func squashed(whole *world.Shape, lost float64, narrower bool) geom.Vec3 {
	half := whole.Half
	if narrower {
		half.X, half.Y = geom.Lerp(half.X, MinSize, lost), geom.Lerp(half.Y, MinSize, lost)
	} else {
		half.Z = geom.Lerp(half.Z, MinSize, lost)
	}
	if whole.Kind != world.CapsuleShape {
		return half
	}
	radius := min(half.X, half.Y, half.Z)
	switch h := whole.Half; {
	case h.Z >= h.X && h.Z >= h.Y:
		return geom.V(radius, radius, half.Z)
	case h.X >= h.Y:
		return geom.V(half.X, radius, radius)
	}
	return geom.V(radius, half.Y, radius)
}
