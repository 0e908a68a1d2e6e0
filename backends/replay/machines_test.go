package replay_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// recordingFromElsewhere names the file that this test, started by itself for another kind
// of machine, is to play.
const recordingFromElsewhere = "FOOTWORK_TEST_RECORDING"

func TestARecordingGivesTheSameStatesOnEveryKindOfMachine(t *testing.T) {
	const ticks = 10_000
	if path := os.Getenv(recordingFromElsewhere); path != "" {
		if p := must(playAll(must(os.ReadFile(path)), replay.PlaybackOptions{Load: unbundle})); p.Mismatch() != nil || p.Sim().Tick() != ticks {
			t.Fatalf("after %d ticks: %v", p.Sim().Tick(), p.Mismatch())
		}
		return
	}
	if os.Getenv("FOOTWORK_LONG") == "" {
		t.Skip("set FOOTWORK_LONG=1 to build for other machines")
	}
	path := filepath.Join(t.TempDir(), "parkour.rec")
	check(t, os.WriteFile(path, recordParkour(t, ticks), 0o600))
	goroot := strings.TrimSpace(string(must(exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output())))
	for _, machine := range []struct{ env, needs, runner string }{
		{"GOARCH=amd64 GOAMD64=v1", "go", ""},
		{"GOARCH=amd64 GOAMD64=v3", "go", ""},
		{"GOARCH=arm64", "qemu-aarch64", "qemu-aarch64"},
		{"GOOS=js GOARCH=wasm", "node", filepath.Join(goroot, "lib", "wasm", "go_js_wasm_exec")},
	} {
		name := t.Name()
		t.Run(machine.env, func(t *testing.T) {
			if _, err := exec.LookPath(machine.needs); err != nil {
				t.Skip(err)
			}
			child := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-vet=off", "-exec="+machine.runner, "-run=^"+name+"$", ".")
			child.Env = append(append(os.Environ(), recordingFromElsewhere+"="+path), strings.Fields(machine.env)...)
			if out, err := child.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}

func recordParkour(t *testing.T, ticks int) []byte {
	var out bytes.Buffer
	parkour, sim := must(defs.Loader{}.LoadDesign("parkour")), mover.NewSim(course.NewWorld(), mover.Options{})
	for _, place := range []string{"wall_run", "turntable", "pool", "jump_pad"} {
		spawn, _ := course.Place(place)
		must(sim.Join(parkour.Set, spawn))
	}
	r := must(replay.NewRecorder(&out, sim, replay.RecordOptions{Source: func(*mover.Set) []byte { return parkour.Bundle() }}))
	for random := rand.New(rand.NewPCG(3, 4)); ticks > 0; ticks-- {
		randomizeInput(sim, random)
		check(t, step(sim, r.Record))
	}
	return out.Bytes()
}
