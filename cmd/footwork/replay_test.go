package main

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

const recordedScenario = `version: 1
set: hero.yaml
level: course
duration: 2
inputs:
  - {at: 0, move: [1, 0, 0]}
  - {at: 0.5, tap: [jump]}
  - {at: 1, do: [{teleport: {position: [0, 0, 500]}}]}
`

func TestAReplayNeedsNoOtherFileAndTracesAsARunDoes(t *testing.T) {
	inProject(t, map[string]string{"s.yaml": recordedScenario})
	wantOutput(t, "run s.yaml --record s.rec --trace run.jsonl", 0)
	wantOutput(t, "run s.yaml --set parkour --trace run.csv", 0)
	if err := errors.Join(os.Remove("s.yaml"), os.Remove("hero.yaml")); err != nil {
		t.Fatal(err)
	}
	if r := wantOutput(t, "replay s.rec --trace -", 0, "120 ticks", "as it was recorded"); r.out != contents(t, "run.jsonl") {
		t.Error("the replay's trace is not the run's")
	}
	other := jsonOf(t, wantOutput(t, "replay s.rec --set parkour --trace replay.csv --json", 0).out)
	if gap := other["characters"].([]any)[0].(map[string]any)["largest_gap"].(float64); gap < 10 || contents(t, "replay.csv") != contents(t, "run.csv") {
		t.Errorf("on another set the replay strays by %g cm, or its trace is not that of a run on that set", gap)
	}
}

func TestAnotherSetNeedNotSuitTheRecordedScenario(t *testing.T) {
	inProject(t, map[string]string{"s.yaml": `version: 1
duration: 1
level: [{box: {min: [-5000, -5000, -100], max: [5000, 5000, 0]}}]
characters:
  - name: a
    set: parkour
    start: {position: [0, 0, 90.15]}
    inputs:
      - {at: 0.9, do: [{trigger: dash}, {teleport: {position: [1000, 0, 90.15]}}, {trigger: dash}]}
      - {at: 0, tap: [dash], do: [{teleport: {position: [3000, 0, 90.15]}}]}
    expect: [{eventually: "stamina < 100"}]
  - name: b
    start: {position: [0, 600, 90.15]}
    inputs: [{at: 0, do: [{teleport: {position: [-2000, 0, 90.15]}}]}]
`})
	wantOutput(t, "run s.yaml --record s.rec", 0)
	wantOutput(t, "replay s.rec --set cmc", 0, "[1000, 0, 90.2]", "[-2000, 0, 90.2]") // each has its own do, and no dash
}

func TestReplayOpensACutFileAndNamesWhatIsWrongWithOthers(t *testing.T) {
	inProject(t, map[string]string{"s.yaml": recordedScenario})
	wantOutput(t, "run s.yaml --record s.csv", 0)
	whole := []byte(contents(t, "s.csv"))
	damaged := bytes.Clone(whole)
	damaged[len(whole)-15] ^= 1
	if err := errors.Join(os.WriteFile("cut.rec", whole[:len(whole)-15], 0o600), os.WriteFile("damaged.rec", damaged, 0o600)); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, "replay cut.rec", 0, "119 ticks", "cut short")
	wantOutput(t, "replay damaged.rec", 2, "damaged.rec: tick 119: the recording is damaged")
	wantOutput(t, "replay s.yaml", 2, "not a recording")
	wantOutput(t, "replay missing.rec", 2, "missing.rec", "check the path")
	wantOutput(t, "replay s.csv --set parkor", 2, `did you mean "parkour"`)
	wantOutput(t, "replay s.csv --trace s.csv", 2, "would replace the recording")
}

func TestReplayFailsWhenTheStatesAreNotTheRecordedOnes(t *testing.T) {
	t.Chdir(t.TempDir())
	faster := defs.Loader{Extend: func(b *mover.Builder) error { b.Settings.MaxWalkSpeed++; return nil }}
	design, badSet := faster.LoadDesign("cmc") // its files do not tell of the change
	level, badLevel := defs.LoadLevel("course")
	if err := errors.Join(badSet, badLevel); err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	hero, badSpawn := sim.Join(design.Set, level.Spawn())
	recorder, err := replay.NewRecorder(&file, sim, replay.RecordOptions{Source: func(*mover.Set) []byte { return design.Bundle() }})
	for err = errors.Join(err, badSpawn); err == nil && sim.Tick() < 30; {
		hero.Move(mgl64.Vec3{1, 0, 0})
		f := sim.NextFrame(mover.Second / 60)
		err = errors.Join(sim.Step(f), recorder.Record(f))
	}
	if err = errors.Join(err, os.WriteFile("faster.rec", file.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, "replay faster.rec", 1, "differs from tick 17 on", "#1's position.x was recorded as")
}
