// Package settings holds the numbers and switches that the modes of a set share, such as
// max_walk_speed, and the rules for surfaces. [Find] reaches a setting by its name.
package settings

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// Settings are shared by all the modes of a set. They bear the names and defaults
// of Unreal's Character Movement Component, but for the few that it lacks. Start
// from [Default]; each field's tags give its unit, range and meaning.
type Settings struct {
	CapsuleRadius      float64 `unit:"cm" default:"34" min:"1" max:"10000" help:"Radius of the capsule."`
	CapsuleHalfHeight  float64 `unit:"cm" default:"88" min:"1" max:"10000" help:"Half the standing height, rounded ends included."`
	CrouchedHalfHeight float64 `unit:"cm" default:"40" min:"1" max:"10000" help:"Half the crouched height. It is never less than the radius."`

	MaxSimulationTimeStep   float64 `unit:"s" default:"0.05" min:"0.001" max:"1" help:"A longer tick is split into sub-steps."`
	MaxSimulationIterations float64 `default:"8" min:"1" max:"64" help:"Most sub-steps in a tick. The last takes all the time that is left."`

	MaxWalkSpeed         float64 `unit:"cm/s" default:"600" min:"0" max:"1e6" help:"Top speed on the ground, and the limit of air control."`
	MaxWalkSpeedCrouched float64 `unit:"cm/s" default:"300" min:"0" max:"1e6" help:"Top speed on the ground while crouched."`
	MinAnalogWalkSpeed   float64 `unit:"cm/s" default:"0" min:"0" max:"1e6" help:"Top speed under the slightest push of the stick."`
	MaxAcceleration      float64 `unit:"cm/s²" default:"2048" min:"0" max:"1e9" help:"Acceleration under full input."`
	GroundFriction       float64 `unit:"1/s" default:"8" min:"0" max:"1e6" help:"How quickly velocity turns towards the input. It brakes too, unless braking friction is separate."`

	BrakingDecelerationWalking float64 `unit:"cm/s²" default:"2048" min:"0" max:"1e9" help:"Constant braking on the ground with no input."`
	BrakingFriction            float64 `unit:"1/s" default:"0" min:"0" max:"1e6" help:"Braking in proportion to speed, in every mode, if use_separate_braking_friction is on."`
	BrakingFrictionFactor      float64 `default:"2" min:"0" max:"1e6" help:"Multiplies whichever friction brakes."`
	BrakingSubStepTime         float64 `unit:"s" default:"0.030303030303030304" min:"0.0133" max:"0.05" help:"Longest slice in which braking is worked out."`

	MaxStepHeight         float64 `unit:"cm" default:"45" min:"0" max:"10000" help:"Tallest step that is walked up, and deepest that is walked down."`
	WalkableFloorAngle    float64 `unit:"°" default:"44.76508" min:"0" max:"90" help:"Steepest slope that can be stood on."`
	PerchRadiusThreshold  float64 `unit:"cm" default:"0" min:"0" max:"10000" help:"The rim of the shape, this wide, cannot stand on an edge over a drop."`
	PerchAdditionalHeight float64 `unit:"cm" default:"40" min:"0" max:"10000" help:"A drop shallower than the step height plus this does not count for perching."`

	GravityScale                     float64 `default:"1" min:"-1000" max:"1000" help:"Multiplies gravity, which starts as 980 cm/s² down."`
	TerminalVelocity                 float64 `unit:"cm/s" default:"4000" min:"0" max:"1e6" help:"Fastest fall outside any volume."`
	JumpZVelocity                    float64 `unit:"cm/s" default:"420" min:"0" max:"1e6" help:"Upward speed at the start of a jump."`
	JumpMaxHoldTime                  float64 `unit:"s" default:"0" min:"0" max:"1000" help:"Holding jump keeps up the jump's speed for this long."`
	JumpMaxCount                     float64 `default:"1" min:"0" max:"1e6" help:"Jumps between landings. Falling without a jump uses up the first."`
	CoyoteTime                       float64 `unit:"s" default:"0" min:"0" max:"1000" help:"The first jump is still allowed this long after leaving a ledge."`
	JumpCutMultiplier                float64 `default:"1" min:"0" max:"1" help:"Letting go of jump while rising multiplies the upward speed by this."`
	AirControl                       float64 `default:"0.05" min:"0" max:"1000" help:"Share of max_acceleration that input has in the air."`
	AirControlBoostMultiplier        float64 `default:"2" min:"0" max:"1000" help:"Multiplies air control, up to 1, at low speed."`
	AirControlBoostVelocityThreshold float64 `unit:"cm/s" default:"25" min:"0" max:"1e6" help:"Air control is boosted under this speed."`
	FallingLateralFriction           float64 `unit:"1/s" default:"0" min:"0" max:"1e6" help:"What ground_friction is on the ground, in the air."`
	BrakingDecelerationFalling       float64 `unit:"cm/s²" default:"0" min:"0" max:"1e9" help:"Constant sideways braking in the air with no input."`

	RotationRate float64 `unit:"°/s" default:"360" min:"-1" max:"1e6" help:"How fast the character turns. Below zero it turns at once."`

	CollisionLayers float64 `default:"1" min:"0" max:"65535" help:"The layers that this character is on, as a sum of 1, 2, 4 and so on."`
	CollisionMask   float64 `default:"65535" min:"0" max:"65535" help:"The layers that it meets. Two characters block each other if each is on a layer that the other meets."`

	UseSeparateBrakingFriction       bool `default:"false" help:"Brake with braking_friction instead of the mode's own friction."`
	MaintainHorizontalGroundVelocity bool `default:"true" help:"Keep the speed seen from above on ramps. Otherwise keep the speed along the surface."`
	CanWalkOffLedges                 bool `default:"true" help:"Otherwise the character stops at, or walks along, a drop deeper than a step."`
	CanWalkOffLedgesWhenCrouching    bool `default:"false" help:"The same, while crouched."`
	CanCrouch                        bool `default:"true" help:"Whether the crouch button crouches."`
	ApplyGravityWhileJumping         bool `default:"true" help:"Whether gravity slows a held jump that is faster than jump_z_velocity."`
	OrientRotationToMovement         bool `default:"false" help:"Turn towards the input."`
	UseControllerDesiredRotation     bool `default:"false" help:"Turn towards the look direction, unless orienting to movement."`
	UseControllerRotationYaw         bool `default:"false" help:"Always face the look direction, with no turning time."`
	CollidesWithCharacters           bool `default:"true" help:"Block, and be blocked by, other characters."`
	IgnoreBaseRotation               bool `default:"false" help:"Keep facing the same way on a turning platform."`
	ImpartBaseVelocityX              bool `default:"true" help:"Keep a platform's velocity along X on leaving it."`
	ImpartBaseVelocityY              bool `default:"true" help:"Keep a platform's velocity along Y on leaving it."`
	ImpartBaseVelocityZ              bool `default:"true" help:"Keep a platform's velocity along Z on leaving it."`
	ImpartBaseAngularVelocity        bool `default:"true" help:"Keep the velocity that a platform's spin gives on leaving it."`

	MaxFlySpeed                 float64 `unit:"cm/s" default:"600" min:"0" max:"1e6" help:"Top speed in flight."`
	BrakingDecelerationFlying   float64 `unit:"cm/s²" default:"0" min:"0" max:"1e9" help:"Constant braking in flight with no input."`
	FluidFriction               float64 `unit:"1/s" default:"0.3" min:"0" max:"1e6" help:"Drag on a flyer outside any volume."`
	MaxSwimSpeed                float64 `unit:"cm/s" default:"300" min:"0" max:"1e6" help:"Top speed in water."`
	BrakingDecelerationSwimming float64 `unit:"cm/s²" default:"0" min:"0" max:"1e9" help:"Constant braking in water with no input."`
	Buoyancy                    float64 `default:"1" min:"0" max:"1000" help:"At 1 a submerged character neither sinks nor rises."`
	OutOfWaterZ                 float64 `unit:"cm/s" default:"420" min:"0" max:"1e6" help:"Upward speed of the hop out of water, or more if a bank needs it. Zero is no hop."`
	MaxOutOfWaterStepHeight     float64 `unit:"cm" default:"40" min:"0" max:"10000" help:"A swimmer can hop onto a bank this far above the water."`
	JumpOutOfWaterPitch         float64 `unit:"°" default:"11.25" min:"-90" max:"90" help:"The swimmer must look up by more than this to hop out."`

	MaxDepenetrationWithGeometry float64 `unit:"cm" default:"500" min:"0" max:"10000" help:"Furthest that the character is pushed out of the level in a tick."`
	MaxDepenetrationWithPawn     float64 `unit:"cm" default:"100" min:"0" max:"10000" help:"Furthest that it is pushed out of other characters in a tick."`

	// A new setting goes last, since states name settings by their place, and is sparse, so that digests stay.
	UseFlatBaseForFloorChecks bool    `sparse:"" default:"false" help:"A round-bottomed character stands on an edge as if its base were flat, and does not sink round it."`
	LaunchOffRamps            bool    `sparse:"" default:"false" help:"Leave the ground at a crest with the upward speed that the ramp gave, as a ball or a bike does."`
	AlignToFloor              bool    `sparse:"" default:"false" help:"Pitch and roll to lie along the ground."`
	LeanPitch                 float64 `sparse:"" unit:"°" default:"0" min:"-180" max:"180" help:"How far the character leans back, nose up, besides aligning to the floor."`
	LeanRoll                  float64 `sparse:"" unit:"°" default:"0" min:"-180" max:"180" help:"How far it leans to its right."`
	TiltRate                  float64 `sparse:"" unit:"°/s" default:"180" min:"-1" max:"1e6" help:"How fast it aligns, leans and rights itself. At zero it keeps its tilt, and below zero it tilts at once."`
	Immovable                 bool    `sparse:"" default:"false" help:"Other characters cannot stop or push it. It pushes them aside and they step onto it, as with a platform. It is solid to them even in a noclip mode."`
	CollidesWithOneWay        bool    `sparse:"" default:"true" help:"One-way surfaces hold it up. Without this it drops through them."`

	Mass                        float64 `sparse:"" unit:"kg" default:"100" min:"0.1" max:"1e6" help:"What the character weighs on rigid bodies with, and how little their blows move it."`
	PhysicsDriven               bool    `sparse:"" default:"false" help:"The character is a rigid body too. It pushes by its mass and max_acceleration, in place of the push settings, and its floor bears its jumps and strides."`
	EnablePhysicsInteraction    bool    `sparse:"" default:"true" help:"Push, weigh down and be struck by rigid bodies. Without this they only block and carry it."`
	InitialPushForceFactor      float64 `sparse:"" unit:"kg·cm/s" default:"500" min:"0" max:"1e12" help:"The impulse that a body at rest gets when it is walked into."`
	PushForceFactor             float64 `sparse:"" unit:"kg·cm/s²" default:"750000" min:"0" max:"1e12" help:"The force with which a body in the way is pushed."`
	PushForceScaledToMass       bool    `sparse:"" default:"false" help:"Multiply both by the body's mass, so that light and heavy ones move alike."`
	ScalePushForceToVelocity    bool    `sparse:"" default:"true" help:"Push a body no faster than the character goes."`
	PushForceUsingZOffset       bool    `sparse:"" default:"false" help:"Push at the height of push_force_point_z_offset_factor, and not level with the body's centre."`
	PushForcePointZOffsetFactor float64 `sparse:"" default:"-0.75" min:"-1" max:"1" help:"Where on a body to push, from -1 at its bottom to 1 at its top."`
	StandingDownwardForceScale  float64 `sparse:"" default:"1" min:"0" max:"1000" help:"Multiplies the character's weight on a body that it stands on."`
	TouchForceFactor            float64 `sparse:"" default:"1" min:"0" max:"1e6" help:"Times the character's speed, the impulse for a body that it touches and is not stopped by."`
	TouchForceScaledToMass      bool    `sparse:"" default:"true" help:"Multiply that impulse by the body's mass."`
	MinTouchForce               float64 `sparse:"" unit:"kg·cm/s" default:"-1" min:"-1" max:"1e12" help:"The least impulse of a touch. Below zero there is no limit."`
	MaxTouchForce               float64 `sparse:"" unit:"kg·cm/s" default:"250" min:"-1" max:"1e12" help:"The greatest impulse of a touch. Below zero there is no limit."`
	RepulsionForce              float64 `sparse:"" unit:"cm/s²" default:"2.5" min:"0" max:"1e6" help:"Times the character's mass, the force that eases a body that rests on it off to the side."`

	JumpOffJumpZFactor float64 `sparse:"" default:"0" min:"0" max:"1000" help:"Above zero, a character that lands on another hops off, with this share of jump_z_velocity. It still stands on an immovable one."`

	slope slopeLimit
}

// Default returns the defaults of the Character Movement Component, except that crouching
// is allowed.
func Default() Settings {
	var s Settings
	if err := param.FillDefaults(&s, Params(), true); err != nil {
		panic(err) // the tags above are wrong
	}
	return s
}

// WalkableFloorZ returns [WalkableZ] of WalkableFloorAngle, as of the last [Settings.Refresh].
func (s *Settings) WalkableFloorZ() float64 { return s.slope.z }

// Refresh works out again what is derived from the fields. A tick calls it after every change.
func (s *Settings) Refresh() {
	if s.slope.angle != s.WalkableFloorAngle || s.slope.z == 0 {
		s.slope = slopeLimit{s.WalkableFloorAngle, WalkableZ(s.WalkableFloorAngle)}
	}
}

// slopeSlack, on the normal's upward part, keeps a slope modelled at exactly the
// limit walkable whichever way its vertices were rounded.
const slopeSlack = 1e-5

// slopeLimit remembers the cosine of an angle, which seldom changes.
type slopeLimit struct{ angle, z float64 }

// WalkableZ returns the least upward part that the normal of a floor may have, if floors
// may slope by this angle.
func WalkableZ(angle float64) float64 { return max(geom.Cos(angle)-slopeSlack, slopeSlack) }
