package layered

import (
	"errors"
	"fmt"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// RootMotion moves and turns the character as the root of an animation does, starting from
// the way that it faces. Unless it is given a duration, it lasts as long as the path.
//
// By default gravity still acts and the path's rise is left out. For a climb or a vault,
// mix it with [mover.OverrideVelocity] and prefer a flying mode.
//
// Its Warp bends the path to reach targets, and its Events name moments of it.
type RootMotion struct {
	mover.Layer `defaults:"mix=override_all_except_vertical;duration="`
	Path        anim.Path            `required:"" help:"The root's offset and yaw over seconds: a list of keys, or a clip of a glTF file."`
	Rate        mover.Value[float64] `default:"1" min:"0.001" max:"1000" help:"How fast it is played."`
	Scale       mover.Value[float64] `default:"1" help:"Multiplies the distances."`
	StartAt     mover.Value[float64] `unit:"s" min:"0" help:"How far into the path to begin."`
	Warp        []WarpWindow         `sparse:"" help:"Windows of the path, in order, in which it is bent to reach a target and a facing."`
	MovesWith   string               `sparse:"" help:"A probe. The targets and facings then go along with the piece or the character that it has hit. Without it, with the platform that each target stands on."`
	Events      []PathEvent          `sparse:"" help:"Moments of the path that become custom events."`

	Memory mover.Memory[rootMotionMemory]

	warping   *warping           `sparse:""`
	nextEvent mover.Var[float64] `sparse:""` // events before this time of the path are past
}

// PathEvent names a moment of a [RootMotion]'s path, such as the blow of an attack.
type PathEvent struct {
	At   float64 `unit:"s" required:"" help:"When it is, in the path's own time."`
	Name string  `required:"" help:"The name of the custom event. Its value is that time."`
}

// rootMotionMemory sums the time played, so that a live rate does not make the path skip.
type rootMotionMemory struct {
	Elapsed, Played float64 // at the start of the latest sub-step, by the clock and by the path
	Rate            float64 // during it
}

// Declare implements [mover.Declarer].
func (m *RootMotion) Declare(b *mover.Builder) error {
	if len(m.Path) < 2 {
		return errors.New("root_motion needs a path of two keys or more")
	}
	if err := m.CheckTimes(); err != nil {
		return err
	}
	if err := m.declareWarp(b); err != nil {
		return err
	}
	if len(m.Events) > 0 {
		m.nextEvent = mover.NewField[float64](b, "next_event")
	}
	if !m.Duration.IsSet() {
		m.Duration = mover.Const(-1.0)
		if _, steady := m.Rate.Constant(); steady || m.warping != nil && !m.Rate.IsLive() { // then the last sub-step can end with the path
			m.Duration = mover.Func(func(t *mover.Tick) float64 { return max(m.end()-m.StartAt.Get(t), 0) / m.rate(t) })
		}
	}
	return nil
}

// TimingError is a window or an event that does not fit its [RootMotion].
type TimingError struct {
	List    string // warp or events
	Index   int
	Problem string
}

func (e *TimingError) Error() string {
	return fmt.Sprintf("entry %d of %s %s", e.Index+1, e.List, e.Problem)
}

// Tolerances on the times of a path, in seconds.
const (
	sameTime   = 2e-6 // the tick takes no sub-step for so little
	roundedEnd = 0.01 // a time this far past the end is the end, as someone has rounded it
)

// CheckTimes returns a [TimingError] for the first window or event that is out of place. Declare calls it.
func (m *RootMotion) CheckTimes() error {
	if len(m.Path) == 0 {
		return nil
	}
	outside := fmt.Sprintf("is outside the path, which ends at %.3f s; give times in seconds of the path", m.end())
	for i, w := range m.Warp {
		switch {
		case !(w.From >= 0 && w.From < m.end() && w.To <= m.end()+roundedEnd):
			return &TimingError{"warp", i, outside}
		case !(w.To > w.From):
			return &TimingError{"warp", i, "ends no later than it begins; make to greater than from"}
		case i > 0 && w.From < m.Warp[i-1].To:
			return &TimingError{"warp", i, "begins before the one before it ends; list them in order, with no overlap"}
		case !w.Target.IsSet() && !w.Facing.IsSet():
			return &TimingError{"warp", i, "has nothing to reach; give it a target, a facing or both"}
		}
	}
	for i, e := range m.Events {
		if !(e.At >= 0 && e.At <= m.end()+roundedEnd) {
			return &TimingError{"events", i, outside}
		}
	}
	return nil
}

func (m *RootMotion) end() float64 { return m.Path[len(m.Path)-1].At }

func (m *RootMotion) rate(t *mover.Tick) float64 { return geom.Clamp(m.Rate.Get(t), 0.001, 1000) }

// Start implements [mover.Starter].
func (m *RootMotion) Start(t *mover.Tick) {
	m.Memory.Of(t).Played = m.StartAt.Get(t)
	for i := range m.Warp {
		m.Warp[i].start(t, m.warping)
	}
	if len(m.Events) > 0 {
		m.nextEvent.Set(t, m.StartAt.Get(t))
	}
}

// Propose implements [mover.Move].
func (m *RootMotion) Propose(t *mover.Tick, p mover.Progress) (mover.Proposal, mover.Status) {
	memory, dt := m.Memory.Of(t), seconds(p)
	memory.Played += geom.Mul(memory.Rate, p.Elapsed-memory.Elapsed)
	memory.Elapsed, memory.Rate = p.Elapsed, m.rate(t)
	if p.Duration < 0 && memory.Played >= m.end() {
		return mover.Proposal{}, mover.Finished
	}
	next := memory.Played + geom.Mul(memory.Rate, dt)
	m.emitEvents(t, next)
	if m.warping != nil {
		step := m.warpedStep(t, p, memory.Played, next)
		return mover.Proposal{Velocity: step.offset.Scale(1 / dt), Turn: step.yaw / dt}, mover.Running
	}
	step := m.between(memory.Played, next, t.Forward(), t.Up())
	return mover.Proposal{Velocity: step.offset.Scale(m.Scale.Get(t) / dt), Turn: step.yaw / dt}, mover.Running
}

// travel is a change of place, in the world's axes, and of yaw.
type travel struct {
	offset geom.Vec3
	yaw    float64
}

// between returns the path's travel between two times, for a character that faces forward at the first.
func (m *RootMotion) between(start, end float64, forward, up geom.Vec3) travel {
	from, to := m.Path.At(start), m.Path.At(end)
	// The character has already turned by the path's yaw, which the offsets do not share.
	return travel{inAxes(to.Offset.Sub(from.Offset), turned(forward, up, -from.Yaw), up), to.Yaw - from.Yaw}
}

func turned(forward, up geom.Vec3, yaw float64) geom.Vec3 {
	sin, cos := geom.SinCos(yaw)
	return inAxes(geom.V(cos, sin, 0), forward, up)
}

// emitEvents reports the moments up to a time of the path. A mode that hands time back has the
// move asked again, so it remembers how far it has got.
func (m *RootMotion) emitEvents(t *mover.Tick, upTo float64) {
	if len(m.Events) == 0 {
		return
	}
	from, to := m.nextEvent.Get(t), upTo+sameTime
	for _, e := range m.Events {
		if at := min(e.At, m.end()); at >= from && at < to {
			t.Emit(mover.Event{Kind: mover.EventCustom, Name: e.Name, Value: e.At, Point: t.Position()})
		}
	}
	m.nextEvent.Set(t, max(from, to))
}

// Playhead implements [mover.Player].
func (m *RootMotion) Playhead(t *mover.Tick, elapsed float64) (at, rate, end float64) {
	memory := m.Memory.Of(t)
	return memory.Played + geom.Mul(memory.Rate, elapsed-memory.Elapsed), m.rate(t), m.end()
}
