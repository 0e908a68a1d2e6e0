package netcode

import (
	"encoding/binary"
	"hash/fnv"
	"math"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// MaxSets is how many sets' digests fit in a [Hello].
const MaxSets = 128

// MaxTime bounds the times and ticks that peers exchange, so that sums of them cannot
// overflow. As a time, it is fifty years.
const MaxTime = 1 << 60

// Hello asks to be let in.
type Hello struct {
	Version   uint64
	Timestamp mover.Time // the client's clock
	Level     uint64
	Sets      []uint64
}

// Write encodes h.
func (h *Hello) Write(w *wire.Writer) {
	w.Uint(h.Version)
	w.Int(int64(h.Timestamp))
	w.Word(h.Level)
	writeDigests(w, h.Sets)
}

// Read decodes a hello, or only its version if that is not this package's.
func (h *Hello) Read(chunk []byte) error {
	r := wire.Reader{Bytes: chunk}
	if h.Version = r.Uint(); h.Version != Version {
		return r.Err
	}
	h.Timestamp, h.Level, h.Sets = mover.Time(r.Within(MaxTime)), r.Word(), readDigests(&r, h.Sets[:0])
	return r.Finish()
}

func writeDigests(w *wire.Writer, digests []uint64) {
	w.Count(len(digests))
	for _, digest := range digests {
		w.Word(digest)
	}
}

func readDigests(r *wire.Reader, into []uint64) []uint64 {
	for range r.Items {
		into = append(into, r.Word())
	}
	r.Require(len(into) <= MaxSets)
	return into
}

// LevelDigest covers a level as it was made, and which pieces have come and gone since.
func LevelDigest(w *world.World) uint64 {
	h := fnv.New64a()
	var word [8]byte
	for id := range w.Pieces(math.MaxInt64) {
		_, _ = h.Write(binary.LittleEndian.AppendUint64(word[:0], uint64(id))) // a hash never fails to write
	}
	return w.Digest() ^ h.Sum64()
}

// Timeline ties a match's ticks to its times.
//
// A server counts net frames, one in each Period, from 1. The first net frames may be a countdown,
// in which no tick is stepped. Snapshots are numbered by their net frames.
type Timeline struct {
	Period    mover.Time
	FirstTick int64
	FirstTime mover.Time
	Countdown int64 // net frames
	Interval  int64 // net frames from one snapshot to the next
}

// TimeOf returns the time at which a tick starts.
func (t *Timeline) TimeOf(tick int64) mover.Time {
	return t.FirstTime + mover.Time(tick-t.FirstTick)*t.Period
}

// TickAt returns how many ticks have ended by a time.
func (t *Timeline) TickAt(at mover.Time) int64 {
	since := at - t.FirstTime
	if since < 0 {
		since -= t.Period - 1
	}
	return t.FirstTick + int64(since/t.Period)
}

// NetFrameTime returns the time of a net frame, which in the countdown is before FirstTime.
func (t *Timeline) NetFrameTime(netFrame int64) mover.Time {
	return t.FirstTime + mover.Time(netFrame-1-t.Countdown)*t.Period
}

// NetFrameTick returns how many ticks have been stepped at a net frame.
func (t *Timeline) NetFrameTick(netFrame int64) int64 {
	return t.FirstTick + max(netFrame-1-t.Countdown, 0)
}

// Ticks returns how many ticks it takes to cover a span.
func (t *Timeline) Ticks(span mover.Time) int64 { return int64((span + t.Period - 1) / t.Period) }

func (t *Timeline) lastNetFrame() int64 { return int64(MaxTime / t.Period) }

// Welcome is the first control message that a client gets.
type Welcome struct {
	Timeline
	Sets []uint64 // in the order by which snapshots name them
}

// Write encodes the message.
func (m *Welcome) Write(w *wire.Writer) {
	w.Byte(byte(ControlWelcome))
	w.Uint(uint64(m.Period))
	w.Int(m.FirstTick)
	w.Uint(uint64(m.FirstTime))
	w.Uint(uint64(m.Countdown))
	w.Uint(uint64(m.Interval))
	writeDigests(w, m.Sets)
}

// Read decodes what follows the message's kind.
func (m *Welcome) Read(r *wire.Reader) {
	m.Period = mover.Time(r.UpTo(int64(mover.Second / clock.MinRate)))
	if r.Require(m.Period >= mover.Second/clock.MaxRate) {
		m.FirstTick, m.FirstTime = r.Within(MaxTime), mover.Time(r.UpTo(MaxTime))
		m.Countdown, m.Interval = r.UpTo(m.lastNetFrame()), r.UpTo(clock.MaxRate)
		m.Sets = readDigests(r, nil)
	}
}

// Control says what a message in the control stream holds.
type Control byte

// The kinds of control message.
const (
	ControlWelcome       Control = iota + 1
	ControlEdit                  // a tick, and an edit of the world in it
	ControlCommand               // a tick, and a command that the client's character is given in it
	ControlClearCommands         // a tick, from which on the commands, respawns and swaps so far no longer apply
	ControlEvent                 // something that happened to the client's character
	ControlBodyCommand           // a tick, and what the game does to rigid bodies in it
	ControlPoses                 // a net frame, and the bodies that had moved by then
	ControlEventAgain            // an event like the last of those
	ControlParcel                // a ParcelNotice
	ControlSet                   // the digest and the name of a set that the match has from now on
	ControlRespawn               // a tick, and a character that starts afresh in it
	ControlSwap                  // a tick, and a character that gets another set in it
)
