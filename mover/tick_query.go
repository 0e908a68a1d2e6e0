package mover

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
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
	if t.collidesWithCharacters() {
		found = t.nearby().Sweep(c, delta, hit, found, halfway)
	}
	return found
}

// Fits reports whether a capsule is clear of the level and of other characters.
func (t *Tick) Fits(c world.Capsule) bool {
	t.contacts = t.view.Overlap(c, t.contacts[:0])
	if len(t.contacts) > 0 || !t.collidesWithCharacters() {
		return len(t.contacts) == 0
	}
	t.neighbors.Begin(t.others, t.s.Proxy(t.id).internal())
	return !t.neighbors.GrowsInto(c, t.skin)
}

func (t *Tick) invalidateQueries() { t.probesFresh, t.insideFresh, t.volumesFresh = 0, 0, false }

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

// storeLayers keeps in the state how solid the character is to others.
func (t *Tick) storeLayers() {
	t.s.layers = 0
	if s := t.Settings(); s.CollidesWithCharacters && !t.mode.traits.Intangible && geom.Finite(s.CollisionMask+s.CollisionLayers) {
		t.s.layers = uint64(geom.Clamp(s.CollisionMask, 0, 1<<16))<<32 | uint64(geom.Clamp(s.CollisionLayers, 0, 1<<16))
	}
}

func (t *Tick) collidesWithCharacters() bool { return t.s.layers != 0 && t.others.Len() > 1 }

// nearby returns the characters that this one may meet. Check collidesWithCharacters first.
func (t *Tick) nearby() *collide.Neighbors {
	if t.neighbors.Stale() {
		t.neighbors.Begin(t.others, t.s.Proxy(t.id).internal())
	}
	return &t.neighbors
}

// pushFromCharacters returns the push that clears a share of each overlap.
func (t *Tick) pushFromCharacters(c world.Capsule, share float64) geom.Vec3 {
	if !t.collidesWithCharacters() {
		return geom.Vec3{}
	}
	return t.nearby().Separate(c, share, t.s.direction)
}

const (
	maxProbes     = 64
	maxProbeReach = 1e6 // cm
)

// ProbeSpec declares a question to the level, which is asked only when something reads
// the answer. Probes do not meet characters.
type ProbeSpec struct {
	Name   string
	Toward Value[geom.Vec3] // of any length
	Reach  Value[float64]   // in cm
	Start  Value[geom.Vec3] // in the world; unset for the capsule's centre
	Ray    bool             // cast a ray instead of sweeping the capsule
	Tag    string           // if not empty, a first hit on anything else is a miss
	// Nearest, if not empty, finds the nearest point within reach on a line that bears
	// this tag, and Toward is not used.
	Nearest string

	tag, nearest world.Tag
}

// ProbeResult is a probe's answer. On a miss it is all zero, but for Inside.
type ProbeResult struct {
	Hit, Walkable bool
	// Inside says that the probe began inside a solid: a capsule that overlaps one, or a
	// start that is enclosed as [world.View.InSolid] says. It does not depend on a hit or a tag.
	Inside        bool
	Point, Normal geom.Vec3
	Distance      float64 // that the capsule or ray travelled, or to the line
	Tag           world.Tag
	Body          world.BodyID
	// Direction and Remaining say, of a line, where it leads and how much is left.
	Direction geom.Vec3
	Remaining float64
}

// Probe is a handle on one of a set's probes.
type Probe struct{ index *int }

// Read returns the probe's answer for the character as it is now. The answer must not
// be changed or kept.
func (p Probe) Read(t *Tick) *ProbeResult { return t.probe(*p.index) }

// ReadHit is [Probe.Read] for a caller that has no use for Inside, which takes a query of its own.
func (p Probe) ReadHit(t *Tick) *ProbeResult { return t.probeHit(*p.index) }

func (t *Tick) probe(i int) *ProbeResult {
	result := t.probeHit(i)
	if t.insideFresh&(1<<i) == 0 {
		t.insideFresh |= 1 << i
		result.Inside = t.startsInside(t.set.probes[i])
	}
	return result
}

func (t *Tick) probeHit(i int) *ProbeResult {
	if len(t.probes) < len(t.set.probes) {
		t.probes = make([]ProbeResult, len(t.set.probes))
	}
	if t.probesFresh&(1<<i) == 0 {
		t.probesFresh, t.insideFresh = t.probesFresh|1<<i, t.insideFresh&^(1<<i)
		t.probes[i] = ProbeResult{} // what a probe that reads itself sees
		t.probes[i] = t.cast(t.set.probes[i])
	}
	return &t.probes[i]
}

// Cast answers a probe that is not part of the set, at once.
func (t *Tick) Cast(spec *ProbeSpec) ProbeResult {
	result := t.cast(spec)
	result.Inside = t.startsInside(spec)
	return result
}

func (t *Tick) probeStart(spec *ProbeSpec) world.Capsule {
	capsule := t.s.Capsule()
	if spec.Start.IsSet() {
		capsule.Center = spec.Start.Get(t)
	}
	return capsule
}

func (t *Tick) startsInside(spec *ProbeSpec) bool {
	capsule := t.probeStart(spec)
	if !spec.Ray && spec.Nearest == "" {
		if t.contacts = t.view.Overlap(capsule, t.contacts[:0]); len(t.contacts) > 0 {
			return true
		}
	}
	return t.view.InSolid(capsule.Center)
}

func (t *Tick) cast(spec *ProbeSpec) ProbeResult {
	capsule, reach := t.probeStart(spec), min(spec.Reach.Get(t), maxProbeReach)
	if !(reach > 0) || !collide.InBounds(capsule.Center) {
		return ProbeResult{}
	}
	if spec.Nearest != "" {
		return t.nearestLine(capsule.Center, tagOf(spec.nearest, spec.Nearest), reach)
	}
	var hit world.Hit
	delta, found := sanitize(spec.Toward.Get(t)).Unit().Scale(reach), false
	switch {
	case delta.IsZero():
	case spec.Ray:
		found = t.view.Ray(capsule.Center, delta, &hit)
	default:
		found = t.view.Sweep(capsule, delta, &hit)
	}
	if !found || spec.Tag != "" && hit.Tag != tagOf(spec.tag, spec.Tag) {
		return ProbeResult{}
	}
	return ProbeResult{
		Hit: true, Walkable: t.Walkable(hit.Face, hit.Tag), Point: hit.Point, Normal: hit.Face,
		Distance: hit.Fraction * reach, Tag: hit.Tag, Body: hit.Body,
	}
}

func tagOf(known world.Tag, name string) world.Tag {
	if known != 0 {
		return known
	}
	return world.TagOf(name)
}

func (t *Tick) nearestLine(from geom.Vec3, tag world.Tag, reach float64) ProbeResult {
	line, found := t.view.NearestLine(from, tag, reach)
	if !found {
		return ProbeResult{}
	}
	return ProbeResult{
		Hit: true, Point: line.Point, Normal: from.Sub(line.Point).Unit(), Distance: line.Distance,
		Tag: line.Tag, Body: line.Body, Direction: line.Direction, Remaining: line.Remaining,
	}
}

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
