package netcode

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// The most characters in a snapshot, besides the client's own.
const (
	MaxPredicted = 16
	MaxSketches  = 512
)

// Report is what a server tells a client about their link.
type Report struct {
	// Offset, if Measured, is the match's time when a packet arrived less the packet's
	// stamp: the greatest since the last report.
	Measured  bool
	Offset    mover.Time
	RoundTrip mover.Time
	NextInput int64 // the first tick whose input is still of use
	Lost      int64 // of the client's packets, ever
	Late      int64 // inputs that had to be guessed, ever
}

// Snapshot is what one client is shown at one beat.
type Snapshot struct {
	Beat   int64
	Self   mover.ID // 0 for a client that only watches
	Orders int64    // how many bytes of orders it takes to know all that happened before
	Report
	Exact    []mover.Character // those that the client predicts, in order of id
	Sketches []*Sketch         // those that it draws, likewise
}

// FindExact returns the predicted character with an id, or nil.
func (s *Snapshot) FindExact(id mover.ID) *mover.Character { return Find(s.Exact, id) }

// Find returns the character with an id, or nil. The list is short.
func Find(characters []mover.Character, id mover.ID) *mover.Character {
	for i := range characters {
		if characters[i].ID == id {
			return &characters[i]
		}
	}
	return nil
}

// FindSketch returns the drawn character with an id, or nil.
func (s *Snapshot) FindSketch(id mover.ID) *Sketch {
	if i, found := slices.BinarySearchFunc(s.Sketches, id, func(s *Sketch, id mover.ID) int { return cmp.Compare(s.ID, id) }); found {
		return s.Sketches[i]
	}
	return nil
}

// reportStep is how finely a report gives times: about 0.1 ms.
const reportStep = 1 << 16

// WriteSnapshot encodes what differs from base, which may be empty. No sketch may change
// between two calls for one beat.
func (m *Match) WriteSnapshot(w *wire.Writer, s, base *Snapshot) {
	w.Uint(uint64(base.Beat))
	codec.WriteID(w, s.Self)
	w.Int(s.Orders - base.Orders)
	w.Uint(uint64(s.RoundTrip/reportStep)<<1 | uint64(bit(s.Measured)))
	w.Int(int64(s.Offset/reportStep - base.Offset/reportStep))
	w.Int(s.NextInput - m.BeatTick(s.Beat))
	w.Int(s.Lost - base.Lost)
	w.Int(s.Late - base.Late)
	w.Count(len(s.Exact))
	for i := range s.Exact {
		c := &s.Exact[i]
		codec.WriteID(w, c.ID)
		w.Count(m.Index(c.Set))
		state, input := base.baseOf(c)
		w.Bytes = c.Set.AppendState(w.Bytes, &c.State, state)
		codec.WriteInput(w, &c.Input, &input)
	}
	var last mover.ID
	older := base.Sketches
	for _, sketch := range s.Sketches {
		codec.WriteID(w, sketch.ID-last)
		last = sketch.ID
		w.Bytes = append(w.Bytes, m.deltas.of(s.Beat, sketch, skipTo(&older, last))...)
	}
}

func (s *Snapshot) baseOf(c *mover.Character) (*mover.State, mover.Input) {
	if old := s.FindExact(c.ID); old != nil && old.Set.Digest() == c.Set.Digest() {
		return &old.State, old.Input
	}
	return nil, mover.Input{}
}

var blankSketch Sketch

// skipTo drops the sketches before an id, and returns the one with it or else a blank.
func skipTo(sketches *[]*Sketch, id mover.ID) *Sketch {
	for ; len(*sketches) > 0 && (*sketches)[0].ID <= id; *sketches = (*sketches)[1:] {
		if (*sketches)[0].ID == id {
			return (*sketches)[0]
		}
	}
	return &blankSketch
}

var errNoBase = errors.New("the snapshot builds on one that is not known")

// ReadSnapshot decodes the snapshot of a beat into s, reusing its memory, and returns the
// beat of its base, which is one of known or else 0.
func (m *Match) ReadSnapshot(data []byte, beat int64, s *Snapshot, known []*Snapshot) (int64, error) {
	r, base := &wire.Reader{Bytes: data}, &Snapshot{}
	if from := r.UpTo(math.MaxInt64); from != 0 {
		i := slices.IndexFunc(known, func(k *Snapshot) bool { return k.Beat == from })
		if i < 0 {
			return 0, errNoBase
		}
		base = known[i]
	}
	s.Beat, s.Self, s.Orders = beat, codec.ReadID(r), base.Orders+r.Int()
	trip := r.UpTo(Horizon / reportStep)
	s.Report = Report{
		Measured: trip&1 != 0, RoundTrip: mover.Time(trip>>1) * reportStep, Offset: base.Offset + mover.Time(r.Int())*reportStep,
		NextInput: m.BeatTick(beat) + r.Within(Horizon), Lost: base.Lost + r.Int(), Late: base.Late + r.Int(),
	}
	m.readExact(r, s, base)
	m.readSketches(r, s, base)
	r.Require(beat <= m.lastBeat() && (s.Self == 0 || s.FindExact(s.Self) != nil))
	return base.Beat, r.Finish()
}

func (m *Match) readExact(r *wire.Reader, s, base *Snapshot) {
	s.Exact = s.Exact[:0]
	var last mover.ID
	for range r.Items {
		id, set := codec.ReadID(r), r.Index(len(m.Sets))
		if !r.Require(id > last && len(s.Exact) <= MaxPredicted) {
			return
		}
		last, s.Exact = id, append(s.Exact, mover.Character{ID: id, Set: m.Sets[set]})
		c := &s.Exact[len(s.Exact)-1]
		state, input := base.baseOf(c)
		rest, err := c.Set.ReadState(r.Bytes, &c.State, state)
		r.Bytes, c.Input = rest, input
		r.Fail(err)
		codec.ReadInput(r, &c.Input)
	}
}

func (m *Match) readSketches(r *wire.Reader, s, base *Snapshot) {
	spare, older := s.Sketches[:cap(s.Sketches)], base.Sketches
	s.Sketches = s.Sketches[:0]
	for last := mover.ID(0); r.More(); {
		id, n := last+codec.ReadID(r), len(s.Sketches)
		if !r.Require(id > last && n < MaxSketches) {
			return
		}
		var sketch *Sketch
		if n < len(spare) && spare[n] != nil {
			sketch = spare[n]
		} else {
			sketch = new(Sketch)
		}
		*sketch = *skipTo(&older, id)
		sketch.ID, last = id, id
		sketch.read(r, m)
		s.Sketches = append(s.Sketches, sketch)
	}
}
