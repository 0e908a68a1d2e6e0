package physics_test

import (
	"testing"

	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/physics/physicstest"
)

func TestScenes(t *testing.T) { physicstest.Run(t, physics.New) }

func TestNothingIsAllocatedOnceWarm(t *testing.T) {
	count := func() float64 { return physicstest.YardAllocations(t, physics.New) }
	if n := min(count(), count(), count()); n > 0 { // the runtime allocates now and then for itself
		t.Errorf("there are %g allocations", n)
	}
}
