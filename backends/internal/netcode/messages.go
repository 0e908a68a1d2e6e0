package netcode

import "github.com/footwork-go/footwork/internal/wire"

// The kinds of chunk that carry a game's own messages. They share no packet with the other kinds.
const (
	KindReliable   Kind = iota + 0x80 // a segment of the stream of messages
	KindMessageAck                    // an Ack of that stream
	KindUnreliable                    // one message
)

// MessageAck adds a chunk that says which segments of a game's messages have arrived.
func (o *PacketWriter) MessageAck(a Ack) {
	a.write(o.Begin())
	o.End(KindMessageAck)
}

// ReadMessageAck reads what [PacketWriter.MessageAck] wrote.
func ReadMessageAck(chunk []byte) (Ack, error) {
	r := wire.Reader{Bytes: chunk}
	a := readAck(&r)
	return a, r.Finish()
}

// Unfinished returns how many bytes have arrived of a message that is not yet whole.
func (s *Receiver) Unfinished() int { return len(s.partial) }
