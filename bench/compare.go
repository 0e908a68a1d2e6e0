package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
)

// speedTolerance is how far the two sides' mean speeds may differ, as a share, for the work to count as the same.
const speedTolerance = 0.1

// compare prints the table of Footwork beside Jolt. It fails if the figures cannot be trusted.
func (o *options) compare(out io.Writer) error {
	set, err := loadSet("cmc", false)
	if err != nil {
		return err
	}
	sides := []func(*workload) (result, error){footwork{set: set}.run}
	if o.Only != "footwork" {
		dir, err := os.MkdirTemp("", "footwork-bench")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }() // a leftover temporary folder does no harm
		peer, err := compileJolt(o.Jolt, dir)
		if err != nil {
			return err
		}
		sides = append(sides, peer.run)
	}
	var problems error
	for i, name := range o.Meshes {
		w, err := o.loadWorkload(name)
		if err != nil {
			return err
		}
		var trials []trial
		for _, side := range sides {
			trials = append(trials, bind(side, w))
		}
		results, err := o.interleave(trials...)
		if err != nil {
			return err
		}
		if i == 0 {
			row(out, true, "Mesh | Side | CPU µs a character-tick | Times Jolt's speed | Mean cm/s | Grounded | Tunnelled | Allocations | Build ms | MB")
		}
		problems = errors.Join(problems, report(out, name, w, results))
	}
	return problems
}

// report prints our row, and Jolt's if there is one.
func report(out io.Writer, mesh string, w *workload, results []result) error {
	var behaviours []behaviour
	for i, r := range results {
		c, side, ratio, allocations := w.checkBehaviour(r.samples), "Jolt", "", ""
		if i == 0 {
			side, allocations = "Footwork", strconv.Itoa(int(r.allocations))
		}
		if i+1 < len(results) {
			ratio = fmt.Sprintf("%.1f", results[i+1].cpu/r.cpu)
		}
		row(out, false, "%s | %s | %.3f | %s | %.0f | %.0f%% | %d | %s | %.0f | %.1f",
			mesh, side, r.cpu*1e6, ratio, c.speed, 100*c.grounded, c.tunnelled, allocations, r.build*1e3, r.bytes/1e6)
		behaviours = append(behaviours, c)
	}
	ours, theirs := behaviours[0], behaviours[len(behaviours)-1]
	switch {
	case ours.tunnelled > 0:
		return fmt.Errorf("%s: %d of our characters passed through a triangle", mesh, ours.tunnelled)
	case math.Abs(ours.speed-theirs.speed) > speedTolerance*theirs.speed:
		return fmt.Errorf("%s: the mean speeds differ by over %g%%, so the two sides did not do the same work", mesh, 100*speedTolerance)
	}
	return nil
}
