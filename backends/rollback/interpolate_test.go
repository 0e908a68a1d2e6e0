package rollback_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
)

func TestNoFrameIsDrawnBetweenTheEndsOfATeleport(t *testing.T) {
	for _, distance := range []float64{5000, 50} {
		for _, way := range []struct {
			predicted int
			scheduled bool
		}{{0, false}, {0, true}, {1, false}} {
			r := newHarness(t, flatSim(), rollback.ServerOptions{Predicted: way.predicted})
			owner, observer := r.join(at(0, 0), rtt(100*ms)), r.join(at(0, 900), rtt(100*ms))
			r.run(time.Second)
			var last [2]float64
			see := func(who int, x float64) {
				if last[who] = x; min(math.Abs(x), math.Abs(x-distance)) > 0.06 {
					t.Fatalf("%+v: client %d drew a teleport of %g at x = %g", way, who, distance, x)
				}
			}
			owner.FrameTime, owner.AfterFrame = fastDraw, func() { see(0, owner.Client.Pose().Position.X()) }
			observer.FrameTime, observer.AfterFrame = fastDraw, func() { see(1, observer.Client.Others()[0].Pose.Position.X()) }
			teleport := func() { owner.hero.Teleport(mgl64.Vec3{distance, 0, standing}) }
			if way.scheduled {
				check(t, r.Server.Schedule(r.Server.Horizon(), teleport))
			} else {
				teleport()
			}
			r.run(time.Second)
			wantNear(t, "the last frames' x", min(last[0], last[1]), distance, 0.06)
		}
	}
}

func TestAScheduledRespawnIsACutWhateverCameBeforeIt(t *testing.T) {
	r, p := settled(t, 100*ms)
	npc, leaver := must(r.sim.Join(cmc, at(0, 900))), must(r.sim.Join(cmc, at(0, -900)))
	r.run(time.Second)
	check(t, r.Server.Schedule(r.sim.Tick()+60, func() {
		check(t, npc.Respawn(at(300, 900)))
		check(t, leaver.Respawn(at(300, -900)))
	}))
	npc.Teleport(npc.Position())
	leaver.Leave()
	p.FrameTime, p.AfterFrame = fastDraw, func() {
		if x := p.Client.Others()[0].Pose.Position.X(); x != 0 && x != 300 {
			t.Fatalf("the respawn was drawn at x = %g", x)
		}
	}
	if r.run(2 * time.Second); npc.Position().X() != 300 || r.sim.Character(leaver.ID()) != nil {
		t.Errorf("one is at %v, and the one that left is %v", npc.Position(), r.sim.Character(leaver.ID()))
	}
}

func TestASteadyRunIsDrawnSteadilyOnAFastDisplay(t *testing.T) {
	for _, hz := range []float64{30, 60} {
		for phase := range time.Duration(20) {
			r := seededHarness(t, flatSim(), rollback.ServerOptions{TickRate: hz}, uint64(phase))
			r.run(phase * 1700 * time.Microsecond)
			link := netsim.Conditions{RTT: 100 * ms, Jitter: phase % 2 * 10 * ms}
			owner, observer := r.join(at(0, 0), link), r.join(at(0, 900), link)
			owner.steer, owner.FrameTime, observer.FrameTime = runEast, fastDraw, fastDraw
			r.run(3 * time.Second)
			own, seen := owner.Client.Pose().Position.X(), observer.Client.Others()[0].Pose.Position.X()
			owner.AfterFrame = func() {
				x := owner.Client.Pose().Position.X()
				wantNear(t, "a frame's advance", x-own, 4.17, 0.05)
				own = x
			}
			observer.AfterFrame = func() {
				x := observer.Client.Others()[0].Pose.Position.X()
				wantNear(t, "a frame's advance for an observer", x-seen, 4.17, 0.05)
				seen = x
			}
			if r.run(time.Second); phase < 2 {
				r.run(20 * time.Second) // the lead shrinks in this time, once the link has proved clean
			}
		}
	}
}

func TestACorrectionIsSmoothedAndSoonGone(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	p := r.join(at(0, 0), rtt(200*ms))
	p.FrameTime = fastDraw
	r.run(time.Second)
	drawn, simulated := p.Client.Pose(), p.Client.Player().Position()
	var drawnJump, simulatedJump, turn float64
	p.AfterFrame = func() {
		pose, position := p.Client.Pose(), p.Client.Player().Position()
		drawnJump, simulatedJump = max(drawnJump, pose.Position.Sub(drawn.Position).Len()), max(simulatedJump, position.Sub(simulated).Len())
		turn = max(turn, mgl64.RadToDeg(2*math.Acos(min(math.Abs(pose.Rotation.Dot(drawn.Rotation)), 1))))
		drawn, simulated = pose, position
	}
	p.hero.Launch(mgl64.Vec3{400, 0, 200})
	p.hero.Face(90)
	r.run(2 * time.Second)
	if simulatedJump < 100 || drawnJump > 16 || turn > 10 {
		t.Errorf("the state jumped by %.1f cm, and the drawing by %.1f cm and %.1f°", simulatedJump, drawnJump, turn)
	}
	wantNear(t, "the last drawn x", drawn.Position.X(), p.hero.Position().X(), 1e-9)
}

func TestFeetStayOnTheFloorThroughReplayedCrouches(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	p := r.join(at(0, 0), rtt(100*ms))
	p.steer = func(tick int64, c *mover.Component) { c.Hold(mover.Crouch, tick/10%2 == 0) }
	r.run(time.Second)
	feet := p.Client.Pose().Feet.Z()
	p.Link.Loss, p.FrameTime = 0.8, fastDraw
	p.AfterFrame = func() { wantNear(t, "the drawn feet", p.Client.Pose().Feet.Z(), feet, 0.01) }
	if r.run(10 * time.Second); len(p.corrections) == 0 {
		t.Error("no crouch was corrected")
	}
}

func TestOthersAreDrawnToAMillimetreWithWhatAnimationNeeds(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	p := r.join(at(0, 0), rtt(100*ms))
	npc := must(r.sim.Join(cmc, mover.Spawn{Position: mgl64.Vec3{123.456, 789.012, standing}, Yaw: 123.45}))
	tipped := must(r.sim.Join(cmc, mover.Spawn{Position: mgl64.Vec3{0, -900, 500}, Yaw: 30, Mode: "flying", Gravity: mgl64.Vec3{600, -500, 400}}))
	npc.Hold(mover.Crouch, true)
	r.run(time.Second)
	for i, c := range []*mover.Component{npc, tipped} {
		got, want := p.Client.Others()[i], c.Pose()
		if got.ID != c.ID() || got.Set != cmc || got.Mode != c.Mode() || got.Grounded != c.Grounded() || got.Crouched != c.State().Crouched() || got.Predicted {
			t.Errorf("got %+v", got)
		}
		wantNear(t, "the error of the feet", got.Pose.Feet.Sub(want.Feet).Len(), 0, 0.087)
		wantNear(t, "the error of the centre", got.Pose.Position.Sub(want.Position).Len(), 0, 0.12)
		wantNear(t, "the half height", got.Pose.HalfHeight, want.HalfHeight, 0.05)
		wantNear(t, "the error of the rotation, in degrees", mgl64.RadToDeg(2*math.Acos(min(math.Abs(got.Pose.Rotation.Dot(want.Rotation)), 1))), 0, 0.07)
	}
	npc.Move(mgl64.Vec3{0.6, 0.8, 0})
	npc.Look(-100, 25)
	r.run(time.Second)
	got := p.Client.Others()[0]
	if got.Input.Buttons != mover.Crouch || got.Input.Yaw != -100 || got.Input.Pitch != 25 || math.Abs(got.Input.Move.X-0.6) > 0.01 || got.Velocity.Sub(npc.Velocity()).Len() > 1 {
		t.Errorf("got %+v", got)
	}
}

func TestPredictedOthersAreDrawnAtThePlayersOwnMoment(t *testing.T) {
	for predicted, lag := range []float64{200, 0} {
		r := newHarness(t, flatSim(), rollback.ServerOptions{Predicted: predicted, Countdown: time.Second})
		a, b := r.join(at(0, 0), rtt(100*ms)), r.join(at(0, 200), rtt(100*ms))
		a.steer, b.steer = runEast, runEast
		r.run(4 * time.Second)
		other := a.Client.Others()[0]
		if wantNear(t, "how far behind a runner who is level is drawn", a.Client.Pose().Position.X()-other.Pose.Position.X(), lag, lag/5); other.Predicted != (predicted > 0) {
			t.Errorf("got %+v", other)
		}
		a.wantCorrections(t, 0)
	}
}

func TestRidersAreDrawnOnTheirPlatform(t *testing.T) {
	r := newHarness(t, flatSim(movingPlatform()), rollback.ServerOptions{})
	p := r.join(aboard(0), rtt(200*ms))
	r.join(aboard(80), rtt(50*ms))
	r.run(time.Second)
	p.FrameTime, p.AfterFrame = fastDraw, func() {
		deck, _ := p.Client.World().PoseAt(1, p.Client.DrawTime())
		wantNear(t, "the player's place on the deck", p.Client.Pose().Position.X()-deck.Position.X, 0, 0.01)
		wantNear(t, "the other's place on the deck", p.Client.Others()[0].Pose.Position.X()-deck.Position.X, 0, 0.06)
	}
	r.run(2 * time.Second)
	p.wantCorrections(t, 0)
}

func TestAClientStopsAtAnotherCharacterByItself(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	p := r.join(at(0, 0), rtt(200*ms))
	must(r.sim.Join(cmc, at(600, 0)))
	p.steer = runEast
	p.AfterFrame = func() {
		if x := p.Client.Pose().Position.X(); x > 600-2*34 {
			t.Fatalf("the player is drawn at x = %g, inside the other", x)
		}
	}
	r.run(3 * time.Second)
	wantNear(t, "where the player stops", p.Client.Pose().Position.X(), 600-2*34, 1)
}

func TestFollowingCloseBehindAnotherCausesNoCorrection(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{Countdown: time.Second})
	spawn := func(x float64) mover.Spawn { return mover.Spawn{Position: at(x, 0).Position, Velocity: east.Mul(600)} }
	p, leader := r.join(spawn(0), rtt(150*ms)), r.join(spawn(120), rtt(150*ms))
	p.steer, leader.steer = runEast, runEast
	r.run(5 * time.Second)
	p.wantCorrections(t, 0)
}

func TestTheServerKnowsWhereAClientSawTheOthers(t *testing.T) {
	seen, judged := map[int64]float64{}, 0
	var r *harness
	var shooter, target *player
	r = newHarness(t, flatSim(), rollback.ServerOptions{AfterTick: func(*mover.Frame) {
		if x, ok := seen[r.sim.Tick()]; ok {
			pose, known := r.Server.PoseAt(target.hero.ID(), shooter.Peer.ViewTick())
			wantNear(t, "the x at which a shot is judged", pose.Position.X(), x, 0.1)
			if judged++; !known || target.hero.Position().X()-x < 100 {
				t.Fatalf("the target was seen at %g and is at %v", x, target.hero.Position())
			}
		}
	}})
	shooter, target = r.join(at(0, 900), rtt(150*ms)), r.join(at(0, 0), rtt(30*ms))
	target.steer = runEast
	r.run(2 * time.Second)
	shooter.AfterFrame = func() {
		if _, ok := seen[shooter.Client.Tick()]; !ok {
			seen[shooter.Client.Tick()] = shooter.Client.Others()[0].Pose.Position.X()
		}
	}
	if r.run(2 * time.Second); judged < 100 {
		t.Errorf("%d shots were judged", judged)
	}
	now := float64(r.sim.Tick())
	for tick, want := range map[float64]bool{now: true, now - 60: true, now - 61: false, now + 0.5: false, -1: false, math.NaN(): false} {
		if _, known := r.Server.PoseAt(target.hero.ID(), rollback.AtTick(tick)); known != want {
			t.Errorf("at tick %g, tick %g is known: %v", now, tick, known)
		}
	}
}
