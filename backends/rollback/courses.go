package rollback

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// courses are what a client has been told of the pieces that the game poses, in order of id.
type courses []knownCourse

type knownCourse struct {
	id      world.BodyID
	legs    course
	changed bool      // for ticks that were already stepped
	pose    geom.Pose // what the latest edit points to
}

func (l courses) search(id world.BodyID) (int, bool) {
	return slices.BinarySearchFunc(l, id, func(c knownCourse, id world.BodyID) int { return cmp.Compare(c.id, id) })
}

func (c *Client) takeCourses(s *netcode.Snapshot) {
	oldest := min(c.match.NetFrameTick(c.in.snapshots[0].NetFrame), c.confirmedTick) - 2
	for _, sent := range s.Courses {
		i, found := c.courses.search(sent.ID)
		if !found && len(c.courses) == world.MaxPieces {
			continue
		}
		if !found {
			c.courses = slices.Insert(c.courses, i, knownCourse{id: sent.ID})
		}
		known := &c.courses[i]
		kept := known.legs.before(sent.Legs[0].From)
		if slices.Equal(known.legs[kept:], sent.Legs) {
			continue
		}
		if differsBefore(known.legs[kept:], sent.Legs, c.sim.Tick()) {
			known.changed, c.stale = true, true
		}
		known.legs = append(known.legs[:kept], sent.Legs...)
		known.legs = slices.Delete(known.legs, 0, max(known.legs.spent(oldest), len(known.legs)-2*netcode.MaxLegs))
	}
}

func differsBefore(a, b course, tick int64) bool {
	return !slices.Equal(a[:a.before(tick)], b[:b.before(tick)])
}

func (c *Client) dropCourse(id world.BodyID) {
	if i, found := c.courses.search(id); found {
		c.courses = slices.Delete(c.courses, i, i+1)
	}
}

// appendPoses adds the edits that keep the pieces on their courses in a tick. They hold until the next call.
func (c *Client) appendPoses(edits []world.Edit, tick int64) []world.Edit {
	for i := range c.courses {
		known := &c.courses[i]
		if tick < known.legs[0].From {
			continue
		}
		known.pose = known.legs.at(tick)
		if pose, there := c.sim.World().PoseAt(known.id, c.match.TimeOf(tick)); pose != known.pose || !there {
			edits = append(edits, world.Edit{Body: known.id, Pose: &known.pose})
		}
	}
	return edits
}

// redoEdits brings a world that has been rewound to one tick up to a later one. Of the poses
// between, only the last two matter: they give a piece its place and its velocity.
func (c *Client) redoEdits(from, until int64) {
	w := world.Editor{World: c.sim.World()}
	redo := func(tick int64, e world.Edit) {
		_ = w.Apply(c.match.TimeOf(tick), c.match.TimeOf(tick+1), e) // one that fails did so on the server too
	}
	for tick := max(from, until-2); tick < until; tick++ {
		c.drainEdits(tick+1, redo)
		c.frame.Edits = c.appendPoses(c.frame.Edits[:0], tick)
		for _, e := range c.frame.Edits {
			redo(tick, e)
		}
	}
	c.drainEdits(until, redo)
}

// drainEdits lets go of the edits before a tick, after handing each to redo, if it is not nil.
func (c *Client) drainEdits(tick int64, redo func(tick int64, e world.Edit)) {
	c.in.edits.drain(tick, func(tick int64, e world.Edit) {
		if redo != nil {
			redo(tick, e)
		}
		if e.Remove {
			c.dropCourse(e.Body)
		}
	})
}
