// Package tune searches a set's numbers until it feels as wished, or moves as in a trace.
//
// Both are problems of least squares, whose errors come from simulation. The search frees one
// number at a time, the one that promises most, and fits all that are free. At the end it puts back
// each number that the others can do without.
// The same input gives the same result on any number of cores.
package tune

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/footwork-go/footwork/defs"
)

const (
	// maxChanges caps the numbers that a search frees.
	maxChanges = 16
	// fullDigits is how many significant digits a number has during the search.
	fullDigits = 7
)

// search is one problem.
type search struct {
	ctx       context.Context
	variables []variable
	// errorsOf simulates the set with some numbers changed. It returns nil if that set cannot be judged.
	errorsOf func([]defs.Number) []float64
	progress func()

	// probes are the changes of an offset over which slopes are measured. The first is wide enough to see
	// past the steps that ticks make, and a fit goes on to the next when it stalls.
	probes []float64
	// Of the cost, which is the sum of the squared errors: one that is low enough to free no more
	// numbers; one that is not worth lowering at all; and one above which a result is of no use.
	enough, exact, useless float64
}

// point is a set that has been tried.
type point struct {
	offsets []float64 // by variable
	errors  []float64
	cost    float64
}

func (s *search) numbers(offsets []float64) (changed []defs.Number) {
	for i, offset := range offsets {
		if v := &s.variables[i]; offset != 0 {
			n := v.Number
			n.Value = v.valueAt(offset, fullDigits)
			changed = append(changed, n)
		}
	}
	return changed
}

func (s *search) evaluate(offsets []float64) point {
	at := point{offsets: offsets, cost: math.Inf(1)}
	if s.ctx.Err() == nil {
		at.errors = s.errorsOf(s.numbers(offsets))
	}
	if s.progress(); at.errors != nil {
		at.cost = dot(at.errors, at.errors)
	}
	return at
}

func (*search) parallel(n int, do func(int)) {
	var group sync.WaitGroup
	cores := make(chan bool, runtime.GOMAXPROCS(0))
	for i := range n {
		cores <- true
		group.Go(func() { do(i); <-cores })
	}
	group.Wait()
}

func (s *search) all() []int {
	all := make([]int, len(s.variables))
	for i := range all {
		all[i] = i
	}
	return all
}

// run returns the best set that it finds with few changes. The first choices of grow may lead astray,
// so unless they end well and near, it also starts from a fit of every number that matters.
func (s *search) run() point {
	const near = 4 // of a change's size
	start := s.evaluate(make([]float64, len(s.variables)))
	if start.errors == nil {
		return start
	}
	best := s.prune(s.grow(start))
	if best.cost <= s.enough && s.sizeOf(best) < near {
		return best
	}
	var useful []int
	for i, slope := range s.slopes(start, s.all(), s.probes[0]) {
		if slope != nil {
			useful = append(useful, i)
		}
	}
	other := s.fit(start, useful)
	if other.cost > max(s.enough, best.cost/4) {
		return best
	}
	slices.SortStableFunc(useful, func(a, b int) int { return cmp.Compare(math.Abs(other.offsets[a]), math.Abs(other.offsets[b])) })
	if other = s.prune(other, useful); best.cost > s.enough || s.sizeOf(other) < 0.9*s.sizeOf(best) {
		return other
	}
	return best
}

// sizeOf says how much a point changes the set. Each number counts, however little it moves.
func (s *search) sizeOf(at point) (size float64) {
	for i, offset := range at.offsets {
		if offset != 0 {
			size += 0.3 + s.variables[i].reluctance*math.Abs(offset)
		}
	}
	return size
}

// grow fits the numbers that a point has changed, and frees one more after another for as long as that helps.
func (s *search) grow(at point) (_ point, free []int) {
	var useful []int
	free = slices.DeleteFunc(s.all(), func(i int) bool { return at.offsets[i] == 0 })
	at = s.fit(at, free)
	for at.cost > s.enough && len(free) < maxChanges {
		candidates, lookedAtAll := useful, len(useful) == 0
		if lookedAtAll { // a number may have come to matter
			candidates = s.all()
		}
		var freed int
		if at, freed, useful = s.freeOne(at, free, candidates); freed >= 0 {
			free = append(free, freed)
		} else if useful = nil; lookedAtAll {
			break
		}
	}
	return at, free
}

// freeOne fits with the candidate that helps most, or returns -1 if none does. It also returns the
// candidates that change anything.
func (s *search) freeOne(at point, free, candidates []int) (best point, freed int, useful []int) {
	const (
		tries = 4    // of the most promising candidates
		helps = 0.97 // the most of the cost that one may leave
	)
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(i int) bool { return slices.Contains(free, i) })
	slopes, promise := s.slopes(at, slices.Concat(free, candidates), s.probes[0]), map[int]float64{}
	for k, i := range candidates {
		if own := slopes[len(free)+k]; own != nil {
			useful = append(useful, i)
			_, promise[i] = s.solve(at, append(slices.Clone(free), i), append(slices.Clone(slopes[:len(free)]), own), 1e-3)
		}
	}
	slices.SortStableFunc(useful, func(a, b int) int { return cmp.Compare(promise[a], promise[b]) })
	for _, i := range useful[:min(len(useful), tries)] {
		if next := s.fit(at, append(slices.Clone(free), i)); next.cost < helps*at.cost {
			return next, i, useful
		}
	}
	return at, -1, useful
}

// prune puts back each number that the others can make up for, in the order given.
// Likewise it makes zero of a number that has become next to nothing.
func (s *search) prune(at point, free []int) point {
	if at.cost > s.useless {
		return at
	}
	allowed := max(s.enough, 1.1*at.cost)
	pin := func(i int, offset float64) bool {
		rest, offsets := slices.DeleteFunc(slices.Clone(free), func(other int) bool { return other == i }), slices.Clone(at.offsets)
		offsets[i] = offset
		pinned := s.evaluate(offsets)
		if pinned.errors != nil {
			pinned = s.fit(pinned, rest)
		}
		if pinned.cost <= allowed {
			at, free = pinned, rest
		}
		return pinned.cost <= allowed
	}
	for _, i := range slices.Clone(free) {
		if v := &s.variables[i]; !pin(i, 0) && v.Value != 0 && math.Abs(v.valueAt(at.offsets[i], fullDigits)) < v.scale {
			pin(i, max(v.offsetOf(0), v.low))
		}
	}
	return s.round(at, free)
}

// round gives each number as few digits as it can.
func (s *search) round(at point, free []int) point {
	allowed := max(s.enough/4, 1.02*at.cost)
	for _, i := range free {
		for digits := 2; digits < fullDigits; digits++ {
			v, offsets := &s.variables[i], slices.Clone(at.offsets)
			offsets[i] = v.offsetOf(v.valueAt(offsets[i], digits))
			if rounded := s.evaluate(offsets); rounded.cost <= allowed {
				at = rounded
				break
			}
		}
	}
	return at
}
