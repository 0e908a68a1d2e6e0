package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

// Level returns this character's view of the world at the end of the tick. Its queries
// do not meet characters.
func (t *Tick) Level() *world.View { return t.view }

// World answers questions about the pieces of the world.
func (t *Tick) World() world.Reader { return t.reader }

// End returns the time at which the tick ends, which is when it sees the world.
func (t *Tick) End() Time { return t.end }

// Sweep finds the first touch of a capsule that moves by delta, on the level or on a
// character that this one collides with. It moves nothing.
func (t *Tick) Sweep(c world.Capsule, delta geom.Vec3, hit *world.Hit) bool {
	return t.sweep(c, delta, hit, false)
}

func (t *Tick) sweep(c world.Capsule, delta geom.Vec3, hit *world.Hit, halfway bool) bool {
	found := t.view.Sweep(c, delta, hit)
	if t.meetsCharacters() {
		found = t.nearby().Sweep(c, delta, hit, found, halfway)
	}
	return found
}

// Fits reports whether a capsule is clear of the level and of other characters.
func (t *Tick) Fits(c world.Capsule) bool {
	t.contacts = t.view.Overlap(c, t.contacts[:0])
	if len(t.contacts) > 0 || !t.meetsCharacters() {
		return len(t.contacts) == 0
	}
	t.neighbors.Begin(t.others, t.s.Proxy(t.id).internal())
	return !t.neighbors.GrowsInto(c, t.skin)
}

func (t *Tick) forgetQueries() { t.probesFresh, t.insideFresh, t.volumesFresh = 0, 0, false }

type surfaceDef struct {
	tag       world.Tag
	rules     settings.Surface
	walkableZ float64
}

func (set *Set) surface(tag world.Tag) *surfaceDef {
	for i := range set.surfaces {
		if set.surfaces[i].tag == tag {
			return &set.surfaces[i]
		}
	}
	return nil
}

// Surface returns the set's rules for a tag.
func (t *Tick) Surface(tag world.Tag) settings.Surface {
	if def := t.set.surface(tag); def != nil {
		return def.rules
	}
	return settings.DefaultSurface()
}

// Walkable reports whether a surface with this normal and tag can be stood on.
func (t *Tick) Walkable(normal geom.Vec3, tag world.Tag) bool {
	limit := t.settingsFor(walkableFloorAngle).WalkableFloorZ()
	if def := t.set.surface(tag); def != nil {
		if !def.rules.Walkable {
			return false
		}
		if def.rules.WalkableFloorAngle > 0 {
			limit = def.walkableZ
		}
	}
	return normal.Dot(t.s.up) >= limit
}

// Volumes lists the volumes that hold the capsule's centre, until the next move.
func (t *Tick) Volumes() []world.Volume {
	if !t.world.HasVolumes() {
		return nil
	}
	if !t.volumesFresh {
		t.volumes, t.volumesFresh = t.view.Volumes(t.s.position, t.volumes[:0]), true
	}
	return t.volumes
}

// Water returns the water that holds the capsule's centre, or nil, until the next move.
func (t *Tick) Water() *world.Volume { return firstWater(t.Volumes()) }

func firstWater(volumes []world.Volume) *world.Volume {
	for i := range volumes {
		if volumes[i].Water {
			return &volumes[i]
		}
	}
	return nil
}

// Immersion returns the share of the character's height that is under water.
func (t *Tick) Immersion() float64 {
	if !t.world.HasVolumes() {
		return 0
	}
	const seam = 1e-6 // cm; how far past the top of one volume the next is looked for
	const stacked = 4 // volumes, one on another; the water ends with the last of these
	s, wet := t.s, 0.0
	if t.Water() != nil {
		wet = s.halfHeight
	}
	for i, past := 0, 0.0; i < stacked && wet < 2*s.halfHeight; i, past = i+1, seam {
		point := s.position.AddScaled(s.up, wet-s.halfHeight+past)
		water := t.Water()
		if i > 0 || water == nil {
			water = firstWater(t.view.Volumes(point, t.volumes[len(t.volumes):]))
		}
		if water == nil {
			break
		}
		wet += past + water.Depth(point, s.up)
	}
	return min(wet/(2*s.halfHeight), 1)
}
