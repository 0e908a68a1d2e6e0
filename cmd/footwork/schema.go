package main

import (
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/defs"
)

var _ = command[schemaCommand]("schema", "Print the JSON Schema that gives editors completion and help.")

type schemaCommand struct {
	JSON bool `help:"Changes nothing: the schema is JSON."`
	setup.Plugins
}

func (*schemaCommand) Help() string {
	return `One schema covers sets, scenarios and levels, with the parameters of any plugins. A file finds it through a first line of "# yaml-language-server: $schema=footwork.schema.json".

Example:

    footwork schema > footwork.schema.json`
}

func (*schemaCommand) Run(c *console) error {
	_, err := c.out.Write(defs.Schema(c.loader.Registry))
	return err
}
