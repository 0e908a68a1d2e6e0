package replay_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/bodytest"
	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

var limp, driven = design(bodytest.SetText(false)).Set, design(bodytest.SetText(true)).Set

const yardTicks = 240

func newYard(set *mover.Set, options mover.Options, pieces ...world.Piece) *mover.Sim {
	sim := mover.NewSim(must(world.New(append(pieces, movertest.Floor())...)), options)
	must(sim.Join(set, onFoot)).Move(mgl64.Vec3{1, 0, 0})
	return sim
}

func props() []world.Piece {
	return []world.Piece{bodytest.Crate(150, 0, 0), bodytest.Crate(150, 0, 1), bodytest.Door(500, 0), bodytest.Crate(0, 900, 0)}
}

// playInYard does each thing that a game can do to bodies.
func playInYard(sim *mover.Sim) {
	switch sim.Tick() {
	case 20:
		sim.Edit(world.Edit{Add: new(bodytest.Ball(geom.V(300, 300, 200), geom.V(0, -200, 0)))})
	case 60:
		sim.PushBody(4, physics.Impulse{Linear: geom.V(4000, 0, 0), Point: geom.V(0, 910, 50), AtPoint: true})
	case 90:
		sim.PlaceBody(2, physics.Motion{Pose: geom.Pose{Position: geom.V(-300, 0, 100)}, Spin: geom.V(0, 90, 0)})
		sim.Character(1).Hold(mover.Walk, true)
	case 130:
		sim.RadialImpulse(mgl64.Vec3{400, 0, 0}, 1000, 500)
	case 160:
		sim.Edit(world.Edit{Body: 1, Remove: true})
	case 200:
		sim.Character(1).Hold(mover.Walk, false)
	}
}

func recordYard(t testing.TB, sim *mover.Sim, from int64) []byte {
	var out bytes.Buffer
	for ; sim.Tick() < from; check(t, sim.Advance(dt)) {
		playInYard(sim)
	}
	r := must(replay.NewRecorder(&out, sim, replay.RecordOptions{}))
	for ; sim.Tick() < yardTicks; check(t, step(sim, r.Record)) {
		playInYard(sim)
	}
	check(t, r.Finish())
	return out.Bytes()
}

func playWhole(t *testing.T, file []byte, options replay.PlaybackOptions) *replay.Playback {
	t.Helper()
	p, err := replay.Open(bytes.NewReader(file), options)
	for err == nil {
		err = p.Step()
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return p
}

func bodiesOf(sim *mover.Sim) physics.Snapshot {
	var s mover.Snapshot
	sim.Save(&s)
	return s.Bodies
}

func TestBodiesPlayBackFromWhereverTheRecordingBegan(t *testing.T) {
	for _, set := range []*mover.Set{limp, driven} {
		for _, from := range []int64{0, 21, 61, 100, 161} {
			sim := newYard(set, mover.Options{}, props()...)
			p := playWhole(t, recordYard(t, sim, from), replay.PlaybackOptions{Load: always(set)})
			if d, differs := bodiesOf(sim).Diff(bodiesOf(p.Sim())); differs || p.Mismatch() != nil {
				t.Errorf("from tick %d: %v; %v", from, p.Mismatch(), d)
			}
		}
	}
}

func TestARecordingNeedsItsEngineAndNamesTheBodyWithoutIt(t *testing.T) {
	own := mover.Options{Physics: bodytest.MoonEngine}
	falling := bodytest.Block("anvil", geom.V(9, 9, 9), 50, geom.V(0, -900, 9000))
	file := recordYard(t, newYard(limp, own, append([]world.Piece{falling}, props()...)...), 0)
	if m := playWhole(t, file, replay.PlaybackOptions{Load: always(limp), Sim: own}).Mismatch(); m != nil {
		t.Errorf("with its engine: %v", m)
	}
	const want = `tick 0, piece 1 ("anvil"): position.z differs when replayed`
	if m := playWhole(t, file, replay.PlaybackOptions{Load: always(limp)}).Mismatch(); m == nil || m.Error() != want || m.Body != 1 {
		t.Errorf("with another: %v, want %s", m, want)
	}
}

func TestSleepingBodiesAddNothingToATick(t *testing.T) {
	lastTick := func(pieces ...world.Piece) int {
		var out bytes.Buffer
		sim := newYard(cmc, mover.Options{}, pieces...)
		r := must(replay.NewRecorder(&out, sim, replay.RecordOptions{}))
		for range 90 {
			out.Reset()
			check(t, step(sim, r.Record))
		}
		return out.Len()
	}
	none, asleep := lastTick(), lastTick(bodytest.Crate(0, 900, 0), bodytest.Crate(0, 900, 1))
	rolling := func(y float64) world.Piece { return bodytest.Ball(geom.V(0, y, 30), geom.V(100, 0, 0)) }
	if one, two := lastTick(rolling(900)), lastTick(rolling(900), rolling(1900)); asleep != none || two-one != 15 {
		t.Errorf("a tick takes %d bytes with no bodies, %d with two asleep, %d with one awake and %d with two", none, asleep, one, two)
	}
}

func TestBodiesSurviveARollbackOnEveryTick(t *testing.T) {
	for _, set := range []*mover.Set{limp, driven} {
		for _, pieces := range [][]world.Piece{props(), nil} {
			sim := newYard(set, mover.Options{Physics: bodytest.MoonEngine}, pieces...)
			for resim := replay.NewResim(sim); sim.Tick() < yardTicks; check(t, step(sim, resim.Check)) {
				if pieces != nil || sim.Tick() == 20 {
					playInYard(sim)
				}
			}
		}
	}
}

// forgetful is an engine that keeps a count outside its snapshots, and pushes a body by it.
type forgetful struct {
	physics.Engine
	body  world.BodyID
	steps float64
}

func (e *forgetful) Step(s physics.Step) {
	e.steps++
	e.Engine.Step(s)
	_ = e.Push(e.body, physics.Impulse{Linear: geom.Vec3{Y: e.steps}})
}

func TestResimNamesTheBodyAndTheField(t *testing.T) {
	for body, want := range map[world.BodyID]string{3: `piece 3 ("door"): velocity.y was`, mover.LimbBody(1, 2): "the head of character 1: velocity.y was"} {
		sim := newYard(limp, mover.Options{Physics: func(c physics.Config) (physics.Engine, error) {
			return &forgetful{Engine: must(physics.New(c)), body: body}, nil
		}}, props()...)
		sim.Character(1).Hold(mover.Walk, true)
		var err error
		for resim := replay.NewResim(sim); err == nil && sim.Tick() < 30; {
			err = step(sim, resim.Check)
		}
		if m, ok := errors.AsType[*replay.Mismatch](err); !ok || m.Body != body || !strings.Contains(m.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
