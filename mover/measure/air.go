package measure

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// jumpRun is one jump on level ground.
type jumpRun struct {
	height, length, time float64
	timeToApex           float64
	left, landed         bool
	arc                  Curve
}

// jump presses jump, calls inAir once the character has left the ground, and follows it
// until it lands.
func (t *trial) jump(inAir func()) (j jumpRun) {
	const windUp = 0.5 // seconds that a jump may take to begin
	t.Hold(mover.Jump, true)
	for waited := 0.0; !j.left && waited < windUp; waited += t.suite.dt.Seconds() {
		t.resetOrigin()
		t.tick()
		_, peaked := t.event(mover.EventApex) // a whole jump may fit in one long tick
		j.left = peaked || !t.Grounded() && t.moved().Z > 0
	}
	if !j.left {
		return j
	}
	inAir()
	follow := func() bool {
		j.arc = append(j.arc, Point{t.moved().X, t.moved().Z})
		if height, early := t.peak(); height > j.height {
			j.height, j.timeToApex = height, t.elapsed()-early
		}
		return t.hasLanded()
	}
	j.arc = Curve{{}}
	j.landed = follow() || t.until(trialTimeout, follow)
	j.length, j.time = t.moved().X, t.elapsed()
	if share, known := t.landing(); known {
		j.length = t.before.Feet().X - t.from.X + geom.Mul(t.before.Velocity().X, share)
		j.time -= t.suite.dt.Seconds() - share
	}
	return j
}

// peak returns the greatest height of the feet in the latest tick, and how long before its end that was.
func (t *trial) peak() (height, early float64) {
	apex, peaked := t.event(mover.EventApex)
	if !peaked {
		return t.moved().Z, 0
	}
	dt, rise := t.suite.dt.Seconds(), apex.Point.Z-t.before.Position().Z
	if speed := t.before.Velocity().Z; speed > 0 { // it slows evenly, so its mean speed is half of this
		early = dt - geom.Clamp(2*rise/speed, 0, dt)
	}
	return apex.Point.Z - t.State().HalfHeight() - t.from.Z, early
}

// landing returns the seconds into the latest tick at which a fall ended.
func (t *trial) landing() (seconds float64, known bool) {
	landed, ok := t.event(mover.EventLanded)
	speed := -t.before.Velocity().Z
	if !ok || speed <= 0 {
		return 0, false
	}
	return geom.Clamp(2*(t.before.Feet().Z-landed.Point.Z)/(speed+max(landed.Value, 0)), 0, t.suite.dt.Seconds()), true
}

func (s *suite) jump() {
	keys := []string{"jump_height", "tap_jump_height", "jump_length", "time_to_apex", "air_time", "air_steering"}
	t := s.standOnLevel()
	stands, standing := t.Grounded(), t.jump(func() {})
	if !standing.left {
		s.skip("cannot jump", keys...)
		return
	} else if !stands && !standing.landed { // the button only makes it rise
		s.skip(reasonNoFloor, keys...)
		return
	}
	s.recordAtLeast("jump_height", standing.height, !standing.landed)
	s.recordAtLeast("time_to_apex", standing.timeToApex, !standing.landed && standing.timeToApex >= standing.time)
	s.recordAtLeast("air_time", standing.time, !standing.landed)

	t = s.standOnLevel()
	tapped := t.jump(func() { t.Hold(mover.Jump, false) })
	s.recordAtLeast("tap_jump_height", tapped.height, !tapped.landed)

	t = s.standOnLevel()
	steered := t.jump(func() { t.Move(forward) })
	s.recordAtLeast("air_steering", steered.length, !steered.landed)

	running := s.atTopSpeed(0).jump(func() {})
	if !running.left {
		s.skip("not at a run", "jump_length")
		return
	}
	s.recordAtLeast("jump_length", running.length, !running.landed)
	s.jumpLength, s.Curves["jump"] = running.length, running.arc
}

// swim takes as swimming any mode that a character is in under water but not in the air.
func (s *suite) swim() {
	const sinkIn = 0.25 // seconds
	water := world.Region{Box: geom.Box{Min: geom.V(-worldExtent, -worldExtent, -worldExtent), Max: geom.V(worldExtent, worldExtent, worldExtent)}, Water: true}
	dry, t := s.spawn(""), s.spawn("", world.Piece{Region: &water})
	dry.wait(sinkIn)
	if t.wait(sinkIn); t.Mode() == dry.Mode() {
		s.skip("does not swim", "swim_speed", "time_to_swim_speed")
		return
	}
	t.SetVelocity([3]float64{}) // what it gained before it noticed the water
	t.tick()
	run := t.accelerate()
	s.recordAcceleration(run, "swim_speed", "time_to_swim_speed")
	s.Curves["swim"] = run.curve
}

func (s *suite) fly() {
	const flying = "flying"
	if !slices.Contains(s.set.Modes(), flying) {
		s.skip("no flying mode", "fly_speed", "time_to_fly_speed")
		return
	}
	t := s.spawn(flying)
	run := t.accelerate()
	if s.recordAcceleration(run, "fly_speed", "time_to_fly_speed"); t.Mode() != flying {
		s.skip("does not stay up", "fly_speed", "time_to_fly_speed")
	}
}
