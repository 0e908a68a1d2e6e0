package movertest_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/movertest"
)

// witness keeps the failures that a check reports.
type witness struct {
	testing.TB
	failures []string
}

func (w *witness) Error(args ...any) { w.failures = append(w.failures, fmt.Sprint(args...)) }

func (w *witness) Errorf(format string, args ...any) { w.Error(fmt.Sprintf(format, args...)) }

func TestCheckArithmeticNamesEachInexactPlace(t *testing.T) {
	movertest.CheckArithmetic(t, "./testdata/exact")

	w := &witness{TB: t}
	movertest.CheckArithmetic(w, "./testdata/inexact", "./testdata/exact")
	all := strings.Join(w.failures, "\n")
	for _, want := range []string{".go:6: some processors fuse", ".go:8: some processors fuse", ".Sine: math's sin", ".Power: math's pow", ".Length: math's hypot", ".Decay: math's exp"} {
		if !strings.Contains(all, "inexact"+want) {
			t.Errorf("nothing says inexact%s in:\n%s", want, all)
		}
	}
}

// climber gains speed with each proposal, and keeps count where it is told to.
type climber struct {
	motion.Steering
	Memory mover.Memory[float64]
	count  func(m *climber, t *mover.Tick) *float64
}

func (m *climber) Propose(t *mover.Tick) mover.Proposal {
	count := m.count(m, t)
	*count++
	return mover.Proposal{Velocity: geom.V(0, 0, *count/100)}
}

func TestCheckRollbackFindsStateOutsideMemory(t *testing.T) {
	var hidden float64
	for name, c := range map[string]struct {
		count func(*climber, *mover.Tick) *float64
		want  string
	}{
		"in its memory":     {func(m *climber, t *mover.Tick) *float64 { return m.Memory.Of(t) }, ""},
		"in a variable":     {func(*climber, *mover.Tick) *float64 { return &hidden }, "position.z was"},
		"by throwing dice":  {func(*climber, *mover.Tick) *float64 { return new(rand.Float64()) }, "position.z was"},
		"beyond all bounds": {func(*climber, *mover.Tick) *float64 { return new(1e300) }, "fault at climbing"},
	} {
		b := mover.NewBuilder("climb")
		b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
		b.Mode(mover.ModeSpec{Name: mover.Falling, Mode: &modes.Falling{}})
		b.Mode(mover.ModeSpec{Name: "climbing", Mode: &climber{count: c.count}})
		set, err := b.Build()
		if err != nil {
			t.Fatal(err)
		}
		w := &witness{TB: t}
		movertest.CheckRollback(w, set)
		if got := strings.Join(w.failures, "\n"); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("counting %s: the check said %q, want %q", name, got, c.want)
		}
	}
}
