package nav

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/flat"
	"github.com/footwork-go/footwork/mover/world"
)

// surveyName is a survey's name in a world. Its data is the id of the newest piece, then the landmarks, little-endian.
const surveyName = "navmesh survey"

// A solid is an obstacle where it is between these heights, in cm, over the navmesh. Lower
// ones are within a navmesh's error, and higher ones are ceilings.
const lowestObstacle, highestObstacle = 30, 165

// Omissions are what a navmesh does not say about a place, a bit each.
type Omissions uint64

// The omissions.
const (
	// Obstructed is a solid that the navmesh lacks: one that moves, was added, or stands in its way.
	Obstructed Omissions = 1 << iota
	// Removed is a solid that has gone since the navmesh was attached, and may have been the floor.
	Removed
	// Tagged is a surface with a tag.
	Tagged
)

// A landmark is a box in which an omission holds. Removed holds only once the piece has gone.
type landmark struct {
	Omission Omissions
	Piece    world.BodyID
	Box      geom.Box
}

// A survey compares a navmesh with the still solids that its world had when it was attached.
type survey struct {
	landmarks []landmark
	index     grid
	last      world.BodyID // the newest piece
	any       Omissions    // of all the landmarks
}

// OmissionsNear returns what the world's navmesh does not say about all that could touch or bear
// a character, on its way to a spot and a stride beyond. With none, the navmesh can stand for the level.
func OmissionsNear(t *mover.Tick, spot Spot, stride float64) (found Omissions) {
	w := t.World()
	value, _ := w.Attachment(surveyName, decodeSurvey)
	s, _ := value.(*survey)
	if s == nil {
		s = &survey{last: w.Newest()}
	}
	sought := s.any
	if w.KeepsAll(s.last) {
		sought &^= Removed
	}
	if sought == 0 && w.Still() && w.Newest() <= s.last {
		return 0
	}
	box := reachOf(t, spot, stride)
	if !w.Still() && t.Level().NearMoving(box) || w.Newest() > s.last && t.Level().NearNewer(s.last, box) {
		found = Obstructed
	}
	if sought == 0 {
		return found
	}
	for cell := range s.index.cells(rectOf(box)) {
		for _, i := range s.index.in(cell) {
			if l := &s.landmarks[i]; l.Omission&sought&^found != 0 && l.Box.Overlaps(box) && l.holds(t) {
				found |= l.Omission
			}
		}
	}
	return found
}

func reachOf(t *mover.Tick, spot Spot, stride float64) geom.Box {
	const margin = 10 // cm; a character must stand on the true floor before a moving piece can push it
	off := t.State().Feet().Sub(spot.Position).Abs()
	box := t.State().Capsule().Bounds().Grow(max(off.X, off.Y) + stride + margin)
	box.Min.Z -= t.Settings().MaxStepHeight
	return box
}

// holds is true of Removed once the piece has gone, and of the others until then.
func (l *landmark) holds(t *mover.Tick) bool {
	_, exists := t.World().PoseAt(l.Piece, t.End())
	return exists != (l.Omission == Removed)
}

func rectOf(box geom.Box) rect { return rect{flat.Of(box.Min), flat.Of(box.Max)} }

// survey returns the data of a world's survey.
func (m *Mesh) survey(w *world.World) ([]byte, error) {
	var landmarks []landmark
	var last world.BodyID
	for id, piece := range w.Pieces(0) {
		if last = id; piece.Mesh == nil || piece.Mesh.Len() == 0 || w.Moves(id) {
			continue
		}
		pose, _ := w.PoseAt(id, 0)
		whole, tagged := noBox(), noBox()
		for i := range piece.Mesh.Len() {
			t := placed(piece.Mesh.Triangle(i), pose)
			if whole = whole.Union(t.Bounds()); piece.Tag != "" || piece.Mesh.Tag(i) != "" {
				tagged = tagged.Union(t.Bounds())
			}
			if m.isObstructedBy(t) {
				landmarks = append(landmarks, landmark{Obstructed, id, t.Bounds()})
			}
		}
		if landmarks = append(landmarks, landmark{Removed, id, whole}); tagged != noBox() {
			landmarks = append(landmarks, landmark{Tagged, id, tagged})
		}
	}
	return binary.Append(binary.LittleEndian.AppendUint64(nil, uint64(last)), binary.LittleEndian, landmarks)
}

// noBox changes no box that it is joined to.
func noBox() geom.Box {
	far := geom.V(math.MaxFloat64, math.MaxFloat64, math.MaxFloat64)
	return geom.Box{Min: far, Max: far.Neg()}
}

func (m *Mesh) isObstructedBy(t geom.Triangle) bool {
	if len(m.faces) == 0 {
		return false
	}
	for cell := range m.index.cells(rectOf(t.Bounds())) {
		if slices.ContainsFunc(m.index.in(cell), func(i int32) bool { return m.faces[i].isObstructedBy(t) }) {
			return true
		}
	}
	return false
}

// isObstructedBy cuts a triangle down to the space over the face in which it would be an obstacle.
func (f *face) isObstructedBy(t geom.Triangle) bool {
	a, b, c := f.heightOf(t[0]), f.heightOf(t[1]), f.heightOf(t[2])
	if max(a, b, c) < lowestObstacle || min(a, b, c) > highestObstacle {
		return false
	}
	var buffers [2][8]geom.Vec3 // each of five cuts adds at most a corner
	outline := t[:]
	for side := range 5 {
		outline = clip(buffers[side%2][:0], outline, func(p geom.Vec3) float64 {
			switch side {
			case 0:
				return f.heightOf(p) - lowestObstacle
			case 1:
				return highestObstacle - f.heightOf(p)
			}
			return flat.Turn(f.corner[side-2], f.corner[(side-1)%3], flat.Of(p))
		})
		if len(outline) == 0 {
			return false
		}
	}
	return true
}

func (f *face) heightOf(p geom.Vec3) float64 { return p.Z - f.lift(flat.Of(p)).Z }

// clip appends the part of a convex outline where a linear function is not negative.
func clip(kept, outline []geom.Vec3, inside func(geom.Vec3) float64) []geom.Vec3 {
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		from, to := inside(p), inside(q)
		if from >= 0 {
			kept = append(kept, p)
		}
		if (from >= 0) != (to >= 0) {
			kept = append(kept, p.Lerp(q, from/(from-to)))
		}
	}
	return kept
}

func decodeSurvey(data []byte) (any, error) {
	const word = 8
	damaged, size := errors.New("the survey of the world's navmesh is damaged"), binary.Size(landmark{})
	if len(data)%size != word {
		return nil, damaged
	}
	s := &survey{landmarks: make([]landmark, len(data)/size), last: world.BodyID(binary.LittleEndian.Uint64(data))}
	if _, err := binary.Decode(data[word:], binary.LittleEndian, s.landmarks); err != nil {
		return nil, err
	}
	rects, limits := make([]rect, len(s.landmarks)), geom.Box{}.Grow(10*world.MaxCoordinate)
	for i, l := range s.landmarks {
		if !limits.Contains(l.Box.Min) || !limits.Contains(l.Box.Max) || !l.Box.Contains(l.Box.Min) {
			return nil, damaged
		}
		rects[i], s.any = rectOf(l.Box), s.any|l.Omission
	}
	const minCell = 100 // cm
	s.index.fill(rects, minCell)
	return s, nil
}
