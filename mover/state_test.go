package mover_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/modifiers"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
)

func withVars(names ...string) func(*mover.Builder) {
	return func(b *mover.Builder) {
		for _, name := range names {
			mover.NewVar(b, mover.VarSpec[float64]{Name: name, Start: 7})
		}
	}
}

func TestAModesMemoryIsHashedEncodedAndNamed(t *testing.T) {
	set := build(t, func(b *mover.Builder) { b.Mode(mover.ModeSpec{Name: "counting", Mode: &drift{}}) })
	s := movertest.Start(t, set, 60, mover.Spawn{Mode: "counting"})
	before := *s.Step()
	after := s.Step()
	if difference, differs := set.Diff(&before, after); !differs || difference.Field != "modes.counting" || set.Hash(&before) == set.Hash(after) {
		t.Errorf("difference %+v", difference)
	}
	for _, base := range []*mover.State{nil, &before} {
		var decoded mover.State
		if rest, err := set.ReadState(set.AppendState(nil, after, base), &decoded, base); err != nil || len(rest) != 0 || decoded != *after {
			t.Errorf("decoding left %d bytes and %v", len(rest), err)
		}
	}
}

func FuzzAnyStateThatDecodesCanBeStepped(f *testing.F) {
	set := build(f, withVars("stamina"))
	s := movertest.Start(f, set, 60, onFloor, movertest.Floor())
	f.Add(set.AppendState(nil, s.Step(), nil))
	s.Tap(mover.Jump)
	f.Add(set.AppendState(nil, s.Step(), nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		who := mover.Character{ID: 1, Set: set}
		if _, err := set.ReadState(data, &who.State, nil); err != nil {
			return
		}
		sim := newSim(t)
		must(t, sim.Restore(&mover.Snapshot{Characters: []mover.Character{who}}))
		if must(t, sim.Advance(tick)); !sim.Character(1).State().Position().Finite() {
			t.Errorf("it is at %v", sim.Character(1).Position())
		}
	})
}

func TestASwapOfSetsCarriesWhatHasTheSameName(t *testing.T) {
	s := movertest.Start(t, build(t, withVars("gone", "kept")), 60, onFloor, movertest.Floor())
	must(t, s.SetVar("kept", 3))
	s.Tap(mover.Jump)
	height := s.Wait(0.2).Position().Z
	s.SwapSet(build(t, withVars("kept", "new")))
	s.Step()
	kept, _ := s.Read("kept")
	fresh, _ := s.Read("new")
	if kept != 3.0 || fresh != 7.0 || s.Mode() != mover.Falling || s.Position().Z() <= height {
		t.Errorf("%s at %v with %v and %v", s.Mode(), s.Position(), kept, fresh)
	}
}

func TestRestoringIntoAFreshSimRepeatsEveryTick(t *testing.T) {
	lift := movertest.Box(geom.V(-300, 200, -10), geom.V(300, 900, 10))
	lift.Motion.Sway, lift.Motion.Period = geom.V(100, 0, 20), 2
	level := func() *mover.Sim {
		return newSim(t, lift, movertest.Profile(200, 0, 200, 20, 240, 20, 240, 40, 500, 40, 500, 900), movertest.Box(geom.V(-900, 900, 0), geom.V(900, 950, 900)))
	}
	sim := level()
	c := join(t, sim, build(t, nil), onFloor)
	snapshots, frames := make([]mover.Snapshot, 601), make([]*mover.Frame, 600)
	for i := range frames {
		sim.Save(&snapshots[i])
		sin, cos := geom.SinCos(float64(i) * 0.6)
		c.Move(mgl64.Vec3{cos, sin, 0})
		c.Hold(mover.Jump, i%170 == 169)
		frames[i] = sim.NextFrame(tick).Clone()
		must(t, sim.Step(frames[i]))
	}
	sim.Save(&snapshots[600])
	for i := range 570 {
		fresh := level()
		must(t, fresh.Restore(&snapshots[i]))
		for _, frame := range frames[i : i+30] {
			must(t, fresh.Step(frame))
		}
		if difference, differs := c.Set().Diff(fresh.Character(1).State(), &snapshots[i+30].Characters[0].State); differs {
			t.Fatalf("from tick %d: %+v", i, difference)
		}
	}
}

type forgetful struct {
	drift
	Notes mover.Memory[struct{ Names []string }]
}

func TestABuilderReportsAllItsMistakes(t *testing.T) {
	b := mover.NewBuilder("bad")
	b.Settings.MaxWalkSpeed = -1
	b.Mode(mover.ModeSpec{Name: "forgetful", Mode: &forgetful{}, Settings: []mover.Change{modifiers.Add("max_wlak_speed", mover.Const(1.0))}})
	b.Rule(mover.Rule{Name: "lost", To: "nowhere"})
	_, err := b.Build()
	for _, want := range []string{"max_walk_speed is -1", ".names is a []string", `"max_wlak_speed"`, `no mode named "nowhere"`} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is not in %v", want, err)
		}
	}
}
