package savedmoves

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
)

// eventMatchWindow is how far a correction may move an event before it counts as another one.
const eventMatchWindow = mover.Second * 3 / 20

// eventLog makes each event reach the game once, however often its move is run.
type eventLog struct {
	reported []reportedEvent      // the player's, while they could come again
	told     []timed[mover.Event] // by the server
	due      []Event
	runs     int64 // counts replays, in each of which an event may come once more
}

type reportedEvent struct {
	timed[mover.Event]
	run int64 // the latest that had it
}

// report takes an event of the player's. If an earlier run had a like one, it is that one again.
func (l *eventLog) report(at mover.Time, e mover.Event) {
	for i := range l.reported {
		r := &l.reported[i]
		if r.run != l.runs && r.value.Kind == e.Kind && r.value.Name == e.Name && r.value.Detail == e.Detail && max(r.at-at, at-r.at) < eventMatchWindow {
			r.run = l.runs
			return
		}
	}
	l.reported, l.due = append(l.reported, reportedEvent{timed[mover.Event]{at, e}, l.runs}), append(l.due, Event{Event: e})
}

// deliverEvents hands over the player's events, and those of the others when they are drawn.
func (c *Client) deliverEvents() {
	l := &c.events
	l.told = slices.DeleteFunc(l.told, func(e timed[mover.Event]) bool {
		switch t := c.others.find(e.value.Character); {
		case e.value.Character == c.confirmed.ID:
			l.runs++
			l.report(e.at, e.value)
		case t != nil && t.clock.now < e.at:
			return false
		default:
			l.due = append(l.due, Event{Event: e.value})
		}
		return true
	})
	l.reported = slices.DeleteFunc(l.reported, func(r reportedEvent) bool { return r.at < c.confirmedAt-c.conn.MaxPrediction })
	for i := 0; c.options.OnEvent != nil && i < len(l.due); i++ {
		c.options.OnEvent(l.due[i])
	}
	l.due = l.due[:0]
}
