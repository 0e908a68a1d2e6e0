package samebits

import (
	"cmp"
	"embed"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/physics/physicstest"
)

var update = flag.Bool("update", false, "write the hashes in testdata instead of checking them")

//go:embed testdata
var files embed.FS

const (
	// visit is how many ticks a pair of characters spends at each place of the course.
	visit = 200
	// stretch is how many ticks one line of hashes covers.
	stretch = 500
)

// script gives a character seeded input, with no float that the compiler could fuse. It
// heads the way that the place faces, which leads into the place's obstacle.
func script(c *defs.Character, places []defs.Place, number int, ticks int64) {
	random := rand.NewPCG(uint64(number), 1)
	pick := func(n int) int { return int(random.Uint64() % uint64(n)) }
	buttons := len(c.Design.Set.Buttons())
	c.Cues = nil
	for tick := int64(0); tick < ticks; tick += 10 {
		place, cue := places[(int(tick/visit)+number/2*5)%len(places)].Spawn, defs.Cue{Tick: tick}
		if tick%visit == 0 {
			place.Position[1] += float64(number % 2 * 30) // the pair starts inside each other
			cue.Triggers = []defs.Trigger{{Action: "visit", Args: mover.Args{"place": place.Position}}}
		}
		cue.Input.Yaw, cue.Input.Pitch = place.Yaw+float64(pick(61)-30), float64(pick(61)-20)
		sin, cos := geom.SinCos(cue.Input.Yaw)
		cue.Input.Move = geom.V(cos, sin, 0)
		if pick(2) == 0 {
			cue.Input.Buttons = mover.Sprint | 1<<pick(buttons)
		}
		if c.Name == "ragdoll" && tick%visit >= visit/4 && tick%visit < 3*visit/4 {
			cue.Input.Mode = uint8(slices.Index(c.Design.Set.Modes(), "ragdoll") + 1)
		}
		c.Cues = append(c.Cues, cue)
	}
}

// TestSameBitsEverywhere hashes every row of the trace: states, variables, events and rigid bodies.
func TestSameBitsEverywhere(t *testing.T) {
	tour(t, "tour.yaml", "hashes.txt", "walking", "falling", "sliding", "swimming", "climbing", "gliding", "mantling", "stepped", "hit a character")
	tour(t, "bodies.yaml", "bodies.txt", "walking", "falling", "swimming", "stepped", "hit a character")
	tour(t, "physics.yaml", "physics.txt", "ragdoll", "swimming", "struck", "hit a body", "stood on a body", "a body sleeps")
	tour(t, "traversal.yaml", "traversal.txt", "hurdle", "vault", "mantle")
	check(t, "testdata/engine.txt", fmt.Sprintf("end %016x\n", physicstest.YardHash(t, physics.New)))
}

// TestBodiesGiveTheSameBitsOnAnyNumberOfWorkers needs a crowd, since a few characters share one worker.
func TestBodiesGiveTheSameBitsOnAnyNumberOfWorkers(t *testing.T) {
	s := load(t, "physics.yaml", 17)
	s.Ticks = visit
	var want string
	for _, count := range []int{1, 3} {
		pool := workers.New(count)
		result, err := scenario.Play(t.Context(), s, scenario.Options{Sim: pool.Options()})
		if pool.Close(); err != nil {
			t.Fatal(err)
		}
		if want = cmp.Or(want, result.Hash); result.Hash != want || result.BodiesHash == "" {
			t.Errorf("%d workers give the hash %s, and one gives %s", count, result.Hash, want)
		}
	}
}

// tourPlaces is how many of a level's places a tour visits, so that naming another changes no hash.
const tourPlaces = 22

// load returns a tour with so many copies of each character.
func load(t *testing.T, name string, copies int) *defs.Scenario {
	s, err := defs.Loader{FS: files}.LoadScenario("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	s.Characters = slices.Repeat(s.Characters, copies)
	for i := range s.Characters {
		script(&s.Characters[i], s.Level.Places[:min(len(s.Level.Places), tourPlaces)], i, s.Ticks)
	}
	return s
}

func tour(t *testing.T, name, hashes string, covers ...string) {
	var lines strings.Builder
	sum, seen := fnv.New64a(), map[string]bool{}
	encode := scenario.JSONLines(sum)
	write := func(rows []*scenario.Row) error {
		for _, row := range rows {
			row.Rotation, row.Named = [4]float64{}, nil // they follow from the states, whose hashes are in the row
		}
		return encode(rows)
	}
	_, err := scenario.Play(t.Context(), load(t, name, 1), scenario.Options{}, func(rows []*scenario.Row) error {
		recordSeen(seen, rows)
		return nil
	}, write, func(rows []*scenario.Row) error {
		if tick := rows[0].Tick; tick%stretch == 0 {
			fmt.Fprintf(&lines, "%d %016x\n", tick, sum.Sum64())
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range covers {
		if !seen[want] {
			t.Errorf("the tour no longer covers %q; it covers %v", want, seen)
		}
	}
	check(t, "testdata/"+hashes, lines.String())
}

func recordSeen(seen map[string]bool, rows []*scenario.Row) {
	for _, row := range rows {
		seen[string(row.Mode)] = true
		for _, body := range rows[0].Named {
			seen["a body sleeps"] = seen["a body sleeps"] || body.Asleep
			seen["stood on a body"] = seen["stood on a body"] || row.State().Floor().Body == body.ID
			seen["hit a body"] = seen["hit a body"] || slices.ContainsFunc(row.Events, func(e scenario.Event) bool { return e.Kind == mover.EventHit && e.Body == body.ID })
		}
		for _, e := range row.Events {
			if seen[string(e.Kind)] = true; e.Kind == mover.EventCustom {
				seen[e.Name] = true
			}
			if _, isCharacter := mover.CharacterOf(e.Body); isCharacter {
				seen[string(e.Kind)+" a character"] = true
			}
		}
	}
}

func check(t *testing.T, file, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(file, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	golden, err := files.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(string(golden), "\r", "")
	for line := range strings.Lines(got) {
		var found bool
		if want, found = strings.CutPrefix(want, line); !found {
			t.Fatalf("the trace differs from %s by tick %s; if movement was meant to change, run this test with -update", file, strings.Fields(line)[0])
		}
	}
	if want != "" {
		t.Errorf("the run ended before these hashes:\n%s", want)
	}
}
