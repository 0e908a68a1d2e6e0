package soak

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// episode is the run of one bot, or of a few. It has a Sim to itself, from time zero, so a scenario can repeat it exactly.
type episode struct {
	*soak
	rng    *rand.Rand
	spawns []mover.Spawn

	watcher     *detect.Watcher
	inputs      [][]mover.Input // by bot, then by tick
	checkpoints []checkpoint
	faults      []detect.Fault // the first of each kind
	aborted     bool
	err         error
}

// checkpoint is a tick at which an input changed, and how a scenario would begin there.
type checkpoint struct {
	tick   int
	spawns []mover.Spawn
	exact  []mover.State // of shaped bots, since a spawn holds no tilt
}

func (e *episode) run() {
	if e.watcher, e.err = e.level.Start(e.Set, 0, e.spawns...); e.err != nil {
		return
	}
	e.inputs, e.checkpoints = make([][]mover.Input, len(e.spawns)), []checkpoint{{spawns: e.spawns}}
	inputs, due := make([]mover.Input, len(e.spawns)), make([]int, len(e.spawns))
	for tick := 0; tick < e.level.TicksIn(episodeSeconds) && !e.aborted && e.err == nil; tick++ {
		if tick > 0 && slices.Contains(due, tick) {
			e.checkpoints = append(e.checkpoints, e.checkpointAt(tick))
		}
		for bot := range inputs {
			if due[bot] == tick {
				var seconds float64
				inputs[bot], seconds = e.nextInput(bot, inputs[bot])
				due[bot] = tick + e.level.TicksIn(seconds)
			}
			e.inputs[bot] = append(e.inputs[bot], inputs[bot])
		}
		var found []detect.Fault
		found, e.err = e.watcher.Step(inputs...)
		for _, f := range found {
			e.recordFault(f)
		}
	}
}

// recordFault keeps a fault. After any but a crush, what follows would only be its consequence, so the episode ends.
func (e *episode) recordFault(f detect.Fault) {
	reported := !slices.Contains(e.Ignore, f.Kind)
	if reported && !e.aborted && !slices.ContainsFunc(e.faults, func(known detect.Fault) bool { return known.Kind == f.Kind }) {
		e.faults = append(e.faults, f)
	}
	e.aborted = e.aborted || f.Kind == detect.Fall || reported && f.Kind != detect.Crush
}

// nextInput picks the next input, and how long to give it. Bots often keep near their heading, since faults hide in
// corners that are leant into.
func (e *episode) nextInput(bot int, last mover.Input) (in mover.Input, seconds float64) {
	in.Yaw, seconds = float64(e.rng.IntN(360)), 0.15+2*e.rng.Float64()*e.rng.Float64()
	switch e.rng.IntN(8) {
	case 0:
		in.Yaw = float64(45 * e.rng.IntN(8))
	case 1, 2, 3:
		in.Yaw = math.Mod(last.Yaw+float64(e.rng.IntN(61)+330), 360)
	}
	if target, ok := e.target(bot); ok {
		offset := target.Sub(e.watcher.Bots[bot].State().Position())
		in.Yaw = math.Round(geom.Atan2(offset.Y, offset.X))
		seconds = min(seconds, 0.1+offset.Len()/500) // it aims again before it has run far past
	}
	const grain = 1000 // short numbers make a scenario readable
	sin, cos := geom.SinCos(in.Yaw)
	push := grain * [...]float64{0, 0.25, 1, 1, 1, 1, 1, 1, 1, 1}[e.rng.IntN(10)]
	way := geom.V(cos, sin, 0)
	if s := e.watcher.Bots[bot].State(); s.Up() != (geom.Vec3{Z: 1}) { // it pushes along its own floor
		way = geom.AxisAngle(s.Up(), in.Yaw-s.Yaw()).Rotate(s.Forward())
	}
	in.Move = geom.V(float64(int(way.X*push))/grain, float64(int(way.Y*push))/grain, float64(int(way.Z*push))/grain)
	for i := range e.Set.Buttons() {
		if button := mover.Buttons(1) << i; e.rng.IntN(12) == 0 || button == mover.Jump && e.rng.IntN(4) == 0 {
			in.Buttons |= button
		}
	}
	return in, seconds
}

// target picks, for a bot that is among others or among rigid bodies, another bot or a moving piece to run at. At times it picks none.
func (e *episode) target(bot int) (geom.Vec3, bool) {
	const within = 1500 // cm
	bots := e.watcher.Bots
	if len(bots) == 1 && !e.World.HasBodies() {
		return geom.Vec3{}, false
	}
	switch from, choice := bots[bot].State().Position(), e.rng.IntN(4); {
	case choice == 0, choice == 2 && len(bots) == 1:
		return geom.Vec3{}, false
	case choice == 1, len(bots) == 1:
		piece, found := e.watcher.Solids.NearestMoving(from, e.watcher.Sim.Now())
		return piece, found && piece.Distance(from) < within
	default:
		return bots[(bot+1+e.rng.IntN(len(bots)-1))%len(bots)].State().Position(), true
	}
}

func (e *episode) checkpointAt(tick int) checkpoint {
	c := checkpoint{tick: tick}
	for _, bot := range e.watcher.Bots {
		if c.spawns = append(c.spawns, detect.SpawnOf(bot)); e.shaped {
			c.exact = append(c.exact, *bot.State())
		}
	}
	return c
}
