package netcode

import (
	"errors"
	"math"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// MovesSnapshot is what a client with saved moves is told at one net frame.
type MovesSnapshot struct {
	NetFrame  int64
	RoundTrip mover.Time
	Forced    int64    // ticks in which the server has made moves up, ever
	Self      mover.ID // 0 for a client that only watches
	// Acknowledged is the end of the last move that has been run, and Received of the last that has arrived.
	Acknowledged, Received mover.Time
	Correction             *MoveCorrection // nil if the client is right
	Proxies                []TimedProxy    // in order of id
	Poses                  []BodyPose      // of pieces that have moved, likewise
}

// MoveCorrection is the state at the time that a snapshot acknowledges.
type MoveCorrection struct {
	Number int64
	Quiet  bool // the client was within the tolerance
	Set    *mover.Set
	State  mover.State
	Base   geom.Pose // where the state has its base
}

// TimedProxy is a character as it was some time before a snapshot.
type TimedProxy struct {
	*ProxyState
	Lag mover.Time
}

// WriteMovesSnapshot encodes the proxies as they differ from those of base, which may be empty.
func (m *Match) WriteMovesSnapshot(w *wire.Writer, s, base *MovesSnapshot) {
	w.Uint(uint64(base.NetFrame))
	w.Uint(uint64(s.RoundTrip / reportStep))
	w.Uint(uint64(s.Forced))
	if codec.WriteID(w, s.Self); s.Self != 0 {
		w.Int(int64(m.NetFrameTime(s.NetFrame) - s.Acknowledged))
		w.Uint(uint64(s.Received - s.Acknowledged))
		m.writeMoveCorrection(w, s.Correction)
	}
	WritePoses(w, s.Poses, nil)
	var last mover.ID
	older := base.Proxies
	for _, proxy := range s.Proxies {
		codec.WriteID(w, proxy.ID-last)
		last = proxy.ID
		w.Uint(uint64(proxy.Lag / MoveStep))
		proxy.write(w, skipToTimed(&older, last), m.NetFrameTime(s.NetFrame), m.age(s.NetFrame, base.NetFrame))
	}
}

func (m *Match) writeMoveCorrection(w *wire.Writer, c *MoveCorrection) {
	if c == nil {
		w.Uint(0)
		return
	}
	w.Uint(uint64(c.Number<<1 | bit(c.Quiet)))
	w.Count(m.Index(c.Set))
	if w.Bytes = c.Set.AppendState(w.Bytes, &c.State, nil); c.Set.BaseOf(&c.State) != 0 {
		q := c.Base.Rotation
		w.Vec(c.Base.Position)
		w.Floats(q.X, q.Y, q.Z, q.W)
	}
}

func skipToTimed(proxies *[]TimedProxy, id mover.ID) *ProxyState {
	for len(*proxies) > 0 && (*proxies)[0].ID < id {
		*proxies = (*proxies)[1:]
	}
	if len(*proxies) > 0 && (*proxies)[0].ID == id {
		return (*proxies)[0].ProxyState
	}
	return &blankProxy
}

// ReadMovesSnapshot decodes the snapshot of a net frame, and returns the net frame of its base, which is one of known or else 0.
func (m *Match) ReadMovesSnapshot(data []byte, netFrame int64, known []*MovesSnapshot) (*MovesSnapshot, int64, error) {
	r, base := &wire.Reader{Bytes: data}, &MovesSnapshot{}
	if from := r.UpTo(math.MaxInt64); from != 0 {
		i := slices.IndexFunc(known, func(k *MovesSnapshot) bool { return k.NetFrame == from })
		if i < 0 {
			return nil, 0, errors.New("the snapshot builds on one that is not known")
		}
		base = known[i]
	}
	s := &MovesSnapshot{NetFrame: netFrame, RoundTrip: mover.Time(r.UpTo(MaxTime/reportStep)) * reportStep, Forced: r.UpTo(math.MaxInt64), Self: codec.ReadID(r)}
	if r.Require(netFrame <= m.lastNetFrame()) && s.Self != 0 {
		s.Acknowledged = m.NetFrameTime(netFrame) - mover.Time(r.Within(int64(maxMoveLag)))
		s.Received = s.Acknowledged + mover.Time(r.UpTo(int64(maxMoveLag)))
		r.Require(s.Acknowledged >= 0)
		s.Correction = m.readMoveCorrection(r)
	}
	s.Poses = ReadPoses(r, nil, nil)
	older := base.Proxies
	for last := mover.ID(0); r.More(); {
		id := last + codec.ReadID(r)
		proxy := TimedProxy{new(*skipToTimed(&older, id)), mover.Time(r.UpTo(int64(maxMoveLag/MoveStep))) * MoveStep}
		proxy.read(r, m, m.NetFrameTime(netFrame), m.age(netFrame, base.NetFrame))
		r.Require(id > last && len(s.Proxies) < MaxProxies)
		proxy.ID, last, s.Proxies = id, id, append(s.Proxies, proxy)
	}
	return s, base.NetFrame, r.Finish()
}

// maxMoveLag is more than any clock is from the server's, even in the longest countdown.
const maxMoveLag = 7200 * mover.Second

func (m *Match) readMoveCorrection(r *wire.Reader) *MoveCorrection {
	number := r.UpTo(math.MaxInt64)
	if number == 0 {
		return nil
	}
	set := r.Index(len(m.Sets))
	if r.Err != nil {
		return nil
	}
	c := &MoveCorrection{Number: number >> 1, Quiet: number&1 != 0, Set: m.Sets[set]}
	rest, err := c.Set.ReadState(r.Bytes, &c.State, nil)
	r.Bytes = rest
	if r.Fail(err); err == nil && c.Set.BaseOf(&c.State) != 0 {
		c.Base = geom.Pose{Position: r.Vec(), Rotation: geom.Quat{X: r.Float(), Y: r.Float(), Z: r.Float(), W: r.Float()}}
	}
	return c
}
