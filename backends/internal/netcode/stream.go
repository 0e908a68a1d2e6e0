package netcode

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// MaxBacklog is the most bytes that may wait in a stream, and so the largest message.
const MaxBacklog = 32 << 20

const (
	segmentSize = 1024
	window      = 256 // segments on their way at once; an Ack has a bit for each
	maxBurst    = 16  // segments in one flush

	// An urgent segment of up to repeatSize bytes is sent in this many flushes running,
	// so that losing it does not cost a round trip.
	repeats    = 3
	repeatSize = 256
)

// Ack says which segments of a stream have arrived.
type Ack struct {
	Next  int64               // all before this one
	Later [window / 64]uint64 // by segment, modulo the window
}

func (a Ack) write(w *wire.Writer) {
	gaps := a.Later != Ack{}.Later
	if w.Uint(uint64(a.Next)<<1 | uint64(bit(gaps))); gaps {
		w.Delta(a.Later[:], nil)
	}
}

func readAck(r *wire.Reader) (a Ack) {
	both := r.UpTo(math.MaxInt64)
	if a.Next = both >> 1; both&1 != 0 {
		r.Delta(a.Later[:])
	}
	return a
}

// has reports whether a segment that is within the window has arrived.
func (a *Ack) has(segment int64) bool { return a.Later[segment%window/64]>>(segment%64)&1 != 0 }

func (a *Ack) flip(segment int64) { a.Later[segment%window/64] ^= 1 << (segment % 64) }

// Sender is one end of a stream, whose messages all arrive, in order. It cuts them into
// numbered segments, and sends each until it is acknowledged.
type Sender struct {
	Written int64 // bytes, ever

	pending  wire.Writer
	taken    int // how much of pending is in segments already
	urgent   bool
	first    int64 // the number of inFlight[0]
	inFlight []segment
	spare    [][]byte
}

type segment struct {
	data    []byte // nil once it is acknowledged
	sentAt  mover.Time
	repeats int
}

// Write adds a message.
func (s *Sender) Write(message []byte, urgent bool) {
	before := len(s.pending.Bytes)
	s.pending.Block(message)
	s.Written += int64(len(s.pending.Bytes) - before)
	s.urgent = s.urgent || urgent
}

// WriteBlocks adds messages that [wire.Writer.Block] has written.
func (s *Sender) WriteBlocks(blocks []byte) {
	s.pending.Bytes, s.Written = append(s.pending.Bytes, blocks...), s.Written+int64(len(blocks))
}

// Backlog returns how many bytes have yet to be sent for the first time.
func (s *Sender) Backlog() int { return len(s.pending.Bytes) - s.taken }

// Unsent is Backlog, with the segments that have been cut but not yet sent.
func (s *Sender) Unsent() int {
	n := s.Backlog()
	for i := len(s.inFlight) - 1; i >= 0 && s.inFlight[i].sentAt == 0 && s.inFlight[i].repeats > 0; i-- {
		n += len(s.inFlight[i].data)
	}
	return n
}

// Acknowledge drops the segments that have arrived.
func (s *Sender) Acknowledge(a Ack) {
	for i := range s.inFlight {
		if n := s.first + int64(i) - a.Next; s.inFlight[i].data != nil && (n < 0 || n < window && a.has(a.Next+n)) {
			s.spare, s.inFlight[i].data = append(s.spare, s.inFlight[i].data), nil
		}
	}
	done := 0
	for done < len(s.inFlight) && s.inFlight[done].data == nil {
		done++
	}
	s.first, s.inFlight = s.first+int64(done), slices.Delete(s.inFlight, 0, done)
}

// Flush sends the segments that are new, or have had no acknowledgement for as long as timeout.
func (s *Sender) Flush(out *PacketWriter, kind Kind, now, timeout mover.Time) {
	s.makeSegments()
	for i, sent := 0, 0; i < len(s.inFlight) && sent < maxBurst; i++ {
		seg := &s.inFlight[i]
		if seg.data == nil || seg.repeats == 0 && now-seg.sentAt < timeout {
			continue
		}
		seg.sentAt, seg.repeats = now, max(seg.repeats-1, 0)
		w := out.Begin()
		w.Uint(uint64(s.first) + uint64(i))
		w.Bytes = append(w.Bytes, seg.data...)
		out.End(kind)
		sent++
	}
}

func (s *Sender) makeSegments() {
	for s.Backlog() > 0 && len(s.inFlight) < window {
		n := min(s.Backlog(), segmentSize)
		seg := segment{repeats: 1}
		if last := len(s.spare) - 1; last >= 0 {
			seg.data, s.spare = s.spare[last][:0], s.spare[:last]
		}
		seg.data = append(seg.data, s.pending.Bytes[s.taken:][:n]...)
		if s.urgent && n <= repeatSize {
			seg.repeats = repeats
		}
		s.inFlight, s.taken = append(s.inFlight, seg), s.taken+n
	}
	if rest := s.pending.Bytes[s.taken:]; len(rest) < s.taken {
		if s.taken > window*segmentSize {
			s.pending.Bytes = nil // so that a large mesh is not held for good
		}
		s.pending.Bytes, s.taken = append(s.pending.Bytes[:0], rest...), 0
	}
	s.urgent = false
}

// Receiver is the other end of a [Sender]'s stream.
type Receiver struct {
	Ack  Ack
	Read int64 // bytes of the whole messages that have been handed over

	outOfOrder [window][]byte
	partial    []byte
}

// Receive takes a segment, and hands over each message that is now whole. After an
// error, the stream is of no more use.
func (s *Receiver) Receive(chunk []byte, handle func(message []byte) error) error {
	r := wire.Reader{Bytes: chunk}
	n := r.UpTo(math.MaxInt64)
	if r.Err != nil || n < s.Ack.Next || n-s.Ack.Next >= window || s.Ack.has(n) {
		return nil
	}
	s.outOfOrder[n%window] = append(s.outOfOrder[n%window][:0], r.Bytes...)
	for s.Ack.flip(n); s.Ack.has(s.Ack.Next); s.Ack.Next++ {
		s.partial = append(s.partial, s.outOfOrder[s.Ack.Next%window]...)
		s.Ack.flip(s.Ack.Next)
	}
	for {
		size, head := binary.Uvarint(s.partial)
		if head < 0 || size > MaxBacklog {
			return wire.ErrDamaged
		}
		end := head + int(size)
		if head == 0 || end > len(s.partial) {
			return nil
		}
		if err := handle(s.partial[head:end]); err != nil {
			return err
		}
		s.Read, s.partial = s.Read+int64(end), s.partial[end:]
	}
}
