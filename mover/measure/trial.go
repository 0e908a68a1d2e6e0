package measure

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// worldExtent, in cm, is how far floors and water reach: as far as the fastest set runs in a
	// trial.
	worldExtent = 3e7
	// floorGap, in cm, is where a walker rests above the floor.
	floorGap = 2.15
	// trialTimeout, in seconds, is how long a trial waits for something to end.
	trialTimeout = 20.0
	// restSpeed, in cm/s, is the speed under which a character counts as at rest.
	restSpeed = 0.01
	// reachedShare is the share of a speed at which it counts as reached, since a smoothed one
	// only ever approaches it.
	reachedShare = 0.99
)

var forward, backward = mgl64.Vec3{1, 0, 0}, mgl64.Vec3{-1, 0, 0}

// trial is one character on its own level.
type trial struct {
	*mover.Component
	suite *suite
	sim   *mover.Sim

	began    mover.Time
	from     geom.Vec3   // the feet, when the origin was reset
	velocity geom.Vec3   // of the feet, over the latest tick
	before   mover.State // that tick
}

func slab(fromX, toX, top float64) world.Piece {
	return world.Piece{Mesh: world.BoxMesh(geom.Box{Min: geom.V(fromX, -1e5, -1e4), Max: geom.V(toX, 1e5, top)})}
}

// spawn puts the character with its feet just above the origin.
func (s *suite) spawn(mode mover.ModeName, pieces ...world.Piece) *trial {
	w, err := world.New(pieces...)
	if err != nil {
		s.err, w = cmp.Or(s.err, err), new(world.World)
	}
	t := &trial{suite: s, sim: mover.NewSim(w, mover.Options{})}
	at := mgl64.Vec3{0, 0, geom.Mul(s.height(), 0.5) + floorGap}
	t.Component, _ = t.sim.Join(s.set, mover.Spawn{Position: at, Mode: mode}) // the place is finite, and callers have checked the mode
	t.resetOrigin()
	return t
}

func (s *suite) height() float64 { return 2 * s.set.Shape().Half.Z }

// size is the length, in cm, by which obstacles are made and spaced. A small shape may take steps
// many times its own height.
func (s *suite) size() float64 {
	const least = 100
	if half := s.set.Shape().Half; s.set.Shaped() {
		return max(2*half.X, 2*half.Y, 2*half.Z, least)
	}
	return s.height()
}

// stand spawns the character, and lets it come to rest.
func (s *suite) stand(pieces ...world.Piece) *trial {
	t := s.spawn("", pieces...)
	t.until(2, func() bool { return t.velocity.Len() < restSpeed })
	t.resetOrigin()
	return t
}

func (s *suite) standOnLevel() *trial { return s.stand(slab(-worldExtent, worldExtent, 0)) }

// atTopSpeed returns a character that has run as long as it takes, with buttons held.
func (s *suite) atTopSpeed(buttons mover.Buttons) *trial {
	t := s.standOnLevel()
	t.Hold(buttons, true)
	t.Move(forward)
	t.wait(s.runUp())
	t.resetOrigin()
	return t
}

// runUp is the seconds after which the running speed has settled.
func (s *suite) runUp() float64 { return 2*s.running.wholeTime + 0.25 }

func (t *trial) resetOrigin() { t.began, t.from = t.sim.Now(), t.State().Feet() }

// elapsed and moved are counted from the latest resetOrigin.
func (t *trial) elapsed() float64 { return (t.sim.Now() - t.began).Seconds() }
func (t *trial) moved() geom.Vec3 { return t.State().Feet().Sub(t.from) }

func (t *trial) speed() float64 { return geom.V(t.velocity.X, t.velocity.Y, 0).Len() }

func (t *trial) tick() {
	t.before = *t.State()
	t.suite.err = cmp.Or(t.suite.err, t.sim.Advance(t.suite.dt))
	t.velocity = t.State().Feet().Sub(t.before.Feet()).Scale(1 / t.suite.dt.Seconds())
	for _, e := range t.Events() {
		if e.Kind != mover.EventFault {
			continue
		}
		if fault := e.Name + ": warning: " + e.Detail; !slices.Contains(t.suite.Faults, fault) {
			t.suite.Faults = append(t.suite.Faults, fault)
		}
	}
}

// until steps at least once, and until done or for that many seconds. It reports done.
func (t *trial) until(seconds float64, done func() bool) bool {
	for end := t.sim.Now() + mover.Seconds(seconds); ; {
		if t.tick(); done() {
			return true
		}
		if t.sim.Now() >= end {
			return false
		}
	}
}

func (t *trial) wait(seconds float64) { t.until(seconds, func() bool { return false }) }

// plot is until, and records a value over time, the present one first.
func (t *trial) plot(seconds float64, value func() float64, done func() bool) (Curve, bool) {
	curve := Curve{{t.elapsed(), value()}}
	ended := t.until(seconds, func() bool {
		curve = append(curve, Point{t.elapsed(), value()})
		return done()
	})
	return curve, ended
}

func (t *trial) event(kind mover.EventKind) (mover.Event, bool) {
	for _, e := range t.Events() {
		if e.Kind == kind {
			return e, true
		}
	}
	return mover.Event{}, false
}

func (t *trial) hasLanded() bool {
	_, landed := t.event(mover.EventLanded) // a held button may have jumped again already
	return landed || t.Grounded()
}

// crossing returns when a speed passed a value, on its way between the curve's last two points.
// A top speed may have cut the last tick's gain short, so it goes by the tick before if that gained more.
func (c Curve) crossing(value float64) float64 {
	from, to := c[len(c)-2], c[len(c)-1]
	gain := to.Y - from.Y
	if gain == 0 {
		return to.X
	}
	if earlier := from.Y - c[max(len(c)-3, 0)].Y; earlier/gain > 1 {
		gain = earlier
	}
	return from.X + geom.Mul(to.X-from.X, geom.Clamp((value-from.Y)/gain, 0, 1))
}

// accelerationRun is a run from rest under full input.
type accelerationRun struct {
	speed, time float64 // the most that it reached, and when it nearly had
	wholeTime   float64 // the end of the tick in which it did
	rising      bool    // it was still gaining speed at the end
	curve       Curve
}

func (t *trial) accelerate() (run accelerationRun) {
	const steadyFor = 1.0 // seconds with no gain
	t.resetOrigin()
	t.Move(forward)
	gainedAt := 0.0
	curve, steady := t.plot(trialTimeout, t.speed, func() bool {
		if t.speed() > run.speed+restSpeed/10 {
			gainedAt = t.elapsed()
		}
		run.speed = max(run.speed, t.speed())
		return t.elapsed()-gainedAt >= steadyFor
	})
	reached := slices.IndexFunc(curve[1:], func(p Point) bool { return p.Y >= reachedShare*run.speed }) + 1
	run.time, run.curve = curve[:reached+1].crossing(reachedShare*run.speed), curve
	run.wholeTime = curve[reached].X
	run.rising = !steady && run.time > trialTimeout*3/4
	return run
}
