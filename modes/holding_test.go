package modes_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func extending(t *testing.T, sets, yaml string) *mover.Set {
	t.Helper()
	set, err := playtest.Loader("a.yaml", "version: 1\nextends: [cmc, "+sets+"]\n"+yaml).LoadSet("a.yaml")
	playtest.Must(t, err)
	return set
}

// vehicle is a steady motion that the game gives to all the pieces of a level.
type vehicle struct {
	velocity geom.Vec3
	spin     float64 // degrees a second, about the origin
}

var vehicles = map[string]vehicle{
	"sideways": {velocity: v(0, 250, 0)}, "away": {velocity: v(400, 0, 0)}, "oncoming": {velocity: v(-1500, 0, 0)},
	"rising": {velocity: v(0, 0, 300)}, "sinking": {velocity: v(0, 0, -300)}, "turning": {spin: 20},
}

func (c vehicle) pose(seconds float64) geom.Pose {
	return geom.Pose{Position: c.velocity.Scale(seconds), Rotation: geom.AxisAngle(v(0, 0, 1), c.spin*seconds)}
}

// ride plays for a time with the stick held in the vehicle's axes, and returns where the
// character is in them.
func (c vehicle) ride(t *testing.T, set *mover.Set, hz float64, spawn mover.Spawn, stick geom.Vec3, seconds float64, pieces ...world.Piece) (*movertest.Scene, geom.Vec3) {
	t.Helper()
	for i := range pieces {
		pieces[i].Motion.Posed = true
	}
	if spawn.Position[2] != standing { // in the air, it starts with the vehicle's velocity
		spawn.Velocity = spawn.Velocity.Add(c.velocity.MGL())
	}
	s := movertest.Start(t, set, hz, spawn, pieces...)
	for tick := 1.0; tick <= seconds*hz; tick++ {
		pose := c.pose(tick / hz)
		for i := range pieces {
			s.Sim.Edit(world.Edit{Body: world.BodyID(i + 1), Pose: &pose})
		}
		move := pose.Rotation.Rotate(stick)
		s.Move(move.MGL())
		s.Step()
	}
	return s, c.pose(s.Sim.Now().Seconds()).Unapply(s.State().Position())
}

func ladderWall() []world.Piece {
	ladder := world.Piece{Region: &world.Region{Box: geom.Box{Min: v(140, -60, 0), Max: v(200, 60, 700)}}, Tag: "ladder"}
	return []world.Piece{box(v(-900, -900, -50), v(3000, 900, 0)), box(v(200, -300, 0), v(3000, 300, 600)), ladder}
}

func airborne(x, y, z float64, velocity mgl64.Vec3) mover.Spawn {
	return mover.Spawn{Position: mgl64.Vec3{x, y, z}, Velocity: velocity, Mode: mover.Falling}
}

// These modes do not say what they move with.
const (
	ownLadder = `
modes: {climb: {type: scripted, moves_by: free, velocity: "up * 200"}}
transitions:
  on: {from: walking, to: climb, when: "in_volume('ladder')"}
  off: {from: climb, to: falling, when: "!in_volume('ladder') || pressed.jump"}`
	ownHang = `
probes: {wall: {toward: forward, reach: 60}}
modes:
  hang: {type: scripted, moves_by: free, velocity: [0, 0, 0]}
  shimmy: {type: scripted, moves_by: free, velocity: "left * 100"}
transitions:
  on: {from: falling, to: hang, when: "wall.hit"}
  along: {from: hang, to: shimmy, when: "time_in_mode > 0.499"}`
	ownFollower = `
probes: {wall: {toward: forward, reach: 160}}
modes: {hang: {type: scripted, moves_by: free, velocity: wall.velocity}}
transitions: {on: {from: falling, to: hang, when: "wall.hit"}}`
)

func TestWhatIsHeldCarriesTheCharacter(t *testing.T) {
	zipline := func() []world.Piece {
		return []world.Piece{{Line: []geom.Vec3{v(-200, 0, 700), v(4000, 0, 700)}, Tag: "zipline"}}
	}
	longWall := func() []world.Piece { return []world.Piece{box(v(-900, 50, -900), v(3000, 400, 2000))} }
	for name, c := range map[string]struct {
		set     *mover.Set
		level   func() []world.Piece
		spawn   mover.Spawn
		stick   geom.Vec3
		seconds float64
		mode    mover.ModeName
	}{
		"a ladder":        {extending(t, "parkour/ladder", ""), ladderWall, at(100, 0, standing), v(1, 0, 0), 1.5, "climbing"},
		"a ladder's top":  {extending(t, "parkour/ladder", ""), ladderWall, at(100, 0, standing), v(1, 0, 0), 3.5, mover.Walking},
		"a mantle":        {extending(t, "parkour/mantle", ""), ladderWall, airborne(150, 0, 590, mgl64.Vec3{200, 0, 0}), v(1, 0, 0), 1, mover.Walking},
		"a zipline":       {extending(t, "parkour/zipline", ""), zipline, airborne(0, 0, 597, mgl64.Vec3{}), v(0, 0, 0), 1.5, "ziplining"},
		"a wall run":      {extending(t, "parkour/wall_run", ""), longWall, airborne(0, 10, 500, mgl64.Vec3{600, 50, 0}), v(0.8, 0.6, 0), 1, "wall_running"},
		"an own ladder":   {cmc(t, ownLadder), ladderWall, at(150, 0, standing), v(0, 0, 0), 1.5, "climb"},
		"an own hang":     {cmc(t, ownHang), ladderWall, airborne(160, 0, 400, mgl64.Vec3{}), v(0, 0, 0), 1.5, "shimmy"},
		"an own follower": {cmc(t, ownFollower), ladderWall, airborne(160, 0, 400, mgl64.Vec3{}), v(0, 0, 0), 1.5, "hang"},
	} {
		t.Run(name, func(t *testing.T) {
			from20To240Hz(t, func(t *testing.T, hz float64) {
				_, want := vehicle{}.ride(t, c.set, hz, c.spawn, c.stick, c.seconds, c.level()...)
				for motion, vehicle := range vehicles {
					s, got := vehicle.ride(t, c.set, hz, c.spawn, c.stick, c.seconds, c.level()...)
					slack := 5 + vehicle.velocity.Len()/hz // it grabs the piece where that is at the end of the tick
					if c.mode == mover.Walking {
						slack += 40 // the last hop is a free fall, which the piece does not carry
					}
					if got.Distance(want) > slack || s.Mode() != c.mode {
						t.Errorf("%s: %s at %.1f, want %s at %.1f", motion, s.Mode(), got, c.mode, want)
					}
				}
			})
		})
	}
}

func TestLettingGoPassesOnTheVelocity(t *testing.T) {
	from20To240Hz(t, func(t *testing.T, hz float64) {
		for _, set := range []*mover.Set{extending(t, "parkour/ladder", "settings: {air_control: 0}"), cmc(t, ownLadder)} {
			pieces := ladderWall()
			for i := range pieces {
				pieces[i] = moving(pieces[i], v(0, 9000, 0), 400)
			}
			s := movertest.Start(t, set, hz, at(150, 0, standing), pieces...)
			s.Head(0)
			near(t, "the speed sideways while climbing", s.Wait(1.5).Velocity().Y, 0, 1e-6)
			s.Tap(mover.Jump)
			near(t, "after letting go", s.Wait(0.25).Velocity().Y, 400, 1e-3)
			near(t, "y", s.Position().Y(), 700, 0.01)
		}
	})
}

func TestAHangerTurnsWithItsWall(t *testing.T) {
	s, _ := vehicle{spin: 30}.ride(t, cmc(t, ownHang), 60, airborne(160, 0, 400, mgl64.Vec3{}), geom.Vec3{}, 1, ladderWall()...)
	near(t, "the yaw", s.State().Yaw(), 30, 0.51)
}

func TestAModeDoesNotMoveWithWhatItOnlyLooksAt(t *testing.T) {
	for probe, params := range map[string]string{
		"toward: forward, reach: 3000, start: 'position + back * 9'": "",
		"toward: down, reach: 50":                                    "",
		"toward: left, reach: 50":                                    ", moves_with: nothing",
	} {
		set := cmc(t, "probes: {p: {"+probe+"}}\nmodes: {own: {type: scripted, velocity: [0, 0, 0]"+params+"}}\ntransitions: {on: {from: falling, to: own, when: p.hit}}")
		pieces := []world.Piece{box(v(-900, -900, -50), v(900, 900, 0)), box(v(600, -900, 0), v(900, 900, 900)), box(v(-900, 50, 0), v(900, 90, 900))}
		s, _ := vehicle{velocity: v(50, 0, 0)}.ride(t, set, 60, airborne(0, 0, 100, mgl64.Vec3{}), geom.Vec3{}, 1, pieces...)
		if s.Mode() != "own" || s.Position().X() != 0 {
			t.Errorf("%s: %s at %v", probe, s.Mode(), s.Position())
		}
	}
}

func TestAVolumeThatOnlyStartsAModeDoesNotCarryIt(t *testing.T) {
	set := cmc(t, `
modes: {jet: {type: scripted, moves_by: free, velocity: "up * 300"}}
transitions:
  on: {from: falling, to: jet, when: "touching('ladder')"}
  off: {from: jet, to: falling, when: "time_in_mode > 5"}`)
	from20To240Hz(t, func(t *testing.T, hz float64) {
		s, _ := vehicle{velocity: v(0, 300, 0)}.ride(t, set, hz, airborne(150, 0, 100, mgl64.Vec3{}), geom.Vec3{}, 1, ladderWall()[2])
		playtest.Near(t, "the position", s.State().Position(), v(150, 0, 400), 1e-6)
	})
}

func TestHoldingAndWindsAllocateNothing(t *testing.T) {
	pieces := ladderWall()
	for i := range pieces {
		pieces[i] = moving(pieces[i], v(0, 9000, 0), 400)
	}
	set := extending(t, "parkour/ladder", "actions: {wind: {when: 'true', do: [{layer: {type: linear_velocity, velocity: 'forward'}}, {apply_velocity: velocity}]}}")
	s := movertest.Start(t, set, 240, at(150, 0, standing), pieces...)
	s.Head(0)
	s.Wait(0.5)
	if allocations := testing.AllocsPerRun(100, func() { _ = s.Sim.Advance(mover.Second / 240) }); allocations != 0 || s.Mode() != "climbing" {
		t.Errorf("%g allocations a tick while %s", allocations, s.Mode())
	}
}
