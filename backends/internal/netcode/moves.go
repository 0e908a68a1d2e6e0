package netcode

import (
	"math"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// With saved moves, a client sends [Moves] in place of inputs, and a server [MovesSnapshot]s.

// MovesVersion comes before the [Hello] of a client with saved moves, where a rollback server looks for its [Version].
const MovesVersion = 1001

// The lengths of a client's moves. Every usual frame time is a whole number of steps.
const (
	MoveStep = mover.Second / 14400
	MinMove  = 14 * MoveStep // about a millisecond
	MaxMove  = mover.Second / 8
)

// maxMoves caps those in a chunk.
const maxMoves = 255

// Move is one or more of a client's frames.
type Move struct {
	Start, DT mover.Time
	Input     mover.Input
}

// End returns the time after the move.
func (m *Move) End() mover.Time { return m.Start + m.DT }

// From returns the part of the move that is after a time.
func (m *Move) From(at mover.Time) mover.CharacterMove {
	at = max(at, m.Start)
	return mover.CharacterMove{Start: at, DT: m.End() - at, Input: m.Input}
}

// MoveResult is where a move has left a character.
type MoveResult struct {
	Base     world.BodyID // 0 unless it can move
	Position geom.Vec3    // in the base's space
	Mode     int64
	Hash     uint16 // of the whole state
}

// MoveResultOf describes a state whose base, if it has one, is at a pose.
func (m *Match) MoveResultOf(set *mover.Set, s *mover.State, base world.BodyID, pose geom.Pose) MoveResult {
	result := MoveResult{Base: base, Position: s.Position(), Mode: -1, Hash: uint16(set.Hash(s) >> 48)}
	if index := m.Index(set); index >= 0 {
		result.Mode = m.modeIndex(index, set.ModeOf(s))
	}
	if base != 0 {
		result.Position = pose.Unapply(result.Position)
	}
	return result
}

// Moves is a client's latest moves, and what it has received.
type Moves struct {
	Snapshot   int64 // the net frame of the newest that it has
	ControlAck Ack
	Correction int64  // the latest that it has applied
	Moves      []Move // each starts where the last ends
	Result     MoveResult
}

// Write encodes the chunk with as many moves as fit, and returns how many did. It asks for the result of the last.
func (m *Moves) Write(w *wire.Writer, count int, move func(i int) (*Move, *MoveResult)) (written int) {
	const largest = 3 + 10 + maxInputSize + 64 // a move and a result
	w.Uint(uint64(m.Snapshot))
	m.ControlAck.write(w)
	w.Uint(uint64(m.Correction))
	countAt, base := len(w.Bytes), TickInput{}
	w.Byte(0)
	var result *MoveResult
	for ; written < min(count, maxMoves) && len(w.Bytes)+largest <= maxChunk; written++ {
		var next *Move
		if next, result = move(written); written == 0 {
			w.Uint(uint64(next.Start))
		}
		w.Uint(uint64(next.DT / MoveStep))
		input := TickInput{Input: next.Input}
		input.write(w, &base)
		base = input
	}
	if w.Bytes[countAt] = byte(written); result != nil {
		w.Uint(uint64(result.Base))
		writeQuantized(w, result.Position, perCentimetre)
		w.Int(result.Mode)
		w.Bytes = append(w.Bytes, byte(result.Hash), byte(result.Hash>>8))
	}
	return written
}

// Read decodes a chunk, reusing the memory of the moves.
func (m *Moves) Read(chunk []byte) error {
	r := &wire.Reader{Bytes: chunk}
	*m = Moves{Snapshot: r.UpTo(MaxTime), ControlAck: readAck(r), Correction: r.UpTo(math.MaxInt64), Moves: m.Moves[:0]}
	count := int(r.Byte())
	if count == 0 {
		return r.Finish()
	}
	var input TickInput
	move := Move{Start: mover.Time(r.UpTo(2 * MaxTime))}
	for ; count > 0 && r.Err == nil; count-- {
		move.Start, move.DT = move.End(), mover.Time(r.UpTo(int64(MaxMove/MoveStep)))*MoveStep
		input.read(r)
		move.Input = input.Input
		r.Require(move.DT >= MinMove)
		m.Moves = append(m.Moves, move)
	}
	m.Result = MoveResult{world.BodyID(r.Uint()), readQuantized(r, perCentimetre), r.Int(), uint16(r.Byte()) | uint16(r.Byte())<<8}
	return r.Finish()
}
