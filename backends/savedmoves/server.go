package savedmoves

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// ServerOptions tune a [Server]. Only Sets is required.
type ServerOptions struct {
	// Sets are all those that characters may have. A client must have each of them.
	Sets []*mover.Set
	// Level names the level to a client that is refused for having another.
	Level string
	// TickRate is in ticks a second, from 1 to 1000. Zero is 60. Each tick runs the moves that have arrived.
	TickRate float64
	// SnapshotRate is the least number of snapshots that a client is sent in a second,
	// up to one a tick. Zero is 20.
	SnapshotRate float64
	// Tolerance, in cm, is how far a client may be from the server's place for it, on its base, with no
	// correction. It is at least 0.1. Zero is 1.732.
	Tolerance float64
	// ViewDistance, in cm, is how far from its character a client is shown others. Zero is no limit.
	ViewDistance float64
	// MaxInView is how many others a client is shown, the nearest first, up to 512. Zero is 128.
	MaxInView int
	// Countdown puts off the first tick, so that clients can join before anything moves.
	Countdown time.Duration
	// Timeout is how long a client may be silent before it is dropped. Zero is 10 s.
	Timeout time.Duration

	// BeforeTick is the place for whatever must act on every tick, such as a bot's input.
	BeforeTick func()
	// AfterTick is given the frame that has just been stepped, to record or to react to.
	// It must not keep it.
	AfterTick func(*mover.Frame)
}

func (o *ServerOptions) complete() error {
	o.SnapshotRate, o.MaxInView = cmp.Or(o.SnapshotRate, 20), cmp.Or(o.MaxInView, 128)
	o.ViewDistance, o.Tolerance = cmp.Or(o.ViewDistance, math.Inf(1)), cmp.Or(o.Tolerance, 1.732)
	switch {
	case !(o.SnapshotRate >= 1):
		return fmt.Errorf("SnapshotRate is %g; it must be at least 1", o.SnapshotRate)
	case !(o.Tolerance >= 0.1):
		return fmt.Errorf("the Tolerance is %g cm; it must be at least 0.1", o.Tolerance)
	case !(o.ViewDistance > 0):
		return fmt.Errorf("ViewDistance is %g; it must be above 0", o.ViewDistance)
	case o.MaxInView < 0 || o.MaxInView > netcode.MaxProxies:
		return fmt.Errorf("MaxInView is %d; it must be from 1 to %d", o.MaxInView, netcode.MaxProxies)
	}
	return nil
}

// Server steps a Sim with its clients' moves, and tells each of them the result.
// Characters that no [Peer] controls take ticks, with the input of their Components.
type Server struct {
	sim     *mover.Sim
	options ServerOptions
	match   *netcode.Match
	welcome netcode.Welcome
	level   netcode.Level
	timeout mover.Time

	watch    netcode.Stopwatch
	shift    mover.Time // from the stopwatch's time to the match's
	netFrame int64

	peers    []*Peer
	accepted int64
	players  []*player
	shown    []shownCharacter // at this net frame
	pieces   movedPieces

	// Buffers that the peers share.
	message wire.Writer
	moves   netcode.Moves
	nearby  []ranked
}

// NewServer returns a server for a Sim, which nothing else may step or restore from now on.
// Clients need the Sim's world as it is now; later edits are sent to them.
func NewServer(sim *mover.Sim, options ServerOptions) (*Server, error) {
	period, badRate := clock.Period(options.TickRate)
	digests, badSets := netcode.DigestsOf(options.Sets)
	countdown, badCountdown := netcode.DurationOption("Countdown", options.Countdown, 0, time.Hour)
	timeout, badTimeout := netcode.TimeoutOption(options.Timeout)
	if err := cmp.Or(badRate, badSets, badCountdown, badTimeout, options.complete()); err != nil {
		return nil, fmt.Errorf("savedmoves: %w", err)
	}
	timeline := netcode.Timeline{Period: period, FirstTick: sim.Tick(), FirstTime: sim.Now()}
	timeline.Countdown = timeline.Ticks(countdown)
	timeline.Interval = max(int64(mover.Seconds(1/options.SnapshotRate)/period), 1)
	s := &Server{
		sim: sim, options: options, match: netcode.NewMatch(timeline, slices.Clone(options.Sets)),
		welcome: netcode.Welcome{Timeline: timeline, Sets: digests}, level: netcode.LevelOf(sim.World()), timeout: timeout,
		shift: timeline.NetFrameTime(1),
	}
	s.pieces.start(sim)
	return s, nil
}

// maxCatchUp is the most time that one Update steps, and that one character's moves take in a tick. A server
// that has stalled drops the rest, and so slows the match instead of falling ever further behind.
const maxCatchUp = mover.Second / 4

// Update steps the ticks that are due, which may be none, and sends what they did. The
// error tells of edits, joins or characters that had to be left out; the match goes on.
func (s *Server) Update(now time.Duration) (err error) {
	if s.sim.Tick() != s.match.NetFrameTick(s.netFrame) {
		return errors.New("savedmoves: something else has stepped or restored the server's Sim; make a new Server")
	}
	behind := s.watch.Read(now) + s.shift - s.match.NetFrameTime(s.netFrame+1)
	s.shift -= max(behind-maxCatchUp, 0) / s.match.Period * s.match.Period
	for s.match.NetFrameTime(s.netFrame+1) <= s.watch.Now+s.shift {
		s.assignPlayers()
		if s.netFrame++; s.match.NetFrameTick(s.netFrame) > s.sim.Tick() {
			err = errors.Join(err, s.step())
		}
		err = errors.Join(err, s.listCharacters())
		for _, p := range s.peers {
			p.onNetFrame()
		}
		s.peers = slices.DeleteFunc(s.peers, (*Peer).release)
	}
	return err
}

// NextUpdate returns the time at which [Server.Update] next has something to do.
func (s *Server) NextUpdate() time.Duration {
	return s.watch.Start + clock.Duration(s.match.NetFrameTime(s.netFrame+1)-s.shift)
}

func (s *Server) step() error {
	if s.options.BeforeTick != nil {
		s.options.BeforeTick()
	}
	f := s.sim.NextFrame(s.match.Period)
	err := s.sendEdits(s.peers, s.sim.Now(), f.Edits)
	for _, pl := range s.players {
		s.addMoves(pl, f)
	}
	err = errors.Join(err, s.sim.Step(f))
	for _, pl := range s.players {
		s.judge(pl)
	}
	s.pieces.update(s.sim, f, s.netFrame)
	s.announceEvents()
	if s.options.AfterTick != nil {
		s.options.AfterTick(f)
	}
	return err
}

// announceEvents tells each client what it would see and hear of those in view, and what
// has happened to its own character in a tick that it could not predict.
func (s *Server) announceEvents() {
	for e := range s.sim.Events() {
		s.message.Reset()
		s.message.Byte(byte(netcode.ControlEvent))
		s.message.Int(int64(s.sim.Character(e.Character).Now()))
		s.match.WriteEvent(&s.message, &e)
		for _, p := range s.peers {
			own := p.player != nil && p.player.id == e.Character
			if p.Admitted() && (own && p.player.disturbed || !own && netcode.IsBroadcast(e.Kind) && p.sees(e.Character)) {
				p.control.Write(s.message.Bytes, own)
			}
		}
	}
}

// sendEdits sends the pieces that come and go. Poses travel in snapshots.
func (s *Server) sendEdits(peers []*Peer, at mover.Time, edits []world.Edit) (failed error) {
	for _, e := range edits {
		if e.Pose != nil {
			continue
		}
		w := &s.message
		w.Reset()
		w.Byte(byte(netcode.ControlEdit))
		w.Int(int64(at))
		var err error
		if w.Bytes, err = e.AppendBinary(w.Bytes); err != nil {
			failed = errors.Join(failed, fmt.Errorf("savedmoves: the edit of piece %d cannot be sent to clients: %w", e.Body, err))
			continue
		}
		for _, p := range peers {
			if p.Admitted() {
				p.control.Write(w.Bytes, true)
			}
		}
	}
	return failed
}
