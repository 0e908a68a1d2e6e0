package replay

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/bodyname"
	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// A record of bodies comes before the start, with their whole state, and before each tick that gives them
// commands or changes them. That holds the commands, the hash of the state that the tick left, and a
// check of each body that is awake or has just fallen asleep.

// maxCheckedBodies is how many bodies have a check in one tick. The hash covers the rest.
const maxCheckedBodies = 256

// checkedFields are what a check has a byte for: enough to name the one that differs.
var checkedFields = [...]string{
	"asleep", "position.x", "position.y", "position.z", "rotation.x", "rotation.y", "rotation.z", "rotation.w",
	"velocity.x", "velocity.y", "velocity.z", "spin.x", "spin.y", "spin.z",
}

type bodyCheck struct {
	id   world.BodyID
	sums [len(checkedFields)]byte
}

func fieldsOf(bodies physics.Reader, id world.BodyID) (fields [len(checkedFields)]float64, exists bool) {
	m, exists := bodies.Motion(id)
	p, r, v, s := m.Position, m.Rotation, m.Velocity, m.Spin
	if fields = [...]float64{0, p.X, p.Y, p.Z, r.X, r.Y, r.Z, r.W, v.X, v.Y, v.Z, s.X, s.Y, s.Z}; bodies.Asleep(id) {
		fields[0] = 1
	}
	return fields, exists
}

// checksum is the remainder by a prime, so it changes with any one bit and with any small step.
func checksum(x float64) byte { return byte(math.Float64bits(x) % 251) }

// bodyLog follows a Sim's bodies from tick to tick.
type bodyLog struct {
	saved          mover.Snapshot
	hash           uint64 // zero with no bodies
	awake, checked []world.BodyID
}

// update takes the Sim's latest tick, and lists the bodies to check.
func (l *bodyLog) update(sim *mover.Sim) {
	if l.saved.Bodies == nil {
		if l.checked = sim.Bodies().Bodies(l.checked[:0]); len(l.checked) == 0 {
			return // and a crowd is not copied for nothing
		}
	}
	sim.Save(&l.saved)
	bodies := l.saved.Bodies
	l.checked = append(l.checked[:0], slices.DeleteFunc(l.awake, func(id world.BodyID) bool { return !bodies.Asleep(id) })...)
	l.hash, l.awake = bodies.Hash(), bodies.Awake(l.awake[:0])
	l.checked = append(l.checked, l.awake...)
	slices.Sort(l.checked)
	l.checked = l.checked[:min(len(l.checked), maxCheckedBodies)]
}

func (r *Recorder) writeStartingBodies() {
	if r.bodies.update(r.sim); r.bodies.saved.Bodies != nil {
		r.add(recordBodies, r.bodies.saved.Bodies.AppendDelta(nil, nil))
	}
}

func (r *Recorder) writeBodies(commands []mover.BodyCommand) {
	l, w, before := &r.bodies, &r.body, r.bodies.hash
	if l.update(r.sim); l.hash == before && len(commands) == 0 {
		return
	}
	writeList(w, commands, func(c *mover.BodyCommand) { codec.WriteBodyCommand(w, c) })
	w.Word(l.hash)
	var last world.BodyID
	writeList(w, l.checked, func(id *world.BodyID) {
		w.Uint(uint64(*id - last))
		last = *id
		fields, _ := fieldsOf(l.saved.Bodies, *id)
		for _, x := range fields {
			w.Byte(checksum(x))
		}
	})
	r.add(recordBodies, w.Bytes)
	w.Reset()
}

// recordedBodies is what a recording says of the bodies after the latest tick.
type recordedBodies struct {
	unread []byte // the record that came before the next start or tick
	hash   uint64
	checks []bodyCheck
}

func (p *Playback) readStartingBodies() (physics.Snapshot, error) {
	data := p.recordedBodies.unread
	if p.recordedBodies.unread = data[:0]; len(data) == 0 {
		return nil, nil
	}
	start := p.sim.NewBodySnapshot()
	if start == nil {
		return nil, errors.New("the physics engine cannot be started")
	}
	if err := start.ReadDelta(data, nil); err != nil {
		return nil, fmt.Errorf("the recorded bodies cannot be read: %w; if the game has its own physics engine, give it in replay.PlaybackOptions.Sim.Physics", err)
	}
	p.recordedBodies.hash = start.Hash()
	return start, nil
}

// readTick returns the tick's commands.
func (b *recordedBodies) readTick() (commands []mover.BodyCommand, err error) {
	r := &wire.Reader{Bytes: b.unread}
	if b.unread, b.checks = b.unread[:0], b.checks[:0]; !r.More() {
		return nil, nil
	}
	for range r.Items {
		commands = append(commands, codec.ReadBodyCommand(r))
	}
	b.hash = r.Word()
	var check bodyCheck
	for range r.Items {
		check.id += world.BodyID(r.Uint())
		copy(check.sums[:], r.Take(len(check.sums)))
		b.checks = append(b.checks, check)
	}
	return commands, r.Finish()
}

func (p *Playback) compareBodies(tick int64) *Mismatch {
	recorded, l := &p.recordedBodies, &p.bodies
	if l.update(p.sim); l.hash == recorded.hash {
		return nil
	}
	differs := func(id world.BodyID, field, first, again string) *Mismatch {
		return &Mismatch{Tick: tick, Body: id, BodyName: bodyname.Of(p.sim, id), Field: field, First: first, Again: again}
	}
	for _, check := range recorded.checks {
		fields, exists := fieldsOf(p.sim.Bodies(), check.id)
		if !exists {
			return differs(check.id, "exists", "1", "0")
		}
		for i, x := range fields {
			if checksum(x) != check.sums[i] {
				return differs(check.id, checkedFields[i], "", bodyname.Number(x))
			}
		}
	}
	for _, id := range l.awake {
		checked := slices.ContainsFunc(recorded.checks, func(c bodyCheck) bool { return c.id == id })
		if !checked && len(recorded.checks) < maxCheckedBodies {
			return differs(id, "asleep", "1", "0")
		}
	}
	return &Mismatch{Tick: tick}
}
