package main

import (
	"cmp"
	"io"

	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/internal/report"
	"github.com/footwork-go/footwork/internal/tune"
)

var _ = command[tuneCommand]("tune", "Find the settings that give a feel, or that follow a recorded path.")

type tuneCommand struct {
	tune.Job
	JSON bool `help:"Print the result as JSON."`
	setup.Plugins
}

func (*tuneCommand) Help() string {
	return `It changes as few numbers as it can, and gives a short set that extends yours. A wish that is not met within 1% makes the exit code 1.

Examples:

    footwork tune hero.yaml --want jump_height=120 --want time_to_apex=0.35 --want stop_distance=80 --out tuned.yaml
    footwork tune hero.yaml --match recorded.csv --scenario run.yaml --out tuned.yaml --html fit.html`
}

func (f *tuneCommand) Run(c *console) error {
	if err := output.CheckPaths(f.HTML); err != nil {
		return err
	}
	tuned, err := f.Do(c, c.loader, c.err)
	if err != nil {
		return err
	}
	if err = output.Result(c.out, f.JSON, tuned); err == nil && f.HTML != "" {
		err = atomicfile.Write(f.HTML, func(w io.Writer) error { return report.Match(w, tuned) })
	}
	return cmp.Or(err, tuned.Err())
}
