package abilities_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const traversalSet = "{extends: [third_person, traversal]}"

func loadSet(t *testing.T, text string) *mover.Set {
	t.Helper()
	set, err := playtest.Loader("hero.yaml", text).LoadSet("hero.yaml")
	playtest.Must(t, err)
	return set
}

// approach is a try at a wall whose front is at x = 0.
type approach struct {
	height, depth, angle float64
	running, pit         bool // with a pit, the floor behind is 4 m down
}

func approaches(heights, depths, angles []float64) (all []approach) {
	for _, height := range heights {
		for _, depth := range depths {
			for _, angle := range angles {
				for i := range 4 {
					all = append(all, approach{height, depth, angle, i&1 != 0, i&2 != 0})
				}
			}
		}
	}
	return all
}

// outcome returns the move that is right, and the height at which the feet end.
func (a approach) outcome() (move string, floor float64) {
	switch {
	case a.height < 50 || a.height > 275 || math.Abs(a.angle) > 60:
		return "", 0
	case a.depth > 60:
		return "mantle", a.height
	case a.pit:
		return "vault", -400
	}
	return "hurdle", 0
}

// scenario runs up for a second, or stands near, and then jumps and lets go of the stick.
func (a approach) scenario(t *testing.T, hz float64) *defs.Scenario {
	sin, cos := geom.SinCos(a.angle)
	away, move, behind := 20.0, "[0, 0, 0]", 0
	if a.running {
		away, move = 440+150, fmt.Sprintf("[%g, %g, 0]", cos, sin)
	}
	if a.pit {
		behind = -400
	}
	expect := `{always: "mode != 'traversing'"}`
	if name, _ := a.outcome(); name != "" {
		expect = `{eventually: "happened('` + name + `')"}`
	}
	s, err := playtest.Loader("try.yaml", fmt.Sprintf(`
set: %s
tick_rate: %g
duration: 4
start: {position: [%g, 0, 98.15], yaw: %g}
level:
  - {box: {min: [-3000, -3000, -500], max: [0, 3000, 0]}}
  - {box: {min: [0, -3000, -500], max: [%g, 3000, %g]}}
  - {box: {min: [%[5]g, -3000, -500], max: [3000, 3000, %[7]d]}}
inputs: [{at: 0, move: %s}, {at: 1, tap: [jump]}, {at: 1.1, move: [0, 0, 0]}]
expect: [%s]`,
		traversalSet, hz, -42-away*cos, a.angle, a.depth, a.height, behind, move, expect)).LoadScenario("try.yaml")
	playtest.Must(t, err)
	return s
}

func customEvents(scene *movertest.Scene) string {
	var names []string
	for _, e := range scene.Seen(mover.EventCustom) {
		names = append(names, e.Name)
	}
	return strings.Join(names, " ")
}

// playScene plays a scenario's inputs in a scene, which fails on any overlap. It counts the
// hits on walls, and finds the top speed, while traversing.
func playScene(t *testing.T, s *defs.Scenario, hz float64) (scene *movertest.Scene, hits int, fastest float64) {
	t.Helper()
	var pieces []world.Piece
	for _, piece := range s.Level.NewWorld().Pieces(0) {
		pieces = append(pieces, piece)
	}
	hero := s.Characters[0]
	scene = movertest.Start(t, hero.Design.Set, hz, hero.Spawn, pieces...)
	for tick := range s.Ticks {
		cue := hero.At(tick)
		scene.SetInput(cue.Input)
		for _, trigger := range cue.Triggers {
			if cue.Tick == tick {
				playtest.Must(t, scene.Trigger(trigger.Action, trigger.Args))
			}
		}
		before := len(scene.Seen(mover.EventHit))
		if scene.Step(); scene.Mode() == "traversing" {
			hits, fastest = hits+len(scene.Seen(mover.EventHit))-before, max(fastest, scene.State().Velocity().Len())
		}
	}
	return scene, hits, fastest
}

func sweep() (all []approach, rates []float64) {
	if os.Getenv("FOOTWORK_LONG") != "" {
		return approaches([]float64{48, 50, 60, 75, 100, 125, 150, 175, 200, 225, 250, 275, 277, 320}, []float64{1, 10, 30, 60, 61, 80, 149, 400},
			[]float64{0, 15, -30, 45, -60, 70}), []float64{20, 60, 240}
	}
	return approaches([]float64{48, 50, 120, 275, 277}, []float64{2, 60, 61, 300}, []float64{0, -35, 60, 70}), []float64{20, 60}
}

func TestTraversalPicksTheRightMoveAndNeverOverlaps(t *testing.T) {
	all, rates := sweep()
	for _, hz := range rates {
		for _, a := range all {
			scene, hits, fastest := playScene(t, a.scenario(t, hz), hz)
			move, floor := a.outcome()
			feet := scene.State().Feet()
			switch got := customEvents(scene); {
			case got != move:
				t.Errorf("%g Hz, %+v: it does %q, want %q", hz, a, got, move)
			case move == "":
				if len(scene.Seen(mover.EventJumped)) != 1 {
					t.Errorf("%g Hz, %+v: it does not jump instead", hz, a)
				}
			case scene.Mode() != mover.Walking || math.Abs(feet.Z-floor-2.15) > 0.5 || feet.X < 0 || move != "mantle" && feet.X < a.depth:
				t.Errorf("%g Hz, %+v: after the %s it is %s at %.1f", hz, a, move, scene.Mode(), feet)
			case hits > 0 || fastest > 1200 || len(scene.Seen(mover.EventJumped)) > 0:
				t.Errorf("%g Hz, %+v: the %s hits %d times, reaches %.0f cm/s or jumps too", hz, a, move, hits, fastest)
			}
		}
	}
}

func neverCorrected(t *testing.T, what any, s *defs.Scenario, seed int) {
	t.Helper()
	link := netsim.Conditions{RTT: 150 * time.Millisecond, Loss: 0.05}
	for _, backend := range []scenario.Backend{scenario.Rollback, scenario.SavedMoves} {
		result, err := scenario.Play(t.Context(), s, scenario.Options{Backend: backend, Link: link, Seed: uint64(seed)})
		playtest.Must(t, err)
		if result.Corrections != 0 || len(result.Faults) > 0 || result.Failure() != nil {
			t.Errorf("%+v, %s: %d corrections, faults %v, %v", what, backend, result.Corrections, result.Faults, result.Failure())
		}
	}
}

func TestTraversalIsNeverCorrected(t *testing.T) {
	all := approaches([]float64{50, 275}, []float64{30, 300}, []float64{0, 45})
	if os.Getenv("FOOTWORK_LONG") != "" {
		all, _ = sweep()
	}
	for seed, a := range all {
		neverCorrected(t, a, a.scenario(t, 60), seed)
	}
}
