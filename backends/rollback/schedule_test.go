package rollback_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
)

func TestAScheduledKnockBackEndsWithARespawnOrWhenCancelled(t *testing.T) {
	for name, c := range map[string]struct {
		play        func(r *harness, hero *mover.Component, knock func())
		knocks      int
		corrections int
	}{
		"cancelled":    {func(r *harness, hero *mover.Component, knock func()) { knock(); r.Server.Cancel(hero) }, 0, 0},
		"then respawn": {func(_ *harness, hero *mover.Component, knock func()) { knock(); check(t, hero.Respawn(at(0, 0))) }, 0, 1},
		"after one":    {func(_ *harness, hero *mover.Component, knock func()) { check(t, hero.Respawn(at(0, 0))); knock() }, 1, 1},
		"then a scheduled respawn": {func(r *harness, hero *mover.Component, knock func()) {
			knock()
			check(t, r.Server.Schedule(r.Server.Horizon(), func() { check(t, hero.Respawn(at(0, 0))) }))
		}, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r, p := settled(t, 100*ms)
			c.play(r, p.hero, func() {
				check(t, r.Server.Schedule(r.sim.Tick()+60, func() { p.hero.Launch(mgl64.Vec3{400, 0, 300}) }))
			})
			r.run(3 * time.Second)
			if p.wantCorrections(t, c.corrections); (p.hero.Position().X() > 100) != (c.knocks > 0) {
				t.Errorf("the character is at %v", p.hero.Position())
			}
		})
	}
}

func TestScheduledRespawnsAndSwapsToASetAddedInMidMatchArePredicted(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	p, lacking := r.join(at(0, 0), roughLink), r.join(at(0, 90_000), rtt(50*ms))
	p.steer = randomInput(2)
	r.run(2 * time.Second)
	check(t, p.Client.AddSet(parkour))
	check(t, r.Server.AddSet(parkour))
	check(t, r.Advance(200*ms))
	wantError(t, lacking.Err, `added the set "parkour"`)
	r.Leave(lacking.Player)
	for i, set := range []*mover.Set{parkour, cmc, parkour} {
		check(t, r.Server.Schedule(r.Server.Horizon(), func() { p.hero.SwapSet(set) }))
		r.run(time.Second)
		check(t, r.Server.Schedule(r.Server.Horizon(), func() { check(t, p.hero.Respawn(at(float64(i+1)*9000, 0))) }))
		if r.run(time.Second); p.Client.Player().Set() != set || p.hero.Position().X() < float64(i+1)*9000-1000 {
			t.Fatalf("the client has %s, at %v", p.Client.Player().Set().Name(), p.hero.Position())
		}
	}
	p.wantCorrections(t, 0)
	late := r.connect(nil, rtt(50*ms), rollback.ClientOptions{Sets: []*mover.Set{parkour, cmc}})
	if r.run(time.Second); late.Client.Others()[0].Set != parkour {
		t.Errorf("a late joiner sees %+v", late.Client.Others())
	}
}
