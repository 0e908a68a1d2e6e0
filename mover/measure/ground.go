package measure

import "github.com/footwork-go/footwork/mover"

const reasonNoMovement, reasonNoFloor = "does not move", "does not walk"

func (s *suite) canRun() bool { return s.running.speed >= restSpeed }

// recordAcceleration records a speed and the time to reach it.
func (s *suite) recordAcceleration(run accelerationRun, speedKey, timeKey string) {
	s.recordAtLeast(speedKey, run.speed, run.rising)
	if s.recordAtLeast(timeKey, run.time, run.rising); run.speed < restSpeed {
		s.skip(reasonNoMovement, timeKey)
	}
}

func (s *suite) run() {
	s.running = s.standOnLevel().accelerate()
	s.recordAcceleration(s.running, "top_speed", "time_to_top_speed")
	s.Curves["start"] = s.running.curve
}

func (s *suite) gaits() {
	for key, button := range map[string]mover.Buttons{"sprint_speed": mover.Sprint, "walk_speed": mover.Walk} {
		t := s.standOnLevel()
		t.Hold(button, true)
		run := t.accelerate()
		s.recordAtLeast(key, run.speed, run.rising)
	}
}

func (s *suite) stop() {
	if !s.canRun() {
		s.skip(reasonNoMovement, "stop_distance")
		return
	}
	t := s.atTopSpeed(0)
	t.SetInput(mover.Input{})
	curve, stopped := t.plot(trialTimeout, t.speed, func() bool { return t.speed() < restSpeed })
	s.recordAtLeast("stop_distance", t.moved().X, !stopped)
	s.Curves["stop"] = curve
}

func (s *suite) turn() {
	if !s.canRun() {
		s.skip(reasonNoMovement, "turn_distance", "turn_time")
		return
	}
	t := s.atTopSpeed(0)
	t.Move(backward)
	t.Look(180, 0)
	furthest := 0.0
	curve, turned := t.plot(trialTimeout, func() float64 { return t.velocity.X }, func() bool {
		furthest = max(furthest, t.moved().X)
		return -t.velocity.X >= reachedShare*s.running.speed
	})
	seconds := t.elapsed()
	if turned {
		seconds = curve.crossing(-reachedShare * s.running.speed)
	}
	s.recordAtLeast("turn_distance", furthest, t.velocity.X > restSpeed)
	s.recordAtLeast("turn_time", seconds, !turned)
	s.Curves["turn"] = curve
}

func (s *suite) crouch() {
	t := s.standOnLevel()
	t.Hold(mover.Crouch, true)
	t.wait(1)
	if s.crouchMode = t.Mode(); !t.State().Crouched() && t.Pose().HalfHeight >= s.height()/2 {
		s.skip("cannot crouch", "crouch_speed", "crouch_height")
		return
	}
	s.record("crouch_height", 2*t.Pose().HalfHeight)
	run := t.accelerate()
	s.recordAtLeast("crouch_speed", run.speed, run.rising)
}

// slide takes as a slide any mode that crouching leads to at a run but not at rest.
func (s *suite) slide() {
	s.skip("does not slide", "slide_distance", "slide_time")
	for _, gait := range []mover.Buttons{0, mover.Sprint} {
		t := s.atTopSpeed(gait)
		runMode, entry := t.Mode(), Point{0, t.speed()}
		sliding := func() bool { return t.Mode() != runMode && t.Mode() != s.crouchMode && t.Grounded() }
		t.Hold(mover.Crouch, true)
		if !t.until(0.25, sliding) {
			continue
		}
		distance, seconds := 0.0, 0.0
		curve, ended := t.plot(trialTimeout, t.speed, func() bool {
			if sliding() {
				distance, seconds = t.moved().X, t.elapsed()
			}
			return !sliding()
		})
		s.recordAtLeast("slide_distance", distance, !ended)
		s.recordAtLeast("slide_time", seconds, !ended)
		s.Curves["slide"] = append(Curve{entry}, curve[:len(curve)-1]...) // the last tick is of the next mode
		return
	}
}
