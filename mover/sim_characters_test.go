package mover_test

import (
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

var crate = world.BoxMesh(geom.Box{Min: geom.V(900, 900, 0), Max: geom.V(950, 950, 50)})

func saved(sim *mover.Sim) *mover.Snapshot {
	var s mover.Snapshot
	sim.Save(&s)
	return &s
}

func advance(t *testing.T, sim *mover.Sim, ticks int, dt mover.Time) {
	t.Helper()
	for range ticks {
		must(t, sim.Advance(dt))
	}
}

func TestOneVariableServesSeveralEdits(t *testing.T) {
	sim := newSim(t)
	piece, pose := world.Piece{Line: make([]geom.Vec3, 2), Motion: world.Motion{Path: make([]geom.Vec3, 2), Speed: 1}}, geom.Pose{}
	var lines, crates [3]world.BodyID
	ask := func() {
		for i := range lines {
			x := float64(i + 1)
			piece.Pose.Position.X, piece.Line[1].X, piece.Motion.Path[1].X, pose.Position.X = x, x, x, x
			lines[i] = sim.Edit(world.Edit{Add: &piece})
			crates[i] = sim.Edit(world.Edit{Add: &world.Piece{Mesh: crate, Motion: world.Motion{Posed: true}}})
			sim.Edit(world.Edit{Body: crates[i], Pose: &pose})
		}
	}
	for name, frame := range map[string]func() *mover.Frame{
		"asked":    func() *mover.Frame { ask(); return sim.NextFrame(tick).Clone() },
		"gathered": func() *mover.Frame { return new(sim.Gather(ask)) },
	} {
		f := frame()
		for range 3 { // which reuses the Sim's buffers
			sim.Edit(world.Edit{Body: 1, Pose: &geom.Pose{}})
			sim.NextFrame(tick)
		}
		f.DT = tick
		must(t, sim.Step(f))
		pieces := map[world.BodyID]world.Piece{}
		for id, p := range sim.World().Pieces(sim.Now()) {
			pieces[id] = p
		}
		for i := range lines {
			x, p := float64(i+1), pieces[lines[i]]
			if at, _ := sim.World().PoseAt(crates[i], sim.Now()); p.Pose.Position.X != x || p.Line[1].X != x || p.Motion.Path[1].X != x || at.Position.X != x {
				t.Errorf("%s: piece %d is %+v, and its crate at %v", name, i, p, at)
			}
		}
	}
}

func TestPosingAPieceAllocatesNothing(t *testing.T) {
	sim := newSim(t, world.Piece{Mesh: crate, Motion: world.Motion{Posed: true}})
	var pose geom.Pose
	if n := testing.AllocsPerRun(100, func() { sim.Edit(world.Edit{Body: 1, Pose: &pose}); sim.NextFrame(tick) }); n != 0 {
		t.Errorf("%g allocations", n)
	}
}

func TestAClonedFrameHasItsOwnArguments(t *testing.T) {
	f := mover.Frame{Commands: []mover.Command{{Args: []mover.Arg{{Name: "push"}}}}}
	c := f.Clone()
	if f.Commands[0].Args[0].Name = "pull"; c.Commands[0].Args[0].Name != "push" {
		t.Error("the clone changed with the frame")
	}
}

func TestARestoreFromBeforeAForgottenEditIsRefused(t *testing.T) {
	for name, edit := range map[string]world.Edit{
		"add": {Add: &world.Piece{Mesh: crate}}, "remove": {Body: 1, Remove: true}, "pose": {Body: 1, Pose: &geom.Pose{Position: geom.V(0, 0, 9)}},
	} {
		for _, hz := range []int{20, 60, 240} {
			sim, dt := newSim(t, world.Piece{Mesh: crate, Motion: world.Motion{Posed: true}}), mover.Second/mover.Time(hz)
			c := join(t, sim, build(t, nil), onFloor)
			advance(t, sim, 1, dt)
			before := saved(sim)
			advance(t, sim, 11*hz, dt)
			must(t, sim.Restore(before)) // no edit has been forgotten
			sim.Edit(edit)
			advance(t, sim, 2, dt)
			after := saved(sim)
			c.Move(mgl64.Vec3{0.1, 0, 0})
			advance(t, sim, 11*hz, dt)
			hash, now := c.Hash(), sim.Now()
			if err := sim.Restore(before); err == nil || !strings.Contains(err.Error(), "History") || c.Hash() != hash || sim.Now() != now {
				t.Errorf("%s at %d Hz: %v, and the time is %v", name, hz, err, sim.Now())
			}
			must(t, mover.NewSim(sim.World().Clone(), mover.Options{}).Restore(before))
			must(t, sim.Restore(after))
		}
	}
}

func TestAComponentWorksAgainWhenItsCharacterIsRestored(t *testing.T) {
	for _, others := range []int{0, 1000} {
		sim, set := newSim(t), build(t, nil)
		c := join(t, sim, set, onFloor)
		advance(t, sim, 1, tick)
		before := saved(sim)
		c.Leave()
		for range others + 1 {
			join(t, sim, set, onFloor).Leave()
			advance(t, sim, 1, tick)
		}
		runtime.GC()
		must(t, sim.Restore(before))
		c.Move(mgl64.Vec3{1, 0, 0})
		if advance(t, sim, 30, tick); sim.Character(c.ID()) != c || c.Position().X() < 100 {
			t.Errorf("after %d others had left, it walked to %v", others, c.Position())
		}
	}
}

func TestAComponentOutlastsAReplayOfItsJoin(t *testing.T) {
	sim := newSim(t)
	empty := saved(sim)
	c := join(t, sim, build(t, nil), onFloor)
	c.Move(mgl64.Vec3{1, 0, 0})
	f := sim.NextFrame(tick).Clone()
	must(t, sim.Step(f))
	must(t, sim.Restore(empty))
	must(t, sim.Step(f))
	if advance(t, sim, 30, tick); c.Position().X() < 100 {
		t.Errorf("it walked to %v", c.Position())
	}
}

func TestASimLetsGoOfCharactersThatHaveLeft(t *testing.T) {
	sim, set := newSim(t), build(t, nil)
	var all []weak.Pointer[mover.Component]
	for range 2000 {
		c := join(t, sim, set, onFloor)
		all = append(all, weak.Make(c))
		c.Leave()
		advance(t, sim, 1, tick)
	}
	runtime.GC()
	kept := 0
	for _, p := range all {
		if p.Value() != nil {
			kept++
		}
	}
	if runtime.KeepAlive(sim); kept > 300 {
		t.Errorf("%d of %d are kept", kept, len(all))
	}
}

func TestRestoringTheSameTickTakesBackOnlyALaterLeave(t *testing.T) {
	sim := newSim(t)
	set := build(t, nil)
	early, late := join(t, sim, set, onFloor), join(t, sim, set, onFloor)
	advance(t, sim, 1, tick)
	early.Leave()
	before := saved(sim)
	late.Leave()
	must(t, sim.Restore(before))
	if advance(t, sim, 1, tick); sim.Character(early.ID()) != nil || sim.Character(late.ID()) != late {
		t.Error("the one that was leaving when it was saved is there, or the other is not")
	}
}
