package modes_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	railHeight = 200
	onDeck     = railHeight + 15 + standing // of a capsule on the set platform
)

func rail(points ...geom.Vec3) world.Piece { return world.Piece{Tag: "platform", Line: points} }

// circuit has sharp corners, and climbs.
var circuit = rail(geom.V(0, 0, railHeight), geom.V(700, 0, railHeight), geom.V(700, 600, 400), geom.V(300, 150, railHeight), geom.V(0, 0, railHeight))

var straight = rail(geom.V(0, 0, railHeight), geom.V(5000, 0, railHeight))

func platform(t testing.TB) *mover.Set { return loadSet(t, "{version: 1, extends: platform}") }

// raft is a designer's own mover: a box with a velocity, which turns.
func raft(t testing.TB, size, more string) *mover.Set {
	return loadSet(t, "version: 1\nshape: {box: "+size+"}\nmodes: {sailing: {type: scripted, moves_by: free, "+more+"}}")
}

const (
	deckSize = "{length: 400, width: 300, height: 30}"
	sailing  = `velocity: [150, 40, 0], facing: "rotate(forward, 90)", turn_rate: 40`
)

// spotOn returns where a rider's feet are on a base, and its yaw there.
func spotOn(base, rider *mover.Component) (geom.Vec3, float64) {
	b := base.State()
	return geom.Pose{Position: b.Position(), Rotation: b.Rotation()}.Unapply(rider.State().Feet()), geom.WrapDegrees(rider.State().Yaw() - b.Yaw())
}

// keepSpots fails if any of a stack strays on the one under it.
func keepSpots(t *testing.T, s *movertest.Scene, seconds float64, stack ...*mover.Component) {
	t.Helper()
	spots, yaws := make([]geom.Vec3, len(stack)), make([]float64, len(stack))
	for i := 1; i < len(stack); i++ {
		spots[i], yaws[i] = spotOn(stack[i-1], stack[i])
	}
	for tick := range s.Run(seconds) {
		for i := 1; i < len(stack); i++ {
			if spot, yaw := spotOn(stack[i-1], stack[i]); spot.Distance(spots[i]) > 0.001 || geom.WrapDegrees(yaw-yaws[i]) > 1e-6 || stack[i].Base() != stack[i-1] {
				t.Fatalf("tick %d: level %d is %s at %v and yaw %g on its base, and began at %v and %g", tick, i, stack[i].Mode(), spot, yaw, spots[i], yaws[i])
			}
		}
	}
}

func TestARiderKeepsItsSpotFromItsFirstTick(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for _, set := range []*mover.Set{platform(t), raft(t, deckSize, sailing)} {
			s := movertest.Start(t, plain(t, ""), hz, at(120, 70, onDeck), floor(), circuit)
			base := join(t, s, set, at(0, 0, railHeight))
			beside := join(t, s, plain(t, ""), at(51, 70, onDeck))
			keepSpots(t, s, 12, base, s.Component)
			keepSpots(t, s, 8, base, beside)
			if base.Position().Len() < 300 || base.State().Yaw() == 0 {
				t.Errorf("the base is at %v with yaw %g", base.Position(), base.State().Yaw())
			}
		}
	})
}

func TestThreeLevelsAreCarriedInOneTick(t *testing.T) {
	s := movertest.Start(t, plain(t, ""), 60, at(65, 0, onDeck+250), floor(), circuit)
	middle := join(t, s, plain(t, ""), at(60, 0, onDeck+60))
	base := join(t, s, platform(t), at(0, 0, railHeight))
	crate := join(t, s, cmc(t, "shape: {box: {length: 150, width: 100, height: 40}}"), at(40, 0, railHeight+37.15))
	check(t, middle.Respawn(at(60, 0, onDeck+42.15)))
	check(t, s.Respawn(at(65, 0, onDeck+42.15+178)))
	s.Step()
	keepSpots(t, s, 10, base, crate, middle, s.Component)
}

func TestARidersSpotFollowsPitchAndRoll(t *testing.T) {
	s := movertest.Start(t, plain(t, ""), 60, at(150, 0, onDeck), floor())
	base := join(t, s, raft(t, deckSize, "velocity: [100, 0, 0], settings: {lean_pitch: 15, tilt_rate: 10}"), at(0, 0, railHeight))
	s.Wait(2)
	spot, _ := spotOn(base, s.Component)
	near(t, "the spot along the deck", spot.X, 150, 0.3)
	near(t, "the rider's rise", s.Position().Z()-onDeck, 150*geom.Sin(15), 2)
}

func TestAStraightJumpLandsOnTheSameSpot(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		ferry := raft(t, "{length: 150, width: 100, height: 40}", "velocity: [250, 0, 0]")
		for name, sets := range map[string][]*mover.Set{"platform": {platform(t)}, "own": {ferry}, "crate on a platform": {platform(t), cmc(t, "shape: {box: {length: 150, width: 100, height: 40}}")}} {
			s := movertest.Start(t, plain(t, ""), hz, at(0, 0, onDeck+10+35*float64(len(sets)-1)), floor(), straight)
			var base *mover.Component
			for i, set := range sets {
				base = join(t, s, set, at(0, 0, railHeight+37.15*float64(i)))
			}
			s.Wait(0.5)
			before, _ := spotOn(base, s.Component)
			s.Hold(mover.Jump, true)
			s.Wait(2)
			if after, _ := spotOn(base, s.Component); len(s.Seen(mover.EventLanded)) != 1 || after.Flatten(geom.V(0, 0, 1)).Distance(before.Flatten(geom.V(0, 0, 1))) > 0.1 || s.Base() != base {
				t.Errorf("%s: it jumped from %v and is at %v, after %v", name, before, after, s.Seen(mover.EventLanded))
			}
		}
	})
}

func TestAWallScrapesARiderOffAndItsBaseGoesOn(t *testing.T) {
	for _, set := range []*mover.Set{platform(t), raft(t, deckSize, "velocity: [200, 0, 0]")} {
		s := movertest.Start(t, plain(t, ""), 60, at(0, 0, onDeck), floor(), straight, movertest.Box(geom.V(300, -500, 230), geom.V(320, 500, 600)))
		base := join(t, s, set, at(0, 0, railHeight))
		s.Wait(5)
		near(t, "the base's x", base.Position().X(), 1000, 1e-6)
		if s.Base() != nil || !s.Grounded() {
			t.Errorf("the rider is %s at %v", s.Mode(), s.Position())
		}
	}
}

func TestARiderFollowsACrouchAndIsLeftByABaseThatGoes(t *testing.T) {
	for name, goes := range map[string]func(*mover.Component){
		"teleport": func(c *mover.Component) { c.Teleport(mgl64.Vec3{900, 0, standing}) },
		"respawn":  func(c *mover.Component) { check(t, c.Respawn(at(900, 0, standing))) },
		"leave":    (*mover.Component).Leave,
	} {
		s := movertest.Start(t, plain(t, ""), 60, at(0, 0, standing+178), floor())
		base := join(t, s, plain(t, ""), at(0, 0, standing))
		start := s.Wait(0.2).Position()
		base.Hold(mover.Crouch, true)
		near(t, "the drop in the tick of a crouch", start.Z-s.Step().Position().Z, 56, 1e-6)
		goes(base)
		near(t, name+": the distance from the ground under it", s.Wait(1).Position().Distance(geom.V(0, 0, standing)), 0, 0.3)
	}
}

func TestAShapeThatGrowsLiftsItsRider(t *testing.T) {
	s := movertest.Start(t, plain(t, ""), 60, at(0, 0, standing+42), floor())
	base := join(t, s, cmc(t, "shape: {box: {length: 150, width: 100, height: 40}}\nmodifiers: {tall: {shape: {cylinder: {radius: 60, height: 140}}}}"), at(0, 0, 22.15))
	s.Wait(0.2)
	check(t, base.AddModifier("tall"))
	near(t, "the height of its feet over the base's in that tick", s.Step().Feet().Z-base.State().Feet().Z, 142, 1e-6)
}

func TestAPlatformPushesAsideWhoeverIsInItsWay(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, at(400, 0, standing), floor(), rail(geom.V(0, 0, 80), geom.V(5000, 0, 80)))
		base := join(t, s, platform(t), at(0, 0, 80))
		s.Head(180)
		for range s.Run(3) {
			if gap := s.Position().X() - base.Position().X() - 200 - 34; gap < -1e-6 {
				t.Fatalf("it is %g cm inside the platform", -gap)
			}
		}
		near(t, "the platform's distance from its place", base.Position().Sub(mgl64.Vec3{600, 0, 80}).Len(), 0, 1e-6)
		s.Hold(mover.Jump, true)
		s.Wait(0.6)
		s.Move(mgl64.Vec3{})
		s.Wait(1)
		keepSpots(t, s, 1, base, s.Component)
	})
}

func TestAPlatformPushesARow(t *testing.T) {
	s := movertest.Start(t, plain(t, ""), 60, at(300, 0, standing), floor(), rail(geom.V(0, 0, 80), geom.V(5000, 0, 80)))
	join(t, s, platform(t), at(0, 0, 80))
	join(t, s, plain(t, ""), at(370, 0, standing))
	last := join(t, s, plain(t, ""), at(440, 0, standing))
	near(t, "the first one's x", s.Wait(3).Position().X, 834, 0.2)
	near(t, "the last one's", last.Position().X(), 970, 0.2)
}

func TestAJumpOnALiftIsAsHighAsOnTheGround(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		fast := loadSet(t, "{version: 1, extends: platform, define: {platform_speed: 600}}")
		for _, c := range []struct {
			lift *mover.Set
			way  float64
		}{{fast, 1}, {fast, -1}, {raft(t, deckSize, "velocity: [0, 0, 600]"), 1}} {
			s := movertest.Start(t, plain(t, ""), hz, at(50, 0, onDeck), rail(geom.V(0, 0, railHeight), geom.V(0, 0, 5000*c.way)))
			base := join(t, s, c.lift, at(0, 0, railHeight))
			s.Wait(0.2)
			s.Hold(mover.Jump, true)
			low, high := math.Inf(1), 0.0
			for range s.Run(1.5) {
				spot, _ := spotOn(base, s.Component)
				low, high = min(low, spot.Z-17.15), max(high, spot.Z-17.15)
			}
			near(t, "the lowest that it gets", low, 0, 0.25) // within the gap that a walker keeps
			near(t, "the jump's height", high, 500*500/(2*980.0), 0.1)
			near(t, "the lift's way", base.Position().Z()-railHeight, 1.7*600*c.way, 1e-6)
		}
	})
}

func TestALiftPicksUpAFallerButStopsUnderACeiling(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, at(50, 0, 900), movertest.Box(geom.V(-500, -500, 1200), geom.V(500, 500, 1300)))
		base := join(t, s, raft(t, deckSize, "velocity: [0, 0, 600]"), at(0, 0, railHeight))
		s.Wait(1)
		near(t, "the lift's height", base.Position().Z(), railHeight+600, 1e-6)
		keepSpots(t, s, 0.1, base, s.Component)
		if s.Wait(1); s.Position().Z() > 1200-88 || s.Position().Z() < base.Position().Z() {
			t.Errorf("the rider is at %v, and the lift at %v", s.Position(), base.Position())
		}
	})
}

func TestAWalkerStepsOntoALowDeck(t *testing.T) {
	for size, boards := range map[string]bool{deckSize: true, "{length: 400, width: 300, height: 60}": false, "{length: 400, width: 60, height: 30}": false} {
		s := movertest.Start(t, plain(t, "max_walk_speed: 200"), 60, at(-400, 0, standing), floor())
		base := join(t, s, raft(t, size, "velocity: [0, 0, 0]"), at(0, 0, 16))
		if s.Head(0); s.Wait(2).Grounded() && (s.Base() == base) != boards {
			t.Errorf("by a box of %s it is at %v", size, s.Position())
		}
	}
}

func TestARiderWithinAStepOfTheGroundIsCarriedFromItsFirstTick(t *testing.T) {
	s := movertest.Start(t, plain(t, ""), 60, at(50, 0, 31+standing), floor())
	keepSpots(t, s, 0.5, join(t, s, raft(t, deckSize, sailing), at(0, 0, 16)), s.Component)
}

func TestASpiderKeepsItsSpot(t *testing.T) {
	s := movertest.Start(t, loadSet(t, "{version: 1, extends: spider}"), 20, at(60, 40, railHeight+57.15), circuit)
	keepSpots(t, s, 8, join(t, s, platform(t), at(0, 0, railHeight)), s.Component)
}

func TestAWalkerStepsOntoALowPlatform(t *testing.T) {
	s := movertest.Start(t, plain(t, "max_walk_speed: 200"), 60, at(-400, 0, standing), floor())
	base := join(t, s, platform(t), at(0, 0, 16))
	if s.Head(0); s.Wait(2).Grounded() && s.Base() != base {
		t.Errorf("it is at %v", s.Position())
	}
	s.Move(mgl64.Vec3{})
	s.Wait(0.5)
	base.Move(mgl64.Vec3{0, 1, 0})
	keepSpots(t, s, 2, base, s.Component)
	near(t, "the way that the stick took the platform", base.Position().Y(), 375, 2)
}

func TestAPlatformGoesToAndFroOrRoundALoop(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		corner := []geom.Vec3{geom.V(0, 0, 100), geom.V(400, 0, 100), geom.V(400, 400, 100)}
		for _, c := range []struct {
			line []geom.Vec3
			at   map[int]geom.Vec3 // by second
		}{
			{corner, map[int]geom.Vec3{3: geom.V(400, 200, 100), 5: corner[2], 8: geom.V(200, 0, 100), 10: corner[0], 11: geom.V(200, 0, 100)}},
			{append(corner, geom.V(0, 400, 100), corner[0]), map[int]geom.Vec3{5: geom.V(200, 400, 100), 9: geom.V(200, 0, 100)}},
			{[]geom.Vec3{corner[0], corner[1], corner[2], corner[1], corner[0]}, map[int]geom.Vec3{3: geom.V(400, 200, 100), 4: corner[2], 7: geom.V(200, 0, 100), 10: corner[1]}},
		} {
			s := movertest.Start(t, platform(t), hz, at(0, 0, 100), world.Piece{Line: c.line})
			for second := 1; second <= 11; second++ {
				if got := s.Wait(1).Position(); !c.at[second].IsZero() && got.Distance(c.at[second]) > 1e-3 {
					t.Errorf("after %d s it is at %v, want %v", second, got, c.at[second])
				}
			}
		}
	})
}

func TestAModeHoldsOnToACharacter(t *testing.T) {
	set := cmc(t, `
probes: {side: {toward: forward, reach: 30, characters: true}}
modes: {clinging: {type: scripted, moves_by: free, moves_with: side, velocity: [0, 0, 0]}}
transitions:
  cling: {from: falling, to: clinging, when: "side.character && !input.crouch"}
  drop: {from: clinging, to: falling, when: input.crouch}`)
	s := movertest.Start(t, set, 60, mover.Spawn{Position: mgl64.Vec3{245, 0, 500}, Yaw: 180, Mode: mover.Falling}, floor())
	base := join(t, s, raft(t, "{length: 400, width: 300, height: 300}", sailing), at(0, 0, 500))
	s.Wait(0.1)
	keepSpots(t, s, 3, base, s.Component)
	near(t, "the base's x", base.Position().X(), 465, 1e-6)
	was := s.Position()
	moved := s.Step().Position().MGL().Sub(was)
	s.Hold(mover.Crouch, true)
	near(t, "the error in the velocity that it leaves with", s.Step().Velocity().Flatten(geom.V(0, 0, 1)).MGL().Sub(moved.Mul(60)).Len(), 0, 3)
}

func TestAPredictionRidesAlong(t *testing.T) {
	for _, set := range []*mover.Set{platform(t), raft(t, deckSize, sailing)} {
		s := movertest.Start(t, plain(t, ""), 60, at(120, 70, onDeck), floor(), circuit)
		join(t, s, set, at(0, 0, railHeight))
		s.Wait(3)
		samples := make([]mover.Sample, 90)
		check(t, s.Predict(mover.Input{Buttons: mover.Jump}, mover.Second/60, samples))
		s.Hold(mover.Jump, true)
		for tick, state := range s.Run(1.5) {
			if d, differs := s.Set().Diff(&samples[tick-1].State, state); differs {
				t.Fatalf("tick %d: %+v", tick, d)
			}
		}
	}
}

func TestAJumperIsNoLiftForItsOwnKind(t *testing.T) {
	set := cmc(t, "shape: {box: {length: 80, width: 60, height: 170}}")
	jumper := mover.Spawn{Position: mgl64.Vec3{9, -54, 89}, Velocity: mgl64.Vec3{0, 8, 420}, Mode: mover.Falling}
	faller := mover.Spawn{Position: mgl64.Vec3{0, 0, 302}, Velocity: mgl64.Vec3{0, 0, -413}, Mode: mover.Falling}
	s := movertest.Start(t, set, 20, faller, floor(), box(v(-500, 30.1, 0), v(500, 100, 900)))
	join(t, s, set, jumper)
	if s.Wait(1); len(s.Seen(mover.EventCrushed)) > 0 {
		t.Error("it was crushed against the wall")
	}
}
