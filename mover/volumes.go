package mover

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Touching returns a volume with the tag that any of the capsule is in. A character on a
// floor reaches down to it. A volume that it passed right through between two ticks counts
// as the next one starts, so that no speed skips a thin one.
func (t *Tick) Touching(tag world.Tag) (world.Volume, bool) {
	if !t.world.HasVolumes() {
		return world.Volume{}, false
	}
	capsule, moved := t.s.Capsule(), t.s.moved
	if gap := geom.Mul(t.s.floor.Distance+Skin, 0.5); t.s.Grounded() {
		capsule.Center, capsule.HalfHeight = capsule.Center.AddScaled(t.s.up, -gap), capsule.HalfHeight+gap
	}
	if t.substeps > 0 || slices.ContainsFunc(t.events, func(e Event) bool { return e.Kind == EventTeleported }) {
		moved = geom.Vec3{}
	}
	return t.view.TouchedVolume(capsule, tag, moved, t.dt)
}

// maxVolumes is how many of the volumes that hold its centre a state lists. If the list is
// full, there may be more, and the world is asked again.
const maxVolumes = 4

// volumeMark is what it takes to know the volumes that a character was in when a tick ended.
type volumeMark struct {
	position geom.Vec3
	volumes  [maxVolumes]uint64
}

// noteRespawn keeps the volumes of a state that is about to be replaced by a fresh one.
func (a *actor) noteRespawn(fresh *State) {
	if a.state.volumes[0] != 0 && fresh.volumes[0] == 0 {
		a.respawnedFrom = &volumeMark{a.state.position, a.state.volumes}
	}
}

// beginVolumes lists the volumes that the tick starts in. A respawn leaves them all.
func (t *Tick) beginVolumes(a *actor) {
	t.within = t.within[:0]
	if mark := a.respawnedFrom; mark != nil {
		a.respawnedFrom = nil
		t.reportMissing(EventLeftVolume, t.recallVolumes(mark), nil)
	}
	if t.s.volumes[0] != 0 {
		t.within = t.recallVolumes(&volumeMark{t.s.position, t.s.volumes})
	}
}

func (t *Tick) recallVolumes(mark *volumeMark) []uint64 {
	if count := slices.Index(mark.volumes[:], 0); count >= 0 {
		return append(t.within, mark.volumes[:count]...)
	}
	t.view.Reset(t.world, t.now)
	t.volumes = t.view.Volumes(mark.position, t.volumes[:0])
	t.view.Reset(t.world, t.end)
	return volumeKeys(t.within, t.volumes)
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

// noteVolumes reports the volumes that the character has left and entered.
func (t *Tick) noteVolumes() {
	inside := t.Volumes()
	if len(inside) == 0 && t.s.volumes[0] == 0 {
		return
	}
	was, now := t.within, volumeKeys(t.spareKeys, inside)
	t.reportMissing(EventLeftVolume, was, now)
	t.reportMissing(EventEnteredVolume, now, was)
	t.within, t.spareKeys, t.s.volumes = now, was, [maxVolumes]uint64{}
	copy(t.s.volumes[:], now)
}

func (t *Tick) reportMissing(kind EventKind, keys, from []uint64) {
	for _, key := range keys {
		if _, found := slices.BinarySearch(from, key); !found {
			t.volumeEvents++
			t.Emit(Event{Kind: kind, Name: t.world.TagName(world.Tag(key)), Body: world.BodyID(key >> 32)})
		}
	}
}
