package main

import (
	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/starter"
)

var _ = command[initCommand]("init", "Write a commented starter set and scenario.")

type initCommand struct {
	Dir  string `arg:"" default:"." help:"The folder to write in (default: this one)."`
	JSON bool   `help:"Print the files' paths as JSON."`
	setup.Plugins
}

func (*initCommand) Help() string {
	return `It writes hero.yaml, hero_test.yaml and the schema for editors. It never overwrites a set or a scenario.

Example:

    footwork init movement`
}

func (f *initCommand) Run(c *console) error {
	written, err := starter.Write(f.Dir, defs.Schema(c.loader.Registry))
	if err != nil {
		return err
	}
	return output.Result(c.out, f.JSON, written)
}
