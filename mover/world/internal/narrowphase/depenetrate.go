package narrowphase

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// maxConstraints caps the surfaces that one search takes in. When it is full, those that
	// no longer press give way; if all do, the search fails.
	maxConstraints = 64

	// parallelSine is the sine below which two constraints count as parallel.
	parallelSine = 1e-6
)

// Depenetrator finds the shortest push that takes a shape clear of some triangles.
// Each one limits the push to a half-space, which is exact for a face and is
// drawn again in every round for an edge or a corner.
type Depenetrator struct {
	Shape
	Push geom.Vec3

	// Sideways lets the core leave a triangle that it pierces by the nearest edge.
	Sideways bool
	// Pierced says that it met such a triangle.
	Pierced bool

	constraints []constraint
	room        [maxConstraints]constraint
}

// constraint requires normal·push ≥ offset.
type constraint struct {
	tri    Tri // zero for a plane that stays as it is
	normal geom.Vec3
	offset float64
}

// Start begins again, with no push.
func (d *Depenetrator) Start(c Shape, sideways bool) {
	d.Shape, d.Push, d.Sideways, d.Pierced, d.constraints = c, geom.Vec3{}, sideways, false, d.room[:0]
}

// AddConstraints takes the candidate triangles into account, and reports whether any rules out the present push.
// A prism heeds only the one that it is deepest in. Its way out of the others may be across a seam, to either side.
func (d *Depenetrator) AddConstraints(tris []Tri, candidates []int32) (blocked bool) {
	pushed := d.Shape
	pushed.Center = d.Center.Add(d.Push)
	deepest, least := int32(0), math.MaxFloat64
	for _, i := range candidates {
		t, distance := &tris[i], -math.MaxFloat64
		if !d.crosses(t) {
			if t.PlaneClears(&pushed) {
				continue
			}
			if distance = t.Nearest(&pushed, pushed.Center).Distance; distance >= d.Radius-Slop {
				continue
			}
		}
		if blocked = true; d.Prism == nil {
			d.constrain(t)
		} else if distance < least {
			deepest, least = i, distance
		}
	}
	if blocked && d.Prism != nil {
		d.constrain(&tris[deepest])
	}
	return blocked
}

// constrain adds the constraint of a triangle, or draws it again.
func (d *Depenetrator) constrain(t *Tri) {
	from := d.Push
	if d.crosses(t) {
		from = geom.Vec3{}
	}
	l := d.constraintAt(t, from)
	for i := range d.constraints {
		if d.constraints[i].tri.ID == t.ID {
			d.constraints[i] = l
			return
		}
	}
	d.add(l)
}

// crosses reports whether the push takes the centre through t.
func (d *Depenetrator) crosses(t *Tri) bool {
	if d.Push.IsZero() {
		return false
	}
	fraction, _, ok := t.Ray(d.Center, d.Push, 1)
	return ok && fraction > 0
}

// AddContactConstraint takes into account an overlap, at the present push, with a shape that is not known.
func (d *Depenetrator) AddContactConstraint(normal geom.Vec3, depth float64) {
	d.add(constraint{normal: normal, offset: depth + normal.Dot(d.Push)})
}

func (d *Depenetrator) add(l constraint) {
	if len(d.constraints) < maxConstraints {
		d.constraints = append(d.constraints, l)
		return
	}
	slackest, most := -1, l.normal.Dot(d.Push)-l.offset
	for i := range d.constraints {
		if slack := d.constraints[i].normal.Dot(d.Push) - d.constraints[i].offset; slack > most {
			slackest, most = i, slack
		}
	}
	if slackest >= 0 {
		d.constraints[slackest] = l
	}
}

// constraintAt returns the half-space that clears t, as seen from the given push.
func (d *Depenetrator) constraintAt(t *Tri, push geom.Vec3) constraint {
	near := t.Nearest(&d.Shape, d.Center.Add(push))
	if near.Distance > 0 {
		return constraint{*t, near.Normal, d.Radius - near.Distance + near.Normal.Dot(push)}
	}
	face, _ := t.facing(d.Center)
	if d.Prism != nil && (d.Sideways || near.Normal == face) {
		return d.constraintAlong(t, near.Normal)
	}
	d.Pierced = true
	best := d.constraintAlong(t, face)
	if d.Sideways {
		for _, edge := range [...]geom.Vec3{t.B.Sub(t.A), t.C.Sub(t.B), t.A.Sub(t.C)} {
			across := edge.Cross(d.Up).Unit()
			for _, normal := range [...]geom.Vec3{across, across.Neg()} {
				if l := d.constraintAlong(t, normal); !across.IsZero() && l.offset < best.offset {
					best = l
				}
			}
		}
	}
	return best
}

// constraintAlong returns the half-space in which the shape is wholly beyond t along normal.
func (d *Depenetrator) constraintAlong(t *Tri, normal geom.Vec3) constraint {
	return constraint{*t, normal, t.top(d.Center, normal) + d.extent(normal) + d.Radius}
}

// Relax draws every constraint again from the present push, which must satisfy them all.
// The push stays allowed, and a shorter one may become so if any constraint has changed.
func (d *Depenetrator) Relax() (changed bool) {
	for i := range d.constraints {
		if l := &d.constraints[i]; !l.tri.N.IsZero() {
			before := l.normal
			*l = d.constraintAt(&l.tri, d.Push)
			changed = changed || l.normal.Dot(before) < flushCosine
		}
	}
	return changed
}

func (l *constraint) allows(push geom.Vec3, tolerance float64) bool {
	return l.normal.Dot(push) >= l.offset-tolerance
}

// Solve sets Push to the shortest within every constraint, and reports whether there is one.
func (d *Depenetrator) Solve() bool {
	push, ok := solveConstraints(d.constraints, geom.Vec3{}, [3]geom.Vec3{}, 0)
	if ok {
		d.Push = push
	}
	return ok
}

// solveConstraints returns the point nearest to the origin within the constraints, among those that differ
// from start in none of the first held directions of fixed, which are orthonormal. When a constraint
// rules out the best point so far, the new best lies on its plane, which holds one direction more.
func solveConstraints(constraints []constraint, start geom.Vec3, fixed [3]geom.Vec3, held int) (geom.Vec3, bool) {
	best := start
	for i := range constraints {
		l := &constraints[i]
		if l.allows(best, contactTolerance) {
			continue
		}
		free := l.normal
		for _, direction := range fixed[:held] {
			free = free.Flatten(direction)
		}
		if held == len(fixed) || free.Len() < parallelSine {
			return best, false
		}
		fixed[held] = free.Unit()
		onPlane := start.AddScaled(free, (l.offset-l.normal.Dot(start))/free.LenSq())
		var ok bool
		if best, ok = solveConstraints(constraints[:i], onPlane, fixed, held+1); !ok {
			return best, false
		}
	}
	return best, true
}
