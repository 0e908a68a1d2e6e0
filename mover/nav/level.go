package nav

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// attachmentName is the navmesh's name in a world. Its data is the step height,
// the triangles, and the walker if it was built for one, as little-endian float64.
const attachmentName = "navmesh"

// Solids returns the triangles of a world's solid pieces that stand still, for
// [Build]. Platforms, custom queries and what edits add are left out.
func Solids(w *world.World) []geom.Triangle {
	var triangles []geom.Triangle
	for id, piece := range w.Pieces(0) {
		if piece.Mesh == nil || w.Moves(id) {
			continue
		}
		pose, _ := w.PoseAt(id, 0)
		for i := range piece.Mesh.Len() {
			triangles = append(triangles, pose.ApplyTriangle(piece.Mesh.Triangle(i)))
		}
	}
	return triangles
}

// Attach makes the mesh a world's navmesh, which nav walking follows. It is
// then cloned, sent and recorded with the world. Attach it before play begins.
func (m *Mesh) Attach(w *world.World) error {
	if m.index.changed != nil { // a crowd's own, which it goes on patching
		var triangles []geom.Triangle
		for _, t := range m.Triangles() {
			triangles = append(triangles, t)
		}
		whole, err := buildMesh(triangles, m.step)
		if err != nil {
			return err
		}
		m = whole
	}
	if len(m.faces) == 0 {
		return errors.New("the navmesh is empty; make one with Build or FromTriangles")
	}
	data, err := binary.Append(binary.LittleEndian.AppendUint64(nil, math.Float64bits(m.step)), binary.LittleEndian, m.triangles)
	if err != nil {
		return err
	}
	if m.walker != (Walker{}) {
		data, _ = binary.Append(data, binary.LittleEndian, m.walker) // its size is fixed
	}
	omissions, err := m.encodeOmissions(w)
	if err := cmp.Or(err, w.Attach(omissionsName, omissions), w.Attach(attachmentName, data)); err != nil {
		return err
	}
	// A peer that decodes the triangles assembles this very mesh, if it takes their coordinates.
	_, err = w.Attachment(attachmentName, func([]byte) (any, error) { return m, checkCoordinates(m.triangles) })
	_, surveyErr := w.Attachment(omissionsName, decodeOmissions)
	return cmp.Or(err, surveyErr)
}

// Of returns a world's navmesh, or nil if it has none or that is damaged.
func Of(w world.Reader) *Mesh {
	value, _ := w.Attachment(attachmentName, decode)
	m, _ := value.(*Mesh)
	return m
}

// Under returns the spot at a character's feet, or at most across cm aside. There
// is none while it rides a platform or another character, or if its up is not Z.
func (m *Mesh) Under(t *mover.Tick, across float64) (Spot, bool) {
	s := t.State()
	_, onCharacter := mover.CharacterOf(s.Floor().Body)
	if s.Up().Z != 1 || onCharacter || t.World().Moves(s.Floor().Body) {
		return Spot{}, false
	}
	return m.Nearest(s.Feet(), across, max(t.Settings().MaxStepHeight, s.Radius()))
}

// OnMesh reports whether a character stands on its world's navmesh. Formulas know
// it as on_navmesh.
func OnMesh(t *mover.Tick) bool {
	m := Of(t.World())
	if m == nil || !t.State().Grounded() {
		return false
	}
	_, found := m.Under(t, 0)
	return found
}

func decode(data []byte) (any, error) {
	const word, triangleBytes = 8, 72
	var walker Walker
	if rest := len(data) - binary.Size(walker); rest > 0 && rest%triangleBytes == word {
		if _, err := binary.Decode(data[rest:], binary.LittleEndian, &walker); err == nil && walker.check() == nil {
			data = data[:rest]
		}
	}
	if len(data)%triangleBytes != word {
		return nil, errors.New("the world's navmesh is damaged")
	}
	triangles := make([]geom.Triangle, len(data)/triangleBytes)
	if _, err := binary.Decode(data[word:], binary.LittleEndian, triangles); err != nil {
		return nil, err
	}
	m, err := FromTriangles(triangles, math.Float64frombits(binary.LittleEndian.Uint64(data)))
	if err == nil {
		m.walker = walker
	}
	return m, err
}
