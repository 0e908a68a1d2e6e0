package rollback_test

import (
	"fmt"
	"math"
	"os"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

var long = os.Getenv("FOOTWORK_LONG") != ""

func TestRidersOfAPlatformInSteadyMotionAreNeverCorrected(t *testing.T) {
	var sum geom.Vec3
	for name, poseAt := range map[string]func(seconds float64) geom.Pose{
		"a product": func(s float64) geom.Pose { return geom.Pose{Position: geom.V(31.7*s, 0, 123.4*s)} },
		"a sum":     func(float64) geom.Pose { sum = sum.Add(geom.V(0.1, 0.7, 100.0/60)); return geom.Pose{Position: sum} },
		"a turn": func(s float64) geom.Pose {
			return geom.Pose{Position: geom.V(0, 0, 50*s), Rotation: geom.AxisAngle(geom.V(0, 0, 1), 33*s)}
		},
	} {
		var r *harness
		var asked geom.Pose
		r = newHarness(t, flatSim(lift()), rollback.ServerOptions{BeforeTick: func() {
			asked = poseAt(r.sim.Now().Seconds())
			r.sim.Edit(world.Edit{Body: 1, Pose: &asked})
		}})
		p := r.join(aboard(200), roughLink)
		p.steer = func(tick int64, c *mover.Component) { c.Hold(mover.Jump, tick%100 == 0) }
		r.run(30 * time.Second)
		pose, _ := r.sim.World().PoseAt(1, r.sim.Now())
		if len(p.corrections) > 0 || p.hero.Position().Z() < 1500 || pose.Position.Distance(asked.Position) > 0.002 {
			t.Errorf("%s: %d corrections, with the rider at %v and the lift at %v", name, len(p.corrections), p.hero.Position(), pose.Position)
		}
	}
}

func TestSchedulingAPoseOnEveryTickMovesThePlatformEvenly(t *testing.T) {
	for _, counted := range []bool{false, true} {
		var r *harness
		var z float64
		r = newHarness(t, flatSim(lift()), rollback.ServerOptions{BeforeTick: func() {
			n := r.sim.Tick()
			if !counted {
				n = r.Server.Horizon() - 18
			}
			check(t, r.Server.Schedule(r.Server.Horizon(), func() { r.sim.Edit(world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(0, 0, 1.7*float64(n))}}) }))
			pose, _ := r.sim.World().PoseAt(1, r.sim.Now())
			if r.sim.Tick() > 30 {
				wantNear(t, "a tick's rise", pose.Position.Z-z, 1.7, 1e-6)
			}
			z = pose.Position.Z
		}})
		p := r.join(aboard(0), roughLink)
		for _, trip := range []time.Duration{150 * ms, 170 * ms, 120 * ms} {
			p.Link.RTT = trip
			r.run(3 * time.Second)
		}
		r.join(aboard(300), rtt(400*ms))
		r.run(3 * time.Second)
		p.wantCorrections(t, 0)
	}
}

func TestAScheduledRunOfPosesIsPredictedToItsEnd(t *testing.T) {
	r := newHarness(t, flatSim(lift()), rollback.ServerOptions{})
	p := r.join(aboard(0), roughLink)
	r.run(time.Second)
	for i := int64(300); i >= 0; i-- {
		pose := geom.Pose{Position: geom.V(0, 0, 200-200*geom.Cos(float64(i)))}
		check(t, r.Server.Schedule(r.sim.Tick()+60+i, func() { r.sim.Edit(world.Edit{Body: 1, Pose: &pose}) }))
	}
	r.run(7 * time.Second)
	p.wantCorrections(t, 0)
	wantNear(t, "the rider's height", p.hero.Position().Z(), 200+standing, 0.01)
}

func TestAThousandPosedPlatformsNeverHoldUpAClient(t *testing.T) {
	for _, view := range []float64{5000, 0} {
		place := func(i int, seconds float64) geom.Pose {
			x := 500.0
			if i >= 20 {
				x = 100_000
			}
			return geom.Pose{Position: geom.V(x+float64(i/20)*300, float64(i%20)*200, 300+100*geom.Sin(90*seconds+float64(i)))}
		}
		pieces := make([]world.Piece, 1000)
		for i := range pieces {
			pieces[i] = movertest.Box(geom.V(0, 0, 0), geom.V(100, 100, 20))
			pieces[i].Motion.Posed = true
		}
		var r *harness
		r = newHarness(t, flatSim(pieces...), rollback.ServerOptions{ViewDistance: view, BeforeTick: func() {
			for i := range pieces {
				r.sim.Edit(world.Edit{Body: world.BodyID(i + 1), Pose: new(place(i, r.sim.Now().Seconds()))})
			}
		}})
		p := r.join(at(-500, 0), roughLink)
		p.steer = func(tick int64, c *mover.Component) { c.Hold(mover.Jump, tick%70 == 0) }
		r.run(2 * time.Second)
		var oldest int64
		p.AfterFrame = func() {
			_, tick := p.Client.Confirmed()
			oldest = max(oldest, r.sim.Tick()-tick)
		}
		span, before := time.Second, p.Client.Stats().BytesReceived
		if long {
			span = time.Minute
		}
		r.run(span)
		t.Logf("with a view of %g: up to %d ticks old, at %.1f kB/s", view, oldest, float64(p.Client.Stats().BytesReceived-before)/span.Seconds()/1000)
		near, _ := p.Client.BodyPose(7)
		far, _ := p.Client.BodyPose(1000)
		wantNear(t, "the error of a platform in view", near.Position.Distance(place(6, p.Client.DrawTime().Seconds()).Position), 0, 30)
		if p.wantCorrections(t, 0); oldest >= 30 || far.Position.X < 100_000 {
			t.Errorf("the confirmed state was %d ticks old, and a far platform is at %v", oldest, far.Position)
		}
	}
}

func TestAPlatformThatComesIntoViewIsWhereItShouldBe(t *testing.T) {
	piece := movertest.Box(geom.V(0, 0, 0), geom.V(100, 100, 20))
	piece.Motion.Posed = true
	var r *harness
	x := func(at mover.Time) float64 { return min(1000*at.Seconds()-8000, 6000) }
	r = newHarness(t, flatSim(piece), rollback.ServerOptions{ViewDistance: 2000, BeforeTick: func() {
		r.sim.Edit(world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(x(r.sim.Now()+mover.Second/60), 500, 0)}})
	}})
	p := r.join(at(0, 0), roughLink)
	r.run(time.Second)
	p.AfterFrame = func() {
		if pose, _ := p.Client.World().PoseAt(1, p.Client.DrawTime()); math.Abs(x(p.Client.DrawTime())) < 1800 {
			wantNear(t, "the platform's x", pose.Position.X, x(p.Client.DrawTime()), 0.01)
		}
	}
	r.run(17 * time.Second)
	pose, _ := p.Client.BodyPose(1)
	wantNear(t, "where it has stopped, out of view", pose.Position.X, 6000, 0.01)
}

// watchAge returns the greatest age, in ticks, of a client's confirmed state from now on.
func (r *harness) watchAge(p *player) *int64 {
	oldest := new(int64)
	p.AfterFrame = func() {
		_, tick := p.Client.Confirmed()
		*oldest = max(*oldest, r.sim.Tick()-tick)
	}
	return oldest
}

func TestALargeMeshFreezesNobody(t *testing.T) {
	side, ahead := 158, 4*time.Second // 50,000 triangles
	if long {
		side, ahead = 708, 30*time.Second // a million
	}
	mesh := hills(side)
	mesh.Pose.Position.Z = -30
	for _, scheduled := range []bool{true, false} {
		t.Run(fmt.Sprint("scheduled: ", scheduled), func(t *testing.T) {
			r := newHarness(t, flatSim(), rollback.ServerOptions{})
			p := r.join(at(0, 0), roughLink)
			p.steer = randomInput(1)
			r.run(2 * time.Second)
			oldest := r.watchAge(p)
			var id, gone world.BodyID
			add := func() { id, gone = r.sim.Edit(world.Edit{Add: mesh}), r.sim.Edit(world.Edit{Add: mesh}) }
			if scheduled {
				check(t, r.Server.Schedule(r.sim.Tick()+int64(ahead.Seconds()*60), add))
				check(t, r.Server.Schedule(r.sim.Tick()+int64(ahead.Seconds()*60)+30, func() { r.sim.Edit(world.Edit{Body: gone, Remove: true}) }))
			} else {
				add()
				r.sim.Edit(world.Edit{Body: gone, Remove: true})
			}
			small := r.sim.Edit(world.Edit{Add: wall(50_000)})
			has := func(id world.BodyID) bool { _, there := p.Client.BodyPose(id); return there }
			if r.run(400 * ms); !has(small) {
				t.Error("a small edit waits behind the mesh")
			}
			r.run(ahead + time.Second)
			t.Logf("up to %d ticks old, after %.1f MB", *oldest, float64(p.Client.Stats().BytesReceived)/1e6)
			if *oldest >= 30 || !has(id) || has(gone) || scheduled && len(p.corrections) > 0 {
				t.Errorf("the confirmed state was %d ticks old; has the mesh: %v, and the removed one: %v; %d corrections", *oldest, has(id), has(gone), len(p.corrections))
			}
			r.wantAgreement(p)
		})
	}
}

func TestJoiningAfterTenThousandCopiesOfABoxIsQuick(t *testing.T) {
	copies := 10_000
	if testing.Short() {
		copies = 1000
	}
	r := newHarness(t, flatSim(), rollback.ServerOptions{})
	box := world.BoxMesh(geom.Box{Max: geom.V(50, 50, 50)})
	var last world.BodyID
	for i := range copies {
		last = r.sim.Edit(world.Edit{Add: &world.Piece{Mesh: box, Pose: geom.Pose{Position: geom.V(float64(i%100)*173.3+100, float64(i/100)*151.7, 0)}}})
	}
	r.run(100 * ms)
	start, p := r.Now(), r.join(at(0, 0), netsim.Conditions{RTT: 150 * ms, Loss: 0.05})
	for p.Client.Player() == nil {
		check(t, r.Step())
	}
	took := r.Now() - start
	if _, there := p.Client.BodyPose(last); !there || took > 1500*ms {
		t.Errorf("it took %v, and has the last box: %v", took, there)
	}
	t.Log(took)
}
