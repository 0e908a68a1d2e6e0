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

// journalEntry is what it takes to undo or forget an addition or a removal.
type journalEntry struct {
	interval
	op       editOp
	id       BodyID
	nextMove uint32 // its place among the logged moves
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
	w.editVersion++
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
	if op != opPose {
		w.record(when, op, e.Body)
	}
	return nil
}

func (w *World) checkInterval(at, until Time) error {
	if at == minTime || at == maxTime || until < at || until-at < 0 {
		return fmt.Errorf("a tick cannot run from time %d to %d", at, until)
	}
	if latest, _, found := w.latestEdit(); found && at < latest.from {
		return errors.New("the world has edits of a later tick; rewind it first")
	}
	return nil
}

// record notes an addition or a removal. The journal loses entries at its front. At the end of its memory it
// moves back to the start, so that neither end costs more the longer it is.
func (w *World) record(when interval, op editOp, id BodyID) {
	if len(w.journal) == cap(w.journal) {
		if 3*len(w.journal) >= 2*len(w.journalMemory) {
			w.journalMemory = make([]journalEntry, 2*len(w.journal)+1)
		}
		w.journal = w.journalMemory[:copy(w.journalMemory, w.journal)]
	}
	_, nextMove := w.log.span()
	w.journal = append(w.journal, journalEntry{when, op, id, nextMove})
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
	slot, found := w.slotOf(id)
	if !found || !w.bodies[slot].exists(maxTime) {
		return errNoBody
	}
	b := &w.bodies[slot]
	if !b.Motion.Posed {
		return errors.New("only a piece whose Motion is Posed takes poses from the game")
	}
	pose, err := CheckPose(pose)
	if err != nil {
		return err
	}
	before := b.travelBounds
	if w.logMove(b, &poseMove{when, b.poseAt(when.from), pose}); b.travelBounds != before {
		w.indexPosed(slot)
	}
	return nil
}

// latestEdit returns the times of the last edit that is remembered, and whether it is a move.
func (w *World) latestEdit() (when interval, isMove, found bool) {
	first, end := w.log.span()
	if n := len(w.journal); n > 0 && w.journal[n-1].nextMove == end {
		return w.journal[n-1].interval, false, true
	}
	if first == end {
		return when, false, false
	}
	return w.log.timeOf(end - 1), true, true
}

// Rewind undoes the edits of the ticks that start at or after to, as far as they are
// remembered. The same edits, with the same ids, can then be applied again.
func (w Editor) Rewind(to Time) {
	w.editVersion++
	firstChanged := math.MaxInt
	for when, isMove, found := w.latestEdit(); found && when.from >= to; when, isMove, found = w.latestEdit() {
		if isMove {
			w.undoMove()
			continue
		}
		e := w.journal[len(w.journal)-1]
		w.journal = w.journal[:len(w.journal)-1]
		if slot, _ := w.slotOf(e.id); e.op == opRemove {
			w.bodies[slot].removed = interval{maxTime, maxTime}
			w.layoutVersion++
		} else {
			w.bodies, firstChanged = slices.Delete(w.bodies, slot, slot+1), min(firstChanged, slot)
		}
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
	w.editVersion++
	for earliest = minTime; ; {
		first, end := w.log.span()
		if len(w.journal) == 0 || w.journal[0].nextMove != first {
			if first == end || w.log.timeOf(first).until >= before {
				break
			}
			earliest = max(earliest, w.log.timeOf(first).until+1) // the body's velocity at until comes from the move
			w.forgetMove()
			continue
		}
		e := w.journal[0]
		if e.until >= before {
			break
		}
		w.journal, earliest = w.journal[1:], max(earliest, e.from+1)
		if b := w.find(e.id); e.op == opAdd {
			b.added = interval{minTime, minTime}
			w.layoutVersion++
		} else {
			w.forget(b)
		}
	}
	if w.forgotten.weight > len(w.bodies)/8 {
		w.dropForgotten()
	}
	return earliest
}
