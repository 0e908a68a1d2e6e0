// Package setup holds the flags that several commands share, and turns them into a
// loader and workers. A command embeds the structs that it needs.
package setup

import (
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/progress"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/plugins"
)

// LoaderFlags is a command that embeds [Plugins].
type LoaderFlags interface {
	Loader(log io.Writer) (loader defs.Loader, closePlugins func(), err error)
}

// SimFlags is a command that embeds [Workers].
type SimFlags interface {
	SimOptions() (options mover.Options, closeWorkers func(), err error)
}

// Plugins are the flags of every command that loads a set.
type Plugins struct {
	PluginDir    []string          `placeholder:"DIR" sep:"none" help:"A folder of plugins that sets may use. Repeat it for several."`
	PluginSHA256 map[string]string `name:"plugin-sha256" placeholder:"NAME=HEX" help:"Start a plugin only if its file has this checksum."`
}

// Loader returns a loader that knows the built-in types and the plugins, and a function
// that ends the plugins' processes. It waits long for their answers, so that a busy
// machine changes no result. What plugins print goes to log.
func (f Plugins) Loader(log io.Writer) (loader defs.Loader, closePlugins func(), err error) {
	return f.open(log, 10*time.Second)
}

// LivePlugins is [Plugins] for a command that runs in real time.
type LivePlugins struct{ Plugins }

// Loader does not let a plugin that is late hold up the tick.
func (f LivePlugins) Loader(log io.Writer) (loader defs.Loader, closePlugins func(), err error) {
	return f.open(log, 0)
}

func (f Plugins) open(log io.Writer, deadline time.Duration) (defs.Loader, func(), error) {
	host, err := plugins.NewHost(plugins.Options{
		Dirs: f.PluginDir, SHA256: f.PluginSHA256, Log: slog.New(slog.NewTextHandler(log, nil)), Deadline: deadline,
	})
	if err != nil {
		return defs.Loader{}, nil, err
	}
	registry := defs.NewRegistry()
	if err := host.Register(registry); err != nil {
		host.Close()
		return defs.Loader{}, nil, err
	}
	return defs.Loader{Registry: registry, NavmeshProgress: navmeshBar(log)}, host.Close, nil
}

// navmeshBar returns what draws the progress of a navmesh, once that has taken half a second.
func navmeshBar(log io.Writer) func(done, total int) {
	const patience = time.Second / 2
	var lock sync.Mutex // a loader may be shared
	var began time.Time
	var bar *progress.Bar
	return func(done, total int) {
		lock.Lock()
		defer lock.Unlock()
		if began.IsZero() {
			began = time.Now()
		}
		if bar == nil && time.Since(began) > patience {
			bar = new(progress.New(log, false, int64(total)))
		}
		if bar != nil {
			bar.Set(int64(done), "making the navmesh")
		}
		if done == total {
			began, bar = time.Time{}, nil
		}
	}
}

// Workers is the flag of every command that may step many characters.
type Workers struct {
	Workers int `placeholder:"N" default:"1" help:"Threads that step characters, or 0 for one a core. It changes no result."`
}

// maxWorkers is well above the cores of any machine.
const maxWorkers = 1024

// SimOptions returns the options for a Sim, and a function that ends its workers.
func (f Workers) SimOptions() (options mover.Options, closeWorkers func(), err error) {
	if f.Workers < 0 || f.Workers > maxWorkers {
		return options, nil, fmt.Errorf("--workers is %d, but must be from 0 to %d", f.Workers, maxWorkers)
	}
	pool := workers.New(f.Workers)
	return pool.Options(), pool.Close, nil
}

// Scenarios are the flags of the commands that run scenarios.
type Scenarios struct {
	Set string `placeholder:"SET" help:"A set for every character, in place of the scenario's: a built-in name or a file."`
	Workers
	Plugins
}

// Loader is [Plugins.Loader], with the set in place of each scenario's.
func (f Scenarios) Loader(log io.Writer) (loader defs.Loader, closePlugins func(), err error) {
	loader, closePlugins, err = f.Plugins.Loader(log)
	loader.ScenarioSet = f.Set
	return loader, closePlugins, err
}
