package nav

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// sceneryInterval is how often a crowd looks for pieces that have come, gone or moved.
	sceneryInterval = mover.Second / 8
	// leastObstacleMass, in kg, is that of the lightest rigid body that paths go round. Agents push the others aside.
	leastObstacleMass = 100
)

// scenery is the pieces of a level that are at rest, which are those that paths heed.
type scenery struct {
	pieces, spare []sceneryPiece // in order of id
	changes       []sceneryChange
	checkedAt     mover.Time
	newest        world.BodyID
	checked       bool
	lostSolid     bool // one that the navmesh was made with has gone

	still *stillWorld // nil until it is needed
}

type sceneryPiece struct {
	id     world.BodyID
	pose   geom.Pose
	box    geom.Box
	solid  bool
	baked  bool // the navmesh was made with it
	moving bool
}

type sceneryChange struct {
	box   geom.Box
	solid bool
}

// newScenery starts from the solids that the world had when its navmesh was attached.
func newScenery(w *world.World) (s scenery) {
	value, _ := w.Attachment(omissionsName, decodeOmissions)
	if survey, _ := value.(*omissionIndex); survey != nil {
		for _, l := range survey.boxes {
			if l.Omission == Removed {
				s.pieces = append(s.pieces, sceneryPiece{id: l.Piece, box: l.Box, solid: true, baked: true})
			}
		}
	}
	return s
}

// update returns where the scenery has changed since the last call.
func (s *scenery) update(w *world.World, now mover.Time) []sceneryChange {
	s.changes = s.changes[:0]
	tooSoon := now >= s.checkedAt && now < s.checkedAt+sceneryInterval
	if s.checked && (tooSoon || w.Still() && !w.HasBodies() && w.NewestID() == s.newest && w.HasAllUpTo(s.newest)) {
		return nil
	}
	s.checked, s.checkedAt, s.newest = true, now, w.NewestID()
	before := s.pieces
	s.pieces, s.spare = s.spare[:0], before
	for id, piece := range w.Pieces(now) {
		for ; len(before) > 0 && before[0].id < id; before = before[1:] {
			s.note(before[0])
		}
		if w.Moves(id) && !w.Posed(id) && piece.Rigid.Mass < leastObstacleMass {
			continue
		}
		was := sceneryPiece{moving: true}
		if len(before) > 0 && before[0].id == id {
			was, before = before[0], before[1:]
		}
		s.pieces = append(s.pieces, s.follow(w, now, id, piece.Mesh != nil, was))
	}
	for _, gone := range before {
		s.note(gone)
	}
	if len(s.changes) > 0 {
		s.still = nil
	}
	return s.changes
}

// follow returns a piece as it is now, and notes it if it has set off or come to rest.
func (s *scenery) follow(w *world.World, now mover.Time, id world.BodyID, solid bool, was sceneryPiece) sceneryPiece {
	if was.baked {
		return was
	}
	is := sceneryPiece{id: id, box: w.BoundsAt(id, now), solid: solid}
	is.pose, _ = w.PoseAt(id, now)
	if is.moving = was.id != 0 && is.pose != was.pose; is.moving != was.moving {
		s.note(was)
		s.note(is)
	}
	return is
}

func (s *scenery) note(p sceneryPiece) {
	if s.lostSolid = s.lostSolid || p.baked; !p.moving {
		s.changes = append(s.changes, sceneryChange{p.box, p.solid})
	}
}

// A stillWorld is a copy of a world with only its scenery, and no characters. Moves are tried out in it.
type stillWorld struct {
	*world.World
	view world.View
	sim  *mover.Sim

	hit     world.Hit
	volumes []world.Volume
}

// stillWorld returns the crowd's, which is made again after each change.
func (c *Crowd) stillWorld() *stillWorld {
	s, source := &c.scenery, c.sim.World()
	if s.still != nil {
		return s.still
	}
	editor, now := world.Editor{World: source.Clone()}, c.sim.Now()
	apply := func(e world.Edit) { _ = editor.Apply(now, now+1, e) } // a piece that is refused is only not heeded
	for id, piece := range source.Pieces(now) {
		i, found := slices.BinarySearchFunc(s.pieces, id, func(p sceneryPiece, id world.BodyID) int { return cmp.Compare(p.id, id) })
		atRest := found && !s.pieces[i].moving
		if !atRest || piece.IsBody() {
			apply(world.Edit{Body: id, Remove: true})
		}
		if atRest && piece.IsBody() {
			piece.Rigid, piece.Pose = world.Rigid{}, s.pieces[i].pose
			apply(world.Edit{Body: editor.NextID(), Add: &piece})
		}
	}
	editor.Forget(now + mover.Second)
	s.still = newStillWorld(editor.World, now+2*mover.Second)
	return s.still
}

func newStillWorld(w *world.World, at mover.Time) *stillWorld {
	s := &stillWorld{World: w, sim: mover.NewSim(w, mover.Options{})}
	_ = s.sim.Restore(&mover.Snapshot{Time: at}) // it has no character to be wrong
	s.view.Reset(w, at)
	return s
}

// waterAt returns the height of the surface of the water that a point is in.
func (s *stillWorld) waterAt(p geom.Vec3) (surface float64, wet bool) {
	for _, v := range s.volumesAt(p) {
		if v.Water {
			return p.Z + v.Depth(p, up), true
		}
	}
	return 0, false
}

// volumesAt returns a list that is good until the next call.
func (s *stillWorld) volumesAt(p geom.Vec3) []world.Volume {
	s.volumes = s.view.Volumes(p, s.volumes[:0])
	return s.volumes
}

func (s *stillWorld) blocks(from, to geom.Vec3) bool {
	return s.view.Ray(from, to.Sub(from), &s.hit)
}

var up = geom.Vec3{Z: 1}
