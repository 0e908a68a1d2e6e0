package playground

import (
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// capture returns the moment that a tick has led to. Stepped is the sum of the steps before it.
func (m *match) capture(c content, seen sight, stepped float64) *moment {
	now := &moment{shown: seen.standing(), truth: m.player.see().standing(), ghost: m.ghost.see().standing(), meddled: m.meddled, leaps: m.leaps}
	var view world.View
	view.Reset(seen.world, seen.drawTime)
	leaps := seen.State().Teleports() + m.leaps<<leapBits
	ghostLeaps := m.ghost.State().Teleports() + m.leaps<<leapBits
	m.rules.deaf = true
	now.frame = frame{
		Sample: sample{
			Player: read(seen.Component, leaps), Ghost: new(read(m.ghost.Component, ghostLeaps)),
			Events: []happening{}, Fired: append([]string{}, m.rules.recent...),
		},
		Player:    draw(&view, 0, seen.pose, leaps),
		Ghost:     new(draw(&view, 0, m.ghost.Pose(), ghostLeaps)),
		Others:    each(seen.others, func(o rollback.Other) figure { return draw(&view, o.ID, o.Pose, 0) }),
		Platforms: c.scene.platforms(seen.world, seen.drawTime),
		Basis:     quatOf(basisOf(seen.State())),
		Stepped:   stepped,
		Insight:   inspect(seen.Component, c.set, c.scene.Tags, m.rules.at),
		Traffic:   seen.traffic,
	}
	if seen.server != nil {
		now.frame.Server = new(draw(&view, 0, *seen.server, leaps))
	}
	now.frame.note(seen.events)
	m.rules.deaf, m.rules.recent, m.meddled = false, nil, false
	return now
}

// leapBits puts the count of restarts above that of teleports, in one number for the page.
const leapBits = 24

func (f *frame) note(events []mover.Event) {
	for _, e := range events {
		if e.Kind == mover.EventStepped {
			f.Stepped += e.Value
		}
		f.Sample.Events = append(f.Sample.Events, describeEvent(e))
	}
}

func read(c *mover.Component, leaps int64) reading {
	s := c.State()
	return reading{c.Mode(), vecOf(s.Feet()), short(s.Velocity().Flatten(s.Up()).Len()), short(s.Feet().Dot(s.Up())), leaps}
}

func draw(view *world.View, id mover.ID, pose mover.Pose, leaps int64) figure {
	centre, feet, q := geom.FromMGL(pose.Position), geom.FromMGL(pose.Feet), pose.Rotation
	drop := 0.0
	if hit := (world.Hit{}); view.Ray(centre, feet.Sub(centre).Unit().Scale(deepestShadow), &hit) {
		drop = hit.Fraction*deepestShadow - pose.HalfHeight
	}
	return figure{id, vecOf(feet), quatOf(geom.QuatFromMGL(q)), pose.Radius, pose.HalfHeight, short(drop), leaps}
}
