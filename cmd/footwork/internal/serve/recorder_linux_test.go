package serve

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/cmd/footwork/internal/proctest"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

func TestAFullDiskIsLoggedAtOnceAndTheRecordingOpensUpToTheCut(t *testing.T) {
	if proctest.Delegate(t) {
		return
	}
	path, log, sim := filepath.Join(t.TempDir(), "a.rec"), &syncBuffer{}, mover.NewSim(&world.World{}, mover.Options{})
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit) // it cannot fail
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2000, Max: limit.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit) }()
	recording := must(newRecorder(path, sim, &defs.Design{}, slog.New(slog.NewTextHandler(log, nil))))
	for range 200 { // far less than a buffer holds
		recording.record(sim.NextFrame(mover.Second / 60))
	}
	await(t, log.String, "file too large.*is in "+path)
	recording.record(sim.NextFrame(mover.Second / 60))
	p := must(replay.Open(bytes.NewReader(must(os.ReadFile(path))), replay.PlaybackOptions{Load: func(string, []byte) (*mover.Set, error) { return nil, os.ErrNotExist }}))
	for p.Step() == nil {
		continue
	}
	if err := recording.finish(); err == nil || !p.Cut() || p.Sim().Tick() < 50 {
		t.Errorf("it plays %d ticks, and ends with %v", p.Sim().Tick(), err)
	}
}
