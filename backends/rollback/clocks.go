package rollback

import (
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// clocks are a client's three places on the match's timeline. They go back only
// when the server has lost so much time that waiting for it would be worse.
type clocks struct {
	input     mover.Time // ahead of the server, so that input arrives before it is due
	predicted mover.Time // the input delay behind that
	view      mover.Time // behind the newest snapshot, so that the others can be interpolated

	up, down           latencyEstimator // how late packets are, each way, by the clock at their start
	skew               skewEstimator
	running, setBack   bool
	margin             mover.Time // by which inputs aim to be early
	frame              mover.Time // the usual time between two updates
	delay, wantedDelay mover.Time
	lost               int64
	lostAt             mover.Time
}

func (c *clocks) observe(now mover.Time, s *netcode.Snapshot, match *netcode.Match) {
	const maxOffset = 3600 * mover.Second
	sent := match.NetFrameTime(s.NetFrame)
	c.down.observe(now - sent)
	if s.Measured && s.Offset > sent-now-maxOffset && s.Offset < sent-now+maxOffset {
		c.up.observe(s.Offset)
	}
	if s.Lost > c.lost || !c.running {
		c.lost, c.lostAt = s.Lost, now
	}
}

// advance moves the clocks on, and reports whether enough is known to set them.
func (c *clocks) advance(now, elapsed mover.Time, match *netcode.Match) bool {
	if len(c.up.samples) == 0 {
		return false
	}
	if c.margin = cleanMargin; now-c.lostAt < lossMemory {
		c.margin = lossyMargin
	}
	const smoothing = 32
	slowestFrame := max(snapThreshold, match.Period) // a longer one is a hitch, and not the usual
	if !c.running {
		c.frame, c.delay = min(elapsed, slowestFrame), c.wantedDelay
		c.input, c.predicted, c.view, c.running = -2*netcode.MaxTime, -2*netcode.MaxTime, -2*netcode.MaxTime, true
	}
	c.frame += (min(elapsed, slowestFrame) - c.frame) / smoothing
	c.delay += min(max(c.wantedDelay-c.delay, -elapsed/fastSlew), elapsed/fastSlew)
	was := c.input
	c.input = monotonic(c.input, now+c.up.advance(elapsed, c.margin+c.frame))
	c.predicted, c.setBack = monotonic(c.predicted, c.input-c.delay), c.input < was
	// Two intervals, so that one lost snapshot does not show.
	c.view = monotonic(c.view, now-c.down.advance(elapsed, 2*mover.Time(match.Interval)*match.Period+cleanMargin))
	return true
}

// monotonic keeps a clock from going back, by having it wait, unless the wait would be long.
func monotonic(from, to mover.Time) mover.Time {
	if to < from && from-to < 2*snapThreshold {
		return from
	}
	return to
}

// lead returns how far the input is ahead of a snapshot that has just arrived.
func (c *clocks) lead() mover.Time { return c.up.value + c.down.typical }
