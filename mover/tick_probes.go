package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	maxProbes     = 64
	maxProbeReach = 1e6 // cm
)

// ProbeSpec declares a question to the level, which is asked only when something reads
// the answer.
type ProbeSpec struct {
	Name   string
	Toward Value[geom.Vec3] // of any length
	Reach  Value[float64]   // in cm
	Start  Value[geom.Vec3] // in the world; unset for the shape's centre
	Ray    bool             // cast a ray instead of sweeping the shape
	Tag    string           // if not empty, a first hit on anything else is a miss
	// Nearest, if not empty, finds the nearest point within reach on a line that bears
	// this tag, or on any line if it is "*". Toward is then not used.
	Nearest string
	// Characters lets it meet other characters too, where the previous tick left them: any
	// that has a shape, whether or not the two collide.
	Characters bool `sparse:""`
	// Layers, unless 0, narrows those to the solid ones on any of these collision layers.
	Layers uint32 `sparse:""`
	// Along, with Nearest, gives the point that is so many cm further along the line, or back if it is
	// negative. It stops at the ends of an open line, and goes round a closed one.
	Along Value[float64] `sparse:""`
	// Obstacle, if it has a MaxHeight, makes it look for something to climb onto or over. The
	// answer is then of the front ledge, and [Probe.Obstacle] has the rest. It takes only Toward, Reach and Tag.
	Obstacle ObstacleSpec `sparse:""`

	tag, nearest world.Tag
}

// ProbeResult is a probe's answer. On a miss it is all zero, but for Inside.
type ProbeResult struct {
	Hit, Walkable bool
	// Inside says that the probe began inside a solid: a shape that overlaps one, or a
	// start that is enclosed as [world.View.InSolid] says. It does not depend on a hit or a tag.
	Inside        bool
	Point, Normal geom.Vec3
	Distance      float64 // that the shape or ray travelled, or to the line
	Tag           world.Tag
	Body          world.BodyID // a piece of the world, or a character: see [CharacterOf] and [Tick.Other]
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

// Obstacle returns the rest of an obstacle probe's answer, which is all zero on a miss or for
// another kind of probe.
func (p Probe) Obstacle(t *Tick) Obstacle {
	if !t.set.probes[*p.index].Obstacle.wanted() || !p.ReadHit(t).Hit {
		return Obstacle{}
	}
	return t.obstacles[*p.index]
}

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
		t.probes, t.obstacles = make([]ProbeResult, len(t.set.probes)), make([]Obstacle, len(t.set.probes))
	}
	if t.probesFresh&(1<<i) == 0 {
		t.probesFresh, t.insideFresh = t.probesFresh|1<<i, t.insideFresh&^(1<<i)
		t.probes[i] = ProbeResult{} // what a probe that reads itself sees
		if spec := t.set.probes[i]; spec.Obstacle.wanted() {
			t.probes[i], t.obstacles[i] = t.findObstacle(spec)
		} else {
			t.probes[i] = t.cast(spec)
		}
	}
	return &t.probes[i]
}

// Cast answers a probe that is not part of the set, at once. It meets characters that
// are not solid only if one of the set's own probes has Characters.
func (t *Tick) Cast(spec *ProbeSpec) ProbeResult {
	var result ProbeResult
	if spec.Obstacle.wanted() {
		result, _ = t.findObstacle(spec)
	} else {
		result = t.cast(spec)
	}
	result.Inside = t.startsInside(spec)
	return result
}

func (t *Tick) probeStart(spec *ProbeSpec) world.Shape {
	shape := t.s.Shape()
	if spec.Start.IsSet() {
		shape.Center = spec.Start.Get(t)
	}
	return shape
}

func (t *Tick) startsInside(spec *ProbeSpec) bool {
	shape := t.probeStart(spec)
	if !spec.Ray && spec.Nearest == "" {
		if t.contacts = t.view.OverlapShape(&shape, t.contacts[:0]); len(t.contacts) > 0 {
			return true
		}
	}
	return t.view.InSolid(shape.Center)
}

func (t *Tick) cast(spec *ProbeSpec) ProbeResult {
	shape, reach := t.probeStart(spec), min(spec.Reach.Get(t), maxProbeReach)
	if !(reach > 0) || !collide.InBounds(shape.Center) {
		return ProbeResult{}
	}
	if spec.Nearest != "" {
		return t.nearestLine(shape.Center, tagOf(spec.nearest, spec.Nearest), reach, spec.Along.Get(t))
	}
	var hit world.Hit
	var found bool
	delta := sanitize(spec.Toward.Get(t)).Unit().Scale(reach)
	switch {
	case delta.IsZero():
		return ProbeResult{}
	case spec.Ray || shape.Kind == world.NoShape:
		shape = world.Shape{Kind: world.NoShape, Center: shape.Center}
		found = t.view.Ray(shape.Center, delta, &hit)
	default:
		found = t.view.SweepShape(&shape, delta, &hit)
	}
	if spec.Characters {
		cast := collide.Cast{Shape: shape, Delta: delta, Layers: spec.Layers, Asker: uint32(t.id)}
		if t.Seated() {
			cast.Mount = t.Base()
		}
		if found = t.caster.Cast(t.others, &cast, &hit, found); t.set.senses {
			found = t.caster.Cast(t.unsolid, &cast, &hit, found)
		}
	}
	if !found || spec.Tag != "" && hit.Tag != tagOf(spec.tag, spec.Tag) {
		return ProbeResult{}
	}
	return ProbeResult{
		Hit: true, Walkable: t.Walkable(hit.Face, hit.Tag) && !t.tumbles(hit.Body, t.s, t.set), Point: hit.Point, Normal: hit.Face,
		Distance: hit.Fraction * reach, Tag: hit.Tag, Body: hit.Body,
	}
}

// Other returns the character that a probe's or a floor's Body names, as the previous tick
// left it. The result is false for a piece of the world.
func (t *Tick) Other(body world.BodyID) (Proxy, bool) {
	p := t.others.Find(body)
	if p == nil {
		p = t.unsolid.Find(body)
	}
	if p == nil {
		return Proxy{}, false
	}
	return Proxy{ID: ID(p.ID), Shape: p.Shape, Up: p.Up, Velocity: p.Velocity, Moved: p.Moved, Layers: p.Layers &^ noLayer, Base: p.Base}, true
}

func tagOf(known world.Tag, name string) world.Tag {
	if known != 0 {
		return known
	}
	return world.TagOf(name)
}

var anyLine = world.TagOf("*")

func (t *Tick) nearestLine(from geom.Vec3, tag world.Tag, reach, along float64) ProbeResult {
	if tag == anyLine {
		tag = 0
	}
	line, found := t.view.NearestLine(from, tag, reach)
	if !found {
		return ProbeResult{}
	}
	if along != 0 && geom.Finite(along) {
		line = t.view.AlongLine(line, along)
	}
	return ProbeResult{
		Hit: true, Point: line.Point, Normal: from.Sub(line.Point).Unit(), Distance: line.Distance,
		Tag: line.Tag, Body: line.Body, Direction: line.Direction, Remaining: line.Remaining,
	}
}
