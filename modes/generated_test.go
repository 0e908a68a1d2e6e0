package modes_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// generated is a scene that should end in the same place at any tick rate.
type generated struct {
	set    string
	pieces []world.Piece
	start  mover.Spawn
	play   func(s *movertest.Scene) // its waits are whole ticks at 20 Hz
	within float64                  // cm
}

type random struct{ *rand.Rand }

func (d random) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// terrain is a row of treads, slopes and steps along X, for a character of some size.
func (d random) terrain(size float64) world.Piece {
	x, z := 150.0, 0.0
	xz := []float64{-9000, 0, x * size, 0}
	for range 40 {
		run := d.between(25, 200)
		if d.IntN(3) == 0 {
			z += run * geom.Tan(d.between(-30, 30))
		} else {
			z += d.between(-25, 25)
			xz = append(xz, x*size, z*size)
		}
		x += run
		xz = append(xz, x*size, z*size)
	}
	return profile(append(xz, 20000, z*size)...)
}

func runFor(yaw, seconds float64) func(*movertest.Scene) {
	return func(s *movertest.Scene) {
		s.Head(yaw)
		s.Wait(seconds)
		s.Move(mgl64.Vec3{})
		s.Wait(2)
	}
}

var generators = map[string]func(d random) generated{
	"a dash over stairs": func(d random) generated {
		steps, rise, tread := 3+d.IntN(10), d.between(8, 35), d.between(30, 60)
		g := generated{pieces: []world.Piece{floor(), stairs(steps, rise, tread)}, start: at(d.between(0, 100), 0, standing), within: 10}
		sin, cos := geom.SinCos(d.between(-40, 40))
		speed := d.between(800, 5000)
		if d.IntN(2) == 0 {
			g.start, speed = at(300+float64(steps)*tread, 0, standing+float64(steps)*rise), -speed
		}
		g.set = fmt.Sprintf("actions: {dash: {do: [{layer: {type: linear_velocity, velocity: [%f, %f, 0], duration: 0.25, mix: override_velocity, finish: set}}]}}", speed*cos, speed*sin)
		g.play = func(s *movertest.Scene) { _ = s.Trigger("dash", nil); s.Wait(1.5) }
		return g
	},
	"a run over rough ground, at any size": func(d random) generated {
		size := [...]float64{0.04, 0.2, 1, 3}[d.IntN(4)]
		return generated{
			set: fmt.Sprintf("settings: {capsule_radius: %g, capsule_half_height: %g, crouched_half_height: %g, max_step_height: %g, max_walk_speed: %g, max_acceleration: %g}",
				34*size, 88*size, 40*size, 45*size, 600*size, 2048*size),
			pieces: []world.Piece{d.terrain(size)}, start: at(0, 0, 88*size+2), play: runFor(d.between(-50, 50), 3), within: 30*size + 1,
		}
	},
	// There is one drop, since after several a centimetre decides whether a landing catches the next edge.
	"a run off a drop": func(d random) generated {
		edge, depth := d.between(200, 900), d.between(20, 300)
		ground := profile(-9000, 0, edge, 0, edge, -depth, 9000, -depth+d.between(-3000, 0))
		return generated{pieces: []world.Piece{ground}, start: at(0, 0, standing), play: runFor(d.between(-50, 50), 4), within: 30}
	},
	"a jump at a wall": func(d random) generated {
		yaw, held, x := d.between(0, 85), float64(1+d.IntN(6))/20, d.between(200, 700)
		return generated{
			set:    fmt.Sprintf("settings: {jump_max_hold_time: %g, air_control: %g, gravity_scale: %g}", d.between(0, 0.4), d.between(0, 1), d.between(0.7, 2.5)),
			pieces: []world.Piece{floor(), box(v(x, -9000, 0), v(x+100, 9000, 9000))}, start: at(0, 0, standing), within: 40,
			play: func(s *movertest.Scene) {
				s.Head(yaw)
				s.Wait(0.5)
				s.Hold(mover.Jump, true)
				s.Wait(held)
				s.Hold(mover.Jump, false)
				runFor(yaw, 0.5)(s)
			},
		}
	},
	"a run in the wind": func(d random) generated {
		return generated{
			set:    fmt.Sprintf("actions: {wind: {when: 'true', do: [{layer: {type: linear_velocity, velocity: [%f, %f, 0]}}]}}", d.between(-200, 400), d.between(-400, 400)),
			pieces: []world.Piece{d.terrain(1)}, start: at(0, 0, standing), play: runFor(d.between(-30, 30), 2), within: 30,
		}
	},
	"a swim to a bank": func(d random) generated {
		g := generated{pieces: []world.Piece{water(v(-900, -9000, -500), v(300, 9000, 0)), box(v(300, -9000, -500), v(9000, 9000, d.between(0, 40)))}, within: 50}
		sin, cos := geom.SinCos(d.between(0, 20))
		g.start = mover.Spawn{Position: mgl64.Vec3{d.between(0, 200), 0, -100}, Mode: mover.Swimming}
		g.play = func(s *movertest.Scene) {
			s.Look(geom.Atan2(sin, cos), 20)
			s.Move(mgl64.Vec3{0.94 * cos, 0.94 * sin, 0.34})
			for tick := 0; tick < 120 && !s.Grounded(); tick++ {
				s.Wait(0.05)
			}
			s.Move(mgl64.Vec3{})
			s.Wait(1)
		}
		return g
	},
	"a ride on a lift": func(d random) generated {
		lift := moving(box(v(-400, -400, -20), v(400, 400, 0)), v(d.between(-500, 500), d.between(-500, 500), d.between(-500, 500)), d.between(50, 500))
		return generated{pieces: []world.Piece{lift}, start: at(0, 0, standing), play: runFor(d.between(0, 360), 0.4), within: 20}
	},
}

func TestGeneratedScenesEndAlikeAtAnyRate(t *testing.T) {
	scenes := uint64(12)
	if os.Getenv("FOOTWORK_LONG") != "" {
		scenes = 300
	}
	for name, generate := range generators {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			worst := 0.0
			for seed := range scenes {
				g := generate(random{rand.New(rand.NewPCG(seed, 1))})
				set := cmc(t, g.set)
				end := func(hz float64) *mover.State {
					s := movertest.Start(t, set, hz, g.start, g.pieces...)
					g.play(s)
					return s.State()
				}
				fine := end(240)
				for _, hz := range []float64{20, 60} {
					coarse := end(hz)
					apart := coarse.Position().Distance(fine.Position())
					if worst = max(worst, apart/g.within); apart > g.within || coarse.Grounded() != fine.Grounded() {
						t.Errorf("seed %d ends at %.1f at %g Hz, and at %.1f at 240 Hz", seed, coarse.Position(), hz, fine.Position())
					}
				}
			}
			t.Logf("the furthest apart were at %.0f%% of the limit", 100*worst)
		})
	}
}

func TestTheSharedScenesOfKnownFaultsPass(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(os.Getenv("FOOTWORK_SHARED"), "faults", "*.yaml"))
	if len(files) == 0 {
		t.Skip("FOOTWORK_SHARED does not hold the scenes")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			scenario, err := defs.Loader{}.LoadScenario(file)
			playtest.Must(t, err)
			playtest.Must(t, playtest.Play(t, scenario))
		})
	}
}
