package plugin

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/plugins"
)

// Listing is what the plugins of some directories say of themselves.
type Listing struct {
	Plugins []Listed `json:"plugins"`
}

// Listed is one plugin.
type Listed struct {
	Name  string       `json:"name"`
	Error string       `json:"error,omitempty"`
	Modes []listedMode `json:"modes,omitempty"`
}

type listedMode struct {
	Name    string        `json:"name"`
	Help    string        `json:"help"`
	Version string        `json:"version"`
	MovesBy string        `json:"moves_by"`
	Params  []listedParam `json:"params,omitempty"`
	Memory  []string      `json:"memory,omitempty"`
	Vars    []string      `json:"vars,omitempty"`
	Probes  []string      `json:"probes,omitempty"`
}

type listedParam struct {
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Default string   `json:"default"`
	Unit    string   `json:"unit,omitempty"`
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Help    string   `json:"help"`
}

// List starts every plugin that a host has, to ask it about itself.
func List(host *plugins.Host) Listing {
	listing := Listing{Plugins: []Listed{}}
	for _, name := range host.Names() {
		modes, err := host.Describe(name)
		listed := Listed{Name: name}
		if err != nil {
			listed.Error = err.Error()
		}
		for _, mode := range modes {
			listed.Modes = append(listed.Modes, listMode(mode))
		}
		listing.Plugins = append(listing.Plugins, listed)
	}
	return listing
}

func listMode(d plugins.Description) listedMode {
	bound := func(x float64) *float64 {
		if !geom.Finite(x) {
			return nil
		}
		return &x
	}
	mode := listedMode{Name: d.Name, Help: d.Help, Version: d.Version, MovesBy: string(d.MovesBy), Memory: d.Memory, Vars: d.Vars, Probes: d.Probes}
	for _, p := range d.Params {
		mode.Params = append(mode.Params, listedParam{p.Name, string(p.Kind), p.Default, p.Unit, bound(p.Min), bound(p.Max), p.Choices, p.Help})
	}
	return mode
}

// Err is not nil if a plugin did not start.
func (l Listing) Err() error {
	for _, p := range l.Plugins {
		if p.Error != "" {
			return exit.Failf("%s is not a working plugin", p.Name)
		}
	}
	return nil
}

func (l Listing) String() string {
	var blocks []string
	for _, p := range l.Plugins {
		if p.Error != "" {
			blocks = append(blocks, textfmt.Sanitize(p.Error)+"\n")
		}
		for _, mode := range p.Modes {
			blocks = append(blocks, mode.text(p.Name, len(p.Modes) > 1))
		}
	}
	return cmp.Or(strings.Join(blocks, "\n"), "There are no plugins. A plugin is a program with a name such as grapple.\n")
}

func (m listedMode) text(plugin string, named bool) string {
	if named {
		plugin += ", mode: " + m.Name
	}
	rows := [][]string{{fmt.Sprintf("{type: plugin, plugin: %s}", plugin)}, {"  " + m.Help + " Moves by " + m.MovesBy + "."}}
	for _, p := range m.Params {
		rows = append(rows, []string{"  " + p.Name, p.Kind, strings.TrimSpace(p.Default + " " + p.Unit), p.Help})
	}
	for i, names := range [][]string{m.Vars, m.Memory, m.Probes} {
		if len(names) > 0 {
			rows = append(rows, []string{"  " + []string{"Variables", "Memory", "Probes"}[i] + ": " + strings.Join(names, ", ")})
		}
	}
	return textfmt.Table("llll", rows)
}
