package plugins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/registry"
	"github.com/footwork-go/footwork/plugins/internal/bridge"
	"github.com/footwork-go/footwork/plugins/steer"
)

// defaultDeadline is long enough for a runtime that compiles or collects in mid-call, and
// short enough to pass for a hitch.
const defaultDeadline = 250 * time.Millisecond

// Options say where a [Host] finds plugins and how it treats them.
type Options struct {
	// Dirs are searched in order for a program that has the plugin's name; on Windows, with
	// .exe, .cmd or .bat after it. Nothing else is ever started.
	Dirs []string
	// SHA256 gives, by plugin name, the checksum in hex that its program must have. It is
	// checked at every start. Plugins that it leaves out are not checked.
	SHA256 map[string]string
	// Deadline is the longest that a tick waits for one call. Zero is 250 ms.
	Deadline time.Duration
	// Log is told of failures and restarts, and of what plugins print. Nil is slog.Default.
	Log *slog.Logger
}

// Host starts plugins when sets first name them, and keeps them running. Any number of
// registries, sets and Sims may share one, from any goroutines.
type Host struct {
	searchPath searchPath
	deadline   time.Duration
	log        *slog.Logger

	ctx         context.Context
	cancel      context.CancelFunc
	supervisors sync.WaitGroup

	mutex   sync.Mutex
	running map[string]*bridge.Plugin
}

// NewHost returns a Host that has started nothing yet.
func NewHost(options Options) (*Host, error) {
	paths, err := newSearchPath(options.Dirs, options.SHA256)
	if err != nil {
		return nil, err
	}
	if options.Deadline < 0 {
		return nil, fmt.Errorf("a plugin's deadline cannot be %v", options.Deadline)
	}
	h := &Host{
		searchPath: paths, deadline: cmp.Or(options.Deadline, defaultDeadline), log: cmp.Or(options.Log, slog.Default()),
		running: map[string]*bridge.Plugin{},
	}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	return h, nil
}

// Register lets sets loaded with this registry use the Host's plugins. Loading a set fails
// if a plugin that it names cannot be started, since only the plugin knows its parameters.
func (h *Host) Register(types *registry.Registry) error {
	catalog, err := bridge.CatalogOf(types)
	if err != nil {
		return err
	}
	if catalog.Source != nil && catalog.Source != (hostSource{h}) {
		return errors.New("plugins: the registry already has another Host")
	}
	catalog.Source = hostSource{h}
	return nil
}

// Close ends every plugin's process, and returns when they are gone. Characters that still
// need one go to their fallback modes.
func (h *Host) Close() {
	h.cancel()
	h.mutex.Lock() // a start that is under way adds its supervisor first
	defer h.mutex.Unlock()
	h.supervisors.Wait()
}

// Names lists the programs in the directories, in order of name. It starts none of them.
func (h *Host) Names() []string { return h.searchPath.names() }

// Description is what a plugin says of one of its modes.
type Description struct {
	steer.Info
	Params               []param.Param
	Memory, Vars, Probes []string // their names
}

// Describe starts a plugin, unless it is running, and lists its modes.
func (h *Host) Describe(name string) ([]Description, error) {
	plugin, err := hostSource{h}.Find(name)
	if err != nil {
		return nil, err
	}
	var modes []Description
	for _, l := range plugin.Modes {
		d := Description{Params: l.Parameters(), Info: steer.Info{
			Name: l.Name, Help: l.Help, Version: l.Version, MovesBy: l.MovesBy, OnLand: l.OnLand, OnFall: l.OnFall,
		}}
		for _, m := range l.Memory {
			if m.Variable {
				d.Vars = append(d.Vars, m.Name)
			} else {
				d.Memory = append(d.Memory, m.Name)
			}
		}
		for _, p := range l.Probes {
			d.Probes = append(d.Probes, p.Name)
		}
		modes = append(modes, d)
	}
	return modes, nil
}

// hostSource is a Host as a registry sees it.
type hostSource struct{ *Host }

// Find starts a plugin, unless it is running.
func (h hostSource) Find(name string) (*bridge.Plugin, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if plugin := h.running[name]; plugin != nil {
		return plugin, nil
	}
	path, err := h.searchPath.find(name)
	if err != nil {
		return nil, err
	}
	s := &supervisor{host: h.Host, name: name, path: path, log: h.log.With("plugin", name), faults: make(chan string, 1)}
	if s.current, err = s.launch(); err != nil {
		return nil, fmt.Errorf("plugin %s did not start: %w", name, err)
	}
	plugin, err := bridge.NewPlugin(name, s.current.modes, s)
	if err != nil {
		s.current.stop()
		return nil, fmt.Errorf("plugin %s describes itself wrongly: %w", name, err)
	}
	h.running[name] = plugin
	h.supervisors.Go(s.watch)
	return plugin, nil
}
