package physics_test

import (
	"testing"

	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/physics/physicstest"
)

func TestScenes(t *testing.T) { physicstest.Run(t, physics.New) }

func TestNothingIsAllocatedOnceWarm(t *testing.T) {
	if n := physicstest.YardAllocations(t, physics.New); n > 0 {
		t.Errorf("there are %g allocations", n)
	}
}
