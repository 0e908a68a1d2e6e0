package nav

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
	"github.com/footwork-go/footwork/mover/world"
)

// omissionsName names the omissions among a world's attachments. Its data is the id of the newest piece, then the boxes, little-endian.
const omissionsName = "navmesh survey"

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

// An omissionBox is a box in which an omission holds. Removed holds only once the piece has gone.
type omissionBox struct {
	Omission Omissions
	Piece    world.BodyID
	Box      geom.Box
}

// An omissionIndex compares a navmesh with the still solids that its world had when it was attached.
type omissionIndex struct {
	boxes []omissionBox
	index grid
	last  world.BodyID // the newest piece
	any   Omissions    // of all the boxes
}

// OmissionsNear returns what the world's navmesh does not say about all that could touch or support
// a character, on its way to a spot and a stride beyond. With none, the navmesh can stand for the level.
func OmissionsNear(t *mover.Tick, spot Spot, stride float64) (found Omissions) {
	w := t.World()
	value, _ := w.Attachment(omissionsName, decodeOmissions)
	s, _ := value.(*omissionIndex)
	if s == nil {
		s = &omissionIndex{last: w.NewestID()}
	}
	sought := s.any
	if w.HasAllUpTo(s.last) {
		sought &^= Removed
	}
	if sought == 0 && w.Still() && !w.HasBodies() && w.NewestID() <= s.last {
		return 0
	}
	box := queryBounds(t, spot, stride)
	if !w.Still() && t.Level().NearMoving(box) || t.Level().NearBodies(box) || w.NewestID() > s.last && t.Level().NearNewer(s.last, box) {
		found = Obstructed
	}
	if sought == 0 {
		return found
	}
	for cell := range s.index.cells(rectOf(box)) {
		for _, i := range s.index.in(cell) {
			if l := &s.boxes[i]; l.Omission&sought&^found != 0 && l.Box.Overlaps(box) && l.applies(t) {
				found |= l.Omission
			}
		}
	}
	return found
}

func queryBounds(t *mover.Tick, spot Spot, stride float64) geom.Box {
	const margin = 10 // cm; a character must stand on the true floor before a moving piece can push it
	off := t.State().Feet().Sub(spot.Position).Abs()
	box := new(t.State().Shape()).Bounds().Grow(max(off.X, off.Y) + stride + margin)
	box.Min.Z -= t.Settings().MaxStepHeight
	return box
}

// applies is true of Removed once the piece has gone, and of the others until then.
func (l *omissionBox) applies(t *mover.Tick) bool {
	_, exists := t.World().PoseAt(l.Piece, t.End())
	return exists != (l.Omission == Removed)
}

func rectOf(box geom.Box) rect { return rect{vec2.Of(box.Min), vec2.Of(box.Max)} }

// encodeOmissions returns the data of a world's omissions.
func (m *Mesh) encodeOmissions(w *world.World) ([]byte, error) {
	var boxes []omissionBox
	var last world.BodyID
	for id, piece := range w.Pieces(0) {
		if last = id; piece.Mesh == nil || piece.Mesh.Len() == 0 || w.Moves(id) {
			continue
		}
		pose, _ := w.PoseAt(id, 0)
		whole, tagged := geom.BoundsOf(), geom.BoundsOf()
		for i := range piece.Mesh.Len() {
			t := pose.ApplyTriangle(piece.Mesh.Triangle(i))
			if whole = whole.Union(t.Bounds()); piece.Tag != "" || piece.Mesh.Tag(i) != "" {
				tagged = tagged.Union(t.Bounds())
			}
			if m.isObstructedBy(t) {
				boxes = append(boxes, omissionBox{Obstructed, id, t.Bounds()})
			}
		}
		if boxes = append(boxes, omissionBox{Removed, id, whole}); tagged != geom.BoundsOf() {
			boxes = append(boxes, omissionBox{Tagged, id, tagged})
		}
	}
	return binary.Append(binary.LittleEndian.AppendUint64(nil, uint64(last)), binary.LittleEndian, boxes)
}

func (m *Mesh) isObstructedBy(t geom.Triangle) bool {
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
		outline = geom.ClipPolygon(buffers[side%2][:0], outline, func(p geom.Vec3) float64 {
			switch side {
			case 0:
				return f.heightOf(p) - lowestObstacle
			case 1:
				return highestObstacle - f.heightOf(p)
			}
			return vec2.SignedArea2(f.corner[side-2], f.corner[(side-1)%3], vec2.Of(p))
		})
		if len(outline) == 0 {
			return false
		}
	}
	return true
}

func (f *face) heightOf(p geom.Vec3) float64 { return p.Z - f.project(vec2.Of(p)).Z }

func decodeOmissions(data []byte) (any, error) {
	const word = 8
	damaged, size := errors.New("the survey of the world's navmesh is damaged"), binary.Size(omissionBox{})
	if len(data)%size != word {
		return nil, damaged
	}
	s := &omissionIndex{boxes: make([]omissionBox, len(data)/size), last: world.BodyID(binary.LittleEndian.Uint64(data))}
	if _, err := binary.Decode(data[word:], binary.LittleEndian, s.boxes); err != nil {
		return nil, err
	}
	rects, limits := make([]rect, len(s.boxes)), geom.Box{}.Grow(10*world.MaxCoordinate)
	for i, l := range s.boxes {
		if !limits.Contains(l.Box.Min) || !limits.Contains(l.Box.Max) || !l.Box.Contains(l.Box.Min) {
			return nil, damaged
		}
		rects[i], s.any = rectOf(l.Box), s.any|l.Omission
	}
	const minCell = 100 // cm
	s.index.fill(rects, minCell)
	return s, nil
}
