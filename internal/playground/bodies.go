package playground

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// savedBodies is a Sim's rigid bodies at a time. Records share a base, so those that sleep cost nothing.
type savedBodies struct {
	base  physics.Snapshot // nil if there are no bodies
	delta []byte
	age   int // of the base, in records
}

// bodyLog saves the bodies of one Sim, tick after tick.
type bodyLog struct {
	latest savedBodies
	now    mover.Snapshot
}

func (l *bodyLog) save(sim *mover.Sim) savedBodies {
	switch sim.Save(&l.now); {
	case l.now.Bodies == nil || len(l.now.Bodies.Bodies(nil)) == 0:
		l.latest = savedBodies{}
		return l.latest
	case l.latest.base == nil || l.latest.age >= tickRate:
		l.latest = savedBodies{base: l.now.Bodies}
		defer func() { l.now.Bodies = nil }() // it must not be written over
	}
	l.latest.delta, l.latest.age = l.now.Bodies.AppendDelta(nil, l.latest.base), l.latest.age+1
	return l.latest
}

func (b savedBodies) snapshot(sim *mover.Sim) (physics.Snapshot, error) {
	if b.base == nil {
		return nil, nil //nolint:nilnil // nil is the snapshot of no bodies
	}
	whole := sim.NewBodySnapshot()
	return whole, whole.ReadDelta(b.delta, b.base)
}

// copyBodies puts the level's bodies in one Sim where another has them.
func copyBodies(to, from *mover.Sim) error {
	var own, theirs mover.Snapshot
	to.Save(&own)
	if from.Save(&theirs); !from.World().HasBodies() {
		return nil
	}
	own.Bodies.Select(theirs.Bodies, func(id world.BodyID) bool { _, isCharacter := mover.CharacterOf(id); return !isCharacter })
	return to.Restore(&own)
}

func drawLimbs(limbs []mover.Limb) (drawn []drawnLimb) {
	for _, l := range limbs {
		drawn = append(drawn, drawnLimb{vecOf(l.Position), quatOf(l.Rotation), "capsule", vecOf(geom.V(l.Radius, l.Radius, l.HalfHeight)), l.Name == "head"})
	}
	return drawn
}
