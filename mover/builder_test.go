package mover_test

import (
	"errors"
	"testing"

	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/layered"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
)

func TestBuildErrorsCarryOwnerKindAndName(t *testing.T) {
	do := func(e mover.Effect) []mover.Effect { return []mover.Effect{e} }
	for _, c := range []struct {
		add     func(*mover.Builder)
		owner   string
		kind    mover.NameKind
		message string
	}{
		{func(b *mover.Builder) { b.Rule(mover.Rule{Name: "a.b", To: "x"}) },
			"transitions.a.b", mover.NameMode, `rule a.b: there is no mode named "x"`},
		{func(b *mover.Builder) {
			b.Rule(mover.Rule{Name: "hop", Do: do(&effects.Layer{Move: &layered.MultiJump{Button: "x"}})})
		}, "actions.hop", mover.NameButton, `actions.hop.do.move: there is no button named "x"`},
		{func(b *mover.Builder) {
			b.Mode(mover.ModeSpec{Name: "fly", Mode: &modes.Flying{}, OnExit: do(&effects.Cancel{Name: "x"})})
		}, "modes.fly", mover.NameMove, `modes.fly.on_exit: there is no layered move named "x"`},
		{func(b *mover.Builder) { b.Probe(mover.ProbeSpec{Name: "x"}); b.Probe(mover.ProbeSpec{Name: "x"}) },
			"", mover.NameProbe, `probe "x" is declared twice`},
	} {
		b := mover.NewBuilder("test")
		b.Mode(mover.ModeSpec{Name: mover.Falling, Mode: &modes.Falling{}})
		c.add(b)
		_, err := b.Build()
		if e, ok := errors.AsType[*mover.BuildError](err); !ok {
			t.Errorf("got %v, want %s", err, c.message)
		} else if e.Owner != c.owner || e.Kind != c.kind || e.Name != "x" || e.Error() != c.message {
			t.Errorf("got %#v (%[1]v), want the %s x in %q: %s", e, c.kind, c.owner, c.message)
		}
	}
}
