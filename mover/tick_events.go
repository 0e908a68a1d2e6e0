package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// EventKind says what happened.
type EventKind string

// The kinds of event, with the fields of [Event] that each fills. The reference is made from these comments.
const (
	EventLanded          EventKind = "landed"           // It has come down on a floor. Value is the downward speed; Point, Normal, Body
	EventJumped          EventKind = "jumped"           // Value is the number of the jump since landing
	EventApex            EventKind = "apex"             // It has stopped rising. Point
	EventLeftLedge       EventKind = "left_ledge"       // It has walked off a floor. Point
	EventHit             EventKind = "hit"              // It has met a wall or a ceiling. Value is the speed into it; Point, Normal, Body
	EventStruck          EventKind = "struck"           // The rigid Body has hit it. Value is the speed that this gave; Point, Normal
	EventStepped         EventKind = "stepped"          // It has taken a step. Value is the height, negative downwards, that a camera should ease
	EventModeChanged     EventKind = "mode_changed"     // Name is the new mode and Detail the old
	EventTeleported      EventKind = "teleported"       // Point is where to
	EventTeleportRefused EventKind = "teleport_refused" // Point is where there was no room
	EventCrushed         EventKind = "crushed"          // It overlaps Body, and there is no way out
	EventEnteredVolume   EventKind = "entered_volume"   // Name is the tag; Body
	EventLeftVolume      EventKind = "left_volume"      // Name is the tag; Body
	EventMoveEnded       EventKind = "move_ended"       // Name is the layered move
	EventAffected        EventKind = "affected"         // The character Body has done something to it. Name is the action, "launch" or "push"
	EventCustom          EventKind = "custom"           // The set has emitted it. Name, and whatever else that gave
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

// An event may come about after a rule that reads it has been tried: in a later action, in
// the mode's movement, or at the end of the tick. So after new events the conditions are
// asked again, and those that hold by reading an event of this tick fire. The rest wait
// for their usual turn.

// eventReads tracks what the conditions of one tick have read of its events.
type eventReads struct {
	past         []Event // of the tick that has ended, for Inspect
	tried        int     // how many events there were when the rules were last asked about them
	transitionAt int     // how many there were when the latest transition had fired

	// Of the condition that is being asked.
	first  int    // the mode of an earlier event is of no account
	modes  uint64 // if it found an event: a bit for the present mode, and for the one that the event came about in
	missed bool   // it asked for an event that an action may yet bring about
}

// Happened reports whether the character has had an event of that [EventKind] in this
// tick, or a custom event of that name. A rule or a modifier whose condition asks this sees
// the event in its tick, whenever it comes about.
func (t *Tick) Happened(name string) bool {
	found := false
	for _, events := range [...][]Event{t.reads.past, t.events} {
		for i := range events {
			if e := &events[i]; string(e.Kind) == name || e.Kind == EventCustom && e.Name == name {
				found, t.reads.modes = true, t.reads.modes|1<<t.mode.index|t.modeAt(i)
			}
		}
	}
	t.reads.missed = t.reads.missed || !found
	return found
}

// Jumped reports whether the character has jumped in this tick. Conditions see it as they
// do [Tick.Happened].
func (t *Tick) Jumped() bool {
	t.reads.missed = t.reads.missed || !t.s.has(flagJumped)
	return t.happenedByFlag(flagJumped, EventJumped)
}

// Landed reports whether the character has landed in this tick. Conditions see it as they
// do [Tick.Happened].
func (t *Tick) Landed() bool { return t.happenedByFlag(flagLanded, EventLanded) }

// happenedByFlag is Happened for an event that the state keeps a flag of, and so outlasts a restore.
func (t *Tick) happenedByFlag(flag flags, kind EventKind) bool {
	if t.s.has(flag) {
		t.Happened(string(kind))
		t.reads.modes |= 1 << t.mode.index
	}
	return t.s.has(flag)
}

// modeAt returns the bit of the mode in which event i came about, or 0 if it is the present one.
func (t *Tick) modeAt(i int) uint64 {
	for next := i + 1; i >= t.reads.first && next < len(t.events); next++ {
		if e := &t.events[next]; e.Kind == EventModeChanged {
			return t.set.modeBit(e.Detail)
		}
	}
	return 0
}

func (set *Set) modeBit(name string) uint64 {
	if mode := set.mode(ModeName(name)); mode != nil {
		return 1 << mode.index
	}
	return 0
}

// evalCondition tries a condition, and leaves in t.reads what it read of the events.
func (t *Tick) evalCondition(holds func(*Tick) bool) bool {
	t.reads.modes, t.reads.missed = 0, false
	return holds(t)
}

// tryEventRules asks the conditions about new events, and reports whether anything came of it.
func (t *Tick) tryEventRules() bool {
	if t.reads.tried == len(t.events) {
		return false
	}
	t.reads.tried = len(t.events)
	for _, def := range t.set.modifiers {
		t.reads.modes = 0
		if !def.IgnoresEvents && def.While.Get(t) != (t.s.whileHolds&def.bit != 0) && t.reads.modes != 0 {
			t.updateModifiers()
			t.fireOnEvents()
			return true
		}
	}
	return t.fireOnEvents()
}

func (t *Tick) fireOnEvents() (fired bool) {
	visited := uint64(1) << t.mode.index
	for i := range t.events {
		if e := &t.events[i]; e.Kind == EventModeChanged {
			visited |= t.set.modeBit(e.Detail)
		}
	}
	t.reads.first = t.reads.transitionAt // of several transitions out of a mode, only the first wins
	for _, r := range t.set.rules {
		if r.to != nil && t.holdsOnEvent(r, visited) && t.mayFollowEvent(r) {
			t.fire(r, nil)
			return true
		}
	}
	t.reads.first = 0
	for _, r := range t.set.actions {
		if t.holdsOnEvent(r, visited) {
			t.fire(r, nil)
			fired = true
		}
	}
	return fired
}

func (t *Tick) holdsOnEvent(r *ruleDef, visited uint64) bool {
	return !r.IgnoresEvents && r.holds != nil && r.from&visited != 0 && !t.fired.has(r) && !r.coolingDown(t) &&
		t.evalCondition(r.holds) && r.from&t.reads.modes != 0
}

// mayFollowEvent reports whether a transition that holds is still of use. If the event has taken
// the character out of its mode, as a jump or a landing does, it has chosen between walking and falling.
func (t *Tick) mayFollowEvent(r *ruleDef) bool {
	return r.to != t.failedMode && (r.allowedIn(t.mode) || r.to != t.mode && r.To != Walking && r.To != Falling)
}

// finishRules does what is left when the time is spent, and lets the rules see what comes of it.
func (t *Tick) finishRules() {
	for {
		t.updateVolumes()
		if !t.tryEventRules() {
			return
		}
		t.applyRules()
	}
}
