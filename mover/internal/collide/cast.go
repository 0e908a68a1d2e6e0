package collide

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Cast is a ray or a sweep that looks for characters, whether or not they would block anyone.
type Cast struct {
	Shape  world.Shape // NoShape casts a ray from its centre
	Delta  geom.Vec3
	Layers uint32       // unless 0, it meets only characters that are on one of these
	Asker  uint32       // is left out, as are those seated on it
	Mount  world.BodyID // is left out too
}

// Test replaces hit if it meets a character before it. Of two characters at once, the lower id wins.
func (c *Cast) Test(other *Proxy, hit *world.Hit, found bool) bool {
	if other.ID == c.Asker || other.Shape.Kind == world.NoShape || c.Layers != 0 && uint32(other.Layers)&c.Layers == 0 || !c.passesNear(&other.Shape) {
		return found
	}
	if other.body() == c.Mount || other.Layers&Seated != 0 && other.Base == FirstBody+world.BodyID(c.Asker) {
		return found
	}
	var touch world.Hit
	if c.Shape.Kind == world.NoShape {
		if !other.Shape.Ray(c.Shape.Center, c.Delta, &touch) {
			return found
		}
	} else if !c.Shape.Sweep(c.Delta, &other.Shape, &touch) {
		return found
	}
	touch.Body = other.body()
	if !found || touch.Fraction < hit.Fraction || touch.Fraction == hit.Fraction && touch.Body < hit.Body {
		*hit = touch
	}
	return true
}

// passesNear compares the balls around the two shapes.
func (c *Cast) passesNear(other *world.Shape) bool {
	to := other.Center.Sub(c.Shape.Center)
	share := geom.Clamp(to.Dot(c.Delta)/c.Delta.LenSq(), 0, 1)
	return to.AddScaled(c.Delta, -share).Len() <= c.Shape.Half.Len()+c.Shape.Margin+other.Half.Len()+Skin
}

// Caster holds the buffer of casts, so that they do not allocate.
type Caster struct{ list []neighbor }

// NewCaster returns a Caster with room for n characters.
func NewCaster(n int) Caster { return Caster{make([]neighbor, 0, n)} }

// Cast is [Cast.Test] for all the characters of a broadphase.
func (k *Caster) Cast(among *Broadphase, c *Cast, hit *world.Hit, found bool) bool {
	if among.Len() < 2 { // it has no grid
		return among.Len() == 1 && c.Test(&among.all[0], hit, found) || found
	}
	half := c.Delta.Scale(0.5)
	k.list = among.near(c.Shape.Center.Add(half), half.Abs().Add(c.Shape.HalfSize()), c.Asker, k.list[:0])
	for _, other := range k.list {
		found = c.Test(other.Proxy, hit, found)
	}
	return found
}
