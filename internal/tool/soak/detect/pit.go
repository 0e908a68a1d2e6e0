package soak

import (
	"fmt"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// pitRadius, in cm, bounds a pit. A place in which a bot can go further is a lower floor.
	pitRadius = 1000

	// maxPitCells caps the search for a way out. At the cap there counts as being one.
	maxPitCells = 4000

	// suspectSeconds is how long a bot must stay down before a way out is searched for.
	suspectSeconds = 3
)

// drop is a way down by more than a step.
type drop struct {
	from  geom.Vec3
	index int // of the landing, in life.stood
}

// leaves reports whether a bot that stands at a place is out of what it dropped into.
func (s *soak) leaves(from, landing, at geom.Vec3) bool {
	return at.Z > from.Z-s.Set.Settings().MaxStepHeight/2 || math.Hypot(at.X-landing.X, at.Y-landing.Y) > pitRadius
}

// pitOf returns a finding if the life ended in a place with no way out. Of several drops that
// it never came back from, the last is the nearest to the trouble.
func (p *places) pitOf(l *life) *Finding {
	for _, d := range slices.Backward(l.drops) {
		landing := l.stood[d.index]
		left := slices.ContainsFunc(l.stood[d.index:], func(s stand) bool { return p.leaves(d.from, landing.position, s.position) })
		way := [2]cell{cellOf(d.from.Scale(0.25)), cellOf(landing.position.Scale(0.25))}
		if left || len(l.inputs)-landing.tick < p.ticksIn(suspectSeconds) {
			continue
		}
		if !p.pits[cellOf(landing.position)] && !p.tried[way] {
			p.tried[way] = true
			for c := range p.explore(d.from, landing.position) {
				p.pits[c] = true
			}
		}
		if p.pits[cellOf(landing.position)] {
			return &Finding{
				Kind: Pit, Blame: Pit.blame(), Position: gameVec(landing.position),
				Detail: fmt.Sprintf("it dropped %.0f cm, and no run or jump leads out", d.from.Z-landing.position.Z),
				end:    landing.position, ticks: landing.tick, began: max(l.stood[d.index-1].tick-1, 0),
			}
		}
	}
	return nil
}

// explore runs and jumps in every direction from every cell that can be reached from a
// landing. It returns those cells, or nil once it finds a way out.
func (s *soak) explore(from, landing geom.Vec3) map[cell]bool {
	const directions = 12
	buttons := []mover.Buttons{0}
	for i := range s.Set.Buttons() {
		buttons = append(buttons, mover.Buttons(1)<<i)
	}
	reached, open := map[cell]bool{cellOf(landing): true}, []geom.Vec3{landing}
	for len(open) > 0 {
		start := open[len(open)-1]
		open = open[:len(open)-1]
		for i := range directions * len(buttons) {
			yaw := float64(i%directions) * 360 / directions
			sin, cos := geom.SinCos(yaw)
			path, fell := s.dash(start, mover.Input{Move: geom.V(cos, sin, 0), Yaw: yaw, Buttons: buttons[i/directions]})
			if fell || len(reached) > maxPitCells || slices.ContainsFunc(path, func(at geom.Vec3) bool { return s.leaves(from, landing, at) }) {
				return nil
			}
			for _, at := range path {
				if !reached[cellOf(at)] {
					reached[cellOf(at)], open = true, append(open, at)
				}
			}
		}
	}
	return reached
}

// dash takes a run-up, then works a button until the bot is on the ground again. It returns
// where the bot stood, and whether it left the level or was taken away by a platform.
func (s *soak) dash(start geom.Vec3, input mover.Input) (path []geom.Vec3, gone bool) {
	const runUp, press, longest = 0.3, 0.45, 4 // seconds
	w, err := s.watch(mover.Spawn{Position: gameVec(start)})
	for tick := 0; err == nil && tick < s.ticksIn(longest); tick++ {
		now := input
		if held := tick - s.ticksIn(runUp); held < 0 || held%(s.ticksIn(press)+1) == s.ticksIn(press) {
			now.Buttons = 0
		}
		w.bot.SetInput(now)
		err = w.sim.Advance(s.step)
		state := w.bot.State()
		if state.Position().Z < s.lowest || s.World.Moves(state.Floor().Body) {
			return nil, true
		}
		if state.Grounded() {
			if path = append(path, state.Position()); tick > s.ticksIn(runUp+press) {
				break
			}
		}
	}
	return path, err != nil
}
