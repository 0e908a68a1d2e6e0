package physics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/physics"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/alloctest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	engine "github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// counted is an outside engine, which counts its steps.
type counted struct {
	engine.Engine
	steps int
}

func (c *counted) Step(s engine.Step) {
	c.steps++
	c.Engine.Step(s)
}

// yard is a hero who walks at a crate.
type yard struct {
	*physics.Liaison
	t      *testing.T
	sim    *mover.Sim
	hero   *mover.Component
	crate  world.BodyID
	engine counted
}

func newYard(t *testing.T, options physics.Options) *yard {
	y, level := &yard{t: t}, must(defs.LoadLevel("physics_yard"))
	y.sim = mover.NewSim(level.NewWorld(), mover.Options{Physics: func(c engine.Config) (_ engine.Engine, err error) {
		y.engine.Engine, err = engine.New(c)
		return &y.engine, err
	}})
	for id, piece := range y.sim.World().Pieces(0) {
		if piece.Name == "crate" {
			y.crate = id
		}
	}
	y.hero = must(y.sim.Join(must(defs.LoadSet("cmc")), mover.Spawn{Position: mgl64.Vec3{300, 0, 90.15}}))
	y.Liaison = must(physics.New(y.sim, options))
	return y
}

func (y *yard) walk(ticks int) {
	y.t.Helper()
	for range ticks {
		y.hero.Move(mgl64.Vec3{1, 0, 0})
		if err := y.Step(); err != nil {
			y.t.Fatal(err)
		}
	}
}

func (y *yard) crateAt(share float64) geom.Vec3 {
	pose, _ := y.BodyPose(y.crate, share)
	return pose.Position
}

func (y *yard) bodiesHash() uint64 { return y.engine.Save(nil).Hash() }

func TestEachStepIsOneOfTheEngines(t *testing.T) {
	y := newYard(t, physics.Options{TickRate: 50})
	if y.walk(50); y.engine.steps != 50 || y.sim.Now() != mover.Second || y.crateAt(1).X < 600 {
		t.Errorf("after %d steps and %g s the crate is at %v", y.engine.steps, y.sim.Now().Seconds(), y.crateAt(1))
	}
}

func TestALateFrameEndsAsIfItHadComeInTime(t *testing.T) {
	push := engine.Impulse{Linear: geom.V(0, 4000, 8000)}
	onTime := newYard(t, physics.Options{})
	onTime.walk(25)
	onTime.sim.PushBody(onTime.crate, push)
	onTime.walk(25)

	repeats := 0
	late := newYard(t, physics.Options{History: 20, AfterTick: func(_ *mover.Frame, again bool) {
		if again {
			repeats++
		}
	}})
	late.walk(40)
	_, frame := late.Saved(25)
	frame.BodyCommands = append(frame.BodyCommands, mover.BodyCommand{Kind: mover.BodyPush, Body: late.crate, Impulse: push})
	for _, from := range []int64{25, 30, 20} {
		if err := late.Resimulate(from); err != nil {
			t.Fatal(err)
		}
	}
	if late.walk(10); late.bodiesHash() != onTime.bodiesHash() || late.hero.Hash() != onTime.hero.Hash() || repeats != 15+10+20 {
		t.Errorf("after %d repeated ticks the crate is at %v, want %v", repeats, late.crateAt(1), onTime.crateAt(1))
	}
}

func TestWhatIsNotInTheHistoryIsRefused(t *testing.T) {
	y := newYard(t, physics.Options{History: 5})
	refuse := func(tick int64, want string) {
		t.Helper()
		if err, now := y.Resimulate(tick), y.sim.Tick(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("at tick %d, going back to %d gives %v", now, tick, err)
		}
	}
	refuse(0, "not in the history")
	y.walk(10)
	for _, tick := range []int64{-1, 4, 10} {
		refuse(tick, "not in the history")
	}
	state, frame := y.Saved(7)
	state.Tick, frame.DT = 3, 0
	refuse(7, "is of tick 3")
	refuse(6, "length of tick 7")
	if err := y.sim.Advance(mover.Second / 60); err != nil {
		t.Fatal(err)
	}
	refuse(9, "not in the history")
	y.walk(1)
	refuse(9, "not in the history")

	for _, options := range []physics.Options{{TickRate: math.NaN()}, {History: -1}, {History: physics.MaxHistory + 1}} {
		if _, err := physics.New(y.sim, options); err == nil {
			t.Errorf("%+v was taken", options)
		}
	}
}

func TestPosesAreBetweenTheTwoLatestTicks(t *testing.T) {
	y := newYard(t, physics.Options{})
	y.walk(30)
	hero, crate := y.hero.Position(), y.crateAt(1)
	y.walk(1)
	if want := crate.Lerp(y.crateAt(1), 0.25); y.crateAt(0.25).Distance(want) > 1e-9 || want == crate || y.crateAt(math.NaN()) != y.crateAt(7) {
		t.Errorf("the crate is drawn at %v, want %v", y.crateAt(0.25), want)
	}
	if got, want := y.Pose(y.hero, 0.5).Position, hero.Add(y.hero.Position()).Mul(0.5); !got.ApproxEqual(want) || y.DrawTime(0.5) != 61*mover.Second/120 {
		t.Errorf("the hero is drawn at %v, want %v, and platforms at %g s", got, want, y.DrawTime(0.5).Seconds())
	}
	y.sim.PlaceBody(y.crate, engine.Motion{Pose: geom.Pose{Position: geom.V(0, 0, 500)}})
	if y.walk(1); y.crateAt(0).Distance(y.crateAt(1)) > 1 {
		t.Errorf("a crate that was put somewhere is drawn on its way, at %v", y.crateAt(0))
	}
	if _, ok := y.BodyPose(9999, 0); ok {
		t.Error("a body that is not there has a pose")
	}
}

func TestStepsAllocateNothingOnceWarm(t *testing.T) {
	var y *yard
	if n := alloctest.Count(func() func() {
		y = newYard(t, physics.Options{History: 60})
		y.walk(60)
		return func() { _ = y.Resimulate(0) }
	}); n > 0 {
		t.Errorf("a second is stepped again with %g allocations", n)
	}
	if n := testing.AllocsPerRun(60, func() { y.walk(1) }); n > 0 {
		t.Errorf("a step makes %g allocations", n)
	}
}
