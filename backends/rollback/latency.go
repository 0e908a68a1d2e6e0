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
	paceSamples = 32
	// Further off than leap, a pace jumps, and than surplus, it hurries.
	leap    = mover.Second / 4
	surplus = mover.Second / 10
	// A pace changes by one part in so many of the time that passes. Creeping cannot be seen.
	creeping = 125
	hurrying = 8
)

// pace follows a delay that is measured through jitter, without a jerk in what is drawn.
// Too much does little harm and too little makes things late, so it falls more slowly
// than it rises.
type pace struct {
	samples []mover.Time
	strays  int        // samples in a row that were far from the usual
	usual   mover.Time // few samples are greater
	value   mover.Time
	started bool
	hurried bool
}

func (p *pace) observe(sample mover.Time) {
	const convincing = 3
	if p.strays++; len(p.samples) == 0 || max(sample-p.usual, p.usual-sample) < leap {
		p.strays = 0
	}
	switch {
	case p.strays == convincing:
		p.samples, p.strays = p.samples[:0], 0
	case p.strays > 0:
		return
	case len(p.samples) == paceSamples:
		p.samples = slices.Delete(p.samples, 0, 1)
	}
	p.samples = append(p.samples, sample)
	var room [paceSamples]mover.Time
	sorted := append(room[:0], p.samples...)
	slices.Sort(sorted)
	p.usual = sorted[len(sorted)*7/8]
}

// advance moves the value towards the usual delay and a margin, and returns it.
func (p *pace) advance(elapsed, margin mover.Time) mover.Time {
	short := p.usual + margin - p.value
	rate := mover.Time(creeping)
	if p.hurried = p.hurried || short > margin/2 || short < -surplus; p.hurried {
		rate = hurrying
	}
	step := min(max(short, -elapsed/rate), elapsed/rate)
	if !p.started || max(short, -short) > leap {
		step = short
	}
	p.value, p.started, p.hurried = p.value+step, true, p.hurried && step != short
	return p.value
}
