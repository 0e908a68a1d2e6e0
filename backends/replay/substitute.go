package replay

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
)

// substitute turns what was recorded on one set into the same for another, which may be itself.
type substitute struct{ recorded, other *mover.Set }

func (s substitute) same() bool { return s.recorded.Digest() == s.other.Digest() }

// start returns a character that has just joined the other set, where a recorded one is.
func (s substitute) start(was *mover.State, sim *mover.Sim) (mover.State, error) {
	if s.same() {
		return *was, nil
	}
	spawn := mover.Spawn{Position: was.Position().MGL(), Velocity: was.Velocity().MGL(), Yaw: was.Yaw(), Gravity: was.Gravity().MGL()}
	if mode := s.recorded.ModeOf(was); slices.Contains(s.other.Modes(), mode) {
		spawn.Mode = mode
	}
	scratch := mover.NewSim(sim.World(), mover.Options{})
	if err := scratch.Restore(&mover.Snapshot{Tick: sim.Tick(), Time: sim.Now()}); err != nil {
		return *was, err
	}
	c, err := scratch.Join(s.other, spawn)
	if err != nil {
		return *was, err
	}
	return *c.State(), nil
}

// translate matches buttons, inputs and modes by name. What the other set lacks is dropped.
func (s substitute) translate(in mover.Input) mover.Input {
	if s.same() {
		return in
	}
	return s.other.TranslateInput(s.recorded, in)
}
