package mover

import "github.com/footwork-go/footwork/mover/world"

// StepAlone takes one tick of a character, with no Sim.
func StepAlone(w *world.World, who *Character, now, dt Time) {
	a := &actor{id: who.ID, set: who.Set, input: who.Input, state: who.State}
	newTick().stepAlone(new(newEnvironment(w)), a, now, dt)
	who.State = a.state
}

// NeighborWork returns how many entries of the broadphase one worker has looked at so far, and how many shapes it has tested.
func (sim *Sim) NeighborWork() (entries, shapes int) {
	work := sim.scheduler.workers[0].tick.neighbors.Work
	return work.Entries, work.Shapes
}
