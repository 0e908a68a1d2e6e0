package modes_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func TestASceneTurnedWithItsGravityGivesTheTurnedPath(t *testing.T) {
	scenes := map[string][]world.Piece{
		"ramp": {floor(), ramp(30, 200)}, "stairs": {floor(), stairs(8, 18, 28)}, "wall": {floor(), stairs(1, 500, 0)}, "jump": {floor()},
		"ledge": {profile(-500, 0, 203, 0, 203, -300, 9000, -300)}, "slide": {profile(-500, 0, 203, 0, 3000, -1000)},
		"water": {profile(-500, 0, 203, 0, 203, -900, 9000, -900), water(v(203, -9000, -900), v(9000, 9000, -50))},
	}
	turns := []geom.Quat{geom.AxisAngle(v(1, 0, 0), 90), geom.AxisAngle(v(0, 1, 0), 180), geom.AxisAngle(v(1, 2, 3), 71)}
	withEveryBody(t, func(t *testing.T, hz float64) {
		set := cmc(t, "settings: {orient_rotation_to_movement: true}")
		for name, pieces := range scenes {
			for i, turn := range turns {
				start := func(turn geom.Quat) *movertest.Scene {
					turned := func(x, y, z float64) mgl64.Vec3 {
						p := turn.Rotate(v(x, y, z))
						return p.MGL()
					}
					var level []world.Piece
					for _, piece := range pieces {
						piece.Pose.Rotation = turn
						level = append(level, piece)
					}
					ahead := geom.Between(v(0, 0, 1), turn.Rotate(v(0, 0, 1))).Inverse().Rotate(turn.Rotate(v(1, 0, 0)))
					s := movertest.Start(t, set, hz, mover.Spawn{Position: turned(0, 0, standing), Gravity: turned(0, 0, -980), Yaw: geom.Atan2(ahead.Y, ahead.X)}, level...)
					s.Move(turned(0.96, 0.28, 0))
					return s
				}
				upright, tipped := start(geom.Identity()), start(turn)
				for tick, state := range upright.Run(3) {
					if apart := tipped.Step().Position().Distance(turn.Rotate(state.Position())); apart > 0.1 {
						t.Fatalf("%s, turn %d, tick %d: %.3f cm from the turned path", name, i, tick, apart)
					}
					if button, ok := map[string]mover.Buttons{"jump": mover.Jump, "slide": mover.Crouch}[name]; ok && tick == int(hz/2) {
						upright.Hold(button, true)
						tipped.Hold(button, true)
					}
				}
			}
		}
	})
}

func TestGravityCanChangeDuringPlay(t *testing.T) {
	s := movertest.Start(t, plain(t, ""), 60, at(0, 0, standing), floor(), box(v(500, -900, 0), v(600, 900, 2000)))
	s.SetGravity(mgl64.Vec3{980, 0, 0})
	near(t, "distance from the wall", 500-s.Wait(3).Feet().X, 2.15, 0.01)
	s.Move(mgl64.Vec3{0, 0, 1})
	if s.Wait(1); !s.Grounded() || s.Position().Z() < 500 {
		t.Errorf("%s at %v, want walking up the wall", s.Mode(), s.Position())
	}
}
