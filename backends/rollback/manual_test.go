package rollback_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func TestTheManualHasOnlyCodeThatIsRunHere(t *testing.T) {
	words := func(text []byte) string { return strings.Join(strings.Fields(string(text)), " ") }
	code := ""
	for _, file := range []string{"manual_test.go", "../netsim/example_test.go", "../transport/example_test.go", "../server/example_test.go", "../messages/example_test.go"} {
		code += words(must(os.ReadFile(file)))
	}
	pages := slices.Concat(must(os.ReadFile("../../docs/networking.md")), must(os.ReadFile("../../docs/serving.md")))
	blocks := regexp.MustCompile("(?s)```go(.*?)```").FindAllSubmatch(pages, -1)
	for _, block := range blocks {
		if !strings.Contains(code, words(block[1])) {
			t.Errorf("this is not run:%s", block[1])
		}
	}
	if len(blocks) == 0 {
		t.Error("the page has no code")
	}
}

func TestTheManualsMatchIsPlayed(t *testing.T) {
	var (
		now                time.Duration
		toClient, toServer func(time.Duration, []byte)
		jumpIsDown         bool
		landings, drawn    int
	)
	level, set := must(defs.LoadLevel("course")), must(defs.LoadSet("cmc"))
	check := func(err error) { check(t, err) }
	sendToClient, sendToServer := func(p []byte) { toClient(now, p) }, func(p []byte) { toServer(now, p) }
	draw := func(mover.Pose) { drawn++ }
	playOrStopSound := func(e rollback.Event) {
		if e.Kind == mover.EventLanded {
			landings++
		}
	}

	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	server := must(rollback.NewServer(sim, rollback.ServerOptions{Sets: []*mover.Set{set}}))

	// For each connection:
	peer := server.Accept(sendToClient)
	hero := must(sim.Join(set, level.Spawn()))
	peer.Control(hero)

	client := must(rollback.NewClient(level.NewWorld(), sendToServer, rollback.ClientOptions{
		Sets:    []*mover.Set{set},
		OnEvent: playOrStopSound,
	}))

	toClient, toServer = client.Receive, peer.Receive
	target := must(sim.Join(set, at(-300, 500)))
	for ; now < 2*time.Second; now += 10 * ms {
		if check(server.Update(now)); now == 100*ms {
			check(server.Schedule(server.Horizon(), func() {
				hero.Launch(mgl64.Vec3{0, 0, 600})
			}))
		}
		if player := client.Player(); player != nil { // nil until the server has given it one
			player.Move(mgl64.Vec3{1, 0, 0})
			player.Hold(mover.Jump, jumpIsDown)
		}
		check(client.Update(now)) // an error ends the connection
		draw(client.Pose())
		for _, other := range client.Others() {
			draw(other.Pose)
		}
	}

	seen, known := server.PoseAt(target.ID(), peer.ViewTick())
	if !known || seen.Position != target.Position() || landings != 1 || drawn < 380 || client.Stats().Corrections != 0 {
		t.Errorf("the target is at %v (%v), after %d landings and %d poses: %+v", seen.Position, known, landings, drawn, client.Stats())
	}
}

func TestTheManualsRecordingOfAServerPlaysBack(t *testing.T) {
	check := func(err error) { check(t, err) }
	file, sim := new(bytes.Buffer), flatSim(movingPlatform())

	design := must(defs.Loader{}.LoadDesign("cmc")) // a set, with its files
	recorder := must(replay.NewRecorder(file, sim, replay.RecordOptions{
		Source: func(*mover.Set) []byte { return design.Bundle() },
	}))
	options := rollback.ServerOptions{
		Sets:      []*mover.Set{design.Set},
		AfterTick: func(frame *mover.Frame) { check(recorder.Record(frame)) },
	}

	r := newHarness(t, sim, options)
	r.run(500 * ms)
	p := r.join(aboard(0), roughLink)
	p.steer = randomInput(11)
	check(r.Server.Schedule(90, func() { check(p.hero.Respawn(at(0, 900))) }))
	r.run(2 * time.Second)
	check(recorder.Finish())

	playback, err := replay.Open(file, replay.PlaybackOptions{Load: func(_ string, source []byte) (*mover.Set, error) {
		return must(defs.Loader{}.UnbundleDesign(source)).Set, nil
	}})
	for err == nil {
		err = playback.Step()
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	if playback.Cut() || playback.Mismatch() != nil || playback.Sim().Character(p.hero.ID()).Hash() != p.hero.Hash() {
		t.Errorf("after %d of %d ticks: %v", playback.Sim().Tick(), sim.Tick(), playback.Mismatch())
	}
}
