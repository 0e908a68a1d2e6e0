package netcode

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/mover"
)

// Errors are a network model's own, for the ways in which a connection ends.
type Errors struct {
	Package                  string
	Refused, Closed, Timeout error
}

func (e *Errors) noRoomForSet() error {
	return fmt.Errorf("%s: AddSet needs a set, and a match has at most %d", e.Package, MaxSets)
}

// Stopwatch turns the times that a game passes in into the time since the first of them,
// which never goes back.
type Stopwatch struct {
	Start   time.Duration
	Now     mover.Time
	running bool
}

// Read takes the latest time, and returns Now.
func (s *Stopwatch) Read(now time.Duration) mover.Time {
	if !s.running {
		s.running, s.Start = true, now
	}
	s.Now = max(s.Now, min(clock.Time(now-s.Start), MaxTime))
	return s.Now
}

// DurationOption returns an option that is a duration, or otherwise if it is zero.
func DurationOption(name string, given, otherwise, most time.Duration) (mover.Time, error) {
	if given < 0 || given > most {
		return 0, fmt.Errorf("%s is %v; it must be from 0 to %v", name, given, most)
	}
	return clock.Time(cmp.Or(given, otherwise)), nil
}

// TimeoutOption returns how long the other end may be silent.
func TimeoutOption(given time.Duration) (mover.Time, error) {
	return DurationOption("Timeout", given, 10*time.Second, math.MaxInt64)
}

// DigestsOf returns the digests of the option Sets.
func DigestsOf(sets []*mover.Set) ([]uint64, error) {
	if len(sets) == 0 || len(sets) > MaxSets || slices.Contains(sets, nil) {
		return nil, fmt.Errorf("the option Sets must list from 1 to %d sets: all those that characters may have", MaxSets)
	}
	digests := make([]uint64, len(sets))
	for i, set := range sets {
		digests[i] = set.Digest()
	}
	return digests, nil
}

// WithReason adds to an error a reason, which may have come from the other end.
func WithReason(err error, reason string) error {
	if reason == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, reason))
}

// Refusal returns why a client cannot join a match in a level, or "". The level's name may be empty.
func (m *Match) Refusal(hello *Hello, level uint64, levelName string) string {
	switch {
	case hello.Version == MovesVersion:
		return "the client plays with saved moves, and the server with rollback; use the same backend on both"
	case hello.Version != Version:
		return fmt.Sprintf("the client speaks protocol %d and the server protocol %d; use the same Footwork on both", hello.Version, Version)
	case hello.Level != level && levelName != "":
		return fmt.Sprintf("the client's level is not the server's level %q; load the same files on both", levelName)
	case hello.Level != level:
		return "the client's level is not the server's; load the same files on both"
	}
	for _, set := range m.Sets {
		if !slices.Contains(hello.Sets, set.Digest()) {
			return fmt.Sprintf("the client lacks the server's set %q, or has another version of it; load the same files on both", set.Name())
		}
	}
	return ""
}

// IsBroadcast leaves out the events that may come on every tick, and concern only their owner.
func IsBroadcast(kind mover.EventKind) bool {
	switch kind {
	case mover.EventHit, mover.EventStepped, mover.EventCrushed, mover.EventRefused, mover.EventTeleportRefused, mover.EventFault:
		return false
	default:
		return true
	}
}
