package modes

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// steerOverBank returns the velocity that ends a sub-step of a fall out of water. The bank
// takes away a hop's forward speed, so to get over the edge the fall has a least air control,
// whatever its own. That turns it, but speeds it up only to a drift.
func steerOverBank(t *mover.Tick, start, end geom.Vec3) geom.Vec3 {
	const control, drift = 0.1, 25 // of max_acceleration; cm/s
	level, input := end.Flatten(t.Up()), t.MoveInput().Flatten(t.Up())
	lack := geom.Mul(control*t.Settings().MaxAcceleration*t.DT(), input.Len()) - end.Sub(start).Dot(input.Unit())
	if lack <= 0 {
		return end
	}
	return level.AddScaled(input.Unit(), lack).ClampLen(max(level.Len(), drift)).Add(end.Along(t.Up()))
}

// hopSpeed returns the upward speed for a swimmer with its head out that pushes and looks
// upwards at a bank that it can get onto, and otherwise zero. The speed is kept
// up as far as the waterline.
func hopSpeed(t *mover.Tick, s *mover.Settings) float64 {
	const (
		bankReach = 1.2  // radii
		clearance = 0.4  // radii by which the feet pass the highest bank, for time to get over it
		eyeHeight = 0.73 // half-heights
	)
	up, radius, halfHeight, immersion := t.Up(), t.State().Radius(), t.State().HalfHeight(), t.Immersion()
	if _, pitch := t.LookAngles(); immersion >= 1 || s.OutOfWaterZ <= 0 || pitch <= s.JumpOutOfWaterPitch || t.MoveInput().Dot(up) <= 0 {
		return 0
	}
	ahead := t.MoveInput().Flatten(up).Unit()
	if ahead.IsZero() {
		ahead = t.Look().Flatten(up).Unit()
	}
	var bank world.Hit
	if !t.Level().SweepShape(new(t.State().Shape()), ahead.Scale(bankReach*radius), &bank) {
		return 0
	}
	gravity := t.Gravity().Len()
	if t.Walkable(bank.Normal, bank.Tag) || gravity == 0 {
		return s.OutOfWaterZ
	}
	// Heights are of the feet, over the water. A strong hop may take a bank up to a step above the eyes.
	spare, step := geom.Mul(clearance, radius), s.MaxOutOfWaterStepHeight
	unaided := s.OutOfWaterZ*s.OutOfWaterZ/(2*gravity) - halfHeight - spare
	highest := geom.Clamp(unaided, step, step+geom.Mul(eyeHeight, halfHeight))
	if !canClimbBank(t, &bank, geom.Mul(immersion, 2*halfHeight)+highest+mover.Skin) {
		return 0
	}
	return max(s.OutOfWaterZ, math.Sqrt(2*gravity*(halfHeight+highest+spare)))
}

// canClimbBank tries the way up by a height, over the bank's edge and down.
func canClimbBank(t *mover.Tick, bank *world.Hit, height float64) bool {
	const inland = 2 // radii; enough for the top of a bank that leans back
	var hit world.Hit
	shape, up, level := t.State().Shape(), t.Up(), t.Level()
	rise, inward := up.Scale(height), bank.Normal.Flatten(up).Unit().Neg()
	if level.SweepShape(&shape, rise, &hit) {
		return false
	}
	shape.Center = shape.Center.Add(rise)
	toEdge := bank.Point.Sub(shape.Center).Dot(inward)
	if t.State().Shaped() { // as if it were a capsule about its front
		toEdge -= max(shape.Extent(inward)-t.State().Radius(), 0)
	}
	across := toEdge + geom.Mul(inland, t.State().Radius())
	if level.SweepShape(&shape, inward.Scale(across), &hit) {
		if t.Walkable(hit.Normal, hit.Tag) {
			return true
		}
		if across = geom.Mul(across, hit.Fraction) - mover.Skin; across < toEdge {
			return false
		}
	}
	shape.Center = shape.Center.AddScaled(inward, across)
	return !level.SweepShape(&shape, rise.Neg(), &hit) || t.Walkable(hit.Normal, hit.Tag)
}
