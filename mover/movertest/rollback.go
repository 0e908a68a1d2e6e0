package movertest

import (
	"testing"

	"github.com/footwork-go/footwork/internal/modecheck"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// CheckRollback fails the test if something in a set keeps state where rollback cannot
// restore it, reads a clock or a random number, or faults. It names the first field that
// goes wrong.
//
// Characters run about a walled yard, 30 m across with its floor at height 0, pressing every
// button and being put in every mode. After each tick the latest few are rolled back and run
// again. Add pieces that your mode needs in order to do anything, such as a ladder.
func CheckRollback(t testing.TB, set *mover.Set, pieces ...world.Piece) {
	t.Helper()
	if err := modecheck.Rollback(set, set.Modes(), modecheck.Ticks, pieces...); err != nil {
		t.Errorf("set %q would break online: %v\nA mode must depend on its parameters, its declared memory and the tick alone.", set.Name(), err)
	}
}
