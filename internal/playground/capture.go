package playground

import (
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// capture returns the record that a tick has led to. Stepped is the sum of the steps before it.
func (m *match) capture(c assets, seen characterView, stepped float64) *tickRecord {
	now := &tickRecord{shown: seen.saved(), authoritative: m.player.view().saved(), ghost: m.ghost.view().saved(), intervened: m.intervened, restarts: m.restarts}
	var view world.View
	view.Reset(seen.world, seen.drawTime)
	cuts := seen.State().Teleports() + m.restarts<<restartShift
	ghostCuts := m.ghost.State().Teleports() + m.restarts<<restartShift
	m.rules.muted = true
	now.frame = frame{
		Sample: sample{
			Player: read(seen.Component, cuts), Ghost: new(read(m.ghost.Component, ghostCuts)),
			Events: []eventInfo{}, Fired: append([]string{}, m.rules.recent...),
		},
		Player:    draw(&view, 0, seen.pose, cuts),
		Ghost:     new(draw(&view, 0, m.ghost.Pose(), ghostCuts)),
		Others:    mapSlice(seen.others, func(o rollback.Other) drawnCharacter { return draw(&view, o.ID, o.Pose, 0) }),
		Platforms: c.scene.platforms(seen.world, seen.drawTime),
		Basis:     quatOf(basisOf(seen.State())),
		Stepped:   stepped,
		Debug:     inspect(seen.Component, c.set, c.scene.Tags, m.rules.at),
		Traffic:   seen.traffic,
	}
	if seen.server != nil {
		now.frame.Server = new(draw(&view, 0, *seen.server, cuts))
	}
	now.frame.addEvents(seen.events)
	m.rules.muted, m.rules.recent, m.intervened = false, nil, false
	return now
}

// restartShift puts the count of restarts above that of teleports, in one number for the page.
const restartShift = 24

func (f *frame) addEvents(events []mover.Event) {
	for _, e := range events {
		if e.Kind == mover.EventStepped {
			f.Stepped += e.Value
		}
		f.Sample.Events = append(f.Sample.Events, describeEvent(e))
	}
}

func read(c *mover.Component, cuts int64) characterSample {
	s := c.State()
	return characterSample{c.Mode(), vecOf(s.Feet()), round3(s.Velocity().Flatten(s.Up()).Len()), round3(s.Feet().Dot(s.Up())), cuts}
}

func draw(view *world.View, id mover.ID, pose mover.Pose, cuts int64) drawnCharacter {
	centre, feet, q := geom.FromMGL(pose.Position), geom.FromMGL(pose.Feet), pose.Rotation
	drop := 0.0
	if hit := (world.Hit{}); view.Ray(centre, feet.Sub(centre).Unit().Scale(maxShadowDrop), &hit) {
		drop = hit.Fraction*maxShadowDrop - pose.HalfHeight
	}
	return drawnCharacter{id, vecOf(feet), quatOf(geom.QuatFromMGL(q)), pose.Radius, pose.HalfHeight, round3(drop), cuts}
}
