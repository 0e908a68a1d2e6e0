package mover

// Gather calls ask, and returns the edits, commands, respawns, swaps and leaves that it
// asks of the Sim and its Components, instead of keeping them for the next tick. A
// liaison uses it to put them off until a later one.
func (sim *Sim) Gather(ask func()) Frame {
	kept := sim.pending
	defer func() { sim.pending = kept }()
	sim.pending = Frame{}
	ask()
	return *sim.pending.Clone()
}
