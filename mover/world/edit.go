package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// Edit is one change to a world, as plain data. Give exactly one of Add, Remove and Pose.
type Edit struct {
	Body   BodyID     // for Add, an id from [Editor.NextID]
	Add    *Piece     // a new piece
	Remove bool       // takes the body away
	Pose   *geom.Pose // where a body with [Motion.Posed] is at the end of the tick
}

// Clone returns a copy that shares no piece, pose or list of points with the edit.
func (e Edit) Clone() Edit {
	if e.Add != nil {
		e.Add = new(e.Add.clone())
	}
	if e.Pose != nil {
		e.Pose = new(*e.Pose)
	}
	return e
}

type editOp int

const (
	opAdd editOp = iota
	opRemove
	opPose
	opCount
)

// journalEntry is what it takes to undo or forget an edit.
type journalEntry struct {
	interval
	op editOp
	id BodyID
}

func (e *Edit) op() (editOp, error) {
	switch {
	case e.Body == 0 || e.Body >= endOfIDs:
		return 0, errors.New("an edit needs the id of a body, or for a new one an id from NextID")
	case e.Add != nil && !e.Remove && e.Pose == nil:
		return opAdd, nil
	case e.Add == nil && e.Remove && e.Pose == nil:
		return opRemove, nil
	case e.Add == nil && !e.Remove && e.Pose != nil:
		return opPose, nil
	}
	return 0, errors.New("an edit must do exactly one thing: add, remove or pose")
}

// Editor changes a world from tick to tick. It is for whoever steps the world: a Sim,
// or a liaison that rolls one back. A game asks its Sim for an edit.
type Editor struct{ *World }

// NextID reserves an id for a body to be added. It never returns the same one twice,
// even after a rewind, nor one that an edit has used.
func (w Editor) NextID() BodyID {
	w.lastID++
	return w.lastID
}

// Apply makes an edit in the tick that runs from at to until. An added body exists at times after at,
// and a removed one is gone at those times. A posed body moves steadily, and arrives at until.
// Edits must come in the order of their ticks. After an error the world is as it was.
func (w Editor) Apply(at, until Time, e Edit) error {
	op, err := e.op()
	if err == nil {
		err = w.checkInterval(at, until)
	}
	if err != nil {
		return pieceError(e.Body, "", err)
	}
	when := interval{at, max(until, at+1)}
	switch op {
	case opAdd:
		err = w.add(when, e.Body, *e.Add)
	case opRemove:
		err = w.remove(when, e.Body)
	default:
		err = w.setPose(when, e.Body, *e.Pose)
	}
	if err != nil {
		return pieceError(e.Body, "", err)
	}
	w.record(journalEntry{when, op, e.Body})
	return nil
}

func (w *World) checkInterval(at, until Time) error {
	if at == minTime || at == maxTime || until < at || until-at < 0 {
		return fmt.Errorf("a tick cannot run from time %d to %d", at, until)
	}
	if n := len(w.journal); n > 0 && at < w.journal[n-1].from {
		return errors.New("the world has edits of a later tick; rewind it first")
	}
	return nil
}

func (w *World) record(e journalEntry) {
	w.journal = push(w.journal, &w.journalMemory, e)
	if e.op != opPose {
		w.editCount++
	}
}

// push appends to a list that loses items at its front. At the end of its memory it moves back to the
// start, so that neither end costs more the longer the list is.
func push[T any](list []T, memory *[]T, item T) []T {
	if len(list) == cap(list) {
		if 3*len(list) >= 2*len(*memory) {
			*memory = make([]T, 2*len(list)+1)
		}
		list = (*memory)[:copy(*memory, list)]
	}
	return append(list, item)
}

func (w *World) add(when interval, id BodyID, piece Piece) error {
	slot, taken := w.slotOf(id)
	if taken && w.bodies[slot].forgotten || w.forgotten.count > 0 && len(w.bodies) >= MaxPieces {
		w.dropForgotten()
		slot, taken = w.slotOf(id)
	}
	if taken {
		return errors.New("the id is in use; take a new one from NextID")
	}
	if len(w.bodies) >= MaxPieces {
		return fmt.Errorf("the world already has %d pieces, which is the limit", MaxPieces)
	}
	p, err := preparePiece(piece)
	if err != nil {
		return err
	}
	if p.IsBody() && w.rigids.count-w.removedRigids() >= MaxRigidBodies {
		return fmt.Errorf("the world already has %d rigid bodies, which is the limit", MaxRigidBodies)
	}
	if err := w.addTags(p); err != nil {
		return err
	}
	w.bodies = slices.Insert(w.bodies, slot, newBody(id, p, when))
	w.lastID = max(w.lastID, id)
	w.reindexFrom(slot)
	return nil
}

var errNoBody = errors.New("there is no such body, or it has been removed")

func (w *World) remove(when interval, id BodyID) error {
	b := w.find(id)
	if b == nil || !b.exists(maxTime) {
		return errNoBody
	}
	b.removed = when
	w.layoutVersion++
	return nil
}

func (w *World) setPose(when interval, id BodyID, pose geom.Pose) error {
	b := w.find(id)
	if b == nil || !b.exists(maxTime) {
		return errNoBody
	}
	if !b.Motion.Posed {
		return errors.New("only a piece whose Motion is Posed takes poses from the game")
	}
	pose, err := CheckPose(pose)
	if err != nil {
		return err
	}
	m := poseMove{when, b.poseAt(when.from), pose}
	b.poseMoves = push(b.poseMoves, &b.movesMemory, m)
	b.travelBounds = b.travelBounds.Union(b.sweptBounds(&m))
	slot, _ := w.slotOf(id)
	w.indexPosed(slot)
	return nil
}

// Rewind undoes the edits of the ticks that start at or after to, as far as they are
// remembered. The same edits, with the same ids, can then be applied again.
func (w Editor) Rewind(to Time) {
	firstChanged := math.MaxInt
	for len(w.journal) > 0 && w.journal[len(w.journal)-1].from >= to {
		e := w.journal[len(w.journal)-1]
		w.journal = w.journal[:len(w.journal)-1]
		slot, _ := w.slotOf(e.id)
		b := &w.bodies[slot]
		switch e.op {
		case opPose:
			b.poseMoves = b.poseMoves[:len(b.poseMoves)-1]
			continue
		case opRemove:
			b.removed = interval{maxTime, maxTime}
			w.layoutVersion++
		default:
			w.bodies, firstChanged = slices.Delete(w.bodies, slot, slot+1), min(firstChanged, slot)
		}
		w.editCount--
	}
	if firstChanged != math.MaxInt {
		w.reindexFrom(firstChanged)
	}
}

// Forget drops the history that only times earlier than before need. From then on, such times
// get the oldest state that is remembered. Call it every tick, or history grows without end.
//
// It returns the earliest time to which [Editor.Rewind] can go without what it has dropped.
func (w Editor) Forget(before Time) (earliest Time) {
	count := 0
	earliest = minTime
	for ; count < len(w.journal) && w.journal[count].until < before; count++ {
		e := w.journal[count]
		slot, _ := w.slotOf(e.id)
		b := &w.bodies[slot]
		earliest = max(earliest, e.from+1)
		switch e.op {
		case opPose:
			earliest = max(earliest, e.until+1) // the body's velocity at until comes from the move
			if b.forgetMove() {
				w.indexPosed(slot)
			}
			continue
		case opAdd:
			b.added = interval{minTime, minTime}
			w.layoutVersion++
		default:
			w.forget(b)
		}
		w.editCount--
	}
	if w.journal = w.journal[count:]; w.forgotten.weight > len(w.bodies)/8 {
		w.dropForgotten()
	}
	return earliest
}

// forgetMove drops the oldest move. The travel bounds are measured again only when
// all the moves have changed since last time, so a move costs the same however many are kept. It reports whether they were.
func (b *body) forgetMove() bool {
	b.pose = b.poseMoves[0].end
	b.poseMoves = b.poseMoves[1:]
	if b.droppedMoves++; b.droppedMoves > len(b.poseMoves) {
		b.droppedMoves = 0
		b.updateTravelBounds()
	}
	return b.droppedMoves == 0
}
