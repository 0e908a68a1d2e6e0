package rollback_test

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func wall(x float64) *world.Piece {
	return new(movertest.Box(geom.V(x, -5000, 0), geom.V(x+50, 5000, 500)))
}

func lift() world.Piece {
	p := movertest.Box(geom.V(-3000, -3000, 80), geom.V(3000, 3000, 100))
	p.Motion.Posed = true
	return p
}

func TestAWallThatComesAndGoesIsCorrectedFor(t *testing.T) {
	r, p := settled(t, 200*ms)
	p.steer = runEast
	r.run(time.Second)
	x := p.hero.Position().X() + 60 // the client is past this already
	id := r.sim.Edit(world.Edit{Add: wall(x)})
	r.run(time.Second)
	wantNear(t, "where the client is stopped", p.Client.Player().Position().X(), x-34, 1)
	r.sim.Edit(world.Edit{Body: id, Remove: true})
	r.run(time.Second)
	if r.wantAgreement(p); p.hero.Position().X() < x+1000 {
		t.Errorf("the character is still at %v", p.hero.Position())
	}
}

func TestScheduledPosesCarryARiderWithNoCorrection(t *testing.T) {
	var r *harness
	var pose geom.Pose
	r = newHarness(t, flatSim(lift()), rollback.ServerOptions{BeforeTick: func() {
		tick := r.sim.Tick() + 45
		pose = geom.Pose{Position: geom.V(float64(tick-45), 0, 2*float64(tick-45))}
		check(t, r.Server.Schedule(tick, func() { r.sim.Edit(world.Edit{Body: 1, Pose: &pose}) }))
	}})
	p := r.join(aboard(0), netsim.Conditions{RTT: 100 * ms, Jitter: 10 * ms, Loss: 0.05})
	r.run(10 * time.Second)
	if p.wantCorrections(t, 0); p.hero.Position().Z() < 1200 {
		t.Errorf("the rider is at %v", p.hero.Position())
	}
}

func TestPosesThatAreNotScheduledStillEndInAgreement(t *testing.T) {
	r := newHarness(t, flatSim(lift()), rollback.ServerOptions{})
	p := r.join(aboard(0), roughLink)
	p.steer = randomInput(9)
	for tick := range 180 {
		r.sim.Edit(world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(0, 0, float64(tick))}})
		check(t, r.Step())
	}
	r.run(time.Second)
	r.wantAgreement(p)
}

func hills(n int) *world.Piece {
	corner := func(i, j int) geom.Vec3 {
		return geom.V(float64(i-n/2)*50, float64(j-n/2)*50, 40+30*math.Sin(float64(i)/3)*math.Cos(float64(j)/3))
	}
	var triangles []geom.Triangle
	for i := range n * n {
		x, y := i/n, i%n
		triangles = append(triangles, geom.Triangle{corner(x, y), corner(x+1, y), corner(x+1, y+1)}, geom.Triangle{corner(x, y), corner(x+1, y+1), corner(x, y+1)})
	}
	return &world.Piece{Mesh: must(world.NewMesh(triangles, nil))}
}

func TestALateJoinerGetsEveryEditThatItMissed(t *testing.T) {
	r := newHarness(t, flatSim(*wall(300), lift()), rollback.ServerOptions{})
	r.sim.Edit(world.Edit{Body: 1, Remove: true})
	r.sim.Edit(world.Edit{Body: 2, Pose: &geom.Pose{Position: geom.V(0, 0, -90)}})
	r.sim.Edit(world.Edit{Add: hills(100)}) // a third of a megabyte
	gone := r.sim.Edit(world.Edit{Add: wall(-300)})
	r.run(time.Second)
	r.sim.Edit(world.Edit{Body: gone, Remove: true})
	r.run(15 * time.Second) // by now the world has forgotten these edits
	check(t, r.Server.Schedule(r.sim.Tick()+600, func() { r.sim.Edit(world.Edit{Add: wall(2000)}) }))
	p := r.join(aboard(0), netsim.Conditions{RTT: 100 * ms, Jitter: 20 * ms, Loss: 0.1})
	p.steer = randomInput(10)
	r.run(12 * time.Second)
	r.wantAgreement(p)
	p.wantCorrections(t, 0)
	for id := world.BodyID(1); id <= gone+1; id++ {
		want, exists := r.sim.World().PoseAt(id, r.sim.Now())
		if got, has := p.Client.World().PoseAt(id, r.sim.Now()); has != exists || got != want {
			t.Errorf("piece %d: the client has %v, %v, and the server %v, %v", id, has, got, exists, want)
		}
	}
}

type noQueries struct{ world.Queries }

func TestWhatCannotBeSentIsReportedAndTheMatchGoesOn(t *testing.T) {
	r, p := settled(t, 50*ms)
	if err := r.Server.Schedule(1e6, func() { r.sim.Edit(world.Edit{Add: &world.Piece{Custom: noQueries{}}}) }); !errors.Is(err, world.ErrCustom) {
		t.Errorf("a piece with custom queries gave %v", err)
	}
	stranger := must(r.sim.Join(parkour, at(500, 0)))
	wantError(t, r.Step(), `add its set "parkour" to Sets`)
	stranger.Leave()
	r.wantAgreement(p)
	check(t, r.sim.Advance(mover.Second/60))
	wantError(t, r.Step(), "something else has stepped")
}
