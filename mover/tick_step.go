package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
)

// minStep is the shortest time worth a sub-step, about a microsecond. Velocities that
// are worked out from distances become noise below it.
const minStep = Second / 1_000_000

// attach points the tick at a character, as it is at time now.
func (t *Tick) attach(env *environment, a *actor, now, dt Time) {
	t.environment = env
	t.s, t.set, t.view, t.id, t.input = &a.state, a.set, &a.view, a.id, &a.input
	t.view.Share(t.scratch)
	t.view.Reset(t.world, now+dt)
	t.view.SetOneWay(a.set.oneWay, a.state.up)
	if a.steering != nil {
		t.input, a.steering = a.steering, nil
	}
	t.move = sanitize(t.input.Move).ClampLen(1)
	t.now, t.end, t.dt = now, now+dt, dt.Seconds()
	t.mode, t.next, t.failedMode, t.settings = a.set.modes[a.state.mode], nil, nil, nil
	t.substeps, t.modeChanges, t.rounds = 0, 0, 0
	t.disturbed, t.tiltSet, t.wroteMemory, t.rulesDue, t.excessLift = false, false, false, false, 0
	t.atBeltEnd, t.inMove = false, false
	t.pushing.near, t.pushing.last, t.pushing.pushes = t.world.HasBodies() || t.s.has(flagPhysical), 0, t.pushing.pushes[:0]
	t.events, t.affects = t.events[:0], t.affects[:0]
	t.from, t.blackboard.written, t.mixer.count, t.mixer.override = a.state.position, 0, 0, nil
	t.resetRules()
	t.neighbors.Reset()
	t.invalidateQueries()
}

// begin does what comes before the sub-steps.
func (t *Tick) begin(env *environment, a *actor, now, dt Time) {
	t.attach(env, a, now, dt)
	t.beginAttached(a)
}

func (t *Tick) beginAttached(a *actor) {
	t.disturbed = t.s.has(flagTurned)
	t.s.flags &^= flagLanded | flagJumped | flagTurned
	t.beginVolumes(a)
	t.readButtons()
	t.ageAdditiveMoves()
	for _, advance := range t.set.rates {
		advance(t)
		t.settings = nil
	}
	if t.s.has(flagPhysical) || len(t.blows) > 0 {
		t.beginAmongBodies()
	}
	t.rideBase()
	if t.set.hasBelts {
		t.rideBelt()
	}
	t.resolveOverlaps()
	if len(t.rides.all) > 0 {
		t.giveWay()
	}
	t.resolveCharacterOverlaps()
	if t.s.flags&(flagShaped|flagGrounded) == flagShaped|flagGrounded && t.s.position != t.from { // for rules that read it before the mode looks again
		t.s.floor.Point = t.s.floor.Point.Add(t.s.position.Sub(t.from))
	}
	if t.s.has(flagUnstarted) {
		t.startMode()
		t.applyModeChange()
	}
	for i := range a.commands {
		t.applyCommand(&a.commands[i])
		t.applyModeChange()
	}
	a.commands = a.commands[:0]
}

// run takes sub-steps until the time is spent, and returns true; or until it needs a
// batched proposal, and returns false. [Tick.resume] then goes on from there.
func (t *Tick) run() (done bool) {
	for {
		if t.hasTime() || t.rulesDue {
			t.applyRules() // even with no time left, so that rules see a landing
		}
		if !t.hasTime() {
			t.finish()
			return true
		}
		if t.upcoming != nil {
			t.upcoming.prefetchView()
		}
		t.updateHold()
		t.chooseStep()
		switch {
		case t.mixer.skipsMode():
			t.execute(&Proposal{})
		case t.mode.batched != nil:
			return false
		default:
			p := t.mode.impl.Propose(t)
			t.execute(&p)
		}
	}
}

// stepAlone takes a whole tick of one character. A batched mode is asked about it alone.
func (t *Tick) stepAlone(env *environment, a *actor, now, dt Time) {
	for t.begin(env, a, now, dt); !t.run(); t.resume() {
		t.alone[0] = t.newRequest()
		t.mode.batched.Batcher().ProposeAll(t.alone[:])
	}
}

// startCharacter clears a new character of the level and starts its mode, which may look for a
// floor, so that it can jump in its first tick. It meets no other character: they may be about to move.
func (t *Tick) startCharacter() {
	t.resolveSpawnOverlap()
	t.startMode()
	t.apply(t.mode.onEnter)
	t.applyModeChange()
	t.storeLayers()
	t.cleanMemory()
}

func (t *Tick) hasTime() bool { return t.end-t.now >= minStep }

// chooseStep sets the length of the sub-step and asks the layered moves about it.
func (t *Tick) chooseStep() {
	s := t.Settings()
	t.step = t.end - t.now
	hasMoves := t.moveCount() != 0
	if !t.lastSubstep() {
		if t.dt > s.MaxSimulationTimeStep {
			t.step = min(Seconds(s.MaxSimulationTimeStep), t.step/2)
		}
		if hasMoves {
			t.step = t.untilMoveEnds(t.step)
		}
		if t.s.has(flagJumping) {
			t.step = t.untilJumpHoldEnds(t.step, s)
		}
		if t.step != t.end-t.now {
			t.dt = t.step.Seconds()
		}
	}
	if hasMoves || t.mixer.count != 0 {
		t.proposeMoves()
	}
}

func (t *Tick) lastSubstep() bool {
	return float64(t.substeps+2) > t.Settings().MaxSimulationIterations
}

// maxSubsteps caps a tick in which a mode keeps handing all its time back. The rest
// of the tick is then dropped.
const maxSubsteps = 128

// execute carries out a proposal, which it may change.
func (t *Tick) execute(p *Proposal) {
	if t.mixer.count != 0 {
		*p = t.mixMoves(*p)
	}
	if !collide.InBounds(p.Velocity) || !p.Acceleration.Finite() || !geom.Finite(p.Turn) || !collide.InBounds(p.Spin) {
		t.Fault("", "the proposed movement is not finite, or is absurdly large")
		*p = Proposal{}
	}
	t.executing, t.executingFrom = true, t.s.position
	var outcome Outcome
	before := t.s.velocity
	switch {
	case t.s.has(flagPinned):
		t.s.velocity = geom.Vec3{}
	case len(t.set.oneWay) != 0 || t.set.hasBelts:
		outcome = t.executeOnSurfaces(p)
	default:
		outcome = t.mode.impl.Execute(t, *p)
	}
	if t.executing = false; t.pushing.met.Body|t.pushing.last != 0 {
		t.pushBodies(before, p.Velocity)
	}
	used := t.step
	if outcome.Unused > 0 {
		used -= Time(float64(t.step) * min(outcome.Unused, 1))
	}
	t.now += used
	if used > 0 && (p.Turn != 0 || t.s.has(flagShaped) || !p.Spin.IsZero()) {
		t.turn(p, used.Seconds())
	}
	if t.substeps++; t.substeps == maxSubsteps {
		t.Fault("", "the mode keeps handing its time back")
		t.now = t.end
	}
	if t.dt = 0; t.now != t.end {
		t.dt = (t.end - t.now).Seconds()
	}
	t.invalidateQueries()
	if t.mixer.count != 0 {
		t.updateMoves(p, used)
	}
	if outcome.Next != "" {
		t.preferMode(outcome.Next)
	}
	t.applyModeChange()
}

// finish leaves in the state what the next tick, and other characters, will read.
func (t *Tick) finish() {
	if t.upcoming != nil {
		t.upcoming.prefetchState()
	}
	t.now = t.end
	if t.excessLift > 0 {
		t.undoExcessLift()
	}
	t.finishRules()
	if t.Seated() {
		t.followSeat()
	}
	t.s.moved = t.s.position.Sub(t.from)
	t.storeLayers()
	if t.wroteMemory {
		t.cleanMemory()
	}
}

func (t *Tick) cleanMemory() {
	words := t.s.words()
	broken := t.set.layout[coreWords:t.set.slots.Start].Clean(words[coreWords:])
	for n := range t.moveCount() {
		_, def := t.openMove(n)
		if name := def.layout.Clean(words[t.payload:]); name != "" {
			broken = name
		}
	}
	if broken != "" {
		t.Fault(broken, "it was given a value that is not finite, and is now zero")
	}
}

func (t *Tick) newRequest() *Request {
	t.request = Request{Tick: t, Mode: t.mode.impl}
	return &t.request
}

// resume finishes the sub-step at which the tick was parked.
func (t *Tick) resume() {
	t.rounds++
	if t.request.Fault == "" {
		t.execute(new(t.request.Proposal))
		return
	}
	t.Fault("", t.request.Fault)
	t.failedMode, t.dt = t.mode, (t.end - t.now).Seconds()
	t.preferMode(t.mode.batched.Fallback())
	if t.applyModeChange(); t.mode == t.failedMode {
		t.dt = t.step.Seconds()
		t.execute(&Proposal{}) // there is nowhere to go, so it stands still
	}
}
