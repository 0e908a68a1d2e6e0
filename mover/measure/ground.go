package measure

import "github.com/footwork-go/footwork/mover"

const cannotRun = "does not move"

func (l *lab) canRun() bool { return l.running.speed >= still }

// noteSpurt notes a speed and the time to reach it.
func (l *lab) noteSpurt(s spurt, speedKey, timeKey string) {
	l.noteAtLeast(speedKey, s.speed, s.rising)
	if l.noteAtLeast(timeKey, s.time, s.rising); s.speed < still {
		l.miss(cannotRun, timeKey)
	}
}

func (l *lab) run() {
	l.running = l.standOnLevel().spurt()
	l.noteSpurt(l.running, "top_speed", "time_to_top_speed")
	l.Curves["start"] = l.running.curve
}

func (l *lab) gaits() {
	for key, button := range map[string]mover.Buttons{"sprint_speed": mover.Sprint, "walk_speed": mover.Walk} {
		t := l.standOnLevel()
		t.Hold(button, true)
		s := t.spurt()
		l.noteAtLeast(key, s.speed, s.rising)
	}
}

func (l *lab) stop() {
	if !l.canRun() {
		l.miss(cannotRun, "stop_distance")
		return
	}
	t := l.atTopSpeed(0)
	t.SetInput(mover.Input{})
	curve, stopped := t.plot(patience, t.speed, func() bool { return t.speed() < still })
	l.noteAtLeast("stop_distance", t.moved().X, !stopped)
	l.Curves["stop"] = curve
}

func (l *lab) turn() {
	if !l.canRun() {
		l.miss(cannotRun, "turn_distance", "turn_time")
		return
	}
	t := l.atTopSpeed(0)
	t.Move(backward)
	t.Look(180, 0)
	furthest := 0.0
	curve, turned := t.plot(patience, func() float64 { return t.velocity.X }, func() bool {
		furthest = max(furthest, t.moved().X)
		return -t.velocity.X >= nearly*l.running.speed
	})
	l.noteAtLeast("turn_distance", furthest, t.velocity.X > still)
	l.noteAtLeast("turn_time", t.elapsed(), !turned)
	l.Curves["turn"] = curve
}

func (l *lab) crouch() {
	t := l.standOnLevel()
	t.Hold(mover.Crouch, true)
	t.wait(1)
	if l.crouchMode = t.Mode(); !t.State().Crouched() && t.Pose().HalfHeight >= l.height()/2 {
		l.miss("cannot crouch", "crouch_speed", "crouch_height")
		return
	}
	l.note("crouch_height", 2*t.Pose().HalfHeight)
	s := t.spurt()
	l.noteAtLeast("crouch_speed", s.speed, s.rising)
}

// slide takes as a slide any mode that crouching leads to at a run but not at rest.
func (l *lab) slide() {
	l.miss("does not slide", "slide_distance", "slide_time")
	for _, gait := range []mover.Buttons{0, mover.Sprint} {
		t := l.atTopSpeed(gait)
		runMode, entry := t.Mode(), Point{0, t.speed()}
		sliding := func() bool { return t.Mode() != runMode && t.Mode() != l.crouchMode && t.Grounded() }
		t.Hold(mover.Crouch, true)
		if !t.until(0.25, sliding) {
			continue
		}
		distance, seconds := 0.0, 0.0
		curve, ended := t.plot(patience, t.speed, func() bool {
			if sliding() {
				distance, seconds = t.moved().X, t.elapsed()
			}
			return !sliding()
		})
		l.noteAtLeast("slide_distance", distance, !ended)
		l.noteAtLeast("slide_time", seconds, !ended)
		l.Curves["slide"] = append(Curve{entry}, curve[:len(curve)-1]...) // the last tick is of the next mode
		return
	}
}
