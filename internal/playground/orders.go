package playground

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// The ends of the page's controls.
const (
	slowestPace = 0.1
	mostRTT     = 500 // ms
	mostJitter  = 100 // ms
	mostLoss    = 50  // percent
)

func (s *session) obey(from *viewer, o order) {
	switch {
	case from != s.viewer:
	case o.Do == "drawn":
		s.undrawn = int(geom.Clamp(float64(s.history.newest())-o.Value, 0, mostUndrawn))
	case s.remote != nil && !slices.Contains([]string{"control", "pause", "play", "seek", "step", "gather"}, o.Do):
		s.report(errServerDecides)
	default:
		s.report(s.carryOut(o))
		s.unsent = true
	}
}

func (s *session) carryOut(o order) error {
	switch o.Do {
	case "control":
		s.hands.take(o.Controls, s.set.Set)
	case "pause":
		s.paused = true
	case "play":
		s.paused, s.hands.pressed = false, nil
	case "seek":
		s.paused = true
		s.history.seek(o.Value)
	case "step":
		return s.stepBy(o.Value)
	case "pace":
		s.pace = geom.Clamp(o.Value, slowestPace, 1)
	case "link":
		s.network = linkSettings{geom.Clamp(o.Link.RTT, 0, mostRTT), geom.Clamp(o.Link.Jitter, 0, mostJitter), geom.Clamp(o.Link.Loss, 0, mostLoss)}
	case "go":
		return s.goTo(int(geom.Clamp(o.Value, 0, float64(len(s.level.Places)-1))))
	case "gather":
		return s.gather()
	case "trigger":
		return s.command(func(c *mover.Component) error { return c.Trigger(o.Name, nil) })
	case "mode":
		return s.command(func(c *mover.Component) error { return c.SetMode(mover.ModeName(o.Name)) })
	case "save":
		return s.save()
	default:
		return fmt.Errorf("the page asked for %q, which this playground does not know; reload it", o.Do)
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

func (s *session) gather() error {
	if err := s.rewind(); err != nil {
		return err
	}
	return s.match.gather(s.content, &s.history.now().shown.Character)
}

func (s *session) command(give func(*mover.Component) error) error {
	if err := s.rewind(); err != nil {
		return err
	}
	s.match.meddled = true
	return give(s.match.player.Component)
}
