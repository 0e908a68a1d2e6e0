// Package scenario runs scripted scenarios on any liaison: it feeds in their inputs,
// checks what they expect, and traces, explains or times the run.
//
// [Play] runs one to its end. [Start] gives a [Run] to step a tick at a time.
package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/internal/why"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Options say how to run a scenario. The zero Options will do.
type Options struct {
	Backend Backend
	// Link and Seed are those of the network, for the backends that have one.
	Link netsim.Conditions
	Seed uint64
	// FrameRate is that of its clients. Zero is the tick rate.
	FrameRate float64
	// Sim gives the workers.
	Sim mover.Options
	// Resim rolls back and replays after every tick, and ends the run at a difference.
	Resim bool
	// Record, if not nil, is given a recording.
	Record io.Writer
	// Explain, if not nil, is told why each change was made, in order.
	Explain func(Reason)
	// Why names a rule, and Explain is then told why that does not fire. It is told of nothing else, but with ExplainAll.
	Why        string
	ExplainAll bool
}

// Run is a scenario under way. It starts at row 0.
type Run struct {
	scenario  *defs.Scenario
	options   Options
	sim       *mover.Sim
	actors    []*actor
	navDriver navDriver
	watcher   *detect.Watcher // nil unless an expectation is about findings
	tick      int64
	pose      geom.Pose    // of an edit, which would otherwise allocate
	step      func() error // takes one tick through the liaison
	network   *network
	moves     *movesNetwork
	recorder  *replay.Recorder
	resim     *replay.Resim
	mismatch  string
	faults    []Fault
	err       error
}

// actor is one character of a run.
type actor struct {
	*defs.Character
	component     *mover.Component
	nextCue       int
	scheduledCues int         // how many cues have had their triggers scheduled on a server
	goal          *mgl64.Vec3 // of its latest go_to
	results       []ExpectationResult
	reasons       []Reason // of the tick that is being taken
	presses       why.Presses
	asked         *mover.Rule // by Why
	verdict       string      // the key of the latest on that
	actorRows                 // with saved moves
}

// Play runs a scenario to its end, and shows each of its rows to the watchers. An
// expectation that fails is in the result, and is not an error.
func Play(ctx context.Context, s *defs.Scenario, options Options, watchers ...Trace) (*Result, error) {
	r, err := Start(s, options)
	if err != nil {
		return nil, err
	}
	for more := true; more; more = r.Next() {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("%s: interrupted at tick %d", s.Name, r.tick)
		}
		if len(watchers) == 0 {
			continue
		}
		rows := r.Rows()
		for _, watch := range watchers {
			if err := watch(rows); err != nil {
				return nil, err
			}
		}
	}
	return r.Finish()
}

// Start sets a scenario up.
func Start(s *defs.Scenario, options Options) (*Run, error) {
	r := &Run{scenario: s, options: options}
	if options.Explain != nil {
		options.Sim.Watch, options.Sim.BeforeRules = r.recordRule, r.beforeRules
	}
	if options.Backend == SavedMoves {
		options.Sim.AfterMove, options.Sim.Workers = r.afterMove, 1
	}
	w, err := NewWorld(s)
	if err != nil {
		return nil, err
	}
	r.sim = mover.NewSim(w, options.Sim)
	if err := cmp.Or(r.spawnCharacters(), r.findAskedRule(), r.startNavDriver()); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	if options.Record != nil {
		if r.recorder, err = r.record(); err != nil {
			return nil, err
		}
	}
	if options.Resim {
		r.resim = replay.NewResim(r.sim)
	}
	if err := r.startBackend(); err != nil {
		return nil, err
	}
	r.checkExpectations()
	return r, nil
}

// spawnCharacters sets the clock, and puts every character in its first state.
func (r *Run) spawnCharacters() error {
	s := r.scenario
	start := mover.Snapshot{Tick: s.StartTick, Time: mover.Time(s.StartTick) * s.Step}
	if err := r.sim.Restore(&start); err != nil {
		return err
	}
	for i := range s.Characters {
		c := &s.Characters[i]
		component, err := r.sim.Join(c.Design.Set, c.Spawn)
		if err != nil {
			return fmt.Errorf("%s cannot start: %w", c.Name, err)
		}
		r.actors = append(r.actors, &actor{Character: c, component: component, results: pendingResults(c)})
	}
	r.sim.NextFrame(s.Step) // drops the joins, which would undo an exact state
	r.sim.Save(&start)
	for i, a := range r.actors {
		if a.Exact != nil {
			start.Characters[i].State = *a.Exact
		}
	}
	return r.sim.Restore(&start)
}

// Next takes a tick. It returns false, and takes none, once the run is over.
func (r *Run) Next() bool {
	if r.tick == r.scenario.Ticks || r.err != nil || r.mismatch != "" {
		return false
	}
	err := r.step()
	if r.err = cmp.Or(r.err, err); r.err != nil {
		return false
	}
	r.explain()
	r.tick++
	r.checkExpectations()
	return true
}

// applyCues gives the characters what the scenario has for them in the coming tick.
func (r *Run) applyCues() {
	for _, a := range r.actors {
		if a.nextCue == len(a.Cues) || a.Cues[a.nextCue].Tick != r.tick {
			continue
		}
		cue := &a.Cues[a.nextCue]
		a.nextCue++
		r.err = cmp.Or(r.err, r.navDriver.setGoal(a, cue.GoTo))
		a.component.SetInput(cue.Input)
		if a.nextCue > a.scheduledCues && !a.ownTime {
			r.trigger(a, cue)
		}
	}
	if r.navDriver.steer(); r.network == nil {
		r.changeLevel(r.tick)
	}
}

// changeLevel asks for what the scenario does to pieces and bodies in a tick.
func (r *Run) changeLevel(tick int64) {
	for _, cue := range r.scenario.BodyCues(tick) {
		cue.Ask(r.sim)
	}
	for body, pose := range r.scenario.Poses(tick) {
		r.pose = pose
		r.sim.Edit(world.Edit{Body: body, Pose: &r.pose})
	}
}

func (r *Run) trigger(a *actor, cue *defs.Cue) {
	for _, trigger := range cue.Triggers {
		r.err = cmp.Or(r.err, a.component.Trigger(trigger.Action, trigger.Args))
	}
}

// afterTick is given each frame by the liaison, straight after its step.
func (r *Run) afterTick(frame *mover.Frame) {
	if r.recorder != nil {
		r.err = cmp.Or(r.err, r.recorder.Record(frame))
	}
	if r.resim == nil {
		return
	}
	err := r.resim.Check(frame)
	if m, ok := errors.AsType[*replay.Mismatch](err); ok && m.Body != 0 {
		r.mismatch = fmt.Sprintf("tick %d does not replay: %s of %s differs; the physics engine must save all that its next step reads", r.tick, m.Field, m.BodyName)
	} else if ok {
		r.mismatch = fmt.Sprintf("tick %d does not replay: %s of %s was %s at first, and %s when replayed; "+
			"whatever a mode remembers must be in its Memory", r.tick, m.Field, r.actor(m.Character).Name, m.First, m.Again)
	} else if err != nil {
		r.mismatch = err.Error()
	}
}

func (r *Run) actor(id mover.ID) *actor {
	i, _ := slices.BinarySearchFunc(r.actors, id, func(a *actor, id mover.ID) int { return cmp.Compare(a.component.ID(), id) })
	return r.actors[i]
}

// Rows returns a row for each character, as the latest tick left it.
func (r *Run) Rows() []*Row {
	rows := make([]*Row, len(r.actors))
	for i, a := range r.actors {
		if r.moves != nil {
			rows[i] = new(*a.rows[0].Row)
		} else {
			rows[i] = NewRow(a.Name, r.tick, r.time(), a.component, r.navDriver.eventsOf(a.component))
		}
	}
	if len(rows) > 0 && r.moves != nil {
		rows[0].Bodies, rows[0].sim = r.moves.bodies[0], r.sim
	} else if len(rows) > 0 {
		rows[0].Bodies, rows[0].sim = BodiesOf(r.sim), r.sim
	}
	return rows
}

// Position returns where one of the characters is, at less cost than its row.
func (r *Run) Position(character int) geom.Vec3 {
	return r.actors[character].component.State().Position()
}

func (r *Run) time() mover.Time { return mover.Time(r.tick) * r.scenario.Step }

// record starts a recording that holds the files of every set, so that it opens anywhere.
func (r *Run) record() (*replay.Recorder, error) {
	names, designs := map[mover.ID]string{}, map[*mover.Set]*defs.Design{}
	for _, a := range r.actors {
		names[a.component.ID()], designs[a.Design.Set] = a.Name, a.Design
	}
	return replay.NewRecorder(r.options.Record, r.sim, replay.RecordOptions{
		Names: names, Source: func(set *mover.Set) []byte { return designs[set].Bundle() },
	})
}
