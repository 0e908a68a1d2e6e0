package main

import (
	"cmp"

	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/bots"
)

var _ = command[botsCommand]("bots", "Load a server with predicting clients.")

type botsCommand struct {
	bots.Job
	JSON bool `help:"Print the result as JSON."`
	setup.LivePlugins
}

func (*botsCommand) Help() string {
	return `Each bot has its own connection, and runs, turns and presses the set's buttons. The exit code is 1 if any is dropped.

Example, with footwork serve running:

    footwork bots --count 100 --duration 30s`
}

func (b *botsCommand) Run(c *console) error {
	session, err := b.Start(c, c.loader)
	if err != nil {
		return err
	}
	report := session.Wait()
	return cmp.Or(output.Result(c.out, b.JSON, report), report.Err())
}
