package reach

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// step is an input that is held for some ticks. Its numbers are round, so that a scenario reads well.
type step struct {
	yaw, pitch float64 // of the look, and of the move
	moving     bool
	buttons    mover.Buttons
	ticks      int
}

func (s step) sameInput(other step) bool {
	s.ticks = other.ticks
	return s == other
}

// local returns the step's move_local.
func (s step) local() geom.Vec3 {
	if !s.moving {
		return geom.Vec3{}
	}
	sin, cos := geom.SinCos(s.pitch)
	return geom.V(math.Round(geom.Mul(cos, 100))/100+0, 0, math.Round(geom.Mul(sin, 100))/100+0)
}

// input returns what a scenario makes of the step.
func (s step) input() mover.Input {
	sin, cos := geom.SinCos(s.yaw)
	local := s.local()
	return mover.Input{Move: geom.V(cos, sin, 0).Scale(local.X).Add(geom.V(0, 0, local.Z)), Yaw: s.yaw, Pitch: s.pitch, Buttons: s.buttons}
}

// aimed returns the step turned along a way. Far points need tenths of a degree.
func (s step) aimed(way geom.Vec3) step {
	const far = 1000 // cm
	yaw := geom.Atan2(way.Y, way.X)
	if s.yaw = math.Round(yaw) + 0; way.Len() > far {
		s.yaw = math.Round(geom.Mul(yaw, 10))/10 + 0
	}
	return s
}

// node is a moment of play: the end of a step from an earlier one.
type node struct {
	parent *node // nil at the start
	step   step
	cost   int // the ticks from the start, and some more for each change of input
	feet   geom.Vec3
	// presses counts those since it last stood, which stands for the jumps and the like that are used up.
	presses uint8
	atEdge  bool // one more tick of the step would leave the ground
	// snapshot is nil until a rollout has started here.
	snapshot *mover.Snapshot
}

// steps returns the way from the start.
func (n *node) steps() (steps []step) {
	for ; n.parent != nil; n = n.parent {
		steps = append(steps, n.step)
	}
	slices.Reverse(steps)
	return joined(steps)
}

// joined makes one step of neighbours that have the same input.
func joined(steps []step) (fewer []step) {
	for _, s := range steps {
		if last := len(fewer) - 1; last >= 0 && fewer[last].sameInput(s) {
			fewer[last].ticks += s.ticks
		} else {
			fewer = append(fewer, s)
		}
	}
	return fewer
}

// player is one worker's character, in a world of its own.
type player struct {
	*mover.Component
	sim   *mover.Sim
	dt    mover.Time
	ticks int64 // that it has ever taken
	err   error
}

func newPlayer(s *search, options mover.Options) (p *player, err error) {
	p = &player{sim: mover.NewSim(s.world.Clone(), options), dt: s.dt}
	p.Component, err = p.sim.Join(s.set, s.spawn)
	p.sim.NextFrame(s.dt) // drops the join, which would undo a Restore
	return p, err
}

func (p *player) tick() {
	if p.ticks++; p.err == nil {
		p.err = p.sim.Advance(p.dt)
	}
}

func (p *player) play(s step) {
	p.SetInput(s.input())
	for range s.ticks {
		p.tick()
	}
}

func (p *player) restore(from *mover.Snapshot) { p.err = cmp.Or(p.err, p.sim.Restore(from)) }

// goTo plays up to a node, from the latest snapshot on the way to it.
func (p *player) goTo(n *node) {
	if n.snapshot != nil {
		p.restore(n.snapshot)
		return
	}
	p.goTo(n.parent)
	p.play(n.step)
}

func (p *player) had(kind mover.EventKind) bool {
	return slices.ContainsFunc(p.Events(), func(e mover.Event) bool { return e.Kind == kind })
}
