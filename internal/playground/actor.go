package playground

import (
	"maps"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	tickRate   = 60
	tickLength = mover.Second / tickRate
)

// savedCharacter is a character at a time, from which play can go on.
type savedCharacter struct {
	mover.Character
	tick int64
	time mover.Time
}

// characterView is what a tick left to be seen of a character.
type characterView struct {
	*mover.Component
	tick      int64
	world     *world.World
	drawTime  mover.Time
	pose      mover.Pose
	events    []mover.Event
	limbs     func(mover.ID) []mover.Limb // of a ragdoll, to draw
	animation func(mover.ID) *animation.Data
	// bodyPose tells where to draw a rigid body, and whether it sleeps.
	bodyPose func(world.BodyID) (pose geom.Pose, asleep, known bool)
	// Behind a network there is more.
	server  *mover.Pose
	others  []rollback.Other
	traffic *traffic
}

func (s characterView) saved() savedCharacter {
	at := savedCharacter{Character: mover.Character{ID: s.ID(), Set: s.Set(), State: *s.State(), Input: s.LastInput()}, tick: s.tick}
	s.Inspect(func(t *mover.Tick) { at.time = t.Now() })
	return at
}

// actor is a character in a Sim. The player and the ghost have one each, so they never meet.
type actor struct {
	sim *mover.Sim
	*mover.Component
	bodies  *bodyLog
	tracker *animation.Tracker
}

func spawnActor(level *defs.Level, set *mover.Set, spawn mover.Spawn, options mover.Options) (actor, error) {
	sim := mover.NewSim(level.NewWorld(), options)
	c, err := sim.Join(set, spawn)
	return actor{sim, c, &bodyLog{}, &animation.Tracker{}}, err
}

func resumeActor(level *defs.Level, from *savedCharacter, bodies savedBodies, options mover.Options) (actor, error) {
	sim := mover.NewSim(level.NewWorld(), options)
	snapshot, err := bodies.snapshot(sim)
	if err == nil {
		err = sim.Restore(&mover.Snapshot{Tick: from.tick, Time: from.time, Characters: []mover.Character{from.Character}, Bodies: snapshot})
	}
	return actor{sim, sim.Character(from.ID), &bodyLog{}, &animation.Tracker{}}, err
}

// transferActor resumes a character in another level, whose rigid bodies start afresh. Pieces are numbered anew,
// so it keeps only its time, place, velocity, mode and variables.
func transferActor(level *defs.Level, from *savedCharacter, options mover.Options) (actor, error) {
	fresh, err := spawnActor(level, from.Set, spawnAt(&from.Character, from.Set), mover.Options{})
	if err != nil {
		return actor{}, err
	}
	moved, fields := *from, maps.Collect(from.Set.Fields(fresh.State()))
	for name, bits := range from.Set.Fields(&from.State) {
		if strings.HasPrefix(name, "vars.") {
			fields[name] = bits
		}
	}
	if moved.State, err = from.Set.StateOf(maps.All(fields)); err != nil {
		return actor{}, err
	}
	return resumeActor(level, &moved, savedBodies{}, options)
}

func (a actor) animation(mover.ID) *animation.Data { return a.tracker.Of(a.sim, a.Component) }

func (a actor) saveBodies() savedBodies { return a.bodies.save(a.sim) }

func (a actor) view() characterView {
	return characterView{
		Component: a.Component, tick: a.sim.Tick(), world: a.sim.World(), drawTime: a.sim.Now(), pose: a.Pose(), events: a.Events(),
		limbs: func(mover.ID) []mover.Limb { return a.Ragdoll(nil) }, animation: a.animation,
		bodyPose: func(id world.BodyID) (geom.Pose, bool, bool) {
			m, known := a.sim.Bodies().Motion(id)
			return m.Pose, a.sim.Bodies().Asleep(id), known
		},
	}
}

// step takes one tick, in which the character has this set.
func (a actor) step(set *mover.Set, in mover.Input) error {
	if set != a.Set() {
		a.SwapSet(set)
	}
	f := a.sim.NextFrame(tickLength)
	f.Inputs = append(f.Inputs[:0], mover.CharacterInput{ID: a.ID(), Input: in})
	return a.sim.Step(f)
}

// spawnAt returns the spawn that is most like a state, for a set that may lack its mode.
func spawnAt(from *mover.Character, set *mover.Set) mover.Spawn {
	s := &from.State
	up, height := s.Up(), set.Shape().Half.Z
	spawn := mover.Spawn{Position: s.Feet().AddScaled(up, height).MGL(), Velocity: s.Velocity().MGL(), Yaw: s.Yaw()}
	if mode := from.Set.ModeOf(s); slices.Contains(set.Modes(), mode) {
		spawn.Mode = mode
	}
	if up.Z != 1 {
		spawn.Gravity = up.Scale(-standardGravity).MGL()
	}
	return spawn
}

// spawnHeight is how far over the feet a set's character is placed. One with no shape floats where the usual capsule's centre is.
func spawnHeight(set *mover.Set) float64 {
	if shape := set.Shape(); shape.Kind != world.NoShape {
		return shape.Half.Z
	}
	return settings.Default().CapsuleHalfHeight
}

// standardGravity, in cm/s², is what a spawn has unless it says otherwise.
const standardGravity = 980
