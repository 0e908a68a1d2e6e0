package rollback_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
)

func (p *player) wantEvents(t *testing.T, kind mover.EventKind, delivered, cancelled int) {
	t.Helper()
	if d, c := p.count(kind); d != delivered || c != cancelled {
		t.Fatalf("%s was delivered %d times and cancelled %d, want %d and %d", kind, d, c, delivered, cancelled)
	}
}

func settled(t *testing.T, trip time.Duration) (*harness, *player) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	p := r.join(at(0, 0), rtt(trip))
	r.run(time.Second)
	return r, p
}

func TestALandingThatIsReplayedArrivesOnce(t *testing.T) {
	r, p := settled(t, 200*ms)
	p.AfterFrame = p.Client.ForceReplay
	p.Client.Player().Tap(mover.Jump)
	r.run(2 * time.Second)
	p.wantEvents(t, mover.EventLanded, 1, 0)
	if replayed := p.Client.Stats().Replayed; replayed < 10*120 {
		t.Errorf("only %d ticks were replayed", replayed)
	}
}

func TestALandingThatOnlyTheCorrectionHasArrivesOnce(t *testing.T) {
	// The lowest hop is over before the next snapshot, so no tick of the client's has it.
	for _, speed := range []float64{5, 80, 400} {
		r, p := settled(t, 200*ms)
		p.hero.Launch(mgl64.Vec3{0, 0, speed})
		r.run(2 * time.Second)
		p.wantEvents(t, mover.EventLanded, 1, 0)
	}
}

func TestALandingThatACorrectionShiftsIsNotHeardTwice(t *testing.T) {
	for _, push := range []float64{-150, 150} {
		r, p := settled(t, 200*ms)
		p.Client.Player().Tap(mover.Jump)
		for p.hero.Velocity().Z() > -300 {
			check(t, r.Step())
		}
		p.hero.Launch(mgl64.Vec3{0, 0, push})
		r.run(2 * time.Second)
		p.wantCorrections(t, 1)
		p.wantEvents(t, mover.EventLanded, 1, 0)
	}
}

func TestAJumpThatDidNotHappenIsCancelled(t *testing.T) {
	r, p := settled(t, 200*ms)
	check(t, p.hero.SetMode("none"))
	p.Client.Player().Tap(mover.Jump)
	r.run(2 * time.Second)
	p.wantEvents(t, mover.EventJumped, 1, 1)
	p.wantEvents(t, mover.EventLanded, 0, 0)
	i := slices.IndexFunc(p.events, func(e rollback.Event) bool { return e.Cancelled })
	if !slices.Contains(p.events[:i], rollback.Event{Event: p.events[i].Event}) {
		t.Errorf("%+v cancels nothing that was delivered", p.events[i])
	}
}

func TestWhatIsNotCancelledIsWhatHappenedHoweverBadTheLink(t *testing.T) {
	for seed := range uint64(5) {
		r := seededHarness(t, flatSim(), rollback.ServerOptions{Sets: []*mover.Set{parkour}}, seed)
		p := r.join(at(0, 0), netsim.Conditions{RTT: 200 * ms, Jitter: 60 * ms, Loss: 0.6})
		observer := r.connect(nil, netsim.Conditions{RTT: 100 * ms}, rollback.ClientOptions{})
		r.run(5 * time.Second)
		p.steer, observer.Link.Loss = randomInput(seed), 0.3
		r.run(20 * time.Second)
		p.steer = func(_ int64, c *mover.Component) { c.SetInput(mover.Input{}) }
		r.run(10 * time.Second)
		for _, kind := range []mover.EventKind{mover.EventJumped, mover.EventLanded, mover.EventModeChanged} {
			delivered, cancelled := p.count(kind)
			if want := r.count(kind); delivered-cancelled != want || want == 0 || len(p.corrections) == 0 {
				t.Errorf("seed %d: %s happened %d times, and was delivered %d and cancelled %d", seed, kind, want, delivered, cancelled)
			}
			observer.wantEvents(t, kind, r.count(kind), 0)
		}
	}
}

func TestAnotherCharactersJumpIsHeardAsItIsSeen(t *testing.T) {
	r, p := settled(t, 200*ms)
	npc := must(r.sim.Join(cmc, at(500, 0)))
	r.run(time.Second)
	npc.Tap(mover.Jump)
	for jumps := 0; jumps == 0; jumps, _ = p.count(mover.EventJumped) {
		check(t, r.Step())
	}
	if e := p.events[0]; e.Character != npc.ID() || e.Value != 1 || e.Point.X != 500 {
		t.Errorf("got %+v", e)
	}
	wantNear(t, "the height at which it is drawn", p.Client.Others()[0].Pose.Position.Z(), standing, 15)
}
