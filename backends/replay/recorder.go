package replay

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// RecordOptions say what a recording holds besides the match. The zero value will do for
// a game that knows its sets by their names.
type RecordOptions struct {
	// Source returns what a set can be loaded from again, such as a defs.Design's Bundle.
	// It is handed back to [PlaybackOptions.Load].
	Source func(*mover.Set) []byte
	// Names are what people call the characters.
	Names map[mover.ID]string
}

// Recorder writes a match to a file that every later version of Footwork can open: the
// world, the sets, the start, each frame and the states that it left, with checksums for rigid bodies.
// Of a piece with custom queries it holds all but the queries, which [PlaybackOptions.Custom] gives.
type Recorder struct {
	to      io.Writer
	sim     *mover.Sim
	options RecordOptions
	err     error

	sets          map[*mover.Set]int
	fields        []int // how many each of them has
	inputs        []mover.CharacterInput
	trackedStates [maxTracked]trackedState
	bodies        bodyLog
	body          wire.Writer
	out           []byte
}

// NewRecorder starts recording a Sim from its present tick. Each tick is one Write, so a
// crash loses no more than the writer was holding back.
func NewRecorder(to io.Writer, sim *mover.Sim, options RecordOptions) (*Recorder, error) {
	r := &Recorder{to: to, sim: sim, options: options, sets: map[*mover.Set]int{}, out: append([]byte(signature), version)}
	if sim.Options().UncappedPiles {
		r.out[len(signature)] = uncappedVersion
	}
	r.add(recordWorld, sim.World().AppendWithoutQueries(nil))
	r.writeStartingBodies()
	var start mover.Snapshot
	sim.Save(&start)
	r.body.Int(start.Tick)
	r.body.Int(int64(start.Time))
	r.writeCharacters(start.Characters)
	r.body.Count(len(options.Names))
	for _, id := range slices.Sorted(maps.Keys(options.Names)) {
		codec.WriteID(&r.body, id)
		r.body.Text(options.Names[id])
	}
	if err := r.flush(recordStart); err != nil {
		return nil, err
	}
	return r, nil
}

// Record must be given each frame that the Sim steps, straight after the step. After an
// error nothing more is written, and the file opens up to there.
func (r *Recorder) Record(f *mover.Frame) error {
	if r.err != nil {
		return r.err
	}
	r.writeBodies(f.BodyCommands)
	r.writeMoves(f.Moves)
	r.body.Int(int64(f.DT))
	r.writeEdits(f.Edits)
	r.writeCharacters(f.Joins)
	r.writeMembership(f)
	r.writeInputs(f.Inputs)
	writeList(&r.body, f.Commands, func(c *mover.Command) { codec.WriteCommand(&r.body, c) })
	writeList(&r.body, f.Proxies, func(p *mover.Proxy) { writeProxy(&r.body, p) })
	writeList(&r.body, f.Faults, func(fault *mover.BatchFault) {
		codec.WriteID(&r.body, fault.Character)
		r.body.Int(int64(fault.Round))
		r.body.Text(fault.Reason)
	})
	r.writeResults()
	return r.flush(recordTick)
}

var errFinished = errors.New("replay: the recording has been finished")

// Finish marks the recording as whole. It does not close the writer.
func (r *Recorder) Finish() error {
	err := r.flush(recordEnd)
	if err == nil {
		r.err = errFinished
	}
	return err
}

func (r *Recorder) fail(err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("replay: recording: %w", err)
	}
}

func (r *Recorder) add(kind byte, body []byte) {
	if len(body) > maxRecord {
		r.fail(fmt.Errorf("a world, a set or a tick may take up to %d MB", maxRecord>>20))
		return
	}
	r.out = appendRecord(r.out, kind, body)
}

func (r *Recorder) flush(kind byte) error {
	if r.add(kind, r.body.Bytes); r.err == nil {
		_, err := r.to.Write(r.out)
		r.fail(err)
	}
	r.out, r.body.Bytes = r.out[:0], r.body.Bytes[:0]
	return r.err
}

// setIndex returns a set's index in the recording, and writes the set if it is new.
func (r *Recorder) setIndex(set *mover.Set) int {
	if i, known := r.sets[set]; known {
		return i
	}
	var w wire.Writer
	var source []byte
	if r.options.Source != nil {
		source = r.options.Source(set)
	}
	w.Text(set.Name())
	w.Block(source)
	fields := 0
	for name := range set.Fields(&mover.State{}) {
		w.Text(name)
		fields++
	}
	r.add(recordSet, w.Bytes)
	r.sets[set], r.fields = len(r.fields), append(r.fields, fields)
	return r.sets[set]
}

func writeList[T any](w *wire.Writer, list []T, write func(*T)) {
	w.Count(len(list))
	for i := range list {
		write(&list[i])
	}
}

func (r *Recorder) writeState(t *trackedState, id mover.ID, set *mover.Set, s *mover.State) {
	setIndex := r.setIndex(set)
	t.reuseFor(id, setIndex, r.fields[setIndex])
	t.write(&r.body, set, s)
}

func (r *Recorder) writeCharacters(characters []mover.Character) {
	characters = slices.DeleteFunc(slices.Clone(characters), func(c mover.Character) bool { return c.Set == nil })
	writeList(&r.body, characters, func(c *mover.Character) {
		r.writeState(&trackedState{}, c.ID, c.Set, &c.State)
		codec.WriteInput(&r.body, &c.Input, &mover.Input{})
	})
}

func (r *Recorder) writeMembership(f *mover.Frame) {
	swaps := slices.DeleteFunc(slices.Clone(f.Swaps), func(s mover.Swap) bool { return s.Set == nil })
	writeList(&r.body, swaps, func(s *mover.Swap) {
		codec.WriteID(&r.body, s.ID)
		r.body.Count(r.setIndex(s.Set))
	})
	writeList(&r.body, f.Leaves, func(id *mover.ID) { codec.WriteID(&r.body, *id) })
}

// writeInputs writes each input against the one that had its place in the last frame.
func (r *Recorder) writeInputs(inputs []mover.CharacterInput) {
	r.body.Count(len(inputs))
	for i := range inputs {
		var base mover.CharacterInput
		if i < len(r.inputs) {
			base = r.inputs[i]
		}
		codec.WriteID(&r.body, inputs[i].ID^base.ID)
		codec.WriteInput(&r.body, &inputs[i].Input, &base.Input)
	}
	r.inputs = append(r.inputs[:0], inputs...)
}

func (r *Recorder) writeResults() {
	count, n := len(r.body.Bytes), 0
	r.body.Byte(0)
	for c := range r.sim.Characters() {
		if n == maxTracked {
			break
		}
		r.writeState(&r.trackedStates[n], c.ID(), c.Set(), c.State())
		n++
	}
	r.body.Bytes[count] = byte(n)
	if hash, found := untrackedHash(r.sim); found {
		r.body.Word(hash)
	}
}
