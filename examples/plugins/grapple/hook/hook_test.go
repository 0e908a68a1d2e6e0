package hook_test

import (
	"fmt"
	"math"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/examples/plugins/grapple/hook"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/plugins/steer"
)

func load(t *testing.T, pull float64) *mover.Set {
	t.Helper()
	registry := defs.NewRegistry()
	if err := steer.Register(registry, "grapple", &hook.Grapple{}); err != nil {
		t.Fatal(err)
	}
	text := fmt.Sprintf("version: 1\nextends: cmc\nmodes: {grappling: {type: plugin, plugin: grapple, params: {pull: %g}}}", pull)
	set, err := defs.Loader{Registry: registry, FS: fstest.MapFS{"set.yaml": {Data: []byte(text)}}}.LoadSet("set.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// fire hooks on to a roof 10 m up, from the air, at 45 degrees.
func fire(t *testing.T, set *mover.Set, hz float64, more ...world.Piece) *movertest.Scene {
	t.Helper()
	roof := movertest.Box(geom.V(0, -500, 1000), geom.V(2000, 500, 1100))
	scene := movertest.Start(t, set, hz, mover.Spawn{Mode: "grappling"}, append(more, roof)...)
	scene.Look(0, 45)
	return scene
}

// outcome runs until the hook lets go, and returns why it did.
func outcome(scene *movertest.Scene) string {
	for range scene.Run(10) {
		if events := scene.Seen(mover.EventCustom); scene.Mode() != "grappling" {
			return events[len(events)-1].Name
		}
	}
	return "it never let go"
}

func TestTheHookReelsInMissesOrIsCut(t *testing.T) {
	for _, hz := range []float64{30, 60, 240} {
		set := load(t, 5000)
		if scene := fire(t, set, hz); outcome(scene) != "grapple_arrived" {
			t.Errorf("%g Hz: %s at %v", hz, outcome(scene), scene.Position())
		}
		scene := fire(t, set, hz)
		if scene.Look(180, 0); outcome(scene) != "grapple_missed" {
			t.Errorf("%g Hz, looking away: %s", hz, outcome(scene))
		}
		bar := movertest.Box(geom.V(650, -500, 500), geom.V(700, 500, 550))
		if scene := fire(t, load(t, 0), hz, bar); outcome(scene) != "grapple_cut" {
			t.Errorf("%g Hz, swinging past a bar: %s at %v", hz, outcome(scene), scene.Position())
		}
	}
}

func TestTheRopeNeverStretches(t *testing.T) {
	for _, hz := range []float64{30, 60, 240} {
		anchor, lowest := geom.V(1000, 0, 1000), 0.0
		for tick, s := range fire(t, load(t, 0), hz).Run(5) {
			if lowest = min(lowest, s.Position().Z); s.Position().Distance(anchor) > anchor.Len()+1e-6 {
				t.Fatalf("%g Hz, tick %d: it is %g cm long", hz, tick, s.Position().Distance(anchor))
			}
		}
		if math.Abs(lowest-(1000-anchor.Len())) > 1 {
			t.Errorf("%g Hz: the swing's lowest point is %g", hz, lowest)
		}
	}
}

func TestItSurvivesRollback(t *testing.T) { movertest.CheckRollback(t, load(t, 2000)) }

func TestItGivesTheSameBitsEverywhere(t *testing.T) { movertest.CheckArithmetic(t) }
