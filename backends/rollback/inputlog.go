package rollback

import (
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// inputLog holds a client's inputs, exactly one for each tick, to send and to replay.
type inputLog struct {
	slots   []inputSlot // a ring, by tick
	next    int64       // the first tick that has none
	last    inputSlot   // the latest that the player gave
	started bool

	firstWanted         int64 // the first tick that the server may still want
	unsent              int64
	retakes, retakeFrom int64 // how often it has gone back, and to which tick
	retakesKnown        int64 // to the server
	number              int64 // of packets
	sentAt              mover.Time
}

var noInput mover.Input

func (l *inputLog) at(tick int64) *mover.Input {
	if slot := slotOf(l.slots, tick); slot.holds(tick) {
		return &slot.Input
	}
	return &noInput
}

// skipTo fills ticks that it is too late to send with what the server will guess.
func (l *inputLog) skipTo(next int64, match *netcode.Match) {
	for tick := max(l.next, next-int64(len(l.slots))); tick < next; tick++ {
		guess := netcode.PredictInput(&l.last.Input, mover.Time(tick-l.last.tick)*match.Period)
		*slotOf(l.slots, tick) = inputSlot{tick: tick, filled: true, TickInput: netcode.TickInput{Input: guess}}
	}
	l.next = max(l.next, next)
	l.firstWanted = max(l.firstWanted, l.next)
}

// takeInputs gives each tick that has come due its input.
func (c *Client) takeInputs() {
	l, due := &c.inputs, c.match.TickAt(c.clocks.input)
	if due < l.next && l.next > c.match.FirstTick && c.clocks.setBack {
		c.retakeFrom(max(due, c.match.FirstTick))
	}
	if !l.started || c.Player() == nil {
		l.skipTo(due, c.match)
	} else if due-l.next > c.match.Ticks(snapThreshold) {
		l.skipTo(due-1, c.match)
	}
	for l.started = true; l.next < due; l.next++ {
		if c.options.BeforeTick != nil {
			c.options.BeforeTick(l.next)
		}
		l.last = inputSlot{tick: l.next, filled: true}
		for _, in := range c.sim.NextFrame(c.match.Period).Inputs {
			if in.ID == c.confirmed.Self {
				l.last.Input = c.inputForSwap(in.Input, l.next)
			}
		}
		if !c.options.ExactInputs {
			netcode.RoundInput(&l.last.Input)
		}
		*slotOf(l.slots, l.next) = l.last
		l.unsent++
	}
}

// inputForSwap lays out the player's input for the set that a scheduled swap will have given it by a tick.
func (c *Client) inputForSwap(in mover.Input, tick int64) mover.Input {
	l := &c.in.swaps
	for i := l.before(tick+1) - 1; i >= 0 && l.ticks[i] >= c.sim.Tick(); i-- {
		if swap := l.items[i]; swap.ID == c.confirmed.Self {
			return swap.Set.TranslateInput(c.Player().Set(), in)
		}
	}
	return in
}

// retakeFrom takes back the inputs from a tick on, which a server that has stalled is yet to reach.
// Buttons that went down in them are pressed again.
func (c *Client) retakeFrom(tick int64) {
	l := &c.inputs
	for at := max(tick, l.next-int64(len(l.slots))+1); at < l.next && c.Player() != nil; at++ {
		c.Player().Tap(l.pressed(at))
	}
	c.stats.RetakenInputs += l.next - tick
	l.retakes, l.retakeFrom = l.retakes+1, tick
	l.next, l.firstWanted, l.last.tick, c.stale = tick, tick, tick-1, true
}

func (l *inputLog) pressed(tick int64) mover.Buttons {
	return l.at(tick).Buttons &^ l.at(tick-1).Buttons
}

// The least time between two of a client's packets.
const (
	helloInterval  = mover.Second / 10
	inputInterval  = mover.Second / 250
	resendInterval = mover.Second / 45 // at a low tick rate, an input is sent again before the next
)

func (c *Client) send() {
	l, wait := &c.inputs, resendInterval
	if c.match == nil {
		wait = helloInterval
	} else if l.unsent > 0 {
		wait = inputInterval
	}
	if c.conn.Err != nil || c.conn.Out.Sent > 0 && c.watch.now-l.sentAt < wait {
		return
	}
	if l.sentAt = c.watch.now; c.match == nil {
		c.conn.Hello.Timestamp = c.watch.now
		c.conn.Hello.Write(c.conn.Out.Begin())
		c.conn.Out.End(netcode.KindHello)
	} else {
		c.writeInputs()
	}
	c.conn.Out.Flush()
}

// writeInputs sends the new inputs, and again those before them that could still be in
// time. Only at the highest tick rates do the new ones need more than one packet.
func (c *Client) writeInputs() {
	const jitter = mover.Second / 30
	l := &c.inputs
	fresh := max(l.next-l.unsent, l.firstWanted)
	oldest := max(fresh-c.match.Ticks(c.clocks.margin+jitter), l.firstWanted)
	head := netcode.Inputs{Timestamp: c.watch.now, Snapshot: c.in.newest().NetFrame, ControlAck: c.in.controlStream.Ack, EventAck: c.in.eventStream.Ack, BulkAck: c.in.bulkStream.Ack, Newest: l.next - 1}
	if l.retakesKnown < l.retakes {
		head.Retake, head.RetakeFrom = l.retakes, l.retakeFrom
	}
	input := func(tick int64) (in netcode.TickInput) {
		if slot := slotOf(l.slots, tick); slot.holds(tick) {
			in = slot.TickInput
		}
		if in.View.Count > 0 && tick < fresh && l.pressed(tick) == 0 {
			in.View.Sightings = netcode.Sightings{Count: netcode.SightingsOmitted}
		}
		return in
	}
	for more := true; more; more = head.Newest >= fresh {
		l.number++
		head.Number = l.number
		head.Newest -= head.Write(c.conn.Out.Begin(), head.Newest+1-oldest, input)
		c.conn.Out.End(netcode.KindInputs)
	}
	l.unsent = 0
}
