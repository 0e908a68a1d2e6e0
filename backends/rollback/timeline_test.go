package rollback_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
)

func parkourHarness(t testing.TB, seed uint64, link netsim.Conditions) (*harness, *player) {
	r := seededHarness(t, mover.NewSim(course.NewWorld(), mover.Options{}), rollback.ServerOptions{Sets: []*mover.Set{parkour}}, seed)
	places := []string{"spawn", "wall_run", "mantle", "turntable", "jump_pad", "wall_jump", "zipline", "ladder", "glide", "stairs"}
	place, _ := course.Place(places[seed%10])
	p := r.join(place, link)
	p.steer, p.FrameTime = randomInput(seed), time.Second/time.Duration([]int{60, 144, 75}[seed%3])
	return r, p
}

var roughLink = netsim.Conditions{RTT: 150 * ms, Jitter: 20 * ms, Loss: 0.05}

func TestALoneParkourPlayerOnARoughLinkIsNeverCorrected(t *testing.T) {
	const mostLead = 4.5 + 8 // ticks: half the round trip, and eight
	modes := map[string]int{}
	for seed := range uint64(10) {
		r, p := parkourHarness(t, seed, roughLink)
		r.run(2 * time.Second)
		early, lead := len(p.corrections), int64(0)
		p.AfterFrame = func() { lead = max(lead, p.Client.Tick()-r.sim.Tick()) }
		r.run(time.Minute)
		if p.wantCorrections(t, early); float64(lead) > mostLead {
			t.Errorf("seed %d: the lead reached %d ticks", seed, lead)
		}
		t.Logf("seed %d: a lead of up to %d ticks, and %d late inputs", seed, lead, p.Client.Stats().LateInputs)
		for _, e := range r.events {
			if e.Kind == mover.EventModeChanged {
				modes[e.Name]++
			}
		}
	}
	if t.Log(modes); len(modes) < 6 {
		t.Error("the runs went through too few modes to show much")
	}
}

func TestClientAndServerAgreeWithinASecondOfTrouble(t *testing.T) {
	for name, trouble := range map[string]netsim.Conditions{
		"30% loss":           {RTT: 150 * ms, Jitter: 20 * ms, Loss: 0.3},
		"an outage":          {RTT: 150 * ms, Loss: 1},
		"a stall":            {RTT: 150 * ms, Stalled: true},
		"a slower route":     {RTT: 600 * ms},
		"a burst of jitter":  {RTT: 150 * ms, Jitter: 300 * ms},
		"a moment of no lag": {},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(10) {
				r, p := parkourHarness(t, seed, roughLink)
				r.run(2 * time.Second)
				p.Link = trouble
				r.run(2 * time.Second)
				p.Link = roughLink
				r.run(time.Second)
				r.wantAgreement(p)
			}
		})
	}
}

func TestInputIsNeverLateOnAPerfectLink(t *testing.T) {
	for _, hz := range []float64{15, 60} {
		for _, trip := range []time.Duration{0, ms, 5 * ms} {
			r := newHarness(t, flatSim(), rollback.ServerOptions{TickRate: hz})
			p := r.join(at(0, 0), rtt(trip))
			p.steer = randomInput(1)
			r.run(time.Minute)
			if p.wantCorrections(t, 0); p.Peer.Stats().LateInputs != 0 || p.hero.Position() == at(0, 0).Position {
				t.Errorf("%g Hz, %v: %+v, at %v", hz, trip, p.Peer.Stats(), p.hero.Position())
			}
			if lead := p.Client.Stats().Lead; lead > 20*ms+time.Duration(float64(time.Second)/hz)+trip {
				t.Errorf("%g Hz, %v: the lead has stayed at %v", hz, trip, lead)
			}
		}
	}
}

func TestEveryTickRateWorksAtEveryFrameRate(t *testing.T) {
	for _, hz := range []float64{1, 7.5, 30, 128, 1000} {
		for _, fps := range []time.Duration{0, 5, 20, 60, 500} {
			t.Run(fmt.Sprintf("%g Hz at %d fps", hz, fps), func(t *testing.T) {
				r := newHarness(t, flatSim(), rollback.ServerOptions{TickRate: hz})
				p := r.join(at(0, 0), netsim.Conditions{RTT: 80 * ms, Jitter: 5 * ms})
				if p.steer = randomInput(2); fps > 0 { // or else one frame a tick
					p.FrameTime = time.Second / fps
				}
				r.run(time.Duration(3+12/hz) * time.Second)
				if p.wantCorrections(t, 0); p.Peer.Stats().LateInputs != 0 || p.hero.Position() == at(0, 0).Position {
					t.Errorf("%+v, at %v", p.Peer.Stats(), p.hero.Position())
				}
			})
		}
	}
}

func TestAClientThatRunsOnceInASlowTickFindsItsLead(t *testing.T) {
	for _, hz := range []float64{1, 2, 3, 4, 5} {
		for _, trip := range []time.Duration{0, ms, 150 * ms} {
			r := newHarness(t, flatSim(), rollback.ServerOptions{TickRate: hz})
			p := r.join(at(0, 0), rtt(trip))
			p.steer = randomInput(1)
			r.run(30 * time.Second)
			if len(p.corrections) > 0 || p.Peer.Stats().LateInputs != 0 || p.hero.Position() == at(0, 0).Position {
				t.Errorf("%g Hz, %v: %+v, at %v", hz, trip, p.Client.Stats(), p.hero.Position())
			}
		}
	}
}

func TestGuessedInputsAreCountedAndSoonStop(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	p := r.join(at(0, 0), rtt(50*ms))
	p.steer = runEast
	r.run(2 * time.Second)
	p.Link.Loss = 1
	r.run(time.Second)
	if speed := p.hero.Velocity().Len(); speed != 0 {
		t.Errorf("a second into an outage the server still has the character running at %g", speed)
	}
	p.Link.Loss = 0
	r.run(time.Second)
	wantNear(t, "the count of late inputs", float64(p.Peer.Stats().LateInputs), 55, 5)
	if got, want := p.Client.Stats().LateInputs, p.Peer.Stats().LateInputs; got != want {
		t.Errorf("the client counts %d late inputs, and the server %d", got, want)
	}
}

func startAt(tick int64) *mover.Sim {
	sim := flatSim()
	if err := sim.Restore(&mover.Snapshot{Tick: tick, Time: mover.Time(tick) * (mover.Second / 60)}); err != nil {
		panic(err)
	}
	return sim
}

func TestThePathIsTheSameWhereTickNumbersWouldWrap(t *testing.T) {
	var want mgl64.Vec3
	for _, first := range []int64{0, 32_700, 65_500, 1<<32 - 100} {
		r := newHarness(t, startAt(first), rollback.ServerOptions{Countdown: time.Second})
		p := r.join(at(0, 0), rtt(100*ms))
		p.steer = randomInput(3)
		for r.sim.Tick() < first+300 {
			check(t, r.Step())
		}
		if p.wantCorrections(t, 0); first == 0 {
			want = p.hero.Position()
		}
		if got := p.hero.Position(); got != want || got.Len() < 200 {
			t.Errorf("from tick %d the path ends at %v, and from 0 at %v", first, got, want)
		}
	}
}

func TestACharacterStillMovesAfterALongRest(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	p := r.join(at(0, 0), rtt(100*ms))
	r.run(70_000 * time.Second / 60)
	p.steer = runEast
	r.run(time.Second)
	if p.wantCorrections(t, 0); p.hero.Position().X() < 300 {
		t.Errorf("the character is at %v", p.hero.Position())
	}
}

func TestACountdownLetsInputActFromTheFirstTick(t *testing.T) {
	offline := flatSim()
	alone, steer := must(offline.Join(cmc, at(0, 0))), randomInput(4)
	r := newHarness(t, flatSim(), rollback.ServerOptions{Countdown: 2 * time.Second})
	p := r.connect(must(r.sim.Join(cmc, at(0, 0))), roughLink, rollback.ClientOptions{ExactInputs: true})
	p.steer = randomInput(4)
	for tick := range int64(300) {
		steer(tick, alone)
		check(t, offline.Advance(mover.Second/60))
		if check(t, r.Step()); p.hero.Hash() != alone.Hash() {
			t.Fatalf("tick %d: the server has %v, and a Sim on its own %v", tick, p.hero.Position(), alone.Position())
		}
	}
}

func TestALateJoinerStartsFromThePresent(t *testing.T) {
	r := newHarness(t, startAt(99_940), rollback.ServerOptions{})
	r.run(time.Second)
	for session := range 2 {
		joined, p := r.Now(), r.join(at(0, float64(session)*500), rtt(100*ms))
		p.steer = runEast
		for p.Client.Player() == nil {
			check(t, r.Step())
		}
		if _, confirmed := p.Client.Confirmed(); p.Client.Tick()-confirmed > 6+8 {
			t.Errorf("session %d began by stepping from tick %d to %d", session, confirmed, p.Client.Tick())
		}
		r.run(joined + 500*ms - r.Now())
		if p.wantCorrections(t, 0); p.hero.Velocity().X() <= 0 {
			t.Errorf("session %d: half a second after joining, input has not acted on the server", session)
		}
		r.Leave(p.Player)
		p.hero.Leave()
		r.run(2 * time.Second)
	}
}

func TestChangingTheInputDelayLosesAndRepeatsNothing(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	p := r.join(at(0, 0), rtt(100*ms))
	var ticks []int64
	p.steer = func(tick int64, c *mover.Component) { ticks = append(ticks, tick); c.Move(east) }
	r.run(time.Second)
	for _, delay := range []int64{2, 5, 1} {
		p.Client.SetInputDelay(time.Duration(delay) * time.Second / 60)
		p.Client.Player().Tap(mover.Jump)
		r.run(1500 * ms)
		wantNear(t, "the delay in ticks", float64(ticks[len(ticks)-1]+1-p.Client.Tick()), float64(delay), 0)
	}
	for i, tick := range ticks {
		if tick != ticks[0]+int64(i) {
			t.Fatalf("input number %d was for tick %d, after starting at %d", i, tick, ticks[0])
		}
	}
	delivered, cancelled := p.count(mover.EventJumped)
	if p.wantCorrections(t, 0); r.count(mover.EventJumped) != 3 || delivered != 3 || cancelled != 0 {
		t.Errorf("three taps made %d jumps on the server, and %d on the client", r.count(mover.EventJumped), delivered)
	}
}

func TestAClientThatHitchesCatchesUp(t *testing.T) {
	r, p := parkourHarness(t, 1, rtt(100*ms))
	r.run(2 * time.Second)
	frame := p.FrameTime
	p.FrameTime = 5 * time.Second
	r.run(5 * time.Second)
	p.FrameTime = frame
	r.run(time.Second)
	r.wantAgreement(p)
}

func TestAServerThatStallsDropsTheTimeAndClientsFollow(t *testing.T) {
	sim := flatSim()
	w := newLoopback(sim, rollback.ServerOptions{}, rollback.ClientOptions{})
	w.run(t, time.Second)
	before := sim.Tick()
	w.now += 3 * time.Second
	w.run(t, time.Second/60)
	wantNear(t, "the ticks that one update stepped", float64(sim.Tick()-before), 16, 1)
	w.run(t, time.Second)
	corrections, late := w.client.Stats().Corrections, w.peer.Stats().LateInputs
	w.client.Player().Move(east)
	w.run(t, time.Second)
	if w.client.Stats().Corrections != corrections || w.peer.Stats().LateInputs != late || w.hero.Velocity().X() < 500 {
		t.Errorf("a second after the stall: %+v, and the server has a velocity of %v", w.client.Stats(), w.hero.Velocity())
	}
}

func TestClocksThatRunAtDifferentSpeedsStayInStep(t *testing.T) {
	for _, speed := range []float64{0.995, 1.005} {
		w := newLoopback(flatSim(), rollback.ServerOptions{}, rollback.ClientOptions{})
		w.clientClock = func(now time.Duration) time.Duration { return time.Duration(float64(now)*speed) - math.MaxInt64/2 }
		w.run(t, time.Minute)
		if stats := w.client.Stats(); stats.LateInputs != 0 || stats.Lead > 80*ms {
			t.Errorf("at %g times the server's speed: %+v", speed, stats)
		}
	}
}
