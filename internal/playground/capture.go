package playground

import (
	"slices"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// capture returns the record that a tick has led to. Before is the frame of the last, unless play has restarted.
func (m *match) capture(c assets, seen characterView, before *frame, played controls) *tickRecord {
	now := &tickRecord{shown: seen.saved(), authoritative: m.player.view().saved(), ghost: m.ghost.view().saved(), intervened: m.intervened, restarts: m.restarts}
	now.bodies, now.ghostBodies = m.player.saveBodies(), m.ghost.saveBodies()
	now.level, now.played, now.commands = c.level, played, m.commands
	now.active = played.pushed() || len(m.commands) > 0 || seen.State().Velocity().Len() > stillSpeed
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
		Platforms: c.scene.platforms(&seen),
		Basis:     quatOf(basisOf(seen.State())),
		View:      quatOf(basisOf(seen.State())),
		Lift:      round3(pivotOf(seen.State()).lift),
		Debug:     inspect(seen.Component, c.set, c.scene.Tags),
		Traffic:   seen.traffic,
	}
	now.frame.Player.Limbs, now.frame.Ghost.Limbs = drawLimbs(seen.limbs(seen.ID())), drawLimbs(m.ghost.Ragdoll(nil))
	for i, other := range seen.others {
		now.frame.Others[i].Limbs = drawLimbs(seen.limbs(other.ID))
	}
	m.addFigures(&now.frame, &seen, before)
	if before != nil {
		if slices.Equal(now.frame.Platforms, before.Platforms) {
			now.frame.Platforms = before.Platforms // history need not hold another copy
		}
		if now.frame.Stepped = before.Stepped; before.Player.Teleports == cuts {
			now.frame.View = tipView(before.View, now.frame.Basis)
		}
	}
	if seen.server != nil {
		now.frame.Server = new(draw(&view, 0, *seen.server, cuts))
		now.frame.Server.Figure = now.frame.Player.Figure
		now.frame.Server.Limbs = drawLimbs(m.player.Ragdoll(nil)) // a real server's are not known
	}
	now.frame.addEvents(seen.events)
	now.frame.Sample.Events = append(now.frame.Sample.Events, m.rules.misses(m.player.State())...)
	m.rules.muted, m.rules.recent, m.intervened, m.commands = false, nil, false, nil
	return now
}

func (m *match) addFigures(f *frame, seen *characterView, before *frame) {
	if before == nil {
		before = &frame{}
	}
	f.Player.Figure = figureOf(seen.animation(seen.ID()), seen.Set(), &before.Player)
	f.Ghost.Figure = figureOf(m.ghost.animation(0), m.ghost.Set(), before.Ghost)
	for i, other := range seen.others {
		var was *drawnCharacter
		if j := slices.IndexFunc(before.Others, func(d drawnCharacter) bool { return d.ID == other.ID }); j >= 0 {
			was = &before.Others[j]
		}
		f.Others[i].Figure = figureOf(seen.animation(other.ID), other.Set, was)
	}
}

// stillSpeed, in cm/s, is the most at which a character counts as standing still.
const stillSpeed = 5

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

// markerHalf is half the size, in cm, of the box that stands for a character with no shape.
var markerHalf = geom.V(16, 10, 10)

func draw(view *world.View, id mover.ID, pose mover.Pose, cuts int64) drawnCharacter {
	centre, feet := geom.FromMGL(pose.Position), geom.FromMGL(pose.Feet)
	down, reach := feet.Sub(centre).Unit(), feet.Distance(centre)
	shape, half := "capsule", geom.V(pose.HalfLength, pose.HalfWidth, pose.HalfHeight)
	switch pose.Shape {
	case world.BoxShape:
		shape = "box"
	case world.CylinderShape:
		shape = "cylinder"
	case world.NoShape:
		shape, half, down = "box", markerHalf, geom.Vec3{Z: -1}
	default:
	}
	drop := 0.0
	if hit := (world.Hit{}); view.Ray(centre, down.Scale(maxShadowDrop), &hit) {
		drop = hit.Fraction*maxShadowDrop - reach
	}
	return drawnCharacter{id, vecOf(feet), vecOf(centre), quatOf(geom.QuatFromMGL(pose.Rotation)), shape, vecOf(half), round3(reach), round3(drop), cuts, nil, nil}
}
