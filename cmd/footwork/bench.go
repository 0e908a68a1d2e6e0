package main

import (
	"time"

	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/scenario"
)

var _ = command[benchCommand]("bench", "Time a scenario's ticks.")

type benchCommand struct {
	Scenario string        `arg:"" help:"A scenario file."`
	Time     time.Duration `default:"1s" help:"How long to keep repeating it."`
	JSON     bool          `help:"Print the result as JSON."`
	setup.Scenarios
}

func (*benchCommand) Help() string {
	return `It times the ticks alone, with no loading, expectation or trace. After one pass to warm up, it repeats the scenario and reports the median pass.

Example:

    footwork bench crowd_test.yaml --workers 4`
}

func (b *benchCommand) Run(c *console) error {
	s, err := c.loader.LoadScenario(b.Scenario)
	if err != nil {
		return err
	}
	timing, err := scenario.Bench(c, s, c.sim, b.Time)
	if err != nil {
		return err
	}
	return output.Result(c.out, b.JSON, timing)
}
