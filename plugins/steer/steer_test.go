package steer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/plugins/steer"
)

// idle gives a struct the methods of a mode.
type idle struct{}

func (idle) Info() steer.Info                   { return steer.Info{Name: "idle", MovesBy: motion.Free} }
func (idle) Propose(*steer.Step) mover.Proposal { return mover.Proposal{} }

type aimless struct{ idle }

func (*aimless) Info() steer.Info { return steer.Info{Name: "aimless"} }

func TestAWrongDeclarationIsExplained(t *testing.T) {
	type probe = mover.ProbeResult
	for want, mode := range map[string]steer.Mode{
		"give a pointer to a struct": idle{},
		"moves_by is \"\"":           &aimless{},
		"Count: give it a help tag": &struct {
			idle
			Count float64
		}{},
		"Count: it cannot be a int": &struct {
			idle
			Count int `memory:""`
		}{},
		`memory "word" must be a number`: &struct {
			idle
			Word string `memory:""`
		}{},
		"memory starts as zero": &struct {
			idle
			Fuel float64 `var:"" default:"100"`
		}{},
		`the default of pull, "hard", is not a number`: &struct {
			idle
			Pull float64 `default:"hard" help:""`
		}{},
		"by default pull is 0, but must be from 1": &struct {
			idle
			Pull float64 `min:"1" help:""`
		}{},
		`"pull" is declared twice`: &struct {
			idle
			Pull  float64 `help:""`
			Other float64 `name:"pull" memory:""`
		}{},
		`probe wall: toward is "froward"`: &struct {
			idle
			Wall probe `toward:"froward" reach:"1"`
		}{},
		`probe wall: reach is "rnage"`: &struct {
			idle
			Wall probe `toward:"up" reach:"rnage"`
		}{},
		`probe wall: when is "!ready"`: &struct {
			idle
			Wall probe `toward:"up" reach:"1" when:"!ready"`
		}{},
		`Pull: a parameter has no tag "initial"`: &struct {
			idle
			Pull float64 `help:"As in \"reel: in\"." initial:"2"`
		}{},
		`Fuel: memory has no tag "max"`: &struct {
			idle
			Fuel float64 `var:"" max:"100"`
		}{},
		`Wall: a probe has no tag "ray"`: &struct {
			idle
			Wall probe `toward:"up" reach:"1" ray:"true"`
		}{},
		`Wall: its shape is "box"`: &struct {
			idle
			Wall probe `toward:"up" reach:"1" shape:"box"`
		}{},
	} {
		if err := steer.Register(defs.NewRegistry(), "p", mode); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Register said %v, want %q", err, want)
		}
		b := mover.NewBuilder("s")
		b.Mode(mover.ModeSpec{Name: "m", Mode: steer.InProcess(mode)})
		if _, err := b.Build(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Build said %v, want %q", err, want)
		}
	}
}

// fieldReporter shows its fields through its velocity, and spoils its parameter.
type fieldReporter struct {
	idle
	Stride float64 `default:"1" help:""`
	Here   float64 `memory:""`
	Ever   float64 `var:""`
}

func (m *fieldReporter) Propose(*steer.Step) mover.Proposal {
	m.Here, m.Ever, m.Stride = m.Here+m.Stride, m.Ever+m.Stride, 1000
	return mover.Proposal{Velocity: geom.V(m.Here, m.Ever, 0)}
}

func start(t *testing.T, mode steer.Mode, declare func(*mover.Builder), pieces ...world.Piece) *movertest.Scene {
	t.Helper()
	b := mover.NewBuilder("s")
	declare(b)
	b.Mode(mover.ModeSpec{Name: "tested", Mode: steer.InProcess(mode)})
	b.Mode(mover.ModeSpec{Name: "none", Mode: &modes.None{}})
	set, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return movertest.Start(t, set, 60, mover.Spawn{}, pieces...)
}

func TestMemoryLastsForTheModeAndAVariableForGood(t *testing.T) {
	scene := start(t, &fieldReporter{Stride: 2}, func(b *mover.Builder) {
		mover.NewVar(b, mover.VarSpec[float64]{Name: "ever", Start: 100, Max: 107})
	})
	for i, step := range []struct {
		mode mover.ModeName
		want geom.Vec3
	}{{"tested", geom.V(2, 102, 0)}, {"tested", geom.V(4, 104, 0)}, {"none", geom.Vec3{}}, {"tested", geom.V(2, 106, 0)}, {"tested", geom.V(4, 108, 0)}} {
		if err := scene.SetMode(step.mode); err != nil {
			t.Fatal(err)
		}
		if got := scene.Step().Velocity(); got != step.want {
			t.Errorf("step %d: memory and variable are %v, want %v", i, got, step.want)
		}
	}
	if ever, _ := scene.Read("ever"); ever != 107.0 {
		t.Errorf("the variable is %v, want the set's bound of 107", ever)
	}
}

// looker hands what it is given to a test.
type looker struct {
	idle
	Far  float64   `default:"500" help:""`
	Way  geom.Vec3 `default:"[0, 0, -3]" help:""`
	Shut bool      `help:""`

	Capsule mover.ProbeResult `toward:"way" reach:"far"`
	Ray     mover.ProbeResult `toward:"down" reach:"500" shape:"ray" when:"!shut" tag:"ice"`
	Off     mover.ProbeResult `toward:"down" reach:"500" when:"shut"`
	Mud     mover.ProbeResult `toward:"down" reach:"500" tag:"mud"`
	Line    mover.ProbeResult `nearest:"wire" reach:"500"`
}

var look func(*looker, *steer.Step)

func (m *looker) Propose(s *steer.Step) mover.Proposal {
	look(m, s)
	return mover.Proposal{}
}

func TestProbesCastsAndReadingsTellTheTruth(t *testing.T) {
	ice := movertest.Box(geom.V(-900, -900, -400), geom.V(900, 900, -300))
	ice.Tag = "ice"
	scene := start(t, &looker{}, func(*mover.Builder) {}, ice, world.Piece{Tag: "wire", Line: []geom.Vec3{{X: -100, Z: 200}, {X: 300, Z: 200}}})
	scene.SetInput(mover.Input{Move: geom.V(0, 2, 0), Yaw: 90, Buttons: mover.Sprint})
	var m looker
	var s steer.Step
	var ray, sweep mover.ProbeResult
	look = func(mode *looker, step *steer.Step) {
		m, s = *mode, *step
		ray, sweep = s.Ray(s.Position, s.Gravity, 500), s.Sweep(s.Position, s.Gravity, 500)
	}
	scene.Step()
	near := func(a, b float64) bool { return a-b < 1e-6 && b-a < 1e-6 }
	for what, right := range map[string]bool{
		"the capsule probe": m.Capsule.Walkable && near(m.Capsule.Distance, 212) && m.Capsule.Tag == world.TagOf("ice") && m.Capsule.Body != 0,
		"the ray probe":     near(m.Ray.Distance, 300) && m.Ray.Normal == s.Up && near(m.Ray.Point.Z, -300),
		"the misses":        m.Off == mover.ProbeResult{} && m.Mud == mover.ProbeResult{},
		"the line":          near(m.Line.Distance, 200) && m.Line.Direction == geom.V(1, 0, 0) && near(m.Line.Remaining, 300),
		"the casts":         ray == m.Ray && sweep == m.Capsule,
		"the input":         s.Move == geom.V(0, 1, 0) && s.Look == s.Move && s.Held(mover.Sprint) && s.Pressed(mover.Sprint) && !s.Held(mover.Jump),
		"the body":          s.Forward == geom.V(1, 0, 0) && s.Right() == geom.V(0, -1, 0) && s.Gravity == geom.V(0, 0, -980) && !s.Grounded && near(s.DT, 1.0/60),
	} {
		if !right {
			t.Errorf("%s: wrong in %+v and %+v", what, m, s)
		}
	}
}

func TestAPanicSaysWhereItWas(t *testing.T) {
	var none map[int]int
	for words, blunder := range map[string]func(*steer.Step){
		"out of ideas": func(*steer.Step) { panic("out of ideas") },
		"nil map":      func(s *steer.Step) { none[int(s.DT)]++ },
		"32 casts": func(s *steer.Step) {
			for {
				s.Ray(s.Position, s.Up, 1)
			}
		},
	} {
		scene := start(t, &looker{}, func(*mover.Builder) {})
		look = func(_ *looker, s *steer.Step) { blunder(s) }
		_ = scene.Sim.Advance(mover.Second / 60) // the event tells
		if events := fmt.Sprint(scene.Events()); !strings.Contains(events, "it panicked at steer_test.go:") || !strings.Contains(events, words) {
			t.Errorf("want the place of %q in %s", words, events)
		}
	}
}

func TestATickInProcessAllocatesNothing(t *testing.T) {
	scene := start(t, &looker{}, func(*mover.Builder) {}, movertest.Box(geom.V(-900, -900, -400), geom.V(900, 900, -300)))
	look = func(_ *looker, s *steer.Step) { s.Emit("seen", s.Ray(s.Position, s.Gravity, 500).Distance, s.Position) }
	if allocs := testing.AllocsPerRun(100, func() { _ = scene.Sim.Advance(mover.Second / 60) }); allocs != 0 {
		t.Errorf("%g allocations a tick", allocs)
	}
}

func TestTheHostsSideIsExact(t *testing.T) {
	movertest.CheckArithmetic(t, ".", "../internal/bridge")
}
