package mover

import (
	"cmp"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/footwork-go/footwork/internal/prefetch"
)

// chunkSize is how many characters a worker takes at a time: enough to make the taking
// cheap, few enough that the workers finish together.
const chunkSize = 32

// scheduler shares the characters out among the workers that the host supplies.
type scheduler struct {
	sim     *Sim
	workers []*worker
	job     func(worker int) // work, made once so that a tick allocates nothing

	dt       Time
	inputs   []CharacterInput // one for each character, or nil if they have been given theirs
	due      []int32          // the places of those that are being begun or resumed
	resuming bool
	taken    atomic.Int64
}

type worker struct {
	tick     *Tick
	events   []Event    // of every character that it finished in this tick
	affects  []affect   // likewise
	pushes   []bodyPush // likewise
	physical bool       // one of them has flagPhysical
	parked   []*Component
	_        [64]byte // keeps workers off each other's cache lines
}

func (c *scheduler) init(sim *Sim) {
	c.sim, c.job = sim, c.work
	n := 1
	if sim.options.Parallel != nil {
		n = max(sim.options.Workers, 1)
	}
	for range n {
		c.workers = append(c.workers, &worker{tick: newTick()})
	}
}

func (c *scheduler) reserve(characters int) {
	const usualEvents = 3 // for a character in a busy tick
	for _, w := range c.workers {
		w.events = slices.Grow(w.events, usualEvents*characters/len(c.workers)+usualEvents)
	}
}

func (c *scheduler) beginTick(dt Time) {
	for _, w := range c.workers {
		w.events = w.events[:0]
	}
	c.dt = dt
}

// inputOf returns the input of the character at a place among all, for the tick that is being stepped.
func (c *scheduler) inputOf(place int) *Input {
	if c.inputs == nil {
		return &c.sim.characters[place].input
	}
	return &c.inputs[place].Input
}

// step runs characters until each is done or parked.
func (c *scheduler) step(places []int32) {
	c.due, c.resuming = places, false
	c.dispatch(len(places))
}

// resumeAll runs parked characters on, until each is done or parked again.
func (c *scheduler) resumeAll(parked []*Component) {
	c.due, c.resuming = c.sim.plan.wave[:0], true
	for _, who := range parked {
		place, _ := c.sim.search(who.id)
		c.due = append(c.due, int32(place))
	}
	c.dispatch(len(parked))
}

func (c *scheduler) dispatch(characters int) {
	if n := min(len(c.workers), (characters+chunkSize-1)/chunkSize); n > 1 {
		c.taken.Store(0)
		c.sim.options.Parallel(n, c.job)
	} else {
		c.advanceAll(c.workers[0], c.due)
	}
}

func (c *scheduler) work(index int) {
	for end := 0; end < len(c.due); {
		end = int(c.taken.Add(chunkSize))
		c.advanceAll(c.workers[index], c.due[min(end-chunkSize, len(c.due)):min(end, len(c.due))])
	}
}

func (c *scheduler) advanceAll(w *worker, places []int32) {
	all := c.sim.characters
	for i, place := range places {
		if i+2 < len(places) {
			later := all[places[i+2]]
			prefetch.Start(&later.sim, unsafe.Offsetof(later.actor)-unsafe.Offsetof(later.sim))
			w.tick.upcoming = &later.actor
		}
		if i+1 < len(places) {
			next := all[places[i+1]]
			next.view.Prefetch()
			c.sim.others.Prefetch(&next.state.position)
		}
		c.advance(w, all[place], int(place))
		w.tick.upcoming = nil
	}
}

func (c *scheduler) advance(w *worker, who *Component, place int) {
	t := w.tick
	if who.tick != nil {
		t = who.tick
	}
	if c.inputs != nil && !c.resuming {
		who.input = c.inputs[place].Input
	}
	if who.onOwnClock() {
		c.advanceOwnClock(w, who, t)
		return
	}
	if c.resuming {
		t.resume()
	} else {
		t.watchers = &c.sim.options
		t.begin(&c.sim.environment, &who.actor, c.sim.now, c.dt)
	}
	if !t.run() {
		w.parked = append(w.parked, who)
		return
	}
	who.pressed, who.released, who.events = t.pressed, t.released, nil
	if len(t.affects) > 0 {
		w.affects = append(w.affects, t.affects...)
	}
	w.takePushes(t)
	if len(t.events) > 0 {
		start := len(w.events)
		w.events = append(w.events, t.events...)
		who.events = slices.Clip(w.events[start:])
	}
}

func (w *worker) takePushes(t *Tick) {
	if t.s.has(flagPhysical) || len(t.pushing.pushes) > 0 {
		w.pushes, w.physical = append(w.pushes, t.pushing.pushes...), w.physical || t.s.has(flagPhysical)
	}
}

// batches holds the buffers of a round.
type batches struct {
	parked         []*Component
	waiting, batch []*Request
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
		b.proposeAll(f)
		sim.scheduler.resumeAll(b.parked)
	}
}

func (b *batches) proposeAll(f *Frame) {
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
		b.callNextBatcher()
		for _, r := range b.batch {
			if r.Fault != "" {
				f.Faults = append(f.Faults, BatchFault{r.Tick.id, r.Tick.rounds, r.Fault})
			}
		}
	}
}

// callNextBatcher calls the first waiting request's batcher, with all that wait for it.
func (b *batches) callNextBatcher() {
	batcher, others := b.waiting[0].Tick.mode.batched.Batcher(), b.waiting[:0]
	b.batch = b.batch[:0]
	for _, r := range b.waiting {
		if r.Tick.mode.batched.Batcher() == batcher {
			b.batch = append(b.batch, r)
		} else {
			others = append(others, r)
		}
	}
	b.waiting = others
	batcher.ProposeAll(b.batch)
}
