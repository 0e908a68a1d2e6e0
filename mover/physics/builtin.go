package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/grid"
	"github.com/footwork-go/footwork/mover/physics/internal/mat3"
)

// builtin is the engine that [New] returns.
type builtin struct {
	state
	config   Config
	versions uint64

	// Edits only set these, so that a run of them costs no more than one. See settle.
	stirred    bool // something has come, gone, woken or fallen asleep
	renumbered bool // and the slots have changed

	// What follows from the state, and changes no result.
	grid       grid.Grid  // by slot: a sleeper's bounds, or all that an awake body could reach in the last step
	nextAsleep []int32    // by slot: the sleepers of an island make a ring
	jointed    [][2]int32 // the slots of joined bodies, sorted

	stepper
}

// New returns the built-in engine, with no bodies.
func New(c Config) (Engine, error) {
	const maxGravity = 1e6
	var check checker
	if check.vector("gravity", c.Gravity, maxGravity); check.err != nil {
		return nil, check.err
	}
	return &builtin{config: c, stirred: true, renumbered: true}, nil
}

func (e *builtin) find(id BodyID) (int32, error) {
	if slot, ok := e.slotOf(id); ok {
		return slot, nil
	}
	return 0, fmt.Errorf("there is no body %d", id)
}

func (e *builtin) AddBody(id BodyID, b Body) error {
	slot, taken := e.slotOf(id)
	switch {
	case id == 0:
		return errors.New("a body's id must not be zero")
	case taken:
		return fmt.Errorf("there is already a body %d", id)
	case len(e.bodies) == MaxBodies:
		return fmt.Errorf("there are already %d bodies, which is the limit", MaxBodies)
	}
	spec, err := newBodySpec(b)
	if err != nil {
		return err
	}
	if slot > 0 && e.bodies[slot-1].spec.hash == spec.hash {
		spec = e.bodies[slot-1].spec // many of a kind then take less of the CPU's cache
	}
	added := bodyState{id: id, spec: spec}
	added.setMotion(&b.Motion)
	e.bodies, e.stirred, e.renumbered = slices.Insert(e.bodies, int(slot), added), true, true
	return nil
}

func (b *bodyState) setMotion(m *Motion) {
	b.rotation = m.Rotation.Unit()
	b.position = m.Position.Add(b.rotation.Rotate(b.spec.center))
	if b.velocity, b.spin = m.Velocity, m.Spin.Scale(radians); b.spec.LockRotation {
		b.spin = geom.Vec3{}
	}
}

func (e *builtin) RemoveBody(id BodyID) error {
	slot, err := e.find(id)
	if err != nil {
		return err
	}
	e.wake(slot)
	e.bodies = slices.Delete(e.bodies, int(slot), int(slot)+1)
	e.joints = slices.DeleteFunc(e.joints, func(j jointState) bool { return j.spec.Body == id || j.spec.To == id })
	e.dropForces(id)
	e.stirred, e.renumbered = true, true
	return nil
}

// dropForces forgets the forces that a body owns.
func (e *builtin) dropForces(id BodyID) {
	owned := func(f contactForces) bool { return f.body == id }
	if e.awakeForces = slices.DeleteFunc(e.awakeForces, owned); e.stirred { // it may have only just woken
		e.sleepingForces = slices.DeleteFunc(e.sleepingForces, owned)
	}
}

func (e *builtin) jointSlot(id JointID) (int, bool) {
	return slices.BinarySearchFunc(e.joints, id, func(j jointState, id JointID) int { return cmp.Compare(j.id, id) })
}

func (e *builtin) AddJoint(id JointID, j Joint) error {
	place, taken := e.jointSlot(id)
	switch {
	case id == 0:
		return errors.New("a joint's id must not be zero")
	case taken:
		return fmt.Errorf("there is already a joint %d", id)
	case len(e.joints) == MaxJoints:
		return fmt.Errorf("there are already %d joints, which is the limit", MaxJoints)
	}
	if err := j.Check(e.has); err != nil {
		return err
	}
	frame := geom.Pose{Position: j.At, Rotation: geom.Between(geom.Vec3{Z: 1}, j.Axis.Unit())}
	frames := [2]geom.Pose{frame, frame}
	for i, body := range [...]BodyID{j.Body, j.To} {
		if slot, ok := e.slotOf(body); ok {
			b := &e.bodies[slot]
			back := b.rotation.Inverse()
			frames[i] = geom.Pose{Position: back.Rotate(j.At.Sub(b.position)), Rotation: back.Mul(frame.Rotation).Unit()}
			e.wake(slot)
		}
	}
	e.joints = slices.Insert(e.joints, place, jointState{id: id, spec: newJointSpec(j, frames[0], frames[1])})
	e.stirred, e.renumbered = true, true
	return nil
}

func (e *builtin) RemoveJoint(id JointID) error {
	place, ok := e.jointSlot(id)
	if !ok {
		return fmt.Errorf("there is no joint %d", id)
	}
	slot, _ := e.slotOf(e.joints[place].spec.Body)
	e.wake(slot)
	e.joints, e.stirred, e.renumbered = slices.Delete(e.joints, place, place+1), true, true
	return nil
}

func (e *builtin) SetMotion(id BodyID, m Motion) error {
	slot, err := e.find(id)
	if err = cmp.Or(err, m.Check()); err == nil {
		e.wake(slot)
		e.bodies[slot].setMotion(&m)
	}
	return err
}

func (e *builtin) Push(id BodyID, i Impulse) error {
	slot, err := e.find(id)
	if err = cmp.Or(err, i.Check()); err != nil || i.Linear.IsZero() && i.Angular.IsZero() {
		return err
	}
	e.wake(slot)
	b := &e.bodies[slot]
	if i.AtPoint {
		i.Angular = i.Angular.Add(i.Point.Sub(b.position).Cross(i.Linear))
	}
	turn := b.rotation.Rotate(b.spec.invInertia.Apply(b.rotation.Inverse().Rotate(i.Angular)))
	b.velocity, b.spin = b.velocity.AddScaled(i.Linear, 1/b.spec.Mass).ClampLen(MaxSpeed), b.spin.Add(turn).ClampLen(MaxSpin*radians)
	return nil
}

func (e *builtin) Awake(into []BodyID) []BodyID {
	e.settle()
	return e.state.Awake(into)
}

func (e *builtin) Overlapping(box geom.Box, into []BodyID) []BodyID {
	if !box.Overlaps(box) { // it is inside out, or has a NaN
		return into
	}
	e.settle()
	first := len(into)
	for _, slot := range e.search(box) {
		if b := &e.bodies[slot]; b.asleep() {
			into = append(into, b.id)
		}
	}
	for _, slot := range e.awake {
		if b := &e.bodies[slot]; box.Grow(b.spec.solid.Outer).Contains(b.position) && b.bounds().Overlaps(box) {
			into = append(into, b.id)
		}
	}
	slices.Sort(into[first:])
	return into
}

func (b *bodyState) bounds() geom.Box {
	rotation := mat3.Rotation(b.rotation)
	return shifted(b.spec.solid.Bounds(&rotation), b.position)
}

func shifted(box geom.Box, by geom.Vec3) geom.Box {
	return geom.Box{Min: box.Min.Add(by), Max: box.Max.Add(by)}
}

// search returns the slots whose boxes in the grid overlap a box. The list lasts until the next call.
func (e *builtin) search(box geom.Box) []int32 {
	e.found = e.grid.Search(&box, e.found)
	return e.found
}

func (e *builtin) Save(into Snapshot) Snapshot {
	e.settle()
	s, ok := into.(*state)
	if !ok {
		s = &state{}
	}
	s.copy(&e.state)
	return s
}

func (e *builtin) Restore(from Snapshot) error {
	s, ok := stateOf(from, &state{})
	if !ok {
		return errOtherEngine
	}
	if e.stirred || !e.sameVersion(s) {
		e.version, e.renumbered = version{}, true
	}
	e.copy(s)
	if e.stirred, e.contacts = false, e.contacts[:0]; e.version.engine != e {
		e.newVersion()
	}
	return nil
}

func (e *builtin) newVersion() {
	e.versions++
	e.version = version{e, e.versions}
}

// settle brings all that follows from the bodies and joints up to date.
func (e *builtin) settle() {
	if e.stirred {
		e.sortForces()
		e.index()
		e.newVersion()
	}
	if e.renumbered {
		e.rebuild()
	}
	e.stirred, e.renumbered = false, false
}

// sortForces puts the forces of each body in the list for its being awake or asleep.
func (e *builtin) sortForces() {
	awake, sleeping := e.awakeForces, e.sleepingForces
	lists := [2][]contactForces{e.spareForces[0][:0], e.spareForces[1][:0]}
	for i := range e.bodies {
		b := &e.bodies[i]
		list := &lists[bit(b.asleep())]
		*list = append(append(*list, takeForces(&awake, b.id)...), takeForces(&sleeping, b.id)...)
	}
	e.spareForces, e.awakeForces, e.sleepingForces = [...][]contactForces{e.awakeForces, e.sleepingForces}, lists[0], lists[1]
}

// rebuild remakes all that goes by slot. A step puts awake bodies in the grid.
func (e *builtin) rebuild() {
	n := len(e.bodies)
	e.grid.Reset(n)
	e.nextAsleep, e.work = resized(e.nextAsleep, n), resized(e.work, n)
	sleepers := e.found[:0]
	for i := range e.bodies {
		if b := &e.bodies[i]; b.asleep() {
			sleepers = append(sleepers, int32(i))
			e.grid.Set(int32(i), b.bounds())
		}
	}
	e.found = sleepers
	slices.SortFunc(sleepers, func(a, b int32) int { return cmp.Compare(e.bodies[a].island, e.bodies[b].island) })
	for len(sleepers) > 0 {
		size := 1
		for size < len(sleepers) && e.bodies[sleepers[size]].island == e.bodies[sleepers[0]].island {
			size++
		}
		e.linkIsland(sleepers[:size])
		sleepers = sleepers[size:]
	}
	e.jointed = e.jointed[:0]
	for i := range e.joints {
		j := &e.joints[i]
		e.jointed = append(e.jointed, [2]int32{min(j.body, j.other), max(j.body, j.other)})
	}
	slices.SortFunc(e.jointed, comparePairs)
}

func comparePairs(a, b [2]int32) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }

func resized[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }
