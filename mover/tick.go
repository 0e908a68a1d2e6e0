package mover

import (
	"unsafe"

	"github.com/footwork-go/footwork/internal/prefetch"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// environment is all that a tick knows of what is outside its character.
type environment struct {
	world   *world.World
	reader  world.Reader        // the world, for modes; no assertion turns it back into one
	others  *collide.Broadphase // the characters as the previous tick left them, or bases as this one has
	unsolid *collide.Broadphase // and those that block nobody, which only probes meet
	rides   *rides
	blows   []blow // in order of character, while a tick is being stepped
	tick    int64  // how many ticks have been stepped
}

func newEnvironment(w *world.World) environment {
	return environment{world: w, reader: struct{ world.Reader }{w}, others: &collide.Broadphase{}, unsolid: &collide.Broadphase{}, rides: &rides{}}
}

// actor is all that a tick reads and changes of its character.
type actor struct {
	input         Input         // of the latest tick
	steering      *Input        // a rider's, which replaces it in the coming tick
	commands      []Command     // for the next
	respawnedFrom *volumeRecord // from a frame's joins until its tick begins
	view          world.View
	id            ID // beside the state, which is read with them
	set           *Set
	state         State // last, since a tick reads only the start of it
}

func (a *actor) prefetchView() { prefetch.Start(a, unsafe.Offsetof(a.state)) }

func (a *actor) prefetchState() {
	const usualMemory = 128 // bytes
	prefetch.Start(&a.state, unsafe.Sizeof(a.state.core)+usualMemory)
}

// Tick is one character in the middle of a tick: the only way in which modes, moves,
// effects and formulas read and change it. Do not keep one beyond the call that it
// was given to.
type Tick struct {
	*environment

	s       *State
	set     *Set
	view    *world.View
	scratch *world.Scratch // of every view that it uses
	id      ID
	// upcoming, if not nil, is stepped soon. Its memory is asked for in two parts, since a CPU waits once a dozen lines are on their way.
	upcoming *actor

	input             *Input
	move              geom.Vec3
	pressed, released Buttons

	now, end, step Time
	dt             float64
	substeps       int

	mode, next   *modeDef
	failedMode   *modeDef // its batcher failed in this tick
	explicitMode *modeDef // asked for by name, and not just by a jump or a launch
	modeChanges  int
	settings     *Settings // nil until they are next needed
	payload      int       // the first word of the open layered move's own fields

	rulesTried   bool
	rulesDue     bool // the mode has changed since the rules were tried
	crouching    bool // a modifier said so while the settings were derived
	redirected   bool // a transition has led elsewhere than to its own mode
	wasCrouched  bool
	disturbed    bool
	tiltSet      bool // since the last sub-step ended
	inMove       bool // of a character on its own clock
	rodeBase     bool // a base has carried it in this tick
	wroteMemory  bool
	anyFired     bool
	volumesFresh bool
	probesFresh  uint64
	insideFresh  uint64 // the probes whose Inside is known too
	volumeEvents int
	reads        eventReads

	executing     bool      // the mode's Execute is running
	executingFrom geom.Vec3 // where it found the character
	excessLift    float64   // cm; see undoExcessLift
	atBeltEnd     bool      // see rideBelt

	from      geom.Vec3 // where the tick began, or the last teleport ended
	events    []Event
	affects   []affect        // for other characters
	peerOf    func(ID) *actor // only while it is being inspected
	inspected physics.Reader  // the bodies, likewise
	watchers  *Options        // nil for a copy
	neighbors collide.Neighbors
	rounds    int
	mixer     mixer
	pushing   pushing

	fired      ruleSet
	blackboard blackboard
	request    Request
	alone      [1]*Request // the batch of stepAlone
	derived    Settings
	derivation derivation
	probes     []ProbeResult
	obstacles  []Obstacle // of those probes that look for one
	volumes    []world.Volume
	contacts   []world.Contact
	caster     collide.Caster

	insideVolumes, spareKeys []uint64 // the volumes that the character has been told of entering
}

func newTick() *Tick {
	const usual = 32 // of events, volumes, contacts and neighbours, so that ticks do not allocate
	return &Tick{
		scratch:       world.NewScratch(),
		events:        make([]Event, 0, usual),
		volumes:       make([]world.Volume, 0, usual),
		insideVolumes: make([]uint64, 0, usual),
		spareKeys:     make([]uint64, 0, usual),
		contacts:      make([]world.Contact, 0, usual),
		neighbors:     collide.NewNeighbors(usual),
		affects:       make([]affect, 0, MaxAffects),
		caster:        collide.NewCaster(usual),
	}
}

// ID returns the character's id.
func (t *Tick) ID() ID { return t.id }

// Set returns the character's set.
func (t *Tick) Set() *Set { return t.set }

// State returns the character's state as it is now, to read.
func (t *Tick) State() *State { return t.s }

// Now returns the time at which the sub-step starts.
func (t *Tick) Now() Time { return t.now }

// DT returns the length of the sub-step in seconds. Outside one, as in a rule, it is
// the time that is left of the tick.
func (t *Tick) DT() float64 { return t.dt }

// Position returns the centre of the capsule.
func (t *Tick) Position() geom.Vec3 { return t.s.position }

// Velocity is relative to the [Tick.Base], or with none to the world.
func (t *Tick) Velocity() geom.Vec3 { return t.s.velocity }

// Up returns the unit vector that opposes gravity.
func (t *Tick) Up() geom.Vec3 { return t.s.up }

// Forward returns the unit vector that the character faces.
func (t *Tick) Forward() geom.Vec3 { return t.s.forward }

// Right returns the unit vector to the character's right, which is -Y at yaw 0.
func (t *Tick) Right() geom.Vec3 { return t.s.forward.Cross(t.s.up) }

// YawOf returns the yaw at which the character would face along a direction.
func (t *Tick) YawOf(direction geom.Vec3) float64 {
	return geom.Atan2(direction.Dot(t.s.up.Cross(t.s.east)), direction.Dot(t.s.east))
}

// Gravity returns the acceleration of gravity, with gravity_scale applied.
func (t *Tick) Gravity() geom.Vec3 {
	return t.s.up.Scale(-t.s.gravity * t.settingsFor(gravityScale).GravityScale)
}

// Mode returns the present mode.
func (t *Tick) Mode() ModeName { return t.mode.name }

// PreviousMode returns the mode before this one, or this one if there was none.
func (t *Tick) PreviousMode() ModeName { return t.set.modes[t.s.previousMode].name }

// HasMode reports whether the set has a mode of that name.
func (t *Tick) HasMode(name ModeName) bool { return t.set.mode(name) != nil }

// TimeInMode returns the seconds since the present mode began.
func (t *Tick) TimeInMode() float64 { return t.s.enteredAt.SecondsAgo(t.now) }

// LandedSpeed returns the downward speed of the latest landing.
func (t *Tick) LandedSpeed() float64 { return t.s.landedSpeed }

// WasCrouched reports whether the character was crouched when the tick began.
func (t *Tick) WasCrouched() bool { return t.wasCrouched }

// JumpCount returns the jumps that have been used since the character was grounded.
func (t *Tick) JumpCount() int { return int(t.s.jumpCount) }

// SinceGrounded returns the seconds since the character last stood on a floor: zero
// while it does, and very long if it never has.
func (t *Tick) SinceGrounded() float64 {
	if t.s.Grounded() {
		return 0
	}
	return t.s.leftGroundAt.SecondsAgo(t.now)
}

// Read returns a variable or a named formula: a float64, bool, geom.Vec3 or string.
// It is for tools and game code; in a mode, keep a [Var].
func (t *Tick) Read(name string) (value any, ok bool) {
	def := findVar(t.set.vars, name)
	if def == nil {
		def = findVar(t.set.defines, name)
	}
	if def == nil {
		return nil, false
	}
	return def.read(t), true
}

// Instantly returns what a value would be if the sub-step took no time. For a velocity,
// that parts what it sets outright from what it gains at a rate. A value that divides by
// the time has no such part: the result is then false, and no fault is reported.
func (t *Tick) Instantly(value Value[geom.Vec3]) (geom.Vec3, bool) {
	dt, events := t.dt, len(t.events)
	t.dt = 0
	v := value.Get(t)
	ok := len(t.events) == events && collide.InBounds(v)
	t.dt, t.events = dt, t.events[:events]
	return v, ok
}

// Peer returns another character's state and set, to read, while this one is inspected. They are nil
// if it is not there, and in a tick, which knows others only by [Tick.Other].
func (t *Tick) Peer(id ID) (*State, *Set) {
	if t.peerOf != nil {
		if a := t.peerOf(id); a != nil {
			return &a.state, a.set
		}
	}
	return nil, nil
}

// Bodies tells of the rigid bodies as the latest tick left them. Only while it is inspected are there any;
// a tick asks its [Tick.World].
func (t *Tick) Bodies() physics.Reader {
	if t.inspected == nil {
		return noBodies{}
	}
	return t.inspected
}

// Activity is a layered move or a modifier that is in force.
type Activity struct {
	Name      string
	Mix       Mix     // of a move
	Stacks    int     // of a modifier
	Remaining float64 // in seconds; negative if it has no set end
}

// Moves lists the layered moves that are running, oldest first.
func (t *Tick) Moves() (moves []Activity) {
	for n := range t.moveCount() {
		if t.moveExpired(n) {
			continue
		}
		slot := t.moveSlot(n)
		def, remaining := t.set.moves[slot.Def], -1.0
		if slot.Duration >= 0 {
			remaining = max(slot.Duration-(t.now-slot.Began), 0).Seconds()
		}
		moves = append(moves, Activity{Name: def.Name, Mix: def.Mix, Remaining: remaining})
	}
	return moves
}

// Modifiers lists the modifiers that are in force, in the order in which they apply.
func (t *Tick) Modifiers() (modifiers []Activity) {
	for _, def := range t.set.modifiers {
		if t.s.modifiers&def.bit == 0 {
			continue
		}
		remaining := -1.0
		for _, slot := range t.set.addedModifiers(t.s) {
			if left := (slot.Ends - t.now).Seconds(); slot.Def == def.index && left <= state.LongAgo {
				remaining = max(remaining, left)
			}
		}
		modifiers = append(modifiers, Activity{Name: def.Name, Stacks: t.stacks(def), Remaining: remaining})
	}
	return modifiers
}

// Probes answers every probe that has a name.
func (t *Tick) Probes() map[string]ProbeResult {
	results := map[string]ProbeResult{}
	for i, spec := range t.set.probes {
		if spec.Name != "" {
			results[spec.Name] = *t.probe(i)
		}
	}
	return results
}
