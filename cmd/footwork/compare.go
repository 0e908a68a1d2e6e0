package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/internal/compare"
	"github.com/footwork-go/footwork/internal/report"
)

var _ = command[compareCommand]("compare", "Measure two sets, or the two network models, side by side.")

type compareCommand struct {
	Set       string   `arg:"" default:"third_person" help:"A built-in name or a file (default: third_person)."`
	Other     string   `arg:"" optional:"" help:"The set to hold it against (default: cmc)."`
	HTML      string   `placeholder:"FILE" help:"Write a report with plots, as one self-contained page."`
	Scenario  []string `placeholder:"FILE" sep:"none" help:"Run a scenario of your own with each set too. Repeat it for several."`
	TickRate  float64  `placeholder:"HZ" default:"60" help:"Ticks a second in the trials (default: 60)."`
	Network   bool     `help:"Compare the two network models instead, rollback and saved moves, with the first set."`
	FrameRate float64  `placeholder:"HZ" help:"Frames a second on the clients of --network (default: 60)."`
	JSON      bool     `help:"Print the comparison as JSON."`
	setup.Plugins
}

func (*compareCommand) Help() string {
	return `Every figure is measured by simulation: in short trials, and on a lap of the built-in course.

Examples:

    footwork compare
    footwork compare hero.yaml --html report.html
    footwork compare hero.yaml parkour --scenario hero_test.yaml
    footwork compare hero.yaml --network`
}

func (f *compareCommand) Run(c *console) error {
	if err := output.CheckPaths(f.HTML); err != nil {
		return err
	}
	if f.Network {
		return f.compareNetworks(c)
	} else if f.FrameRate != 0 {
		return errors.New("--frame-rate is that of a network's clients; add --network")
	}
	comparison, err := compare.Sets(c, c.loader, [2]string{f.Set, cmp.Or(f.Other, "cmc")}, f.Scenario, f.TickRate)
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

func (f *compareCommand) compareNetworks(c *console) error {
	if f.Other != "" || len(f.Scenario) > 0 {
		return errors.New("--network plays one set in trials of its own; to play a scenario online, use footwork run --backend")
	}
	networks, err := compare.Network(c, c.loader, f.Set, f.TickRate, cmp.Or(f.FrameRate, 60))
	if err != nil {
		return err
	}
	for _, w := range networks.Design.Warnings {
		fmt.Fprintln(c.err, output.Warning(w))
	}
	if err := output.Result(c.out, f.JSON, networks); err != nil || f.HTML == "" {
		return err
	}
	return atomicfile.Write(f.HTML, func(w io.Writer) error { return report.Networks(w, networks) })
}

func warningsOf(c *compare.Comparison) (warnings []string) {
	for _, design := range c.Designs {
		for _, w := range design.Warnings {
			warnings = append(warnings, output.Warning(w))
		}
	}
	return slices.Compact(warnings)
}
