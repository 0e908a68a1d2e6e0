package mover_test

import (
	"runtime"
	"testing"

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
