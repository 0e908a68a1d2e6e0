package soak

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// life is the run of one bot, or of a few. It has a Sim to itself, from time zero, so a scenario can repeat it exactly.
type life struct {
	*soak
	dice   *rand.Rand
	spawns []mover.Spawn

	watcher  *detect.Watcher
	inputs   [][]mover.Input // by bot, then by tick
	turns    []turn
	faults   []detect.Fault // the first of each kind
	cutShort bool
	err      error
}

// turn is a tick at which an input changed, and how a scenario would begin there.
type turn struct {
	tick   int
	spawns []mover.Spawn
}

func (l *life) live() {
	if l.watcher, l.err = l.level.Start(l.Set, 0, l.spawns...); l.err != nil {
		return
	}
	l.inputs, l.turns = make([][]mover.Input, len(l.spawns)), []turn{{0, l.spawns}}
	inputs, due := make([]mover.Input, len(l.spawns)), make([]int, len(l.spawns))
	for tick := 0; tick < l.level.TicksIn(lifeSeconds) && !l.cutShort && l.err == nil; tick++ {
		if tick > 0 && slices.Contains(due, tick) {
			l.turns = append(l.turns, turn{tick, spawnsOf(l.watcher.Bots)})
		}
		for bot := range inputs {
			if due[bot] == tick {
				var seconds float64
				inputs[bot], seconds = l.choose(bot, inputs[bot])
				due[bot] = tick + l.level.TicksIn(seconds)
			}
			l.inputs[bot] = append(l.inputs[bot], inputs[bot])
		}
		var found []detect.Fault
		found, l.err = l.watcher.Step(inputs...)
		for _, f := range found {
			l.note(f)
		}
	}
}

// note keeps a fault. After any but a crush, what follows would only be its consequence, so the life ends.
func (l *life) note(f detect.Fault) {
	heeded := !slices.Contains(l.Ignore, f.Kind)
	if heeded && !l.cutShort && !slices.ContainsFunc(l.faults, func(known detect.Fault) bool { return known.Kind == f.Kind }) {
		l.faults = append(l.faults, f)
	}
	l.cutShort = l.cutShort || f.Kind == detect.Fall || heeded && f.Kind != detect.Crush
}

// choose picks the next input, and how long to give it. Bots often keep near their heading, since faults hide in
// corners that are leant into.
func (l *life) choose(bot int, last mover.Input) (in mover.Input, seconds float64) {
	in.Yaw, seconds = float64(l.dice.IntN(360)), 0.15+2*l.dice.Float64()*l.dice.Float64()
	switch l.dice.IntN(8) {
	case 0:
		in.Yaw = float64(45 * l.dice.IntN(8))
	case 1, 2, 3:
		in.Yaw = math.Mod(last.Yaw+float64(l.dice.IntN(61)+330), 360)
	}
	if target, ok := l.target(bot); ok {
		way := target.Sub(l.watcher.Bots[bot].State().Position())
		in.Yaw = math.Round(geom.Atan2(way.Y, way.X))
		seconds = min(seconds, 0.1+way.Len()/500) // it aims again before it has run far past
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
	return in, seconds
}

// target picks, for a bot in company, another bot or a moving piece to run at. At times it picks none.
func (l *life) target(bot int) (geom.Vec3, bool) {
	const within = 1500 // cm
	bots := l.watcher.Bots
	if len(bots) == 1 {
		return geom.Vec3{}, false
	}
	switch from := bots[bot].State().Position(); l.dice.IntN(4) {
	case 0:
		return geom.Vec3{}, false
	case 1:
		piece, found := l.level.Solids.NearestMoving(from, l.watcher.Sim.Now())
		return piece, found && piece.Distance(from) < within
	default:
		return bots[(bot+1+l.dice.IntN(len(bots)-1))%len(bots)].State().Position(), true
	}
}

func spawnsOf(bots []*mover.Component) (spawns []mover.Spawn) {
	for _, bot := range bots {
		spawns = append(spawns, mover.Spawn{Position: bot.Position(), Velocity: bot.Velocity(), Yaw: bot.State().Yaw(), Mode: bot.Mode()})
	}
	return spawns
}
