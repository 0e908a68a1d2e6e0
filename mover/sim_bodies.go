package mover

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

// Rigid bodies are pieces of the world, whose state a physics engine keeps. They step before the
// characters do, who then meet them as they meet platforms.

// bodies is a Sim's physics engine, and the buffers that go with it.
type bodies struct {
	engine physics.Engine // nil until something needs it
	failed error          // what went wrong between ticks, for the next to report
	wanted bool           // some character has flagPhysical
	warned bool           // that the engine does not meet custom pieces
	meets  bool           // it does; asked once, as the runtime allocates at random for a repeated type assertion

	owned      []world.BodyID // the engine's bodies that belong to characters, in order
	ids, awake []world.BodyID
	step       physics.Step
	sets       []*Set // those with surfaces
	otherSets  []*Set // from UseSurfacesOf
	changes    []world.Change
	contacts   []physics.Contact
	shoves     []shove
	pushes     []bodyPush
	volumes    []world.Volume
}

// Bodies tells of the rigid bodies as the latest tick left them: the world's, under the ids of
// their pieces, and those of physics-driven characters and ragdolls.
func (sim *Sim) Bodies() physics.Reader {
	if sim.bodies.engine == nil {
		return noBodies{}
	}
	return struct{ physics.Reader }{sim.bodies.engine}
}

type noBodies struct{}

func (noBodies) Bodies(into []world.BodyID) []world.BodyID  { return into }
func (noBodies) Awake(into []world.BodyID) []world.BodyID   { return into }
func (noBodies) Body(world.BodyID) (physics.Body, bool)     { return physics.Body{}, false }
func (noBodies) Motion(world.BodyID) (physics.Motion, bool) { return physics.Motion{}, false }
func (noBodies) Asleep(world.BodyID) bool                   { return false }

// NewBodySnapshot returns a snapshot with no bodies, of the kind that [Sim.Restore] takes, to read
// or select some into. It is nil if the engine cannot be made.
func (sim *Sim) NewBodySnapshot() physics.Snapshot {
	if !sim.startEngine() {
		return nil
	}
	empty := sim.bodies.engine.Save(nil)
	empty.Select(nil, func(world.BodyID) bool { return false })
	return empty
}

// startEngine makes the engine if there is none, and reports whether there is one.
func (sim *Sim) startEngine() bool {
	if b := &sim.bodies; b.engine == nil {
		create := sim.options.Physics
		if create == nil {
			create = physics.New
		}
		engine, err := create(physics.Config{
			Gravity:  geom.Vec3{Z: -standardGravity},
			Friction: func(tag world.Tag) float64 { return b.surface(tag).Friction },
			Conveyor: func(tag world.Tag) geom.Vec3 { return b.surface(tag).Velocity },
		})
		if err != nil {
			b.failed = fmt.Errorf("mover: starting the physics engine: %w", err)
			return false
		}
		b.engine = engine
		_, b.meets = engine.(physics.CustomEngine)
	}
	return true
}

// UseSurfacesOf makes rigid bodies look for a surface in these sets, besides those of the Sim's
// characters. It is for a liaison whose Sim steps only some of a match's characters.
func (sim *Sim) UseSurfacesOf(sets []*Set) {
	sim.bodies.otherSets = append(sim.bodies.otherSets[:0], sets...)
}

// addSurfaces makes a set's surfaces count for bodies in this step.
func (b *bodies) addSurfaces(set *Set) {
	if len(set.surfaces) > 0 && !slices.Contains(b.sets, set) {
		b.sets, b.step.OneWay = append(b.sets, set), append(b.step.OneWay, set.oneWay...)
	}
}

// surface returns the lowest friction and the fastest conveyor that any set gives a tag, whatever their order.
func (b *bodies) surface(tag world.Tag) settings.Surface {
	rules := settings.DefaultSurface()
	plain := rules.Friction
	for _, set := range b.sets {
		def := set.surface(tag)
		if def == nil {
			continue
		}
		if f := def.rules.Friction; f != plain && (f < rules.Friction || rules.Friction == plain) {
			rules.Friction = f
		}
		if v, was := def.rules.Velocity, rules.Velocity; cmp.Or(cmp.Compare(v.LenSq(), was.LenSq()), cmp.Compare(v.X, was.X), cmp.Compare(v.Y, was.Y), cmp.Compare(v.Z, was.Z)) > 0 {
			rules.Velocity = v
		}
	}
	return rules
}

// resetBodies starts the world's bodies as their pieces describe them.
func (sim *Sim) resetBodies() {
	b := &sim.bodies
	if b.owned = b.owned[:0]; b.engine == nil && !sim.world.HasBodies() || !sim.startEngine() {
		return
	}
	b.failed = b.engine.Restore(nil)
	var joints []physics.Joint
	for id, piece := range sim.world.Pieces(sim.now) {
		if !piece.IsBody() {
			continue
		}
		body, own, err := physics.BodyOf(piece)
		if err == nil {
			err = b.engine.AddBody(id, body)
		}
		b.failed, joints = cmp.Or(b.failed, bodyError(id, err)), appendJoints(joints, id, own)
	}
	b.failed = cmp.Or(b.failed, b.addJoints(joints))
	sim.placeAllBodies()
}

func bodyError(id world.BodyID, err error) error {
	if err != nil {
		return fmt.Errorf("mover: body %d: %w", id, err)
	}
	return nil
}

func appendJoints(all []physics.Joint, id world.BodyID, own []physics.Joint) []physics.Joint {
	for _, j := range own {
		j.Body = id
		all = append(all, j)
	}
	return all
}

// addJoints takes each body's joints together, and numbers them after it.
func (b *bodies) addJoints(joints []physics.Joint) (err error) {
	var id physics.JointID
	for i, j := range joints {
		if id++; i == 0 || j.Body != joints[i-1].Body {
			id = physics.JointID(j.Body) * physics.MaxPieceJoints
		}
		err = cmp.Or(err, bodyError(j.Body, b.engine.AddJoint(id, j)))
	}
	return err
}

// applyEdit edits the world, and the engine to match.
func (sim *Sim) applyEdit(e world.Edit, dt Time) error {
	if e.Add != nil && e.Add.IsBody() {
		return sim.addBody(e, dt)
	}
	err := sim.editor().Apply(sim.now, sim.now+dt, e)
	if engine := sim.bodies.engine; err == nil && e.Remove && engine != nil && sim.world.MassOf(e.Body) > 0 {
		_ = engine.RemoveBody(e.Body) // a client's engine has only some of them
	}
	return err
}

func (sim *Sim) addBody(e world.Edit, dt Time) error {
	body, joints, err := physics.BodyOf(*e.Add)
	joints = appendJoints(nil, e.Body, joints)
	for _, j := range joints {
		err = cmp.Or(err, j.Check(func(id world.BodyID) bool {
			_, exists := sim.world.PoseAt(id, sim.now+dt)
			return id == e.Body || exists && sim.world.MassOf(id) > 0
		}))
	}
	if err = cmp.Or(err, body.Check()); err != nil || !sim.startEngine() {
		return bodyError(e.Body, err)
	}
	if err := sim.editor().Apply(sim.now, sim.now+dt, e); err != nil {
		return err
	}
	return cmp.Or(bodyError(e.Body, sim.bodies.engine.AddBody(e.Body, body)), sim.bodies.addJoints(joints))
}

func (sim *Sim) saveBodies(into *Snapshot) {
	if engine := sim.bodies.engine; engine != nil {
		into.Bodies = engine.Save(into.Bodies)
	} else {
		into.Bodies = nil
	}
}

// restoreEngine is the only part of a restore that can fail once the snapshot has been checked.
func (sim *Sim) restoreEngine(from physics.Snapshot) error {
	if from == nil {
		return nil
	}
	if !sim.startEngine() {
		return sim.bodies.failed
	}
	return sim.bodies.engine.Restore(from)
}

// placeAllBodies gives the world the engine's poses, and lists the characters' bodies.
func (sim *Sim) placeAllBodies() {
	b := &sim.bodies
	sim.editor().RestBodies(-1)
	b.ids, b.owned = b.engine.Bodies(b.ids[:0]), b.owned[:0]
	for _, id := range b.ids {
		if _, owned := CharacterOf(id); owned {
			b.owned = append(b.owned, id)
		} else {
			sim.placeBody(id)
		}
	}
}

func (sim *Sim) placeBody(id world.BodyID) {
	if m, ok := sim.bodies.engine.Motion(id); ok {
		sim.editor().PlaceBody(id, m.Pose, m.Velocity, m.Spin)
	}
}

// stepBodies moves the bodies through a tick, and tells the world and the characters.
func (sim *Sim) stepBodies(f *Frame) error {
	b := &sim.bodies
	b.step = physics.Step{World: sim.world, From: sim.now, Until: sim.now + f.DT, Kinematics: b.step.Kinematics[:0], Drives: b.step.Drives[:0], OneWay: b.step.OneWay[:0]}
	if b.engine == nil && (!b.wanted || !sim.startEngine()) {
		return sim.applyBodyCommands(f.BodyCommands)
	}
	sim.matchBodies(sim.now)
	err := sim.applyBodyCommands(f.BodyCommands)
	sim.prepareCharacters()
	b.engine.Step(b.step)
	sim.moveBodies(f.DT)
	sim.findBlows()
	return cmp.Or(err, sim.checkCustom())
}

// checkCustom reports, once, that the engine's bodies pass through custom pieces.
func (sim *Sim) checkCustom() error {
	b := &sim.bodies
	if b.meets || b.warned || len(b.awake) == 0 {
		return nil
	}
	if _, b.warned = sim.viewForBodies(sim.now, nil).Custom(); !b.warned {
		return nil
	}
	return errors.New("mover: the bodies of this physics engine pass through custom pieces; use the built-in engine, or add those solids as meshes too")
}

// viewForBodies returns the world as bodies meet it, with some surfaces one-way. It lasts until the next.
func (sim *Sim) viewForBodies(at Time, oneWay []world.Tag) *world.View {
	sim.castView.Reset(sim.world, at)
	sim.castView.SetOneWay(oneWay, geom.Vec3{Z: 1})
	return &sim.castView
}

// levelNearsBodies reports whether the level moves, comes or goes so near a body in this step that it might wake it.
func (sim *Sim) levelNearsBodies() bool {
	b := &sim.bodies
	if sim.world.Still() {
		return false
	}
	seconds := (b.step.Until - b.step.From).Seconds()
	reach := 10 + geom.Mul(standardGravity*seconds, seconds) // cm; an engine's contacts reach less far
	b.changes = sim.viewForBodies(b.step.Until, nil).Changes(b.step.From, b.changes[:0])
	for _, change := range b.changes {
		if b.ids = b.engine.Overlapping(change.Box.Grow(reach), b.ids[:0]); len(b.ids) > 0 {
			return true
		}
	}
	return false
}

// moveBodies gives the world the bodies that were awake before the step or are now.
func (sim *Sim) moveBodies(dt Time) {
	const longStep = Second / 4 // in which a body may wake and fall asleep again
	b, w := &sim.bodies, sim.editor()
	if b.ids = b.engine.Awake(b.ids[:0]); dt > longStep {
		b.awake = b.engine.Bodies(b.awake[:0])
	}
	move := func(id world.BodyID) {
		m, _ := b.engine.Motion(id)
		w.MoveBody(id, sim.now, sim.now+dt, m.Pose, m.Velocity, m.Spin)
	}
	for _, id := range b.ids {
		move(id)
	}
	if !slices.Equal(b.awake, b.ids) {
		for _, id := range b.awake {
			if b.engine.Asleep(id) {
				move(id)
			}
		}
	}
	w.RestBodies(sim.now + dt)
}

// finishBodies ends a tick with what the characters have done to bodies.
func (sim *Sim) finishBodies() (err error) {
	b := &sim.bodies
	for _, w := range sim.scheduler.workers {
		b.pushes, w.pushes = append(b.pushes, w.pushes...), w.pushes[:0]
		b.wanted, w.physical = b.wanted || w.physical, false
	}
	if b.engine != nil || b.wanted && sim.startEngine() {
		sim.deliverPushes()
		sim.matchBodies(b.step.Until)
	}
	sim.blows, b.pushes = sim.blows[:0], b.pushes[:0]
	err, b.failed = b.failed, nil
	return err
}
