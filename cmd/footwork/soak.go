package main

import (
	"cmp"

	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/soak"
)

var _ = command[soakCommand]("soak", "Let bots roam a level, and report where they come to grief.")

type soakCommand struct {
	soak.Job
	JSON bool `help:"Print the result as JSON."`
	setup.Plugins
}

func (*soakCommand) Help() string {
	return `Falls, pits with no way out and crushes are the level's faults. Tunnelling, overlap, characters that merge, jitter and being stuck beside free space are the movement's. Each finding is saved as a small scenario for footwork run, and makes the exit code 1.

Example:

    footwork soak arena.glb --set hero.yaml --ticks 10000000`
}

func (s *soakCommand) Run(c *console) error {
	report, err := s.Do(c, c.loader, c.err)
	if report == nil {
		return err
	}
	return cmp.Or(err, output.Result(c.out, s.JSON, report), report.Err(), c.Err())
}
