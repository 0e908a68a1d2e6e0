package layered

import (
	"errors"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// RootMotion moves and turns the character as the root of an animation does, starting from
// the way that it faces. Unless it is given a duration, it lasts as long as the path.
//
// By default gravity still acts and the path's rise is left out. For a climb or a vault,
// mix it with [mover.OverrideVelocity] and prefer a flying mode.
type RootMotion struct {
	mover.Layer `defaults:"mix=override_all_except_vertical;duration="`
	Path        anim.Path            `required:"" help:"The root's offset and yaw over seconds: a list of keys, or a clip of a glTF file."`
	Rate        mover.Value[float64] `default:"1" min:"0.001" max:"1000" help:"How fast it is played."`
	Scale       mover.Value[float64] `default:"1" help:"Multiplies the distances."`
	StartAt     mover.Value[float64] `unit:"s" min:"0" help:"How far into the path to begin."`

	Memory mover.Memory[rootMotionMemory]
}

// rootMotionMemory sums the time played, so that a live rate does not make the path skip.
type rootMotionMemory struct {
	Elapsed, Played float64 // at the start of the latest sub-step, by the clock and by the path
	Rate            float64 // during it
}

// Declare implements [mover.Declarer].
func (m *RootMotion) Declare(*mover.Builder) error {
	if len(m.Path) < 2 {
		return errors.New("root_motion needs a path of two keys or more")
	}
	if !m.Duration.IsSet() {
		m.Duration = mover.Const(-1.0)
		if _, steady := m.Rate.Constant(); steady { // then the last sub-step can end with the path
			m.Duration = mover.Func(func(t *mover.Tick) float64 { return max(m.end()-m.StartAt.Get(t), 0) / m.rate(t) })
		}
	}
	return nil
}

func (m *RootMotion) end() float64 { return m.Path[len(m.Path)-1].At }

func (m *RootMotion) rate(t *mover.Tick) float64 { return geom.Clamp(m.Rate.Get(t), 0.001, 1000) }

// Start implements [mover.Starter].
func (m *RootMotion) Start(t *mover.Tick) { m.Memory.Of(t).Played = m.StartAt.Get(t) }

// Propose implements [mover.Move].
func (m *RootMotion) Propose(t *mover.Tick, p mover.Progress) (mover.Proposal, mover.Status) {
	memory, dt := m.Memory.Of(t), seconds(p)
	memory.Played += geom.Mul(memory.Rate, p.Elapsed-memory.Elapsed)
	memory.Elapsed, memory.Rate = p.Elapsed, m.rate(t)
	if p.Duration < 0 && memory.Played >= m.end() {
		return mover.Proposal{}, mover.Finished
	}
	from, to := m.Path.At(memory.Played), m.Path.At(memory.Played+geom.Mul(memory.Rate, dt))
	// The character has already turned by the path's yaw, which the offsets do not share.
	sin, cos := geom.SinCos(-from.Yaw)
	forward := inAxes(geom.V(cos, sin, 0), t.Forward(), t.Up())
	delta := inAxes(to.Offset.Sub(from.Offset), forward, t.Up())
	return mover.Proposal{Velocity: delta.Scale(m.Scale.Get(t) / dt), Turn: (to.Yaw - from.Yaw) / dt}, mover.Running
}

// Playhead implements [mover.Player].
func (m *RootMotion) Playhead(t *mover.Tick, elapsed float64) (at, rate, end float64) {
	memory := m.Memory.Of(t)
	return memory.Played + geom.Mul(memory.Rate, elapsed-memory.Elapsed), m.rate(t), m.end()
}
