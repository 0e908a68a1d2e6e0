package savedmoves

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// maxSmoothed, in cm, is the largest correction that is smoothed. Gliding further would pass through walls.
const maxSmoothed = 384

// smoother hides corrections: the character goes on being drawn where it was, and the difference fades.
type smoother struct {
	span  mover.Time
	left  float64 // the share that has yet to fade
	shift mgl64.Vec3
	turn  mgl64.Quat
}

func (s *smoother) clear() { s.left = 0 }

// keep draws the character as it was. Feet are what is kept, so a corrected crouch leaves them on the floor.
func (s *smoother) keep(was, is mover.Pose) {
	if s.shift, s.turn = was.Feet.Sub(is.Feet), was.Rotation.Mul(is.Rotation.Conjugate()); s.turn.W < 0 {
		s.turn = s.turn.Scale(-1) // the short way round
	}
	if s.shift.Len() <= maxSmoothed {
		s.left = 1
	}
}

func (s *smoother) fade(elapsed mover.Time) {
	const lifetimes, unseen = 3, 1e-5 // three in a span leave a twentieth
	if s.left *= geom.Exp(-lifetimes * float64(elapsed) / float64(s.span)); s.left < unseen {
		s.clear()
	}
}

// Pose returns where to draw the player's character, with corrections smoothed and teleports not. It is
// zero while there is no player.
func (c *Client) Pose() mover.Pose {
	if c.Player() == nil {
		return mover.Pose{}
	}
	p := c.Player().Pose()
	if s := &c.smoother; s.left > 0 {
		shift := s.shift.Mul(s.left)
		p.Position, p.Feet, p.Rotation = p.Position.Add(shift), p.Feet.Add(shift), mgl64.QuatNlerp(mgl64.QuatIdent(), s.turn, s.left).Mul(p.Rotation)
	}
	return p
}
