package nav

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
	"github.com/footwork-go/footwork/mover/world"
)

// LinkTag is the tag of a line that is a written link: a way from each of its points, on the floor, to the next.
const LinkTag = "link"

// A Link is a way between two points of a navmesh that is not walked.
type Link struct {
	From, To geom.Vec3
	// Kind is "jump", "drop", the tag of the volume or line that it uses, or the mode that it goes through, such
	// as "mantling". A written link's is its name, or else [LinkTag]. [Agent.SetCost] takes it.
	Kind string
}

// A link is one that a set has crossed in a trial.
type link struct {
	Link
	maneuver maneuver
	start    geom.Vec3 // of the run-up
}

const (
	// siteSpacing, in cm, is how far apart links are looked for along an edge or a line.
	siteSpacing = 150.0
	// linkPenalty, in cm, is what a link costs beyond its length.
	linkPenalty = 150.0
	// leastSaving is how many times as dear walking must be for an agent to take links that were not written.
	leastSaving = 2
	// maxSites caps the sites that one search tries. It then finds no way.
	maxSites = 4096
)

// A site is a place from which links are looked for.
type site struct {
	kind    siteKind
	at      geom.Vec3 // on the mesh
	heading vec2.Vec
	to      geom.Vec3 // of a written link
	name    string
}

type siteKind int

const (
	edgeSite    siteKind = iota // on the mesh's edge, facing out
	featureSite                 // before a tagged volume, or under a tagged line
	writtenSite
)

type triedKey struct {
	site
	set *mover.Set
}

type triedSite struct {
	links []link
	reach geom.Box // a change of scenery in it may change them
}

// A linkFilter says which links a search takes.
type linkFilter struct {
	agent       *Agent
	writtenOnly bool
	sites       int  // that have been looked at
	exhausted   bool // by maxSites, or by this steer's trials
}

// A pendingSite is one that a search has come to, but not yet looked at.
type pendingSite struct {
	site
	face int32
	cost float64
}

// chooseLink returns the first link of the best way to a goal, or nil if that is to walk, at this cost.
// It reports false if it needs more trials than this steer has left.
func (a *Agent) chooseLink(goal Spot, walking float64) (first *link, sure bool) {
	s, limit := a.searcher(), walking
	defer func() { s.links = linkFilter{} }()
	least := geom.Mul(s.costs.least(), vec2.Of(goal.Position.Sub(a.spot.Position)).Len())
	for _, writtenOnly := range [...]bool{true, false} {
		if !writtenOnly {
			limit /= leastSaving
		}
		if least+linkPenalty >= limit || writtenOnly && !a.crowd.hasWrittenLinks(a.surface) || !writtenOnly && a.confined && !math.IsInf(limit, 1) {
			continue
		}
		s.links = linkFilter{agent: a, writtenOnly: writtenOnly}
		if last, found := s.find(a.spot, goal, limit); found && s.nodes[last].first != nil {
			first, limit = s.nodes[last].first, s.nodes[last].estimate
		}
		if s.links.exhausted && s.links.sites <= maxSites {
			return nil, false
		}
	}
	return first, true
}

// queueSites puts off the sites in a face until the search has no better way to try, since trials are slow.
func (s *search) queueSites(face int32) {
	const leastEdge = 25 // cm
	queue := func(at site) {
		p := vec2.Of(at.at)
		cost := s.costTo(&s.nodes[face], face, p)
		s.open.push(candidate{cost + linkPenalty + geom.Mul(s.least, vec2.Of(s.goal.Position).Sub(p).Len()), ^int32(len(s.pending))})
		s.pending = append(s.pending, pendingSite{at, face, cost})
	}
	a := s.links.agent
	for _, feature := range a.crowd.featuresOf(a.surface)[face] {
		if feature.kind == writtenSite || !s.links.writtenOnly {
			queue(feature)
		}
	}
	for _, e := range s.mesh.edgesOf(face) {
		along := e.b.Sub(e.a)
		if e.to != wall || s.links.writtenOnly || along.Len() < leastEdge {
			continue
		}
		for i, n := 0.5, math.Ceil(along.Len()/siteSpacing); i < n; i++ {
			queue(site{at: s.mesh.faces[face].project(e.a.Lerp(e.b, i/n)), heading: along.Unit().Left().Scale(-1)})
		}
	}
}

func (s *search) followLinks(p *pendingSite) {
	a := s.links.agent
	c, key := a.crowd, triedKey{p.site, a.abilities.set}
	tried, known := c.tried[key]
	if s.links.sites++; s.links.sites > maxSites || !known && c.ticksLeft <= 0 && c.ticksLeft < c.TrialTicks {
		s.links.exhausted = true
		return
	}
	if !known {
		tried = c.trySite(a.abilities, s.mesh, p.site, Spot{p.at, int(p.face)})
		c.tried[key] = tried
	}
	for i := range tried.links {
		l := &tried.links[i]
		area := c.tags.areaOf(world.TagOf(l.Kind))
		if p.kind == writtenSite {
			area |= c.tags.areaOf(world.TagOf(LinkTag))
		}
		end, found := s.mesh.Nearest(l.To, waypointRadius, lowestObstacle)
		if rate, penalty := s.costs.ofArea(area), a.penalty(l); found && rate <= MaxCost && s.rate(int32(end.Face)) <= MaxCost && !math.IsInf(penalty, 1) {
			cost := p.cost + penalty + geom.Mul(rate, l.To.Distance(l.From))
			s.startRun(int32(end.Face), vec2.Of(end.Position), searchNode{before: cost, first: cmp.Or(s.nodes[p.face].first, l)})
		}
	}
}

// setPace forgets the links that were found before the first tick, if that shows another pace than the usual.
func (c *Crowd) setPace(p pace) {
	if !c.paceKnown && p != c.pace && len(c.tried) > 0 {
		clear(c.tried)
		for _, a := range c.agents {
			a.replan()
		}
	}
	c.pace, c.paceKnown = p, true
}

func (c *Crowd) hasWrittenLinks(s *surface) bool {
	c.featuresOf(s)
	return s.written
}

// featuresOf returns the sites of the level's volumes, lines and written links.
func (c *Crowd) featuresOf(s *surface) map[int32][]site {
	const across, maxLineSites = 150, 256 // cm
	if s.features != nil {
		return s.features
	}
	s.features, s.written = map[int32][]site{}, false
	add := func(spot Spot, found bool, at site) {
		if at.at = spot.Position; found {
			s.features[int32(spot.Face)], s.written = append(s.features[int32(spot.Face)], at), s.written || at.kind == writtenSite
		}
	}
	w := c.sim.World()
	for id, piece := range w.Pieces(c.now) {
		if piece.Tag == "" || w.Moves(id) && !w.Posed(id) {
			continue
		}
		pose, _ := w.PoseAt(id, c.now)
		if r := piece.Region; r != nil && !r.Water {
			forward, half := vec2.Of(pose.Rotation.Mul(geom.AxisAngle(up, r.Yaw)).Rotate(geom.Vec3{X: 1})).Unit(), r.Box.Size().Scale(0.5)
			spot, found := s.mesh.Nearest(pose.Apply(r.Box.Center()).Sub(forward.Scale(half.X).At(half.Z)), across, across)
			add(spot, found, site{kind: featureSite, heading: forward, name: piece.Tag})
		}
		for i := 1; i < len(piece.Line); i++ {
			from, to := pose.Apply(piece.Line[i-1]), pose.Apply(piece.Line[i])
			along := vec2.Of(to.Sub(from))
			heading := cmp.Or(along.Unit(), vec2.Vec{X: 1})
			if piece.Tag == LinkTag {
				spot, found := s.mesh.Nearest(from, across, across)
				add(spot, found, site{kind: writtenSite, heading: heading, to: to, name: cmp.Or(piece.Name, LinkTag)})
				continue
			}
			for k, n := 0.0, geom.Clamp(math.Ceil(along.Len()/siteSpacing), 1, maxLineSites); k < n; k++ {
				over := from.Lerp(to, k/n)
				spot, found := s.mesh.under(over, waypointRadius)
				add(spot, found && over.Z-spot.Position.Z < maxDrop, site{kind: featureSite, heading: heading, name: piece.Tag})
			}
		}
	}
	return s.features
}
