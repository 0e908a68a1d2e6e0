package mover_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func placeOfPiece(i int) geom.Vec3 { return geom.V(float64(i%300)*300, float64(i/300)*300, 400) }

// underPieces starts 100 runners under a field of pieces.
func underPieces(b *testing.B, count int, motion world.Motion, options mover.Options) *mover.Sim {
	b.Helper()
	pieces, mesh := []world.Piece{movertest.Floor()}, world.BoxMesh(geom.Box{Max: geom.V(50, 50, 50)})
	for i := range count {
		pieces = append(pieces, world.Piece{Mesh: mesh, Motion: motion, Pose: geom.Pose{Position: placeOfPiece(i)}})
	}
	level, err := world.New(pieces...)
	must(b, err)
	set, err := defs.LoadSet("cmc")
	must(b, err)
	sim := mover.NewSim(level, options)
	for i := range 100 {
		runner, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, float64(i) * 100, 91}})
		must(b, err)
		runner.Move(mgl64.Vec3{1, 0, 0})
	}
	return sim
}

// BenchmarkManyPieces times 100 runners under a field of pieces. Its history is short, so that edits are also forgotten.
func BenchmarkManyPieces(b *testing.B) {
	for _, c := range []struct {
		name            string
		pieces, removed int
		motion          world.Motion
	}{
		{"scripted", 10_000, 0, world.Motion{Sway: geom.V(0, 0, 10), Period: 2}},
		{"posed_and_still", 10_000, 0, world.Motion{Posed: true}},
		{"static", 100_000, 0, world.Motion{}},
		{"static_less_100", 100_000, 100, world.Motion{}},
	} {
		b.Run(c.name, func(b *testing.B) {
			sim := underPieces(b, c.pieces, c.motion, mover.Options{History: mover.Second / 10})
			for i := range c.removed {
				sim.Edit(world.Edit{Body: world.BodyID(2 + 7*i), Remove: true})
			}
			var worst time.Duration
			for b.Loop() {
				start := time.Now()
				must(b, sim.Advance(mover.Second/60))
				worst = max(worst, time.Since(start))
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}

// BenchmarkPosedPieces times 100 runners under 10,000 pieces that are all posed in every tick, once the history is full.
func BenchmarkPosedPieces(b *testing.B) {
	for name, spin := range map[string]float64{"sliding": 0, "turning": 30} {
		b.Run(name, func(b *testing.B) {
			const count = 10_000
			sim := underPieces(b, count, world.Motion{Posed: true}, mover.Options{})
			tick := func() {
				at := sim.Now().Seconds()
				pose := geom.Pose{Rotation: geom.AxisAngle(geom.V(0, 0, 1), spin*at)}
				for i := range count {
					pose.Position = placeOfPiece(i).Add(geom.V(0, 0, 10*geom.Sin(180*at)))
					sim.Edit(world.Edit{Body: world.BodyID(2 + i), Pose: &pose})
				}
				must(b, sim.Advance(mover.Second/60))
			}
			for sim.Now() < 11*mover.Second {
				tick()
			}
			for b.Loop() {
				tick()
			}
			b.ReportMetric(float64(sim.World().Bytes())/1e6, "world-MB")
		})
	}
}
