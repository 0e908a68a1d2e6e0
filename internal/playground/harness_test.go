package playground

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
)

// harness is a session that a test steps by hand, with no page and no clock.
type harness struct {
	*session
	t       testing.TB
	watcher *watcher
}

func write(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// hero returns options for a set of the test's own, on the course.
func hero(t testing.TB, text string) Options {
	t.Helper()
	return Options{Set: write(t, filepath.Join(t.TempDir(), "hero.yaml"), text), Versus: "cmc", Level: "course", SaveDir: t.TempDir()}
}

func newHarness(t testing.TB, options Options) *harness {
	t.Helper()
	w, err := watch(options)
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	s, err := newSession(options, w.loaded, nil)
	must(t, err)
	return &harness{s, t, w}
}

func (p *harness) do(o command) {
	p.t.Helper()
	must(p.t, p.runCommand(o))
}

func (p *harness) goToPlace(name string) {
	p.t.Helper()
	for i, place := range p.level.Places {
		if place.Name == name {
			p.do(command{Do: "go", Value: float64(i)})
			return
		}
	}
	p.t.Fatalf("no place is called %s", name)
}

// play holds controls for some ticks, and returns the last one's frame.
func (p *harness) play(ticks int, c controls) *frame {
	p.t.Helper()
	p.do(command{Do: "control", Controls: c})
	for range ticks {
		must(p.t, p.tick())
	}
	return &p.history.now().frame
}

func (p *harness) edit(path, text string) {
	p.t.Helper()
	write(p.t, path, text)
	p.watcher.mark(func(s *source) bool { return slices.Contains(s.files, path) })
	p.watcher.reload()
	p.applyReload(p.watcher.loaded)
}

func (p *harness) state() *mover.State { return &p.history.now().shown.State }

// rerun runs a saved scenario as footwork run does.
func rerun(t testing.TB, path string) *scenario.Result {
	t.Helper()
	s, err := defs.LoadScenario(path)
	must(t, err)
	result, err := scenario.Play(t.Context(), s, scenario.Options{})
	must(t, err)
	must(t, result.Failure())
	if len(result.Expectations) == 0 {
		t.Fatal("the saved scenario expects nothing")
	}
	return result
}

var ahead = [3]float64{1, 0, 0}
