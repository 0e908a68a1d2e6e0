package physics

import (
	"fmt"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// The most that an engine holds at once.
const (
	MaxBodies = 1 << 14
	MaxJoints = 1 << 14
)

// BodyID names a body. The caller chooses it, and zero is none.
type BodyID = world.BodyID

// JointID names a joint, as BodyID does a body.
type JointID uint64

// Config is what stays the same for the life of an engine. Snapshots do not hold it.
type Config struct {
	// Gravity is in cm/s². Zero means none.
	Gravity geom.Vec3
	// Friction returns what a body's friction is multiplied by on a surface of the level.
	// It must depend on nothing but the tag. Nil means 1 everywhere.
	Friction func(world.Tag) float64
	// Conveyor, likewise, returns the velocity at which a surface drags what lies on it. Nil means none.
	Conveyor func(world.Tag) geom.Vec3
}

// Reader tells of the bodies of an engine or a snapshot. Lists are in the order of their ids.
type Reader interface {
	// Bodies appends the ids of all the bodies.
	Bodies(into []BodyID) []BodyID
	// Awake appends the ids of the bodies that are not asleep.
	Awake(into []BodyID) []BodyID
	// Body returns a body's description, with its Motion as it is now. Do not change its points.
	Body(id BodyID) (Body, bool)
	// Motion returns where a body is and how it moves.
	Motion(id BodyID) (Motion, bool)
	// Asleep reports whether a body is there and asleep. It then neither moves nor costs time.
	Asleep(id BodyID) bool
}

// Engine is a physics engine. A call that returns an error has changed nothing.
// Whatever changes a body wakes it, with all that it touches or is joined to.
type Engine interface {
	Reader

	// AddBody adds a body that passes [Body.Check], under an id that is not in use.
	AddBody(id BodyID, b Body) error
	// RemoveBody removes a body and its joints.
	RemoveBody(id BodyID) error
	// AddJoint joins two bodies as they now stand. To start a joint bent, call SetMotion afterwards.
	AddJoint(id JointID, j Joint) error
	// RemoveJoint removes a joint.
	RemoveJoint(id JointID) error
	// SetMotion puts a body somewhere at once, and sets its velocities.
	SetMotion(id BodyID, m Motion) error
	// Push changes a body's velocities at once.
	Push(id BodyID, i Impulse) error

	// Step moves the bodies through one tick.
	Step(s Step)
	// Contacts appends what pressed on what in the last step. They are not state: Restore empties them.
	Contacts(into []Contact) []Contact
	// Overlapping appends the bodies whose bounds overlap a box.
	Overlapping(box geom.Box, into []BodyID) []BodyID

	// Save returns the state. It reuses the memory of into, which may be nil.
	Save(into Snapshot) Snapshot
	// Restore takes the state of a snapshot that an engine of the same kind has made.
	Restore(from Snapshot) error
}

// CustomEngine is an engine whose bodies collide with a world's custom pieces. With any other, a Sim
// reports that they do not.
type CustomEngine interface {
	Engine
	MeetsCustom()
}

// Snapshot is the state of an engine. The snapshots that its methods take must be of the same kind
// of engine, and nil stands for one with no bodies.
type Snapshot interface {
	Reader

	// Hash sums up the state.
	Hash() uint64
	// Diff names the first thing in which another state differs, if there is one.
	Diff(other Snapshot) (Difference, bool)
	// AppendDelta appends the bytes that turn base into this state. A body that has not changed takes none.
	AppendDelta(to []byte, base Snapshot) []byte
	// ReadDelta becomes the state that AppendDelta wrote against base. The data may have come from
	// anyone. After an error the snapshot has no bodies.
	ReadDelta(data []byte, base Snapshot) error
	// Select becomes the part of a state that holds some of its bodies, and the joints among them.
	Select(from Snapshot, keep func(BodyID) bool)
}

// Difference is where two states differ.
type Difference struct {
	Body  BodyID  // or zero, for a joint
	Joint JointID // or zero, for a body
	// Field is such as "position.x", "asleep", "contacts", "description" or "exists".
	Field string
	// Ours and Theirs are the field's values, if it is a number. True is 1.
	Ours, Theirs float64
}

func (d Difference) String() string {
	text := fmt.Sprintf("body %d: %s", d.Body, d.Field)
	if d.Joint != 0 {
		text = fmt.Sprintf("joint %d: %s", d.Joint, d.Field)
	}
	if d.Ours == d.Theirs {
		return text + " differs"
	}
	return fmt.Sprintf("%s is %v here and %v there", text, d.Ours, d.Theirs)
}

// Impulse is a sudden change of a body's momentum.
type Impulse struct {
	Linear geom.Vec3 // kg·cm/s
	// Point, in the world, is where Linear acts if AtPoint is set. Otherwise it acts at the centre of mass.
	Point   geom.Vec3
	AtPoint bool
	// Angular, in kg·cm²/s, is an arm crossed with a linear impulse.
	Angular geom.Vec3
}

// Check returns a [*FieldError] if something is wrong.
func (i *Impulse) Check() error {
	var c checker
	c.vector("linear", i.Linear, maxForce)
	c.vector("point", i.Point, maxForce)
	c.vector("angular", i.Angular, maxForce)
	return c.err
}

// Contact is a place where something pressed on a body. Exactly one of Other, Piece and Kinematic is set.
type Contact struct {
	Body      BodyID
	Other     BodyID       // a body with a higher id
	Piece     world.BodyID // of the level; pieces that make one flat surface count as the first of them
	Tag       world.Tag    // of the piece's surface
	Kinematic uint64

	Point  geom.Vec3 // in the world, as the step began
	Normal geom.Vec3 // the way that Body was pushed
	// Impulse, in kg·cm/s, is how hard, over the whole step. The other was pushed as hard the opposite way.
	Impulse float64
}
