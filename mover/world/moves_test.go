package world_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/internal/alloctest"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func posedCubes(t testing.TB, count int) *world.World {
	cube := world.Piece{Mesh: world.BoxMesh(geom.Box{}.Grow(10)), Motion: world.Motion{Posed: true}}
	w, err := world.New(slices.Repeat([]world.Piece{cube}, count)...)
	must(t, err)
	return w
}

// plainMove is a move kept whole.
type plainMove struct {
	id          world.BodyID
	from, until world.Time
	start, end  geom.Pose
}

func plainPoseAt(moves []plainMove, id world.BodyID, at world.Time) geom.Pose {
	for _, m := range slices.Backward(moves) {
		if m.id == id && at >= m.until {
			return m.end
		} else if m.id == id && m.from < at {
			return m.start.Blend(m.end, float64(at-m.from)/float64(m.until-m.from))
		}
	}
	return geom.Pose{Rotation: geom.Identity()}
}

func TestPosesAreRememberedExactlyThroughRewindsCopiesAndForgetting(t *testing.T) {
	const count = 6
	for seed := range uint64(6) {
		r, w := rand.New(rand.NewPCG(seed, 1)), posedCubes(t, count)
		w.NumberMovesFrom(math.MaxUint32 - 10*uint32(seed))
		var moves []plainMove
		var now, earliest world.Time
		var view world.View
		for range 400 {
			for range r.IntN(2 * count) { // some are posed twice in a tick, and some for longer than one
				m := plainMove{id: world.BodyID(1 + r.IntN(count)), from: now, until: now + tick*world.Time(1+r.IntN(8)/7)}
				m.start = plainPoseAt(moves, m.id, now)
				if m.end = (geom.Pose{Position: m.start.Position.Add(geom.V(30*r.Float64(), 9, 0)), Rotation: m.start.Rotation}); r.IntN(int(m.id)*int(m.id)) == 0 {
					m.end.Rotation = geom.AxisAngle(geom.V(0, 0, 1), 360*r.Float64())
				}
				must(t, edit(w).Apply(m.from, m.until, world.Edit{Body: m.id, Pose: &m.end}))
				moves = append(moves, m)
			}
			now += tick
			earliest = max(earliest, edit(w).Forget(now-world.Time(1+8*seed)*tick))
			switch r.IntN(20) {
			case 0, 1:
				now = max(now-world.Time(r.IntN(9))*tick, min(now, (earliest+tick-1)/tick*tick))
				edit(w).Rewind(now)
				moves = slices.DeleteFunc(moves, func(m plainMove) bool { return m.from >= now })
			case 2:
				original := w
				w = w.Clone()
				edit(original).Rewind(0)
				must(t, edit(original).Apply(now, now+tick, world.Edit{Body: 1, Pose: &geom.Pose{Rotation: geom.Identity()}}))
			case 3:
				data, err := w.MarshalBinary()
				must(t, err)
				must(t, w.UnmarshalBinary(data))
				if again, _ := w.MarshalBinary(); !bytes.Equal(again, data) {
					t.Fatalf("seed %d: a decoded world is encoded differently", seed)
				}
			}
			for id := world.BodyID(1); id <= count; id++ {
				at := earliest + world.Time(r.Int64N(int64(now+tick-earliest)))
				want := plainPoseAt(moves, id, at)
				if got, _ := w.PoseAt(id, at); got != want {
					t.Fatalf("seed %d: piece %d is at %v, want %v", seed, id, got, want)
				}
				if view.Reset(w, at); !view.NearMoving(geom.BoundsOf(want.Position)) {
					t.Fatalf("seed %d: piece %d is not found at %v", seed, id, want.Position)
				}
			}
		}
	}
}

func TestARememberedPoseTakesLittleMemoryAndNoAllocation(t *testing.T) {
	const count, history = 500, 100
	for spin, most := range []int{45, 80} {
		var w *world.World
		var empty int
		var now world.Time
		step := func() {
			for range history {
				pose := geom.Pose{Position: geom.V(now.Seconds(), 0, 0), Rotation: geom.AxisAngle(geom.V(0, 0, 1), 30+float64(spin)*now.Seconds())}
				for id := range world.BodyID(count) {
					must(t, edit(w).Apply(now, now+tick, world.Edit{Body: id + 1, Pose: &pose}))
				}
				now += tick
				edit(w).Forget(now - history*tick)
			}
		}
		if allocations := alloctest.Count(func() func() {
			w = posedCubes(t, count)
			empty, now = w.Bytes(), 0
			step()
			step()
			return step
		}); allocations > 0 {
			t.Errorf("%g allocations", allocations)
		}
		if each := (w.Bytes() - empty) / (count * history); each > most {
			t.Errorf("spinning %d: a pose takes %d bytes", spin, each)
		}
	}
}
