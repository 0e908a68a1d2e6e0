package mover

import "github.com/footwork-go/footwork/mover/world"

// StepAlone takes one tick of a character, with no Sim.
func StepAlone(w *world.World, who *Character, now, dt Time) {
	a := &actor{id: who.ID, set: who.Set, input: who.Input, state: who.State}
	newTick().stepAlone(new(newEnvironment(w)), a, now, dt)
	who.State = a.state
}
