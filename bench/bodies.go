package main

import (
	"errors"
	"fmt"
	"io"
	"math"
)

// heightTolerance is how far the mean heights at which the two sides' crates end may differ, as a share, for the work to count as the same.
const heightTolerance = 0.15

// bodies prints the table of awake crates.
func (o *options) bodies(out io.Writer) error {
	jolt, err := compileJolt(o.Jolt, o.dir, "crates")
	if err != nil {
		return err
	}
	row(out, true, "Awake crates | Footwork, CPU ms a tick | Jolt | Times Jolt's time | Ten times the crates, times the time | Allocations | Mean height, cm | Jolt's")
	var problems error
	for _, l := range layouts() {
		work, tenfold := l.crates(o.Crates, (o.Ticks+1)/2), l.crates(10*o.Crates, (o.Ticks+1)/2)
		r, err := o.interleave(work.onFootwork, func() (result, error) { return work.onJolt(jolt) })
		if err != nil {
			return err
		}
		growth, err := tenfold.timesAsLongAs(work)
		if err != nil {
			return err
		}
		ours, theirs := meanHeight(r[0].samples), meanHeight(r[1].samples)
		row(out, false, "%s | %.2f | %.2f | %.2f | %.1f | %.0f | %.1f | %.1f", l.name, r[0].cpu*1e3, r[1].cpu*1e3, r[0].cpu/r[1].cpu, growth, r[0].allocations, ours, theirs)
		if !(math.Abs(ours-theirs) <= heightTolerance*theirs) {
			problems = errors.Join(problems, fmt.Errorf("%s: the mean heights differ by over %g%%, so the two sides did not do the same work", l.name, 100*heightTolerance))
		}
	}
	return problems
}

func meanHeight(samples []sample) (mean float64) {
	for _, s := range samples {
		mean += float64(s.Z) / float64(len(samples))
	}
	return mean
}
