package animation

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Forecast is what a character is about to do. A figure is below zero if there is none within three seconds.
type Forecast struct {
	// Future is where it will be if its input holds, the soonest first.
	Future Trajectory
	// TimeToLand is in seconds, and zero on the ground.
	TimeToLand float64
	// StopDistance is how far it would go before it stands, in cm, if the stick were let go now.
	StopDistance float64
}

const (
	ticksInStep = 3
	tick        = step / ticksInStep
	shortRun    = len(Trajectory{}) * ticksInStep
	longRun     = 3 * shortRun
	standing    = 1 // cm/s
)

// Predict runs the real tick ahead, with collision, on a copy. Call it before the liaison's next update.
func (d *Data) Predict() (f Forecast) {
	t, who := d.tracker, d.drawn.Character
	f.TimeToLand, f.StopDistance = -1, -1
	start := t.recordOf(who.Set, &who.State)
	landed := func(s mover.Sample) bool { return s.State.Grounded() }
	run, at := t.runUntil(&who, landed)
	if len(run) == 0 {
		return f
	}
	toOwn, r := geom.QuatFromMGL(d.drawn.Pose.Rotation).Inverse(), start
	for i := range shortRun {
		if r = t.follow(&r, who.Set, &run[i]); (i+1)%ticksInStep == 0 {
			f.Future[i/ticksInStep] = r.pointFrom(&start, toOwn)
		}
	}
	if d.Grounded {
		f.TimeToLand = 0
	} else if at >= 0 {
		f.TimeToLand = landingTime(&who.State, run, at)
	}
	who.Input.Move = geom.Vec3{}
	if run, at = t.runUntil(&who, func(s mover.Sample) bool {
		return s.State.Velocity().Len() < standing && (s.State.Grounded() || s.State.Velocity().IsZero())
	}); at >= 0 {
		r = start
		for i := range at + 1 {
			r = t.follow(&r, who.Set, &run[i])
		}
		f.StopDistance = r.travel.Flatten(r.up).Len()
	}
	return f
}

func (t *Tracker) recordOf(set *mover.Set, s *mover.State) record {
	return record{moment: momentOf(t.sim, set, s, set.BaseOf(s), t.sim.Now())}
}

func (t *Tracker) follow(r *record, set *mover.Set, s *mover.Sample) record {
	return r.then(s.Ahead, t.recordOf(set, &s.State).moment)
}

// runUntil predicts a short run, and a long one if need be. It returns the first sample that passes a test, or -1.
func (t *Tracker) runUntil(who *mover.Character, done func(mover.Sample) bool) (run []mover.Sample, at int) {
	if t.samples == nil {
		t.samples = make([]mover.Sample, longRun)
	}
	for _, ticks := range [...]int{shortRun, longRun} {
		if run = t.samples[:ticks]; t.sim.Predict(who, tick, run) != nil {
			return nil, -1
		}
		if at = slices.IndexFunc(run, done); at >= 0 {
			break
		}
	}
	return run, at
}

// landingTime finds the moment within the tick in which it lands, from the height that it had left to fall.
func landingTime(start *mover.State, run []mover.Sample, at int) float64 {
	before := start
	if at > 0 {
		before = &run[at-1].State
	}
	drop, speed := before.Feet().Sub(run[at].State.Feet()).Dot(before.Up()), -before.Velocity().Dot(before.Up())
	if speed <= 0 {
		return run[at].Ahead.Seconds()
	}
	return (run[at].Ahead - tick).Seconds() + geom.Clamp(drop/speed, 0, tick.Seconds())
}
