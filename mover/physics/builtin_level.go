package physics

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// surface is the triangles near a body that have one tag and move as one.
type surface struct {
	piece        world.BodyID
	tag          world.Tag
	moves        bool
	travel, turn geom.Vec3 // in this step, at the body's centre of mass
	motion       geom.Vec3 // of the body as seen from it, in the body's space
}

func (e *builtin) collideLevel(slot int32) {
	b, w := &e.bodies[slot], &e.work[slot]
	e.faces = e.view.Faces(e.grid.Box(slot).Grow(e.leastMargin+w.struck), e.step.From, e.faces[:0])
	if len(e.faces) == 0 {
		return
	}
	e.surfaces = e.surfaces[:0]
	e.mesh.Start(&b.spec.solid, e.leastMargin+w.stray+w.struck)
	for i := range e.faces {
		f, index := &e.faces[i], e.surfaceOf(&e.faces[i], slot)
		r, t := &w.rotation, &f.Triangle
		local := geom.Triangle{r.Unapply(t[0].Sub(b.position)), r.Unapply(t[1].Sub(b.position)), r.Unapply(t[2].Sub(b.position))}
		if f.OneWay {
			e.mesh.AddOneWay(&local, e.surfaces[index].motion, index)
		} else {
			e.mesh.Add(&local, e.surfaces[index].motion, index)
		}
	}
	e.addLevelContacts(slot)
}

// addLevelContacts gives a body a contact for each patch that the mesh collider has found.
func (e *builtin) addLevelContacts(slot int32) {
	b, w, patches := &e.bodies[slot], &e.work[slot], e.mesh.Finish()
	for i := range patches {
		patch, s := &patches[i].Manifold, &e.surfaces[patches[i].Surface]
		c := e.addContact(slot, patch, withLevel, 0)
		if c.friction, c.piece, c.tag = b.spec.Friction, s.piece, s.tag; e.config.Friction != nil {
			c.friction *= geom.Clamp(e.config.Friction(s.tag), 0, maxFriction)
		}
		if s.moves {
			c.forces.kind, c.forces.other = withPlatform, uint64(s.piece)
			c.velocity, c.spin = s.travel.Scale(1/e.seconds), s.turn.Scale(1/e.seconds)
			c.maxForce = platformStrength * e.forceToMove(b, c.normal.Dot(s.travel.Sub(w.travel)))
		}
		if e.config.Conveyor != nil {
			c.velocity = c.velocity.Add(e.config.Conveyor(s.tag).Flatten(c.normal).ClampLen(MaxSpeed))
		}
		w.sunk = max(w.sunk, -patch.LeastGap())
	}
}

// platformStrength is how much harder a platform may press than a kinematic shape. It carries
// hundreds of times a body's weight, and yet gives way when it crushes one.
const platformStrength = 4

// surfaceOf returns the place of a face's surface in the list, which it adds to if need be.
func (e *builtin) surfaceOf(f *world.Face, slot int32) int {
	for i := range e.surfaces {
		if s := &e.surfaces[i]; s.tag == f.Tag && s.moves == f.Moves && (!f.Moves || s.piece == f.Body) {
			return i
		}
	}
	b, w := &e.bodies[slot], &e.work[slot]
	s := surface{piece: f.Body, tag: f.Tag, moves: f.Moves}
	if f.Moves {
		from, _ := e.step.World.PoseAt(f.Body, e.step.From)
		to, _ := e.step.World.PoseAt(f.Body, e.step.Until)
		turn := to.Rotation.Mul(from.Rotation.Inverse())
		s.travel = to.Apply(from.Unapply(b.position)).Sub(b.position)
		s.turn = geom.V(turn.X, turn.Y, turn.Z).Unit().Scale(math.Copysign(from.Rotation.AngleTo(to.Rotation)*radians, turn.W))
		w.restless = true
	}
	s.motion = w.rotation.Unapply(w.travel.Sub(s.travel))
	e.surfaces = append(e.surfaces, s)
	return len(e.surfaces) - 1
}

// keepOutOfLevel stops a body whose centre has passed through a still triangle on its way from a
// point. Contacts cannot foresee every blow, nor withstand every load.
func (e *builtin) keepOutOfLevel(slot int32, from geom.Vec3) {
	b := &e.bodies[slot]
	clearance := geom.Mul(b.spec.solid.Inner, 0.5)
	if e.step.World == nil || b.position.Distance(from)+e.work[slot].sunk < clearance {
		return
	}
	e.faces = e.view.Faces(geom.BoundsOf(from, b.position).Grow(contactMargin), e.step.From, e.faces[:0])
	for i := range e.faces {
		f := &e.faces[i]
		n := f.Normal()
		before, after := n.Dot(from.Sub(f.Triangle[0])), n.Dot(b.position.Sub(f.Triangle[0]))
		if f.Moves || f.OneWay && before < b.spec.solid.Inner || before == 0 || after != 0 && before < 0 == (after < 0) || !isOver(&f.Triangle, n, from.Lerp(b.position, before/(before-after))) {
			continue
		}
		if before < 0 {
			n, before, after = n.Neg(), -before, -after
		}
		b.position = from.Lerp(b.position, max(0, before-clearance)/(before-after))
		b.velocity = b.velocity.AddScaled(n, max(0, -b.velocity.Dot(n)))
	}
	if e.hasCustom {
		e.keepOutOfCustom(b, from, clearance)
	}
}

// isOver reports whether a point in a triangle's plane is in it, seams included.
func isOver(t *geom.Triangle, normal, p geom.Vec3) bool {
	const seam = 1e-3 // cm
	for i, from := range t {
		if normal.Cross(t[(i+1)%3].Sub(from)).Unit().Dot(p.Sub(from)) < -seam {
			return false
		}
	}
	return true
}
