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
	window      = 64 // segments on their way at once; an Ack has a bit for each
	burst       = 16 // segments in one flush

	// An urgent segment of up to repeatSize bytes is sent in this many flushes running,
	// so that losing it does not cost a round trip.
	repeats    = 3
	repeatSize = 256
)

// Ack says which segments of a stream have arrived.
type Ack struct {
	Next  int64  // all before this one
	Later uint64 // bit i is segment Next+i
}

func (a Ack) write(w *wire.Writer) {
	w.Uint(uint64(a.Next))
	w.Uint(a.Later)
}

func readAck(r *wire.Reader) Ack { return Ack{r.UpTo(math.MaxInt64), r.Uint()} }

// Sender is one end of a stream, whose messages all arrive, in order. It cuts them into
// numbered segments, and sends each until it is acknowledged.
type Sender struct {
	Written int64 // bytes, ever

	waiting wire.Writer
	taken   int // how much of waiting is in segments already
	urgent  bool
	first   int64 // the number of flying[0]
	flying  []segment
	spare   [][]byte
}

type segment struct {
	data    []byte // nil once it is acknowledged
	sentAt  mover.Time
	repeats int
}

// Write adds a message.
func (s *Sender) Write(message []byte, urgent bool) {
	before := len(s.waiting.Bytes)
	s.waiting.Block(message)
	s.Written += int64(len(s.waiting.Bytes) - before)
	s.urgent = s.urgent || urgent
}

// Backlog returns how many bytes have yet to be sent for the first time.
func (s *Sender) Backlog() int { return len(s.waiting.Bytes) - s.taken }

// Acknowledge drops the segments that have arrived.
func (s *Sender) Acknowledge(a Ack) {
	for i := range s.flying {
		if n := s.first + int64(i) - a.Next; s.flying[i].data != nil && (n < 0 || n < window && a.Later>>n&1 != 0) {
			s.spare, s.flying[i].data = append(s.spare, s.flying[i].data), nil
		}
	}
	done := 0
	for done < len(s.flying) && s.flying[done].data == nil {
		done++
	}
	s.first, s.flying = s.first+int64(done), slices.Delete(s.flying, 0, done)
}

// Flush sends the segments that are new, or have had no answer for as long as patience.
func (s *Sender) Flush(out *Outbox, kind Kind, now, patience mover.Time) {
	s.cut()
	for i, sent := 0, 0; i < len(s.flying) && sent < burst; i++ {
		seg := &s.flying[i]
		if seg.data == nil || seg.repeats == 0 && now-seg.sentAt < patience {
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

func (s *Sender) cut() {
	for s.Backlog() > 0 && len(s.flying) < window {
		n := min(s.Backlog(), segmentSize)
		seg := segment{repeats: 1}
		if last := len(s.spare) - 1; last >= 0 {
			seg.data, s.spare = s.spare[last][:0], s.spare[:last]
		}
		seg.data = append(seg.data, s.waiting.Bytes[s.taken:][:n]...)
		if s.urgent && n <= repeatSize {
			seg.repeats = repeats
		}
		s.flying, s.taken = append(s.flying, seg), s.taken+n
	}
	if rest := s.waiting.Bytes[s.taken:]; len(rest) < s.taken {
		if s.taken > window*segmentSize {
			s.waiting.Bytes = nil // so that a large mesh is not held for good
		}
		s.waiting.Bytes, s.taken = append(s.waiting.Bytes[:0], rest...), 0
	}
	s.urgent = false
}

// Receiver is the other end of a [Sender]'s stream.
type Receiver struct {
	Ack  Ack
	Read int64 // bytes of the whole messages that have been handed over

	early   [window][]byte
	partial []byte
}

// Receive takes a segment, and hands over each message that is now whole. After an
// error, the stream is of no more use.
func (s *Receiver) Receive(chunk []byte, handle func(message []byte) error) error {
	r := wire.Reader{Bytes: chunk}
	n := r.UpTo(math.MaxInt64)
	if r.Err != nil || n < s.Ack.Next || n-s.Ack.Next >= window {
		return nil
	}
	s.early[n%window] = append(s.early[n%window][:0], r.Bytes...)
	for s.Ack.Later |= 1 << (n - s.Ack.Next); s.Ack.Later&1 != 0; s.Ack.Later >>= 1 {
		s.partial = append(s.partial, s.early[s.Ack.Next%window]...)
		s.Ack.Next++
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
