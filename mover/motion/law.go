package motion

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// overSpeed is the ratio of squared speeds above which a character is braked. At
	// exactly 1, rounding would brake one that runs at its limit.
	overSpeed = 1.01

	// stopSpeed, in cm/s, is where constant braking ends in a stop, and creepSpeed is
	// where friction alone does.
	stopSpeed  = 10
	creepSpeed = 0.01
)

// Law is how input changes velocity, after Unreal's Character Movement Component.
type Law struct {
	MaxSpeed     float64 // under full input, in cm/s
	MinSpeed     float64 // the limit under the slightest input
	Acceleration float64 // under full input, in cm/s²
	Friction     float64 // turns the velocity towards the input, and brakes; in 1/s
	Braking      float64 // constant deceleration with no input, in cm/s²
	Drag         float64 // slows the character whatever the input, as a fluid does; in 1/s
	// Slip, from 0 to 1, is the share of friction and braking that the surface takes
	// away. Below 0 it adds to them.
	Slip float64
}

// Apply returns a velocity after this sub-step, under an input of length up to 1.
func (l *Law) Apply(t *mover.Tick, velocity, input geom.Vec3) geom.Vec3 {
	dt, push := t.DT(), input.Len()
	limit := max(geom.Mul(push, l.MaxSpeed), l.MinSpeed)
	pushing := push > 0 && l.Acceleration > 0
	switch speedSq := velocity.LenSq(); {
	case pushing && !exceeds(speedSq, limit):
		aligned := input.Scale(math.Sqrt(speedSq) / push)
		velocity = velocity.AddScaled(aligned.Sub(velocity), min(l.Friction*(1-l.Slip)*dt, 1))
	case speedSq > 0:
		speed := math.Sqrt(speedSq)
		braked := l.brake(t.Settings(), speed, dt)
		if pushing && input.Dot(velocity) > 0 {
			braked = max(braked, limit)
		}
		velocity = velocity.Scale(braked / speed)
	}
	if l.Drag > 0 {
		velocity = velocity.Scale(1 - min(geom.Mul(l.Drag, dt), 1))
	}
	if !pushing {
		return velocity
	}
	if speedSq := velocity.LenSq(); exceeds(speedSq, limit) {
		limit = math.Sqrt(speedSq)
	}
	return velocity.AddScaled(input, l.Acceleration*dt).ClampLen(limit)
}

func exceeds(speedSq, limit float64) bool { return speedSq > overSpeed*limit*limit }

// brake works in slices, so that a long tick does not stop the character sooner.
func (l *Law) brake(s *mover.Settings, speed, dt float64) float64 {
	const shortestSlice = 0.01 // s; it bounds the loop whatever a modifier has done
	friction := l.Friction
	if s.UseSeparateBrakingFriction {
		friction = s.BrakingFriction
	}
	friction *= s.BrakingFrictionFactor * (1 - l.Slip)
	braking, longest := geom.Mul(l.Braking, 1-l.Slip), max(s.BrakingSubStepTime, shortestSlice)
	if friction <= 0 && braking <= 0 {
		return speed
	}
	for dt > 0 && speed > 0 {
		slice := dt
		if dt > longest && friction > 0 {
			slice = min(longest, geom.Mul(dt, 0.5))
		}
		speed -= geom.Mul(geom.Mul(friction, speed)+braking, slice)
		dt -= slice
	}
	if speed <= creepSpeed || speed <= stopSpeed && braking > 0 {
		return 0
	}
	return speed
}

// Gravity returns a velocity after this sub-step's gravity, within the terminal
// velocity of the volume that the character is in, or else of its settings.
func Gravity(t *mover.Tick, velocity geom.Vec3) geom.Vec3 {
	terminal, volumes := t.Settings().TerminalVelocity, t.Volumes()
	for i := range volumes {
		if volumes[i].TerminalVelocity > 0 {
			terminal = volumes[i].TerminalVelocity
			break
		}
	}
	gravity := t.Gravity()
	velocity = velocity.AddScaled(gravity, t.DT())
	if velocity.LenSq() > terminal*terminal {
		down := gravity.Unit()
		velocity = velocity.AddScaled(down, -max(velocity.Dot(down)-terminal, 0))
	}
	return velocity
}

// SlopeGravity returns the level acceleration with which gravity pulls a walker down its
// floor. It is zero in the air.
func SlopeGravity(t *mover.Tick) geom.Vec3 {
	up, normal := t.Up(), t.State().Floor().Normal
	pull := normal.Flatten(up).Scale(-t.Gravity().Dot(up))
	if t.Settings().MaintainHorizontalGroundVelocity { // otherwise a walker's speed is along the slope
		return pull.Scale(normal.Dot(up))
	}
	return pull
}

// Turn returns the rate of yaw, for a proposal, that the rotation settings ask for.
func Turn(t *mover.Tick) float64 {
	s := t.Settings()
	switch {
	case s.UseControllerRotationYaw:
		yaw, _ := t.LookAngles()
		return turnTo(t, yaw, -1)
	case s.OrientRotationToMovement:
		return TurnTowards(t, t.MoveInput(), s.RotationRate)
	case s.UseControllerDesiredRotation:
		yaw, _ := t.LookAngles()
		return turnTo(t, yaw, s.RotationRate)
	}
	return 0
}

// TurnTowards returns the rate of yaw that turns the character towards a direction by
// at most limit degrees a second, or at once if limit is below zero. A direction that
// is zero, or straight up or down, gives no turn.
func TurnTowards(t *mover.Tick, direction geom.Vec3, limit float64) float64 {
	const noDirection = 1e-12 // of the squared length
	if direction.Flatten(t.Up()).LenSq() <= noDirection*direction.LenSq() {
		return 0
	}
	return turnTo(t, t.YawOf(direction), limit)
}

func turnTo(t *mover.Tick, yaw, limit float64) float64 {
	const facing = 1e-9 // degrees; what rounding leaves of a finished turn
	off := geom.WrapDegrees(yaw - t.State().Yaw())
	if math.Abs(off) < facing {
		return 0
	}
	if limit < 0 {
		return off / t.DT()
	}
	return geom.Clamp(off/t.DT(), -limit, limit)
}
