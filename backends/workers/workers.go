// Package workers steps the characters of a [mover.Sim] on several cores.
//
// Make a [Pool] with [New], give its [Pool.Options] to the Sim, and close it
// when the match is over. The number of workers changes no result.
package workers

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/footwork-go/footwork/mover"
)

// spinTime is how long a goroutine with nothing to do stays awake. Waking one
// takes as long as stepping a hundred characters, so it outlasts the gap between
// two rounds of a tick, or two ticks of a replay, yet is 1% of a tick at 60 Hz.
const spinTime = 200 * time.Microsecond

// maxWorkers is far above any machine's cores; more would only waste memory.
const maxWorkers = 1024

// A Pool is a set of goroutines that wait for a tick's work. It is safe for
// concurrent use, so Sims may share one: whichever finds it busy works alone.
type Pool struct {
	size       int
	busy       sync.Mutex    // held for the length of a round
	wake       chan struct{} // nil once closed
	goroutines sync.WaitGroup

	// Only who has claimed a job may read these two.
	job  func(worker int)
	jobs int

	unclaimed  atomic.Int64
	unfinished atomic.Int64
	finished   chan struct{} // gets one token a round
	failure    atomic.Pointer[string]
}

// New returns a pool of n workers, or of one for each core if n is below 1.
// The goroutine that steps the Sim is one of them, so it starts n-1.
func New(n int) *Pool {
	if n < 1 {
		n = runtime.GOMAXPROCS(0)
	}
	n = min(n, maxWorkers)
	wake := make(chan struct{}, n-1)
	p := &Pool{size: n, wake: wake, finished: make(chan struct{}, 1)}
	for range n - 1 {
		p.goroutines.Go(func() { p.workerLoop(wake) })
	}
	return p
}

// Options returns the options for a Sim that uses the pool.
func (p *Pool) Options() mover.Options {
	return mover.Options{Workers: p.size, Parallel: p.parallel}
}

// Close waits for the round that is running, and ends the goroutines. Sims that
// still use the pool go on with one worker. Closing again does nothing.
func (p *Pool) Close() {
	p.busy.Lock()
	defer p.busy.Unlock()
	if p.wake != nil {
		close(p.wake)
		p.wake = nil
		p.goroutines.Wait()
	}
}

// parallel runs a round. The caller claims jobs like any other worker, so it never
// waits for one that is slow to wake.
func (p *Pool) parallel(n int, job func(worker int)) {
	if n < 2 || !p.busy.TryLock() {
		for i := range n {
			job(i)
		}
		return
	}
	defer p.busy.Unlock()
	p.job, p.jobs = job, n
	p.unfinished.Store(int64(n))
	p.unclaimed.Store(int64(n))
	for range min(n, p.size) - 1 {
		select {
		case p.wake <- struct{}{}:
		default:
		}
	}
	p.work()
	spinUntil(func() bool { return len(p.finished) > 0 })
	<-p.finished
	p.job = nil
	if failure := p.failure.Swap(nil); failure != nil {
		panic(*failure)
	}
}

func (p *Pool) workerLoop(wake <-chan struct{}) {
	for range wake {
		for p.work() {
			spinUntil(func() bool { return p.unclaimed.Load() > 0 })
		}
	}
}

// work runs jobs until all are claimed, and reports whether it ran any.
func (p *Pool) work() (worked bool) {
	for left := p.unclaimed.Load(); left > 0; left = p.unclaimed.Load() {
		if p.unclaimed.CompareAndSwap(left, left-1) {
			p.run(p.jobs - int(left))
			worked = true
		}
	}
	return worked
}

// run keeps a job's panic for the goroutine that steps the Sim, where a server
// can recover from it and lose one match, not all.
func (p *Pool) run(index int) {
	defer func() {
		if cause := recover(); cause != nil {
			failure := fmt.Sprintf("%v\n\non a worker:\n%s", cause, debug.Stack())
			p.failure.CompareAndSwap(nil, &failure)
		}
		if p.unfinished.Add(-1) == 0 {
			p.finished <- struct{}{}
		}
	}()
	p.job(index)
}

func spinUntil(ready func() bool) {
	for start := time.Now(); !ready() && time.Since(start) < spinTime; {
		runtime.Gosched()
	}
}
