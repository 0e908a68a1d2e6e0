package mover_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
)

// rising is a mode whose proposals can be made one at a time or by a batcher.
type rising struct{ motion.Steering }

func (*rising) Propose(t *mover.Tick) mover.Proposal {
	return mover.Proposal{Velocity: geom.V(0, 0, 10*float64(t.ID()))}
}

type batchedRising struct {
	rising
	batcher *standIn
}

func (m *batchedRising) Batcher() mover.Batcher { return m.batcher }
func (*batchedRising) Fallback() mover.ModeName { return mover.Falling }

type standIn struct {
	calls []int // how many requests each had
	fails mover.ID
}

func (b *standIn) ProposeAll(requests []*mover.Request) {
	b.calls = append(b.calls, len(requests))
	for _, r := range requests {
		if r.Proposal = r.Mode.Propose(r.Tick); r.Tick.ID() == b.fails {
			r.Fault = "out of order"
		}
	}
}

func crowdIn(t *testing.T, mode mover.Mode) *mover.Sim {
	sim, set := newSim(t), build(t, func(b *mover.Builder) { b.Mode(mover.ModeSpec{Name: "rising", Mode: mode}) })
	for i := range 50 {
		join(t, sim, set, mover.Spawn{Position: mgl64.Vec3{100 * float64(i), 0, 200}, Mode: []mover.ModeName{"rising", mover.Falling}[i%2]})
	}
	return sim
}

func TestABatcherIsCalledOnceARoundAndChangesNoResult(t *testing.T) {
	batcher := &standIn{}
	direct, batched := crowdIn(t, &rising{}), crowdIn(t, &batchedRising{batcher: batcher})
	for _, dt := range []mover.Time{tick, mover.Second / 10} {
		must(t, direct.Advance(dt))
		must(t, batched.Advance(dt))
	}
	if !slices.Equal(batcher.calls, []int{25, 25, 25}) {
		t.Errorf("calls had %v requests, want one for the short tick and two for the long", batcher.calls)
	}
	for c := range direct.Characters() {
		if twin := batched.Character(c.ID()); twin.Hash() != c.Hash() {
			t.Errorf("character %d is at %v, and its batched twin at %v", c.ID(), c.Position(), twin.Position())
		}
	}
}

func TestAFailedProposalFallsBackAndFailsAgainInAReplay(t *testing.T) {
	batcher := &standIn{fails: 3}
	sim := crowdIn(t, &batchedRising{batcher: batcher})
	must(t, sim.Advance(tick))
	var before mover.Snapshot
	sim.Save(&before)
	batcher.fails = 5
	frame := sim.NextFrame(tick)
	must(t, sim.Step(frame))
	c := sim.Character(5)
	hash := c.Hash()
	if c.Mode() != mover.Falling || !slices.Contains(kinds(c), mover.EventFault) || sim.Character(7).Mode() != "rising" {
		t.Errorf("%s with %v", c.Mode(), kinds(c))
	}
	batcher.fails = 0
	must(t, sim.Restore(&before))
	if must(t, sim.Step(frame)); c.Hash() != hash {
		t.Errorf("the replay left it %s", c.Mode())
	}
}

func TestABatchedBaseCarriesItsRiderInTheSameTick(t *testing.T) {
	sim, set := newSim(t), build(t, func(b *mover.Builder) {
		b.Mode(mover.ModeSpec{Name: "rising", Mode: &batchedRising{batcher: &standIn{}}})
	})
	rider := join(t, sim, set, mover.Spawn{Position: mgl64.Vec3{0, 0, 478.15}})
	base := join(t, sim, set, mover.Spawn{Position: mgl64.Vec3{0, 0, 300}, Mode: "rising"})
	for range 30 {
		must(t, sim.Advance(tick))
		if above := rider.Position().Sub(base.Position()); !above.ApproxEqualThreshold(mgl64.Vec3{0, 0, 178.15}, 1e-9) {
			t.Fatalf("tick %d: the rider is at %v from its base", sim.Tick(), above)
		}
	}
}
