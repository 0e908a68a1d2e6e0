package rollback

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// maxSmoothed, in cm, is the largest correction that is smoothed. Gliding further would
// look worse than a cut, and would pass through walls.
const maxSmoothed = 400

// smoother hides corrections: a character goes on being drawn where it was, and the
// difference fades.
type smoother struct {
	span    mover.Time
	offsets []offset
	before  []renderState // as drawn just before a rollback

	ids     []mover.ID // for Client.Others
	others  []Other
	sighted []sighting
}

type offset struct {
	id        mover.ID
	teleports int64 // it applies until the next
	shift     mgl64.Vec3
	turn      mgl64.Quat
}

const (
	lifetimes = 3    // in a span, which leaves a twentieth
	unseen    = 1e-3 // cm, or about a tenth of a degree
)

// shareLeft returns how much of an offset is left after some time.
func shareLeft(elapsed, span mover.Time) float64 {
	return geom.Exp(-lifetimes * float64(elapsed) / float64(span))
}

func (s *smoother) fade(elapsed mover.Time) {
	left := shareLeft(elapsed, s.span)
	for i := range s.offsets {
		o := &s.offsets[i]
		o.shift, o.turn = o.shift.Mul(left), mgl64.QuatNlerp(mgl64.QuatIdent(), o.turn, left)
	}
	s.offsets = slices.DeleteFunc(s.offsets, func(o offset) bool { return o.shift.Len() < unseen && o.turn.V.Len() < unseen })
}

func (s *smoother) apply(f renderState) mover.Pose {
	p := f.Pose
	for _, o := range s.offsets {
		if o.id == f.ID && o.teleports == f.teleports {
			p.Position, p.Feet, p.Rotation = p.Position.Add(o.shift), p.Feet.Add(o.shift), o.turn.Mul(p.Rotation)
		}
	}
	return p
}

// savePosesBeforeRollback remembers where those who are predicted, or are about to be, are being drawn.
func (c *Client) savePosesBeforeRollback(next *netcode.Snapshot) {
	s := &c.smoother
	s.before = s.before[:0]
	note := func(id mover.ID) {
		if f, ok := c.renderStateOf(id); ok {
			f.Pose = s.apply(f)
			s.before = append(s.before, f)
		}
	}
	for who := range c.sim.Characters() {
		note(who.ID())
	}
	for i := 0; next != nil && c.confirmed.NetFrame != 0 && i < len(next.Exact); i++ {
		if id := next.Exact[i].ID; c.sim.Character(id) == nil {
			note(id)
		}
	}
}

// smoothCorrections keeps those that savePosesBeforeRollback saw where they were. Feet are what is kept, so a
// corrected crouch leaves them on the floor.
func (c *Client) smoothCorrections() {
	s := &c.smoother
	for _, was := range s.before {
		s.offsets = slices.DeleteFunc(s.offsets, func(o offset) bool { return o.id == was.ID })
		is, ok := c.renderStateOf(was.ID)
		shift, turn := was.Pose.Feet.Sub(is.Pose.Feet), was.Pose.Rotation.Mul(is.Pose.Rotation.Conjugate())
		if turn.W < 0 {
			turn = turn.Scale(-1) // the short way round
		}
		if ok && is.teleports == was.teleports && shift.Len() <= maxSmoothed {
			s.offsets = append(s.offsets, offset{was.ID, is.teleports, shift, turn})
		}
	}
}
