package physics

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// An island falls asleep once no point of it has moved at sleepSpeed, in cm/s, for timeToSleep.
const (
	sleepSpeed  = 2
	timeToSleep = world.Second / 2
)

// wake wakes a body's island, and adds it to the awake list, which is then out of order until settle.
func (e *builtin) wake(slot int32) {
	island := e.bodies[slot].island
	if e.bodies[slot].idle = 0; island == 0 {
		return
	}
	first := len(e.awake)
	if e.renumbered {
		for i := range e.bodies {
			if e.bodies[i].island == island {
				e.awake = append(e.awake, int32(i))
			}
		}
	} else {
		for next := slot; len(e.awake) == first || next != slot; next = e.nextAsleep[next] {
			e.awake = append(e.awake, next)
		}
		slices.Sort(e.awake[first:])
	}
	for _, woken := range e.awake[first:] {
		b := &e.bodies[woken]
		b.island, b.idle, b.hash = 0, 0, 0
	}
	e.stirred = true
}

func (e *builtin) linkIsland(slots []int32) {
	for i, slot := range slots {
		e.nextAsleep[slot] = slots[(i+1)%len(slots)]
	}
}

// sleepIfIdle puts an island to sleep if all of it has been idle for long enough.
func (e *builtin) sleepIfIdle(slots []int32) {
	for _, slot := range slots {
		if e.bodies[slot].idle < timeToSleep {
			return
		}
	}
	for _, slot := range slots {
		b := &e.bodies[slot]
		b.island, b.velocity, b.spin = e.bodies[slots[0]].id, geom.Vec3{}, geom.Vec3{}
		e.grid.Set(slot, b.bounds())
	}
	e.linkIsland(slots)
	e.stirred = true
}

// wakeNearChanges wakes the bodies near which the level has moved, come or gone.
func (e *builtin) wakeNearChanges() {
	if len(e.awake) == len(e.bodies) {
		return
	}
	reach := e.leastMargin
	e.changes = e.view.Changes(e.step.From, e.changes[:0])
	for _, change := range e.changes {
		for _, slot := range e.search(change.Box.Grow(reach)) {
			if e.bodies[slot].asleep() && (!change.Moved || e.isNearPlatform(e.grid.Box(slot).Grow(reach))) {
				e.wake(slot)
			}
		}
	}
}

func (e *builtin) isNearPlatform(box geom.Box) bool {
	e.faces = e.view.Faces(box, e.step.From, e.faces[:0])
	return len(e.faces) > 0 && slices.ContainsFunc(e.faces, func(f world.Face) bool { return f.Moves })
}
