package animation_test

import (
	"math"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loadYAML(text string) *mover.Set {
	return must(defs.Loader{FS: fstest.MapFS{"hero.yaml": {Data: []byte(text)}}}.LoadSet("hero.yaml"))
}

func wantNear(t *testing.T, what string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Errorf("%s is %g, want %g within %g", what, got, want, slack)
	}
}

// game draws one character on each frame.
type game struct {
	loop  *fixed.Liaison
	hero  *mover.Component
	frame time.Duration
}

func start(set *mover.Set, fps int, pieces ...world.Piece) *game {
	if pieces == nil {
		pieces = []world.Piece{movertest.Floor()}
	}
	sim := mover.NewSim(must(world.New(pieces...)), mover.Options{})
	g := &game{must(fixed.New(sim, fixed.Options{TickRate: 60})), must(sim.Join(set, mover.Spawn{Position: mgl64.Vec3{100, 0, 90}})), time.Second / time.Duration(fps)}
	g.play(0.3)
	return g
}

func (g *game) play(seconds float64) (d *animation.Data) {
	for range max(int(math.Round(seconds/g.frame.Seconds())), 1) {
		must(0, g.loop.Update(g.frame))
		d = g.loop.Animation(g.hero)
	}
	return d
}

var cmc = must(defs.LoadSet("cmc"))

func TestFiguresAreInTheCharactersOwnFrameAtAnyFrameRate(t *testing.T) {
	for _, fps := range []int{30, 60, 144, 1000} {
		g := start(loadYAML("{extends: cmc, settings: {orient_rotation_to_movement: false, use_controller_rotation_yaw: false}}"), fps)
		g.hero.Face(90)
		g.play(0.3)
		g.hero.Move(mgl64.Vec3{1, 0, 0}) // to its right
		wantNear(t, "the acceleration to the left", g.play(0.2).Acceleration.Y(), -2048, 1)
		d := g.play(1.5)
		wantNear(t, "the speed to the left", d.Velocity.Y(), -600, 0.01)
		wantNear(t, "the speed", d.Speed, 600, 0.01)
		wantNear(t, "the stick", d.Stick.Y(), -1, 1e-9)
		f := d.Predict()
		for i := range d.Past {
			wantNear(t, "the past", d.Past[i].Offset.Y(), 60*float64(i+1), 0.01)
			wantNear(t, "the future", f.Future[i].Offset.Y(), -60*float64(i+1), 0.01)
		}
	}
}

func TestTheTurnRateIsPositiveToTheLeft(t *testing.T) {
	g := start(loadYAML("{extends: third_person, settings: {rotation_rate: 100}}"), 144)
	g.hero.Move(mgl64.Vec3{0, 1, 0})
	d := g.play(0.5)
	wantNear(t, "the turn rate", d.TurnRate, 100, 0.01)
	wantNear(t, "the yaw 0.3 s ago", d.Past[2].Yaw, -30, 0.01)
	wantNear(t, "the yaw in 0.3 s", d.Predict().Future[2].Yaw, 30, 0.01)
}

func TestItStopsAndLandsWhereAndWhenItWasForecastTo(t *testing.T) {
	g := start(must(defs.LoadSet("third_person")), 60)
	g.hero.Move(mgl64.Vec3{1, 0, 0})
	f, from := g.play(1).Predict(), g.hero.Position()
	g.hero.Move(mgl64.Vec3{})
	d := g.play(1)
	wantNear(t, "the distance to a stop", f.StopDistance, g.hero.Position().Sub(from).Len(), 5)
	if f = d.Predict(); f.StopDistance != 0 || f.TimeToLand != 0 {
		t.Errorf("standing, it stops in %g cm and lands in %g s", f.StopDistance, f.TimeToLand)
	}
	g.hero.Launch(mgl64.Vec3{0, 0, 980})
	wantNear(t, "the time to land", g.play(0.25).Predict().TimeToLand, 1.75, 0.005)
	g.hero.Launch(mgl64.Vec3{0, 0, 9800})
	if f = g.play(0.1).Predict(); f.TimeToLand >= 0 || f.StopDistance >= 0 {
		t.Errorf("on a long flight, it stops in %g cm and lands in %g s", f.StopDistance, f.TimeToLand)
	}
}

func TestTheFutureEndsAtAWall(t *testing.T) {
	g := start(cmc, 60, movertest.Floor(), movertest.Box(geom.V(700, -500, 0), geom.V(800, 500, 300)))
	g.hero.Move(mgl64.Vec3{1, 0, 0})
	f := g.play(0.5).Predict()
	wantNear(t, "the end of the path", g.hero.Position().X()+f.Future[9].Offset.X(), 700-34, 0.2)
}

func TestStandingOnWhatMovesIsStandingStill(t *testing.T) {
	turntable, belt := movertest.Box(geom.V(-500, -500, -20), geom.V(500, 500, 0)), movertest.Floor()
	turntable.Motion, belt.Tag = world.Motion{Spin: 90}, "belt"
	for name, floor := range map[string]world.Piece{"turntable": turntable, "belt": belt} {
		g := start(loadYAML("{extends: third_person, surfaces: {belt: {velocity: [200, 0, 0]}}}"), 144, floor)
		from, d := g.hero.Position(), g.play(1.5)
		if g.hero.Position().Sub(from).Len() < 100 {
			t.Fatalf("the %s does not carry it", name)
		}
		f := d.Predict()
		wantNear(t, name+": the turn rate", d.TurnRate, 0, 0.1)
		wantNear(t, name+": the past", d.Past[9].Offset.Len(), 0, 0.01)
		wantNear(t, name+": the future", f.Future[9].Offset.Len()+math.Abs(f.Future[9].Yaw), 0, 0.1)
	}
}

func TestATeleportLeavesNoTrail(t *testing.T) {
	g := start(cmc, 60)
	g.hero.Teleport(mgl64.Vec3{5000, 0, 90})
	wantNear(t, "the past", g.play(0.3).Past[9].Offset.Len(), 0, 0.5)
}

func TestTheGaitIsTheSetsOwnOrGoesBySpeed(t *testing.T) {
	for _, name := range []string{"parkour", "animation_sample"} {
		g := start(must(defs.LoadSet(name)), 60)
		for i, want := range []string{"walk", "run", "sprint"} {
			g.hero.Move(mgl64.Vec3{min(0.4+float64(i), 1), 0, 0})
			if g.hero.Hold(mover.Sprint, i == 2); g.play(1).Gait != want {
				t.Errorf("%s: the gait is %q, want %q", name, g.play(0).Gait, want)
			}
		}
	}
	if d := start(loadYAML(`{extends: cmc, define: {gait: "'trot'"}}`), 60).play(0); d.Gait != "trot" {
		t.Errorf("the gait is %q", d.Gait)
	}
}

func TestAPlayheadFollowsItsClip(t *testing.T) {
	g := start(loadYAML(`
extends: cmc
actions:
  roll: {do: [{layer: {type: root_motion, rate: 2, start_at: 0.5, path: [{at: 0, offset: [0, 0, 0]}, {at: 2.5, offset: [300, 0, 0]}]}}]}
`), 240)
	must(0, g.hero.Trigger("roll", nil))
	first := g.play(0.25).Moves[0]
	moves := g.play(0.3125).Moves // not a whole number of ticks
	if len(moves) != 1 || moves[0].Name != "roll" || moves[0].Rate != 2 {
		t.Fatalf("the moves are %v", moves)
	}
	wantNear(t, "the playhead", first.Playhead, 1, 2*2.0/60)
	wantNear(t, "its advance", moves[0].Playhead-first.Playhead, 0.625, 1e-4)
	wantNear(t, "the time left", moves[0].Left, (2.5-moves[0].Playhead)/2, 1e-6)
	if moves = g.play(0.5).Moves; len(moves) != 0 {
		t.Errorf("after its end, the moves are %v", moves)
	}
}
