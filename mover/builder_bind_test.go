package mover_test

import (
	"testing"

	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/layered"
	"github.com/footwork-go/footwork/modifiers"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
)

type idle struct{}

func (idle) Apply(*mover.Tick) {}

type rest struct{ idle }

func TestSetsThatDifferInAnyConstantHaveDifferentDigests(t *testing.T) {
	type builder = *mover.Builder
	number := func(b builder, spec mover.VarSpec[float64]) mover.Var[float64] {
		spec.Name = "fuel"
		return mover.NewVar(b, spec)
	}
	pick := func(x float64) int { return int(x) - 1 }
	zeroOrComputed := []mover.Value[float64]{mover.Const(0.0), mover.Func(func(*mover.Tick) float64 { return 1 })}
	modes := []mover.ModeName{mover.Walking, mover.Falling}
	for name, add := range map[string]func(b builder, x float64){
		"a variable's start": func(b builder, x float64) { number(b, mover.VarSpec[float64]{Start: x}) },
		"its least":          func(b builder, x float64) { number(b, mover.VarSpec[float64]{Start: 5, Min: x, Max: 9}) },
		"its most":           func(b builder, x float64) { number(b, mover.VarSpec[float64]{Max: x}) },
		"its rate":           func(b builder, x float64) { mover.SetRate(b, number(b, mover.VarSpec[float64]{}), mover.Const(x)) },
		"a parameter":        func(b builder, x float64) { mover.NewParam(b, "jump", "height", x) },
		"a named value":      func(b builder, x float64) { mover.Define(b, "reach", mover.Const(x)) },
		"the start mode":     func(b builder, x float64) { b.StartMode = modes[pick(x)] },
		"a condition":        func(b builder, x float64) { b.Rule(mover.Rule{Name: "go", When: mover.Const(x > 1)}) },
		"a modifier's while": func(b builder, x float64) { b.Modifier(mover.ModifierSpec{Name: "slow", While: mover.Const(x > 1)}) },
		"a probe's start":    func(b builder, x float64) { b.Probe(mover.ProbeSpec{Start: mover.Const(geom.V(x, 0, 0))}) },
		"a computed setting": func(b builder, x float64) { b.Change(modifiers.Add("max_walk_speed", zeroOrComputed[pick(x)])) },
		"an effect's type":   func(b builder, x float64) { b.Effect([]mover.Effect{&idle{}, &rest{}}[pick(x)]) },
		"a mode's own field": func(b builder, x float64) {
			b.Mode(mover.ModeSpec{Name: "drift", Mode: &drift{velocity: geom.V(x, 0, 0)}})
		},
		"entering or leaving": func(b builder, x float64) {
			var lists [2][]mover.Effect
			lists[pick(x)] = []mover.Effect{&effects.Jump{}}
			b.Mode(mover.ModeSpec{Name: "drift", Mode: &drift{}, OnEnter: lists[0], OnExit: lists[1]})
		},
	} {
		digest := func(x float64) uint64 { return build(t, func(b builder) { add(b, x) }).Digest() }
		if one, again, other := digest(1), digest(1), digest(2); one != again || one == other {
			t.Errorf("%s: %x, then %x, and %x when it differs", name, one, again, other)
		}
	}
}

func TestASetHasItsOwnCopyOfAPath(t *testing.T) {
	path := anim.Path{{}, {At: 1, Offset: geom.V(300, 0, 0)}}
	s := movertest.Start(t, build(t, func(b *mover.Builder) {
		move := b.Move(&layered.RootMotion{Path: path})
		b.Rule(mover.Rule{Name: "go", Do: []mover.Effect{mover.EffectFunc(func(t *mover.Tick) { t.StartMove(move) })}})
	}), 60, onFloor, movertest.Floor())
	path[1].Offset.X = -300
	must(t, s.Trigger("go", nil))
	if s.Wait(1); s.Position().X() < 290 {
		t.Errorf("it went to %v", s.Position())
	}
}
