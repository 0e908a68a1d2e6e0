package modes_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// navHall is two floors, pieces 1 and 2, that meet at x = 300 and end in a drop at y = ±500.
const navHall = `
- box: {min: [-1000, -500, -10], max: [300, 500, 0]}
- box: {min: [300, -500, -10], max: [2000, 500, 0]}
`

// navScene runs one character at a tick rate, in a Sim that soon forgets its edits.
type navScene struct {
	*mover.Component
	t   *testing.T
	sim *mover.Sim
	hz  float64
}

func startNavScene(t *testing.T, hz float64, set, level string) *navScene {
	w := startNavWalker(t, set, level, at(0, 0, standing).Position)
	return &navScene{w.Component, t, w.sim, hz}
}

// run heads one way for a time, and calls each, if it is not nil, before every tick.
func (s *navScene) run(seconds float64, move geom.Vec3, each func()) {
	s.t.Helper()
	s.Move([3]float64{move.X, move.Y, 0})
	for range int(math.Round(seconds * s.hz)) {
		if each != nil {
			each()
		}
		if err := s.sim.Advance(mover.Seconds(1 / s.hz)); err != nil {
			s.t.Fatal(err)
		}
	}
}

func (s *navScene) add(piece world.Piece) world.BodyID { return s.sim.Edit(world.Edit{Add: &piece}) }

func (s *navScene) wantAt(mode mover.ModeName, x, feet float64) {
	s.t.Helper()
	if p := s.State().Feet(); s.Mode() != mode || math.Abs(p.X-x) > 1.5 || math.Abs(p.Z-feet) > 3 {
		s.t.Errorf("%s with its feet at %v, want %s at x = %g, z = %g", s.Mode(), p, mode, x, feet)
	}
}

func TestAWallThatIsAddedStopsANavWalkerUntilItIsRemoved(t *testing.T) {
	for name, level := range map[string]string{"on a floor": navHall + autoNavmesh, "on a sunken navmesh": navHall + "- navmesh: sunk.obj\n", "on a navmesh alone": "- navmesh: sunk.obj\n"} {
		t.Run(name, func(t *testing.T) {
			atEveryRate(t, func(t *testing.T, hz float64) {
				s := startNavScene(t, hz, "settings: {max_walk_speed: 3000, max_acceleration: 30000}", level)
				id := s.add(box(v(200, -600, -20), v(201, 600, 200)))
				s.run(12, v(0, 0, 0), nil)
				s.run(1, v(1, 0, 0), nil)
				near(t, "x at the wall", s.Position().X(), 166, 1)
				s.sim.Edit(world.Edit{Body: id, Remove: true})
				if s.run(1, v(1, 0, 0), nil); s.Position().X() < 399 || s.Mode() != "nav_walking" || s.State().Floor().Body != 0 {
					t.Errorf("%s at %v on %v, once the wall has gone", s.Mode(), s.Position(), s.State().Floor())
				}
			})
		})
	}
}

func TestANavWalkerMeetsWhatItsNavmeshFileLacks(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for piece, x := range map[string]float64{
			"{min: [200, -600, 0], max: [202, 600, 200]}":   166,
			"{min: [200, -600, 130], max: [300, 600, 140]}": 166,
			"{min: [200, -600, 190], max: [300, 600, 200]}": 400,
		} {
			s := startNavScene(t, hz, "", navHall+"- navmesh: sunk.obj\n- box: "+piece)
			s.run(2, v(1, 0, 0), nil)
			near(t, piece, s.Position().X(), x, 1)
		}
	})
}

func TestMovingPiecesStopPushAndCarryANavWalker(t *testing.T) {
	const door = "- box: {min: [200, -500, 0], max: [220, 500, 200]}\n  motion: "
	atEveryRate(t, func(t *testing.T, hz float64) {
		s := startNavScene(t, hz, "", navHall+door+"{posed: true}\n"+autoNavmesh)
		s.run(1, v(1, 0, 0), nil)
		s.wantAt("nav_walking", 166, 2)
		pose := geom.Pose{Rotation: geom.Identity()}
		s.run(1, v(1, 0, 0), func() {
			pose.Position.X -= 300 / hz
			s.sim.Edit(world.Edit{Body: 3, Pose: new(pose)})
		})
		s.wantAt("nav_walking", -134, 2)

		s = startNavScene(t, hz, "", navHall+door+"{path: [[-800, 0, 0]], speed: 200}\n"+autoNavmesh)
		s.run(3, v(0, 0, 0), nil)
		s.wantAt("nav_walking", -434, 2)

		s = startNavScene(t, hz, "", navHall+"- {box: {min: [-100, -100, -60], max: [100, 100, -20]}, motion: {path: [[0, 0, 400]], speed: 100}}\n"+autoNavmesh)
		s.run(3, v(0, 0, 0), nil)
		s.wantAt("walking", 0, 282)
	})
}

func TestANavWalkerStepsOverALowPieceThatIsAdded(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		s, highest := startNavScene(t, hz, "", navHall+autoNavmesh), 0.0
		s.add(box(v(200, -500, 0), v(500, 500, 30)))
		s.run(2, v(1, 0, 0), func() { highest = max(highest, s.State().Feet().Z) })
		if near(t, "its feet on the piece", highest, 32, 1); s.Position().X() < 1000 || s.State().Feet().Z > 3 {
			t.Errorf("it ends at %v", s.Position())
		}
	})
}

func TestASlantedWallTurnsNoNavWalkerOverTheEdge(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		s := startNavScene(t, hz, "", navHall+autoNavmesh)
		s.add(wall(t, v(100, -600, 0), v(1300, 600, 0)))
		s.run(5, v(1, 0, 0), nil)
		rest := s.Position()
		if s.run(1, v(1, 0, 0), nil); s.Mode() != "nav_walking" || rest.Y() < 430 || rest.Y() > 470 || s.Position().Sub(rest).Len() > 0.1 {
			t.Errorf("%s at %v, and a second later at %v", s.Mode(), rest, s.Position())
		}
	})
}

func TestANavWalkerFallsWhereTheFloorWasRemoved(t *testing.T) {
	level := navHall + "- box: {min: [-1000, -500, -310], max: [2000, 500, -300]}\n" + autoNavmesh
	atEveryRate(t, func(t *testing.T, hz float64) {
		s := startNavScene(t, hz, "", level)
		s.sim.Edit(world.Edit{Body: 1, Remove: true})
		s.run(2, v(0, 0, 0), nil)
		s.wantAt("nav_walking", 0, -298)

		s = startNavScene(t, hz, "", level)
		s.sim.Edit(world.Edit{Body: 2, Remove: true})
		s.run(12, v(0, 0, 0), nil)
		s.wantAt("nav_walking", 0, 2)
		s.run(2.5, v(1, 0, 0), nil)
		near(t, "its feet, beyond the floor that is left", s.State().Feet().Z, -298, 1)
	})
}

func TestIceIsAsSlipperyForANavWalkerAsForAWalker(t *testing.T) {
	const ice = "surfaces: {ice: {friction: 0.1}}\n"
	level := "- box: {min: [-1000, -500, -10], max: [300, 500, 0]}\n- {box: {min: [300, -500, -10], max: [9000, 500, 0]}, tag: ice}\n" + autoNavmesh
	atEveryRate(t, func(t *testing.T, hz float64) {
		var slid [2]float64
		for i, set := range []string{ice, ice + "start_mode: walking\ntransitions: {back_on_navmesh: null}"} {
			s := startNavScene(t, hz, set, level)
			s.run(1, v(1, 0, 0), nil)
			from := s.Position().X()
			s.run(5, v(0, 0, 0), nil)
			if slid[i] = s.Position().X() - from; s.State().Floor().Tag != world.TagOf("ice") || slid[i] < 200 {
				t.Errorf("%s slid %g cm on %v", s.Mode(), slid[i], s.State().Floor())
			}
		}
		near(t, "the slide", slid[0], slid[1], 0.01)
	})
}

func TestTheEdgeOfANavmeshTurnsNoOneIntoAnotherCharacter(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		scenario, err := playtest.Loader("s.yaml", fmt.Sprintf(`
version: 1
set: crowd
tick_rate: %g
duration: 2
level: [{box: {min: [-500, -500, -50], max: [500, 500, 0]}}, {box: {min: [-500, -500, 0], max: [500, -100, 300]}}, {navmesh: auto}]
characters:
  - {name: walker, start: [-150, -50, 90.15], inputs: [{at: 0, move: [1, -0.1, 0]}]}
  - {name: idler, start: [0, -25, 90.15]}
expect: [{no_finding: merge}]`, hz)).LoadScenario("s.yaml")
		playtest.Must(t, err)
		playtest.Must(t, playtest.Play(t, scenario))
	})
}
