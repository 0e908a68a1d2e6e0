package rollback_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// everyTick has the server send a snapshot after each tick.
var everyTick = rollback.ServerOptions{SnapshotRate: 60}

func movingPlatform() world.Piece {
	p := movertest.Box(geom.V(-300, -300, 80), geom.V(300, 300, 100))
	p.Motion = world.Motion{Path: []geom.Vec3{{X: 20_000}}, Speed: 200}
	return p
}

func aboard(y float64) mover.Spawn { return mover.Spawn{Position: mgl64.Vec3{0, y, 100 + standing}} }

func TestReplaysDoNotCarryARiderTwice(t *testing.T) {
	r := newHarness(t, flatSim(movingPlatform()), everyTick)
	p := r.join(aboard(0), rtt(100*ms))
	r.run(time.Second)
	server, client, tick := p.hero.Position().X(), p.Client.Player().Position().X(), p.Client.Tick()
	for range 300 {
		p.Client.ForceReplay()
		check(t, r.Step())
	}
	wantNear(t, "the ride on the server", p.hero.Position().X()-server, 1000, 0.1)
	wantNear(t, "the ride on the client, over 300 ticks", (p.Client.Player().Position().X()-client)*300/float64(p.Client.Tick()-tick), 1000, 0.1)
	if p.wantCorrections(t, 0); p.Client.Stats().Replayed < 6*300 {
		t.Errorf("only %d ticks were replayed", p.Client.Stats().Replayed)
	}
}

func TestAStateThatArrivesBeforeItsTickIsStillCompared(t *testing.T) {
	for _, behind := range []int64{0, 2} {
		r := newHarness(t, flatSim(), everyTick)
		p := r.join(at(0, 0), rtt(0))
		r.run(30 * time.Second) // until the lead is steady
		p.Client.SetInputDelay(time.Duration(p.Client.Tick()-p.Client.NewestTick()+behind) * time.Second / 60)
		r.run(2 * time.Second)
		check(t, r.Step())
		wantNear(t, "the ticks by which the client is behind", float64(p.Client.NewestTick()-p.Client.Tick()), float64(behind), 0)
		p.hero.Teleport(mgl64.Vec3{500, 0, standing})
		for moved := r.sim.Tick() + 1; r.sim.Tick() < moved+30; {
			check(t, r.Step())
			want := 0.0
			if p.Client.Tick() >= moved {
				want = 500
			}
			wantNear(t, "the client's x", p.Client.Player().Position().X(), want, 0)
		}
		p.wantCorrections(t, 1)
	}
}

func TestNoRollbackIsLostAtThePredictionLimit(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{SnapshotRate: 60, Predicted: 1})
	p := r.connect(must(r.sim.Join(cmc, at(0, 0))), rtt(0), rollback.ClientOptions{MaxPrediction: 8 * time.Second / 60})
	remote := must(r.sim.Join(cmc, at(0, 5000)))
	r.run(20 * time.Second)
	p.AfterFrame = func() {
		_, tick := p.Client.Confirmed()
		for _, c := range p.Client.ConfirmedCharacters() {
			if cmc.Hash(&c.State) != r.hashes[stateKey{tick, c.ID}] {
				t.Fatalf("character %d differs on the confirmed tick %d", c.ID, tick)
			}
		}
		if p.Client.Tick() > tick+8 {
			t.Fatalf("the client has run to tick %d from %d", p.Client.Tick(), tick)
		}
	}
	steer := randomInput(5)
	for i := range int64(12) { // the first half come in time to be rolled back to, and the rest much later
		p.Link.RTT = time.Duration(400+200*(i/6)) * ms
		steer(i, remote)
		check(t, r.Step())
	}
	if _, tick := p.Client.Confirmed(); p.Client.Tick() != tick+8 {
		t.Fatalf("the client is at tick %d, and has not reached its limit from %d", p.Client.Tick(), tick)
	}
	r.run(300 * ms)
	p.Link.RTT = 0
	r.run(2 * time.Second)
	tick, predicted := p.Client.Tick(), p.Client.Predicted(remote.ID()).Hash()
	if r.wantAgreement(p); predicted != r.hashes[stateKey{tick, remote.ID()}] {
		t.Error("the other character is still mispredicted")
	}
}

func TestOnlyARealDifferenceRaisesAnAlarmAndItNamesTickAndField(t *testing.T) {
	nudged := loadYAML("{version: 1, extends: cmc, vars: {drift: {start: 0}}}")
	r := newHarness(t, flatSim(), rollback.ServerOptions{SnapshotRate: 60, Sets: []*mover.Set{nudged}})
	p := r.join(at(0, 0), rtt(300*ms))
	p.steer = randomInput(6)
	r.run(time.Minute)
	p.wantCorrections(t, 0)

	p.steer = func(_ int64, c *mover.Component) { c.SetInput(mover.Input{}) }
	r.run(3 * time.Second)
	tick := r.sim.Tick() + 1
	p.hero.Teleport(p.hero.Position().Add(mgl64.Vec3{0.001, 0, 0}))
	r.run(time.Second)
	if p.wantCorrections(t, 1); p.corrections[0].Tick != tick || p.corrections[0].Field != "position.x" {
		t.Errorf("got %+v, want position.x after %d ticks", p.corrections[0], tick)
	}
	wantNear(t, "the distance", p.corrections[0].Distance, 0.001, 1e-6)
	check(t, p.hero.SetVar("drift", 1e-9))
	r.run(time.Second)
	if p.wantCorrections(t, 2); p.corrections[1].Field != "vars.drift" || p.corrections[1].Actual != "1e-09" {
		t.Errorf("got %+v, want vars.drift", p.corrections[1])
	}
}

func TestJumpsLandingsAndWallsCauseNoCorrection(t *testing.T) {
	r := newHarness(t, flatSim(movertest.Box(geom.V(1000, -5000, 0), geom.V(1100, 5000, 500))), rollback.ServerOptions{})
	p := r.join(at(0, 0), rtt(150*ms))
	p.steer = func(tick int64, c *mover.Component) {
		c.Move(east)
		c.Hold(mover.Jump, tick%90 == 0)
	}
	r.run(time.Minute)
	if p.wantCorrections(t, 0); r.count(mover.EventLanded) < 38 || r.count(mover.EventHit) == 0 {
		t.Errorf("only %d landings and %d hits", r.count(mover.EventLanded), r.count(mover.EventHit))
	}
}

var staminaSet = loadYAML(`
version: 1
extends: cmc
settings: {max_walk_speed: "300 + 4 * stamina"}
buttons: {dash: {}}
vars:
  stamina: {start: 100, min: 0, max: 100, per_second: "speed > 0 ? -20 : 0"}
modifiers:
  slowed: {duration: 1, multiply: {max_walk_speed: 0.5}}
actions:
  dash:
    when: "pressed.dash && stamina >= 60"
    cooldown: 30
    do:
      - set: {stamina: "stamina - 60"}
      - layer: {type: linear_velocity, velocity: [1500, 0, 0], duration: 0.2, mix: override_velocity}
  knockback:
    params: {push: [0, 0, 0]}
    do: [{launch: {velocity: push}}, {modifier: slowed}]
`)

func staminaHarness(t *testing.T) (*harness, *player) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{Sets: []*mover.Set{staminaSet}})
	return r, r.join(at(0, 0), rtt(200*ms))
}

func stamina(c *mover.Component) float64 {
	value, _ := c.Read("stamina")
	return value.(float64)
}

func TestATopSpeedThatFollowsStaminaIsPredicted(t *testing.T) {
	r, p := staminaHarness(t)
	p.steer = runEast
	r.run(8 * time.Second)
	p.wantCorrections(t, 0)
	wantNear(t, "the speed with no stamina", p.hero.Velocity().X(), 300, 0.01)
}

func TestOneCorrectionUndoesADashItsCostAndItsCooldown(t *testing.T) {
	r, p := staminaHarness(t)
	r.run(time.Second)
	hero, dash := p.Client.Player(), staminaSet.Button("dash")
	check(t, p.hero.SetVar("stamina", 50))
	hero.Tap(dash)
	r.run(80 * ms)
	if hero.Position().X() <= 0 || stamina(hero) > 40 {
		t.Fatal("the client did not predict the dash")
	}
	r.run(time.Second)
	if p.wantCorrections(t, 1); hero.Position().X() != 0 || stamina(hero) != 50 {
		t.Fatalf("after the correction: at %v with %g stamina", hero.Position(), stamina(hero))
	}
	check(t, r.Server.Schedule(r.Server.Horizon(), func() { check(t, p.hero.SetVar("stamina", 100)) }))
	r.run(time.Second)
	hero.Tap(dash)
	r.run(time.Second)
	if p.wantCorrections(t, 1); p.hero.Position().X() < 300 {
		t.Error("the dash that was undone is still cooling down")
	}
}

func TestCommandsScheduledAtTheHorizonCauseNoCorrection(t *testing.T) {
	for seed := range uint64(5) {
		r := seededHarness(t, flatSim(), rollback.ServerOptions{Sets: []*mover.Set{staminaSet}}, seed)
		p := r.join(at(0, 0), roughLink)
		p.steer = randomInput(seed)
		r.run(2 * time.Second)
		for range 10 {
			check(t, r.Server.Schedule(r.Server.Horizon(), func() {
				check(t, p.hero.Trigger("knockback", mover.Args{"push": mgl64.Vec3{0, 900, 300}}))
			}))
			r.run(1500 * ms)
		}
		if p.wantCorrections(t, 0); r.count(mover.EventLanded) < 10 {
			t.Errorf("only %d landings", r.count(mover.EventLanded))
		}
		if ahead := r.Server.Horizon() - r.sim.Tick(); ahead > 30 {
			t.Errorf("the horizon is %d ticks away", ahead)
		}
	}
}

func TestAScheduledCommandActsInItsTickAndNoOther(t *testing.T) {
	r, p := staminaHarness(t)
	check(t, r.Server.Schedule(50, func() { p.hero.Teleport(mgl64.Vec3{700, 0, standing}) }))
	r.run(2 * time.Second)
	if p.wantCorrections(t, 0); r.count(mover.EventTeleported) != 1 || r.events[0].Tick != 50 {
		t.Errorf("events: %+v", r.events)
	}
	if r.Server.Schedule(50, func() { t.Error("it was asked") }) == nil {
		t.Error("a tick in the past was scheduled")
	}
}

func TestAClientCannotCommandItsCharacter(t *testing.T) {
	r, p := staminaHarness(t)
	r.run(time.Second)
	p.Client.Player().Teleport(mgl64.Vec3{700, 0, standing})
	r.run(time.Second)
	if p.wantCorrections(t, 0); p.hero.Position().X() != 0 || p.Client.Player().Position().X() != 0 {
		t.Errorf("the server has %v and the client %v", p.hero.Position(), p.Client.Player().Position())
	}
}

func TestAbsurdInputsTravelExactlyAndGiveNoMoreThanTheSetAllows(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	p := r.connect(must(r.sim.Join(cmc, at(0, 0))), rtt(50*ms), rollback.ClientOptions{ExactInputs: true})
	for _, x := range []float64{1e6, math.NaN(), math.Inf(1), -1e300, 0.1 + 0.2} {
		sent := mover.Input{Move: geom.V(x, x, x), Yaw: x, Pitch: x, Buttons: math.MaxUint32 &^ mover.Jump, Mode: 255, Custom: [8]float64{7: x}}
		p.steer = func(_ int64, c *mover.Component) { c.SetInput(sent) }
		r.run(time.Second)
		got := p.hero.LastInput()
		if math.Float64bits(got.Move.Y) != math.Float64bits(x) || math.Float64bits(got.Custom[7]) != math.Float64bits(x) || got.Buttons != sent.Buttons || got.Mode != 255 {
			t.Errorf("sent %v, and the server stepped %v", sent, got)
		}
		if speed := p.hero.Velocity().Len(); !(speed <= 600.001) {
			t.Errorf("an input of %g gave a speed of %g", x, speed)
		}
	}
	p.wantCorrections(t, 0)
}

func TestSwappingASetAndRespawningReachTheClient(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{Sets: []*mover.Set{cmc, parkour}})
	p := r.connect(must(r.sim.Join(cmc, at(0, 0))), rtt(100*ms), rollback.ClientOptions{Sets: []*mover.Set{staminaSet, parkour, cmc}})
	p.steer = randomInput(7)
	r.run(time.Second)
	p.hero.SwapSet(parkour)
	r.run(time.Second)
	if p.wantCorrections(t, 1); p.Client.Player().Set() != parkour || p.corrections[0].Field != "set" {
		t.Fatalf("the client has %s after %+v", p.Client.Player().Set().Name(), p.corrections)
	}
	check(t, p.hero.Respawn(at(9000, 0)))
	r.run(time.Second)
	r.wantAgreement(p)
}

// remoteMode proposes in batches, as a plugin's mode does, and can be made to fail.
type remoteMode struct{ host *remoteHost }

type remoteHost struct{ failing func() bool }

func (m *remoteMode) Batcher() mover.Batcher { return m.host }
func (*remoteMode) Fallback() mover.ModeName { return mover.Falling }

func (*remoteMode) Propose(*mover.Tick) mover.Proposal { return mover.Proposal{} }

func (*remoteMode) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	t.SetVelocity(p.Velocity)
	t.Move(p.Velocity.Scale(t.DT()), &world.Hit{})
	return mover.Outcome{}
}

func (h *remoteHost) ProposeAll(requests []*mover.Request) {
	for _, r := range requests {
		if r.Proposal.Velocity = r.Tick.MoveInput().Scale(400); h.failing() {
			r.Fault = "the plugin has gone"
		}
	}
}

func TestBatchedModesArePredictedAndAFailureOnTheServerIsCorrected(t *testing.T) {
	withHost := func(failing func() bool) []*mover.Set {
		return []*mover.Set{must(defs.Loader{Extend: func(b *mover.Builder) error {
			b.Mode(mover.ModeSpec{Name: "remote", Mode: &remoteMode{&remoteHost{failing}}})
			return nil
		}}.LoadSet("cmc"))}
	}
	down := false
	r := newHarness(t, flatSim(), rollback.ServerOptions{Sets: withHost(func() bool { return down })})
	hero := must(r.sim.Join(r.set, mover.Spawn{Position: mgl64.Vec3{0, 0, 300}, Mode: "remote"}))
	p := r.connect(hero, rtt(100*ms), rollback.ClientOptions{Sets: withHost(func() bool { return false })})
	p.steer = randomInput(8)
	r.run(3 * time.Second)
	if p.wantCorrections(t, 0); hero.Velocity().Len() < 399 {
		t.Fatalf("the velocity is %v", hero.Velocity())
	}
	down = true
	r.run(time.Second)
	if faults, _ := p.count(mover.EventFault); faults != 1 || p.Client.Player().Mode() == "remote" {
		t.Errorf("the client heard of %d faults, and is %s", faults, p.Client.Player().Mode())
	}
	r.wantAgreement(p)
}
