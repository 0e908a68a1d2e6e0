package playground

import (
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// The ends of the page's controls.
const (
	minTimeScale = 0.1
	maxRTT       = 500 // ms
	maxJitter    = 100 // ms
	maxLoss      = 50  // percent
)

var errNoTake = errors.New("there is nothing to loop yet; move first")

func (s *session) handleCommand(from *viewer, c command) {
	switch {
	case from != s.viewer:
	case c.Do == "drawn":
		s.drawn = int64(geom.Clamp(c.Value, 0, float64(s.played)))
	case s.remote != nil && !slices.Contains([]string{"control", "pause", "play", "seek", "step", "resetGhost"}, c.Do):
		s.notifyError(errServerDecides)
	default:
		s.notifyError(s.runCommand(c))
		s.unsent = true
	}
}

func (s *session) runCommand(c command) error {
	switch c.Do {
	case "control":
		s.input.update(c.Controls, s.set.Set)
		if s.idling && s.input.active() {
			s.paused, s.idling = false, false
		}
	case "pause":
		s.paused, s.idling = true, false
	case "play":
		s.paused, s.idling = false, false
		s.input.forgetPresses()
	case "seek":
		s.paused, s.idling = true, false
		s.history.seek(c.Value)
	case "step":
		return s.stepBy(c.Value)
	case "timeScale":
		s.timeScale = geom.Clamp(c.Value, minTimeScale, 1)
	case "link":
		if c.Link.SavedMoves != s.network.SavedMoves || !c.Link.on() {
			s.counts = linkCounts{}
		}
		s.network = linkSettings{geom.Clamp(c.Link.RTT, 0, maxRTT), geom.Clamp(c.Link.Jitter, 0, maxJitter), geom.Clamp(c.Link.Loss, 0, maxLoss), c.Link.SavedMoves}
	case "go":
		return s.goTo(int(geom.Clamp(c.Value, 0, float64(len(s.level.Places)-1))))
	case "resetGhost", "trigger", "mode", "shove":
		if err := s.rewind(); err != nil {
			return err
		}
		return s.match.apply(s.assets, c, s.history.now())
	case "loop":
		return s.toggleLoop()
	case "startTake":
		s.fixTake(s.history.shown())
		s.take.marked = true
	case "tune":
		return s.tune(c.Name, c.Value)
	case "revert":
		return s.useNumbers(nil)
	case "write":
		return s.writeNumbers()
	case "forget":
		s.before = nil
		s.viewer.send(message{Before: s.before.info()})
	case "save":
		return s.save()
	default:
		return fmt.Errorf("the page asked for %q, which this playground does not know; reload it", c.Do)
	}
	return nil
}

// stepBy moves through what has been played, or at its end plays one tick more.
func (s *session) stepBy(ticks float64) error {
	s.paused, s.idling = true, false
	if ticks > 0 && !s.history.inPast() && s.remote == nil {
		defer s.publish() // the page must see every tick, even if two steps come at once
		return s.tick()
	}
	s.history.seek(float64(s.history.shown()) + ticks)
	return nil
}
