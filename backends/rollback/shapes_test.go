package rollback_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

func TestOthersAreDrawnWithTheirShapesAndTilts(t *testing.T) {
	for _, shape := range []string{
		"{box: {length: 220, width: 80, height: 160}}", "{sphere: {radius: 40}}", "{cylinder: {radius: 40, height: 180}}",
		"{capsule: {radius: 45, length: 240, along: forward}}", "none",
	} {
		set := loadYAML("{version: 1, extends: cmc, start_mode: flying, settings: {lean_pitch: 25, lean_roll: -170}, shape: " + shape + "}")
		r := newHarness(t, flatSim(), rollback.ServerOptions{Sets: []*mover.Set{cmc, set}})
		body := must(r.sim.Join(set, mover.Spawn{Position: mgl64.Vec3{3000, 0, 500}, Yaw: 70, Gravity: mgl64.Vec3{0, 500, -800}}))
		observer := r.join(at(0, 0), rtt(100*ms))
		r.run(2 * time.Second)
		got, want := observer.Client.Others()[0].Pose, body.Pose()
		if got.Shape != want.Shape || got.HalfLength != want.HalfLength || got.HalfWidth != want.HalfWidth || got.HalfHeight != want.HalfHeight || !body.State().Tilted() {
			t.Fatalf("%s is drawn as %+v, and is %+v", shape, got, want)
		}
		wantNear(t, shape+": the centre's error", got.Position.Sub(want.Position).Len(), 0, 0.2)
		wantNear(t, shape+": the rotation's error", geom.QuatFromMGL(got.Rotation).AngleTo(geom.QuatFromMGL(want.Rotation)), 0, 0.1)
	}
}
