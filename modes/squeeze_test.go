package modes_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// press is a solid that closes on a character at the origin, along an axis, and opens again.
type press struct {
	axis     geom.Vec3 // from the solid to the character
	solid    func(half float64) world.Piece
	against  world.Piece
	from, to float64 // along the axis: the solid's face at the start, and what it closes on
	whole    float64 // the room that the character needs
}

func presses() map[string]press {
	return map[string]press{
		"falling lift": {v(0, 0, -1), func(half float64) world.Piece { return box(v(-half, -half, 300), v(half, half, 600)) }, floor(), -300, 0, 176},
		"rising lift": {
			v(0, 0, 1), func(half float64) world.Piece { return box(v(-half, -half, -300), v(half, half, 0)) },
			box(v(-9000, -9000, 300), v(9000, 9000, 900)), 0, 300, 176,
		},
		"ram": {
			v(1, 0, 0), func(half float64) world.Piece { return box(v(-500, -half, 0), v(-200, half, 300)) },
			box(v(100, -9000, 0), v(900, 9000, 300)), -200, 100, 68,
		},
	}
}

// start closes the press to a gap, and returns the seconds until it is open again.
func (p press) start(t *testing.T, hz, half, gap, speed float64) (*movertest.Scene, float64) {
	t.Helper()
	travel, ground := p.to-p.from-gap, floor()
	if p.axis.Z > 0 {
		ground.Pose.Position.Z = -300
	}
	return movertest.Start(t, plain(t, ""), hz, at(0, 20, standing), moving(p.solid(half), p.axis.Scale(travel), speed), p.against, ground), 2 * travel / speed
}

func TestACrushLastsAsLongAsThereIsNoRoomAndKeepsTheCharacterOutside(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for name, p := range presses() {
			for _, gap := range []float64{60, 10, 0, -50} {
				for _, speed := range []float64{150, 1500} {
					s, seconds := p.start(t, hz, 2000, gap, speed)
					for tick, state := range s.Run(seconds) {
						face, centre := p.from+poseOf(s, 1).Position.Dot(p.axis), state.Position().Dot(p.axis)
						room := p.to - face
						if centre >= p.to || centre <= face && room > 3 || math.Abs(room-p.whole) > 1 && state.Crushed() != (room < p.whole) {
							t.Fatalf("%s to %g at %g cm/s, tick %d: at %v with %.1f cm of room, crushed %t", name, gap, speed, tick, state.Position(), room, state.Crushed())
						}
					}
					if state := s.Wait(0.05); state.Capsule().HalfHeight != 88 || state.Capsule().Radius != 34 || math.Abs(state.Position().Y-20) > 1 {
						t.Errorf("%s to %g at %g cm/s: ended as %+v", name, gap, speed, state.Capsule())
					}
				}
			}
		}
	})
}

func TestACrushedCharacterIsPushedOutToASideIfThereIsOne(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for name, p := range presses() {
			for _, speed := range []float64{50, 150, 1500} {
				s, seconds := p.start(t, hz, 200, 0, speed)
				for tick, state := range s.Run(seconds) {
					if state.Capsule().HalfHeight != 88 || state.Capsule().Radius != 34 {
						t.Fatalf("%s at %g cm/s, tick %d: squashed to %+v", name, speed, tick, state.Capsule())
					}
				}
				if y := s.Position().Y(); y < 200 || y > 280 || len(s.Seen(mover.EventCrushed)) == 0 || s.State().Crushed() {
					t.Errorf("%s at %g cm/s: ended at %v, after %d events", name, speed, s.Position(), len(s.Seen(mover.EventCrushed)))
				}
			}
		}
	})
}

func TestACrushedCharacterIsNotPushedThroughTheWallOfAShaft(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		pieces := []world.Piece{moving(box(v(-99, -99, 300), v(99, 99, 600)), v(0, 0, -280), 280), floor()}
		for _, corners := range [][2]geom.Vec3{{v(-100, -100, 0), v(100, -100, 0)}, {v(100, -100, 0), v(100, 100, 0)}} {
			pieces = append(pieces, wall(t, corners[0], corners[1]), wall(t, corners[0].Neg(), corners[1].Neg()))
		}
		s := movertest.Start(t, plain(t, ""), hz, at(0, 20, standing), pieces...)
		if state := s.Wait(1); !state.Crushed() || state.Feet().Z < 0 {
			t.Errorf("under the lift it is at %v, crushed %t", state.Feet(), state.Crushed())
		}
		near(t, "distance from the start", s.Wait(1).Position().Distance(v(0, 20, standing)), 0, 0.3)
	})
}

func TestATeleportEndsACrush(t *testing.T) {
	s, seconds := presses()["ram"].start(t, 60, 2000, 0, 300)
	s.Wait(seconds / 2)
	s.Teleport(mgl64.Vec3{-2000, 0, standing})
	s.Head(180)
	if state := s.Step(); state.Crushed() || state.Capsule().Radius != 34 || state.Position().X >= -2000 {
		t.Errorf("it is %+v, crushed %t", state.Capsule(), state.Crushed())
	}
}

func closestPair(sim *mover.Sim) float64 {
	closest := math.Inf(1)
	for a := range sim.Characters() {
		for b := range sim.Characters() {
			if a != b {
				closest = min(closest, a.Position().Sub(b.Position()).Len())
			}
		}
	}
	return closest
}

func TestCharactersThatAWallPushesKeepApart(t *testing.T) {
	set := plain(t, "")
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, speed := range []float64{100, 500, 2000} {
			for name, place := range map[string]func(i float64) mover.Spawn{
				"row":      func(i float64) mover.Spawn { return at(69*i, 0, standing) },
				"backward": func(i float64) mover.Spawn { return at(80*(11-i), 0, standing) },
				"block":    func(i float64) mover.Spawn { return at(75*math.Floor(i/3), 75*math.Mod(i, 3)+3*i, standing) },
			} {
				for _, end := range []float64{9000, 1000} {
					ram := moving(box(v(-140, -2000, 0), v(-100, 2000, 400)), v(950, 0, 0), speed)
					s := movertest.Start(t, set, hz, place(0), ram, floor(), box(v(end, -2000, 0), v(end+100, 2000, 400)))
					for i := range 11 {
						join(t, s, set, place(float64(i+1)))
					}
					for tick := range s.Run(950 / speed) {
						if apart := closestPair(s.Sim); apart < 58 {
							t.Errorf("%s at %g cm/s towards a wall at %g, tick %d: two are %.1f cm apart", name, speed, end, tick, apart)
							break
						}
					}
					for c := range s.Sim.Characters() {
						if x := c.Position().X(); x < poseOf(s, 1).Position.X-67 || x > end || !c.Grounded() {
							t.Errorf("%s at %g cm/s: one is %s at %v", name, speed, c.Mode(), c.Position())
						}
					}
				}
			}
		}
	})
}

// rowInADeadEnd stands three characters in a narrow corridor, with a ram behind them.
func rowInADeadEnd(t *testing.T, set *mover.Set, hz, travel, speed float64) *movertest.Scene {
	t.Helper()
	s := movertest.Start(t, set, hz, at(0, 0, standing), moving(box(v(-140, -40, 0), v(-100, 40, 400)), v(travel, 0, 0), speed), floor(),
		box(v(300, -40, 0), v(400, 40, 400)), wall(t, v(-200, 40, 0), v(400, 40, 0)), wall(t, v(-200, -40, 0), v(400, -40, 0)))
	join(t, s, set, at(80, 0, standing))
	join(t, s, set, at(160, 0, standing))
	return s
}

func TestARowThatIsPushedIntoADeadEndIsCrushed(t *testing.T) {
	set := plain(t, "")
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := rowInADeadEnd(t, set, hz, 250, 250)
		s.Wait(1)
		for c := range s.Sim.Characters() {
			if !c.State().Crushed() {
				t.Errorf("the one at %v is not crushed", c.Position())
			}
		}
		if s.Wait(1); s.State().Crushed() || closestPair(s.Sim) < 67 {
			t.Errorf("afterwards two are %.1f cm apart", closestPair(s.Sim))
		}
	})
}

func TestARowThatWasCrushedIntoOneSpotSpreadsAlongItsCorridor(t *testing.T) {
	set := plain(t, "")
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := rowInADeadEnd(t, set, hz, 380, 190)
		s.Wait(1.2)
		for tick := range s.Run(0.8) {
			for c := range s.Sim.Characters() {
				if !c.State().Crushed() {
					t.Fatalf("tick %d: the one at %v is not crushed", tick, c.Position())
				}
			}
		}
		if s.Wait(1.9); closestPair(s.Sim) < 67 {
			t.Errorf("afterwards two are %.1f cm apart", closestPair(s.Sim))
		}
	})
}

func TestALongWayOutOfACrushIsNotDrawn(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s, seconds := presses()["ram"].start(t, hz, 300, 0, 800)
		if state := s.Wait(seconds / 2); state.Position().Y < 334 || state.Teleports() != 1 {
			t.Errorf("it is at %v after %d teleports", state.Position(), state.Teleports())
		}
	})
}

func TestNoOneStandsUpIntoARider(t *testing.T) {
	set := plain(t, "")
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, set, hz, at(0, 0, standing), floor())
		s.Hold(mover.Crouch, true)
		s.Wait(0.5)
		rider := join(t, s, set, at(0, 0, 250))
		s.Wait(1)
		if s.Hold(mover.Crouch, false); !s.Wait(0.5).Crouched() {
			t.Errorf("it stood up under one who is at %v", rider.Position())
		}
		if rider.Leave(); s.Wait(0.5).Crouched() {
			t.Error("it stays crouched with no rider")
		}
	})
}

func TestABaseDoesNotRiseIntoARiderThatACeilingHolds(t *testing.T) {
	set := plain(t, "")
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, set, hz, at(0, 0, standing), floor(), ramp(20, 300), box(v(-900, -900, 370), v(2000, 900, 400)))
		rider := join(t, s, set, at(0, 0, 270))
		s.Wait(0.5)
		s.Move(mgl64.Vec3{0.3, 0, 0})
		for tick, state := range s.Run(4) {
			if contact, _ := new(state.Shape()).Overlap(new(rider.State().Shape())); contact.Depth > 2*200/hz+1 { // the rider is a tick behind, and is seen a tick late
				t.Fatalf("tick %d: it is %.1f cm into its rider", tick, contact.Depth)
			}
		}
	})
}

func TestACharacterThatJoinsInsideSomethingIsClearAtOnce(t *testing.T) {
	spike := meshOf(t, sheet(8, 2, func(u, h float64) geom.Vec3 {
		sin, cos := geom.SinCos(45 * u)
		return v(25*cos*min(2-h, 1), 25*sin*min(2-h, 1), 900*h)
	}))
	for name, piece := range map[string]world.Piece{
		"wall": box(v(20, -900, 0), v(900, 900, 900)), "thick wall": box(v(-10, -900, 0), v(900, 900, 900)), "thin wall": box(v(-9, -900, 0), v(9, 900, 900)),
		"crate": box(v(-50, -50, 0), v(50, 50, 100)), "pillar": box(v(-150, -150, 0), v(150, 150, 900)), "slab": box(v(-900, -900, 0), v(900, 900, 100)),
		"spike": spike,
	} {
		s := movertest.Start(t, plain(t, ""), 60, at(0, 0, standing), floor(), piece)
		check := func(when string) {
			var view world.View
			view.Reset(s.Sim.World(), s.Sim.Now())
			if c := s.State().Capsule(); len(view.Overlap(c, nil)) > 0 || view.InSolid(c.Center) || c.Center.Z < 88 || c.Center.Len() > 250 {
				t.Errorf("%s, %s: it is at %v", name, when, c.Center)
			}
		}
		check("on joining")
		if err := s.Respawn(at(0, 0, standing)); err != nil {
			t.Fatal(err)
		}
		s.Step()
		check("on respawning")
		s = movertest.Start(t, plain(t, ""), 60, at(0, 0, standing), floor())
		if s.Step(); name != "spike" {
			s.Sim.Edit(world.Edit{Add: &piece})
			s.Step()
			check("when it is added")
		}
	}
}

func TestAnyClosedPieceIsLeftButAHouseWithADoorIsNot(t *testing.T) {
	pieces := func(yaml string) (all []world.Piece) {
		level, err := playtest.Loader("l.yaml", "version: 1\npieces: [{"+yaml+"}]").LoadLevel("l.yaml")
		playtest.Must(t, err)
		for _, piece := range level.NewWorld().Pieces(0) {
			all = append(all, piece)
		}
		return append(all, floor())
	}
	for _, solid := range []string{"cylinder", "ramp", "stairs"} {
		for _, half := range []int{100, 300} {
			s := movertest.Start(t, plain(t, ""), 60, at(0, 0, standing), pieces(fmt.Sprintf("%s: {min: [-%d, -%[2]d, 0], max: [%[2]d, %[2]d, 600]}", solid, half))...)
			var view world.View
			if view.Reset(s.Sim.World(), 0); view.InSolid(s.State().Position()) || len(view.Overlap(s.State().Capsule(), nil)) > 0 {
				t.Errorf("it is at %v in the %s", s.State().Position(), solid)
			}
		}
	}
	var house []geom.Triangle
	for i, shell := 0, box(v(-200, -200, -1), v(200, 200, 300)).Mesh; i < shell.Len(); i++ {
		house = append(house, shell.Triangle(i))
	}
	for door := range house {
		s := movertest.Start(t, plain(t, ""), 60, at(50, 20, standing), floor(), meshOf(t, slices.Delete(slices.Clone(house), door, door+1)))
		near(t, "the way that it is moved in a house", s.State().Position().Distance(v(50, 20, standing)), 0, 0.01)
	}
}

func TestAWideBoxThatACharacterJoinsInIsARoom(t *testing.T) {
	s := movertest.Start(t, plain(t, ""), 60, at(250, 0, 80), floor(), box(v(-300, -300, 0), v(300, 300, 300)))
	s.Head(0)
	near(t, "distance from the middle", s.Wait(1).Position().X, 266, margin)
}

func TestUnderACeilingStairsAreAWall(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, ceiling := range []float64{185, 200, 215, 230} {
			for _, tilt := range []float64{0, 1e-5, -1e-5} { // as in meshes of 32-bit numbers
				roof := meshOf(t, sheet(1, 1, func(u, w float64) geom.Vec3 { return v(2000*u-1000, 9000*w-4500, ceiling+tilt*(u+w)) }))
				for _, yaw := range []float64{0, 5, 28} {
					s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), floor(), stairs(8, 50.0/3, 25), roof)
					s.Head(yaw)
					y := s.Wait(2).Position().Y
					near(t, fmt.Sprintf("sideways speed under %g at %g°", ceiling, yaw), s.Wait(1).Position().Y-y, speedAlongAWall(t, hz, yaw), 5)

					s = movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), floor(), stairs(8, 50.0/3, 25), roof, wall(t, v(-500, 100, 0), v(900, 100, 0)))
					s.Head(yaw)
					s.Wait(4)
					holdsStill(t, s, 1)
				}
			}
		}
	})
}

func speedAlongAWall(t *testing.T, hz, yaw float64) float64 {
	s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), floor(), box(v(200, -9000, 0), v(300, 9000, 900)))
	s.Head(yaw)
	y := s.Wait(2).Position().Y
	return s.Wait(1).Position().Y - y
}
