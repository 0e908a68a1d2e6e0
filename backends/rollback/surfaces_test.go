package rollback_test

import (
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/internal/bodytest"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func TestBodiesAreNotCorrectedWhenSetsDifferInTheirSurfaces(t *testing.T) {
	skater := loadYAML("{version: 1, extends: cmc, surfaces: {rink: {friction: 0.05}}}")
	floor := movertest.Floor()
	floor.Tag = "rink"
	r := newHarness(t, mover.NewSim(must(world.New(floor, bodytest.Crate(600, 0, 1))), mover.Options{}), rollback.ServerOptions{Sets: []*mover.Set{cmc, skater}})
	must(r.sim.Join(skater, at(0, 3000)))
	p := r.join(at(0, 0), rtt(150*ms))
	r.run(time.Second)
	p.steer = runEast
	r.run(3 * time.Second)
	if pose, _ := r.sim.World().PoseAt(2, r.sim.Now()); len(p.corrections) > 0 || pose.Position.Distance(bodytest.Crate(600, 0, 1).Pose.Position) < 100 {
		t.Errorf("%d corrections, with the crate at %v", len(p.corrections), pose.Position)
	}
}
