package rollback

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
)

// How early a client's inputs aim to arrive. On a link that loses packets, each is sent six
// times before it is due: at 5% loss all six are lost once in twelve days.
const (
	cleanMargin = mover.Second / 60
	lossyMargin = 5 * mover.Second / 60
	lossMemory  = 10 * mover.Second // how long after a loss, or after joining, a link counts as lossy
)

const (
	latencySamples = 32
	// Further off than snapThreshold, the estimate jumps, and than fastThreshold, it slews fast.
	snapThreshold = mover.Second / 4
	fastThreshold = mover.Second / 10
	// The estimate changes by one part in so many of the time that passes. The slow slew cannot be seen.
	slowSlew = 125
	fastSlew = 8
)

// latencyEstimator follows a delay that is measured through jitter, without a jerk in what is drawn.
// Too much does little harm and too little makes things late, so it falls more slowly
// than it rises.
type latencyEstimator struct {
	samples  []mover.Time
	outliers int        // samples in a row that were far from the typical
	typical  mover.Time // few samples are greater
	value    mover.Time
	started  bool
	fast     bool
}

func (p *latencyEstimator) observe(sample mover.Time) {
	const outliersToReset = 3
	if p.outliers++; len(p.samples) == 0 || max(sample-p.typical, p.typical-sample) < snapThreshold {
		p.outliers = 0
	}
	switch {
	case p.outliers == outliersToReset:
		p.samples, p.outliers = p.samples[:0], 0
	case p.outliers > 0:
		return
	case len(p.samples) == latencySamples:
		p.samples = slices.Delete(p.samples, 0, 1)
	}
	p.samples = append(p.samples, sample)
	var room [latencySamples]mover.Time
	sorted := append(room[:0], p.samples...)
	slices.Sort(sorted)
	p.typical = sorted[len(sorted)*7/8]
}

// advance moves the value towards the typical delay and a margin, and returns it.
func (p *latencyEstimator) advance(elapsed, margin mover.Time) mover.Time {
	short := p.typical + margin - p.value
	rate := mover.Time(slowSlew)
	if p.fast = p.fast || short > margin/2 || short < -fastThreshold; p.fast {
		rate = fastSlew
	}
	step := min(max(short, -elapsed/rate), elapsed/rate)
	if !p.started || max(short, -short) > snapThreshold {
		step = short
	}
	p.value, p.started, p.fast = p.value+step, true, p.fast && step != short
	return p.value
}
