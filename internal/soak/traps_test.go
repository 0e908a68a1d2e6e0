package soak

import (
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// leanInto pushes one way for some seconds, and fails on any finding.
func leanInto(t *testing.T, o Options, from geom.Vec3, yaw, push float64, buttons mover.Buttons) {
	t.Helper()
	w := must(newSoak(o).level.Start(o.Set, 0, mover.Spawn{Position: from.MGL()}))
	sin, cos := geom.SinCos(yaw)
	for tick := range 180 {
		if f := must(w.Step(mover.Input{Move: geom.V(cos, sin, 0).Scale(push), Buttons: buttons})); len(f) > 0 {
			t.Fatalf("tick %d: %+v", tick, f)
		}
	}
}

func TestStepsAmongTumbledBoxesShakeNoOne(t *testing.T) {
	type tumbled struct {
		center, half, axis geom.Vec3
		degrees            float64
	}
	v := geom.V
	for name, trap := range map[string]struct {
		height, yaw, push float64
		buttons           mover.Buttons
		boxes             []tumbled
	}{
		"a step that a wall turns the walker to": {91.12, 141, 1, 0, []tumbled{
			{v(-40.62, -75.55, -24.80), v(51.33, 68.57, 29.42), v(-0.526, -0.701, 0.786), 105.71},
			{v(-64.88, 71.01, 95.51), v(41.82, 52.62, 56.66), v(0.221, 0.525, 1.442), 27.28},
		}},
		"an overhang over a step": {188.85, 264, 0.25, mover.Crouch, []tumbled{
			{v(-48.24, 24.86, 68.21), v(27.74, 2.24, 46.77), v(0.227, -0.208, 2.385), 189.83},
			{v(43.32, -107.32, 92.62), v(67.79, 45.23, 58.82), v(-0.709, 0.342, -2.673), 20.10},
		}},
		"a step whose top is as high as can be": {155.8, 318, 1, 0, []tumbled{
			{v(-8.16, -35.16, 36.50), v(9.90, 44.57, 42.80), v(0.292, -0.291, -2.323), 132.54},
			{v(48.60, 86.00, 40.63), v(64.46, 63.56, 57.79), v(0.860, -0.603, -2.087), 322.78},
			{v(-68.13, -87.62, 120.50), v(52.46, 59.06, 53.23), v(0.743, -0.610, -2.581), 4.52},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			pieces := []world.Piece{movertest.Floor()}
			for _, b := range trap.boxes {
				piece := movertest.Box(b.half.Neg(), b.half)
				piece.Pose.Position, piece.Pose.Rotation = b.center, geom.AxisAngle(b.axis, b.degrees)
				pieces = append(pieces, piece)
			}
			o := Options{World: must(world.New(pieces...)), Set: must(defs.LoadSet("cmc")), TickRate: 60}
			leanInto(t, o, v(0, 0, trap.height), trap.yaw, trap.push, trap.buttons)
		})
	}
}

func TestTheDungeonsCranniesNeitherShakeNorHoldAnyone(t *testing.T) {
	o := onPublicLevel(t, "levels/dungeon.obj")
	for name, trap := range map[string]struct {
		from      geom.Vec3
		yaw, push float64
	}{
		"between an edge and a ceiling":      {geom.V(1511.57, 8237.26, 2256.69), 225, 1},
		"two floors under a ceiling":         {geom.V(1642.287, 8326.361, 2244.438), 287, 1},
		"square to the foot of a steep face": {geom.V(2408.64, 8341.45, 1632.2), 180, 0.25},
	} {
		t.Run(name, func(t *testing.T) { leanInto(t, o, trap.from, trap.yaw, trap.push, 0) })
	}
}
