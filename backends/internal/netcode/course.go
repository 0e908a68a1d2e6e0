package netcode

import (
	"math"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Leg is a stretch of steady motion of a piece that the game poses. It lasts until the next.
type Leg struct {
	From       int64     // its first tick
	Pose       geom.Pose // at the end of that tick
	Step, Turn geom.Vec3 // in each tick after it; the turn is an axis, as long as its degrees
}

// At returns the pose at the end of a tick, to the same bit on every machine.
func (l *Leg) At(tick int64) geom.Pose {
	pose, ticks := l.Pose, float64(tick-l.From)
	if ticks != 0 && !l.Step.IsZero() {
		pose.Position = pose.Position.AddScaled(l.Step, ticks)
	}
	if ticks != 0 && !l.Turn.IsZero() {
		pose.Rotation = geom.AxisAngle(l.Turn.Unit(), geom.Mul(l.Turn.Len(), ticks)).Mul(pose.Rotation)
	}
	return pose
}

// Moves reports whether the piece moves on.
func (l *Leg) Moves() bool { return !l.Step.IsZero() || !l.Turn.IsZero() }

// Course is how a posed piece moves. It replaces what a client knew from its first leg on.
type Course struct {
	ID   world.BodyID
	Legs []Leg // in order
}

// MaxLegs is how many a course holds.
const MaxLegs = 512

const legNumbers = 13

func (l *Leg) numbers() [legNumbers]*float64 {
	p, q := &l.Pose.Position, &l.Pose.Rotation
	return [...]*float64{&p.X, &p.Y, &p.Z, &q.X, &q.Y, &q.Z, &q.W, &l.Step.X, &l.Step.Y, &l.Step.Z, &l.Turn.X, &l.Turn.Y, &l.Turn.Z}
}

func (l *Leg) words() (words [legNumbers]uint64) {
	for i, x := range l.numbers() {
		words[i] = math.Float64bits(*x)
	}
	return words
}

// write encodes each leg as it differs from the one before.
func (c *Course) write(w *wire.Writer, tick int64) {
	w.Uint(uint64(c.ID))
	w.Count(len(c.Legs))
	last := &Leg{From: tick, Pose: geom.Pose{Rotation: geom.Identity()}}
	for i := range c.Legs {
		words, base := c.Legs[i].words(), last.words()
		w.Int(c.Legs[i].From - last.From)
		w.Delta(words[:], base[:])
		last = &c.Legs[i]
	}
}

// Size returns about how many bytes the course takes.
func (c *Course) Size(scratch *wire.Writer) int {
	scratch.Reset()
	c.write(scratch, c.Legs[0].From)
	return len(scratch.Bytes) + 1
}

func (c *Course) read(r *wire.Reader, tick int64) {
	c.ID, c.Legs = world.BodyID(r.Uint()), c.Legs[:0]
	leg := Leg{From: tick, Pose: geom.Pose{Rotation: geom.Identity()}}
	for range r.Items {
		words, later := leg.words(), r.Within(MaxTime)
		r.Delta(words[:])
		for i, x := range leg.numbers() {
			*x = math.Float64frombits(words[i])
			r.Require(geom.Finite(*x))
		}
		leg.From += later
		r.Require((later > 0 || len(c.Legs) == 0) && leg.From < 4*MaxTime && len(c.Legs) < MaxLegs)
		c.Legs = append(c.Legs, leg)
	}
	r.Require(len(c.Legs) > 0)
}

func readCourses(r *wire.Reader, tick int64, into []Course) []Course {
	into = into[:0]
	for range r.Items {
		if len(into) == cap(into) {
			into = append(into, Course{})
		} else {
			into = into[:len(into)+1]
		}
		into[len(into)-1].read(r, tick)
	}
	return into
}
