package playground

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// originStep, in cm, keeps the page's grid on whole metres of the level.
	originStep = 1000
	// signHeight, in cm, is how far over a place its name floats.
	signHeight = 110
)

// scene is a level as the page draws it.
type scene struct {
	Name    string   `json:"name"`
	Origin  vec      `json:"origin"`
	Tags    []string `json:"tags"`
	Places  []place  `json:"places"`
	Solids  []solid  `json:"solids"`
	Volumes []volume `json:"volumes"`
	Lines   []line   `json:"lines"`
	Navmesh [][2]vec `json:"navmesh,omitzero"` // its outline

	vertices []byte
	cuts     int
	bounds   geom.Box
	walls    *world.World // what stops the camera: the level without its rigid bodies
}

type place struct {
	Name     string `json:"name"`
	Position vec    `json:"position"`
}

type solid struct {
	Body  world.BodyID `json:"body"`
	First int          `json:"first"`
	Count int          `json:"count"`
	Rigid bool         `json:"rigid,omitzero"`
}

type volume struct {
	Body     world.BodyID `json:"body"`
	Tag      int          `json:"tag"`
	Water    bool         `json:"water"`
	Centre   vec          `json:"centre"`
	Half     vec          `json:"half"`
	Rotation quat         `json:"rotation"`
}

type line struct {
	Body   world.BodyID `json:"body"`
	Points []vec        `json:"points"`
	Link   bool         `json:"link,omitzero"`
}

// newScene describes a level. Pieces that stand still are put in
// their places here, and their triangles drawn as one; the page places those that move.
func newScene(level *defs.Level) *scene {
	w := level.NewWorld()
	s := &scene{Name: level.Name, Tags: []string{""}, Volumes: []volume{}, Lines: []line{}, bounds: w.Bounds()}
	s.Places = mapSlice(level.Places, func(p defs.Place) place { return place{p.Name, p.Spawn.Position.Add(vec{2: signHeight})} })
	for i, x := range level.Spawn().Position {
		s.Origin[i] = math.Round(x/originStep) * originStep
	}
	for id, piece := range w.Pieces(0) {
		if !w.Moves(id) {
			pose, _ := w.PoseAt(id, 0)
			s.add(0, piece, pose, geom.FromMGL(s.Origin))
		}
	}
	s.Solids = []solid{{Count: len(s.vertices) / vertexBytes}}
	type look struct {
		mesh *world.Mesh
		tag  string
	}
	shared := map[look]solid{} // many bodies are alike
	for id, piece := range w.Pieces(0) {
		if !w.Moves(id) {
			continue
		}
		drawn, known := shared[look{piece.Mesh, piece.Tag}]
		if !known || piece.Mesh == nil {
			drawn.First = len(s.vertices) / vertexBytes
			s.add(id, piece, geom.Pose{Rotation: geom.Identity()}, geom.Vec3{})
			drawn.Count = len(s.vertices)/vertexBytes - drawn.First
			shared[look{piece.Mesh, piece.Tag}] = drawn
		}
		s.Solids = append(s.Solids, solid{id, drawn.First, drawn.Count, piece.IsBody()})
	}
	s.addNavmesh(nav.Of(w))
	s.walls = w
	for _, piece := range s.Solids {
		if piece.Rigid {
			_ = world.Editor{World: w}.Apply(-2, -1, world.Edit{Body: piece.Body, Remove: true}) // it is there
		}
	}
	return s
}

func (s *scene) add(id world.BodyID, piece world.Piece, pose geom.Pose, origin geom.Vec3) {
	switch region := piece.Region; {
	case piece.Mesh != nil:
		pose.Position = pose.Position.Sub(origin)
		s.addMesh(piece, pose)
	case region != nil:
		rotation := pose.Rotation.Mul(geom.AxisAngle(geom.Vec3{Z: 1}, region.Yaw))
		centre, half := pose.Apply(region.Box.Center()), region.Box.Size().Scale(0.5)
		s.Volumes = append(s.Volumes, volume{id, s.tag(piece.Tag), region.Water, vecOf(centre), vecOf(half), quatOf(rotation)})
	case piece.Line != nil:
		s.Lines = append(s.Lines, line{id, mapSlice(piece.Line, func(p geom.Vec3) vec { return vecOf(pose.Apply(p)) }), piece.Tag == nav.LinkTag})
	}
}

func (s *scene) addNavmesh(mesh *nav.Mesh) {
	const maxEdges = 50_000
	if mesh == nil {
		return
	}
	for a, b := range mesh.Outline() {
		if s.Navmesh = append(s.Navmesh, [2]vec{vecOf(a), vecOf(b)}); len(s.Navmesh) == maxEdges {
			return
		}
	}
}

func (s *scene) tag(name string) int {
	if !slices.Contains(s.Tags, name) {
		s.Tags = append(s.Tags, name)
	}
	return slices.Index(s.Tags, name)
}

// platforms places the pieces that move, and the rigid bodies that are known.
func (s *scene) platforms(seen *characterView) []platform {
	placed := make([]platform, 0, len(s.Solids)-1)
	for _, piece := range s.Solids[1:] {
		pose, _ := seen.world.PoseAt(piece.Body, seen.drawTime)
		asleep, known := false, true
		if piece.Rigid {
			pose, asleep, known = seen.bodyPose(piece.Body)
		}
		if known {
			placed = append(placed, platform{piece.Body, vecOf(pose.Position), quatOf(pose.Rotation), asleep})
		}
	}
	return placed
}
