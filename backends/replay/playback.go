package replay

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// PlaybackOptions say how to play a recording. Only Load is required.
type PlaybackOptions struct {
	// Load makes a recorded set again, from its name or from what [RecordOptions.Source]
	// gave for it.
	Load func(name string, source []byte) (*mover.Set, error)
	// Instead, if not nil, gives a set to play in place of each recorded one. Characters
	// start afresh on it, with their recorded places and velocities, and buttons and
	// inputs are matched by name.
	Instead func(name string, source []byte) (*mover.Set, error)
	// World, if not nil, is used in place of the recorded one, and is the Playback's from
	// then on.
	World *world.World
	// Custom gives the queries of each custom piece, which only the game can make.
	Custom func(id world.BodyID, name string) world.Queries
	// Sim tunes the Sim that is played. A match that had its own physics engine needs it here, as Physics.
	Sim mover.Options
}

// Playback steps a Sim through a recording's frames, and compares it with the recorded
// states. The file may have come from anyone.
type Playback struct {
	options  PlaybackOptions
	records  recordReader
	sim      *mover.Sim
	names    map[mover.ID]string
	err      error
	cut      bool
	mismatch *Mismatch

	sets          []*recordedSet
	setOf         map[mover.ID]*recordedSet // who has which
	inputs        []mover.CharacterInput    // as recorded in the latest frame
	trackedStates [maxTracked]trackedState
	trackedCount  int

	unreadMoves    []byte
	recordedBodies recordedBodies
	bodies         bodyLog // as they are played
}

// Open reads the start of a recording.
func Open(from io.Reader, options PlaybackOptions) (*Playback, error) {
	if options.Load == nil {
		return nil, errors.New("replay: a playback needs a Load function, to make the recorded sets")
	}
	p := &Playback{options: options, records: recordReader{in: bufio.NewReader(from)}, names: map[mover.ID]string{}, setOf: map[mover.ID]*recordedSet{}}
	for _, read := range []func() error{p.records.readSignature, p.readWorld, p.readStart} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Sim returns the Sim that is being played, to read.
func (p *Playback) Sim() *mover.Sim { return p.sim }

// Name returns what [RecordOptions.Names] called a character, or "".
func (p *Playback) Name(id mover.ID) string { return p.names[id] }

// Step plays the next tick. At the end the error is io.EOF, even if the file was cut short.
func (p *Playback) Step() error {
	if p.err == nil {
		p.err = p.step()
	}
	return p.err
}

func (p *Playback) step() error {
	r, err := p.next(recordTick)
	if p.cut = errors.Is(err, errTruncated); p.cut || errors.Is(err, io.EOF) {
		return io.EOF
	}
	if err == nil {
		err = p.playTick(r)
	}
	if err != nil {
		return fmt.Errorf("tick %d: %w", p.sim.Tick(), err)
	}
	return nil
}

// Cut reports whether the recording has ended without having been finished, as after a crash.
func (p *Playback) Cut() bool { return p.cut }

// Mismatch returns the first place so far at which the states differ from the recorded
// ones, or nil. A set that is played [PlaybackOptions.Instead] is not compared.
func (p *Playback) Mismatch() *Mismatch { return p.mismatch }

// Recorded returns the state that a character had after the latest tick when it was
// recorded. Only the 64 characters with the lowest ids have theirs kept.
func (p *Playback) Recorded(id mover.ID) (mover.State, bool) {
	for _, t := range p.trackedStates[:p.trackedCount] {
		if t.id == id {
			state, err := p.sets[t.set].state(t.words, nil)
			return state, err == nil
		}
	}
	return mover.State{}, false
}

// next returns the next record, which must be of this kind, after taking any sets, bodies and moves before it.
func (p *Playback) next(want byte) (*wire.Reader, error) {
	for {
		kind, body, err := p.records.next()
		switch r := (&wire.Reader{Bytes: body}); {
		case err != nil:
			return nil, err
		case kind == want:
			return r, nil
		case kind == recordEnd && want == recordTick:
			return nil, io.EOF
		case kind == recordBodies:
			p.recordedBodies.unread = append(p.recordedBodies.unread[:0], body...)
		case kind == recordMoves:
			p.unreadMoves = append(p.unreadMoves[:0], body...)
		case kind != recordSet:
			return nil, errDamaged
		default:
			if err := p.readSet(r); err != nil {
				return nil, err
			}
		}
	}
}

func (p *Playback) readWorld() error {
	r, err := p.next(recordWorld)
	w := p.options.World
	switch {
	case err != nil || w != nil:
	case !r.More():
		err = errors.New("the recording's world has custom queries, so only the game that made it can play it, with replay.PlaybackOptions.World")
	default:
		w = &world.World{}
		err = w.UnmarshalWithQueries(r.Bytes, p.queries)
	}
	if err == nil {
		p.options.Sim.UncappedPiles = p.records.version == uncappedVersion
		p.sim = mover.NewSim(w, p.options.Sim)
	}
	return err
}

// maxFields is well above the fields of any state.
const maxFields = 4096

func (p *Playback) readSet(r *wire.Reader) error {
	name, source := r.Text(), []byte(r.Text())
	var fields []string
	for r.More() && r.Require(len(fields) < maxFields) {
		fields = append(fields, r.Text())
	}
	if r.Err != nil {
		return errDamaged
	}
	set, err := load(p.options.Load, name, source)
	if err != nil {
		return fmt.Errorf("the recorded set %q cannot be loaded:\n%w", name, err)
	}
	other := set
	if p.options.Instead != nil {
		if other, err = load(p.options.Instead, name, source); err != nil {
			return err
		}
	}
	recorded := newRecordedSet(fields, set)
	recorded.substitute = substitute{set, other}
	p.sets = append(p.sets, recorded)
	return nil
}

func load(from func(string, []byte) (*mover.Set, error), name string, source []byte) (*mover.Set, error) {
	set, err := from(name, source)
	if set == nil && err == nil {
		err = fmt.Errorf("there is no set for %q", name)
	}
	return set, err
}

func (p *Playback) readStart() error {
	r, err := p.next(recordStart)
	if err != nil {
		return err
	}
	const farTick = 1 << 62
	start := mover.Snapshot{Tick: r.Within(farTick), Time: mover.Time(r.Int())}
	r.Fail(p.sim.Restore(&start)) // so that substitutes start at the right time
	start.Characters = p.readCharacters(r)
	for range r.Items {
		id := codec.ReadID(r)
		p.names[id] = r.Text()
	}
	if err := r.Finish(); err != nil {
		return fmt.Errorf("the recording's start: %w", err)
	}
	if start.Bodies, err = p.readStartingBodies(); err != nil {
		return err
	}
	return p.sim.Restore(&start)
}

func (p *Playback) playTick(r *wire.Reader) error {
	f := p.readFrame(r)
	commands, err := p.recordedBodies.readTick()
	f.BodyCommands = commands
	r.Fail(err)
	f.Moves, err = p.readMoves()
	r.Fail(err)
	p.trackedCount = 0
	for range r.Items {
		if r.Require(p.trackedCount < maxTracked) {
			p.trackedStates[p.trackedCount].read(r, p.sets)
			p.trackedCount++
		}
	}
	var hash uint64
	if r.More() {
		hash = r.Word()
	}
	if r.Require(f.DT > 0 && f.DT <= mover.MaxStep); r.Finish() != nil {
		p.trackedCount = 0
		return r.Err
	}
	_ = p.sim.Step(f) // what it leaves out was left out when it was recorded
	if p.mismatch == nil && p.options.Instead == nil {
		p.mismatch = p.compare(hash)
	}
	return nil
}

func (p *Playback) compare(hash uint64) *Mismatch {
	tick := p.sim.Tick() - 1
	bodies := p.compareBodies(tick)
	if bodies != nil && bodies.Body != 0 {
		return bodies // they step first
	}
	for _, t := range p.trackedStates[:p.trackedCount] {
		set, c := p.sets[t.set], p.sim.Character(t.id)
		if c == nil || c.Set() != set.set {
			return &Mismatch{Tick: tick, Character: t.id}
		}
		if !set.matches(t.words, c.State()) {
			m := &Mismatch{Tick: tick, Character: t.id}
			if first, err := set.state(t.words, c.State()); err == nil {
				d, _ := set.set.Diff(&first, c.State())
				m.Field, m.First, m.Again = d.Field, d.A, d.B
			}
			return m
		}
	}
	if again, _ := untrackedHash(p.sim); again != hash {
		return &Mismatch{Tick: tick}
	}
	return bodies
}
