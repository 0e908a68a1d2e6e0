package motion

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Executor names the way in which a steered mode's proposal is carried out.
type Executor string

// The executors.
const (
	Ground Executor = "ground" // as [Walk] does
	Air    Executor = "air"    // as [Fall] does
	Free   Executor = "free"   // as [Fly] does
	Noclip Executor = "noclip" // through everything
)

// Steering is all of a mode but its Propose. Embed it, and its fields are parameters of
// the mode too. A mode with a Start of its own must call this one.
type Steering struct {
	MovesBy Executor       `default:"air" choices:"ground,air,free,noclip" help:"How the velocity is carried out: along the ground, as a fall, as free flight, or through everything."`
	OnLand  mover.ModeName `help:"The mode to change to on reaching a floor. Without one, a floor is slid along like any surface."`
	OnFall  mover.ModeName `default:"falling" help:"The mode to change to when a mode that moves by ground has no floor."`
}

// Traits says how the tick is to treat the mode.
func (s *Steering) Traits() mover.Traits {
	return mover.Traits{OnGround: s.MovesBy == Ground, Intangible: s.MovesBy == Noclip}
}

// Start finds the floor of a mode that moves by ground.
func (s *Steering) Start(t *mover.Tick) {
	if s.MovesBy != Ground || t.State().Grounded() || t.Velocity().Dot(t.Up()) > liftSpeed(t) {
		return
	}
	if floor, ok := FindFloor(t, t.Settings().MaxStepHeight+maxGap(t)); ok {
		t.SetFloor(floor)
		t.SetVelocity(t.Velocity().Flatten(t.Up()))
	}
}

// Execute carries out a proposal.
func (s *Steering) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	var record Record
	switch s.MovesBy {
	case Ground:
		return s.walk(t, &p)
	case Noclip:
		t.Place(t.Position().AddScaled(p.Velocity.AddScaled(p.Acceleration, -t.DT()/2), t.DT()))
		t.SetVelocity(p.Velocity)
	case Free:
		record = Fly(t, p, s.OnLand != "")
	default:
		record = Fall(t, p, s.OnLand != "")
	}
	if !record.Landed {
		return mover.Outcome{Unused: record.Unused}
	}
	if t.Mode() == s.OnLand || !t.HasMode(s.OnLand) {
		t.LeaveGround()
		return mover.Outcome{}
	}
	return mover.Outcome{Next: s.OnLand, Unused: record.Unused}
}

func (s *Steering) walk(t *mover.Tick, p *mover.Proposal) mover.Outcome {
	if upward := p.Velocity.Dot(t.Up()); upward > 0 && upward > liftSpeed(t) && s.canFall(t) {
		return mover.Outcome{Next: s.OnFall, Unused: 1}
	}
	record := walkAccelerating(t, p.Velocity, p.Acceleration)
	switch {
	case !record.Fell:
	case s.canFall(t):
		return mover.Outcome{Next: s.OnFall, Unused: record.Unused}
	case record.Unused > 0:
		Fly(t, *p, false)
	}
	return mover.Outcome{}
}

// walkAccelerating is [Walk] for a proposal. If that has had this sub-step's gravity added, the
// floor turns it downhill.
func walkAccelerating(t *mover.Tick, end, acceleration geom.Vec3) Record {
	const rounding = 1e-6 // cm/s
	up, dt := t.Up(), t.DT()
	if downward := -end.Dot(up); downward > 0 && math.Abs(downward+geom.Mul(t.Gravity().Dot(up), dt)) < rounding {
		pull := SlopeGravity(t)
		end, acceleration = end.AddScaled(pull, dt), acceleration.Add(pull)
	}
	if acceleration.IsZero() {
		return Walk(t, end)
	}
	gain := acceleration.Flatten(up).Scale(dt)
	mean := end.AddScaled(gain, -0.5).Flatten(up)
	record := Walk(t, mean)
	if record.Unused == 1 {
		return record
	}
	velocity := t.Velocity()
	if !record.Fell && velocity.Distance(mean) > rounding { // a wall or a ledge has turned it
		gain = gain.Along(velocity.Unit())
	}
	t.SetVelocity(velocity.AddScaled(gain, 0.5-record.Unused))
	return record
}

func (s *Steering) canFall(t *mover.Tick) bool { return s.OnFall != t.Mode() && t.HasMode(s.OnFall) }

// liftSpeed is the upward speed that gravity takes away in this sub-step. More lifts a
// walker off the floor.
func liftSpeed(t *mover.Tick) float64 {
	const least = 1e-6 // cm/s; above what rounding leaves of a level velocity
	return max(geom.Mul(math.Abs(t.Gravity().Dot(t.Up())), t.DT()), least)
}
