package modes_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func TestAJumpReportsItsApexExactlyAndItsEventsInOrder(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, cmc(t, ""), hz, at(0, 0, standing), floor())
		s.Tap(mover.Jump)
		var kinds string
		for range s.Run(2) {
			for _, e := range s.Events() {
				kinds += string(e.Kind) + " "
			}
		}
		if want := "jumped mode_changed apex landed mode_changed "; kinds != want {
			t.Errorf("events are %q, want %q", kinds, want)
		}
		near(t, "apex", s.Seen(mover.EventApex)[0].Point.Z-standing, 90, 1e-6)
	})
}

func TestACeilingEndsAJumpHeldOrNot(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, held := range []bool{true, false} {
			s := movertest.Start(t, plain(t, "jump_max_hold_time: 0.5"), hz, at(0, 0, standing), floor(), profile(-500, 200, 500, 200))
			s.Tap(mover.Jump)
			s.Hold(mover.Jump, held)
			for _, state := range s.Run(0.32) {
				if len(s.Seen(mover.EventHit)) > 0 && state.Velocity().Z > 0 {
					t.Fatalf("still rising at %g", state.Velocity().Z)
				}
			}
			if !s.Grounded() || len(s.Seen(mover.EventHit)) != 1 {
				t.Errorf("held %v: %s at %v after %d hits", held, s.Mode(), s.Position(), len(s.Seen(mover.EventHit)))
			}
		}
	})
}

func TestHoldingAndCuttingShapeAJump(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		height := func(settings string, hold float64) float64 {
			s := movertest.Start(t, plain(t, settings), hz, at(0, 0, standing), floor())
			s.Hold(mover.Jump, true)
			top := highestFeet(s, hold)
			s.Hold(mover.Jump, false)
			return max(top, highestFeet(s, 2)) - 2.15
		}
		near(t, "held", height("jump_max_hold_time: 0.3, apply_gravity_while_jumping: false", 1), 127.55+150, 0.2)
		near(t, "held briefly", height("jump_max_hold_time: 0.3, apply_gravity_while_jumping: false", 0.1), 127.55+50, 0.2)
		near(t, "held under gravity", height("jump_max_hold_time: 0.3", 1), 127.55+150, 700/hz)
		near(t, "cut", height("jump_cut_multiplier: 0.5", 0.1), 45.1+201*201/1960.0, 0.2)
		near(t, "not cut", height("jump_cut_multiplier: 0.5", 1), 127.55, 0.2)
	})
}

func TestJumpsAreCountedAndAFallUsesTheFirst(t *testing.T) {
	for _, scene := range []struct {
		settings string
		walkOff  bool
		jumps    int
	}{
		{"", false, 1}, {"", true, 0}, {"jump_max_count: 0", false, 0}, {"jump_max_count: 3", false, 3}, {"jump_max_count: 3", true, 2},
		{"coyote_time: 0.2", true, 1}, {"coyote_time: 0.05", true, 0}, {"coyote_time: 0.2", false, 1}, {"coyote_time: 0.2, jump_max_count: 2", true, 2},
	} {
		s := movertest.Start(t, plain(t, scene.settings), 60, at(0, 0, standing), box(v(-100, -100, -20), v(100, 100, 0)))
		if s.Head(0); scene.walkOff {
			for s.Step().Grounded() {
				continue
			}
			s.Wait(0.1)
		}
		for range 5 {
			s.Tap(mover.Jump)
			s.Wait(0.05)
		}
		if jumps := len(s.Seen(mover.EventJumped)); jumps != scene.jumps {
			t.Errorf("%+v: jumped %d times", scene, jumps)
		}
	}
}

func TestAVolumeHasItsOwnTerminalVelocity(t *testing.T) {
	updraught := world.Piece{Region: &world.Region{Box: geom.Box{Min: v(-500, -500, -90000), Max: v(500, 500, -20000)}, TerminalVelocity: 300}}
	s := movertest.Start(t, plain(t, ""), 60, at(0, 0, 0), updraught)
	near(t, "speed outside", s.Wait(5).Velocity().Z, -4000, 1e-9)
	near(t, "speed inside", s.Wait(5).Velocity().Z, -300, 1e-9)
}

func TestLaunchesTeleportsAndNoneDoWhatTheySay(t *testing.T) {
	s := movertest.Start(t, plain(t, ""), 60, at(0, 0, standing), floor(), box(v(1000, -900, 0), v(3000, 900, 2000)))
	s.Launch(mgl64.Vec3{0, 100, 700})
	near(t, "height of a launch", highestFeet(s, 2)-2.15, 250, 0.1)
	s.SetVelocity(mgl64.Vec3{0, 0, 700})
	near(t, "height of a set velocity", highestFeet(s, 2)-2.15, 250, 0.1)
	s.Teleport(mgl64.Vec3{990, 0, standing})
	near(t, "the free spot", s.Step().Position().X, 966, 0.2)
	s.Teleport(mgl64.Vec3{2000, 0, 1000})
	if s.Step(); len(s.Seen(mover.EventTeleportRefused)) != 1 {
		t.Errorf("teleported into a solid, to %v", s.Position())
	}
	s.Teleport(mgl64.Vec3{0, 0, 1000})
	if err := s.SetMode("none"); err != nil {
		t.Fatal(err)
	}
	s.Head(0)
	near(t, "distance moved in none", s.Wait(1).Position().Distance(v(0, 0, 1000)), 0, 0)
}

func TestAFlyerNeverLandsAndTakesSteps(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		spawn := at(0, 0, 300)
		spawn.Mode = "flying"
		s := movertest.Start(t, plain(t, ""), hz, spawn, floor(), stairs(1, 38, 0))
		near(t, "height with no input", s.Wait(1).Position().Z, 300, 0)
		s.Move(mgl64.Vec3{0, 0, -1})
		near(t, "height on the floor", s.Wait(2).Feet().Z, 0, margin)
		s.Head(0)
		if s.Wait(2); s.Mode() != "flying" || s.Position().X() < 1000 {
			t.Errorf("%s at %v", s.Mode(), s.Position())
		}
		near(t, "top speed", s.Velocity().Len(), 600, 1e-6)
	})
}

func pool(t *testing.T, hz float64, settings string, spawn mover.Spawn) *movertest.Scene {
	return movertest.Start(t, plain(t, settings), hz, spawn, profile(-9000, -900, 600, -900, 600, 20, 9000, 20), water(v(-9000, -9000, -900), v(600, 9000, 0)))
}

func TestWaterIsEnteredAtTheWaterlineAndBuoysUp(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := pool(t, hz, "", at(0, 0, 100))
		for s.Step(); s.Mode() != mover.Swimming; s.Step() {
			continue
		}
		near(t, "speed on entry", s.Velocity().Z(), -442.7, 500/hz)

		s = pool(t, hz, "", at(0, 0, -400))
		near(t, "height when neutral", s.Wait(3).Position().Z, -400, 1e-9)
		s.Head(180)
		near(t, "top speed", s.Wait(1).Velocity().Len(), 300, 1e-6)

		near(t, "height with no buoyancy", pool(t, hz, "buoyancy: 0", at(0, 0, -400)).Wait(3).Feet().Z, -900, margin)
		near(t, "height afloat", pool(t, hz, "buoyancy: 1.25, fluid_friction: 4", at(0, 0, -400)).Wait(30).Position().Z, -0.3*176, 0.5)
	})
}

func TestASwimmerHopsOutOnlyWhenLookingUpAtABank(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for pitch, want := range map[float64]mover.ModeName{30: mover.Walking, 0: mover.Swimming} {
			s := pool(t, hz, "", at(300, 0, -200))
			s.Look(0, pitch)
			s.Move(mgl64.Vec3{0.8, 0, 0.6})
			if s.Wait(6); s.Mode() != want {
				t.Errorf("pitch %g: %s at %v", pitch, s.Mode(), s.Position())
			}
		}
	})
}

func TestABeachIsWadedIntoAndOutOf(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, onSlope(t, 20), slope(20), water(v(-9000, -9000, -9000), v(0, 9000, 0)))
		s.Head(180)
		s.Wait(2)
		s.Head(0)
		s.Wait(5)
		var modes string
		for _, e := range s.Seen(mover.EventModeChanged) {
			modes += e.Name + " "
		}
		if modes != "swimming falling walking " || s.Position().X() < 0 {
			t.Errorf("went through %q to %v", modes, s.Position())
		}
	})
}

func TestAJumpIsNotCutAfterAnotherModeHasComeBetween(t *testing.T) {
	s := movertest.Start(t, plain(t, "jump_cut_multiplier: 0"), 60, at(0, 0, standing), floor())
	s.Hold(mover.Jump, true)
	for _, mode := range []mover.ModeName{"flying", mover.Falling} {
		s.Step()
		if err := s.SetMode(mode); err != nil {
			t.Fatal(err)
		}
	}
	s.Hold(mover.Jump, false)
	near(t, "upward speed", s.Step().Velocity().Z, 465, 5)
}

func TestASwimmerKeepsItsSpeedUpSunkenStairs(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), floor(), stairs(10, 20, 40), water(v(-900, -900, 0), v(9000, 900, 900)))
		s.Head(0)
		s.Wait(0.3)
		for _, state := range s.Run(2) {
			near(t, "speed", state.Velocity().X, 300, 1)
		}
		near(t, "height", s.State().Feet().Z, 200, margin)
	})
}
