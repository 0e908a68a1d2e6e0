package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// layout is where crate i of n starts. Crates have sides of 60 cm.
type layout func(i, n int) geom.Pose

// columns returns crates on a square grid, a number high, with a gap between and above them.
func columns(high int, pitch, rise float64, tilt float64) layout {
	return func(i, n int) geom.Pose {
		column, side := i/high, int(math.Ceil(math.Sqrt(float64(n/high))))
		return geom.Pose{
			Position: geom.V(float64(column%side)*pitch, float64(column/side)*pitch, rise/2+float64(i%high)*rise),
			Rotation: geom.AxisAngle(geom.V(float64(i%3-1), float64(i%5-2), 1), tilt*float64(i%7)),
		}
	}
}

var layouts = []struct {
	name  string
	place layout
}{{"floor", columns(1, 100, 60, 0)}, {"stacks", columns(5, 100, 60, 0)}, {"heap", columns(5, 105, 110, 13)}}

// crates is crates on a floor, which are stepped and saved at 60 Hz.
type crates struct {
	physics.Engine
	step  physics.Step
	saved [8]physics.Snapshot
	ticks int
}

func newCrates(t testing.TB, n int, place layout, neverSleep bool) *crates {
	floor, _ := world.New(world.Piece{Mesh: world.BoxMesh(geom.Box{Min: geom.V(-2e4, -2e4, -100), Max: geom.V(2e4, 3e4, 0)})})
	e, _ := physics.New(physics.Config{Gravity: geom.V(0, 0, -980)})
	for i := range n {
		b := physics.NewBody(physics.Shape{Kind: physics.Box, Half: geom.V(30, 30, 30)}, 20, geom.Vec3{})
		b.Pose, b.NeverSleep = place(i, n), neverSleep
		if err := e.AddBody(physics.BodyID(i+1), b); err != nil {
			t.Fatal(err)
		}
	}
	c := &crates{Engine: e, step: physics.Step{World: floor}}
	for range 120 {
		c.tick()
	}
	return c
}

func (c *crates) tick() {
	c.step.From, c.step.Until = c.step.Until, c.step.Until+world.Second/60
	c.Step(c.step)
	c.ticks++
	c.saved[c.ticks%len(c.saved)] = c.Save(c.saved[c.ticks%len(c.saved)])
}

func BenchmarkAwake(b *testing.B) {
	for _, l := range layouts {
		for _, n := range []int{100, 1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", l.name, n), func(b *testing.B) {
				c := newCrates(b, n, l.place, true)
				b.ReportAllocs()
				for b.Loop() {
					c.tick()
				}
			})
		}
	}
}

func BenchmarkAsleep(b *testing.B) {
	c := newCrates(b, 1000, layouts[1].place, false)
	b.ReportAllocs()
	for b.Loop() {
		c.tick()
	}
}
