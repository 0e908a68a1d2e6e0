package transitions_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/modifiers"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/transitions"
)

// TestConditions plays one short run, and notes the first tick in which each condition holds.
func TestConditions(t *testing.T) {
	b := mover.NewBuilder("test")
	b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
	b.Mode(mover.ModeSpec{Name: mover.Falling, Mode: &modes.Falling{}})
	b.Modifier(mover.ModifierSpec{Name: "crouching", While: transitions.Held(mover.Crouch), Modifier: &modifiers.Stance{}})
	wall := b.Probe(mover.ProbeSpec{Toward: mover.Const(geom.V(1, 0, 0)), Reach: mover.Const(100.0)})

	const never = -1
	cases := map[string]struct {
		condition mover.Value[bool]
		first     int64
	}{
		"grounded":    {transitions.Grounded(), 0},
		"pressed":     {transitions.Pressed(mover.Sprint), 3},
		"released":    {transitions.Released(mover.Sprint), 5},
		"requested":   {transitions.Requested(mover.Falling), 7},
		"in mode for": {transitions.InModeFor(0.2), 12},
		"faster than": {transitions.FasterThan(300), 9},
		"in volume":   {transitions.InVolume("fog"), 29},
		"hits":        {transitions.Hits(wall), 35},
		"crouched":    {transitions.Crouched(), 50},
		"descending":  {transitions.Descending(), 73},
		"not":         {transitions.Not(transitions.Grounded()), 60},
		"all":         {transitions.All(transitions.Held(mover.Sprint), transitions.Not(transitions.Pressed(mover.Sprint))), 4},
		"any":         {transitions.Any(transitions.Crouched(), transitions.Released(mover.Sprint)), 5},
		"all of none": {transitions.All(), 0},
		"any of none": {transitions.Any(), never},
	}
	for name, c := range cases {
		b.Rule(mover.Rule{Name: name, When: c.condition, Do: []mover.Effect{&effects.Emit{Name: name}}})
	}
	set, err := b.Build()
	playtest.Must(t, err)

	fog := world.Piece{Tag: "fog", Region: &world.Region{Box: geom.Box{Min: geom.V(200, -50, 0), Max: geom.V(300, 50, 200)}}}
	scene := movertest.Start(t, set, 60, playtest.Standing, movertest.Floor(), fog, movertest.Box(geom.V(400, -50, 0), geom.V(500, 50, 200)))
	scene.Head(0)
	for tick := range 80 {
		scene.Hold(mover.Sprint, tick == 3 || tick == 4)
		scene.Hold(mover.Crouch, tick == 50)
		if tick == 7 {
			playtest.Must(t, scene.RequestMode(mover.Falling))
		}
		if tick == 60 {
			scene.Launch(mgl64.Vec3{0, 0, 200})
		}
		scene.Step()
	}
	for name, c := range cases {
		first, events := int64(never), scene.Seen(mover.EventCustom)
		if i := slices.IndexFunc(events, func(e mover.Event) bool { return e.Name == name }); i >= 0 {
			first = events[i].Tick
		}
		if first != c.first {
			t.Errorf("%s first holds in tick %d, want %d", name, first, c.first)
		}
	}
}
