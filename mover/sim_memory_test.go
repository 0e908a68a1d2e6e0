package mover_test

import (
	"fmt"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func TestACharacterTakesUnderEightKilobytes(t *testing.T) {
	const count = 1000
	level, err := world.New(movertest.Floor())
	must(t, err)
	set, err := defs.LoadSet("cmc")
	must(t, err)
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	sim := mover.NewSim(level, mover.Options{})
	before := heap()
	for i := range count {
		runner, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{float64(i%30) * 200, float64(i/30) * 200, 91}})
		must(t, err)
		runner.Move(mgl64.Vec3{1, 0, 0})
	}
	for range 5 {
		must(t, sim.Advance(mover.Second/60))
	}
	each := (heap() - before) / count
	if t.Logf("%d bytes each", each); each >= 8000 {
		t.Error("that is too many")
	}
	runtime.KeepAlive(sim)
}

// Only the words that a set uses are copied, so a longer state must leave nothing behind in a shorter one.
func TestACopyKeepsNothingOfALongerState(t *testing.T) {
	text := "extends: cmc\nvars:\n"
	for i := range 30 {
		text += fmt.Sprintf("  v%d: {start: [1, 2, 3]}\n", i)
	}
	long, err := defs.Loader{FS: fstest.MapFS{"long.yaml": {Data: []byte(text)}}}.LoadSet("long.yaml")
	must(t, err)
	short, err := defs.LoadSet("cmc")
	must(t, err)
	level, err := world.New(movertest.Floor())
	must(t, err)
	sim := mover.NewSim(level, mover.Options{})
	runner, err := sim.Join(long, mover.Spawn{Position: mgl64.Vec3{0, 0, 91}})
	must(t, err)
	var first, reused mover.Snapshot
	sim.Save(&first)
	sim.Save(&reused)
	runner.SwapSet(short)
	must(t, sim.Advance(mover.Second/60))
	want := *runner.State()
	if sim.Save(&reused); reused.Characters[0].State != want {
		t.Error("the snapshot's state is not the character's")
	}
	must(t, sim.Restore(&first))
	if must(t, sim.Restore(&reused)); *runner.State() != want {
		t.Error("the restored state is not the saved one")
	}
}
