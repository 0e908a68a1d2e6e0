package main

import (
	"github.com/footwork-go/footwork/cmd/footwork/internal/check"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
)

var _ = command[checkCommand]("check", "Validate sets, scenarios, levels and meshes.")

type checkCommand struct {
	File []string `arg:"" help:"Files, or the names of built-in sets and levels."`
	JSON bool     `help:"Print what was found of each file as a line of JSON."`
	setup.Plugins
}

func (*checkCommand) Help() string {
	return `It lists every fault with its line, and warns of modes that cannot be reached or left. For a level or a mesh it prints the triangle count, area and bounds, in cm. For each animation clip that a set uses or a glTF file holds, it says which node root motion follows, and how far.

Example:

    footwork check hero.yaml hero_test.yaml dungeon.glb`
}

func (f *checkCommand) Run(c *console) error {
	return check.Files(c.loader, f.File, f.JSON, c.out, c.err)
}
