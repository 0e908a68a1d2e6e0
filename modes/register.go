// Package modes has the built-in modes.
//
// [Walking], [Falling], [Flying] and [Swimming] follow Unreal's Character Movement
// Component and take their numbers from the set's [mover.Settings]. [SmoothWalking] and
// [Sliding] follow Mover. [Scripted] takes its velocity from a formula. All of them use
// only what packages mover and motion export, so a mode of your own can do all they do.
package modes

import (
	"errors"

	"github.com/footwork-go/footwork/mover/registry"
)

// Register adds the built-in modes to a registry.
func Register(r *registry.Registry) error {
	return errors.Join(
		r.AddMode("walking", "Walks with acceleration, friction and braking.", &Walking{}),
		r.AddMode("falling", "Falls under gravity, with air control, and holds or cuts jumps.", &Falling{}),
		r.AddMode("flying", "Flies in any direction, with no gravity. It never lands.", &Flying{}),
		r.AddMode("swimming", "Swims in a water volume, with buoyancy, and hops out at a bank.", &Swimming{}),
		r.AddMode("none", "Does not move.", &None{}),
		r.AddMode("smooth_walking", "Walks with springs on velocity and facing, which suits motion matching.", &SmoothWalking{}),
		r.AddMode("sliding", "Slides along the ground: a boost, then a speed that depends on the slope.", &Sliding{}),
		r.AddMode("nav_walking", "Walks on the navmesh, with no sweeps of the level, which suits crowds.", &NavWalking{}),
		r.AddMode("seated", "Sits on another character, after the effect mount.", &Seated{}),
		r.AddMode("ragdoll", "Goes limp as a jointed figure of rigid bodies, and follows its pelvis.", &Ragdoll{}),
		r.AddMode("scripted", "Moves at the velocity that a formula gives.", &Scripted{}),
	)
}
