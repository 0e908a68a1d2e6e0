//go:build unix

package plugins

import (
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/examples/plugins/grapple/hook"
	"github.com/footwork-go/footwork/internal/modecheck"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/registry"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/plugins/internal/bridge"
	"github.com/footwork-go/footwork/plugins/steer"
)

// wantSame runs the same trial with two sets, and compares every hash and event.
func wantSame(t *testing.T, a, b *mover.Set, modes []mover.ModeName, characters, ticks int) (customs int) {
	if a.Digest() != b.Digest() {
		t.Error("the sets' digests differ")
	}
	wire := world.Piece{Tag: "wire", Line: []geom.Vec3{{X: -900, Z: 600}, {X: 900, Y: 200, Z: 300}}}
	x, y := must(modecheck.NewTrial(a, modes, characters, wire)), must(modecheck.NewTrial(b, modes, characters, wire))
	for tick := range ticks {
		must(x.Advance())
		must(y.Advance())
		events := slices.Collect(x.Sim.Events())
		if !slices.Equal(hashes(x.Sim), hashes(y.Sim)) || !slices.Equal(events, slices.Collect(y.Sim.Events())) {
			t.Errorf("tick %d differs", tick)
			break
		}
		customs += len(slices.DeleteFunc(events, func(e mover.Event) bool { return e.Kind != mover.EventCustom }))
	}
	return customs
}

func grapples(t testing.TB, load func(*registry.Registry) (*mover.Set, error)) (outside, inside *mover.Set) {
	local := defs.NewRegistry()
	check(t, steer.Register(local, "grapple", &hook.Grapple{}))
	return must(load(newHarness(t, Options{}, "grapple").registry)), must(load(local))
}

func TestTheGrappleGivesTheSameHashesInAndOutOfProcess(t *testing.T) {
	outside, inside := grapples(t, func(r *registry.Registry) (*mover.Set, error) {
		return defs.Loader{Registry: r}.LoadSet("../examples/plugins/grapple/grapple.yaml")
	})
	if events := wantSame(t, outside, inside, []mover.ModeName{"grappling"}, 30, 600); events < 100 {
		t.Errorf("the hook did only %d things", events)
	}
}

const wholeKit = `
settings: {collides_with_characters: false}
modes:
  drifting: {type: plugin, plugin: kit, mode: drift, params: {velocity: "input.move * 300"}}
  feeling: {type: plugin, plugin: kit, mode: feeler, params: {eager: input.crouch}}
  leaning: {type: plugin, plugin: kit, mode: feeler, moves_by: ground, params: {word: right, then: drifting}}
`

var kitModes = []mover.ModeName{"drifting", "feeling", "leaning"}

func TestMatchesThatShareAPluginGetTheSameHashesAsInProcess(t *testing.T) {
	outside, inside := newHarness(t, Options{}, "kit").load(wholeKit), kitInProcess(t, wholeKit)
	var matches sync.WaitGroup
	for characters := range 3 {
		matches.Go(func() { wantSame(t, outside, inside, kitModes, 3+characters, 120) })
	}
	matches.Wait()
}

// counter counts the calls to a plugin.
type counter struct {
	bridge.Proposer
	calls int
}

func (c *counter) Answer(r *bridge.Round) error {
	c.calls++
	return c.Proposer.Answer(r)
}

func TestARoundIsOneCallUnlessItIsVast(t *testing.T) {
	const two = `
settings: {collides_with_characters: false}
modes:
  east: {type: plugin, plugin: kit, mode: drift}
  north: {type: plugin, plugin: kit, mode: drift, params: {velocity: [0, 100, 0]}}
`
	for characters, want := range map[int]int{1000: 1, 8000: 2} {
		h := newHarness(t, Options{}, "kit")
		m := newMatch(t, h.load(two), "east", characters)
		count := &counter{Proposer: h.running["kit"].Proposer}
		h.running["kit"].Proposer = count
		for c := range m.Characters() {
			if c.ID()%2 == 0 {
				check(t, c.SetMode("north"))
			}
		}
		if m.step(); count.calls != want {
			t.Errorf("%d characters took %d calls, want %d", characters, count.calls, want)
		}
		for c := range m.Characters() {
			if c.Velocity()[1-c.ID()%2] != 100 {
				t.Fatalf("character %d is %s at %v", c.ID(), c.Mode(), c.Velocity())
			}
		}
	}
}

func TestPredictionAsksThePlugin(t *testing.T) {
	m := newMatch(t, newHarness(t, Options{}, "kit").load(drifting), "drifting", 1)
	samples := make([]mover.Sample, 10)
	check(t, m.Character(1).Predict(mover.Input{}, mover.Second/60, samples))
	for _, sample := range samples {
		if m.step(); sample.State != *m.Character(1).State() || sample.Mode != "drifting" {
			t.Fatalf("tick %d is not as predicted", m.Tick())
		}
	}
}

func TestOnlyThisPackageLinksGRPC(t *testing.T) {
	const module = "github.com/footwork-go/footwork/"
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"...")
	var linked []string
	for line := range strings.Lines(string(must(list.Output()))) {
		name, deps, _ := strings.Cut(strings.TrimSpace(line), " ")
		heavy := strings.Contains(deps, "google.golang.org/grpc") || strings.Contains(deps, "hashicorp/go-plugin")
		if heavy && !slices.Contains(strings.Fields(deps), module+"plugins") {
			linked = append(linked, strings.TrimPrefix(name, module))
		}
		if library := strings.TrimPrefix(name, module); heavy && !strings.Contains(library, "internal/") && library != "plugins" &&
			!strings.HasPrefix(library, "cmd/") && !strings.HasPrefix(library, "examples/") && !strings.HasPrefix(library, "bench") {
			t.Errorf("%s links gRPC", library)
		}
	}
	if want := []string{"plugins", "plugins/internal/pb"}; !slices.Equal(linked, want) {
		t.Errorf("gRPC is linked by %v, want %v", linked, want)
	}
}
