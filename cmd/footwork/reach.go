package main

import (
	"cmp"
	"io"

	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/internal/reach"
	"github.com/footwork-go/footwork/internal/report"
)

var _ = command[reachCommand]("reach", "Find out which of a level's places a set can get to.")

type reachCommand struct {
	reach.Job
	JSON bool `help:"Print the result as JSON."`
	setup.Plugins
}

func (*reachCommand) Help() string {
	return `It plays the level from its start, with the stick and all of the set's buttons. Each route is saved as a scenario for footwork run. A place that is not found makes the exit code 1.

Example:

    footwork reach course --set parkour --html map.html`
}

func (f *reachCommand) Run(c *console) error {
	if err := output.CheckPaths(f.HTML); err != nil {
		return err
	}
	found, err := f.Do(c, c.loader, c.err)
	if err != nil {
		return err
	}
	if err = output.Result(c.out, f.JSON, found); err == nil && f.HTML != "" {
		err = atomicfile.Write(f.HTML, func(w io.Writer) error { return report.Reach(w, found) })
	}
	return cmp.Or(err, found.Err())
}
