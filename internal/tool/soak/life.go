package soak

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// life is one bot's run. It has a Sim to itself, from time zero, so a scenario can repeat it exactly.
type life struct {
	*soak
	dice  *rand.Rand
	spawn mover.Spawn

	inputs  []mover.Input
	turns   []turn
	stood   []stand
	drops   []drop
	finding *Finding
	err     error
}

// turn is a tick at which the input changed, and how a scenario would begin there.
type turn struct {
	tick  int
	spawn mover.Spawn
}

// stand is a place where a bot stood on a still floor.
type stand struct {
	tick     int
	position geom.Vec3
}

func (l *life) live() {
	w, err := l.watch(l.spawn)
	if l.err = err; err != nil {
		return
	}
	var input mover.Input
	l.inputs = make([]mover.Input, 0, l.ticksIn(lifeSeconds))
	for next := 0; len(l.inputs) < cap(l.inputs) && l.finding == nil && l.err == nil; {
		if len(l.inputs) == next {
			input, next = l.choose(input), next+l.ticksIn(0.15+2*l.dice.Float64()*l.dice.Float64())
			l.turns = append(l.turns, turn{len(l.inputs), spawnOf(w.bot)})
		}
		l.inputs = append(l.inputs, input)
		if l.finding, l.err = w.tick(input); l.finding == nil {
			l.note(w.bot)
		}
	}
}

// choose picks the next input. Bots often keep near their heading, since faults hide in corners that are leant into.
func (l *life) choose(last mover.Input) mover.Input {
	in := mover.Input{Yaw: float64(l.dice.IntN(360))}
	switch l.dice.IntN(8) {
	case 0:
		in.Yaw = float64(45 * l.dice.IntN(8))
	case 1, 2, 3:
		in.Yaw = math.Mod(last.Yaw+float64(l.dice.IntN(61)+330), 360)
	}
	const grain = 1000 // short numbers make a scenario readable
	sin, cos := geom.SinCos(in.Yaw)
	push := grain * [...]float64{0, 0.25, 1, 1, 1, 1, 1, 1, 1, 1}[l.dice.IntN(10)]
	in.Move = geom.V(float64(int(cos*push))/grain, float64(int(sin*push))/grain, 0)
	for i := range l.Set.Buttons() {
		if button := mover.Buttons(1) << i; l.dice.IntN(12) == 0 || button == mover.Jump && l.dice.IntN(4) == 0 {
			in.Buttons |= button
		}
	}
	return in
}

// note keeps the places where the bot has stood, a cell apart, and the drops between them.
func (l *life) note(bot *mover.Component) {
	s := bot.State()
	if !s.Grounded() || s.Crouched() || l.World.Moves(s.Floor().Body) {
		return
	}
	here := stand{len(l.inputs), s.Position()}
	if len(l.stood) > 0 {
		last := l.stood[len(l.stood)-1].position
		if last.Z-here.position.Z > l.Set.Settings().MaxStepHeight {
			l.drops = append(l.drops, drop{from: last, index: len(l.stood)})
		} else if cellOf(last) == cellOf(here.position) {
			return
		}
	}
	l.stood = append(l.stood, here)
}

func spawnOf(bot *mover.Component) mover.Spawn {
	return mover.Spawn{Position: bot.Position(), Velocity: bot.Velocity(), Yaw: bot.State().Yaw(), Mode: bot.Mode()}
}

func gameVec(v geom.Vec3) mgl64.Vec3 { return mgl64.Vec3{v.X, v.Y, v.Z} }

// shorten returns the least of the life that still ends in its finding, and moves the finding to where it then is.
func (l *life) shorten() defs.Take {
	f, inputs := l.finding, l.inputs[:l.finding.ticks]
	take := defs.Take{TickRate: l.TickRate, Spawn: l.spawn, Inputs: inputs}
	for i := len(l.turns) - 1; i > 0; i-- {
		if t := l.turns[i]; t.tick <= f.began {
			if again := l.repeat(t.spawn, inputs[t.tick:], f); again != nil {
				f.end, take.Spawn, take.Inputs = again.end, t.spawn, inputs[t.tick:][:again.ticks]
				break
			}
		}
	}
	return take
}

// repeat plays some inputs, and returns the finding that they give if it is like the wanted one.
func (s *soak) repeat(spawn mover.Spawn, inputs []mover.Input, want *Finding) *Finding {
	const same = 1 // cm
	w, err := s.watch(spawn)
	var f *Finding
	for i := 0; i < len(inputs) && f == nil && err == nil; i++ {
		f, err = w.tick(inputs[i])
	}
	if f == nil && err == nil && want.Kind == Pit {
		f = w.found(Pit, "") // a pit is a matter of where the bot has got to
	}
	if f == nil || f.Kind != want.Kind || f.end.Distance(want.end) > same {
		return nil
	}
	return f
}
