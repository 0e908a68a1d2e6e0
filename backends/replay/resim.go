package replay

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/bodyname"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// resimDepth is how many ticks each check replays: a round trip of 130 ms at 60 Hz.
const resimDepth = 8

// Mismatch is the first place at which a second run of the same frames differs from
// the first.
type Mismatch struct {
	Tick      int64 // the tick that gave another result, counting from 0
	Character mover.ID
	// Field is a field of the state, or "events". It is empty if only a hash is known.
	Field        string
	First, Again string // the field's value in each run, if it is known
	// Body, unless it is zero, is the rigid body whose field it is. BodyName is for people: its piece and
	// that piece's name, or its limb and character.
	Body     world.BodyID
	BodyName string
}

func (m *Mismatch) Error() string {
	if m.Field == "" {
		return fmt.Sprintf("tick %d: the states differ from those of the first run", m.Tick)
	}
	if m.Body != 0 && m.First == "" {
		return fmt.Sprintf("tick %d, %s: %s differs when replayed", m.Tick, m.BodyName, m.Field)
	}
	if m.Body != 0 {
		return fmt.Sprintf("tick %d, %s: %s was %s at first, and %s when replayed", m.Tick, m.BodyName, m.Field, m.First, m.Again)
	}
	return fmt.Sprintf("tick %d, character %d: %s was %s at first, and %s when replayed", m.Tick, m.Character, m.Field, m.First, m.Again)
}

// Resim finds what would break a set online, with no network: after every tick it rolls
// a second Sim back, replays the latest ticks and compares. A mode that keeps something
// outside its [mover.Memory], or reads a clock or a random number, fails.
type Resim struct {
	sim, shadow     *mover.Sim
	start           mover.Snapshot // before the oldest tick
	ticks           []*steppedTick // oldest first
	received, again mover.Snapshot
	receivedBodies  physics.Snapshot
	encoded         []byte
}

type steppedTick struct {
	frame  *mover.Frame
	after  mover.Snapshot
	events []mover.Event
}

// NewResim starts checking a Sim from its present tick.
func NewResim(sim *mover.Sim) *Resim {
	options := mover.Options{History: (resimDepth + 1) * mover.MaxStep, Physics: sim.Options().Physics, UncappedPiles: sim.Options().UncappedPiles}
	r := &Resim{sim: sim, shadow: mover.NewSim(sim.World().Clone(), options)}
	sim.Save(&r.start)
	return r
}

// Check must be given each frame that the Sim steps, straight after the step. It leaves
// the Sim alone. If the replay differs, the error is a [*Mismatch].
func (r *Resim) Check(f *mover.Frame) error {
	r.remember(f)
	if err := r.rollBack(); err != nil {
		return fmt.Errorf("replay: the state before tick %d cannot be sent to a client: %w", r.start.Tick, err)
	}
	for _, first := range r.ticks {
		again := *first.frame
		again.Faults = slices.Clip(again.Faults)
		_ = r.shadow.Step(&again) // what it leaves out, the first run left out and reported
		if m := cmp.Or(r.compareBodies(&first.after), first.compare(r.shadow)); m != nil {
			return m
		}
	}
	return nil
}

func (r *Resim) remember(f *mover.Frame) {
	latest := &steppedTick{}
	if len(r.ticks) == resimDepth {
		latest = r.ticks[0]
		r.ticks = slices.Delete(r.ticks, 0, 1)
		r.start, latest.after = latest.after, r.start
	}
	latest.frame, latest.events = f.Clone(), slices.AppendSeq(latest.events[:0], r.sim.Events())
	r.sim.Save(&latest.after)
	r.ticks = append(r.ticks, latest)
}

// rollBack restores the oldest states as a client would get them: through their encoding.
func (r *Resim) rollBack() error {
	r.received = mover.Snapshot{Tick: r.start.Tick, Time: r.start.Time, Characters: append(r.received.Characters[:0], r.start.Characters...)}
	for i := range r.received.Characters {
		c := &r.received.Characters[i]
		r.encoded = c.Set.AppendState(r.encoded[:0], &c.State, nil)
		if _, err := c.Set.ReadState(r.encoded, &c.State, nil); err != nil {
			return err
		}
	}
	if r.start.Bodies != nil {
		if r.receivedBodies == nil {
			r.receivedBodies = r.sim.NewBodySnapshot()
		}
		r.encoded, r.received.Bodies = r.start.Bodies.AppendDelta(r.encoded[:0], nil), r.receivedBodies
		if err := r.receivedBodies.ReadDelta(r.encoded, nil); err != nil {
			return err
		}
	}
	return r.shadow.Restore(&r.received)
}

func (r *Resim) compareBodies(first *mover.Snapshot) *Mismatch {
	if first.Bodies == nil {
		return nil
	}
	r.shadow.Save(&r.again)
	d, differs := first.Bodies.Diff(r.again.Bodies)
	if !differs {
		return nil
	}
	m := &Mismatch{Tick: first.Tick - 1}
	m.Body, m.Field, m.First, m.Again = bodyname.Explain(d)
	m.BodyName = bodyname.Of(r.shadow, m.Body)
	return m
}

func (first *steppedTick) compare(again *mover.Sim) *Mismatch {
	tick, events := first.after.Tick-1, first.events
	for i := range first.after.Characters {
		was := &first.after.Characters[i]
		is := again.Character(was.ID)
		if is == nil {
			continue // it joined after the step, and is in the next frame
		}
		if d, differs := was.Set.Diff(&was.State, is.State()); differs {
			return &Mismatch{Tick: tick, Character: was.ID, Field: d.Field, First: d.A, Again: d.B}
		}
		n := 0
		for n < len(events) && events[n].Character == was.ID {
			n++
		}
		if !slices.Equal(events[:n], is.Events()) {
			if a, b := fmt.Sprint(events[:n]), fmt.Sprint(is.Events()); a != b { // NaN is not equal to itself
				return &Mismatch{Tick: tick, Character: was.ID, Field: "events", First: a, Again: b}
			}
		}
		events = events[n:]
	}
	return nil
}
