package animation

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	step       = mover.Second / 10
	remembered = mover.Time(len(Trajectory{})) * step
	closest    = mover.Second / 120 // records are no nearer than this, whatever the frame rate
)

// moment is as much of a character as its path needs.
type moment struct {
	feet, velocity, forward, up geom.Vec3
	carried                     bool
	baseTurnRate                float64 // degrees a second
	teleports                   int64
}

func momentOf(sim *mover.Sim, set *mover.Set, s *mover.State, base world.BodyID, at mover.Time) moment {
	m := moment{feet: s.Feet(), velocity: s.Velocity(), forward: s.Forward(), up: s.Up(), teleports: s.Teleports()}
	_, onCharacter := mover.CharacterOf(base)
	if m.carried = onCharacter || sim.World().Moves(base) || set.Conveys(s.Floor().Tag); m.carried && !onCharacter && !set.Settings().IgnoreBaseRotation {
		const degrees = 180 / math.Pi
		ahead := sim.World().VelocityAt(base, m.feet.Add(m.forward), at).Sub(sim.World().VelocityAt(base, m.feet, at))
		m.baseTurnRate = geom.Mul(ahead.Dot(m.up.Cross(m.forward)), degrees)
	}
	return m
}

// record is a moment with how far the character has gone and turned by its own effort.
type record struct {
	moment
	at      mover.Time
	travel  geom.Vec3
	turning float64
}

// then returns the record that follows. Where the feet were moved by something else, the velocity tells the way.
func (r *record) then(at mover.Time, m moment) record {
	next, dt := record{m, at, r.travel, r.turning}, (at - r.at).Seconds()
	if m.teleports != r.teleports || m.carried || r.carried {
		next.travel = r.travel.AddScaled(r.velocity.Add(m.velocity), dt/2)
	} else {
		next.travel = r.travel.Add(m.feet.Sub(r.feet))
	}
	if m.teleports == r.teleports {
		was := r.forward.Flatten(m.up)
		next.turning += geom.Atan2(was.Cross(m.forward).Dot(m.up), was.Dot(m.forward)) - geom.Mul(m.baseTurnRate, dt)
	}
	return next
}

func (r *record) pointFrom(origin *record, toOwn geom.Quat) Point {
	return Point{toOwn.Rotate(r.travel.Sub(origin.travel)).MGL(), r.turning - origin.turning}
}

// history is a character's last second, the oldest first.
type history struct{ records []record }

func (h *history) latest() *record { return &h.records[len(h.records)-1] }

// reaches reports whether a moment can follow on.
func (h *history) reaches(now mover.Time) bool {
	return len(h.records) > 0 && now >= h.latest().at && now-h.latest().at <= remembered
}

func (h *history) add(now mover.Time, m moment) {
	if !h.reaches(now) {
		h.records = append(h.records[:0], record{moment: m, at: now})
		return
	}
	next, n := h.latest().then(now, m), len(h.records)
	if now == h.latest().at || n > 1 && h.records[n-1].at-h.records[n-2].at < closest {
		n--
	}
	h.records = append(h.records[:n], next)
	if old := h.after(now-remembered) - 1; old > len(h.records)/2 {
		h.records = slices.Delete(h.records, 0, old)
	}
}

// after returns the first record at or after a time.
func (h *history) after(at mover.Time) int {
	i, _ := slices.BinarySearchFunc(h.records, at, func(r record, at mover.Time) int { return cmp.Compare(r.at, at) })
	return i
}

// ago interpolates the records. Before the first it gives that.
func (h *history) ago(span mover.Time) record {
	at := h.latest().at - span
	i := h.after(at)
	if i == 0 {
		return h.records[0]
	}
	r, next := h.records[i-1], &h.records[i]
	share := float64(at-r.at) / float64(next.at-r.at)
	r.at, r.travel, r.velocity, r.turning = at, r.travel.Lerp(next.travel, share), r.velocity.Lerp(next.velocity, share), geom.Lerp(r.turning, next.turning, share)
	return r
}

func (h *history) rates() (acceleration geom.Vec3, turnRate float64) {
	was, now := h.ago(step), h.latest()
	if was.at == now.at {
		return geom.Vec3{}, 0
	}
	span := (now.at - was.at).Seconds()
	return now.velocity.Sub(was.velocity).Scale(1 / span), (now.turning - was.turning) / span
}

func (h *history) past(toOwn geom.Quat) (path Trajectory) {
	for i := range path {
		was := h.ago(mover.Time(i+1) * step)
		path[i] = was.pointFrom(h.latest(), toOwn)
	}
	return path
}
