// Package animation gives what an animator needs of a character: speeds in its own frame, its gait,
// its layered moves' playheads, and its past and predicted trajectory.
//
// Each liaison has an Animation method, which gives the same [Data] for the player and for remote
// characters. A host that steps a Sim itself keeps a [Tracker]. Nothing here changes the simulation.
package animation

import (
	"maps"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Data describes a character at the moment that is drawn. Its vectors are in the character's own
// frame: X forward, Y left and Z up. It holds until the next call for the same character.
type Data struct {
	Mode               mover.ModeName
	Grounded, Crouched bool
	// Gait is the set's formula of that name, or else "walk", "run" or "sprint" by its speed.
	Gait string

	Velocity     mgl64.Vec3 // relative to what it stands on or holds
	Speed        float64    // across the up axis
	Acceleration mgl64.Vec3 // the mean over the last tenth of a second
	TurnRate     float64    // degrees a second to the left, likewise, less the turning of a platform
	Stick        mgl64.Vec3

	Moves []Move
	// Past is where it was, the latest first.
	Past Trajectory

	tracker *Tracker
	drawn   Drawn
}

// Move is a layered move that is running.
type Move struct {
	Name string
	// Playhead is the time in its clip, for root motion, and otherwise the time since it began.
	Playhead, Rate float64
	// Left is the time until it ends, or below zero if that is not known.
	Left float64
}

// Step is the time between the points of a trajectory.
const Step = 0.1

// Trajectory is a second of a path, with a point for each [Step] from the present.
type Trajectory [10]Point

// Point is a place of the feet and a facing, relative to the present ones. What a platform or a
// conveyor adds is left out, and so are teleports.
type Point struct {
	Offset mgl64.Vec3
	Yaw    float64 // degrees to the left
}

// Drawn is what a liaison knows of a character at the moment that it draws.
type Drawn struct {
	mover.Character // its latest state, or one that approximates it
	mover.Appearance
	Pose     mover.Pose
	Velocity geom.Vec3
	At       mover.Time   // on the character's own clock
	Base     world.BodyID // what it stands on or holds
	// Teleports is that of [mover.State].
	Teleports int64
}

// DrawnAs returns a character as its latest tick left it.
func DrawnAs(sim *mover.Sim, c *mover.Component) Drawn {
	s, in := c.State(), c.LastInput()
	return Drawn{
		mover.Character{ID: c.ID(), Set: c.Set(), State: *s, Input: in}, sim.Appearance(c.ID(), c.Set(), s, &in, c.Now()),
		c.Pose(), s.Velocity(), c.Now(), c.Set().BaseOf(s), s.Teleports(),
	}
}

// Tracker remembers the last second of the characters that it is asked about, so ask on every frame.
// The zero value is ready to use.
type Tracker struct {
	sim     *mover.Sim
	tracks  map[mover.ID]*track
	sweptAt mover.Time
	samples []mover.Sample
}

type track struct {
	history
	data Data
}

// Of describes a character as the latest tick left it.
func (t *Tracker) Of(sim *mover.Sim, c *mover.Component) *Data {
	return t.OfDrawn(sim, sim.Now(), new(DrawnAs(sim, c)))
}

// OfDrawn describes a character as a liaison draws it. The time is of any clock that runs steadily.
func (t *Tracker) OfDrawn(sim *mover.Sim, now mover.Time, drawn *Drawn) *Data {
	own := t.trackOf(drawn.ID, now)
	t.sim = sim
	own.add(now, t.momentOf(drawn))
	d, s, toOwn := &own.data, &drawn.State, geom.QuatFromMGL(drawn.Pose.Rotation).Inverse()
	acceleration, turnRate := own.rates()
	*d = Data{
		Mode: drawn.Set.ModeOf(s), Grounded: s.Grounded(), Crouched: s.Crouched(), Gait: gaitOf(drawn),
		Velocity: toOwn.Rotate(drawn.Velocity).MGL(), Speed: drawn.Velocity.Flatten(s.Up()).Len(),
		Acceleration: toOwn.Rotate(acceleration).MGL(), TurnRate: turnRate, Stick: toOwn.Rotate(drawn.Input.Move).MGL(),
		Moves: appendMoves(d.Moves[:0], drawn), Past: own.past(toOwn), tracker: t, drawn: *drawn,
	}
	return d
}

// trackOf also forgets those that are no longer asked about.
func (t *Tracker) trackOf(id mover.ID, now mover.Time) *track {
	if now < t.sweptAt || now-t.sweptAt > remembered {
		t.sweptAt = now
		maps.DeleteFunc(t.tracks, func(_ mover.ID, old *track) bool { return !old.reaches(now) })
	}
	if t.tracks == nil {
		t.tracks = map[mover.ID]*track{}
	}
	if t.tracks[id] == nil {
		t.tracks[id] = &track{}
	}
	return t.tracks[id]
}

func (t *Tracker) momentOf(d *Drawn) moment {
	m := momentOf(t.sim, d.Set, &d.State, d.Base, t.sim.Now())
	m.feet, m.velocity, m.teleports = geom.FromMGL(d.Pose.Feet), d.Velocity, d.Teleports
	m.forward = geom.QuatFromMGL(d.Pose.Rotation).Rotate(geom.Vec3{X: 1})
	return m
}

func gaitOf(d *Drawn) string {
	const walking, sprinting = 0.7, 1.05 // shares of max_walk_speed, and of the stick
	switch share := d.Velocity.Flatten(d.State.Up()).Len() / d.Set.Settings().MaxWalkSpeed; {
	case d.Gait != "":
		return d.Gait
	case share > sprinting:
		return "sprint"
	case share < walking && (d.Input.Move.Len() < walking || d.State.Crouched()):
		return "walk"
	}
	return "run"
}

func appendMoves(to []Move, d *Drawn) []Move {
	for _, m := range d.Moves[:d.MoveCount] {
		name, _ := d.Set.MoveName(m.Index)
		elapsed, left := (d.At - m.Began).Seconds(), -1.0
		if m.Duration >= 0 {
			left = m.Duration.Seconds() - elapsed
		}
		if elapsed >= 0 && (m.Duration < 0 || left > 0) {
			to = append(to, Move{name, max(m.Offset+geom.Mul(m.Rate, elapsed), 0), m.Rate, left})
		}
	}
	return to
}
