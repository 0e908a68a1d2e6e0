package touch

import "github.com/footwork-go/footwork/mover/geom"

const (
	// maxLimits caps the surfaces that one escape heeds. When it is full, those that
	// no longer press give way; if all do, the escape fails.
	maxLimits = 64

	// parallelSine is the sine below which two limits count as parallel.
	parallelSine = 1e-6
)

// Escape finds the shortest push that takes a capsule clear of some triangles.
// Each one limits the push to a half-space, which is exact for a face and is
// drawn again in every round for an edge or a corner.
type Escape struct {
	Capsule
	Push geom.Vec3

	// Sideways lets the axis leave a triangle that it pierces by the nearest edge.
	Sideways bool
	// Pierced says that it met such a triangle.
	Pierced bool

	limits []limit
}

// limit requires normal·push ≥ least.
type limit struct {
	tri    Tri // zero for a plane that stays as it is
	normal geom.Vec3
	least  float64
}

// Start begins again, with no push.
func (e *Escape) Start(c Capsule, sideways bool) {
	*e = Escape{Capsule: c, Sideways: sideways, limits: e.limits[:0]}
}

// Heed takes a triangle into account, and reports whether it rules out the present push.
func (e *Escape) Heed(t *Tri) bool {
	from, pushed := e.Push, e.Capsule
	pushed.Center = e.Center.Add(e.Push)
	if e.crosses(t) {
		from = geom.Vec3{}
	} else if t.PlaneClears(&pushed) || t.Nearest(&pushed, pushed.Center).Distance >= e.Radius-Slop {
		return false
	}
	l := e.limitAt(t, from)
	for i := range e.limits {
		if e.limits[i].tri.ID == t.ID {
			e.limits[i] = l
			return true
		}
	}
	e.add(l)
	return true
}

// crosses reports whether the push takes the centre through t.
func (e *Escape) crosses(t *Tri) bool {
	if e.Push.IsZero() {
		return false
	}
	fraction, _, ok := t.Ray(e.Center, e.Push, 1)
	return ok && fraction > 0
}

// HeedContact takes into account an overlap, at the present push, with a shape that is not known.
func (e *Escape) HeedContact(normal geom.Vec3, depth float64) {
	e.add(limit{normal: normal, least: depth + normal.Dot(e.Push)})
}

func (e *Escape) add(l limit) {
	if len(e.limits) < maxLimits {
		e.limits = append(e.limits, l)
		return
	}
	slackest, most := -1, l.normal.Dot(e.Push)-l.least
	for i := range e.limits {
		if slack := e.limits[i].normal.Dot(e.Push) - e.limits[i].least; slack > most {
			slackest, most = i, slack
		}
	}
	if slackest >= 0 {
		e.limits[slackest] = l
	}
}

// limitAt returns the half-space that clears t, as seen from the given push.
func (e *Escape) limitAt(t *Tri, push geom.Vec3) limit {
	near := t.Nearest(&e.Capsule, e.Center.Add(push))
	if near.Distance > 0 {
		return limit{*t, near.Normal, e.Radius - near.Distance + near.Normal.Dot(push)}
	}
	e.Pierced = true
	face, _ := t.facing(e.Center)
	best := e.limitAlong(t, face)
	if e.Sideways {
		for _, edge := range [...]geom.Vec3{t.B.Sub(t.A), t.C.Sub(t.B), t.A.Sub(t.C)} {
			across := edge.Cross(e.Up).Unit()
			for _, normal := range [...]geom.Vec3{across, across.Neg()} {
				if l := e.limitAlong(t, normal); !across.IsZero() && l.least < best.least {
					best = l
				}
			}
		}
	}
	return best
}

// limitAlong returns the half-space in which the capsule is wholly beyond t along normal.
func (e *Escape) limitAlong(t *Tri, normal geom.Vec3) limit {
	top := max(t.A.Sub(e.Center).Dot(normal), t.B.Sub(e.Center).Dot(normal), t.C.Sub(e.Center).Dot(normal))
	tilt := geom.Mul(normal.Dot(e.Up), e.Half)
	return limit{*t, normal, top + max(tilt, -tilt) + e.Radius}
}

// Relax draws every limit again from the present push, which must satisfy them all.
// The push stays allowed, and a shorter one may become so if any limit has changed.
func (e *Escape) Relax() (changed bool) {
	for i := range e.limits {
		if l := &e.limits[i]; !l.tri.N.IsZero() {
			before := l.normal
			*l = e.limitAt(&l.tri, e.Push)
			changed = changed || l.normal.Dot(before) < flushCosine
		}
	}
	return changed
}

func (l *limit) allows(push geom.Vec3, tolerance float64) bool {
	return l.normal.Dot(push) >= l.least-tolerance
}

// Solve sets Push to the shortest within every limit, and reports whether there is one.
func (e *Escape) Solve() bool {
	push, ok := shortest(e.limits, geom.Vec3{}, [3]geom.Vec3{}, 0)
	if ok {
		e.Push = push
	}
	return ok
}

// shortest returns the point nearest to the origin within the limits, among those that differ
// from start in none of the first held directions of fixed, which are orthonormal. When a limit
// rules out the best point so far, the new best lies on its plane, which holds one direction more.
func shortest(limits []limit, start geom.Vec3, fixed [3]geom.Vec3, held int) (geom.Vec3, bool) {
	best := start
	for i := range limits {
		l := &limits[i]
		if l.allows(best, arrived) {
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
		onPlane := start.AddScaled(free, (l.least-l.normal.Dot(start))/free.LenSq())
		var ok bool
		if best, ok = shortest(limits[:i], onPlane, fixed, held+1); !ok {
			return best, false
		}
	}
	return best, true
}
