package mover

import (
	"cmp"
	"slices"
)

// Batched is a mode whose proposals are costly one at a time, as a plugin's are. The
// [Sim] steps in rounds: every character runs until it is done or needs such a
// proposal, and then each Batcher is called once. The mode's own Propose is not used.
type Batched interface {
	// Batcher returns who answers. Modes that return equal Batchers share a call.
	Batcher() Batcher
	// Fallback is the mode for a character whose proposal fails.
	Fallback() ModeName
}

// Batcher answers many proposals at once. It must be comparable, as a pointer is.
type Batcher interface {
	// ProposeAll fills in each request's Proposal or Fault. It may use the requests'
	// ticks, but must leave the memory of one that fails as it was.
	ProposeAll(requests []*Request)
}

// Request asks a [Batcher] for one character's proposal.
type Request struct {
	Tick *Tick
	Mode Mode // the set's own copy

	Proposal Proposal
	Fault    string // why there is no proposal
}

// BatchFault records that a character's batched proposal failed.
type BatchFault struct {
	Character ID
	Round     int // how many had been answered for it before, in the tick
	Reason    string
}

// batches holds the buffers of a round.
type batches struct {
	parked         []*Component
	waiting, asked []*Request
}

// finishBatches runs rounds until no character is parked.
func (sim *Sim) finishBatches(f *Frame) {
	b := &sim.batches
	for {
		b.parked = b.parked[:0]
		for _, w := range sim.scheduler.workers {
			b.parked, w.parked = append(b.parked, w.parked...), w.parked[:0]
		}
		if len(b.parked) == 0 {
			return
		}
		slices.SortFunc(b.parked, func(x, y *Component) int { return cmp.Compare(x.id, y.id) })
		b.answer(f)
		sim.scheduler.resumeAll(b.parked)
	}
}

func (b *batches) answer(f *Frame) {
	b.waiting = b.waiting[:0]
	for _, c := range b.parked {
		c.tick.newRequest()
	}
	for _, fault := range f.Faults {
		i, found := slices.BinarySearchFunc(b.parked, fault.Character, func(c *Component, id ID) int { return cmp.Compare(c.id, id) })
		if found && b.parked[i].tick.rounds == fault.Round {
			b.parked[i].tick.request.Fault = fault.Reason
		}
	}
	for _, c := range b.parked {
		if r := &c.tick.request; r.Fault == "" {
			b.waiting = append(b.waiting, r)
		}
	}
	for len(b.waiting) > 0 {
		b.callOne()
		for _, r := range b.asked {
			if r.Fault != "" {
				f.Faults = append(f.Faults, BatchFault{r.Tick.id, r.Tick.rounds, r.Fault})
			}
		}
	}
}

// callOne calls the first waiting request's batcher, with all that wait for it.
func (b *batches) callOne() {
	batcher, others := b.waiting[0].Tick.mode.batched.Batcher(), b.waiting[:0]
	b.asked = b.asked[:0]
	for _, r := range b.waiting {
		if r.Tick.mode.batched.Batcher() == batcher {
			b.asked = append(b.asked, r)
		} else {
			others = append(others, r)
		}
	}
	b.waiting = others
	batcher.ProposeAll(b.asked)
}

func (t *Tick) newRequest() *Request {
	t.request = Request{Tick: t, Mode: t.mode.impl}
	return &t.request
}

// resume finishes the sub-step at which the tick was parked.
func (t *Tick) resume() {
	t.rounds++
	if t.request.Fault == "" {
		t.execute(t.request.Proposal)
		return
	}
	t.Fault("", t.request.Fault)
	t.barred, t.dt = t.mode, (t.end - t.now).Seconds()
	t.preferMode(t.mode.batched.Fallback())
	if t.settleMode(); t.mode == t.barred {
		t.dt = t.step.Seconds()
		t.execute(Proposal{}) // there is nowhere to go, so it stands still
	}
}
