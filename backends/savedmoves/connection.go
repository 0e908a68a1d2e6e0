package savedmoves

import (
	"errors"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// MaxPacket is the size of the largest packet, in bytes. It fits a QUIC datagram.
const MaxPacket = netcode.MaxPacket

// The ways in which a connection ends. The errors that wrap them give the reason.
var (
	ErrRefused = errors.New("savedmoves: the client was refused")
	ErrClosed  = errors.New("savedmoves: the connection was closed")
	ErrTimeout = errors.New("savedmoves: the other end has gone silent")
)

// These are the same in both models, so that code that draws or counts serves either.
type (
	// Other is a character in view. None is Predicted.
	Other = rollback.Other
	// Event is something that happened to a character. None is Cancelled.
	Event = rollback.Event
	// Correction is a state from the server that differs from what the client had predicted.
	Correction = rollback.Correction
	// ClientStats counts moves as Replayed, and as LateInputs the ticks in which the server made moves up.
	ClientStats = rollback.ClientStats
	// PeerStats counts LateInputs likewise.
	PeerStats = rollback.PeerStats
)

var modelErrors = netcode.Errors{Package: "savedmoves", Refused: ErrRefused, Closed: ErrClosed, Timeout: ErrTimeout}

// viewDelay is how far a client's clock stays behind its snapshots, so that one that is lost does not show.
func viewDelay(match *netcode.Match) mover.Time { return 2 * mover.Time(match.Interval) * match.Period }

// movingBase returns what carries a character, or 0 if that cannot move.
func movingBase(w *world.World, set *mover.Set, s *mover.State) world.BodyID {
	base := set.BaseOf(s)
	if _, isCharacter := mover.CharacterOf(base); isCharacter || w.Moves(base) {
		return base
	}
	return 0
}

func placement(p mover.Pose) geom.Pose {
	return geom.Pose{Position: geom.FromMGL(p.Position), Rotation: geom.QuatFromMGL(p.Rotation)}
}
