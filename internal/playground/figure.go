package playground

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// leastSlimness is how many times taller than wide a capsule must be for a person to fit it.
	leastSlimness = 1.4
	// stanceShare is how much of the way to a new stance the figure goes in a tick.
	stanceShare = 0.3
	// greatestLean is in radians.
	greatestLean = 0.4
)

// figure is what the page poses a jointed figure from. It is worked out here, tick by tick,
// so that scrubbing shows each moment as it was.
type figure struct {
	Height   float64 `json:"height"`
	Phase    float64 `json:"phase"`
	Velocity vec     `json:"velocity"`
	Lean     vec     `json:"lean"`
	Air      float64 `json:"air"`
	Swim     float64 `json:"swim"`
	Slide    float64 `json:"slide"`
	Climb    float64 `json:"climb"`
	Vault    float64 `json:"vault"`
	Crouch   float64 `json:"crouch"`
}

// figureOf follows on from the figure of the tick before, if there was one. Only an upright capsule has one.
func figureOf(data *animation.Data, set *mover.Set, before *drawnCharacter) *figure {
	if data == nil || set == nil {
		return nil
	}
	shape := set.Shape()
	if shape.Kind != world.CapsuleShape || shape.Half.Z < leastSlimness*max(shape.Half.X, shape.Half.Y) {
		return nil
	}
	f, share := figure{}, 1.0
	if before != nil && before.Figure != nil {
		f, share = *before.Figure, stanceShare
	}
	f.Height = 2 * shape.Half.Z
	weights := []*float64{&f.Air, &f.Swim, &f.Slide, &f.Climb, &f.Vault, &f.Crouch}
	stance := f.stanceFor(data)
	for _, weight := range weights {
		target := 0.0
		if weight == stance {
			target = 1
		}
		*weight = round3(geom.Lerp(*weight, target, share))
	}
	velocity := geom.FromMGL(data.Velocity)
	f.Velocity = vecOf(geom.FromMGL(f.Velocity).Lerp(velocity.Scale(1/f.Height), share))
	// It leans into a change of speed, which a turn is too.
	lean := geom.V(data.Acceleration.X(), data.Acceleration.Y(), 0).Scale(0.25 / standardGravity).ClampLen(greatestLean)
	f.Lean = vecOf(geom.FromMGL(f.Lean).Lerp(lean, share/2))
	// Strides grow longer as well as quicker with speed.
	cadence := math.Sqrt(velocity.Len()/f.Height) * 0.95
	if f.Swim > 0.5 {
		cadence = 0.5 + cadence/3
	}
	f.Phase = round3(f.Phase + min(cadence, 3)/tickRate)
	return &f
}

// stanceFor returns the weight of the stance that suits the data, or nil for standing and running.
func (f *figure) stanceFor(data *animation.Data) *float64 {
	switch {
	case slices.ContainsFunc(data.Moves, func(m animation.Move) bool { return slices.Contains([]string{"hurdle", "vault", "mantle"}, m.Name) }):
		return &f.Vault
	case data.Mode == mover.Swimming || data.Mode == "flying" || data.Mode == "gliding":
		return &f.Swim
	case data.Mode == "climbing" || data.Mode == "ziplining" || data.Mode == "mantling":
		return &f.Climb
	case data.Mode == "sliding":
		return &f.Slide
	case data.Crouched:
		return &f.Crouch
	case !data.Grounded && data.Mode != "wall_running":
		return &f.Air
	}
	return nil
}
