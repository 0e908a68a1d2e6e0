package savedmoves

import "github.com/footwork-go/footwork/mover"

const (
	// A playhead that is within steadyWithin of where it should be runs at the rate of the client's clock.
	// Beyond that it is steered, and beyond jumpBeyond it jumps or waits.
	steadyWithin = mover.Second / 25
	jumpBeyond   = mover.Second / 4
	steerTime    = mover.Second / 2
)

// playhead is a time that follows a clock of the server's, which is seen through jitter. It never goes back.
type playhead struct {
	now     mover.Time
	offset  mover.Time // of where it should be from the client's clock
	started bool
	waiting bool
}

// observe notes where it should have been when the client's clock read at.
func (p *playhead) observe(at, target mover.Time) {
	const smoothing = 8
	off := target - at - p.offset
	if p.started && max(off, -off) < jumpBeyond {
		off /= smoothing
	}
	if p.offset += off; !p.started {
		p.now, p.started, p.waiting = target, true, true
	}
}

// advance moves it on to when the client's clock reads at.
func (p *playhead) advance(at, elapsed mover.Time) {
	target := at + p.offset
	short := target - p.now - elapsed
	switch p.waiting = short < -jumpBeyond || p.waiting && short < -elapsed/2; {
	case p.waiting:
	case short > jumpBeyond:
		p.now = target
	default:
		beyond := short - min(max(short, -steadyWithin), steadyWithin)
		p.now += elapsed + mover.Time(float64(min(elapsed, steerTime))*float64(beyond)/float64(steerTime))
	}
}

// waitAt puts it at a later time, until it should be there.
func (p *playhead) waitAt(at mover.Time) {
	if at > p.now {
		p.now, p.waiting = at, true
	}
}
