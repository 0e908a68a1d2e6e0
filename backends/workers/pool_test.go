package workers_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/workers"
)

func checkRounds(t *testing.T, pool *workers.Pool) {
	t.Helper()
	parallel := pool.Options().Parallel
	for round := range 500 {
		runs := make([]int, round%11)
		parallel(len(runs), func(i int) { runs[i]++ })
		for i, n := range runs {
			if n != 1 {
				t.Errorf("round %d ran job %d of %d %d times", round, i, len(runs), n)
			}
		}
	}
}

func TestEveryJobRunsOnceEvenWhenSharedOrClosed(t *testing.T) {
	for _, n := range []int{0, 1, 2, 7} {
		pool := workers.New(n)
		checkRounds(t, pool)
		var users sync.WaitGroup
		for range 3 {
			users.Go(func() { checkRounds(t, pool) })
		}
		users.Go(pool.Close)
		users.Wait()
		pool.Close()
		checkRounds(t, pool)
	}
}

// runAtOnce runs n jobs that each wait for all to start, and reports whether they did.
func runAtOnce(pool *workers.Pool, n int) bool {
	var started atomic.Int64
	all, release := context.WithTimeout(context.Background(), 20*time.Second)
	defer release()
	pool.Options().Parallel(n, func(int) {
		if started.Add(1) == int64(n) {
			release()
		}
		<-all.Done()
	})
	return errors.Is(all.Err(), context.Canceled)
}

func TestJobsRunAtOnceWhetherWorkersSpinOrSleep(t *testing.T) {
	const n = 4
	pool := workers.New(n)
	defer pool.Close()
	for round := range 40 {
		if !runAtOnce(pool, n) {
			t.Fatalf("round %d: the %d jobs did not all run at the same time", round, n)
		}
		time.Sleep(time.Duration(round%2) * time.Millisecond)
	}
}

func goroutines() int {
	stacks := make([]byte, 1<<20)
	return strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "(*Pool).workerLoop(")
}

func TestOneWorkerHasNoGoroutineAndCloseLeavesNone(t *testing.T) {
	for _, n := range []int{1, 5} {
		pool := workers.New(n)
		runAtOnce(pool, n) // so that every goroutine has started
		open := goroutines()
		pool.Close()
		if open != n-1 || goroutines() != 0 {
			t.Errorf("%d workers: %d goroutines, and %d after Close", n, open, goroutines())
		}
	}
}

func TestAPanicReachesTheCallerAndThePoolGoesOn(t *testing.T) {
	pool := workers.New(3)
	defer pool.Close()
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "a broken mode") || !strings.Contains(got, "pool_test.go") {
			t.Errorf("recovered %q", got)
		}
		checkRounds(t, pool)
	}()
	pool.Options().Parallel(3, func(int) { panic("a broken mode") })
}

func TestARoundAllocatesNothing(t *testing.T) {
	pool := workers.New(4)
	defer pool.Close()
	var runs atomic.Int64
	parallel, job := pool.Options().Parallel, func(int) { runs.Add(1) }
	if allocs := testing.AllocsPerRun(200, func() { parallel(4, job) }); allocs != 0 {
		t.Errorf("%g allocations a round", allocs)
	}
}
