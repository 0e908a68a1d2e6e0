package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

const (
	// maxManeuverTime, in seconds, is how long the crossing of a link may take, and maxLeapTime that of a jump or a drop.
	maxManeuverTime, maxLeapTime = 60.0, 6.0
	// stallTime is the seconds in which a maneuver must cover stallDistance, in cm.
	stallTime, stallDistance = 0.3, 5.0
	// overrun, in cm, is how far past its takeoff a character may still be on the ground, and how far below its target in the air.
	overrun = 300.0
)

// A style is a way to use buttons in a maneuver.
type style struct {
	jumps int           // the first on the ground, and each other at the top of the last
	hold  mover.Buttons // throughout
	tap   mover.Buttons // at the top of the last jump
}

// A maneuver is a run along a line, and what is done at its end. It becomes input by the same
// steps in a trial as in play.
type maneuver struct {
	style
	takeoff geom.Vec3 // at the feet
	heading vec2.Vec
	lead    float64   // cm before the takeoff at which it jumps
	target  geom.Vec3 // it has failed once it falls well below
	aimed   bool      // in the air it steers to land on the target, and otherwise keeps its heading
	walksOn bool      // on the ground it goes on until it is at the target
}

// A performance is a maneuver under way.
type performance struct {
	maneuver
	active bool
	link   *link

	elapsed, landedFor, movedAt float64 // seconds
	movedTo                     geom.Vec3
	jumped                      int
	airborne, fromWater         bool
	mode                        mover.ModeName // that it has been through, other than falling
	held                        mover.Buttons
	yaw, pitch                  float64 // of the look before it
}

type outcome int

const (
	underWay outcome = iota
	landed
	failed
)

// step returns the input for the next dt seconds. With a mesh, it lands only on that.
func (p *performance) step(s *mover.State, mode mover.ModeName, mesh *Mesh, dt float64) (mover.Input, outcome) {
	feet, swims := s.Feet(), mode == mover.Swimming
	if p.elapsed == 0 {
		p.fromWater = swims
	}
	if p.elapsed == 0 || feet.Distance(p.movedTo) > stallDistance {
		p.movedTo, p.movedAt = feet, p.elapsed
	}
	p.elapsed += dt
	in := mover.Input{Yaw: geom.Atan2(p.heading.Y, p.heading.X), Buttons: p.hold}
	past := vec2.Of(feet.Sub(p.takeoff)).Dot(p.heading)
	atTarget := feet.Distance(p.target) < s.Radius()
	switch {
	case p.elapsed > maxManeuverTime || p.elapsed > maxLeapTime && p.aimed && !p.walksOn || p.elapsed-p.movedAt > stallTime+2*dt || feet.Z < min(p.target.Z, p.takeoff.Z)-overrun:
		return in, failed
	case swims && p.fromWater:
		const lookUp = 45 // degrees, to climb out
		in.Move, in.Pitch, p.airborne = p.heading.At(0.5).Unit(), lookUp, true
	case swims || p.walksOn && atTarget && s.Grounded():
		return in, landed
	case !s.Grounded():
		if p.airborne, p.landedFor = true, 0; mode != mover.Falling {
			p.mode = mode
		}
		p.fly(s, &in)
	case p.walksOn && (p.airborne || p.jumps == 0):
		in.Move = vec2.Of(p.target.Sub(feet)).Unit().At(0)
	case p.airborne:
		const patience = 0.5 // seconds in which to get from the very edge onto the mesh
		if _, found := mesh.Nearest(feet, waypointRadius, s.Radius()); found || len(mesh.faces) == 0 {
			return in, landed
		}
		if p.landedFor += dt; p.landedFor > patience {
			return in, failed
		}
		if in.Move = p.heading.At(0); p.aimed {
			in.Move = vec2.Of(p.target.Sub(feet)).Unit().At(0)
		}
	case past > overrun:
		return in, failed
	default:
		p.runUp(s, &in, past, dt)
	}
	p.held = in.Buttons
	return in, underWay
}

func (p *performance) runUp(s *mover.State, in *mover.Input, past, dt float64) {
	const lookAhead = 100 // cm along the line
	in.Move = vec2.Of(p.takeoff.Sub(s.Feet())).Add(p.heading.Scale(past + lookAhead)).Unit().At(0)
	due := past+geom.Mul(vec2.Of(s.Velocity()).Dot(p.heading), dt) >= -p.lead || p.elapsed-p.movedAt > stallTime/2+dt && past > -p.lead-s.Radius()
	if p.jumps > 0 && (due || p.jumped > 0) {
		in.Buttons, p.jumped = in.Buttons|mover.Jump, 1
	}
}

func (p *performance) fly(s *mover.State, in *mover.Input) {
	v := s.Velocity()
	switch {
	case v.Z > 0:
		in.Buttons |= p.held & mover.Jump
	case p.jumped < p.jumps && p.held&mover.Jump == 0:
		in.Buttons |= mover.Jump
		p.jumped++
	case p.jumped == p.jumps:
		in.Buttons, p.tap = in.Buttons|p.tap, 0
	}
	if in.Move = p.heading.At(0); !p.aimed {
		return
	}
	offset, gravity := p.target.Sub(s.Feet()), s.Gravity().Len()
	in.Move = vec2.Of(offset).Unit().At(0)
	if square := geom.Mul(v.Z, v.Z) - geom.Mul(2*gravity, offset.Z); square > 0 && gravity > 0 && p.jumped >= p.jumps && p.tap == 0 {
		const fullStick = 50 // cm/s too slow or too fast
		if seconds := (v.Z + math.Sqrt(square)) / gravity; seconds > 0 {
			in.Move = vec2.Of(offset).Scale(1 / seconds).Sub(vec2.Of(v)).Scale(1.0 / fullStick).At(0).ClampLen(1)
		}
	}
}

// A pace is how a crowd is steered.
type pace struct {
	tick  mover.Time
	ticks int // from one steer to the next
}

var usualPace = pace{mover.Second / 60, 1}

// A trial runs maneuvers on a copy of a character.
type trial struct {
	still *stillWorld
	mesh  *Mesh
	pace  pace
	watch func(*mover.State) // may be nil

	who    *mover.Component
	frame  mover.Frame
	ticks  int      // that it has simulated
	bounds geom.Box // of where it has been
}

func (t *trial) start(who mover.Character, others ...mover.Character) {
	sim, all := t.still.sim, append([]mover.Character{who}, others...)
	slices.SortFunc(all, func(a, b mover.Character) int { return cmp.Compare(a.ID, b.ID) })
	_ = sim.Restore(&mover.Snapshot{Time: sim.Now(), Characters: all}) // a Sim made the states
	t.who = sim.Character(who.ID)
}

func (t *trial) advance(in mover.Input) {
	for range t.pace.ticks {
		t.frame = mover.Frame{DT: t.pace.tick, Inputs: append(t.frame.Inputs[:0], mover.CharacterInput{ID: t.who.ID(), Input: in})}
		_ = t.still.sim.Step(&t.frame) // it asks for nothing that can be refused
	}
	t.ticks += t.pace.ticks
	if t.bounds = t.bounds.Union(geom.BoundsOf(t.who.State().Position())); t.watch != nil {
		t.watch(t.who.State())
	}
}

// run returns where a maneuver lands, if the character can stop there, and the unusual mode that it went through.
func (t *trial) run(m maneuver) (end Spot, through mover.ModeName, ok bool) {
	const maxBraking, restSpeed = 1.0, 30 // seconds, cm/s
	p, s, dt := performance{maneuver: m}, t.who.State(), (t.pace.tick * mover.Time(t.pace.ticks)).Seconds()
	for {
		in, result := p.step(s, t.who.Mode(), t.mesh, dt)
		if result == failed {
			return end, "", false
		} else if result == landed {
			break
		}
		t.advance(in)
	}
	if t.who.Mode() == mover.Swimming {
		end, ok = t.mesh.under(s.Position(), 2*s.Radius())
		return end, p.mode, ok
	}
	end, ok = t.mesh.Nearest(s.Feet(), s.Radius(), s.Radius())
	onward := vec2.Of(s.Velocity()).Unit()
	for braked := 0.0; ok && braked < maxBraking && vec2.Of(s.Velocity()).Dot(onward) > restSpeed; braked += dt {
		t.advance(mover.Input{Move: onward.Scale(-1).At(0), Yaw: t.who.LastInput().Yaw})
		ok = s.Grounded() || t.who.Mode() == mover.Swimming
	}
	if !ok {
		end = Spot{}
	}
	return end, p.mode, ok
}
