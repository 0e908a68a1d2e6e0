// Package netcode is what a rollback server and its clients say to each other.
//
// A packet is a row of chunks, each a [Kind] and a block of bytes. A client sends [Hello]
// until it is welcomed, and from then on [Inputs]. A server sends each [Snapshot] once,
// as a difference from one that the client has acknowledged. What must not be lost
// travels in streams: see [Sender].
package netcode

import (
	"iter"

	"github.com/footwork-go/footwork/internal/wire"
)

// Version changes whenever peers could no longer understand each other. The chunks that
// refuse a peer, [KindHello] up to its version and [KindDisconnect], never change.
const Version = 4

// MaxPacket is the size of the largest packet, in bytes.
const MaxPacket = 1200

// maxChunk is the most that a chunk holds, after its kind and length.
const maxChunk = MaxPacket - 3

// Kind says what a chunk holds.
type Kind byte

// The kinds of chunk.
const (
	KindHello      Kind = iota + 1
	KindDisconnect      // the reason, as text
	KindInputs          // from a client
	KindFragment        // of a snapshot
	KindControl         // a segment of the stream that prediction depends on
	KindEvents          // a segment of the stream of other characters' events
	KindBulk            // a segment of the stream of parcels
)

// PacketWriter packs chunks into packets.
type PacketWriter struct {
	Send func(packet []byte)
	Sent int64 // bytes

	packet, chunk wire.Writer
}

// Begin returns the writer for a chunk, which [PacketWriter.End] adds.
func (o *PacketWriter) Begin() *wire.Writer {
	o.chunk.Reset()
	return &o.chunk
}

// End adds the chunk, after sending the packet so far if there is no room in it.
func (o *PacketWriter) End(kind Kind) {
	if len(o.packet.Bytes)+len(o.chunk.Bytes) > maxChunk {
		o.Flush()
	}
	o.packet.Byte(byte(kind))
	o.packet.Block(o.chunk.Bytes)
}

// Flush sends the packet so far.
func (o *PacketWriter) Flush() {
	if packet := o.packet.Bytes; len(packet) > 0 {
		o.Sent += int64(len(packet))
		o.packet.Reset()
		o.Send(packet)
	}
}

// Disconnect sends the reason why there will be no more packets.
func (o *PacketWriter) Disconnect(reason string) {
	w := o.Begin()
	w.Bytes = append(w.Bytes, reason[:min(len(reason), maxChunk)]...)
	o.End(KindDisconnect)
	o.Flush()
}

// Chunks goes through a packet. One that is damaged or too large ends in a chunk of kind 0.
func Chunks(packet []byte) iter.Seq2[Kind, []byte] {
	return func(yield func(Kind, []byte) bool) {
		r := wire.Reader{Bytes: packet}
		r.Require(r.More() && len(packet) <= MaxPacket)
		for r.More() {
			if kind, body := Kind(r.Byte()), r.Block(); r.Err == nil && !yield(kind, body) {
				return
			}
		}
		if r.Err != nil {
			yield(0, nil)
		}
	}
}
