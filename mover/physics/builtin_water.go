package physics

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/solver"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// WaterDensity is in kg/cm³. A body that is less dense floats.
	WaterDensity = 1e-3
	// DragPerFluidFriction turns a volume's fluid friction into the rate, per second, at which it slows a body that is afloat.
	DragPerFluidFriction = 10
)

// float adds the buoyancy and the drag of the water that a body is in.
func (e *builtin) float(slot int32, solved *solver.Body) {
	b, rotation, gravity := &e.bodies[slot], &e.work[slot].rotation, e.config.Gravity
	up, solid := upOrZ(gravity.Neg()), &b.spec.solid
	water, level, found := e.waterAt(b.position, up, solid.Depth(rotation.Unapply(up)))
	if !found {
		return
	}
	volume, center := solid.Below(rotation.Unapply(up), level)
	displaced := geom.Mul(volume, WaterDensity)
	lift := gravity.Scale(-displaced)
	drag := geom.Mul(displaced*DragPerFluidFriction, water.FluidFriction*solved.InvMass)
	if volume > 0 && level < solid.Outer {
		// Buoyancy is a spring whose force is held for the whole step. Without this much drag, a light body would bob ever higher.
		area := b.spec.volume / (2 * solid.Inner)
		drag += geom.Mul(area*WaterDensity*gravity.Len()*solved.InvMass, e.seconds)
	}
	current := e.step.World.VelocityAt(water.Body, b.position, e.step.Until).ClampLen(MaxSpeed)
	solved.Acceleration = solved.Acceleration.AddScaled(lift, solved.InvMass).AddScaled(current, drag)
	solved.SpinAcceleration = solved.InvInertia.Apply(rotation.Apply(center).Cross(lift))
	solved.Drag, solved.SpinDrag = solved.Drag+drag, solved.SpinDrag+drag
}

// waterAt returns the water at a body's centre, or else at most depth under it, and how far its surface is above the centre.
func (e *builtin) waterAt(center, up geom.Vec3, depth float64) (water world.Volume, level float64, found bool) {
	for _, share := range [...]float64{0, 0.6, 0.999} { // the bottom may be in the bed
		drop := geom.Mul(depth, share)
		point := center.AddScaled(up, -drop)
		e.volumes = e.view.Volumes(point, e.volumes[:0])
		if i := slices.IndexFunc(e.volumes, func(v world.Volume) bool { return v.Water }); i >= 0 {
			return e.volumes[i], e.volumes[i].Depth(point, up) - drop, true
		}
	}
	return water, 0, false
}

func upOrZ(v geom.Vec3) geom.Vec3 {
	if v = v.Unit(); v.IsZero() {
		return geom.Vec3{Z: 1}
	}
	return v
}
