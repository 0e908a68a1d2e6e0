package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/internal/progress"
	"github.com/footwork-go/footwork/internal/scenario"
)

// Job is a search as the command's flags ask for it.
type Job struct {
	Set      string   `arg:"" help:"The set to start from: a built-in name or a file."`
	Want     []string `xor:"goal" sep:"none" placeholder:"KEY=NUMBER" help:"A figure of footwork compare to meet, such as jump_height=120. Repeat it for several."`
	Match    string   `xor:"goal" placeholder:"FILE" help:"A CSV trace to follow, with the columns time, position.x, position.y and position.z."`
	Scenario string   `placeholder:"FILE" help:"The level and the inputs with which that trace was made."`
	Axes     string   `enum:"footwork,unreal" default:"footwork" help:"The trace's axes: footwork, or unreal, whose Y is mirrored."`
	TimeZero float64  `placeholder:"SECONDS" help:"The time in the trace at which the scenario starts."`
	Vary     []string `placeholder:"NAME" help:"A setting or a defined number that may change. Repeat it for several. The default is all that bear on movement."`
	TickRate float64  `placeholder:"HZ" help:"Ticks a second in the trials of --want (default: 60)."`
	Out      string   `placeholder:"FILE" help:"Where to save the tuned set, which extends yours."`
	HTML     string   `placeholder:"FILE" help:"Plot the trace beside the set, before and after, as one self-contained page."`
	Quiet    bool     `help:"Show no progress."`
}

// tuner is a job under way.
type tuner struct {
	Job
	ctx       context.Context
	loader    defs.Loader
	log       io.Writer
	variables []variable
	report    *Report

	bar   progress.Bar
	mutex sync.Mutex
	tried int64
}

// Do loads, searches and saves the tuned set. Its progress and warnings go to log.
func (j *Job) Do(ctx context.Context, loader defs.Loader, log io.Writer) (*Report, error) {
	wishes, err := parseWishes(j.Want)
	if err = cmp.Or(j.checkFlags(), err); err != nil {
		return nil, err
	}
	design, err := loader.LoadDesign(j.Set)
	if err != nil {
		return nil, err
	}
	t := &tuner{Job: *j, ctx: ctx, loader: loader, log: log, report: &Report{Set: design.Set.Name(), Out: j.Out, Changes: []Change{}}}
	t.variables, err = variablesOf(design, j.Vary)
	if err = cmp.Or(err, j.checkOutputs(design.Files)); err != nil {
		return nil, err
	}
	t.TickRate, t.bar = cmp.Or(j.TickRate, 60), progress.New(log, j.Quiet, progress.Unknown)
	if j.Match != "" {
		err = t.match()
	} else {
		err = t.want(wishes)
	}
	if t.bar.Clear(); ctx.Err() != nil {
		return nil, errors.New("interrupted")
	} else if err != nil {
		return nil, err
	}
	if t.report.Text = t.report.yaml(scenario.RelativeName(filepath.Dir(j.Out), j.Set, defs.BuiltinSets())); j.Out == "" {
		return t.report, nil
	}
	return t.report, atomicfile.Write(j.Out, func(w io.Writer) error {
		_, err := io.WriteString(w, t.report.Text)
		return err
	})
}

func (j *Job) checkFlags() error {
	switch {
	case j.Match == "" && len(j.Want) == 0:
		return errors.New("say what to tune for: --want jump_height=120, or --match recorded.csv --scenario run.yaml")
	case j.Match != "" && j.Scenario == "":
		return errors.New("--match needs --scenario, with the level and the inputs that made the trace")
	case j.Match != "" && j.TickRate != 0:
		return errors.New("--match plays at the scenario's tick_rate; set it there")
	case j.Match == "" && (j.Scenario != "" || j.TimeZero != 0 || j.Axes == "unreal" || j.HTML != ""):
		return errors.New("--scenario, --axes, --time-zero and --html are for --match; to plot what wishes changed, use footwork compare --html")
	case j.Out != "" && filepath.Clean(j.Out) == filepath.Clean(j.HTML):
		return errors.New("--out and --html name the same file; give each its own")
	case j.TickRate != 0 && !(j.TickRate >= 1 && j.TickRate <= 1000):
		return fmt.Errorf("--tick-rate is %g, but must be from 1 to 1000", j.TickRate)
	}
	return nil
}

// checkOutputs refuses, before the search, to write over a file that is read or into a folder that is missing.
func (j *Job) checkOutputs(read []string) error {
	for _, path := range []string{j.Out, j.HTML} {
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("%s: cannot be written, since there is no folder %s", path, filepath.Dir(path))
		}
		out, err := os.Stat(path)
		if err == nil && slices.ContainsFunc(append([]string{j.Match, j.Scenario}, read...), func(name string) bool {
			in, err := os.Stat(name)
			return err == nil && os.SameFile(in, out)
		}) {
			return fmt.Errorf("%s: the tuned set is made from this file, so it was not written over; name another", path)
		}
	}
	return nil
}

func (t *tuner) newSearch() *search {
	return &search{ctx: t.ctx, variables: t.variables, progress: func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.tried++
		t.bar.Set(t.tried, fmt.Sprintf("tuning: tried %d", t.tried))
	}}
}

func (t *tuner) warn(format string, args ...any) { fmt.Fprintf(t.log, format+"\n", args...) }
