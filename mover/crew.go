package mover

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/footwork-go/footwork/mover/internal/prefetch"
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
	resuming []*Component     // nil while the characters are being begun
	taken    atomic.Int64
}

type worker struct {
	tick   *Tick
	events []Event // of every character that it finished in this tick
	parked []*Component
	_      [64]byte // keeps workers off each other's cache lines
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

// stepAll runs every character until it is done or parked.
func (c *scheduler) stepAll(dt Time) {
	for _, w := range c.workers {
		w.events = w.events[:0]
	}
	c.dt, c.resuming = dt, nil
	c.dispatch(len(c.sim.characters))
}

// resumeAll runs parked characters on, until each is done or parked again.
func (c *scheduler) resumeAll(parked []*Component) {
	c.resuming = parked
	c.dispatch(len(parked))
}

func (c *scheduler) dispatch(characters int) {
	c.taken.Store(0)
	if n := min(len(c.workers), (characters+chunkSize-1)/chunkSize); n > 1 {
		c.sim.options.Parallel(n, c.job)
	} else {
		c.work(0)
	}
}

func (c *scheduler) work(index int) {
	w, characters := c.workers[index], c.sim.characters
	if c.resuming != nil {
		characters = c.resuming
	}
	for {
		end := int(c.taken.Add(chunkSize))
		for i, last := end-chunkSize, min(end, len(characters))-1; i <= last; i++ {
			if i+2 <= last {
				characters[i+2].prefetch()
			}
			if i+1 <= last {
				characters[i+1].view.Prefetch()
			}
			c.advance(w, characters[i], i)
		}
		if end >= len(characters) {
			return
		}
	}
}

// prefetch asks the CPU for all that an ordinary tick reads of the Component itself.
func (c *Component) prefetch() {
	const usualMemory = 128 // bytes
	prefetch.Start(c, unsafe.Offsetof(c.state)+unsafe.Sizeof(c.state.core)+usualMemory)
}

func (c *scheduler) advance(w *worker, who *Component, i int) {
	t := w.tick
	if who.tick != nil {
		t = who.tick
	}
	if c.resuming != nil {
		t.resume()
	} else {
		if c.inputs != nil {
			who.input = c.inputs[i].Input
		}
		t.watch = c.sim.options.Watch
		t.begin(c.sim.environment, &who.actor, c.sim.now, c.dt)
	}
	if !t.run() {
		w.parked = append(w.parked, who)
		return
	}
	who.pressed, who.released, who.events = t.pressed, t.released, nil
	if len(t.events) > 0 {
		start := len(w.events)
		w.events = append(w.events, t.events...)
		who.events = slices.Clip(w.events[start:])
	}
}
