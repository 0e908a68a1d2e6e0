package playground

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// A second is predicted, in steps of two ticks: each is a round trip to a plugin.
const trajectorySteps, trajectoryStep = tickRate / 2, 2 * tickLength

// predict adds the path ahead to a record. That is most of a tick's cost, so what is played again goes without.
func (m *match) predict(seen characterView, into *debugInfo) {
	m.rules.muted = true
	defer func() { m.rules.muted = false }()
	var samples [trajectorySteps]mover.Sample
	if seen.Predict(seen.LastInput(), trajectoryStep, samples[:]) != nil {
		return
	}
	s := seen.State()
	for i := 0; i < len(samples) && samples[i].State.Teleports() == s.Teleports(); i++ {
		into.Trajectory = append(into.Trajectory, vecOf(samples[i].State.Feet()))
	}
	if n := len(into.Trajectory) - 2; n >= 0 && s.Shaped() && samples[n].State.Position().Distance(s.Position()) > 2*s.Shape().Half.Len()+1 {
		var view world.View
		view.Reset(seen.world, seen.drawTime)
		into.Ahead = new(draw(&view, 0, samples[n].State.Pose(), 0))
	}
}
