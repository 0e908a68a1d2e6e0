// Package runner does what footwork run asks: it runs scenario files one after another,
// and writes their results, traces, recordings and report.
package runner

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/report"
	"github.com/footwork-go/footwork/internal/scenario"
)

// Job is some scenarios to run, and what to write of them.
type Job struct {
	Loader  defs.Loader
	Options scenario.Options
	// Trace, Record and HTML are paths, or empty. Trace may be "-".
	Trace, Record, HTML string
	JSON, Explain       bool
	Out, Err            io.Writer

	results  io.Writer // Out, unless the trace has it
	reported []report.Run
}

// Do runs every scenario that can be loaded. Its error is an exit.ErrFailed if the only
// thing wrong is that checks failed.
func (j *Job) Do(ctx context.Context, names []string) error {
	if len(names) > 1 && j.Trace+j.Record != "" {
		return fmt.Errorf("a trace or a recording holds one run, but %d scenarios were named; run them one at a time", len(names))
	}
	if err := errors.Join(j.Options.Check(), output.CheckPaths(j.HTML, j.Record)); err != nil {
		return err
	}
	if j.results = j.Out; j.Trace == "-" {
		j.results = j.Err
	}
	var failed, inputErr error
	for _, name := range names {
		result, err := j.run(ctx, name)
		switch {
		case err == nil:
			failed = errors.Join(failed, result.Failure())
		case errors.Is(err, exit.ErrFailed):
			failed = errors.Join(failed, err)
		default:
			inputErr = errors.Join(inputErr, err)
		}
		if ctx.Err() != nil && err != nil {
			break
		}
	}
	if len(j.reported) > 0 {
		inputErr = errors.Join(inputErr, atomicfile.Write(j.HTML, func(w io.Writer) error { return report.Runs(w, j.reported) }))
	}
	if inputErr != nil && failed != nil {
		return errors.Join(errors.New(failed.Error()), inputErr) // wrong input decides the exit code
	}
	return errors.Join(failed, inputErr)
}

// jsonResult is a result as --json gives it.
type jsonResult struct {
	*scenario.Result
	Explain []scenario.Reason `json:"explain,omitzero"`
}

func (j *Job) run(ctx context.Context, name string) (*scenario.Result, error) {
	s, err := j.Loader.LoadScenario(name)
	if err != nil {
		return nil, err
	}
	s.Name = name // the path tells apart files of one name
	for _, warning := range s.Warnings {
		fmt.Fprintln(j.Err, output.Warning(warning))
	}
	var printed jsonResult
	options := j.Options
	if j.Explain && j.JSON {
		printed.Explain = []scenario.Reason{}
		options.Explain = func(r scenario.Reason) { printed.Explain = append(printed.Explain, r) }
	} else if j.Explain {
		options.Explain = func(r scenario.Reason) { fmt.Fprintln(j.results, r.String()) }
	}
	if printed.Result, err = j.play(ctx, s, options); err != nil {
		return nil, err
	}
	for _, fault := range printed.Faults {
		fmt.Fprintln(j.Err, fault.String())
	}
	return printed.Result, output.Result(j.results, j.JSON, printed)
}

// play runs a scenario into its files. They are kept even if its checks fail.
func (j *Job) play(ctx context.Context, s *defs.Scenario, options scenario.Options) (*scenario.Result, error) {
	run := report.Run{Scenario: s}
	err := output.WithTrace(j.Trace, j.Out, func(trace scenario.Trace) (err error) {
		var watchers []scenario.Trace
		if trace != nil {
			watchers = append(watchers, trace)
		}
		if j.HTML != "" {
			watchers = append(watchers, track(&run), scenario.TrackBodies(&run.Bodies, s.Ticks))
		}
		if run.Result, err = j.record(ctx, s, options, watchers); err == nil && j.HTML != "" {
			j.reported = append(j.reported, run)
		}
		return err
	})
	return run.Result, err
}

// record plays a scenario, and keeps as much of its recording as could be written.
func (j *Job) record(ctx context.Context, s *defs.Scenario, options scenario.Options, watchers []scenario.Trace) (*scenario.Result, error) {
	if j.Record == "" {
		return scenario.Play(ctx, s, options, watchers...)
	}
	if j.Record == "-" {
		return nil, errors.New("a recording cannot go to standard output; name a file")
	}
	file, err := atomicfile.CreateLog(j.Record)
	if err != nil {
		return nil, err
	}
	options.Record = file
	result, err := scenario.Play(ctx, s, options, watchers...)
	if err != nil && ctx.Err() != nil { // the user ended it, so it replaces an earlier one
		return nil, errors.Join(err, file.CommitLog(nil))
	}
	return result, file.CommitLog(err)
}

func track(run *report.Run) scenario.Trace {
	for _, c := range run.Scenario.Characters[:min(len(run.Scenario.Characters), report.MaxTracks)] {
		run.Tracks = append(run.Tracks, scenario.NewTrack(c.Name, run.Scenario.Ticks))
	}
	return func(rows []*scenario.Row) error {
		for i, track := range run.Tracks {
			track.Add(rows[i])
		}
		return nil
	}
}
