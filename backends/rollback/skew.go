package rollback

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
)

// skewEstimator finds how much faster the server's clock runs than the client's. Then packets
// seem to take ever longer one way and ever less the other, which no change of a link does.
type skewEstimator struct {
	started    bool
	start      mover.Time
	least, was [2]mover.Time // delays up and down, in this second and the one before
	hasWas     bool
	skews      []float64 // of the latest seconds, while they agree
}

const (
	skewSeconds = 3     // that must agree
	leastSkew   = 0.002 // less is left to the slow slew
	mostSkew    = 0.25  // more is a stall
)

// observe takes the delays of a snapshot. It returns the share by which to speed up the client's clock, mostly 0.
func (e *skewEstimator) observe(now, up, down mover.Time) float64 {
	if !e.started {
		e.started, e.start, e.least = true, now, [2]mover.Time{up, down}
	}
	e.least = [2]mover.Time{min(e.least[0], up), min(e.least[1], down)}
	span := float64(now - e.start)
	if span < float64(mover.Second) {
		return 0
	}
	rise, fall := float64(e.least[0]-e.was[0])/span, float64(e.was[1]-e.least[1])/span
	skew := (rise + fall) / 2
	if !e.hasWas || math.Abs(skew) < leastSkew || math.Abs(skew) > mostSkew || math.Abs(rise-fall) > math.Abs(skew) || len(e.skews) > 0 && e.skews[0]*skew < 0 {
		e.skews = e.skews[:0]
	} else {
		e.skews = append(e.skews, skew)
	}
	e.started, e.was, e.hasWas = false, e.least, true
	if len(e.skews) < skewSeconds {
		return 0
	}
	slices.Sort(e.skews)
	skew, e.skews, e.hasWas = e.skews[skewSeconds/2], e.skews[:0], false
	return skew
}
