package main

import (
	"fmt"
	"slices"
)

// result is one run of one side, or the medians of several.
type result struct {
	build, levelBytes float64 // of the level's collision data; CPU seconds
	cpu, wall         float64 // seconds for one character in one tick
	spread            float64 // half the range of cpu over the runs, as a share
	bytesEach         float64 // of the heap, for one character
	allocations       float64 // in all timed ticks; the most of any run
	samples           []sample
}

// microseconds gives the CPU time with its spread.
func (r result) microseconds() string { return fmt.Sprintf("%.2f ±%.0f%%", r.cpu*1e6, 100*r.spread) }

// turn is how many ticks a side plays at a time, where two take turns.
const turn = 20

// trial is one side with its work.
type trial func() (result, error)

func bind(side func(*workload) (result, error), w *workload) trial {
	return func() (result, error) { return side(w) }
}

func (w *workload) trials(sides ...func(*workload) (result, error)) (trials []trial) {
	for _, side := range sides {
		trials = append(trials, bind(side, w))
	}
	return trials
}

// interleave runs the trials in turn, so that a change in the machine's load meets them all.
// It returns the median of each time, with the samples of the last run.
func (o *options) interleave(trials ...trial) ([]result, error) {
	runs, medians := make([][]result, len(trials)), make([]result, len(trials))
	for range o.Runs {
		for i, run := range trials {
			r, err := run()
			if err != nil {
				return nil, err
			}
			r.allocations = max(r.allocations, medians[i].allocations)
			medians[i], r.samples = r, nil
			runs[i] = append(runs[i], r)
		}
	}
	for i := range medians {
		m, middle, cpu := &medians[i], o.Runs/2, sorted(runs[i], func(r result) float64 { return r.cpu })
		m.cpu, m.spread = cpu[middle], (cpu[o.Runs-1]-cpu[0])/2/cpu[middle]
		m.wall = sorted(runs[i], func(r result) float64 { return r.wall })[middle]
		m.build = sorted(runs[i], func(r result) float64 { return r.build })[middle]
	}
	return medians, nil
}

func sorted(runs []result, figure func(result) float64) []float64 {
	values := make([]float64, len(runs))
	for i, r := range runs {
		values[i] = figure(r)
	}
	slices.Sort(values)
	return values
}
