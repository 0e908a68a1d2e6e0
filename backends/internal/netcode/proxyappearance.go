package netcode

import (
	"iter"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
)

// appearance is a [mover.Appearance] in whole numbers. It changes seldom, and is then sent whole.
type appearance struct {
	gait  string
	count int
	moves [len(mover.Appearance{}.Moves)]runningMove
}

// runningMove has its times in ms, and its rate in thousandths above 1.
type runningMove struct{ index, began, duration, offset, rate int64 }

const (
	millisecond   = mover.Second / 1000
	perMoveUnit   = 1000
	maxGaitBytes  = 31
	gaitBits      = 5
	moveCountBits = 3
)

func appearanceOf(a *mover.Appearance) *appearance {
	if a.Gait == "" && a.MoveCount == 0 {
		return &plainAppearance
	}
	rounded := &appearance{gait: strings.ToValidUTF8(a.Gait[:min(len(a.Gait), maxGaitBytes)], ""), count: a.MoveCount}
	for i, m := range a.Moves[:a.MoveCount] {
		rounded.moves[i] = runningMove{
			int64(m.Index), int64(m.Began / millisecond), max(quantize(m.Duration.Seconds(), perMoveUnit), -1),
			quantize(m.Offset, perMoveUnit), quantize(m.Rate-1, perMoveUnit),
		}
	}
	return rounded
}

var plainAppearance appearance

func (a *appearance) equal(b *appearance) bool { return a == b || *a == *b }

func (a *appearance) write(w *bitWriter, base *appearance, now mover.Time) {
	if w.flag(a.gait != base.gait) {
		w.put(uint64(len(a.gait)), gaitBits)
		for _, b := range []byte(a.gait) {
			w.put(uint64(b), 8)
		}
	}
	w.put(uint64(a.count), moveCountBits)
	for _, m := range a.moves[:a.count] {
		w.number(m.index, 1)
		w.number(int64(now/millisecond)-m.began, 6)
		w.number(m.duration, 8)
		w.number(m.offset, 6)
		w.number(m.rate, 8)
	}
}

func readAppearance(r *bitReader, base *appearance, now mover.Time) *appearance {
	a := &appearance{gait: base.gait}
	if r.flag() {
		text := make([]byte, r.get(gaitBits))
		for i := range text {
			text[i] = byte(r.get(8))
		}
		a.gait = strings.ToValidUTF8(string(text), "")
	}
	if count := int(r.get(moveCountBits)); r.in.Require(count <= len(a.moves)) {
		a.count = count
	}
	for i := range a.count {
		a.moves[i] = runningMove{r.number(1), int64(now/millisecond) - r.number(6), r.number(8), r.number(6), r.number(8)}
	}
	return a
}

// Drawn returns a character for an animator, at a moment between two of its proxy states.
func (m *Match) Drawn(from, to *ProxyState, at mover.Time, pose mover.Pose, velocity geom.Vec3) animation.Drawn {
	set, mode := m.ModeOf(from)
	d := animation.Drawn{Pose: pose, Velocity: velocity, At: at, Base: from.Base(), Teleports: from.Teleports()}
	d.ID, d.Set, d.Input, d.Gait = from.ID, set, from.Input(), from.appearance.gait
	d.State = set.Approximate(&mover.Outline{
		Pose: pose, Velocity: velocity, Up: from.up(), Gravity: float64(from.values[atGravity] + usualGravity), Mode: mode,
		Grounded: from.Grounded(), Crouched: from.Crouched(), Held: d.Input.Buttons, Toggled: mover.Buttons(from.values[atToggled]),
	})
	for move := range from.movesUntil(to) {
		began := mover.Time(move.began) * millisecond
		if _, known := set.MoveName(int(move.index)); known && began <= at && d.MoveCount < len(d.Moves) {
			d.Moves[d.MoveCount] = mover.RunningMove{
				Index: int(move.index), Began: began, Duration: mover.Time(move.duration) * millisecond,
				Offset: float64(move.offset) / perMoveUnit, Rate: 1 + float64(move.rate)/perMoveUnit,
			}
			d.MoveCount++
		}
	}
	return d
}

// movesUntil goes through the moves of this state and of a later one, each once and as it is in the later.
func (s *ProxyState) movesUntil(later *ProxyState) iter.Seq[runningMove] {
	return func(yield func(runningMove) bool) {
		next := later.appearance.moves[:bit(later.values[atSet] == s.values[atSet])*int64(later.appearance.count)]
		for _, move := range s.appearance.moves[:s.appearance.count] {
			goesOn := slices.ContainsFunc(next, func(m runningMove) bool { return m.index == move.index && m.began == move.began })
			if !goesOn && !yield(move) {
				return
			}
		}
		slices.Values(next)(yield)
	}
}
