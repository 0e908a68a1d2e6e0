package netcode

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// Match is what both ends know once a client is welcomed, and so need not be sent again.
type Match struct {
	Timeline
	Sets []*mover.Set
	// NewBodySnapshot makes what a client reads bodies into. It may return nil.
	NewBodySnapshot func() physics.Snapshot

	modes     [][]mover.ModeName // of each set
	names     []string           // that events name by index
	bodyDelta []byte
}

// NewMatch returns the match of a timeline and a list of sets.
func NewMatch(timeline Timeline, sets []*mover.Set) *Match {
	m := &Match{Timeline: timeline, Sets: sets}
	for _, kind := range []mover.EventKind{
		mover.EventLanded, mover.EventJumped, mover.EventApex, mover.EventLeftLedge, mover.EventHit, mover.EventStepped,
		mover.EventModeChanged, mover.EventTeleported, mover.EventEnteredVolume, mover.EventLeftVolume,
		mover.EventMoveEnded, mover.EventCustom, mover.EventStruck,
	} {
		m.names = append(m.names, string(kind))
	}
	for _, set := range sets {
		m.modes = append(m.modes, set.Modes())
		for _, mode := range set.Modes() {
			if !slices.Contains(m.names, string(mode)) {
				m.names = append(m.names, string(mode))
			}
		}
	}
	return m
}

// AddSet adds a set to a server's match, and reports whether it is new.
func (m *Match) AddSet(model *Errors, set *mover.Set) (added bool, err error) {
	switch {
	case set != nil && m.Index(set) >= 0:
		return false, nil
	case set == nil || len(m.Sets) == MaxSets:
		return false, model.noRoomForSet()
	}
	m.addSet(set)
	return true, nil
}

// addSet adds a set in mid-match. Events spell out the names of its modes, since they travel apart from the news of it.
func (m *Match) addSet(set *mover.Set) {
	m.Sets, m.modes = append(m.Sets, set), append(m.modes, set.Modes())
}

// WriteSet makes w the control message that tells of an added set, and returns its bytes.
func WriteSet(w *wire.Writer, set *mover.Set) []byte {
	w.Reset()
	w.Byte(byte(ControlSet))
	w.Word(set.Digest())
	w.Text(set.Name())
	return w.Bytes
}

// WriteSwap encodes a swap to one of the match's sets.
func (m *Match) WriteSwap(w *wire.Writer, swap mover.Swap) {
	codec.WriteID(w, swap.ID)
	w.Count(m.Index(swap.Set))
}

// ReadSwap decodes a swap.
func (m *Match) ReadSwap(r *wire.Reader) mover.Swap {
	if id, set := codec.ReadID(r), r.Index(len(m.Sets)); r.Err == nil {
		return mover.Swap{ID: id, Set: m.Sets[set]}
	}
	return mover.Swap{}
}

// WriteRespawn encodes a character that has one of the match's sets.
func (m *Match) WriteRespawn(w *wire.Writer, who *mover.Character) {
	m.WriteSwap(w, mover.Swap{ID: who.ID, Set: who.Set})
	w.Bytes = who.Set.AppendState(w.Bytes, &who.State, nil)
}

// ReadRespawn decodes a character.
func (m *Match) ReadRespawn(r *wire.Reader) mover.Character {
	swap := m.ReadSwap(r)
	who := mover.Character{ID: swap.ID, Set: swap.Set}
	if r.Err == nil {
		rest, err := who.Set.ReadState(r.Bytes, &who.State, nil)
		r.Bytes = rest
		r.Fail(err)
	}
	return who
}

// Index returns the index of a set, or of the same one loaded again, or else -1.
func (m *Match) Index(set *mover.Set) int {
	return slices.IndexFunc(m.Sets, func(s *mover.Set) bool { return s.Digest() == set.Digest() })
}

func (m *Match) modeIndex(set int, mode mover.ModeName) int64 {
	return int64(slices.Index(m.modes[set], mode))
}

// The parts of an event that may be left out.
const (
	hasName = 1 << iota
	hasDetail
	hasValue
	hasPoint
	hasNormal
	hasBody
)

// WriteEvent encodes an event, with its numbers rounded.
func (m *Match) WriteEvent(w *wire.Writer, e *mover.Event) {
	w.Int(e.Tick - m.FirstTick)
	codec.WriteID(w, e.Character)
	m.writeName(w, string(e.Kind))
	parts := len(w.Bytes)
	w.Byte(0)
	has := func(part byte, given bool) bool {
		if given {
			w.Bytes[parts] |= part
		}
		return given
	}
	if has(hasName, e.Name != "") {
		m.writeName(w, e.Name)
	}
	if has(hasDetail, e.Detail != "") {
		m.writeName(w, e.Detail)
	}
	if has(hasValue, e.Value != 0) {
		w.Uint(uint64(math.Float32bits(float32(e.Value))))
	}
	if has(hasPoint, !e.Point.IsZero()) {
		writeQuantized(w, e.Point, perCentimetre)
	}
	if has(hasNormal, !e.Normal.IsZero()) {
		writeQuantized(w, e.Normal, perAxis)
	}
	if has(hasBody, e.Body != 0) {
		w.Uint(uint64(e.Body))
	}
}

// ReadEvent decodes an event.
func (m *Match) ReadEvent(r *wire.Reader) mover.Event {
	e := mover.Event{Tick: m.FirstTick + r.Within(m.lastNetFrame()), Character: codec.ReadID(r), Kind: mover.EventKind(m.readName(r))}
	parts := r.Byte()
	if parts&hasName != 0 {
		e.Name = m.readName(r)
	}
	if parts&hasDetail != 0 {
		e.Detail = m.readName(r)
	}
	if parts&hasValue != 0 {
		e.Value = float64(math.Float32frombits(uint32(r.Uint())))
	}
	if parts&hasPoint != 0 {
		e.Point = readQuantized(r, perCentimetre)
	}
	if parts&hasNormal != 0 {
		e.Normal = readQuantized(r, perAxis)
	}
	if parts&hasBody != 0 {
		e.Body = world.BodyID(r.Uint())
	}
	return e
}

// EventsAlike reports whether one event can be sent as a repeat of another.
func EventsAlike(a, b *mover.Event) bool {
	return a.Kind == b.Kind && a.Character == b.Character && a.Name == b.Name && a.Detail == b.Detail && a.Body == b.Body
}

// WriteEventAgain encodes an event as it differs from one that is alike, such as the hits of a slide along a wall.
func WriteEventAgain(out *wire.Writer, e, last *mover.Event) {
	w, now, was := bitWriter{out: out}, eventNumbers(e), eventNumbers(last)
	for i := range now {
		w.number(now[i]-was[i], eventUsualBits[i])
	}
	w.end()
}

// ReadEventAgain turns an event into the one that was written against it.
func ReadEventAgain(in *wire.Reader, e *mover.Event) {
	r, n := bitReader{in: in}, eventNumbers(e)
	for i := range n {
		n[i] += r.number(eventUsualBits[i])
	}
	vec := func(n []int64, perUnit float64) geom.Vec3 {
		return geom.V(float64(n[0])/perUnit, float64(n[1])/perUnit, float64(n[2])/perUnit)
	}
	in.Require(n[0] >= -2*MaxTime && n[0] <= 2*MaxTime)
	e.Tick, e.Value, e.Point, e.Normal = n[0], float64(math.Float32frombits(uint32(n[1]))), vec(n[2:], perCentimetre), vec(n[5:], perAxis)
}

var eventUsualBits = [...]int{0, 20, 4, 4, 4, 6, 6, 6}

func eventNumbers(e *mover.Event) [len(eventUsualBits)]int64 {
	p, n := e.Point, e.Normal
	return [...]int64{
		e.Tick, int64(math.Float32bits(float32(e.Value))), quantize(p.X, perCentimetre), quantize(p.Y, perCentimetre), quantize(p.Z, perCentimetre),
		quantize(n.X, perAxis), quantize(n.Y, perAxis), quantize(n.Z, perAxis),
	}
}

func (m *Match) writeName(w *wire.Writer, name string) {
	i := slices.Index(m.names, name)
	if w.Count(i + 1); i < 0 {
		w.Text(name)
	}
}

func (m *Match) readName(r *wire.Reader) string {
	if i := r.UpTo(int64(len(m.names))); i > 0 {
		return m.names[i-1]
	}
	return r.Text()
}

func writeQuantized(w *wire.Writer, v geom.Vec3, perUnit float64) {
	w.Int(quantize(v.X, perUnit))
	w.Int(quantize(v.Y, perUnit))
	w.Int(quantize(v.Z, perUnit))
}

func readQuantized(r *wire.Reader, perUnit float64) geom.Vec3 {
	return geom.V(float64(r.Int())/perUnit, float64(r.Int())/perUnit, float64(r.Int())/perUnit)
}
