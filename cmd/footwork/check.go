package main

import (
	"errors"
	"io"

	"github.com/footwork-go/footwork/cmd/footwork/internal/check"
	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/internal/report"
)

var _ = command[checkCommand]("check", "Validate sets, scenarios, levels and meshes.")

type checkCommand struct {
	File []string `arg:"" help:"Files, or the names of built-in sets and levels."`
	JSON bool     `help:"Print what was found of each file as a line of JSON."`
	HTML string   `placeholder:"FILE" help:"Draw the levels from above, with their solids, volumes and places, as one self-contained page."`
	setup.Plugins
}

func (*checkCommand) Help() string {
	return `It lists every fault with its line, and warns of modes that cannot be reached or left. For a level or a mesh it prints the triangle count, area and bounds, in cm, and which nodes of a mesh file became solid by which rule. For each animation clip that a set uses or a glTF file holds, it says which node root motion follows, and how far.

Example:

    footwork check hero.yaml hero_test.yaml dungeon.glb
    footwork check dungeon.glb --html dungeon.html`
}

func (f *checkCommand) Run(c *console) error {
	if err := output.CheckPaths(f.HTML); err != nil {
		return err
	}
	levels, err := check.Files(c.loader, f.File, f.JSON, c.out, c.err)
	if err != nil || f.HTML == "" {
		return err
	}
	if len(levels) == 0 {
		return errors.New("--html draws levels, and none of these files has one; name a level, a mesh or a scenario")
	}
	return atomicfile.Write(f.HTML, func(w io.Writer) error { return report.Levels(w, levels) })
}
