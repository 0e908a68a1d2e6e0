package rollback

import (
	"slices"
	"sort"
	"time"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// maxSnapshots caps those that a client keeps.
const maxSnapshots = 2 * maxUnacked

// inbox holds what has come from the server and is still of use.
type inbox struct {
	controlStream, eventStream netcode.Receiver
	bulkStream                 netcode.Receiver
	lastEvent                  mover.Event // of the player's
	parcels                    parcels
	assembler                  netcode.Assembler
	snapshots                  []*netcode.Snapshot // oldest first
	spare                      []*netcode.Snapshot
	base                       int64 // the server builds on no snapshot before this net frame

	edits        byTick[world.Edit]
	commands     byTick[mover.Command]
	bodyCommands byTick[mover.BodyCommand]
	respawns     byTick[mover.Character]
	swaps        byTick[mover.Swap]
}

var noSnapshot netcode.Snapshot

func (in *inbox) newest() *netcode.Snapshot {
	if len(in.snapshots) == 0 {
		return &noSnapshot
	}
	return in.snapshots[len(in.snapshots)-1]
}

// forget drops the snapshots that are needed neither to decode, to draw nor to confirm.
func (in *inbox) forget(match *netcode.Match, view mover.Time, confirmed int64) {
	for len(in.snapshots) > 1 && in.snapshots[0].NetFrame < min(in.base, confirmed) && match.NetFrameTime(in.snapshots[1].NetFrame) <= view {
		in.retireOldest()
	}
}

func (in *inbox) retireOldest() {
	in.spare = append(in.spare, in.snapshots[0])
	in.snapshots = slices.Delete(in.snapshots, 0, 1)
}

// Receive takes a packet from the server, and does not keep it. It acts in the next Update.
func (c *Client) Receive(now time.Duration, packet []byte) {
	c.watch.read(now)
	c.stats.BytesReceived += int64(len(packet))
	c.conn.Receive(packet, c.handle)
}

func (c *Client) handle(kind netcode.Kind, chunk []byte) error {
	switch {
	case kind == netcode.KindControl:
		return c.in.controlStream.Receive(chunk, c.onControlMessage)
	case c.match == nil: // the welcome was lost, and will come again
	case kind == netcode.KindEvents:
		return c.in.eventStream.Receive(chunk, c.onEventMessage)
	case kind == netcode.KindBulk:
		return c.in.bulkStream.Receive(chunk, c.in.parcels.onPart)
	case kind == netcode.KindFragment:
		if netFrame, whole, err := c.in.assembler.Add(chunk); err == nil && whole != nil && netFrame > c.in.newest().NetFrame {
			c.onSnapshot(netFrame, whole)
		}
	}
	return nil
}

// onSnapshot passes over one that cannot be read, as if it had been lost.
func (c *Client) onSnapshot(netFrame int64, data []byte) {
	in := &c.in
	if len(in.spare) == 0 {
		in.spare = append(in.spare, &netcode.Snapshot{})
	}
	s := in.spare[len(in.spare)-1]
	base, err := c.match.ReadSnapshot(data, netFrame, s, in.snapshots)
	if err != nil {
		return
	}
	c.trackSnapshot(s, in.newest().NetFrame)
	in.spare, in.snapshots, in.base = in.spare[:len(in.spare)-1], append(in.snapshots, s), max(in.base, base)
	if len(in.snapshots) > maxSnapshots {
		in.retireOldest()
	}
	c.takeCourses(s)
	c.conn.HeardAt = c.watch.now
	c.clocks.observe(c.watch.now, s, c.match)
	if s.Measured {
		c.watch.speedUp(c.clocks.skew.observe(c.watch.now, s.Offset, c.watch.now-c.match.NetFrameTime(netFrame)))
	}
	if c.inputs.retakesKnown = s.Retakes; s.Retakes == c.inputs.retakes {
		c.inputs.firstWanted = max(c.inputs.firstWanted, s.NextInput)
	}
	c.stats.RoundTrip, c.stats.LateInputs = clock.Duration(s.RoundTrip), s.Late
}

func (c *Client) onControlMessage(message []byte) error {
	r := &wire.Reader{Bytes: message}
	kind := netcode.Control(r.Byte())
	if !r.Require((kind == netcode.ControlWelcome) == (c.match == nil)) {
		return r.Err
	}
	switch kind {
	case netcode.ControlWelcome:
		return c.onWelcome(r)
	case netcode.ControlEdit:
		tick := c.readScheduledTick(r)
		var e world.Edit
		if err := e.UnmarshalBinary(r.Bytes); err != nil {
			return err
		}
		if c.in.edits.add(tick, e); e.Remove && len(c.in.parcels.list) > 0 {
			c.in.parcels.removed.add(tick, e.Body)
		}
		return nil
	case netcode.ControlCommand:
		c.in.commands.add(c.readScheduledTick(r), codec.ReadCommand(r))
	case netcode.ControlRespawn:
		c.in.respawns.add(c.readScheduledTick(r), c.match.ReadRespawn(r))
	case netcode.ControlSwap:
		c.in.swaps.add(c.readScheduledTick(r), c.match.ReadSwap(r))
	case netcode.ControlSet:
		c.conn.ReadSet(r, c.match)
	case netcode.ControlParcel:
		var notice netcode.ParcelNotice
		notice.Read(r)
		r.Fail(c.in.parcels.onNotice(notice))
	case netcode.ControlBodyCommand:
		c.in.bodyCommands.add(c.readScheduledTick(r), codec.ReadBodyCommand(r))
	case netcode.ControlPoses:
		netFrame := r.UpTo(netcode.MaxTime / int64(c.match.Period))
		c.trackPoses(netcode.ReadPoses(r, nil, nil), netFrame, 0)
	case netcode.ControlClearCommands:
		tick := c.readScheduledTick(r)
		c.in.commands.cut(tick)
		c.in.respawns.cut(tick)
		c.in.swaps.cut(tick)
	case netcode.ControlEvent:
		c.in.lastEvent = c.match.ReadEvent(r)
		c.events.own.add(c.in.lastEvent.Tick, c.in.lastEvent)
	case netcode.ControlEventAgain:
		netcode.ReadEventAgain(r, &c.in.lastEvent)
		c.events.own.add(c.in.lastEvent.Tick, c.in.lastEvent)
	default:
		r.Fail(wire.ErrDamaged)
	}
	return r.Finish()
}

// readScheduledTick reads the tick in which something acts. If that has been stepped, it will be again.
func (c *Client) readScheduledTick(r *wire.Reader) int64 {
	tick := r.Within(2 * netcode.MaxTime)
	c.stale = c.stale || tick < c.sim.Tick()
	return tick
}

func (c *Client) onEventMessage(message []byte) error {
	r := &wire.Reader{Bytes: message}
	e := c.match.ReadEvent(r)
	due := e.Tick
	if c.sim.Character(e.Character) != nil { // it is predicted, so it has been drawn past this already
		due = c.match.FirstTick
	}
	c.events.others.add(due, e)
	return r.Finish()
}

func (c *Client) onWelcome(r *wire.Reader) (err error) {
	if c.match, err = c.conn.ReadWelcome(r); err != nil {
		return err
	}
	c.match.NewBodySnapshot = c.sim.NewBodySnapshot
	c.maxTicksAhead = max(c.match.Ticks(c.conn.MaxPrediction), 2*c.match.Interval)
	c.history = make([]mover.Snapshot, c.maxTicksAhead+2)
	c.inputs = inputLog{slots: make([]inputSlot, 2*(c.maxTicksAhead+c.match.Ticks(maxInputDelay))), next: c.match.FirstTick, firstWanted: c.match.FirstTick}
	return nil
}

// byTick is a list in order of tick, and within a tick in the order of adding.
type byTick[T any] struct {
	ticks []int64
	items []T
}

// before returns how many items are of ticks before this one.
func (l *byTick[T]) before(tick int64) int {
	return sort.Search(len(l.ticks), func(i int) bool { return l.ticks[i] >= tick })
}

func (l *byTick[T]) add(tick int64, item T) {
	i := l.before(tick + 1)
	l.ticks, l.items = slices.Insert(l.ticks, i, tick), slices.Insert(l.items, i, item)
}

func (l *byTick[T]) at(tick int64) []T { return l.items[l.before(tick):l.before(tick+1)] }

// cut drops the items from a tick on.
func (l *byTick[T]) cut(tick int64) {
	n := l.before(tick)
	l.ticks, l.items = l.ticks[:n], l.items[:n]
}

// drain drops the items of ticks before this one, after handing each to use, if it is not nil.
func (l *byTick[T]) drain(tick int64, use func(tick int64, item T)) {
	n := l.before(tick)
	for i := 0; use != nil && i < n; i++ {
		use(l.ticks[i], l.items[i])
	}
	l.ticks, l.items = slices.Delete(l.ticks, 0, n), slices.Delete(l.items, 0, n)
}
