package replay_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const dt = mover.Second / 60

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	cmc    = must(defs.LoadSet("cmc"))
	course = must(defs.LoadLevel("course"))
	onFoot = mover.Spawn{Position: mgl64.Vec3{0, 0, 90.15}}
)

func flatSim(pieces ...world.Piece) *mover.Sim {
	return mover.NewSim(must(world.New(append(pieces, movertest.Floor())...)), mover.Options{})
}

// step takes a tick, and hands its frame to then.
func step(sim *mover.Sim, then func(*mover.Frame) error) error {
	f := sim.NextFrame(dt)
	return errors.Join(sim.Step(f), then(f))
}

// randomizeInput gives everyone a heading that wanders, and buttons that come and go.
func randomizeInput(sim *mover.Sim, random *rand.Rand) {
	for c := range sim.Characters() {
		in := c.LastInput()
		in.Yaw += float64(random.IntN(21) - 10)
		in.Move.Y, in.Move.X = geom.SinCos(in.Yaw)
		if random.IntN(6) == 0 {
			in.Buttons = mover.Buttons(random.Uint32() & random.Uint32())
		}
		c.SetInput(in)
	}
}

func TestEveryBuiltInSetSurvivesARollbackOnEveryTick(t *testing.T) {
	for _, name := range defs.BuiltinSets() {
		if strings.Contains(name, "/") {
			continue // a part, which one of the others has
		}
		t.Run(name, func(t *testing.T) {
			set, sim, random := must(defs.LoadSet(name)), mover.NewSim(course.NewWorld(), mover.Options{}), rand.New(rand.NewPCG(1, 2))
			for _, place := range course.Places {
				spawn, _ := course.Place(place.Name)
				must(sim.Join(set, spawn)).Look(spawn.Yaw, 0)
			}
			resim := replay.NewResim(sim)
			for range 150 {
				check(t, step(sim, resim.Check))
				randomizeInput(sim, random)
			}
		})
	}
}

func TestEditsJoinsAndCommandsAreReplayedToo(t *testing.T) {
	m := newEventfulMatch()
	resim := replay.NewResim(m.sim)
	for range eventfulTicks {
		m.act(t)
		check(t, step(m.sim, resim.Check))
	}
}

// hiddenState counts its sub-steps where rollback cannot see it, and after a while acts on that.
type hiddenState struct {
	calls *int
	act   func(t *mover.Tick, calls int)
}

func (*hiddenState) Propose(*mover.Tick) mover.Proposal { return mover.Proposal{} }

func (m *hiddenState) Execute(t *mover.Tick, _ mover.Proposal) mover.Outcome {
	if *m.calls++; t.Now() >= 20*dt {
		m.act(t, *m.calls)
	}
	return mover.Outcome{}
}

func TestHiddenStateIsNamedByTickAndField(t *testing.T) {
	for field, act := range map[string]func(*mover.Tick, int){
		"velocity.y": func(t *mover.Tick, calls int) { t.SetVelocity(geom.V(0, float64(calls), 0)) },
		"events":     func(t *mover.Tick, calls int) { t.Emit(mover.Event{Kind: mover.EventCustom, Value: float64(calls)}) },
	} {
		b := mover.NewBuilder("leaky")
		b.Mode(mover.ModeSpec{Name: "forgetful", Mode: &hiddenState{new(int), act}})
		sim := flatSim()
		c := must(sim.Join(must(b.Build()), onFoot))
		resim := replay.NewResim(sim)
		var err error
		for err == nil && sim.Tick() < 60 {
			err = step(sim, resim.Check)
		}
		if m, ok := errors.AsType[*replay.Mismatch](err); !ok || m.Tick != 20 || m.Character != c.ID() || m.Field != field || m.First == m.Again {
			t.Errorf("got %v, want tick 20 and %s", err, field)
		}
	}
}

func TestAFreshSimGoesOnFromAnyEncodedTickWithTheSameBits(t *testing.T) {
	platform := movertest.Box(geom.V(1300, -600, 80), geom.V(9000, 600, 100))
	platform.Motion = world.Motion{Sway: geom.V(0, 100, 0), Period: 3}
	level := must(world.New(
		movertest.Floor(), platform,
		movertest.Box(geom.V(-500, 100, 0), geom.V(500, 150, 300)), movertest.Box(geom.V(400, 0, 0), geom.V(500, 100, 300)), // a corner
		movertest.Profile(800, 0, 800, 25, 850, 25, 850, 50, 900, 50, 900, 75, 950, 75, 950, 100, 1200, 100),
	))
	sim := mover.NewSim(level.Clone(), mover.Options{})
	c := must(sim.Join(cmc, onFoot))
	var frames []*mover.Frame
	var encoded [][]byte
	var states []mover.State
	seen := map[mover.EventKind]bool{}
	for tick := range 600 {
		switch {
		case tick < 120:
			c.Move(mgl64.Vec3{0.8, 0.6, 0})
		case tick < 150:
			c.Move(mgl64.Vec3{0, -1, 0})
		default:
			c.Move(mgl64.Vec3{1, 0, 0})
			c.Hold(mover.Jump, c.Position().X() > 1120 && c.Position().X() < 1200)
		}
		encoded = append(encoded, cmc.AppendState(nil, c.State(), nil))
		check(t, step(sim, func(f *mover.Frame) error { frames = append(frames, f.Clone()); return nil }))
		states = append(states, *c.State())
		for _, e := range c.Events() {
			seen[e.Kind] = true
		}
	}
	if !seen[mover.EventHit] || !seen[mover.EventStepped] || !seen[mover.EventJumped] || c.State().Floor().Body != 2 {
		t.Fatalf("the run missed an obstacle: it saw %v, and ended at %v", seen, c.Position())
	}
	for from := range frames {
		who, fresh := mover.Character{ID: c.ID(), Set: cmc}, mover.NewSim(level.Clone(), mover.Options{})
		must(cmc.ReadState(encoded[from], &who.State, nil))
		check(t, fresh.Restore(&mover.Snapshot{Tick: int64(from), Time: mover.Time(from) * dt, Characters: []mover.Character{who}}))
		for tick := from; tick < min(from+30, len(frames)); tick++ {
			check(t, fresh.Step(frames[tick]))
			if d, differs := cmc.Diff(&states[tick], fresh.Character(c.ID()).State()); differs {
				t.Fatalf("restored at tick %d, tick %d has %+v", from, tick, d)
			}
		}
	}
}
