package rollback

import (
	"errors"
	"time"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// MaxPacket is the size of the largest packet, in bytes. It fits a QUIC datagram.
const MaxPacket = netcode.MaxPacket

// The ways in which a connection ends. The errors that wrap them give the reason.
var (
	ErrRefused = errors.New("rollback: the client was refused")
	ErrClosed  = errors.New("rollback: the connection was closed")
	ErrTimeout = errors.New("rollback: the other end has gone silent")
)

var modelErrors = netcode.Errors{Package: "rollback", Refused: ErrRefused, Closed: ErrClosed, Timeout: ErrTimeout}

// stopwatch turns the times that a game passes in into the time since the first of them,
// which never goes back.
type stopwatch struct {
	running bool
	start   time.Duration
	now     mover.Time

	// Since it read from, it has gained a share of the time that has passed.
	gain                     float64
	from, given, givenAtFrom mover.Time
}

// speedUp makes it run faster by a share, from now on.
func (s *stopwatch) speedUp(share float64) {
	if share != 0 {
		s.gain, s.from, s.givenAtFrom = min(max((1+s.gain)*(1+share)-1, -mostSkew), 2*mostSkew), s.now, s.given
	}
}

func (s *stopwatch) read(now time.Duration) mover.Time {
	if !s.running {
		s.running, s.start = true, now
	}
	s.given = max(s.given, min(clock.Time(now-s.start), netcode.MaxTime))
	passed := s.given - s.givenAtFrom
	s.now = min(s.from+passed+mover.Time(float64(passed)*s.gain), netcode.MaxTime)
	return s.now
}
