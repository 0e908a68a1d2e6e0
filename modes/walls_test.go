package modes_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// cutWall is a wall at y=100, in quads that are so long and so high.
func cutWall(length, height float64) []geom.Triangle {
	return sheet(int(3000/length), int(400/height), func(u, h float64) geom.Vec3 { return v(u*length-200, 100, h*height) })
}

func TestSeamsAndWindingDoNotChangeASlideAlongAWall(t *testing.T) {
	var reversed []geom.Triangle
	for _, triangle := range cutWall(100, 400) {
		reversed = append(reversed, geom.Triangle{triangle[2], triangle[1], triangle[0]})
	}
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, yaw := range []float64{10, 45, 80} {
			start := func(triangles []geom.Triangle) *movertest.Scene {
				s := movertest.Start(t, plain(t, ""), hz, at(0, 60, standing), floor(), meshOf(t, triangles))
				s.Head(yaw)
				return s
			}
			cut, whole, insideOut := start(cutWall(100, 400)), start(cutWall(3000, 400)), start(reversed)
			var x, progress float64
			for tick, state := range cut.Run(4) {
				near(t, "distance from the path along one quad", whole.Step().Position().Distance(state.Position()), 0, 0.1)
				near(t, "distance from the path inside out", insideOut.Step().Position().Distance(state.Position()), 0, 0.01)
				if now := state.Position().X - x; float64(tick) > 2*hz && (now <= 0 || math.Abs(now/progress-1) > 0.01) {
					t.Fatalf("yaw %g, tick %d: progress went from %g to %g", yaw, tick, progress, now)
				}
				x, progress = state.Position().X, state.Position().X-x
			}
		}
	})
}

func TestTrimOnAWallNeitherCatchesNorIsClimbed(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		run := func(pieces ...world.Piece) (distance, feet float64) {
			s := movertest.Start(t, plain(t, ""), hz, at(0, 60, standing), append(pieces, floor(), meshOf(t, cutWall(100, 400)))...)
			s.Head(20)
			feet = highestFeet(s, 3)
			return s.Position().X(), feet
		}
		bare, _ := run()
		for _, proud := range []float64{1, 2, 4} {
			trims := [][]world.Piece{{box(v(400, 100-proud, 0), v(410, 100, 400)), box(v(900, 100-proud, 0), v(910, 100, 400))}}
			for _, z := range []float64{10, 25, 34, 88} {
				trims = append(trims, []world.Piece{box(v(400, 100-proud, z-5), v(1200, 100, z+5))})
			}
			for i, trim := range trims {
				if distance, feet := run(trim...); distance < 0.9*bare || feet >= 2.5 {
					t.Errorf("trim %d, %g proud: went %.0f of %.0f cm, feet up to %.2f", i, proud, distance, bare, feet)
				}
			}
		}
	})
}

func TestGentleTerrainNeverStopsAWalker(t *testing.T) {
	terrain := meshOf(t, sheet(130, 130, func(u, w float64) geom.Vec3 {
		x, y := 50*u-3250, 50*w-3250
		return v(x, y, 30*math.Sin(x/150)*math.Cos(y/150))
	}))
	withEveryBody(t, func(t *testing.T, hz float64) {
		for heading := range 16 {
			s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing+1), terrain)
			s.Head(22.5 * float64(heading))
			last := s.Wait(0.5).Position()
			for tick, state := range s.Run(4.5) {
				if covered := state.Position().Sub(last).Flatten(v(0, 0, 1)).Len(); !state.Grounded() || covered < 0.999*600/hz {
					t.Fatalf("heading %d, tick %d: %s covered %.2f cm", heading, tick, s.Mode(), covered)
				}
				last = state.Position()
			}
		}
	})
}

func TestTheSeamOfARampAndItsLandingIsNoWall(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, speed := range []float64{30, 150, 600} {
			for _, yaw := range []float64{0, 80} {
				s := movertest.Start(t, plain(t, fmt.Sprintf("max_walk_speed: %g", speed)), hz, at(413, 0, 100+standing), floor(), ramp(30, 100))
				for _, way := range []float64{-1, 1} {
					s.Head(yaw + 90 - 90*way)
					x := s.Wait(0.4).Position().X
					for tick, state := range s.Run(120 / speed / geom.Cos(yaw)) {
						if !state.Grounded() || (state.Position().X-x)*way <= 0 {
							t.Fatalf("%g cm/s, yaw %g, tick %d: %s at %v", speed, yaw, tick, s.Mode(), state.Position())
						}
						x = state.Position().X
					}
					s.Move(mgl64.Vec3{})
					s.Wait(0.3)
				}
				if hits := s.Seen(mover.EventHit); len(hits) > 0 {
					t.Errorf("%g cm/s, yaw %g: hit a wall: %+v", speed, yaw, hits[0])
				}
			}
		}
	})
}

func TestPacingOnOneBoxIsSteadyFarFromTheOrigin(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		set, far := plain(t, "max_walk_speed: 900, gravity_scale: 3.0612"), v(500_000, 500_000, 0)
		here := movertest.Start(t, set, hz, at(0, 0, standing), box(v(-1500, -1500, -100), v(1500, 1500, 0)))
		there := movertest.Start(t, set, hz, at(far.X, far.Y, standing), box(far.Add(v(-1500, -1500, -100)), far.Add(v(1500, 1500, 0))))
		for second := range 60 {
			here.Head(30 + 180*float64(second))
			there.Head(30 + 180*float64(second))
			for _, state := range here.Run(1) {
				if apart := there.Step().Position().Sub(far).Distance(state.Position()); apart > 0.1 || !state.Grounded() || math.Abs(state.Position().Z-standing) >= 0.01 {
					t.Fatalf("second %d: %s at %v, %g from its twin", second, here.Mode(), state.Position(), apart)
				}
			}
		}
	})
}

// freeApex is the height of the feet at the top of a jump that meets nothing.
const freeApex = 2.15 + 127.55

func TestAWallWithLevelSeamsIsNoFloor(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, "air_control: 1"), hz, at(0, 65, standing), floor(), meshOf(t, cutWall(100, 25)))
		s.Head(90)
		s.Tap(mover.Jump)
		top := 0.0
		for tick, state := range s.Run(0.95) {
			if s.Hold(mover.Jump, tick%2 == 0); state.Grounded() {
				t.Fatalf("grounded at %v", state.Feet())
			}
			top = max(top, state.Feet().Z)
		}
		near(t, "apex", top, freeApex, 1)
		near(t, "jumps", float64(len(s.Seen(mover.EventJumped))), 1, 0)
	})
}

func TestPushingIntoACornerComesToRest(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for degrees, distance := range map[float64]float64{30: 131.4, 90: 48.1, 120: 39.3, 170: 34.1} {
			sin, cos := geom.SinCos(degrees / 2)
			distance = byBody(t, distance, 34+34*cos/sin, distance)
			for _, y := range []float64{0, 3} {
				s := movertest.Start(t, plain(t, ""), hz, at(-400, y, standing), floor(), wall(t, v(0, 0, 0), v(-2000*cos, 2000*sin, 0)), wall(t, v(0, 0, 0), v(-2000*cos, -2000*sin, 0)))
				s.Head(0)
				near(t, "distance from the apex", -s.Wait(2).Position().X, distance, margin)
				holdsStill(t, s, 1)
				x := s.Position().X()
				if s.Head(180); s.Step().Position().X >= x {
					t.Errorf("%g°: did not leave at once", degrees)
				}
			}
		}
	})
}

func TestANarrowingGapStopsAWalkerCleanly(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), floor(), profile(0, 300, 1000, 300-1000*geom.Tan(15)))
		s.Head(0)
		for _, state := range s.Run(3) {
			if !state.Grounded() || math.Abs(state.Position().Z-standing) > 0.01 {
				t.Fatalf("%s at %v under the ceiling", s.Mode(), state.Position())
			}
		}
		near(t, "where it stopped", s.Position().X(), byBody(t, 448.5, 420.7, 420.7), byBody(t, 10.5, 1, 1))

		s = movertest.Start(t, plain(t, ""), hz, at(0, 5, standing), floor(), wall(t, v(0, 100, 0), v(500, 33, 0)), wall(t, v(0, -100, 0), v(500, -33, 0)))
		s.Head(0)
		staysGrounded(t, s, 2)
		s.Tap(mover.Jump)
		near(t, "apex between the walls", highestFeet(s, 1), freeApex, 1)
	})
}

func TestAFastFallAlongAWallEndsOutsideIt(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		spawn := at(0, 60, 3000)
		spawn.Velocity = mgl64.Vec3{0, 300, -4000}
		s := movertest.Start(t, plain(t, "air_control: 1"), hz, spawn, floor(), box(v(-500, 100, 0), v(500, 200, 5000)))
		s.Head(90)
		near(t, "height", s.Wait(1).Position().Z, standing, 0.01)
		near(t, "landing speed", s.Seen(mover.EventLanded)[0].Value, 4000, 0.01)
	})
}

func TestABadStartIsClearedGently(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, spawn := range []mover.Spawn{at(0, 76, standing), at(0, 0, 78), at(0, 76, 78)} {
			s := movertest.Start(t, plain(t, ""), hz, spawn, floor(), box(v(-500, 100, 0), v(500, 200, 500)))
			s.Wait(3 / hz)
			near(t, "distance moved", s.Position().Sub(spawn.Position).Len(), 0, 20)
			near(t, "speed", s.Velocity().Len(), 0, 0)
		}
	})
}

func TestAStartWithTheCentreOnTheFloorEndsAboveIt(t *testing.T) {
	for _, ground := range []world.Piece{floor(), profile(-500, 0, 500, 0), profile(500, 0, -500, 0), box(v(-500, -500, -20), v(500, 500, 0))} {
		s := movertest.Start(t, plain(t, ""), 60, at(0, 0, 0), ground)
		near(t, "height", s.Wait(1).Position().Z, standing, 0.01)
	}
}

func TestAStartWithNoWayOutIsReported(t *testing.T) {
	s := movertest.Start(t, plain(t, ""), 60, at(0, 0, 60), floor(), box(v(-9000, -9000, 120), v(9000, 9000, 220)), profile(-9000, 330, 9000, 330), profile(-9000, 450, 9000, 450), profile(-9000, 600, 9000, 600),
		profile(-9000, -220, 9000, -220), profile(-9000, -350, 9000, -350), profile(-9000, -480, 9000, -480))
	if s.Step(); len(s.Seen(mover.EventCrushed)) == 0 {
		t.Errorf("no event, at %v", s.Position())
	}
}
