package modes_test

import (
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/internal/soak"
	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// A room full of tumbled boxes has every kind of wedge, overhang and corner.
func TestRubbleNeitherShakesNorHoldsAnyone(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 1))
	between := func(low, high float64) float64 { return geom.Lerp(low, high, dice.Float64()) }
	pieces := []world.Piece{box(v(-600, -600, 0), v(600, 600, 3000))}
	for range 60 {
		half := v(between(2, 70), between(2, 70), between(2, 70))
		piece := box(half.Neg(), half)
		piece.Pose.Position = v(between(-600, 600), between(-600, 600), between(-30, 130))
		piece.Pose.Rotation = geom.AxisAngle(v(between(-1, 1), between(-1, 1), between(-3, 3)), between(0, 360))
		pieces = append(pieces, piece)
	}
	room, err := world.New(pieces...)
	if err != nil {
		t.Fatal(err)
	}
	report, err := soak.Run(t.Context(), soak.Options{
		World: room, Set: cmc(t, ""), Starts: []mover.Spawn{at(0, 0, 400)}, Ticks: 150_000, TickRate: 60, Seed: 1, Workers: 1, Ignore: []detect.Kind{detect.Pit},
	})
	if err != nil || len(report.Findings) > 0 || report.Area < 50 {
		t.Error(report, err)
	}
}

func TestTheCornerOfAWallAndAForbiddenLedgeIsAPlaceToRest(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, "can_walk_off_ledges: false"), hz, at(0, 0, standing), box(v(-500, -500, -900), v(200, 900, 0)), wall(t, v(-500, 400, 0), v(500, 200, 0)))
		s.Head(50)
		staysGrounded(t, s, 3)
		holdsStill(t, s, 1)
	})
}

func TestARidgeBesideAWallIsWalkedDown(t *testing.T) {
	a, b := v(0, 0, 0), v(1000, 0, 800)
	ridge := meshOf(t, []geom.Triangle{{a, b, v(1000, 700, 0)}, {a, b, v(1000, -700, 0)}})
	atEveryRate(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, at(800, 0, 745), floor(), ridge, wall(t, v(-900, 34.2, 0), v(1000, 34.2, 0)))
		s.Wait(0.5)
		if s.Head(130); s.Wait(4).Position().X > 0 {
			t.Errorf("stuck at %v", s.Position())
		}
	})
}
