package modes

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

// navHover, in cm, is the gap that walking leaves under the feet, so that changing
// between the two modes is smooth.
const navHover = 2.15

// NavWalking accelerates as [Walking] does, but follows the world's navmesh in place of
// the level, with no sweeps. It slides along the navmesh's edges and along characters.
// Its floor has no body. Near a solid that the navmesh lacks, or one that has been removed,
// it sweeps the level as walking does, and still keeps to the navmesh.
type NavWalking struct {
	Walking
	OffMesh mover.ModeName `default:"walking" help:"The mode to change to on a floor that the navmesh does not cover."`

	face mover.Var[float64] // of the navmesh, under the feet
}

// Declare makes room for the face. Unlike a Memory, a field that is only read costs the
// tick no check.
func (m *NavWalking) Declare(b *mover.Builder) error {
	m.face = mover.NewField[float64](b, "face")
	return nil
}

// Start finds the navmesh, or else the floor.
func (m *NavWalking) Start(t *mover.Tick) {
	mesh := nav.Of(t.World())
	if spot, found := findSpot(t, mesh); found {
		if omitted := nav.OmissionsNear(t, spot, 0); omitted&^nav.Tagged == 0 {
			m.standOn(t, mesh, spot, omitted)
			return
		}
	}
	m.Walking.Start(t)
}

// End lifts the shape clear of the true floor, which the navmesh only approximates.
func (*NavWalking) End(t *mover.Tick) {
	if floor := t.State().Floor(); floor.Body == 0 && t.Surface(floor.Tag).OneWay { // which pushes nothing out
		t.LiftOntoOneWay(t.Settings().MaxStepHeight)
	}
	if push, ok := t.Level().DepenetrateShape(new(t.State().Shape()), mover.Skin, t.Settings().MaxDepenetrationWithGeometry); ok {
		t.Place(t.Position().Add(push))
	}
}

// Execute walks on the navmesh.
func (m *NavWalking) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	mesh := nav.Of(t.World())
	spot, found := m.spot(t, mesh)
	if !found || p.Velocity.Z > 0 && p.Velocity.Z > math.Abs(t.Gravity().Z)*t.DT() {
		return m.leave(t, mesh, p)
	}
	velocity := geom.Vec3{X: p.Velocity.X, Y: p.Velocity.Y}
	omitted := nav.OmissionsNear(t, spot, geom.Mul(math.Abs(velocity.X)+math.Abs(velocity.Y), t.DT()))
	if omitted&^nav.Tagged != 0 && m.leaveNavFloor(t, omitted) {
		return m.walkWithin(t, mesh, spot, p)
	}
	if !velocity.IsZero() {
		spot, velocity = advanceOn(t, mesh, spot, velocity, omitted)
	}
	t.SetVelocity(velocity)
	m.standOn(t, mesh, spot, omitted)
	if canSwim(t) {
		return mover.Outcome{Next: m.InWater}
	}
	return mover.Outcome{}
}

// leaveNavFloor puts the character on the true floor, or in the air if that has gone. It
// reports false in a level whose only floor here is the navmesh.
func (m *NavWalking) leaveNavFloor(t *mover.Tick, omitted nav.Omissions) bool {
	if t.State().Floor().Body != 0 {
		return true
	}
	m.End(t)
	floor, found := motion.FindFloor(t, t.Settings().MaxStepHeight+navHover)
	if found {
		t.SetFloor(floor)
	} else if omitted&nav.Removed != 0 {
		t.LeaveGround()
	}
	return found || omitted&nav.Removed != 0
}

// walkWithin walks on the level itself, but takes no step off the navmesh.
func (m *NavWalking) walkWithin(t *mover.Tick, mesh *nav.Mesh, spot nav.Spot, p mover.Proposal) mover.Outcome {
	const slack = 1 // cm
	aside := func(spot nav.Spot) float64 { return t.Position().Sub(spot.Position).Flatten(t.Up()).Len() }
	from, floor, allowed := t.Position(), t.State().Floor(), max(aside(spot), slack)
	if to, blocked := mesh.Move(spot, p.Velocity.Scale(t.DT())); blocked {
		p.Velocity = to.Position.Sub(spot.Position).Flatten(t.Up()).Scale(1 / t.DT())
	}
	outcome := m.Walking.Execute(t, p)
	if end, found := findSpot(t, mesh); found && outcome.Next == "" && aside(end) > allowed {
		t.Place(from) // a wall has turned it over the edge
		t.SetFloor(floor)
		t.SetVelocity(geom.Vec3{})
	}
	return outcome
}

// leave lets walking spend the sub-step, so that a set which comes straight back to this
// mode still moves.
func (m *NavWalking) leave(t *mover.Tick, mesh *nav.Mesh, p mover.Proposal) mover.Outcome {
	if mesh == nil {
		t.Emit(mover.Event{Kind: mover.EventRefused, Name: string(t.Mode()), Detail: "the level has no navmesh; add the piece `navmesh: auto`"})
	}
	m.End(t)
	outcome := m.Walking.Execute(t, p)
	if outcome.Next == "" {
		outcome.Next = m.OffMesh
	}
	return outcome
}

// spot trusts the remembered face while the character is just where standOn left it.
func (m *NavWalking) spot(t *mover.Tick, mesh *nav.Mesh) (nav.Spot, bool) {
	s := t.State()
	if floor := s.Floor(); mesh != nil && s.Grounded() && floor.Body == 0 && s.Position() == centerAbove(t, floor.Point) {
		return nav.Spot{Position: floor.Point, Face: int(geom.Clamp(m.face.Get(t), 0, math.MaxInt32))}, true
	}
	return findSpot(t, mesh)
}

// findSpot reaches a radius aside, for a character that has been pushed over the edge.
// That cannot cross a wall, since shape and navmesh each keep a radius from it.
func findSpot(t *mover.Tick, mesh *nav.Mesh) (nav.Spot, bool) {
	if mesh == nil {
		return nav.Spot{}, false
	}
	return mesh.Under(t, t.State().Radius())
}

func centerAbove(t *mover.Tick, p geom.Vec3) geom.Vec3 {
	p.Z += t.State().HalfHeight() + navHover
	return p
}

func (m *NavWalking) standOn(t *mover.Tick, mesh *nav.Mesh, spot nav.Spot, omitted nav.Omissions) {
	if face := float64(spot.Face); face != m.face.Get(t) {
		m.face.Set(t, face)
	}
	t.Place(centerAbove(t, spot.Position))
	floor := mover.Floor{Normal: mesh.Normal(spot), Distance: navHover, Point: spot.Position}
	if omitted&nav.Tagged != 0 {
		floor.Tag = tagUnder(t)
	}
	t.SetFloor(floor)
}

func tagUnder(t *mover.Tick) world.Tag {
	var hit world.Hit
	t.Level().Ray(t.Position(), geom.Vec3{Z: -t.State().HalfHeight() - t.Settings().MaxStepHeight - navHover}, &hit)
	return hit.Tag
}

// advanceOn moves for the sub-step, and returns what is left of the velocity.
func advanceOn(t *mover.Tick, mesh *nav.Mesh, from nav.Spot, velocity geom.Vec3, omitted nav.Omissions) (nav.Spot, geom.Vec3) {
	seconds := t.DT()
	if !t.Settings().MaintainHorizontalGroundVelocity {
		normal := mesh.Normal(from)
		slope := normal.Dot(velocity.Unit()) / normal.Z
		seconds /= math.Sqrt(1 + geom.Mul(slope, slope))
	}
	delta, hitSomething := slide(t, velocity.Scale(seconds), omitted&nav.Obstructed != 0)
	to, blocked := mesh.Move(from, delta)
	moved := to.Position.Sub(from.Position)
	if blocked { // the navmesh's edge may have turned it towards someone
		var hit world.Hit
		level := geom.Vec3{X: moved.X, Y: moved.Y}
		if share, stopped := sweepFraction(t, level, omitted&nav.Obstructed != 0, &hit); stopped {
			to, _ = mesh.Move(from, level.Scale(share))
			moved = to.Position.Sub(from.Position)
		}
	}
	const steepest = 3 // rise over run; more is a step between two faces
	if moved.Z*moved.Z > geom.Mul(steepest*steepest, delta.LenSq())+navHover {
		t.Emit(mover.Event{Kind: mover.EventStepped, Value: moved.Z, Point: centerAbove(t, to.Position)})
	}
	if hitSomething || blocked {
		velocity = geom.Vec3{X: moved.X / seconds, Y: moved.Y / seconds}
	}
	return to, velocity
}

// slide turns a level move along the first character in its way, and cuts it short at a
// second. If asked, it sweeps against solids too.
func slide(t *mover.Tick, delta geom.Vec3, solids bool) (clear geom.Vec3, hitSomething bool) {
	var hit world.Hit
	share, hitSomething := sweepFraction(t, delta, solids, &hit)
	if !hitSomething {
		return delta, false
	}
	normal := geom.Vec3{X: hit.Normal.X, Y: hit.Normal.Y}.Unit()
	t.Emit(mover.Event{Kind: mover.EventHit, Value: max(-delta.Dot(normal), 0) / t.DT(), Point: hit.Point, Normal: hit.Normal, Body: hit.Body})
	delta = delta.AddScaled(normal, -geom.Mul(delta.Dot(normal), 1-share))
	share, _ = sweepFraction(t, delta, solids, &hit)
	return delta.Scale(share), true
}

func sweepFraction(t *mover.Tick, delta geom.Vec3, solids bool, hit *world.Hit) (share float64, blocked bool) {
	if !solids {
		return t.SweepCharacters(delta, hit)
	}
	from := t.Position()
	share, blocked = t.Move(delta, hit)
	t.Place(from)
	return share, blocked
}
