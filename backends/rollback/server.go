package rollback

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// ServerOptions tune a [Server]. Only Sets is required.
type ServerOptions struct {
	// Sets are those that characters may have; see also [Server.AddSet]. A client must have each of them.
	Sets []*mover.Set
	// Level names the level to a client that is refused for having another.
	Level string
	// TickRate is in ticks a second, from 1 to 1000. Zero is 60. Clients are told it.
	TickRate float64
	// SnapshotRate is the least number of snapshots that a client is sent in a second,
	// up to one a tick. Zero is 20.
	SnapshotRate float64
	// ViewDistance, in cm, is how far from its character a client is shown others. Zero
	// is no limit.
	ViewDistance float64
	// MaxInView is how many others a client is shown, the nearest first, up to 512. Zero is 128.
	MaxInView int
	// Predicted is how many of the nearest others, up to 16, each client predicts as it
	// does its own character. It is sent their whole states. The rest are interpolated,
	// but for those that its character rides or may soon ride, which are always predicted.
	Predicted int
	// BodyBytes is the most that a snapshot spends on the world's rigid bodies, from 1,000 to 64,000.
	// Three quarters are for those that the client predicts, and the rest for poses to draw. Posed platforms get
	// a quarter as much again. Zero is 10,000.
	BodyBytes int
	// History is how far back [Server.PoseAt] reaches, and how far ahead inputs are
	// accepted. Zero is 1 s.
	History time.Duration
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

// Server steps a Sim with its clients' inputs, and tells each of them the result.
// Characters that no [Peer] controls take their input from their Components.
type Server struct {
	sim     *mover.Sim
	options ServerOptions
	match   *netcode.Match
	welcome netcode.Welcome
	level   netcode.Level
	timeout mover.Time

	watch     stopwatch
	shift     mover.Time // from the stopwatch's time to the match's
	netFrame  int64
	poses     poseHistory
	bodies    bodyIndex
	platforms []*platform // in order of id

	peers     []*Peer
	accepted  int64
	scheduled []scheduled // in order of tick

	shown      []shownEvents // a ring of the ticks between two snapshots
	shownUntil int64         // how many have been put in it

	// Buffers that the peers share.
	message       wire.Writer
	hello         netcode.Hello
	inputs        []netcode.TickInput
	nearby        []neighbour
	candidates    []candidate
	repeated      wire.Writer
	announced     []announcement // in order of character
	likely        []shownEvent
	due           []*Peer
	blocks        []byte
	deltas        deltaCache
	distances     []float64
	choice        bodyChoice
	changes       []poseChange
	courseChanges []change[int]
	parkedLegs    []netcode.Leg
	compressor    netcode.Compressor
}

// NewServer returns a server for a Sim, which nothing else may step or restore from now on.
// Clients need the Sim's world as it is now; later edits are sent to them.
func NewServer(sim *mover.Sim, options ServerOptions) (*Server, error) {
	period, err := clock.Period(options.TickRate)
	if err != nil {
		return nil, fmt.Errorf("rollback: %w", err)
	}
	digests, badSets := netcode.DigestsOf(options.Sets)
	history, badHistory := netcode.DurationOption("History", options.History, time.Second, time.Minute)
	countdown, badCountdown := netcode.DurationOption("Countdown", options.Countdown, 0, time.Hour)
	timeout, badTimeout := netcode.TimeoutOption(options.Timeout)
	if err := errors.Join(badSets, badHistory, badCountdown, badTimeout); err != nil {
		return nil, fmt.Errorf("rollback: %w", err)
	}
	if err := options.complete(); err != nil {
		return nil, err
	}
	timeline := netcode.Timeline{Period: period, FirstTick: sim.Tick(), FirstTime: sim.Now()}
	timeline.Countdown = timeline.Ticks(countdown)
	timeline.Interval = max(int64(mover.Seconds(1/options.SnapshotRate)/period), 1)
	const leastHistory = 8 // ticks: room for a client's lead at the lowest rates
	s := &Server{
		sim: sim, options: options, match: netcode.NewMatch(timeline, slices.Clone(options.Sets)),
		welcome: netcode.Welcome{Timeline: timeline, Sets: digests}, level: netcode.LevelOf(sim.World()), timeout: timeout,
		shift: timeline.NetFrameTime(1), poses: make(poseHistory, max(timeline.Ticks(history), leastHistory)+1),
		shown: make([]shownEvents, timeline.Interval),
	}
	s.addLevelPlatforms()
	return s, nil
}

func (o *ServerOptions) complete() error {
	o.SnapshotRate, o.MaxInView = cmp.Or(o.SnapshotRate, 20), cmp.Or(o.MaxInView, 128)
	o.ViewDistance = cmp.Or(o.ViewDistance, math.Inf(1))
	o.BodyBytes = cmp.Or(o.BodyBytes, 10_000)
	switch {
	case o.BodyBytes < 1000 || o.BodyBytes > 64_000:
		return fmt.Errorf("rollback: BodyBytes is %d; it must be from 1,000 to 64,000", o.BodyBytes)
	case !(o.SnapshotRate >= 1):
		return fmt.Errorf("rollback: SnapshotRate is %g; it must be at least 1", o.SnapshotRate)
	case !(o.ViewDistance > 0):
		return fmt.Errorf("rollback: ViewDistance is %g; it must be above 0", o.ViewDistance)
	case o.MaxInView < 0 || o.MaxInView > netcode.MaxProxies:
		return fmt.Errorf("rollback: MaxInView is %d; it must be from 1 to %d", o.MaxInView, netcode.MaxProxies)
	case o.Predicted < 0 || o.Predicted > netcode.MaxPredicted:
		return fmt.Errorf("rollback: Predicted is %d; it must be from 0 to %d", o.Predicted, netcode.MaxPredicted)
	}
	return nil
}

// maxCatchUp is the most time that one Update steps. The rest is dropped, so that a
// server that has stalled slows the match instead of falling ever further behind.
const maxCatchUp = mover.Second / 4

// Update steps the ticks that are due, which may be none, and sends what they did. The
// error tells of edits, joins or characters that had to be left out; the match goes on.
func (s *Server) Update(now time.Duration) (err error) {
	if s.sim.Tick() != s.match.NetFrameTick(s.netFrame) {
		return errors.New("rollback: something else has stepped or restored the server's Sim; make a new Server")
	}
	behind := s.watch.read(now) + s.shift - s.match.NetFrameTime(s.netFrame+1)
	s.shift -= max(behind-maxCatchUp, 0) / s.match.Period * s.match.Period
	for s.match.NetFrameTime(s.netFrame+1) <= s.watch.now+s.shift {
		if s.match.NetFrameTick(s.netFrame+1) > s.sim.Tick() {
			err = errors.Join(err, s.step())
		}
		s.netFrame++
		err = errors.Join(err, s.poses.record(s.netFrame, s.sim, s.match))
		s.sendSnapshots()
		s.peers = slices.DeleteFunc(s.peers, (*Peer).release)
	}
	return err
}

func (s *Server) sendSnapshots() {
	due := s.due[:0]
	for _, p := range s.peers {
		if p.isDue() {
			due = append(due, p)
		}
	}
	for i, p := range due {
		prefetchSnapshots(due[i+1:])
		p.send()
	}
	s.due = due
}

// NextUpdate returns the time at which [Server.Update] next has something to do.
func (s *Server) NextUpdate() time.Duration {
	return s.watch.start + clock.Duration(s.match.NetFrameTime(s.netFrame+1)-s.shift)
}

func (s *Server) step() error {
	if s.options.BeforeTick != nil {
		s.options.BeforeTick()
	}
	tick, f := s.sim.Tick(), s.sim.NextFrame(s.match.Period)
	batch, err := pack(f.Edits, false)
	s.addScheduled(tick, f)
	s.steadyPoses(tick, f)
	for _, p := range s.peers {
		p.sendEdits(tick, &batch)
		if p.findInput(f.Inputs) && p.Admitted() {
			f.Inputs[p.inputIndex].Input = p.inputs.take(tick, s.match)
		} else {
			p.inputs.last.filled, p.inputs.last.TickInput, p.inputs.expected = false, netcode.TickInput{}, false
		}
	}
	err = errors.Join(err, s.sim.Step(f))
	s.bodies.notePlaced(s.netFrame+1, f.BodyCommands)
	s.followPlatforms(tick, f.Edits)
	s.announceEvents()
	if s.options.AfterTick != nil {
		s.options.AfterTick(f)
	}
	return err
}

// findInput sets inputIndex to the place of the client's character, which is mostly what it was.
func (p *Peer) findInput(inputs []mover.CharacterInput) (found bool) {
	if found = p.inputIndex < len(inputs) && inputs[p.inputIndex].ID == p.character; !found {
		p.inputIndex, found = sort.Find(len(inputs), func(i int) int { return cmp.Compare(p.character, inputs[i].ID) })
	}
	return found
}
