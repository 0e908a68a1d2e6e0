package scenario

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Bodies is the rigid bodies after one tick. It is zero where there are none.
type Bodies struct {
	Named      []Body `json:"bodies,omitzero"`
	BodiesHash string `json:"bodies_hash,omitzero"` // of them all, and of ragdolls
}

// Body is a rigid body that has a name.
type Body struct {
	Name     string       `json:"name"`
	ID       world.BodyID `json:"id"`
	Position [3]float64   `json:"position"` // of its centre of mass
	Rotation [4]float64   `json:"rotation"`
	Velocity [3]float64   `json:"velocity"`
	Spin     [3]float64   `json:"spin"`
	Yaw      float64      `json:"yaw"`
	Asleep   bool         `json:"asleep"`
}

// BodiesOf describes a Sim's bodies as they are now.
func BodiesOf(sim *mover.Sim) (b Bodies) {
	engine := sim.Bodies()
	if len(engine.Bodies(nil)) == 0 {
		return b
	}
	var now mover.Snapshot
	sim.Save(&now)
	b.BodiesHash = HashText(now.Bodies.Hash())
	for id, piece := range sim.World().Pieces(sim.Now()) {
		if m, ok := engine.Motion(id); ok && piece.Name != "" {
			forward := m.Rotation.Rotate(geom.Vec3{X: 1})
			b.Named = append(b.Named, Body{
				piece.Name, id, m.Position.MGL(), partsOf(m.Rotation), m.Velocity.MGL(), m.Spin.MGL(), geom.Atan2(forward.Y, forward.X), engine.Asleep(id),
			})
		}
	}
	return b
}

// maxBodySamples is about how many poses a body's track keeps, however long the run.
const maxBodySamples = 300

// BodyTrack is where one rigid body went.
type BodyTrack struct {
	Name    string
	Mesh    *world.Mesh
	Poses   []geom.Pose // from the first to the last
	Removed bool
}

// TrackBodies returns what fills in a track for each body of a run of that many ticks, in the order of their ids.
func TrackBodies(tracks *[]*BodyTrack, ticks int64) Trace {
	stride, byID := ticks/maxBodySamples+1, map[world.BodyID]*BodyTrack{}
	return func(rows []*Row) error {
		sim := rows[0].sim
		if tick := rows[0].Tick; tick%stride != 0 && tick != ticks || len(byID) == 0 && !sim.World().HasBodies() {
			return nil
		}
		for _, t := range *tracks {
			t.Removed = true
		}
		for id, piece := range sim.World().Pieces(sim.Now()) {
			if !piece.IsBody() {
				continue
			}
			t := byID[id]
			if t == nil {
				t = &BodyTrack{Name: piece.Name, Mesh: piece.Mesh, Poses: []geom.Pose{piece.Pose}}
				byID[id], *tracks = t, append(*tracks, t)
			}
			if pose, _ := sim.World().PoseAt(id, sim.Now()); pose != t.Poses[len(t.Poses)-1] {
				t.Poses = append(t.Poses, pose)
			}
			t.Removed = false
		}
		return nil
	}
}
