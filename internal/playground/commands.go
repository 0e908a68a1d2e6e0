package playground

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// The ends of the page's controls.
const (
	minTimeScale = 0.1
	maxRTT       = 500 // ms
	maxJitter    = 100 // ms
	maxLoss      = 50  // percent
)

func (s *session) handleCommand(from *viewer, c command) {
	switch {
	case from != s.viewer:
	case c.Do == "drawn":
		s.undrawn = int(geom.Clamp(float64(s.history.newest())-c.Value, 0, maxUndrawn))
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
	case "pause":
		s.paused = true
	case "play":
		s.paused, s.input.pressed = false, nil
	case "seek":
		s.paused = true
		s.history.seek(c.Value)
	case "step":
		return s.stepBy(c.Value)
	case "timeScale":
		s.timeScale = geom.Clamp(c.Value, minTimeScale, 1)
	case "link":
		s.network = linkSettings{geom.Clamp(c.Link.RTT, 0, maxRTT), geom.Clamp(c.Link.Jitter, 0, maxJitter), geom.Clamp(c.Link.Loss, 0, maxLoss), c.Link.SavedMoves}
	case "go":
		return s.goTo(int(geom.Clamp(c.Value, 0, float64(len(s.level.Places)-1))))
	case "resetGhost":
		return s.resetGhost()
	case "trigger":
		return s.commandPlayer(func(p *mover.Component) error { return p.Trigger(c.Name, nil) })
	case "mode":
		return s.commandPlayer(func(p *mover.Component) error { return p.SetMode(mover.ModeName(c.Name)) })
	case "save":
		return s.save()
	default:
		return fmt.Errorf("the page asked for %q, which this playground does not know; reload it", c.Do)
	}
	return nil
}

// stepBy moves through what has been played, or at its end plays one tick more.
func (s *session) stepBy(ticks float64) error {
	s.paused = true
	if ticks > 0 && !s.history.inPast() && s.remote == nil {
		defer s.publish() // the page must see every tick, even if two steps come at once
		return s.tick()
	}
	s.history.seek(float64(s.history.now().frame.Sample.Tick) + ticks)
	return nil
}

func (s *session) resetGhost() error {
	if err := s.rewind(); err != nil {
		return err
	}
	return s.match.resetGhost(s.assets, &s.history.now().shown.Character)
}

func (s *session) commandPlayer(give func(*mover.Component) error) error {
	if err := s.rewind(); err != nil {
		return err
	}
	s.match.intervened = true
	return give(s.match.player.Component)
}
