package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// A linkFinder tries one site.
type linkFinder struct {
	trial
	*abilities
	from   Spot
	radius float64
	links  []link
}

func (c *Crowd) trySite(set *abilities, mesh *Mesh, at site, from Spot) triedSite {
	const overhead = 10 // ticks that take as long as looking for targets
	if set.leaps == nil {
		c.ticksLeft -= set.measure()
	}
	f := linkFinder{abilities: set, from: from, radius: WalkerOf(set.set).Radius}
	f.trial = trial{still: c.stillWorld(), mesh: mesh, pace: c.pace, bounds: geom.BoundsOf(at.at)}
	switch at.kind {
	case edgeSite:
		f.tryEdge(at.heading)
	case featureSite:
		f.tryFeature(at)
	case writtenSite:
		f.tryWritten(at)
	}
	c.ticksLeft -= f.ticks + overhead
	return triedSite{f.links, f.bounds.Grow(2 * WalkerOf(set.set).Height)}
}

// attempt runs a maneuver from a standing start, as far back as it needs and there is room.
func (f *linkFinder) attempt(l *leap, m maneuver, from Spot) (found link, end Spot, through mover.ModeName, ok bool) {
	back := m.heading.Scale(-l.runUp - max(m.lead, 0))
	if e := f.mesh.raycastWall(from, back); e != nil {
		along := e.b.Sub(e.a)
		back = back.Scale(geom.Clamp(along.Cross(e.a.Sub(vec2.Of(from.Position)))/along.Cross(back)-waypointRadius/back.Len(), 0, 1))
	}
	start, _ := f.mesh.Move(from, back.At(0))
	feet := start.Position
	if surface, wet := f.still.waterAt(feet.AddScaled(up, f.set.Shape().Half.Z)); wet {
		feet.Z = max(feet.Z, surface-geom.Mul(f.set.Shape().Half.Z, 1.5))
	}
	m.style, m.takeoff = l.style, from.Position
	f.stand(&f.trial, feet, m.heading)
	end, through, ok = f.run(m)
	return link{Link{From: from.Position, To: end.Position}, m, start.Position}, end, through, ok && !f.mesh.hasLineOfSight(start, end)
}

// tryFeature walks into a volume or along a line, and then jumps there, to see where that leads.
func (f *linkFinder) tryFeature(at site) {
	for i := range f.leaps[:min(len(f.leaps), 2)] {
		l, end, through, ok := f.attempt(&f.leaps[i], maneuver{heading: at.heading, target: at.at.AddScaled(up, -maxCoordinate)}, f.from)
		if offset := end.Position.Sub(at.at); ok && (through != "" || !f.leaps[i].reaches(vec2.Of(offset).Len(), offset.Z, geom.Mul(2, f.radius))) {
			l.Kind = at.name
			f.links = append(f.links, l)
			return
		}
	}
}

// tryWritten tries all that it can think of: each style, aimed or not, from the link's start and from the edge beyond it.
func (f *linkFinder) tryWritten(at site) {
	const across = 150 // cm
	target, found := f.mesh.Nearest(at.to, across, across)
	if f.bounds = f.bounds.Union(geom.BoundsOf(at.to)); !found {
		return
	}
	edge, _ := f.mesh.Move(f.from, at.heading.Scale(min(vec2.Of(at.to.Sub(at.at)).Len(), overrun)).At(0))
	leaps := slices.Clone(f.leaps)
	for i := range f.set.Buttons() { // such as crouch, for a low passage
		leaps = append(leaps, leap{style: style{hold: 1 << i}, runUp: f.leaps[0].runUp})
	}
	for i := range leaps {
		for _, from := range [...]Spot{f.from, edge} {
			for _, m := range [...]maneuver{{aimed: true}, {aimed: true, lead: leaps[i].earlyLead()}, {}} {
				m.heading, m.target, m.walksOn = at.heading, target.Position, true
				if l, end, _, _ := f.attempt(&leaps[i], m, from); f.ended(end, target) {
					l.Link = Link{at.at, end.Position, at.name}
					f.links = append(f.links, l)
					return
				}
			}
		}
	}
}

// tryEdge looks straight out and to either side for other floors, and tries to get onto each.
func (f *linkFinder) tryEdge(outward vec2.Vec) {
	const maxTargets = 6
	origin, targets := f.from.Position, 0
	if surface, wet := f.still.waterAt(origin.AddScaled(up, f.set.Shape().Half.Z)); wet {
		origin.Z = surface
	}
	for i, heading := range [...]vec2.Vec{outward, outward.Add(outward.Left()).Unit(), outward.Sub(outward.Left()).Unit()} {
		known := len(f.links)
		for _, target := range f.floorsAlong(origin, heading) {
			sameIsland := func(l link) bool {
				end, found := f.mesh.Nearest(l.To, waypointRadius, lowestObstacle)
				return found && f.mesh.Connected(end, target)
			}
			if (i > 0 || len(f.links) > known) && (f.mesh.Connected(f.from, target) || slices.ContainsFunc(f.links, sameIsland)) || targets == maxTargets {
				continue
			}
			if f.tryTarget(origin, target) {
				targets++
			}
		}
	}
}

// floorsAlong returns the first spot of each stretch of floor that a line from the edge passes over or under.
func (f *linkFinder) floorsAlong(origin geom.Vec3, heading vec2.Vec) (firsts []Spot) {
	const stride = 75.0 // cm
	furthest := 0.0
	for i := range f.leaps {
		furthest = max(furthest, f.leaps[i].furthest[0]+geom.Mul(3, f.radius))
	}
	f.bounds = f.bounds.Union(geom.BoundsOf(origin.AddScaled(up, maxDrop), origin.Add(heading.Scale(furthest).At(-maxDrop))))
	stretches := []Spot{f.from} // the latest spot of each
	for distance := stride; distance < furthest; distance += stride {
		for spot := range f.mesh.spotsAround(vec2.Of(origin).Add(heading.Scale(distance)), stride*2/3) {
			if math.Abs(spot.Position.Z-origin.Z) > maxDrop {
				continue
			}
			if i := slices.IndexFunc(stretches, func(s Spot) bool { return f.mesh.adjoins(s, spot) }); i > 0 {
				stretches[i] = spot
			} else if i < 0 {
				stretches, firsts = append(stretches, spot), append(firsts, spot)
			}
		}
	}
	return firsts
}

// adjoins reports whether one can walk about straight from one spot to another.
func (m *Mesh) adjoins(a, b Spot) bool {
	if !m.Connected(a, b) {
		return false
	}
	end, _ := m.Move(a, b.Position.Sub(a.Position))
	return end.Position.Distance(b.Position) < lowestObstacle
}

// tryTarget tries the styles that may reach a floor, the plainest first. It reports whether there were any.
func (f *linkFinder) tryTarget(origin geom.Vec3, nearest Spot) (tried bool) {
	offset := nearest.Position.Sub(origin)
	heading, height := vec2.Of(offset).Unit(), 2*f.set.Shape().Half.Z
	target, _ := f.mesh.Move(nearest, heading.Scale(f.radius).At(0))
	// clearAt reports whether there is a way up to some height, across and down.
	clearAt := func(z float64) bool {
		from, to := vec2.Of(origin).At(z), vec2.Of(target.Position).At(z)
		return !f.still.blocks(origin.AddScaled(up, f.radius), from) && !f.still.blocks(from, to) && !f.still.blocks(to, target.Position.AddScaled(up, f.radius))
	}
	level := max(origin.Z, target.Position.Z) + f.radius + 1
	open := clearAt(level)
	for i := range f.leaps {
		l := &f.leaps[i]
		if !l.reaches(vec2.Of(offset).Len(), offset.Z, geom.Mul(3, f.radius)) || !open && (l.jumps == 0 || !clearAt(level+height) && !clearAt(origin.Z+max(l.apex, l.ledge)+f.radius)) {
			continue
		}
		leads := []float64{0, geom.Mul(f.radius, -0.8), l.earlyLead()}
		if l.jumps == 0 {
			leads = leads[:1]
		} else if !open || offset.Z > heightStep && vec2.Of(offset).Len() < l.toApex {
			leads = []float64{l.earlyLead(), 0}
		}
		for _, lead := range leads {
			found, end, through, ok := f.attempt(l, maneuver{heading: heading, lead: lead, target: target.Position, aimed: true}, f.from)
			if tried = true; ok && f.ended(end, target) {
				if found.Kind = cmp.Or(string(through), "jump"); through == "" && l.jumps == 0 && offset.Z < 0 {
					found.Kind = "drop"
				}
				f.links = append(f.links, found)
				return true
			}
		}
	}
	return tried
}

// ended reports whether a maneuver has ended about where it was meant to.
func (t *trial) ended(end, target Spot) bool {
	return end != Spot{} && end.Position.Distance(target.Position) < overrun && t.mesh.adjoins(end, target)
}
