package netcode

import (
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
	MaxProxies   = 512
)

// LinkReport is what a server tells a client about their link.
type LinkReport struct {
	// Offset, if Measured, is the match's time when a packet arrived less the packet's
	// stamp: the greatest since the last report.
	Measured  bool
	Offset    mover.Time
	RoundTrip mover.Time
	NextInput int64 // the first tick whose input is still of use
	Lost      int64 // of the client's packets, ever
	Late      int64 // inputs that had to be guessed, ever
	Retakes   int64 // the latest [Inputs.Retake]
}

// Snapshot is what one client is shown at one net frame.
type Snapshot struct {
	NetFrame     int64
	Self         mover.ID // 0 for a client that only watches
	ControlBytes int64    // how many bytes of the control stream it takes to know all that happened before
	LinkReport
	Exact    []mover.Character // those that the client predicts, in order of id
	Proxies  []*ProxyState     // those that it draws, likewise. A server keeps only their ids
	ProxyIDs []mover.ID        // theirs
	Contacts []Contact
	Bodies   Bodies
	Courses  []Course // those that the client may lack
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

// FindProxy returns the drawn character with an id, or nil.
func (s *Snapshot) FindProxy(id mover.ID) *ProxyState {
	if i, found := slices.BinarySearch(s.ProxyIDs, id); found {
		return s.Proxies[i]
	}
	return nil
}

// reportStep is how finely a report gives times: about 0.1 ms.
const reportStep = 1 << 16

// WriteSnapshot encodes what differs from base, which may be empty. It reads no Proxies:
// [Match.WriteProxy] must follow for each of the ProxyIDs.
func (m *Match) WriteSnapshot(w *wire.Writer, s, base *Snapshot) {
	w.Uint(uint64(base.NetFrame))
	codec.WriteID(w, s.Self)
	w.Int(s.ControlBytes - base.ControlBytes)
	w.Uint(uint64(s.RoundTrip/reportStep)<<1 | uint64(bit(s.Measured)))
	w.Int(int64(s.Offset/reportStep - base.Offset/reportStep))
	w.Int(s.NextInput - m.NetFrameTick(s.NetFrame))
	counts := bitWriter{out: w}
	counts.number(s.Lost-base.Lost, 0)
	counts.number(s.Late-base.Late, 0)
	counts.number(s.Retakes-base.Retakes, 0)
	counts.end()
	w.Count(len(s.Exact))
	for i := range s.Exact {
		c := &s.Exact[i]
		codec.WriteID(w, c.ID)
		w.Count(m.Index(c.Set))
		state, input := base.baseOf(c)
		w.Bytes = c.Set.AppendState(w.Bytes, &c.State, state)
		codec.WriteInput(w, &c.Input, &input)
	}
	m.writeBodies(w, &s.Bodies, &base.Bodies)
	w.Count(len(s.Courses))
	for i := range s.Courses {
		s.Courses[i].write(w, m.NetFrameTick(s.NetFrame))
	}
	s.writeContacts(w, base)
	s.writeProxyIDs(w, base)
}

// writeProxyIDs lists who has left the view and who has come into it.
func (s *Snapshot) writeProxyIDs(w *wire.Writer, base *Snapshot) {
	var last mover.ID
	now, was := s.ProxyIDs, base.ProxyIDs
	for same := slices.Equal(now, was); !same && len(now)+len(was) > 0; {
		var id mover.ID
		switch {
		case len(was) == 0 || len(now) > 0 && now[0] < was[0]:
			id, now = now[0], now[1:]
		case len(now) == 0 || was[0] < now[0]:
			id, was = was[0], was[1:]
		default:
			now, was = now[1:], was[1:]
			continue
		}
		codec.WriteID(w, id-last)
		last = id
	}
	codec.WriteID(w, 0)
}

func (s *Snapshot) baseOf(c *mover.Character) (*mover.State, mover.Input) {
	if old := s.FindExact(c.ID); old != nil && old.Set.Digest() == c.Set.Digest() {
		return &old.State, old.Input
	}
	return nil, mover.Input{}
}

var blankProxy = ProxyState{appearance: &plainAppearance}

// proxyFrom moves a place in the list on to an id. It returns the proxy state with that id and its net
// frame, or else a blank and 0.
func (s *Snapshot) proxyFrom(next *int, id mover.ID) (*ProxyState, int64) {
	for ; *next < len(s.ProxyIDs) && s.ProxyIDs[*next] <= id; *next++ {
		if s.ProxyIDs[*next] == id {
			*next++
			return s.Proxies[*next-1], s.NetFrame
		}
	}
	return &blankProxy, 0
}

// ReadSnapshot decodes the snapshot of a net frame into s, reusing its memory, and returns the
// net frame of its base, which is one of known or else 0.
func (m *Match) ReadSnapshot(data []byte, netFrame int64, s *Snapshot, known []*Snapshot) (int64, error) {
	r, base := &wire.Reader{Bytes: data}, &Snapshot{}
	if from := r.UpTo(math.MaxInt64); from != 0 {
		i := slices.IndexFunc(known, func(k *Snapshot) bool { return k.NetFrame == from })
		if i < 0 {
			return 0, errors.New("the snapshot builds on one that is not known")
		}
		base = known[i]
	}
	s.NetFrame, s.Self, s.ControlBytes = netFrame, codec.ReadID(r), base.ControlBytes+r.Int()
	trip := r.UpTo(MaxTime / reportStep)
	s.LinkReport = LinkReport{
		Measured: trip&1 != 0, RoundTrip: mover.Time(trip>>1) * reportStep, Offset: base.Offset + mover.Time(r.Int())*reportStep,
		NextInput: m.NetFrameTick(netFrame) + r.Within(MaxTime),
	}
	counts := bitReader{in: r}
	s.Lost, s.Late, s.Retakes = base.Lost+counts.number(0), base.Late+counts.number(0), base.Retakes+counts.number(0)
	m.readExact(r, s, base)
	m.readBodies(r, &s.Bodies, &base.Bodies)
	s.Courses = readCourses(r, m.NetFrameTick(netFrame), s.Courses)
	s.readContacts(r, base)
	m.readProxies(r, s, base)
	r.Require(netFrame <= m.lastNetFrame() && (s.Self == 0 || s.FindExact(s.Self) != nil))
	return base.NetFrame, r.Finish()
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

func (m *Match) readProxies(r *wire.Reader, s, base *Snapshot) {
	ids, was := s.ProxyIDs[:0], base.ProxyIDs
	for id, rise := mover.ID(0), codec.ReadID(r); rise != 0 && r.Require(id+rise > id && len(ids) <= MaxProxies); rise = codec.ReadID(r) {
		id += rise
		n, left := slices.BinarySearch(was, id)
		if ids, was = append(ids, was[:n]...), was[n:]; left {
			was = was[1:]
		} else {
			ids = append(ids, id)
		}
	}
	s.ProxyIDs = append(ids, was...)
	spare, next := s.Proxies[:cap(s.Proxies)], 0
	s.Proxies = s.Proxies[:0]
	for n, id := range s.ProxyIDs {
		if !r.Require(n < MaxProxies) {
			return
		}
		var proxy *ProxyState
		if n < len(spare) && spare[n] != nil {
			proxy = spare[n]
		} else {
			proxy = new(ProxyState)
		}
		old, oldFrame := base.proxyFrom(&next, id)
		proxy.ID, proxy.values, proxy.appearance = id, old.values, old.appearance
		proxy.read(r, m, m.NetFrameTime(s.NetFrame), m.age(s.NetFrame, oldFrame))
		s.Proxies = append(s.Proxies, proxy)
	}
}
