package netcode

import (
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// Inputs heads a client's latest inputs, and says what it has received.
type Inputs struct {
	Number                        int64      // counts these chunks from 1, so that losses show
	Timestamp                     mover.Time // the client's clock, to a [TimeStep]
	Snapshot                      int64      // the net frame of the newest that it has
	ControlAck, EventAck, BulkAck Ack
	Newest                        int64 // the tick of the first input; each of the others is a tick older
	// Retake, unless it is zero, counts the times that the client has gone back to take inputs
	// again. The latest was to the tick RetakeFrom.
	Retake, RetakeFrom int64
}

// Write encodes the head and up to count inputs, and returns how many fitted.
func (m *Inputs) Write(w *wire.Writer, count int64, input func(tick int64) TickInput) (written int64) {
	w.Uint(uint64(m.Number))
	w.Int(int64(m.Timestamp / TimeStep))
	w.Int(m.Newest)
	w.Int(m.Newest - m.Snapshot)
	m.ControlAck.write(w)
	m.EventAck.write(w)
	m.BulkAck.write(w)
	if w.Uint(uint64(m.Retake)); m.Retake != 0 {
		w.Int(m.RetakeFrom)
	}
	var base TickInput
	for ; written < min(count, maxInputs) && len(w.Bytes)+maxInputSize <= maxChunk; written++ {
		in := input(m.Newest - written)
		in.write(w, &base)
		base = in
	}
	return written
}

// maxInputs caps those in a chunk: a quarter of a second's at the highest tick rate.
const maxInputs = 250

// Read decodes a chunk, and appends its inputs to a slice.
func (m *Inputs) Read(chunk []byte, inputs []TickInput) ([]TickInput, error) {
	r := wire.Reader{Bytes: chunk}
	*m = Inputs{Number: r.UpTo(MaxTime), Timestamp: mover.Time(r.Within(MaxTime/TimeStep)) * TimeStep, Newest: r.Within(2 * MaxTime)}
	m.Snapshot, m.ControlAck, m.EventAck, m.BulkAck = m.Newest-r.Within(4*MaxTime), readAck(&r), readAck(&r), readAck(&r)
	if m.Retake = r.UpTo(MaxTime); m.Retake != 0 {
		m.RetakeFrom = r.Within(2 * MaxTime)
	}
	var in TickInput
	for r.More() && len(inputs) < maxInputs {
		in.read(&r)
		inputs = append(inputs, in)
	}
	return inputs, r.Err
}

// inputHoldTime is how long a player is thought to go on doing the same.
const inputHoldTime = mover.Second / 4

// PredictInput replaces an input that is missing, some time after the last that was not.
// Client and server guess alike, so a gap causes no correction.
func PredictInput(last *mover.Input, age mover.Time) mover.Input {
	if age <= inputHoldTime {
		return *last
	}
	return mover.Input{Yaw: last.Yaw, Pitch: last.Pitch}
}
