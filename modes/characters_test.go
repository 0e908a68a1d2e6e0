package modes_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
)

func join(t *testing.T, s *movertest.Scene, set *mover.Set, spawn mover.Spawn) *mover.Component {
	t.Helper()
	other, err := s.Sim.Join(set, spawn)
	if err != nil {
		t.Fatal(err)
	}
	return other
}

func TestTwoCharactersPushingHeadOnComeToRest(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		set := plain(t, "")
		s := movertest.Start(t, set, hz, at(-300, 0, standing), floor())
		other := join(t, s, set, at(307, 0, standing))
		s.Head(0)
		other.Move(mgl64.Vec3{-1, 0, 0})
		for range s.Run(1) {
			if apart := other.Position().X() - s.Position().X(); apart < 68-1e-6 {
				t.Fatalf("only %g cm apart", apart)
			}
		}
		holdsStill(t, s, 2)
		near(t, "distance apart", other.Position().X()-s.Position().X(), 68, 0.5)
	})
}

func TestACharacterStandsOnAnotherAndIsCarried(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, at(5, 0, 400), floor())
		below := join(t, s, plain(t, "max_walk_speed: 150"), at(0, 0, standing))
		if id, ok := mover.CharacterOf(s.Wait(1).Floor().Body); !ok || id != below.ID() {
			t.Fatalf("%s at %v", s.Mode(), s.Position())
		}
		below.Move(mgl64.Vec3{1, 0, 0})
		s.Wait(2)
		below.Move(mgl64.Vec3{})
		near(t, "distance from the carrier", s.Wait(1).Position().X-below.Position().X(), 5, 0.1)
		near(t, "distance carried", below.Position().X(), 297, 5)
	})
}

func TestLayersSayWhoBlocksWhom(t *testing.T) {
	for settings, blocks := range map[string]bool{"": true, "collides_with_characters: false": false, "collision_mask: 2": false, "collision_layers: 3": true} {
		s := movertest.Start(t, plain(t, settings), 60, at(-300, 0, standing), floor())
		join(t, s, plain(t, ""), at(0, 0, standing))
		s.Head(0)
		if x := s.Wait(2).Position().X; x < 0 != blocks {
			t.Errorf("%q: ended at x=%g", settings, x)
		}
	}
}

func TestCharactersThatJoinOnOneSpotPart(t *testing.T) {
	set := plain(t, "")
	s := movertest.Start(t, set, 60, at(0, 0, standing), floor())
	for range 11 {
		join(t, s, set, at(0, 0, standing))
	}
	s.Wait(3)
	closest := math.Inf(1)
	for a := range s.Sim.Characters() {
		for b := range s.Sim.Characters() {
			if a != b {
				closest = min(closest, a.Position().Sub(b.Position()).Len())
			}
		}
	}
	if closest < 67.9 {
		t.Errorf("two are %g cm apart", closest)
	}
	holdsStill(t, s, 1)
}
