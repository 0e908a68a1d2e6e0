package modes

import (
	"cmp"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
)

// OnFoot holds the parameters of every mode that walks, and executes it.
type OnFoot struct {
	OnFall  mover.ModeName `default:"falling" help:"The mode to change to when there is no floor."`
	InWater mover.ModeName `default:"swimming" help:"The mode to change to when the character's centre is in water."`
}

// Traits says that the mode keeps a floor.
func (*OnFoot) Traits() mover.Traits { return mover.Traits{OnGround: true} }

// Start finds the floor.
func (m *OnFoot) Start(t *mover.Tick) {
	steering := motion.Steering{MovesBy: motion.Ground}
	steering.Start(t)
}

// Execute walks.
func (m *OnFoot) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	steering := motion.Steering{MovesBy: motion.Ground, OnFall: m.OnFall}
	outcome := steering.Execute(t, p)
	if canSwim(t) && t.HasMode(m.InWater) {
		outcome.Next = m.InWater
	} else if _, onCharacter := mover.CharacterOf(t.State().Floor().Body); onCharacter && t.HasMode(m.OnFall) && jumpOff(t) {
		outcome.Next = m.OnFall
	}
	return outcome
}

// jumpOff throws a character off the one that it stands on, if its settings say so.
func jumpOff(t *mover.Tick) bool {
	const share = 0.85 // of the top speed
	s, up := t.Settings(), t.Up()
	if s.JumpOffJumpZFactor == 0 {
		return false
	}
	under, found := t.Other(t.State().Floor().Body)
	if !found || under.Immovable() {
		return false
	}
	away, speed := cmp.Or(t.Position().Sub(under.Shape.Center).Flatten(up).Unit(), t.Forward()), geom.Mul(walkSpeed(t, s), share)
	t.SetVelocity(t.Velocity().Flatten(up).AddScaled(away, speed).ClampLen(speed).AddScaled(up, geom.Mul(s.JumpOffJumpZFactor, s.JumpZVelocity)))
	return true
}

// walkSpeed returns the top speed for the character's stance.
func walkSpeed(t *mover.Tick, s *mover.Settings) float64 {
	if t.State().Crouched() {
		return s.MaxWalkSpeedCrouched
	}
	return s.MaxWalkSpeed
}

// floorFriction returns the floor's friction, which is 1 for a plain one.
func floorFriction(t *mover.Tick) float64 { return t.Surface(t.State().Floor().Tag).Friction }

// withUpwardSpeed gives a level velocity the character's upward speed, so that game code that
// sets one throws a walker.
func withUpwardSpeed(t *mover.Tick, level geom.Vec3) geom.Vec3 {
	if upward := t.Velocity().Dot(t.Up()); upward > 0 {
		return level.AddScaled(t.Up(), upward)
	}
	return level
}
