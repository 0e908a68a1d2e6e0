package mover

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// Shape is what a character collides with: a kind, and whole sizes in cm along forward, left and up.
// A capsule lies along its longest size and has the other two equal, so with all three equal it is a
// sphere. A cylinder stands upright and is as long as it is wide. [world.NoShape] has no size.
type Shape struct {
	Kind                  world.ShapeKind
	Length, Width, Height float64
}

// Check says what makes no sense in the shape, if anything.
func (s Shape) Check() error {
	least := min(s.Length, s.Width, s.Height)
	switch {
	case collide.SizeValid(s.Kind, s.half()):
		return nil
	case s.Kind == world.NoShape:
		return errors.New("no shape has no size")
	case !(least >= 2*collide.MinSize && max(s.Length, s.Width, s.Height) <= 2*collide.MaxSize):
		return fmt.Errorf("a shape's sizes must be from %d to %d cm", 2*collide.MinSize, 2*collide.MaxSize)
	case s.Kind == world.CapsuleShape:
		return errors.New("a capsule's two lesser sizes must be equal")
	case s.Kind == world.CylinderShape:
		return errors.New("a cylinder must be as long as it is wide")
	}
	return fmt.Errorf("there is no kind of shape %d", s.Kind)
}

func (s Shape) half() geom.Vec3 { return geom.V(s.Length, s.Width, s.Height).Scale(0.5) }

// Shape gives the set's characters a shape in place of the upright capsule of the settings, and a
// full rotation.
func (b *Builder) Shape(shape Shape) {
	b.set.shape = b.checkShape(&shape)
}

// checkShape returns the set's own copy of a shape, which may be nil.
func (b *Builder) checkShape(shape *Shape) *Shape {
	if shape == nil {
		return nil
	}
	b.Fail(shape.Check())
	b.digest(*shape)
	b.FullRotation()
	return new(*shape)
}

// FullRotation lets the set's characters pitch and roll. A shape does so too, as does a setting that
// tilts them. Call it from a [Declarer] that proposes a Spin or calls [Tick.SetTilt].
func (b *Builder) FullRotation() {
	b.deferLink(func() {
		if set := b.set; set.blank.bodyAt == 0 {
			defer b.enterScope(scope{})()
			set.blank.bodyAt = int32(b.allocate("body", reflect.TypeFor[body]()).offset)
			set.blank.body().Tilt = geom.Identity()
		}
	})
}

// linkTilt gives a full rotation to a set whose settings may tilt its characters.
func (b *Builder) linkTilt() {
	tilts := func(c Change) bool {
		return c.Setting == "align_to_floor" || c.Setting == "lean_pitch" || c.Setting == "lean_roll"
	}
	if s := &b.Settings; s.AlignToFloor || s.LeanPitch != 0 || s.LeanRoll != 0 || slices.ContainsFunc(b.set.changes, tilts) ||
		slices.ContainsFunc(b.set.modes, func(m *modeDef) bool { return slices.ContainsFunc(m.changes, tilts) }) ||
		slices.ContainsFunc(b.set.modifierChanges, func(c *modifierChange) bool { return tilts(c.Change) }) {
		b.FullRotation()
	}
}

// Shape returns a character's shape as it joins: upright at the origin, and facing along X.
func (set *Set) Shape() world.Shape {
	shape := sizeOf(set.shape, &set.settings)
	shape.Forward, shape.Up = geom.Vec3{X: 1}, geom.Vec3{Z: 1}
	return shape
}

// Shaped is [State.Shaped] for all the set's characters.
func (set *Set) Shaped() bool { return set.blank.bodyAt != 0 }

// sizeOf returns the kind and sizes of a shape or, if that is nil, of the settings' capsule.
func sizeOf(shape *Shape, s *Settings) world.Shape {
	if shape != nil {
		return world.Shape{Kind: shape.Kind, Half: shape.half()}
	}
	return world.Shape{Half: geom.V(s.CapsuleRadius, s.CapsuleRadius, max(s.CapsuleHalfHeight, s.CapsuleRadius))}
}

// markShaped makes a state say whether, and where, this set keeps a body in it.
func (set *Set) markShaped(s *State) {
	s.extent = set.blank.extent
	s.setFlag(flagShaped, s.bodyAt != 0)
}

// migrateShape gives a state from another set a shape that this one can have. The next tick
// grows it where there is room. A capsule that had no shape is whole at once, and is pushed clear.
func (set *Set) migrateShape(s *State) {
	if set.markShaped(s); s.shapeValid() {
		return
	}
	capsule := world.Shape{Half: geom.V(s.radius, s.radius, s.halfHeight)}
	if s.radius < collide.MinSize {
		capsule, s.flags = set.Shape(), s.flags|flagUnsettled
	} else if s.halfHeight < s.radius {
		capsule.Half = geom.V(s.halfHeight, s.halfHeight, s.halfHeight)
	}
	s.setSize(&capsule)
}
