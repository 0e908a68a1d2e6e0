// Package playback does what footwork replay asks: it plays a recording to its end, and
// says whether the states came out as they were recorded.
package playback

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
)

// Job is one replay.
type Job struct {
	Loader defs.Loader
	Sim    mover.Options
	// Set, if not empty, names the set to play in place of the recorded ones.
	Set string
	// Trace is a path, "-" or empty.
	Trace    string
	JSON     bool
	Out, Err io.Writer
}

// Do plays a recording and prints the result. If the states differ from the recorded ones,
// the error is an exit.ErrFailed.
func (j *Job) Do(ctx context.Context, path string) error {
	in, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%s: the recording cannot be read (%w); check the path", path, errors.Unwrap(err))
	}
	defer in.Close() //nolint:errcheck // it was only read
	result := &Result{Recording: path, Set: j.Set, Characters: []*Character{}, byID: map[mover.ID]*Character{}}
	if err := output.WithTrace(j.Trace, j.Out, func(trace scenario.Trace) error { return j.play(ctx, in, result, trace) }); err != nil {
		return err
	}
	out := j.Out
	if j.Trace == "-" {
		out = j.Err
	}
	if err := output.Result(out, j.JSON, result); err != nil || result.Mismatch == nil {
		return err
	}
	return exit.Failf("%s: %s", path, result.Mismatch)
}

func (j *Job) play(ctx context.Context, in *os.File, result *Result, trace scenario.Trace) error {
	from, _ := in.Stat()
	if to, _ := os.Stat(j.Trace); j.Trace != "-" && os.SameFile(from, to) {
		return fmt.Errorf("%s: the trace would replace the recording; give it another name", j.Trace)
	}
	options := replay.PlaybackOptions{Load: j.loadRecorded, Sim: j.Sim}
	if j.Set != "" {
		options.Instead = j.loadOther
	}
	p, err := replay.Open(in, options)
	if err != nil {
		return attributeError(result.Recording, err)
	}
	sim := p.Sim()
	firstTick, firstTime := sim.Tick(), sim.Now()
	for err == nil {
		result.Ticks, result.Seconds = sim.Tick()-firstTick, (sim.Now() - firstTime).Seconds()
		result.observe(p)
		if trace != nil {
			err = trace(rows(p, result.Ticks, sim.Now()-firstTime))
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		err = p.Step()
	}
	if !errors.Is(err, io.EOF) {
		return attributeError(result.Recording, err)
	}
	result.finish(p, firstTick)
	return nil
}

// otherSetError is a fault of the set that was named, and not of the recording.
type otherSetError struct{ error }

func attributeError(recording string, err error) error {
	if other, ok := errors.AsType[otherSetError](err); ok {
		return other.error
	}
	return fmt.Errorf("%s: %w", recording, err)
}

func (j *Job) loadRecorded(name string, source []byte) (*mover.Set, error) {
	if len(source) == 0 {
		return nil, fmt.Errorf("its files were not recorded; give replay.RecordOptions a Source, or play it in the game that knows %q", name)
	}
	design, err := j.Loader.UnbundleDesign(source)
	if err != nil {
		return nil, err
	}
	return design.Set, nil
}

func (j *Job) loadOther(_ string, source []byte) (*mover.Set, error) {
	set, err := j.Loader.LoadSetFor(j.Set, source)
	if err != nil {
		return nil, otherSetError{err}
	}
	return set, nil
}

func nameOf(p *replay.Playback, id mover.ID) string {
	return cmp.Or(p.Name(id), "#"+strconv.FormatUint(uint64(id), 10))
}

func rows(p *replay.Playback, tick int64, time mover.Time) (rows []*scenario.Row) {
	for c := range p.Sim().Characters() {
		rows = append(rows, scenario.NewRow(nameOf(p, c.ID()), tick, time, c, c.Events()))
	}
	if len(rows) > 0 {
		rows[0].Bodies = scenario.BodiesOf(p.Sim())
	}
	return rows
}
