package world

import (
	"errors"
	"iter"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// MaxRigidBodies is how many of a world's pieces may be rigid bodies at once.
const MaxRigidBodies = 8192

// Rigid makes a piece a rigid body, which a physics engine moves. Package physics fills it in.
type Rigid struct {
	Mass float64 // kg; zero for a piece that is not a body
	Data string  // the engine's description of it
}

// IsBody reports whether the piece is a rigid body.
func (p *Piece) IsBody() bool { return p.Rigid.Mass != 0 }

func (p *Piece) checkRigid() error {
	switch m := &p.Motion; {
	case p.Rigid == Rigid{}:
	case !(p.Rigid.Mass > 0 && geom.Finite(p.Rigid.Mass)) || p.Mesh == nil:
		return errors.New("a rigid body needs a mass and a mesh; make it with physics.NewPiece")
	case m.Posed || !m.Sway.IsZero() || m.Spin != 0 || len(m.Path) > 0 || len(m.Keys) > 0:
		return errors.New("a rigid body is moved by physics, and takes no motion")
	}
	return nil
}

// MassOf returns the mass of a rigid body, and zero for anything else.
func (w *World) MassOf(id BodyID) float64 {
	if b := w.find(id); b != nil {
		return b.Rigid.Mass
	}
	return 0
}

// SpinOf returns a rigid body's spin, in degrees a second, and zero for anything else.
func (w *World) SpinOf(id BodyID) geom.Vec3 {
	if b := w.find(id); b != nil {
		return b.spin
	}
	return geom.Vec3{}
}

// HasBodies reports whether any piece that is there or is remembered is a rigid body.
func (w *World) HasBodies() bool { return w.rigids.count > w.rigids.forgotten }

// rigids is what a world knows of its rigid bodies as a whole.
type rigids struct {
	count     int
	moved     []BodyID // those that have a move
	forgotten int      // of the count
}

// MoveBody says where a rigid body is at the end of a tick, and how it then moves: its velocity in
// cm/s, and its spin in degrees a second. The world keeps no history of it. When all have been moved,
// call [Editor.RestBodies].
func (w Editor) MoveBody(id BodyID, from, until Time, pose geom.Pose, velocity, spin geom.Vec3) {
	if slot, b := w.rigid(id); b != nil {
		if !b.listed {
			w.rigids.moved, b.listed = append(w.rigids.moved, id), true
		}
		b.pose = b.poseAt(from)
		b.poseMoves = append(b.poseMoves[:0], poseMove{interval{from, until}, b.pose, pose})
		b.velocity, b.spin = velocity, spin
		w.indexRigid(slot, b.sweptBounds(&b.poseMoves[0]))
	}
}

// PlaceBody puts a rigid body somewhere at all times. No character is pushed out of its way.
func (w Editor) PlaceBody(id BodyID, pose geom.Pose, velocity, spin geom.Vec3) {
	slot, b := w.rigid(id)
	if b == nil {
		return
	}
	if b.velocity, b.spin = velocity, spin; b.pose != pose || len(b.poseMoves) > 0 {
		b.pose, b.poseMoves = pose, b.poseMoves[:0]
		w.indexRigid(slot, boxToWorld(pose, b.local))
	}
}

// SetBodyVelocity changes how a rigid body moves, and not where it is.
func (w Editor) SetBodyVelocity(id BodyID, velocity, spin geom.Vec3) {
	if _, b := w.rigid(id); b != nil {
		b.velocity, b.spin = velocity, spin
	}
}

// RestBodies ends the moves of the rigid bodies that were not moved in the tick that ends at until.
func (w Editor) RestBodies(until Time) {
	w.rigids.moved = slices.DeleteFunc(w.rigids.moved, func(id BodyID) bool {
		_, b := w.rigid(id)
		if b == nil {
			return true
		}
		if len(b.poseMoves) > 0 && b.poseMoves[0].until != until {
			w.PlaceBody(id, b.poseMoves[0].end, geom.Vec3{}, geom.Vec3{})
		}
		b.listed = len(b.poseMoves) > 0
		return !b.listed
	})
}

func (w *World) rigid(id BodyID) (int, *body) {
	if slot, ok := w.slotOf(id); ok && w.bodies[slot].IsBody() && !w.bodies[slot].forgotten {
		return slot, &w.bodies[slot]
	}
	return 0, nil
}

func (w *World) indexRigid(slot int, bounds geom.Box) {
	w.bodies[slot].travelBounds = bounds
	if w.boundsVersion++; slot < w.indexed {
		w.rigidGrid.Set(int32(slot), bounds)
	}
}

func (w *World) fillRigidGrid() {
	w.rigidGrid.Reset(0)
	if w.rigids.count > 0 {
		w.rigidGrid.Reset(w.indexed)
	}
	for slot := range w.bodies[:w.indexed] {
		if b := &w.bodies[slot]; b.IsBody() {
			w.rigidGrid.Set(int32(slot), b.travelBounds)
		}
	}
}

// NearBodies reports whether the bounds of a rigid body overlap a box, at any point of the latest tick.
func (v *View) NearBodies(box geom.Box) bool {
	if v.world == nil || v.world.rigids.count == 0 || v.cache.boundsVersion == v.world.boundsVersion && !v.cache.moving && v.cached(&box) {
		return false
	}
	for range v.Bodies(box) {
		return true
	}
	return false
}

// Bodies goes through the rigid bodies that [View.NearBodies] finds, in the order of their ids.
// Make no other query meanwhile.
func (v *View) Bodies(box geom.Box) iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		if v.world == nil || v.world.rigids.count == 0 || !validQuery(&box) {
			return
		}
		for _, slot := range v.bodiesNear(movingSolids, &box) {
			if b := &v.world.bodies[slot]; b.IsBody() && v.includes(b) && !yield(b.id) {
				return
			}
		}
	}
}

// removedRigids counts the rigid bodies that are only remembered, if that could matter to the limit.
func (w *World) removedRigids() (n int) {
	n = w.rigids.forgotten
	for i := 0; w.rigids.count >= MaxRigidBodies && i < len(w.journal); i++ {
		if e := &w.journal[i]; e.op == opRemove && w.find(e.id).IsBody() {
			n++
		}
	}
	return n
}
