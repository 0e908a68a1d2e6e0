package world

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"sort"
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/grid"
)

// World is a level and its recent edits. The zero World is empty.
type World struct {
	layoutVersion uint64 // changes whenever bodies come or go, which spoils the caches of views
	boundsVersion uint64 // changes whenever the bounds of a rigid or a posed body do
	editVersion   uint64 // changes with every edit, and when one is undone or forgotten
	groups        [kindCount]group
	indexed       int    // bodies from this slot on are in no tree
	bodies        []body // in the order of their ids
	forgotten     forgotten
	rigids        rigids
	rigidGrid     grid.Grid // by slot, in place of a tree

	journal       []journalEntry // the additions and removals that are remembered, oldest first
	journalMemory []journalEntry // see record
	log           *moveLog       // nil until a body is posed
	lastID        BodyID
	digest        uint64
	tagNames      map[Tag]string // with some that are out of use; replaced, never changed, so that clones can share it
	attached      []*attachment  // by name; likewise never changed
}

// Reader is what a mode may ask of a [World]. Nothing in it changes the world.
type Reader interface {
	PoseAt(id BodyID, at Time) (geom.Pose, bool)
	CenterAt(id BodyID, at Time) (geom.Vec3, bool)
	BoundsAt(id BodyID, at Time) geom.Box
	VelocityAt(id BodyID, point geom.Vec3, at Time) geom.Vec3
	Moves(id BodyID) bool
	MassOf(id BodyID) float64
	HasBodies() bool
	Still() bool
	HasVolumes() bool
	TagName(tag Tag) string
	Attachment(name string, decode func(data []byte) (any, error)) (any, error)
	NewestID() BodyID
	HasAllUpTo(last BodyID) bool
}

// New returns a world of the pieces, which get the ids 1, 2, 3 and so on.
func New(pieces ...Piece) (*World, error) {
	if len(pieces) > MaxPieces {
		return nil, fmt.Errorf("the level has %d pieces, and the limit is %d", len(pieces), MaxPieces)
	}
	w := &World{bodies: make([]body, len(pieces)), lastID: BodyID(len(pieces)), tagNames: map[Tag]string{}}
	for i, piece := range pieces {
		p, err := preparePiece(piece)
		if err == nil {
			err = p.registerTags(w.tagNames, MaxTags)
		}
		if err != nil {
			return nil, pieceError(BodyID(i+1), piece.Name, err)
		}
		w.bodies[i] = newBody(BodyID(i+1), p, interval{minTime, minTime})
		w.digest = p.hash(w.digest)
	}
	if w.reindex(); w.rigids.count > MaxRigidBodies {
		return nil, fmt.Errorf("the level has %d rigid bodies, and the limit is %d", w.rigids.count, MaxRigidBodies)
	}
	return w, nil
}

func pieceError(id BodyID, name string, err error) error {
	if name == "" {
		return fmt.Errorf("piece %d: %w", id, err)
	}
	return fmt.Errorf("piece %d (%.60q): %w", id, name, err)
}

// Clone returns a world that can be edited apart from w. It shares the meshes.
func (w *World) Clone() *World {
	c := *w
	c.bodies, c.journal, c.journalMemory = slices.Clone(w.bodies), slices.Clone(w.journal), nil
	c.log = w.log.clone()
	for i := range c.bodies {
		c.bodies[i].poseMoves, c.bodies[i].log = slices.Clone(c.bodies[i].poseMoves), c.log
	}
	for k := range c.groups {
		c.groups[k].unindexed = slices.Clone(c.groups[k].unindexed)
	}
	c.rigids.moved, c.rigidGrid = slices.Clone(w.rigids.moved), grid.Grid{}
	c.fillGrids()
	return &c
}

// slotOf returns where the body with the id is, or would be.
func (w *World) slotOf(id BodyID) (int, bool) {
	if id-1 < BodyID(len(w.bodies)) && w.bodies[id-1].id == id {
		return int(id - 1), true
	}
	return sort.Find(len(w.bodies), func(i int) int { return cmp.Compare(id, w.bodies[i].id) })
}

// find returns the body with the id, or nil.
func (w *World) find(id BodyID) *body {
	if slot, ok := w.slotOf(id); ok && !w.bodies[slot].forgotten {
		return &w.bodies[slot]
	}
	return nil
}

// TagName returns the name of one of the world's tags, or "".
func (w *World) TagName(tag Tag) string {
	if tag == 0 {
		return ""
	}
	name := w.tagNames[tag]
	for _, slot := range w.groups[customs].unindexed {
		if namer, ok := w.bodies[slot].Custom.(TagNamer); ok && name == "" {
			name = namer.TagName(tag)
		}
	}
	return name
}

// PoseAt returns a body's pose, and whether the body exists at that time.
func (w *World) PoseAt(id BodyID, at Time) (geom.Pose, bool) {
	if b := w.find(id); b != nil && b.exists(at) {
		return b.poseAt(at), true
	}
	return geom.Pose{Rotation: geom.Identity()}, false
}

// Moves reports whether a body has a [Motion] or is rigid. Ask only about one that exists:
// for a removed body, the answer changes once it is forgotten.
func (w *World) Moves(id BodyID) bool {
	b := w.find(id)
	return b != nil && b.moves()
}

// Posed reports whether a body takes its poses from the game.
func (w *World) Posed(id BodyID) bool {
	b := w.find(id)
	return b != nil && b.Motion.Posed
}

// VelocityAt returns the velocity, in cm/s, of the point of a body that is at point. Where the
// velocity jumps, it is the one just before. For a posed body it is the mean over the tick,
// and for a rigid one it is the latest.
func (w *World) VelocityAt(id BodyID, point geom.Vec3, at Time) geom.Vec3 {
	if b := w.find(id); b != nil && b.moves() && b.exists(at) {
		return b.velocityAt(point, at)
	}
	return geom.Vec3{}
}

// HasVolumes reports whether [View.Volumes] could find anything at any remembered time.
func (w *World) HasVolumes() bool { return w.groups[volumes].count+w.groups[customs].count > 0 }

// Digest returns a hash of the pieces given to [New], apart from their names, and of
// the attachments. It is the same on every machine, and edits leave it alone.
func (w *World) Digest() uint64 {
	digest := w.digest
	for _, a := range w.attached {
		digest = mix(digest, a.digest)
	}
	return digest
}

// Pieces yields the pieces that exist at a time, in the order of their ids. Each has the
// Pose that it was described with; [World.PoseAt] gives the one that it has moved to.
func (w *World) Pieces(at Time) iter.Seq2[BodyID, Piece] {
	return func(yield func(BodyID, Piece) bool) {
		for i := 0; i < len(w.bodies); i++ {
			if b := &w.bodies[i]; b.exists(at) && !yield(b.id, b.clone()) {
				return
			}
		}
	}
}

// PieceIDs yields the ids of [World.Pieces], and copies nothing.
func (w *World) PieceIDs(at Time) iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		for i := 0; i < len(w.bodies); i++ {
			if b := &w.bodies[i]; b.exists(at) && !yield(b.id) {
				return
			}
		}
	}
}

// Piece returns one of [World.Pieces], and whether it exists at that time.
func (w *World) Piece(id BodyID, at Time) (Piece, bool) {
	if b := w.find(id); b != nil && b.exists(at) {
		return b.clone(), true
	}
	return Piece{}, false
}

// Bounds returns a box around the pieces that have not been removed: the whole travel
// of scripted ones, and the last pose of posed ones. Custom pieces do not count.
func (w *World) Bounds() geom.Box {
	bounds := geom.BoundsOf()
	for i := range w.bodies {
		switch b := &w.bodies[i]; {
		case b.Custom != nil || !b.exists(maxTime) || b.Mesh != nil && b.Mesh.Len() == 0:
		case b.Motion.Posed || b.IsBody():
			bounds = bounds.Union(boxToWorld(b.poseAt(maxTime), b.local))
		default:
			bounds = bounds.Union(b.travelBounds)
		}
	}
	if bounds == geom.BoundsOf() {
		return geom.Box{}
	}
	return bounds
}

// Bytes returns about how much memory the world holds. A shared mesh counts once.
func (w *World) Bytes() int {
	total := len(w.bodies)*int(unsafe.Sizeof(body{})+unsafe.Sizeof(preparedPiece{})) + max(cap(w.journal), len(w.journalMemory))*int(unsafe.Sizeof(journalEntry{}))
	total += w.log.bytes()
	for k := range w.groups {
		total += w.groups[k].tree.Bytes()
	}
	for i := range w.bodies {
		b := &w.bodies[i]
		total += cap(b.poseMoves)*int(unsafe.Sizeof(poseMove{})) + (len(b.Line)+len(b.Motion.Path))*int(unsafe.Sizeof(geom.Vec3{}))
	}
	meshes, _ := w.meshes()
	for _, m := range meshes {
		total += m.Bytes()
	}
	return total
}

// meshes lists each mesh once, and says where in the list it is.
func (w *World) meshes() (list []*Mesh, places map[*Mesh]int) {
	places = map[*Mesh]int{}
	for i := range w.bodies {
		if m := w.bodies[i].Mesh; m != nil && !w.bodies[i].forgotten {
			if _, listed := places[m]; !listed {
				places[m], list = len(list), append(list, m)
			}
		}
	}
	return list, places
}

// CenterAt returns the centre of a body's bounds, about which a scripted one spins, and
// whether the body exists at that time.
func (w *World) CenterAt(id BodyID, at Time) (geom.Vec3, bool) {
	if b := w.find(id); b != nil && b.exists(at) {
		return b.poseAt(at).Apply(b.local.Center()), true
	}
	return geom.Vec3{}, false
}

// BoundsAt returns a box around a body as it is posed at a time, or the zero box.
func (w *World) BoundsAt(id BodyID, at Time) geom.Box {
	if b := w.find(id); b != nil && b.exists(at) {
		return boxToWorld(b.poseAt(at), b.local)
	}
	return geom.Box{}
}

// NewestID returns the highest id of the pieces that are there or are remembered, or that of a later one that has gone.
func (w *World) NewestID() BodyID {
	if len(w.bodies) == 0 {
		return 0
	}
	return w.bodies[len(w.bodies)-1].id
}

// HasAllUpTo is a quick check that every piece with an id from 1 to last is there, at any time.
// It may be false although they are, depending on the edits that are remembered.
func (w *World) HasAllUpTo(last BodyID) bool {
	return len(w.journal) == 0 && (w.forgotten.count == 0 || last < w.forgotten.lowest) && (last == 0 || last <= BodyID(len(w.bodies)) && w.bodies[last-1].id == last)
}
