package mover

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Volumes lists the volumes that hold the shape's centre, until the next move.
func (t *Tick) Volumes() []world.Volume {
	if !t.world.HasVolumes() {
		return nil
	}
	if !t.volumesFresh {
		t.volumes, t.volumesFresh = t.view.Volumes(t.s.position, t.volumes[:0]), true
	}
	return t.volumes
}

// Water returns the water that holds the shape's centre, or nil, until the next move. A shape that
// has tilted to the floor is in water only if its centre would be without the tilt.
func (t *Tick) Water() *world.Volume {
	water := firstWater(t.Volumes())
	if water != nil && t.s.Tilted() {
		// Or it would swim, level out, come up, land and tilt again.
		level := t.s.position.AddScaled(t.s.up, t.loweredByTilt())
		if firstWater(t.view.Volumes(level, t.volumes[len(t.volumes):])) == nil {
			return nil
		}
	}
	return water
}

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
	s, halfHeight, wet := t.s, max(t.s.HalfHeight(), seam), 0.0
	if t.Water() != nil {
		wet = halfHeight
	}
	for i, past := 0, 0.0; i < stacked && wet < 2*halfHeight; i, past = i+1, seam {
		point := s.position.AddScaled(s.up, wet-halfHeight+past)
		water := t.Water()
		if i > 0 || water == nil {
			water = firstWater(t.view.Volumes(point, t.volumes[len(t.volumes):]))
		}
		if water == nil {
			break
		}
		wet += past + water.Depth(point, s.up)
	}
	return min(wet/(2*halfHeight), 1)
}

// Touching returns a volume with the tag that any of the shape is in. A character on a
// floor reaches down to it. A volume that it passed right through between two ticks counts
// as the next one starts, so that no speed skips a thin one.
func (t *Tick) Touching(tag world.Tag) (world.Volume, bool) {
	if !t.world.HasVolumes() {
		return world.Volume{}, false
	}
	shape, moved := t.s.Shape(), t.s.moved
	if gap := geom.Mul(t.s.floor.Distance+Skin, 0.5); t.s.Grounded() {
		if shape.Center = shape.Center.AddScaled(t.s.up, -gap); t.s.has(flagShaped) {
			shape.Margin = gap
		} else {
			shape.Half.Z += gap
		}
	}
	if t.substeps > 0 || slices.ContainsFunc(t.events, func(e Event) bool { return e.Kind == EventTeleported }) {
		moved = geom.Vec3{}
	}
	return t.view.TouchedVolume(&shape, tag, moved, t.dt)
}

// maxVolumes is how many of the volumes that hold its centre a state lists. If the list is
// full, there may be more, and the world is asked again.
const maxVolumes = 4

// volumeRecord is what it takes to know the volumes that a character was in when a tick ended.
type volumeRecord struct {
	position geom.Vec3
	volumes  [maxVolumes]uint64
}

// rememberVolumes keeps the volumes of a state that is about to be replaced by a fresh one.
func (a *actor) rememberVolumes(fresh *State) {
	if a.state.volumes[0] != 0 && fresh.volumes[0] == 0 {
		a.respawnedFrom = &volumeRecord{a.state.position, a.state.volumes}
	}
}

// beginVolumes lists the volumes that the tick starts in. A respawn leaves them all.
func (t *Tick) beginVolumes(a *actor) {
	t.insideVolumes = t.insideVolumes[:0]
	if mark := a.respawnedFrom; mark != nil {
		a.respawnedFrom = nil
		t.emitVolumeEvents(EventLeftVolume, t.volumesAt(mark), nil)
	}
	if t.s.volumes[0] != 0 {
		t.insideVolumes = t.volumesAt(&volumeRecord{t.s.position, t.s.volumes})
	}
}

func (t *Tick) volumesAt(mark *volumeRecord) []uint64 {
	if count := slices.Index(mark.volumes[:], 0); count >= 0 {
		return append(t.insideVolumes, mark.volumes[:count]...)
	}
	t.view.Reset(t.world, t.now)
	t.volumes = t.view.Volumes(mark.position, t.volumes[:0])
	t.view.Reset(t.world, t.end)
	return volumeKeys(t.insideVolumes, t.volumes)
}

// volumeKeys fills keys with each volume's body in the high half and tag in the low, in rising order.
func volumeKeys(keys []uint64, volumes []world.Volume) []uint64 {
	keys = keys[:0]
	for i := range volumes {
		keys = append(keys, uint64(volumes[i].Body)<<32|uint64(volumes[i].Tag))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// updateVolumes reports the volumes that the character has left and entered.
func (t *Tick) updateVolumes() {
	inside := t.Volumes()
	if len(inside) == 0 && t.s.volumes[0] == 0 {
		return
	}
	was, now := t.insideVolumes, volumeKeys(t.spareKeys, inside)
	t.emitVolumeEvents(EventLeftVolume, was, now)
	t.emitVolumeEvents(EventEnteredVolume, now, was)
	t.insideVolumes, t.spareKeys, t.s.volumes = now, was, [maxVolumes]uint64{}
	copy(t.s.volumes[:], now)
}

func (t *Tick) emitVolumeEvents(kind EventKind, keys, from []uint64) {
	for _, key := range keys {
		if _, found := slices.BinarySearch(from, key); !found {
			t.volumeEvents++
			t.Emit(Event{Kind: kind, Name: t.world.TagName(world.Tag(key)), Body: world.BodyID(key >> 32)})
		}
	}
}
