package replay

import (
	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// A record of moves comes before each tick that has any. Each move is written against the one before it.

func (r *Recorder) writeMoves(moves []mover.CharacterMove) {
	if len(moves) == 0 {
		return
	}
	w, last := &r.body, &mover.CharacterMove{}
	writeList(w, moves, func(m *mover.CharacterMove) {
		codec.WriteID(w, m.ID)
		w.Int(int64(m.Start - last.End()))
		w.Int(int64(m.DT))
		codec.WriteInput(w, &m.Input, &last.Input)
		last = m
	})
	r.add(recordMoves, w.Bytes)
	w.Reset()
}

// readMoves takes the record that came before the tick, if there was one. The Sim checks their times.
func (p *Playback) readMoves() (moves []mover.CharacterMove, err error) {
	r := &wire.Reader{Bytes: p.unreadMoves}
	if p.unreadMoves = p.unreadMoves[:0]; !r.More() {
		return nil, nil
	}
	var m mover.CharacterMove
	for range r.Items {
		m.ID, m.Start, m.DT = codec.ReadID(r), m.End()+mover.Time(r.Int()), mover.Time(r.Int())
		codec.ReadInput(r, &m.Input)
		if moves = append(moves, m); p.setOf[m.ID] != nil {
			moves[len(moves)-1].Input = p.setOf[m.ID].translate(m.Input)
		}
	}
	return moves, r.Finish()
}
