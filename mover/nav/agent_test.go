package nav_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/alloctest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

func field() *world.World { return level(sheet(-2000, -2000, 0, 2000, 2000, 0)) }

func kinds(events []mover.Event) (list []string) {
	for _, e := range events {
		list = append(list, string(e.Kind)+":"+e.Detail)
	}
	return list
}

func (s *scene) expect(seconds float64, want ...string) {
	s.Helper()
	if got := kinds(s.run(seconds)); !slices.Equal(got, want) {
		s.Errorf("events %q, want %q", got, want)
	}
}

func TestALoneAgentLosesLittleTimeAndStopsAtItsGoal(t *testing.T) {
	w := level(house())
	mesh := nav.Of(w)
	next, _ := randomSpots(mesh, 5)
	for i := range 240 {
		s := newScene(t, w, []mover.ModeName{navWalking, mover.Walking}[i%2])
		s.hz = []int{20, 60, 144}[i%3]
		from, to := next(), next()
		c, path := s.send(from.Position.Add(geom.V(0, 0, 10)), to.Position), mesh.Path(from, to)
		s.expect(1.15*length(path)/600+0.15*float64(len(path))+0.6, "arrived:")
		s.expect(0.5)
		if off := length([]geom.Vec3{c.State().Feet(), to.Position}); off > 25 || c.Velocity().Len() > 0 {
			t.Fatalf("%s at %d Hz along %.0f: ends %g cm off at %v cm/s", c.Mode(), s.hz, path, off, c.Velocity())
		}
	}
}

func TestAPathLongerThanAnAgentKeepsIsFollowedToItsEnd(t *testing.T) {
	maze := hall(800)
	for i := range 14 {
		x, y := 300*float64(i)-2000, 300*float64(i%2)-400
		maze = append(maze, box(x, y, 0, x+40, y+500, 200)...)
	}
	newScene(t, level(maze), navWalking).travel([]leg{{geom.V(-2400, 0, 0), geom.V(2400, 0, 0)}}, false)
}

// meet sends two agents head-on, and returns how far each strays and how near they come.
func meet(t *testing.T, solid bool, tune func(a, b *nav.Agent)) (strayA, strayB, gap float64) {
	s := newScene(t, field(), navWalking)
	s.set = newSet(navWalking, solid)
	west, east := geom.V(-900, 0, 0), geom.V(900, 0, 0)
	a, b := s.send(west, east), s.send(east, west)
	tune(s.Agent(a), s.Agent(b))
	arrived, gap := 0, math.Inf(1)
	for range 220 { // 195 would do alone
		arrived += len(s.tick())
		strayA, strayB, gap = max(strayA, math.Abs(a.Position().Y())), max(strayB, math.Abs(b.Position().Y())), min(gap, a.Position().Sub(b.Position()).Len())
	}
	if arrived != 2 || s.hits > 0 {
		t.Errorf("%d arrived, after %d bumps", arrived, s.hits)
	}
	return strayA, strayB, gap
}

func TestWeightsAndGroupsSayWhoStepsAside(t *testing.T) {
	if a, b, _ := meet(t, true, func(_, _ *nav.Agent) {}); math.Abs(a-b) > 1 || a < 34 || a > 60 {
		t.Errorf("equals stray %g and %g cm", a, b)
	}
	if a, b, _ := meet(t, true, func(a, _ *nav.Agent) { a.Weight = 9 }); b < 3*a || a == 0 {
		t.Errorf("the heavy one strays %g cm, the light one %g", a, b)
	}
	if a, _, gap := meet(t, false, func(a, b *nav.Agent) { a.Ignores, b.Groups = 6, 2 }); a != 0 || gap < 68 {
		t.Errorf("one that ignores the other strays %g cm, and they come within %g", a, gap)
	}
	if a, b, gap := meet(t, false, func(a, b *nav.Agent) { a.Ignores, b.Ignores = 1, 1 }); a+b != 0 || gap > 20 {
		t.Errorf("two that ignore each other stray %g and %g cm, and come within %g", a, b, gap)
	}
}

func TestAgentsGoRoundPlayersButNotOtherStoreys(t *testing.T) {
	for z, strays := range map[float64]bool{0: true, 300: false} {
		s := newScene(t, level(hall(800), sheet(-200, -200, 300, 200, 200, 300)), navWalking)
		player, c := s.join(geom.V(0, 0, z)), s.send(geom.V(-900, 0, 0), geom.V(900, 0, 0))
		s.expect(1.6)
		if got := c.Position().Y() != 0; got != strays {
			t.Errorf("with a player at height %g, the agent is at %v", z, c.Position())
		}
		if s.expect(2.2, "arrived:"); s.hits > 0 || player.Position().X() != 0 {
			t.Errorf("%d bumps; the player is at %v", s.hits, player.Position())
		}
	}
}

func doorway() *world.World {
	return level(hall(800), box(-50, 60, 0, 50, 400, 300), box(-50, -400, 0, 50, -60, 300))
}

func TestAnIdleAgentClearsADoorwayAndGoesBack(t *testing.T) {
	s := newScene(t, doorway(), navWalking)
	guard := s.join(geom.Vec3{})
	s.Agent(guard)
	s.send(geom.V(-600, 0, 0), geom.V(1200, 0, 0))
	if s.expect(9, "arrived:"); guard.State().Feet().Len() > 10 {
		t.Errorf("the guard ends at %v", guard.Position())
	}
}

func TestBeingBlockedIsReportedOnceAndTheRouteGoesOn(t *testing.T) {
	s := newScene(t, doorway(), navWalking)
	player := s.join(geom.Vec3{})
	s.send(geom.V(-600, 0, 0), geom.V(600, 0, 0))
	s.expect(3)
	s.expect(7, "stuck:blocked")
	player.Leave()
	s.expect(3, "arrived:")
}

func TestAGoalOutOfReachIsApproachedThenReported(t *testing.T) {
	for _, goal := range []geom.Vec3{{X: 900}, {X: 1e6, Z: 1e4}} {
		s := newScene(t, level(hall(800), box(0, -400, 0, 20, 400, 300)), navWalking)
		c := s.send(geom.V(-900, 0, 0), goal)
		s.expect(6, "stuck:no path")
		if _, active := s.Agent(c).Goal(); active || c.Position().X() < -80 {
			t.Errorf("bound for %v, it is at %v; under way: %v", goal, c.Position(), active)
		}
		if s.Agent(c).GoTo(mgl64.Vec3{math.NaN()}) == nil {
			t.Error("went to NaN")
		}
	}
}

func TestAnAgentRecoversFromALaunchATeleportAndAMovingGoal(t *testing.T) {
	s := newScene(t, doorway(), navWalking)
	c := s.send(geom.V(-2000, 300, 0), geom.V(2000, 300, 90))
	s.expect(0.5)
	c.Launch(mgl64.Vec3{0, -300, 900})
	s.expect(4)
	c.Teleport(mgl64.Vec3{-2400, -300, 95})
	s.expect(9, "arrived:")
	for i := range 360 {
		if err := s.Agent(c).GoTo(mgl64.Vec3{-1000 - float64(i), 300, 0}); err != nil || len(s.tick()) > 0 {
			break
		}
	}
	if _, active := s.Agent(c).Goal(); active || c.Position().X() > -1000 {
		t.Errorf("the chase ends at %v", c.Position())
	}
	c.Teleport(mgl64.Vec3{0, 5000, 95})
	if err := s.Agent(c).GoTo(mgl64.Vec3{}); err != nil {
		t.Fatal(err)
	}
	s.expect(5, "stuck:off the navmesh")
}

func TestAHeapSentToOnePointAllArriveAndSettle(t *testing.T) {
	for _, n := range []int{8, 20} {
		s := newScene(t, field(), navWalking)
		for range n {
			s.send(geom.V(-900, 0, 0), geom.V(900, 0, 0))
		}
		if events := kinds(s.run(40)); len(slices.DeleteFunc(events, func(k string) bool { return k != "arrived:" })) != n {
			t.Errorf("%d agents' events: %v", n, events)
		}
		for c := range s.sim.Characters() {
			if c.Velocity().Len() > 1 || c.State().Feet().Distance(geom.V(900, 0, 0)) > 400 {
				t.Errorf("agent %d of %d is at %.0f, going %.0f", c.ID(), n, c.Position(), c.Velocity())
			}
		}
	}
}

func TestPaceSettingsStopAndRelease(t *testing.T) {
	s := newScene(t, field(), navWalking)
	c := s.send(geom.V(-1900, 0, 0), geom.V(1900, 0, 0))
	speedIs := func(want float64) {
		t.Helper()
		if s.expect(1); math.Abs(c.Velocity().Len()-want) > 3 {
			t.Errorf("speed %g, want %g", c.Velocity().Len(), want)
		}
	}
	s.Agent(c).Pace = 0.5
	speedIs(300)
	if err := c.Override("max_walk_speed", 1000); err != nil {
		t.Fatal(err)
	}
	speedIs(500)
	s.Agent(c).Stop()
	speedIs(0)
	s.Release(c)
	c.Move(mgl64.Vec3{0, 1, 0})
	speedIs(1000)
}

func TestSteeringAllocatesNothingAndRepeats(t *testing.T) {
	w := level(house())
	run := func() (hash uint64) {
		var s *scene
		allocs := alloctest.Count(func() func() {
			next, _ := randomSpots(nav.Of(w), 6)
			s = newScene(t, w, navWalking)
			for _, j := range scattered(next, 40) {
				s.send(j.from, j.to)
			}
			s.run(0.1)
			goals := scattered(next, 40)
			return func() {
				for range 300 {
					for _, e := range s.Steer() {
						_ = s.Agent(s.sim.Character(e.Character)).GoTo(goals[int(e.Tick)%len(goals)].to.MGL())
					}
					_ = s.sim.Advance(mover.Second / 60)
				}
			}
		})
		if allocs > 0 {
			t.Errorf("%g allocations in 300 ticks", allocs)
		}
		for c := range s.sim.Characters() {
			hash = hash*31 + c.Hash()
		}
		return hash
	}
	if first, second := run(), run(); first != second {
		t.Errorf("%x, then %x", first, second)
	}
}

func TestAWalkerGetsRoundACrateThatTheNavmeshLacks(t *testing.T) {
	s := newScene(t, field(), mover.Walking)
	s.sim.Edit(world.Edit{Add: &world.Piece{Mesh: must(world.NewMesh(box(0, -60, 0, 120, 60, 120), nil))}})
	s.send(geom.V(-500, 0, 0), geom.V(500, 0, 0))
	s.expect(6, "arrived:")
}
