package detect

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

	// hoverHeight, in cm, is how far outside the level's bounds a bot that never lands still counts as in it.
	hoverHeight = 200

	// CellSize, in cm, is how finely places are told apart.
	CellSize = 50
)

// Cell is a cube of space.
type Cell [3]int32

// CellOf returns the cell that holds a point.
func CellOf(p geom.Vec3) Cell {
	return Cell{int32(math.Floor(p.X / CellSize)), int32(math.Floor(p.Y / CellSize)), int32(math.Floor(p.Z / CellSize))}
}

// Drop is a way down by more than a step.
type Drop struct{ From, Landing GroundPoint }

// Fault is the drop as the way into a pit.
func (d Drop) Fault(bot int) Fault {
	detail := fmt.Sprintf("it dropped %.0f cm, and no run or jump leads out", d.From.Position.Z-d.Landing.Position.Z)
	return Fault{Pit, bot, d.Landing.Position, detail, d.Landing.Tick, max(d.From.Tick-1, 0)}
}

// escapedAt reports whether a bot that stands at a place is out of what it dropped into.
func (d Drop) escapedAt(at geom.Vec3, set *mover.Set) bool {
	return at.Z > d.From.Position.Z-set.Settings().MaxStepHeight/2 || math.Hypot(at.X-d.Landing.Position.X, at.Y-d.Landing.Position.Y) > pitRadius
}

// recordGroundPoint keeps the places where the bot has stood on a still floor, a cell or a drop apart.
func (w *track) recordGroundPoint() {
	s := w.bot.State()
	if n := len(w.airPoints); s.Shaped() && len(w.groundPoints) == 0 && w.bot.Mode() != mover.Falling && !w.crushed && w.level.bounds.Grow(hoverHeight).Contains(w.at) &&
		(n == 0 || CellOf(w.airPoints[n-1].Position) != CellOf(w.at)) {
		w.airPoints = append(w.airPoints, groundPointOf(w.ticks, s))
	}
	if _, onCharacter := mover.CharacterOf(s.Floor().Body); !w.grounded || w.crushed || s.Crouched() || onCharacter || w.level.world.Moves(s.Floor().Body) {
		return
	}
	if n := len(w.groundPoints); n == 0 || CellOf(w.groundPoints[n-1].Position) != CellOf(w.at) || w.isDrop(w.groundPoints[n-1].Position, w.at) {
		w.groundPoints = append(w.groundPoints, groundPointOf(w.ticks, s))
	}
}

func (w *track) isDrop(from, to geom.Vec3) bool {
	return from.Z-to.Z > w.bot.Set().Settings().MaxStepHeight
}

// GroundPoints returns the places where a bot has stood on a still floor, in order. For a
// shaped bot that never has, they are the places where it has hovered.
func (w *Watcher) GroundPoints(bot int) []GroundPoint {
	if t := w.tracks[bot]; len(t.groundPoints) == 0 {
		return t.airPoints
	}
	return w.tracks[bot].groundPoints
}

// Drops returns those that a bot has not come back from. The latest, which is the nearest to any trouble, is first.
func (w *Watcher) Drops(bot int) (drops []Drop) {
	t := w.tracks[bot]
	for i := len(t.groundPoints) - 1; i > 0; i-- {
		d := Drop{t.groundPoints[i-1], t.groundPoints[i]}
		left := func(s GroundPoint) bool { return d.escapedAt(s.Position, t.bot.Set()) }
		if t.isDrop(d.From.Position, d.Landing.Position) && !slices.ContainsFunc(t.groundPoints[i:], left) {
			drops = append(drops, d)
		}
	}
	return drops
}

func (w *Watcher) pits(bot int) []Fault {
	for _, d := range w.Drops(bot) {
		if w.level.Explore(w.Bots[bot].Set(), d) != nil {
			return []Fault{d.Fault(bot)}
		}
	}
	return nil
}

// Explore runs and jumps in every direction from every cell that can be reached from a
// landing. It returns those cells, or nil once it finds a way out.
func (l *Level) Explore(set *mover.Set, d Drop) map[Cell]bool {
	const directions = 12
	buttons := []mover.Buttons{0}
	for i := range set.Buttons() {
		buttons = append(buttons, mover.Buttons(1)<<i)
	}
	runUps := []float64{0.3} // seconds
	if !d.Landing.Forward.IsZero() {
		runUps = append(runUps, 1.5) // a horse or a ball is slow to gather speed
	}
	reached, open := map[Cell]bool{CellOf(d.Landing.Position): true}, []GroundPoint{d.Landing}
	for tried := false; len(open) > 0; {
		start, fits := l.SpawnAt(set, open[len(open)-1])
		if open, tried = open[:len(open)-1], tried || fits; !tried {
			return nil // it lies where it cannot be put, so nothing can be said
		}
		for i := 0; fits && i < directions*len(buttons)*len(runUps); i++ {
			yaw := float64(i%directions) * 360 / directions
			sin, cos := geom.SinCos(yaw)
			move := geom.Between(upright, upFor(geom.FromMGL(start.Gravity))).Rotate(geom.V(cos, sin, 0))
			path, fell := l.tryExit(set, start, runUps[i/directions/len(buttons)], mover.Input{Move: move, Yaw: yaw, Buttons: buttons[i/directions%len(buttons)]})
			if fell || len(reached) > maxPitCells || slices.ContainsFunc(path, func(p GroundPoint) bool { return d.escapedAt(p.Position, set) }) {
				return nil
			}
			for _, p := range path {
				if cell := CellOf(p.Position); !reached[cell] {
					reached[cell], open = true, append(open, p)
				}
			}
		}
	}
	return reached
}

// tryExit takes a run-up, then works a button until the bot is on the ground again. It returns
// where the bot stood, and whether it left the level or was taken away by a platform.
func (l *Level) tryExit(set *mover.Set, start mover.Spawn, runUp float64, input mover.Input) (path []GroundPoint, gone bool) {
	const press, longest = 0.45, 4 // seconds
	w, err := l.Start(set, 0, start)
	for tick := 0; err == nil && tick < l.TicksIn(longest); tick++ {
		now := input
		if held := tick - l.TicksIn(runUp); held < 0 || held%(l.TicksIn(press)+1) == l.TicksIn(press) {
			now.Buttons = 0
		}
		w.Bots[0].SetInput(now)
		err = w.Sim.Advance(l.step)
		state := w.Bots[0].State()
		if state.Position().Z < l.bounds.Min.Z || l.world.Moves(state.Floor().Body) {
			return nil, true
		}
		if state.Grounded() {
			if path = append(path, groundPointOf(tick, state)); tick > l.TicksIn(runUp+press) {
				break
			}
		}
	}
	return path, err != nil
}
