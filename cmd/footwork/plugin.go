package main

import (
	"cmp"
	"log/slog"

	"github.com/footwork-go/footwork/cmd/footwork/internal/output"
	"github.com/footwork-go/footwork/cmd/footwork/internal/plugin"
	"github.com/footwork-go/footwork/plugins"
)

var _ = command[pluginCommand]("plugin", "Write, check and list plugins.")

type pluginCommand struct {
	New   pluginNewCommand   `cmd:"" help:"Write a Go module with a working plugin, to make your own from."`
	Check pluginCheckCommand `cmd:"" help:"Test a plugin's handshake, determinism and hidden state, and time it."`
	List  pluginListCommand  `cmd:"" help:"Show the modes and parameters of the plugins in a directory."`
}

func (pluginCommand) Help() string {
	return `A plugin is a program, in any language, that adds modes for sets to use.

Example:

    footwork plugin new hover`
}

type pluginNewCommand struct {
	Name   string `arg:"" help:"The plugin's name, and the directory to write."`
	Source string `placeholder:"DIR" help:"Footwork's source, which the module builds against. It is found by itself from inside a checkout."`
	JSON   bool   `help:"Print the result as JSON."`
}

func (pluginNewCommand) Help() string {
	return `Example:

    footwork plugin new hover --source ../footwork`
}

func (p *pluginNewCommand) Run(c *console) error {
	created, err := plugin.New(p.Name, p.Source)
	if err != nil {
		return err
	}
	return output.Result(c.out, p.JSON, created)
}

type pluginCheckCommand struct {
	Path string `arg:"" help:"The plugin's program."`
	JSON bool   `help:"Print the result as JSON."`
}

func (pluginCheckCommand) Help() string {
	return `It runs the program, with each of its modes at its defaults.

Example:

    footwork plugin check bin/hover`
}

func (p *pluginCheckCommand) Run(c *console) error {
	report, err := plugin.Check(c, p.Path, slog.New(slog.NewTextHandler(c.err, nil)))
	if err != nil {
		return err
	}
	return cmp.Or(output.Result(c.out, p.JSON, report), report.Err())
}

type pluginListCommand struct {
	PluginDir []string `required:"" sep:"none" placeholder:"DIR" help:"A directory of plugins. It may be given several times."`
	JSON      bool     `help:"Print the result as JSON."`
}

func (pluginListCommand) Help() string {
	return `It runs every program in the directory, to ask it about itself.

Example:

    footwork plugin list --plugin-dir bin`
}

func (p *pluginListCommand) Run(c *console) error {
	host, err := plugins.NewHost(plugins.Options{Dirs: p.PluginDir, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	defer host.Close()
	listing := plugin.List(host)
	return cmp.Or(output.Result(c.out, p.JSON, listing), listing.Err())
}
