package mover_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const tick = mover.Second / 60

var onFloor = mover.Spawn{Position: mgl64.Vec3{0, 0, 90.15}}

// build makes a set that walks, falls and jumps, and has whatever else is added.
func build(t testing.TB, add func(b *mover.Builder)) *mover.Set {
	t.Helper()
	b := mover.NewBuilder("test")
	b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
	b.Mode(mover.ModeSpec{Name: mover.Falling, Mode: &modes.Falling{}})
	b.Rule(mover.Rule{Name: "jump", From: []mover.ModeName{mover.Walking}, When: pressed(mover.Jump), Spends: mover.Jump, Do: []mover.Effect{&effects.Jump{}}})
	if add != nil {
		add(b)
	}
	set, err := b.Build()
	must(t, err)
	return set
}

func pressed(b mover.Buttons) mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return t.Pressed(b) })
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSim(t testing.TB, pieces ...world.Piece) *mover.Sim {
	t.Helper()
	w, err := world.New(append(pieces, movertest.Floor())...)
	must(t, err)
	return mover.NewSim(w, mover.Options{})
}

func join(t testing.TB, sim *mover.Sim, set *mover.Set, spawn mover.Spawn) *mover.Component {
	t.Helper()
	c, err := sim.Join(set, spawn)
	must(t, err)
	return c
}

func kinds(c *mover.Component) (all []mover.EventKind) {
	for _, e := range c.Events() {
		all = append(all, e.Kind)
	}
	return all
}

// drift is a mode that moves at a velocity through everything, and ends as it is told.
type drift struct {
	velocity geom.Vec3
	outcome  mover.Outcome
	Steps    mover.Memory[int64]
}

func (m *drift) Propose(*mover.Tick) mover.Proposal { return mover.Proposal{Velocity: m.velocity} }

func (m *drift) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	*m.Steps.Of(t)++
	t.Place(t.Position().AddScaled(p.Velocity, t.DT()*(1-m.outcome.Unused)))
	return m.outcome
}
