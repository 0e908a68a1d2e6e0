package rollback

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// A body is predicted exactly only if all that it meets is too. So a client is sent the whole states of
// the islands that its characters may soon reach, and of those that these may soon meet.

// Distances in cm.
const (
	bodyRange  = 500 // from a character that stands still
	awakeRange = 50  // from a body that is awake, but does not move yet
	keptRange  = 200 // further for what is predicted already, so that nothing flickers at the edge
)

// bodyChoice is the scratch space of choosing the bodies that one client predicts.
type bodyChoice struct {
	number  int64 // counts the choices
	index   *bodyIndex
	was     physics.Snapshot // what it predicted before, or nil
	center  geom.Box
	seconds float64 // until a client that is told now has used it

	islands []chosenIsland
	count   int      // of their bodies
	region  geom.Box // all that they and the characters may reach
	near    []nearBody
	ids     []world.BodyID

	part, basePart physics.Snapshot
	encoded        []byte
}

type nearBody struct {
	record int
	gap    float64
}

type chosenIsland struct {
	number   int
	distance float64 // from the client's character
	reach    float64 // how far it may move
}

// choosePredictedBodies fills in a snapshot's predicted bodies: those of its predicted characters, and
// the nearest islands that take no more than a number of bytes.
func (p *Peer) choosePredictedBodies(x *bodyIndex, snapshot *netcode.Snapshot, base physics.Snapshot, budget int) {
	s, c := p.server, &p.server.choice
	if c.part == nil {
		c.part, c.basePart = s.sim.NewBodySnapshot(), s.sim.NewBodySnapshot()
	}
	center := geom.FromMGL(p.relevancy.center)
	c.index, c.was, c.center, c.seconds = x, base, geom.BoundsOf(center), p.lookAhead()
	c.findIslands(snapshot.Exact)
	c.ids = c.ids[:0]
	for _, is := range c.islands {
		c.ids = c.appendIDs(c.ids, is)
	}
	slices.Sort(c.ids)
	chosen := func(id world.BodyID) bool {
		if owner, owned := mover.CharacterOf(id); owned {
			return snapshot.FindExact(owner) != nil
		}
		_, found := slices.BinarySearch(c.ids, id)
		return found
	}
	b := &snapshot.Bodies
	if b.Predicted == nil {
		b.Predicted = s.sim.NewBodySnapshot()
	}
	b.Predicted.Select(x.saved.Bodies, chosen)
	if c.size(b.Predicted, isPiece, isPiece) > budget {
		c.fit(b.Predicted, budget)
		b.Predicted.Select(x.saved.Bodies, chosen)
	}
}

func isPiece(id world.BodyID) bool {
	_, owned := mover.CharacterOf(id)
	return !owned
}

func isLimb(id world.BodyID) bool {
	return id >= mover.LimbBody(0, 0) && id < mover.LimbBody(0, mover.LimbCount)
}

func (c *bodyChoice) appendIDs(to []world.BodyID, is chosenIsland) []world.BodyID {
	for _, i := range c.index.islands[is.number].members {
		to = append(to, c.index.records[i].id)
	}
	return to
}

// size returns how many bytes some bodies take, against some of those that the client has.
func (c *bodyChoice) size(of physics.Snapshot, keep, keepOld func(world.BodyID) bool) int {
	c.part.Select(of, keep)
	c.basePart.Select(c.was, keepOld)
	c.encoded = c.part.AppendDelta(c.encoded[:0], c.basePart)
	return len(c.encoded)
}

// fit leaves in ids the nearest islands that keep within a number of bytes.
func (c *bodyChoice) fit(all physics.Snapshot, budget int) {
	budget -= c.size(all, func(world.BodyID) bool { return false }, isPiece) // what it takes to drop them all
	slices.SortStableFunc(c.islands, func(a, b chosenIsland) int { return cmp.Compare(a.distance, b.distance) })
	c.ids = c.ids[:0]
	for _, is := range c.islands {
		kept := len(c.ids)
		c.ids = c.appendIDs(c.ids, is)
		member := func(id world.BodyID) bool { return slices.Contains(c.ids[kept:], id) }
		if size := c.size(all, member, member); size <= budget {
			budget -= size
		} else {
			c.ids = c.ids[:kept]
		}
	}
	slices.Sort(c.ids)
}

func (c *bodyChoice) findIslands(characters []mover.Character) {
	c.number++
	c.islands, c.count, c.region = c.islands[:0], 0, geom.BoundsOf()
	for i := range characters {
		state := &characters[i].State
		bounds := geom.BoundsOf(state.Position()).Grow(state.Shape().Half.Len())
		c.addNear(bounds, bodyRange+state.Velocity().Len()*c.seconds)
	}
	next := c.spread(0)
	reached := c.region
	for i := range c.index.records {
		if r := &c.index.records[i]; r.awake && r.owner == 0 && c.reaches(r.speed*c.seconds-gapBetween(r.bounds, reached), r.id) {
			c.add(i, 0)
		}
	}
	c.spread(next)
}

// spread adds what the islands from a place in the list on may meet, and returns the list's length.
func (c *bodyChoice) spread(next int) int {
	for ; next < len(c.islands); next++ {
		if is := c.islands[next]; is.reach > 0 {
			c.addNear(c.index.islands[is.number].bounds, is.reach)
		}
	}
	return next
}

// reaches reports whether a body counts as within reach, given by how much it is.
func (c *bodyChoice) reaches(by float64, id world.BodyID) bool {
	return by > 0 || by > -keptRange && has(c.was, id)
}

// addNear adds the islands that something may reach, the nearest first.
func (c *bodyChoice) addNear(bounds geom.Box, reach float64) {
	x := c.index
	if c.count == maxPredictedBodies {
		return
	}
	c.near, c.region = c.near[:0], c.region.Union(bounds.Grow(reach))
	for id := range x.view.Bodies(bounds.Grow(reach + keptRange)) {
		if i, found := x.find(id); found && !c.has(i) {
			if gap := gapBetween(bounds, x.records[i].bounds); c.reaches(reach-gap, id) {
				c.near = append(c.near, nearBody{i, gap})
			}
		}
	}
	slices.SortFunc(c.near, func(a, b nearBody) int { return cmp.Or(cmp.Compare(a.gap, b.gap), a.record-b.record) })
	for _, n := range c.near {
		c.add(n.record, reach-n.gap)
	}
}

func (c *bodyChoice) has(record int) bool {
	number := c.index.records[record].island
	return number != 0 && c.index.islands[number-1].choice == c.number
}

// add adds a piece's island, if there is room. What reaches it may go on for so much further.
func (c *bodyChoice) add(record int, further float64) {
	number := c.index.islandOf(record)
	is := &c.index.islands[number]
	if len(is.members) == 0 || c.count+len(is.members) > maxPredictedBodies || is.choice == c.number {
		return
	}
	reach := 0.0
	if is.awake {
		reach = awakeRange + is.speed*c.seconds
	}
	if is.bounds.Size().Len() > further/2 && further > awakeRange { // its far side, once it is struck, may go where nothing else reaches
		reach = max(reach, further/4)
	}
	is.choice, c.count = c.number, c.count+len(is.members)
	c.islands = append(c.islands, chosenIsland{number, gapBetween(c.center, is.bounds), reach})
}
