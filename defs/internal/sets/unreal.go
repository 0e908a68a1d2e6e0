package sets

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
)

// translateUnreal returns settings with what was pasted from Unreal in Footwork's terms. It comes before
// files are merged, so that a pasted property overrides the setting that it stands for.
func translateUnreal(settings *doc.Node, p *doc.Problems) *doc.Node {
	if !settings.Is(doc.Map) {
		return settings
	}
	own := *settings
	own.Entries = nil
	// put adds a setting that a property stands for, unless it is given by name too.
	put := func(e doc.Entry, name, text string, agrees func(given *doc.Node) bool) {
		if given := settings.Get(name); given == nil {
			own.Entries = append(own.Entries, doc.Entry{Pos: e.Pos, Key: name, Value: &doc.Node{Pos: e.Value.Pos, Kind: doc.Scalar, Text: text}})
		} else if !agrees(given) {
			p.At(e.Pos, "%s means a %s of %s, but line %d gives another; keep one", e.Key, name, text, given.Line)
		}
	}
	for _, e := range settings.Entries {
		switch key := spelling.Fold(e.Key); {
		case key == "walkablefloorz":
			if z, ok := spec.ReadNumber(p, e.Value, spec.Key{Name: e.Key, Shape: spec.Between(0, 1)}); ok {
				put(e, "walkable_floor_angle", spec.FormatNumber(geom.Acos(z)), func(given *doc.Node) bool {
					angle, _ := given.AsNumber()
					return math.Abs(geom.Cos(angle)-z) < 0.005 // as the editor shows it, to two places
				})
			}
		case key == "navagentprops":
			for _, field := range p.Entries(unrealStruct(e.Value), e.Key) {
				translateAgentProperty(field, p, put)
			}
		case key == "rotationrate":
			e.Value = unrealStruct(e.Value)
			own.Entries = append(own.Entries, e)
		case idleReasons[key] != "":
			p.Warn(e.Pos, "%s does nothing here: %s", e.Key, idleReasons[key])
		default:
			own.Entries = append(own.Entries, e)
		}
	}
	return &own
}

// AsWritten returns the numbers that say n in a file, which may have a pasted property in its place or beside it.
func AsWritten(file *doc.Node, n Number) []Number {
	last := len(n.Path) - 1
	pasted := Number{Path: append(n.Path[:last:last], "WalkableFloorZ"), Value: math.Round(geom.Cos(n.Value)*1e6) / 1e6}
	switch {
	case n.Path[last] != "walkable_floor_angle" || file.At(pasted.Path) == nil:
		return []Number{n}
	case file.At(n.Path) == nil:
		return []Number{pasted}
	}
	return []Number{n, pasted}
}

var agentProperties = []string{
	"bCanCrouch", "bCanJump", "bCanSwim", "bCanWalk", "bCanFly",
	"AgentRadius", "AgentHeight", "AgentStepHeight", "NavWalkingSearchHeightScale", "PreferredNavData",
}

// translateAgentProperty leaves out the sizes, which Unreal too takes from the capsule, and what only its navigation reads.
func translateAgentProperty(e doc.Entry, p *doc.Problems, put func(doc.Entry, string, string, func(*doc.Node) bool)) {
	i := spelling.Match(e.Key, agentProperties)
	if i < 0 {
		p.Unknown(e.Pos, "field of NavAgentProps", e.Key, agentProperties)
	}
	if i < 0 || i > slices.Index(agentProperties, "bCanSwim") {
		return
	}
	switch can, ok := p.Bool(e.Value, e.Key); {
	case !ok:
	case agentProperties[i] == "bCanCrouch":
		put(e, "can_crouch", e.Value.Canonical(), func(given *doc.Node) bool { return given.Canonical() == e.Value.Canonical() })
	case can:
	case agentProperties[i] == "bCanJump":
		put(e, "jump_max_count", "0", func(given *doc.Node) bool { return given.Canonical() == "0" })
	default:
		p.Warn(e.Pos, "%s does nothing here: to keep a character from swimming, write modes: {swimming: null}", e.Key)
	}
}

// structField is the text up to a comma that is not within brackets or quotes.
var structField = regexp.MustCompile(`(\([^()]*\)|"[^"]*"|[^,])+`)

// unrealStruct turns text such as (Pitch=0,Yaw=500), as the editor copies it, into a map. Anything else stays as it is.
func unrealStruct(n *doc.Node) *doc.Node {
	text, opens := strings.CutPrefix(strings.TrimSpace(n.Text), "(")
	text, closes := strings.CutSuffix(text, ")")
	if !opens || !closes {
		return n
	}
	fields := &doc.Node{Pos: n.Pos, Kind: doc.Map}
	for _, field := range structField.FindAllString(text, -1) {
		name, value, _ := strings.Cut(field, "=")
		if name = strings.TrimSpace(name); !identifier.MatchString(name) || value == "" || value[0] == '=' {
			return n // a formula
		}
		fields.Entries = append(fields.Entries, doc.Entry{Pos: n.Pos, Key: name, Value: &doc.Node{Pos: n.Pos, Kind: doc.Scalar, Text: strings.TrimSpace(value)}})
	}
	return fields
}

// idleProperties has the properties of the Character Movement Component that no setting stands for, after the reason.
var idleProperties = [][2]string{
	{"a network model has its own options; see the manual's saved-moves.md", `NetworkSimulatedSmoothLocationTime NetworkSimulatedSmoothRotationTime
		ListenServerNetworkSimulatedSmoothLocationTime ListenServerNetworkSimulatedSmoothRotationTime NetworkMaxSmoothUpdateDistance NetworkNoSmoothUpdateDistance
		NetworkSmoothingMode NetworkMinTimeBetweenClientAckGoodMoves NetworkMinTimeBetweenClientAdjustments NetworkMinTimeBetweenClientAdjustmentsLargeCorrection
		NetworkLargeClientCorrectionDistance NetProxyShrinkRadius NetProxyShrinkHalfHeight bNetworkSkipProxyPredictionOnNetUpdate
		bNetworkAlwaysReplicateTransformUpdateTimestamp MinTimeBetweenTimeStampResets`},
	{"the server never takes a client's word for its position", "bIgnoreClientMovementErrorChecksAndCorrection bServerAcceptClientAuthoritativePosition"},
	{"remote characters are interpolated, and never pushed out of anything", "MaxDepenetrationWithGeometryAsProxy MaxDepenetrationWithPawnAsProxy"},
	{"avoidance belongs to a scenario's character or to a nav.Crowd; see the manual's crowds.md", `bUseRVOAvoidance AvoidanceConsiderationRadius
		AvoidanceUID AvoidanceGroup GroupsToAvoid GroupsToIgnore AvoidanceWeight`},
	{"agents follow paths by the same input as players", `bRequestedMoveUseAcceleration bUseAccelerationForPaths bUseFixedBrakingDistanceForPaths
		FixedPathBrakingDistance bStopMovementAbortPaths NavMovementProperties`},
	{"a navmesh is built for the set's own shape", "bUpdateNavAgentWithOwnersCollision"},
	{"the mode type nav_walking has its own parameters", `bSweepWhileNavWalking bProjectNavMeshWalking bProjectNavMeshOnBothWorldChannels NavMeshProjectionInterval
		NavMeshProjectionInterpSpeed NavMeshProjectionHeightScaleUp NavMeshProjectionHeightScaleDown NavWalkingFloorDistTolerance bSlideAlongNavMeshEdge`},
	{"give start_mode, beside settings", "DefaultLandMovementMode MovementMode"},
	{"give in_water to the modes walking and falling", "DefaultWaterMovementMode"},
	{"a mode of your own gives its own speed; see the mode type scripted", "MaxCustomMovementSpeed CustomMovementMode"},
	{"use the effect set_gravity, or a start's gravity", "GravityDirection"},
	{"there is no plane constraint; keep the stick in the plane, or write a scripted mode", `bConstrainToPlane bSnapToPlaneAtStart PlaneConstraintAxisSetting
		PlaneConstraintNormal PlaneConstraintOrigin`},
	{"the floor is looked for whenever it could have changed", "bAlwaysCheckFloor bForceNextFloorCheck"},
	{"a ledge is judged by the shape itself", "LedgeCheckThreshold"},
	{"a crouch keeps the feet still on the ground, and the centre in the air", "bCrouchMaintainsBaseLocation"},
	{"a base carries its rider in the same tick, and lets go when the rider leaves it", `bStayBasedInAir StayBasedInAirHeight bBaseOnAttachmentRoot
		bFastAttachedMove bBasedMovementIgnorePhysicsBase bDeferUpdateBasedMovement FormerBaseVelocityDecayHalfLife`},
	{"root motion is a layered move, and its mix says who turns the character", "bAllowPhysicsRotationDuringAnimRootMotion"},
	{"the event apex comes on every jump", "bNotifyApex MaxJumpApexAttemptsPerSimulation"},
	{"a jump from a fall always has the whole jump_z_velocity", "bDontFallBelowJumpZVelocityDuringJump"},
	{"a character tilts by align_to_floor, lean_pitch and lean_roll", "bUseControllerRotationPitch bUseControllerRotationRoll"},
	{"Unreal no longer reads it either", "bForceBraking CrouchedSpeedMultiplier UpperImpactNormalScale"},
	{"it is about Unreal's own components and ticking; every character is stepped on every tick", `bRunPhysicsWithNoController bEnableScopedMovementUpdates
		bEnableServerDualMoveScopedMovementUpdates bUpdateOnlyIfRendered bAutoUpdateTickRegistration bTickBeforeOwner bAutoRegisterUpdatedComponent
		bAutoRegisterPhysicsVolumeUpdates bComponentShouldUpdatePhysicsVolume bAutoActivate PrimaryComponentTick UpdatedComponent ComponentTags bReplicates
		bCanEverAffectNavigation bEditableWhenInherited bIsEditorOnly AssetUserData`},
	{"it is the state of a running character; a scenario's start gives a velocity", `Velocity bWantsToCrouch bForceMaxAccel bCheatFlying
		Acceleration AnalogInputModifier GroundMovementMode CurrentFloor bJustTeleported bMovementInProgress RequestedVelocity PendingLaunchVelocity
		PendingImpulseToApply PendingForceToApply LastUpdateLocation LastUpdateRotation LastUpdateVelocity`},
}

// idleReasons has the reasons by folded name, and pastedNames all that [translateUnreal] takes out.
var idleReasons, pastedNames = func() (map[string]string, []string) {
	reasons, names := map[string]string{}, []string{"WalkableFloorZ", "NavAgentProps"}
	for _, group := range idleProperties {
		for name := range strings.FieldsSeq(group[1]) {
			reasons[spelling.Fold(name)], names = group[0], append(names, name)
		}
	}
	return reasons, names
}()
