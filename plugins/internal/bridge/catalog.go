package bridge

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/mover/registry"
)

// Source finds plugins by name, and starts them if need be.
type Source interface {
	Names() []string
	Find(name string) (*Plugin, error)
}

// Catalog is where the mode type of one registry looks for plugins: first among those in
// this process, then in the Source.
type Catalog struct {
	Source Source
	local  []*Plugin
}

// CatalogOf returns a registry's catalog. It adds the mode type if that is not there yet.
func CatalogOf(types *registry.Registry) (*Catalog, error) {
	const name, help = "plugin", "A mode from a plugin, which proposes a velocity."
	if typ, found := types.Find(registry.RoleMode, name); found {
		if mode, ours := typ.New().(*Mode); ours {
			return mode.catalog, nil
		}
	}
	c := &Catalog{}
	return c, types.AddMode(name, help, &Mode{catalog: c})
}

// Add puts in a plugin that runs in this process.
func (c *Catalog) Add(p *Plugin) error {
	if slices.ContainsFunc(c.local, func(other *Plugin) bool { return other.Name == p.Name }) {
		return errors.New("one of that name is already registered")
	}
	c.local = append(c.local, p)
	return nil
}

func (c *Catalog) names() (names []string) {
	if c.Source != nil {
		names = c.Source.Names()
	}
	for _, p := range c.local {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Find returns the plugin of that name.
func (c *Catalog) Find(name string) (*Plugin, error) {
	for _, p := range c.local {
		if p.Name == name {
			return p, nil
		}
	}
	if c.Source == nil {
		return nil, fmt.Errorf("there is no plugin named %q; this program has %s", name, strings.Join(c.names(), ", "))
	}
	return c.Source.Find(name)
}

// Mode returns the mode of that name. The name may be empty if there is only one.
func (p *Plugin) Mode(name string) (*Layout, error) {
	var names []string
	for _, l := range p.Modes {
		if l.Name == name || name == "" && len(p.Modes) == 1 {
			return l, nil
		}
		names = append(names, l.Name)
	}
	if name == "" {
		return nil, fmt.Errorf("plugin %s has several modes; set mode to one of %s", p.Name, strings.Join(names, ", "))
	}
	return nil, fmt.Errorf("plugin %s has no mode %q; it has %s", p.Name, name, strings.Join(names, ", "))
}
