package netsim_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

type watcher interface {
	Animation(mover.ID) *animation.Data
	Others() []rollback.Other
}

// watched is a character of the server's, which a player watches over a bad link.
type watched struct {
	*netsim.Network
	sim       *mover.Sim
	own, hero *mover.Component
	client    watcher
	afterTick func()
}

func inEachModel(t *testing.T, yaml string, test func(*testing.T, *watched)) {
	sets := []*mover.Set{must(defs.Loader{FS: fstest.MapFS{"hero.yaml": {Data: []byte(yaml)}}}.LoadSet("hero.yaml"))}
	link := netsim.Conditions{RTT: 150 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05}
	for _, model := range []string{"rollback", "predicted", "saved_moves"} {
		w := &watched{sim: mover.NewSim(must(world.New(movertest.Floor())), mover.Options{}), afterTick: func() {}}
		w.own = must(w.sim.Join(sets[0], mover.Spawn{Position: mgl64.Vec3{0, -2000, 92}}))
		w.hero = must(w.sim.Join(sets[0], mover.Spawn{Position: mgl64.Vec3{0, 0, 92}}))
		after := func(*mover.Frame) { w.afterTick() }
		if model == "saved_moves" {
			m := must(netsim.NewSavedMoves(w.sim, savedmoves.ServerOptions{Sets: sets, AfterTick: after}, 1))
			w.Network, w.client = &m.Network, must(m.Join(w.own, link, savedmoves.ClientOptions{})).Client
		} else {
			m := must(netsim.New(w.sim, rollback.ServerOptions{Sets: sets, AfterTick: after, Predicted: map[string]int{"predicted": 1}[model]}, 1))
			w.Network, w.client = &m.Network, must(m.Join(w.own, link, rollback.ClientOptions{})).Client
		}
		if w.client.Animation(w.hero.ID()) != nil {
			t.Error("a client that has yet to join describes a character")
		}
		check(w.Advance(2 * time.Second))
		t.Run(model, func(t *testing.T) { test(t, w) })
	}
}

func (w *watched) play(frames int) (d *animation.Data) {
	for range frames {
		check(w.Advance(time.Second / 60))
		d = w.client.Animation(w.hero.ID())
	}
	return d
}

// The path goes 100 cm for each second of its clip, so the place that is drawn tells the server's playhead.
func TestARemotePlayheadIsTheServersForTheMomentThatIsDrawn(t *testing.T) {
	for _, rate := range []string{"1.5", `{live: "1 + position.x / 2000"}`} {
		inEachModel(t, `
extends: cmc
actions:
  roll: {do: [{layer: {type: root_motion, rate: `+rate+`, start_at: 0.5, finish: set, path: [{at: 0, offset: [0, 0, 0]}, {at: 3, offset: [300, 0, 0]}]}}]}
`, func(t *testing.T, w *watched) {
			worst, frames := 0.0, 0
			for range 5 {
				from := w.hero.Position().X()
				check(w.hero.Trigger("roll", nil))
				for range 200 {
					moves, gone := w.play(1).Moves, w.client.Others()[0].Pose.Feet.X()-from
					if other := w.client.Others()[0]; other.Predicted && gone < 125 { // its correction is still fading
						continue
					}
					if gone > 230 { // the place is interpolated evenly across the stop, so it tells nothing
						if len(moves) > 0 && moves[0].Playhead > 3.001 {
							t.Fatalf("the playhead has passed the clip's end: %v", moves)
						}
					} else if len(moves) == 1 && moves[0].Name == "roll" {
						worst, frames = max(worst, math.Abs(moves[0].Playhead-0.5-gone/100)/moves[0].Rate), frames+1
					} else if len(moves) > 0 || gone > 3 {
						t.Fatalf("%g cm along, the moves are %v", gone, moves)
					}
				}
			}
			if t.Logf("%.1f ms at worst", 1000*worst); worst > 1.0/60 || frames < 200 {
				t.Errorf("over %d frames the playhead was up to %g s out", frames, worst)
			}
		})
	}
}

func TestARemoteCharacterIsDescribedAsTheServerWould(t *testing.T) {
	inEachModel(t, "extends: animation_sample", func(t *testing.T, w *watched) {
		var tracker animation.Tracker
		var want *animation.Data
		w.afterTick = func() { want = tracker.Of(w.sim, w.hero) }
		w.hero.Move(mgl64.Vec3{0.6, 0.8, 0})
		for _, button := range []string{"walk", "walk", "crouch", "crouch", "strafe"} { // toggles
			w.hero.Hold(w.hero.Set().Button(button), true)
			w.play(3)
			w.hero.Hold(w.hero.Set().Button(button), false)
			got := w.play(200)
			f, wantForecast := got.Predict(), want.Predict()
			if got.Gait != want.Gait || got.Mode != want.Mode || got.Crouched != want.Crouched {
				t.Errorf("after %s: %s, %s and crouched %v; want %s, %s and %v", button, got.Gait, got.Mode, got.Crouched, want.Gait, want.Mode, want.Crouched)
			}
			for what, off := range map[string]float64{
				"velocity": got.Velocity.Sub(want.Velocity).Len(), "past": got.Past[9].Offset.Sub(want.Past[9].Offset).Len(),
				"future": f.Future[9].Offset.Sub(wantForecast.Future[9].Offset).Len(), "stop": math.Abs(f.StopDistance - wantForecast.StopDistance),
			} {
				if off > 12 {
					t.Errorf("after %s the %s is off by %g", button, what, off)
				}
			}
		}
		w.hero.SetGravity(mgl64.Vec3{0, 0, -490})
		w.hero.Launch(mgl64.Vec3{0, 0, 600})
		got := w.play(60)
		if left, want := got.Predict().TimeToLand, (600+got.Velocity.Z())/490; math.Abs(left-want) > 0.03 {
			t.Errorf("it lands in %g s, want %g", left, want)
		}
		if own := w.client.Animation(w.own.ID()); own == nil || !own.Grounded || w.client.Animation(99) != nil {
			t.Errorf("the player is %v, or a stranger is described", own)
		}
	})
}

func TestEveryBuiltInSetCanBeForecastFromWhatAClientKnows(t *testing.T) {
	for _, name := range []string{"parkour", "animation_sample", "horse", "hover_bike", "ball", "spider", "spectator"} {
		inEachModel(t, "extends: "+name, func(t *testing.T, w *watched) {
			random := rand.New(rand.NewPCG(1, 2))
			for range 30 {
				in := mover.Input{Buttons: mover.Buttons(random.Uint32() & random.Uint32()), Mode: uint8(random.IntN(30))}
				in.Move.X, in.Move.Y = random.NormFloat64(), random.NormFloat64()
				w.hero.SetInput(in)
				d := w.play(8)
				if far := d.Predict().Future[0].Offset.Len(); !(far < 1000) || d.Mode != "ragdoll" && d.Speed > 500 && far == 0 {
					t.Fatalf("%s, %s at %g cm/s: it is forecast to go %g cm", name, d.Mode, d.Speed, far)
				}
			}
		})
	}
}
