package rollback

import (
	"math"
	"sort"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// bodyIndex is what a server knows of its rigid bodies at one net frame. Its peers share it.
type bodyIndex struct {
	netFrame int64
	saved    mover.Snapshot // its Bodies are nil while the match has none
	records  []bodyRecord   // in order of id
	islands  []island       // those that peers have asked for
	members  []int          // their records
	view     world.View

	ids   []world.BodyID
	spare []bodyRecord
}

type bodyRecord struct {
	id     world.BodyID
	owner  mover.ID // 0 for a piece
	local  geom.Box // its shape's bounds
	joints []world.BodyID
	joined []world.BodyID // by its own joints and by those of others

	exact    geom.Pose
	pose     netcode.BodyPose // with ChangedAt 0 while a piece is as it was described
	placedAt int64
	bounds   geom.Box
	awake    bool
	speed    float64 // of its fastest point
	island   int     // counting from 1, once it is known
}

// island is pieces that are joined or may be touching. They are predicted together or not at all.
type island struct {
	members []int // records; none if there are more than a client may predict
	bounds  geom.Box
	awake   bool
	speed   float64
	choice  int64 // the latest that took it
}

const (
	// maxPredictedBodies caps the pieces that one client simulates.
	maxPredictedBodies = 256
	// touchingGap, in cm, is more than an engine leaves between bodies that fall asleep together.
	touchingGap = 5
)

func (x *bodyIndex) find(id world.BodyID) (int, bool) {
	if len(x.records) > 0 { // ids often have no gaps
		if i := id - x.records[0].id; i < world.BodyID(len(x.records)) && x.records[i].id == id {
			return int(i), true
		}
	}
	i := sort.Search(len(x.records), func(i int) bool { return x.records[i].id >= id })
	return i, i < len(x.records) && x.records[i].id == id
}

// notePlaced is told of a tick's commands, so that a body is not drawn on its way to where it was put.
func (x *bodyIndex) notePlaced(netFrame int64, commands []mover.BodyCommand) {
	for i := range commands {
		if at, found := x.find(commands[i].Body); found && commands[i].Kind == mover.BodyPlace {
			x.records[at].placedAt = netFrame
		}
	}
}

// currentBodies brings the index up to date, at most once in a net frame. It returns nil in a match with no bodies.
func (s *Server) currentBodies() *bodyIndex {
	x := &s.bodies
	if x.saved.Bodies == nil {
		if x.ids = s.sim.Bodies().Bodies(x.ids[:0]); len(x.ids) == 0 {
			return nil
		}
	}
	if x.saved.Bodies == nil || x.netFrame != s.netFrame {
		x.netFrame, x.islands, x.members = s.netFrame, x.islands[:0], x.members[:0]
		s.sim.Save(&x.saved)
		x.view.Reset(s.sim.World(), s.sim.Now())
		x.list(s.sim)
		for i := range x.records {
			x.measure(&x.records[i], s.sim)
		}
	}
	return x
}

// list gives each body a record, and drops those of bodies that have gone.
func (x *bodyIndex) list(sim *mover.Sim) {
	x.ids = x.saved.Bodies.Bodies(x.ids[:0])
	same := len(x.ids) == len(x.records)
	for i := 0; same && i < len(x.ids); i++ {
		same = x.ids[i] == x.records[i].id
	}
	if same {
		return
	}
	listed, newPieces := x.spare[:0], false
	for _, id := range x.ids {
		r := bodyRecord{id: id}
		if old, found := x.find(id); found {
			r = x.records[old]
		} else if owner, owned := mover.CharacterOf(id); owned {
			body, _ := x.saved.Bodies.Body(id)
			r.owner, r.placedAt, r.local = owner, x.netFrame, shapeBounds(&body.Shape)
		} else {
			newPieces = true
		}
		r.joined = append(r.joined[:0], r.joints...)
		listed = append(listed, r)
	}
	if x.records, x.spare = listed, x.records; newPieces {
		x.describePieces(sim)
	}
	for i := range x.records {
		for _, to := range x.records[i].joints {
			if other, found := x.find(to); found {
				x.records[other].joined = append(x.records[other].joined, x.records[i].id)
			}
		}
	}
}

func (x *bodyIndex) describePieces(sim *mover.Sim) {
	for id, piece := range sim.World().Pieces(sim.Now()) {
		i, found := x.find(id)
		if !found || x.records[i].pose.ID != 0 {
			continue
		}
		r := &x.records[i]
		body, joints, _ := physics.BodyOf(piece) // the Sim has read it already
		r.local, r.pose = shapeBounds(&body.Shape), netcode.NewBodyPose(id, piece.Pose, 0)
		for _, joint := range joints {
			r.joints, r.joined = append(r.joints, joint.To), append(r.joined, joint.To)
		}
	}
}

func shapeBounds(s *physics.Shape) geom.Box {
	half := geom.V(s.Radius, s.Radius, s.Radius)
	switch s.Kind {
	case physics.Hull:
		return geom.BoundsOf(s.Points...)
	case physics.Box:
		half = s.Half
	case physics.Capsule:
		half.Z = s.HalfHeight
	}
	return geom.Box{Min: half.Neg(), Max: half}
}

func (x *bodyIndex) measure(r *bodyRecord, sim *mover.Sim) {
	m, _ := x.saved.Bodies.Motion(r.id)
	wasAwake := r.awake
	r.awake, r.speed, r.island = !x.saved.Bodies.Asleep(r.id), 0, 0
	if !r.awake && !wasAwake && m.Pose == r.exact {
		return
	}
	jumps := r.placedAt
	if owner := sim.Character(r.owner); owner != nil {
		jumps += owner.State().Teleports()
	}
	pose := netcode.NewBodyPose(r.id, m.Pose, jumps)
	if r.owner != 0 {
		pose.SetLimbSize(r.local.Max.X, r.local.Max.Z)
	}
	if !pose.Same(&r.pose) {
		r.pose, r.pose.ChangedAt = pose, x.netFrame+1
	}
	half, q := r.local.Size().Scale(0.5), m.Rotation
	turned := q.Rotate(geom.Vec3{X: half.X}).Abs().Add(q.Rotate(geom.Vec3{Y: half.Y}).Abs()).Add(q.Rotate(geom.Vec3{Z: half.Z}).Abs())
	center := m.Apply(r.local.Center())
	r.exact, r.bounds = m.Pose, geom.Box{Min: center.Sub(turned), Max: center.Add(turned)}
	r.speed = m.Velocity.Len() + m.Spin.Len()*math.Pi/180*half.Len()
}

// islandOf returns the number of a piece's island, which it finds when it is first asked.
func (x *bodyIndex) islandOf(record int) int {
	if known := x.records[record].island; known != 0 {
		return known - 1
	}
	number, first, tooLarge := len(x.islands)+1, len(x.members), false
	is := island{bounds: geom.BoundsOf()}
	add := func(i int) {
		if r := &x.records[i]; r.island == 0 {
			r.island, x.members = number, append(x.members, i)
			is.bounds, is.awake, is.speed = is.bounds.Union(r.bounds), is.awake || r.awake, max(is.speed, r.speed)
		} else if r.island != number { // only the search of an island that is too large stops short
			tooLarge = true
		}
	}
	add(record)
	for next := first; next < len(x.members) && !tooLarge; next++ {
		r := &x.records[x.members[next]]
		for _, id := range r.joined {
			if i, found := x.find(id); found {
				add(i)
			}
		}
		for id := range x.view.Bodies(r.bounds.Grow(2 * touchingGap)) {
			if i, found := x.find(id); found && gapBetween(r.bounds, x.records[i].bounds) < touchingGap {
				add(i)
			}
		}
		tooLarge = tooLarge || len(x.members)-first > maxPredictedBodies
	}
	if !tooLarge {
		is.members = x.members[first:len(x.members):len(x.members)]
	}
	x.islands = append(x.islands, is)
	return number - 1
}

func gapBetween(a, b geom.Box) float64 {
	return a.Min.Sub(b.Max).Max(b.Min.Sub(a.Max)).Max(geom.Vec3{}).Len()
}
