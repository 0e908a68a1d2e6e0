package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
)

// speedTolerance is how far the two sides' mean speeds may differ, as a share, for the work to count as the same.
const speedTolerance = 0.1

// compare prints the table of Footwork beside Jolt. It fails if the figures cannot be trusted.
func (o *options) compare(out io.Writer) error {
	var peers []func(*workload) (result, error)
	if o.Only != "footwork" {
		peer, err := compileJolt(o.Jolt, o.dir, "crowd")
		if err != nil {
			return err
		}
		peers = append(peers, peer.run)
	}
	var problems error
	for i, name := range o.Meshes {
		works, results, err := o.runMesh(name, peers)
		if err != nil {
			return err
		}
		if i == 0 {
			row(out, true, "Mesh | Shape | Side | CPU µs a character-tick | Times Jolt's speed | Mean cm/s | Grounded | Tunnelled | Allocations | Build ms | MB")
		}
		for k, w := range works {
			sides := 1 + len(peers)
			problems = errors.Join(problems, report(out, name, w, results[k*sides:(k+1)*sides]))
		}
	}
	return problems
}

// runMesh times every shape on every side in one run. The results are by shape, and then by side with ours first.
func (o *options) runMesh(name string, peers []func(*workload) (result, error)) (works []*workload, results []result, err error) {
	l, err := o.loadLevel(name)
	if err != nil {
		return nil, nil, err
	}
	var trials []trial
	for _, shape := range o.Shapes {
		set, err := loadSet("cmc", shape, false)
		if err != nil {
			return nil, nil, err
		}
		w, err := l.crowd(shape, o.Characters, o.Ticks, nil)
		if err != nil {
			return nil, nil, err
		}
		works, trials = append(works, w), append(trials, bind(footwork{set: set}.run, w))
		for _, peer := range peers {
			trials = append(trials, bind(peer, w))
		}
	}
	results, err = o.interleave(trials...)
	return works, results, err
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
		row(out, false, "%s | %s | %s | %.3f | %s | %.0f | %.0f%% | %d | %s | %.0f | %.1f",
			mesh, w.shape, side, r.cpu*1e6, ratio, c.speed, 100*c.grounded, c.tunnelled, allocations, r.build*1e3, r.bytes/1e6)
		behaviours = append(behaviours, c)
	}
	ours, theirs := behaviours[0], behaviours[len(behaviours)-1]
	switch {
	case ours.tunnelled > 0:
		return fmt.Errorf("%s, %s: %d of our characters passed through a triangle", mesh, w.shape, ours.tunnelled)
	case math.Abs(ours.speed-theirs.speed) > speedTolerance*theirs.speed:
		return fmt.Errorf("%s, %s: the mean speeds differ by over %g%%, so the two sides did not do the same work", mesh, w.shape, 100*speedTolerance)
	}
	return nil
}
