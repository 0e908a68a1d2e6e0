package measure

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// leap is one jump on level ground.
type leap struct {
	height, length, time float64
	left, landed         bool
	arc                  Curve
}

// leap presses jump, calls inAir once the character has left the ground, and follows it
// until it lands.
func (t *trial) leap(inAir func()) (j leap) {
	const windUp = 0.5 // seconds that a jump may take to begin
	t.Hold(mover.Jump, true)
	for waited := 0.0; !j.left && waited < windUp; waited += t.lab.dt.Seconds() {
		t.startWatch()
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
		j.height = max(j.height, t.moved().Z)
		if apex, ok := t.event(mover.EventApex); ok { // it falls between two ticks
			j.height = max(j.height, apex.Point.Z-t.Pose().HalfHeight-t.from.Z)
		}
		_, landed := t.event(mover.EventLanded) // a held button may have jumped again already
		return landed || t.Grounded()
	}
	j.arc = Curve{{}}
	j.landed = follow() || t.until(patience, follow)
	j.length, j.time = t.moved().X, t.elapsed()
	return j
}

func (l *lab) jump() {
	standing := l.standOnLevel().leap(func() {})
	if !standing.left {
		l.miss("cannot jump", "jump_height", "tap_jump_height", "jump_length", "air_time", "air_steering")
		return
	}
	l.noteAtLeast("jump_height", standing.height, !standing.landed)
	l.noteAtLeast("air_time", standing.time, !standing.landed)

	t := l.standOnLevel()
	tapped := t.leap(func() { t.Hold(mover.Jump, false) })
	l.noteAtLeast("tap_jump_height", tapped.height, !tapped.landed)

	t = l.standOnLevel()
	steered := t.leap(func() { t.Move(forward) })
	l.noteAtLeast("air_steering", steered.length, !steered.landed)

	running := l.atTopSpeed(0).leap(func() {})
	if !running.left {
		l.miss("not at a run", "jump_length")
		return
	}
	l.noteAtLeast("jump_length", running.length, !running.landed)
	l.jumpLength, l.Curves["jump"] = running.length, running.arc
}

// swim takes as swimming any mode that a character is in under water but not in the air.
func (l *lab) swim() {
	const sinkIn = 0.25 // seconds
	sea := world.Region{Box: geom.Box{Min: geom.V(-far, -far, -far), Max: geom.V(far, far, far)}, Water: true}
	dry, t := l.spawn(""), l.spawn("", world.Piece{Region: &sea})
	dry.wait(sinkIn)
	if t.wait(sinkIn); t.Mode() == dry.Mode() {
		l.miss("does not swim", "swim_speed", "time_to_swim_speed")
		return
	}
	t.SetVelocity([3]float64{}) // what it gained before it noticed the water
	t.tick()
	s := t.spurt()
	l.noteSpurt(s, "swim_speed", "time_to_swim_speed")
	l.Curves["swim"] = s.curve
}

func (l *lab) fly() {
	const flying = "flying"
	if !slices.Contains(l.set.Modes(), flying) {
		l.miss("no flying mode", "fly_speed", "time_to_fly_speed")
		return
	}
	t := l.spawn(flying)
	s := t.spurt()
	if l.noteSpurt(s, "fly_speed", "time_to_fly_speed"); t.Mode() != flying {
		l.miss("does not stay up", "fly_speed", "time_to_fly_speed")
	}
}
