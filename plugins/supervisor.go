package plugins

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/footwork-go/footwork/plugins/internal/bridge"
)

// The wait before a restart doubles from the first to the longest. It starts over once a
// process has worked for the longest.
const (
	firstBackOff   = 100 * time.Millisecond
	longestBackOff = 10 * time.Second
)

// supervisor keeps one plugin running. Restarts happen beside the game: until one has
// succeeded, rounds fail at once.
type supervisor struct {
	host       *Host
	name, path string
	log        *slog.Logger
	faults     chan string // why a process that still runs should be replaced

	mutex   sync.RWMutex // held for reading during a call
	current *process
}

// Answer passes a round to the present process.
func (s *supervisor) Answer(round *bridge.Round) error {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return s.current.answer(round, s.host.deadline)
}

// Faulted has the process replaced. It goes on serving until then, so that one character's
// bad answer does not drop all the others.
func (s *supervisor) Faulted(reason string) {
	select {
	case s.faults <- reason:
	default:
	}
}

func (s *supervisor) watch() {
	defer func() { s.current.stop() }()
	for wait := firstBackOff; ; {
		began, reason := time.Now(), s.awaitFailure()
		if time.Since(began) > longestBackOff {
			wait = firstBackOff
		}
		for reason != nil {
			if s.host.ctx.Err() != nil {
				return
			}
			s.log.Error("plugin failed", "reason", reason, "restart_in", wait)
			select {
			case <-s.host.ctx.Done():
				return
			case <-time.After(wait):
			}
			wait, reason = min(2*wait, longestBackOff), s.restart()
		}
		s.log.Info("plugin restarted")
	}
}

func (s *supervisor) awaitFailure() error {
	select {
	case reason := <-s.faults:
		return errors.New(reason)
	case <-s.current.ctx.Done():
		return s.current.failure()
	}
}

func (s *supervisor) restart() error {
	old := s.current
	next, err := s.launch()
	if err == nil && !slices.EqualFunc(old.modes, next.modes, sameMode) {
		next.stop()
		err = errors.New("it now describes its modes differently; restart the host to use it")
	}
	if err != nil {
		err = fmt.Errorf("it did not restart: %w", err)
		old.restartErr.Store(&err)
		return err
	}
	s.mutex.Lock()
	s.current = next
	select {
	case <-s.faults: // it was of the old process
	default:
	}
	s.mutex.Unlock()
	old.stop()
	return nil
}

func sameMode(a, b bridge.Description) bool { return a.Fingerprint() == b.Fingerprint() }
