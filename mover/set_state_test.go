package mover_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/modifiers"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/settings"
)

// push is a layered move that does not depend on the built-in ones, whose fields may grow.
type push struct {
	mover.Layer
	Speed mover.Value[float64] `default:"10" help:"How fast."`
	Ease  anim.Curve           `help:"Scales the speed."`
}

func (m *push) Propose(t *mover.Tick, _ mover.Progress) (mover.Proposal, mover.Status) {
	return mover.Proposal{Velocity: geom.V(m.Speed.Get(t), 0, 0)}, mover.Running
}

// everyKindOfField builds a set that has each kind of field that the Builder declares.
func everyKindOfField(t *testing.T) *mover.Set {
	b := mover.NewBuilder("pinned")
	b.Button(mover.ButtonSpec{Name: "dash", Buffer: 0.1})
	axis := mover.NewInput[float64](b, "throttle", 0, 1)
	mover.SetRate(b, mover.NewVar(b, mover.VarSpec[float64]{Name: "fuel", Start: 1}), b.Since("drift"))
	mover.NewParam(b, "dash", "toward", geom.V(1, 0, 0))
	b.Surface("ice", settings.Surface{Walkable: true, WalkableFloorAngle: 20})
	b.Probe(mover.ProbeSpec{Name: "wall", Reach: mover.Const(50.0)})
	b.Mode(mover.ModeSpec{Name: "drift", Mode: &drift{}, Settings: []mover.Change{modifiers.Switch("can_crouch", mover.Const(false))}})
	b.MovesWith("drift", "wall")
	b.Move(&push{Speed: axis, Ease: anim.Curve{{At: 0, Value: 1}}})
	b.Rule(mover.Rule{Name: "dash", Cooldown: mover.Const(1.0)})
	b.Modifier(mover.ModifierSpec{Name: "slow", Changes: []mover.Change{modifiers.Multiply("max_walk_speed", axis)}})
	set, err := b.Build()
	must(t, err)
	return set
}

// Hashes, digests and recordings hold these names, and most come from the names of Go fields.
func TestTheNamesOfAStatesFieldsNeverChange(t *testing.T) {
	pinned, err := os.ReadFile("testdata/fields.txt")
	must(t, err)
	var names []string
	for name := range everyKindOfField(t).Fields(&mover.State{}) {
		names = append(names, name)
	}
	if want := strings.Fields(string(pinned)); !slices.Equal(names, want) {
		t.Errorf("the fields are\n%s\nwant\n%s", names, want)
	}
}

// Peers compare the one, and saved scenarios hold the other.
func TestASetsDigestsNeverChange(t *testing.T) {
	if set := everyKindOfField(t); set.Digest() != 0x91c24bd1e27d7fd8 || set.StateDigest() != 0x915cbed600fd60e0 {
		t.Errorf("the digest is %#x and the state digest %#x", set.Digest(), set.StateDigest())
	}
}
