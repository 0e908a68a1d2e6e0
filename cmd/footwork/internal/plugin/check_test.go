//go:build unix

package plugin

import (
	"errors"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/examples/plugins/grapple/hook"
	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/plugins"
	"github.com/footwork-go/footwork/plugins/steer"
)

// TestMain makes the test program each of the plugins too, by the name that it is run under.
func TestMain(m *testing.M) {
	switch name := filepath.Base(os.Args[0]); {
	case os.Getenv("FOOTWORK_PLUGIN") == "":
		os.Exit(m.Run())
	case name == "grapple":
		plugins.Serve(&hook.Grapple{})
	case name != "mute":
		plugins.Serve(&flawed{Flaw: name})
	}
}

var hidden float64

// flawed goes where the stick says, at a speed that it should not have.
type flawed struct {
	Flaw string `help:"What is wrong with it."`
}

func (*flawed) Info() steer.Info { return steer.Info{Name: "flawed", MovesBy: motion.Free} }

func (f *flawed) Propose(s *steer.Step) mover.Proposal {
	switch f.Flaw {
	case "counter":
		hidden++
	case "latch":
		if hidden == 0 {
			hidden = s.Position.X
		}
	case "dice":
		hidden = rand.Float64()
	case "nan":
		hidden = math.NaN()
	}
	return mover.Proposal{Velocity: s.Move.Scale(hidden / 10)}
}

func installPlugins(t *testing.T, names ...string) string {
	dir := t.TempDir()
	self, err := os.Executable()
	for _, name := range names {
		err = errors.Join(err, os.Symlink(self, filepath.Join(dir, name)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func check(t *testing.T, path string) *Report {
	t.Helper()
	verdict, err := Check(t.Context(), path, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestCheckCatchesEachFlaw(t *testing.T) {
	for name, want := range map[string][2]string{
		"counter": {"hidden state", "at first, and"},
		"latch":   {"hidden state", "tick 300, character"},
		"dice":    {"determinism", "at first, and"},
		"nan":     {"determinism", "it answered NaN for velocity"},
		"mute":    {"handshake", "its process ended"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			verdict := check(t, filepath.Join(installPlugins(t, name), name))
			last := verdict.Checks[len(verdict.Checks)-1]
			if !errors.Is(verdict.Err(), exit.ErrFailed) || last.Passed || last.Name != want[0] || !strings.Contains(last.Detail, want[1]) {
				t.Errorf("want %q to fail with %q:\n%s", want[0], want[1], verdict)
			}
		})
	}
}

func TestCheckPassesTheGrapple(t *testing.T) {
	t.Parallel()
	if verdict := check(t, filepath.Join(installPlugins(t, "grapple"), "grapple")); verdict.Err() != nil || len(verdict.Latency) != 3 || verdict.Latency[0].Median <= 0 {
		t.Error(verdict)
	}
}

func TestListShowsParametersAndPluginsThatDoNotStart(t *testing.T) {
	host, err := plugins.NewHost(plugins.Options{Dirs: []string{installPlugins(t, "grapple", "mute")}})
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	listing := List(host)
	text := strings.Join(strings.Fields(listing.String()), " ")
	for _, want := range []string{"{type: plugin, plugin: grapple}", "pull number 2000 cm/s² How hard", "Variables: grapple_anchor", "plugin mute did not start"} {
		if !strings.Contains(text, want) || listing.Err() == nil {
			t.Errorf("want an error and %q in:\n%s", want, listing)
		}
	}
}
