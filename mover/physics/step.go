package physics

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Step is all that comes from outside in one tick. An engine keeps none of it, and leaves out a
// kinematic shape or a drive that fails its Check. The order of the lists affects the last bits.
type Step struct {
	// World, which may be nil, must have had the tick's edits. Bodies meet its triangles from both
	// sides, and its custom pieces if the engine is a [CustomEngine].
	World *world.World
	// OneWay lists the tags of the surfaces that block bodies only from above.
	OneWay []world.Tag
	// From and Until are the tick's times. A step of no length does nothing.
	From, Until world.Time
	Kinematics  []Kinematic
	Drives      []Drive
}

// Kinematic is a shape that strikes and blocks bodies, and that nothing moves: a character.
type Kinematic struct {
	// ID names it from step to step, and in contacts. It must not be zero.
	ID       uint64
	Shape    Shape     // not a hull
	Pose     geom.Pose // as the step begins; a zero rotation means none
	Velocity geom.Vec3
	Friction float64 // multiplies a body's
	// MaxForce is the hardest that it presses on one body. Zero means as hard as it takes to move
	// that body. It goes into a body that will not move, and does not force it through a wall.
	MaxForce float64
	Group    uint64 // as [Body.Group]
}

// Check returns a [*FieldError] if something is wrong.
func (k *Kinematic) Check() error {
	var c checker
	c.require(k.ID != 0, "id", "must not be zero")
	c.require(k.Shape.Kind != Hull, "shape", "must be a box, a sphere or a capsule")
	c.shape(&k.Shape)
	c.motion(&Motion{Pose: k.Pose, Velocity: k.Velocity})
	c.within("friction", k.Friction, 0, maxFriction, "")
	c.within("max_force", k.MaxForce, 0, maxForce, "")
	return c.err
}

// Drive pushes a body towards a velocity throughout a step, with limited force: a character's legs.
// It acts at the centre of mass, and keeps the body awake.
type Drive struct {
	// Body may be zero, for something that stands still whatever the force. Then only Ground is moved:
	// its Point is pushed towards the opposite of Velocity.
	Body     BodyID
	Velocity geom.Vec3
	// Ground, if it is a body, bears the reaction at Point, in the world, and Velocity is relative to that point.
	Ground BodyID
	Point  geom.Vec3
	// Up is the direction that has limits of its own. Zero means Z.
	Up geom.Vec3
	// MaxForce is the most force across Up, MaxLift along it, and MaxPress against it.
	MaxForce, MaxLift, MaxPress float64
	// Weightless spares the body gravity and water in this step, for a mode that has rules of its own for them.
	Weightless bool
}

// Check returns a [*FieldError] if something is wrong.
func (d *Drive) Check() error {
	var c checker
	c.require(d.Ground != d.Body, "ground", "must not be the body itself")
	c.vector("velocity", d.Velocity, MaxSpeed)
	c.vector("point", d.Point, world.MaxCoordinate)
	c.vector("up", d.Up, world.MaxCoordinate)
	c.within("max_force", d.MaxForce, 0, maxForce, "")
	c.within("max_lift", d.MaxLift, 0, maxForce, "")
	c.within("max_press", d.MaxPress, 0, maxForce, "")
	return c.err
}
