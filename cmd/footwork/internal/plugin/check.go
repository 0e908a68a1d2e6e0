package plugin

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/modecheck"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/plugins"
)

// callTimeout is the deadline of a call. It is long so that a busy machine fails no check.
const callTimeout = 10 * time.Second

// Report is what [Check] found.
type Report struct {
	Plugin  string        `json:"plugin"`
	Passed  bool          `json:"passed"`
	Checks  []CheckResult `json:"checks"`
	Latency []Latency     `json:"latency,omitempty"`
}

// CheckResult is the result of one check.
type CheckResult struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Detail string `json:"detail"`
}

// Latency is how long a whole tick took with so many characters in the plugin's modes.
type Latency struct {
	Characters int     `json:"characters"`
	Median     float64 `json:"median_us"`
	Worst      float64 `json:"worst_us"`
}

// checker checks one plugin.
type checker struct {
	context.Context
	name    string
	options plugins.Options
	modes   []mover.ModeName
	set     string // YAML that has all its modes
}

// Check runs a plugin's program, with each of its modes at its defaults. The error is for a
// path that is no program; what the plugin does wrong is in the report.
func Check(ctx context.Context, path string, log *slog.Logger) (*Report, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if info.IsDir() {
		return nil, fmt.Errorf("%s is a directory; give the plugin's program, once it is built", path)
	}
	s := &checker{Context: ctx, name: filepath.Base(path), options: plugins.Options{Dirs: []string{filepath.Dir(path)}, Deadline: callTimeout, Log: log}}
	if runtime.GOOS == "windows" {
		s.name = strings.TrimSuffix(s.name, filepath.Ext(s.name))
	}
	if err := s.withHost(s.isProgram); err != nil {
		return nil, fmt.Errorf("%s is not a plugin's program: %w", path, err)
	}
	v := &Report{Plugin: s.name, Passed: true}
	if !v.add("handshake", s.handshake) {
		return v, ctx.Err()
	}
	var recording *modecheck.Recording
	repeats := v.add("determinism", func() (detail string, err error) {
		recording, err = s.determinism()
		return "two processes gave the same bits", err
	})
	if repeats && v.add("hidden state", func() (string, error) { return s.hiddenState(recording) }) {
		v.add("latency", func() (string, error) { return s.latency(v) })
	}
	return v, ctx.Err()
}

func (v *Report) add(name string, check func() (string, error)) bool {
	detail, err := check()
	if err != nil {
		detail, v.Passed = err.Error(), false
	}
	v.Checks = append(v.Checks, CheckResult{name, err == nil, detail})
	return err == nil
}

// withHost calls use with a host of its own, and so with a fresh process.
func (s *checker) withHost(use func(*plugins.Host) error) error {
	host, err := plugins.NewHost(s.options)
	if err != nil {
		return err
	}
	defer host.Close()
	defer context.AfterFunc(s, host.Close)()
	return use(host)
}

func (s *checker) withSet(use func(*mover.Set) error) error {
	return s.withHost(func(host *plugins.Host) error {
		loader := defs.Loader{Registry: defs.NewRegistry(), FS: fstest.MapFS{"check.yaml": {Data: []byte(s.set)}}}
		if err := host.Register(loader.Registry); err != nil {
			return err
		}
		set, err := loader.LoadSet("check.yaml")
		if err != nil {
			return err
		}
		return use(set)
	})
}

// isProgram refuses a file that the host would not try to start, in the host's words.
func (s *checker) isProgram(host *plugins.Host) (err error) {
	if !slices.Contains(host.Names(), s.name) {
		_, err = host.Describe(s.name)
	}
	return err
}

func (s *checker) handshake() (string, error) {
	var names []string
	err := s.withHost(func(host *plugins.Host) error {
		modes, err := host.Describe(s.name)
		s.set = "version: 1\nextends: cmc\nsettings: {collides_with_characters: false}\nmodes:\n"
		for _, mode := range modes {
			names, s.modes = append(names, mode.Name), append(s.modes, mover.ModeName("its_"+mode.Name))
			s.set += fmt.Sprintf("  its_%s: {type: plugin, plugin: %q, mode: %[1]q}\n", mode.Name, s.name)
		}
		return err
	})
	return "it has " + textfmt.Count(len(names), "mode") + ": " + strings.Join(names, ", "), err
}

func (s *checker) determinism() (recording *modecheck.Recording, err error) {
	err = s.withSet(func(set *mover.Set) (err error) {
		recording, err = modecheck.Record(set, s.modes)
		return err
	})
	if err == nil {
		err = withAdvice(s.withSet(func(other *mover.Set) error { return recording.Replay(other, 0) }), "it must read no clock, random number or file")
	}
	return recording, err
}

func (s *checker) hiddenState(recording *modecheck.Recording) (string, error) {
	const ticks = modecheck.Ticks / 3 // each is many round trips, however few its characters
	err := s.withSet(func(set *mover.Set) error { return modecheck.Rollback(set, s.modes, ticks) })
	if err == nil { // what it remembers for good survives a rollback, but not a restart
		err = s.withSet(func(other *mover.Set) error { return recording.Replay(other, modecheck.Ticks/2) })
	}
	return "none: rollback and a restart changed nothing", withAdvice(err, "it must keep nothing between calls but in its declared memory")
}

func withAdvice(err error, advice string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; %s", err, advice)
}

func (s *checker) latency(v *Report) (string, error) {
	var parts []string
	err := s.withSet(func(set *mover.Set) error {
		for _, characters := range []int{1, 100, 1000} {
			times, err := modecheck.TimeTicks(set, s.modes, characters)
			if err != nil {
				return err
			}
			slices.Sort(times)
			l := Latency{characters, float64(times[len(times)/2].Microseconds()), float64(times[len(times)-1].Microseconds())}
			v.Latency = append(v.Latency, l)
			parts = append(parts, fmt.Sprintf("%g µs for %d", l.Median, characters))
		}
		return nil
	})
	return "a tick takes " + strings.Join(parts, ", ") + " characters", err
}

// Err is not nil if a check failed.
func (v *Report) Err() error {
	if v.Passed {
		return nil
	}
	return exit.Failf("plugin %s failed the check of %s", v.Plugin, v.Checks[len(v.Checks)-1].Name)
}

func (v *Report) String() string {
	var rows [][]string
	for _, c := range v.Checks {
		mark := "ok"
		if !c.Passed {
			mark = "FAIL"
		}
		rows = append(rows, []string{mark, c.Name, c.Detail})
	}
	return textfmt.Table("lll", rows)
}
