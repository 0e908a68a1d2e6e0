// Package blend finds where to draw characters and bodies between a Sim's two latest ticks.
package blend

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Poses is the characters' poses from before a tick. Its methods take a share of the way through that tick.
type Poses struct {
	tick  int64
	poses []saved // in order of id
	limbs []mover.Limb

	animator animation.Tracker
}

type saved struct {
	id                mover.ID
	teleports         int64
	pose              mover.Pose
	velocity          geom.Vec3
	limbs, endOfLimbs int
}

// Save takes the poses of a Sim that is about to step.
func (p *Poses) Save(sim *mover.Sim) {
	p.tick, p.poses, p.limbs = sim.Tick(), p.poses[:0], p.limbs[:0]
	for c := range sim.Characters() {
		first := len(p.limbs)
		p.limbs = c.Ragdoll(p.limbs)
		p.poses = append(p.poses, saved{c.ID(), c.State().Teleports(), c.Pose(), c.State().Velocity(), first, len(p.limbs)})
	}
}

// find returns the pose that a character is drawn from, or nil.
func (p *Poses) find(sim *mover.Sim, c *mover.Component) *saved {
	i, found := slices.BinarySearchFunc(p.poses, c.ID(), func(s saved, id mover.ID) int { return cmp.Compare(s.id, id) })
	// It may have joined in the latest tick, and the Sim may have been taken to another tick since.
	if !found || sim.Tick() != p.tick+1 || p.poses[i].teleports != c.State().Teleports() {
		return nil
	}
	return &p.poses[i]
}

// Character never returns a pose between the two ends of a teleport.
func (p *Poses) Character(sim *mover.Sim, c *mover.Component, share float64) mover.Pose {
	if was := p.find(sim, c); was != nil {
		return was.pose.Blend(c.Pose(), share)
	}
	return c.Pose()
}

// Animation describes a character at the time that goes with the share.
func (p *Poses) Animation(sim *mover.Sim, c *mover.Component, share float64, at mover.Time) *animation.Data {
	drawn := animation.DrawnAs(sim, c)
	if was := p.find(sim, c); was != nil {
		drawn.Pose, drawn.Velocity, drawn.At = was.pose.Blend(drawn.Pose, share), was.velocity.Lerp(drawn.Velocity, share), at
	}
	return p.animator.OfDrawn(sim, at, &drawn)
}

// Body returns the pose of a limb, or of a piece at the time that goes with the share, and whether it is there.
func (p *Poses) Body(sim *mover.Sim, id world.BodyID, share float64, at mover.Time) (geom.Pose, bool) {
	if owner, owned := mover.CharacterOf(id); owned {
		var room [mover.LimbCount]mover.Limb
		for _, limb := range p.Ragdoll(sim, owner, share, room[:0]) {
			if limb.Body == id {
				return limb.Pose, true
			}
		}
	}
	return sim.World().PoseAt(id, at)
}

// Ragdoll appends a character's limbs.
func (p *Poses) Ragdoll(sim *mover.Sim, id mover.ID, share float64, into []mover.Limb) []mover.Limb {
	c, first := sim.Character(id), len(into)
	if c == nil {
		return into
	}
	into = c.Ragdoll(into)
	if was := p.find(sim, c); was != nil && was.endOfLimbs-was.limbs == len(into)-first {
		for i, from := range p.limbs[was.limbs:was.endOfLimbs] {
			into[first+i].Pose = from.Blend(into[first+i].Pose, share)
		}
	}
	return into
}
