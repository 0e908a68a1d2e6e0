package rollback_test

import (
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
)

func TestAPressAfterAServerStallHappensOnce(t *testing.T) {
	for _, stall := range []time.Duration{500 * ms, time.Second, 3 * time.Second} {
		for _, trip := range []time.Duration{50 * ms, 300 * ms} {
			for after := time.Duration(0); after <= time.Second; after += 100 * ms {
				r := newHarness(t, flatSim(), rollback.ServerOptions{})
				p := r.join(at(0, 0), rtt(trip))
				p.FrameTime = time.Second / 60
				r.run(2 * time.Second)
				r.StallServer(stall)
				r.run(stall + after)
				p.Client.Player().Tap(mover.Jump)
				r.run(3 * time.Second)
				if retaken := p.Client.Stats().RetakenInputs; r.count(mover.EventJumped) != 1 || stall >= time.Second && retaken == 0 {
					t.Errorf("a stall of %v at %v: a press %v later made %d jumps, with %d inputs taken again", stall, trip, after, r.count(mover.EventJumped), retaken)
				}
			}
		}
	}
}

func TestAClockThatIsFarOffCostsNoCorrection(t *testing.T) {
	for _, off := range []float64{-0.1, -0.05, -0.01, 0.05} {
		for _, link := range []netsim.Conditions{rtt(100 * ms), roughLink} {
			r := newHarness(t, flatSim(), rollback.ServerOptions{})
			p := r.join(at(0, 0), link)
			p.steer, p.ClockError, p.FrameTime = randomInput(1), off, time.Second/60
			r.run(6 * time.Second)
			early := len(p.corrections)
			r.run(40 * time.Second)
			if stats := p.Client.Stats(); len(p.corrections) > early || early > 0 && off > -0.1 || stats.Lead > link.RTT/2+150*ms {
				t.Errorf("a clock that is off by %g, on %+v: %d corrections at first, and then %+v", off, link, early, stats)
			}
		}
	}
}

func TestAClientThatWakesStepsFewTicksInAFrame(t *testing.T) {
	for _, queued := range []bool{false, true} {
		r := newHarness(t, flatSim(), rollback.ServerOptions{Timeout: time.Minute})
		p := r.connect(must(r.sim.Join(cmc, at(0, 0))), rtt(100*ms), rollback.ClientOptions{Timeout: time.Minute, MaxPrediction: 10 * time.Second})
		p.steer = runEast
		r.run(2 * time.Second)
		p.FrameTime, p.Link.Stalled = 10*time.Second, queued
		r.run(10*time.Second - ms)
		steps := p.Client.Steps()
		p.FrameTime, p.Link.Stalled, p.AfterFrame = time.Second/60, false, func() {
			if n := p.Client.Steps() - steps; n > 40 {
				t.Errorf("a frame stepped %d ticks", n)
			}
			steps = p.Client.Steps()
		}
		r.run(time.Second)
		r.wantAgreement(p)
	}
}
