package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/internal/compare"
	"github.com/footwork-go/footwork/internal/report"
)

var _ = command[compareCommand]("compare", "Measure two sets side by side.")

type compareCommand struct {
	Set      string   `arg:"" default:"third_person" help:"A built-in name or a file (default: third_person)."`
	Other    string   `arg:"" default:"cmc" help:"The set to hold it against (default: cmc)."`
	HTML     string   `placeholder:"FILE" help:"Write a report with plots, as one self-contained page."`
	Scenario []string `placeholder:"FILE" sep:"none" help:"Run a scenario of your own with each set too. Repeat it for several."`
	TickRate float64  `placeholder:"HZ" default:"60" help:"Ticks a second in the trials (default: 60)."`
	JSON     bool     `help:"Print the comparison as JSON."`
	setup.Plugins
}

func (*compareCommand) Help() string {
	return `Every figure is measured by simulation: in short trials, and on a lap of the built-in course.

Examples:

    footwork compare
    footwork compare hero.yaml --html report.html
    footwork compare hero.yaml parkour --scenario hero_test.yaml`
}

func (f *compareCommand) Run(c *console) error {
	if err := output.CheckPaths(f.HTML); err != nil {
		return err
	}
	comparison, err := compare.Sets(c, c.loader, [2]string{f.Set, f.Other}, f.Scenario, f.TickRate)
	if err != nil {
		return err
	}
	for _, warning := range append(warningsOf(comparison), comparison.Faults...) {
		fmt.Fprintln(c.err, warning)
	}
	if err := output.Result(c.out, f.JSON, comparison); err != nil || f.HTML == "" {
		return err
	}
	return atomicfile.Write(f.HTML, func(w io.Writer) error { return report.Comparison(w, comparison) })
}

func warningsOf(c *compare.Comparison) (warnings []string) {
	for _, design := range c.Designs {
		for _, w := range design.Warnings {
			warnings = append(warnings, output.Warning(w))
		}
	}
	return slices.Compact(warnings)
}
