package rollback

import (
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// Event is something that happened to a character, as a client learns of it. The player's
// own come as they are predicted, or from the server if they were not. Those of the others
// come from the server, when they are drawn; hits, steps, refusals and faults are left out.
type Event struct {
	mover.Event
	// Cancelled takes back an earlier Event, equal but for this, which did not happen
	// after all: stop its sound.
	Cancelled bool
}

// eventMatchWindow is how far a correction may move an event before it counts as another one.
const eventMatchWindow = mover.Second * 3 / 20

// eventLog makes each event reach the game once, however often its tick is replayed.
type eventLog struct {
	predicted   []predictedEvent    // the player's, until the server has confirmed them
	due         []Event             // for the next delivery
	own, others byTick[mover.Event] // from the server
}

type predictedEvent struct {
	event       mover.Event
	tick        int64 // where the latest run has it
	unconfirmed bool  // its tick has been taken back, and it has not happened again since
}

func (l *eventLog) markUnconfirmed() {
	for i := range l.predicted {
		l.predicted[i].unconfirmed = true
	}
}

// report takes an event of the player's. If a like one is unconfirmed, it is that one again.
func (l *eventLog) report(e mover.Event, match *netcode.Match) {
	var same *predictedEvent
	nearest := match.Ticks(eventMatchWindow) + 1
	for i := range l.predicted {
		t := &l.predicted[i]
		alike := t.unconfirmed && t.event.Kind == e.Kind && t.event.Name == e.Name && t.event.Detail == e.Detail
		if gap := max(t.tick-e.Tick, e.Tick-t.tick); alike && gap < nearest {
			same, nearest = t, gap
		}
	}
	if same != nil {
		same.tick, same.unconfirmed = e.Tick, false
		return
	}
	l.predicted, l.due = append(l.predicted, predictedEvent{event: e, tick: e.Tick}), append(l.due, Event{Event: e})
}

// confirm replaces what was predicted before a tick with what the server says.
func (l *eventLog) confirm(tick int64, match *netcode.Match) {
	for i := range l.predicted {
		l.predicted[i].unconfirmed = l.predicted[i].unconfirmed || l.predicted[i].tick < tick
	}
	l.own.drain(tick, func(_ int64, e mover.Event) { l.report(e, match) })
	l.predicted = slices.DeleteFunc(l.predicted, func(t predictedEvent) bool { return t.tick < tick && !t.unconfirmed })
}

// cancel gives up on the unconfirmed events from before a tick.
func (l *eventLog) cancel(tick int64) {
	l.predicted = slices.DeleteFunc(l.predicted, func(t predictedEvent) bool {
		gone := t.unconfirmed && t.tick < tick
		if gone {
			l.due = append(l.due, Event{t.event, true})
		}
		return gone
	})
}

func (c *Client) deliverEvents() {
	l := &c.events
	l.cancel(c.sim.Tick() - c.match.Ticks(eventMatchWindow))
	l.others.drain(c.match.TickAt(c.clocks.view)+1, func(_ int64, e mover.Event) { l.due = append(l.due, Event{Event: e}) })
	for i := 0; c.options.OnEvent != nil && i < len(l.due); i++ {
		c.options.OnEvent(l.due[i])
	}
	l.due = l.due[:0]
}
