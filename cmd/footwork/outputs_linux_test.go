package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/footwork-go/footwork/cmd/footwork/internal/proctest"
)

const longScenario = "{version: 1, duration: 60, inputs: [{at: 0, move: [0.1, 0, 0]}]}"

func TestARecordingThatFillsTheDiskOpensUpToTheCutAndSparesAnEarlierOne(t *testing.T) {
	if proctest.Delegate(t) {
		return
	}
	inProject(t, map[string]string{"s.yaml": longScenario})
	wantOutput(t, "run s.yaml --record old.rec", 0)
	whole := contents(t, "old.rec")
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(len(whole) / 2), Max: limit.Max}); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, "run s.yaml --record new.rec", 2, "file too large", "is in new.rec")
	wantOutput(t, "run s.yaml --record old.rec", 2, "file too large", ".part")
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	beside, _ := filepath.Glob("old.rec.*.part")
	if len(beside) != 1 || contents(t, "old.rec") != whole {
		t.Fatalf("the earlier recording is changed, or has %v beside it", beside)
	}
	for _, name := range append(beside, "new.rec") {
		wantOutput(t, "replay "+name, 0, "cut", "as it was recorded")
	}
}

func TestAnOutputKeepsThePermissionsOfTheFileThatItReplaces(t *testing.T) {
	inProject(t, map[string]string{"s.yaml": "{version: 1, ticks: 3}", "a.rec": "", "a.csv": "", "a.html": ""})
	modes := map[string]os.FileMode{"a.rec": 0o600, "a.csv": 0o666, "a.html": 0o640}
	for name, mode := range modes {
		if err := os.Chmod(name, mode); err != nil {
			t.Fatal(err)
		}
	}
	wantOutput(t, "run s.yaml --record a.rec --trace a.csv --html a.html", 0)
	for name, mode := range modes {
		if info, err := os.Stat(name); err != nil || info.Mode() != mode || info.Size() == 0 {
			t.Errorf("%s was %v, and is %v (%v)", name, mode, info, err)
		}
	}
}
