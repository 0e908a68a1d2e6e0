package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// EventKind says what happened.
type EventKind string

// The kinds of event, with the fields of [Event] that each fills.
const (
	EventLanded          EventKind = "landed"           // Value is the downward speed; Point, Normal, Body
	EventJumped          EventKind = "jumped"           // Value is the number of the jump since landing
	EventApex            EventKind = "apex"             // Point
	EventLeftLedge       EventKind = "left_ledge"       // Point
	EventHit             EventKind = "hit"              // Value is the speed into the wall or ceiling; Point, Normal, Body
	EventStepped         EventKind = "stepped"          // Value is the height, negative downwards, that a camera should ease
	EventModeChanged     EventKind = "mode_changed"     // Name is the new mode and Detail the old
	EventTeleported      EventKind = "teleported"       // Point
	EventTeleportRefused EventKind = "teleport_refused" // Point is where there was no room
	EventCrushed         EventKind = "crushed"          // the character overlaps Body and there is no way out
	EventEnteredVolume   EventKind = "entered_volume"   // Name is the tag; Body
	EventLeftVolume      EventKind = "left_volume"      // Name is the tag; Body
	EventMoveEnded       EventKind = "move_ended"       // Name
	EventCustom          EventKind = "custom"           // Name, and whatever else its sender gave
	EventRefused         EventKind = "refused"          // Name was not done, and Detail says why
	EventFault           EventKind = "fault"            // Detail went wrong at Name, a place in a file or a mode; the tick went on
)

// Event is something that happened to a character during a tick.
type Event struct {
	Kind      EventKind
	Character ID
	Tick      int64 // the number of the tick that it happened in, counting from 0

	Name, Detail  string
	Value         float64
	Point, Normal geom.Vec3
	Body          world.BodyID
}

// maxEvents caps one character's events in a tick, apart from those of volumes; later ones are dropped.
const maxEvents = 128

// Emit reports an event. The tick fills in Character and Tick.
func (t *Tick) Emit(e Event) {
	if len(t.events) < maxEvents+t.volumeEvents {
		e.Character, e.Tick = t.id, t.tick
		t.events = append(t.events, e)
	}
}

// Fault reports that something went wrong but the tick goes on. The source is a
// place in a file, or empty for the present mode. The same fault is reported once a
// tick.
func (t *Tick) Fault(source, problem string) {
	if source == "" {
		if t.mode == nil {
			return // a start value is being written, and there is no tick yet
		}
		source = string(t.mode.name)
	}
	for i := range t.events {
		if e := &t.events[i]; e.Kind == EventFault && e.Name == source && e.Detail == problem {
			return
		}
	}
	t.Emit(Event{Kind: EventFault, Name: source, Detail: problem})
}

func (t *Tick) refuse(what, why string) { t.Emit(Event{Kind: EventRefused, Name: what, Detail: why}) }
