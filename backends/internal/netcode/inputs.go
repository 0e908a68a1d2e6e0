package netcode

import (
	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// Inputs heads a client's latest inputs, and says what it has received.
type Inputs struct {
	Number               int64      // counts these chunks from 1, so that losses show
	Timestamp            mover.Time // the client's clock
	Snapshot             int64      // the net frame of the newest that it has
	ControlAck, EventAck Ack
	Newest               int64      // the tick of the first input; each of the others is a tick older
	ViewLag              mover.Time // how long before that tick's start the others are being drawn
}

// Write encodes the head and up to count inputs, and returns how many fitted.
func (m *Inputs) Write(w *wire.Writer, count int64, input func(tick int64) *mover.Input) (written int64) {
	w.Uint(uint64(m.Number))
	w.Int(int64(m.Timestamp))
	w.Uint(uint64(m.Snapshot))
	m.ControlAck.write(w)
	m.EventAck.write(w)
	w.Int(m.Newest)
	w.Int(int64(m.ViewLag))
	base := &mover.Input{}
	for ; written < min(count, maxInputs) && len(w.Bytes)+codec.MaxInputSize <= maxChunk; written++ {
		in := input(m.Newest - written)
		codec.WriteInput(w, in, base)
		base = in
	}
	return written
}

// maxInputs caps those in a chunk: a quarter of a second's at the highest tick rate.
const maxInputs = 250

// Read decodes a chunk, and appends its inputs to a slice.
func (m *Inputs) Read(chunk []byte, inputs []mover.Input) ([]mover.Input, error) {
	r := wire.Reader{Bytes: chunk}
	*m = Inputs{
		r.UpTo(MaxTime), mover.Time(r.Within(MaxTime)), r.UpTo(MaxTime), readAck(&r), readAck(&r),
		r.Within(2 * MaxTime), mover.Time(r.Within(MaxTime)),
	}
	var in mover.Input
	for r.More() && len(inputs) < maxInputs {
		codec.ReadInput(&r, &in)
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
