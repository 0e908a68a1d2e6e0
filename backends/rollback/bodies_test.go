package rollback_test

import (
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/bodytest"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

var limp, driven = loadYAML(bodytest.SetText(false)), loadYAML(bodytest.SetText(true))

func bodyHarness(t testing.TB, options rollback.ServerOptions, pieces ...world.Piece) *harness {
	options.Sets = append(options.Sets, limp)
	return newHarness(t, flatSim(pieces...), options)
}

func (r *harness) placeOf(id world.BodyID) geom.Vec3 {
	m, _ := r.sim.Bodies().Motion(id)
	return m.Position
}

func drawnAt(p *player, id world.BodyID) geom.Vec3 {
	pose, _ := p.Client.BodyPose(id)
	return pose.Position
}

// yard is a door, which is piece 1, and crates, stacks and balls, too far apart for a client to predict them all.
func yard() []world.Piece {
	pieces := []world.Piece{bodytest.Door(400, 0)}
	for i := range 12 {
		x, y := float64(i%4*700-1000), float64(i/4*900-600)
		for under := range 1 + i%3 {
			pieces = append(pieces, bodytest.Crate(x, y, under))
		}
		if i%4 == 0 {
			pieces = append(pieces, bodytest.Ball(geom.V(x+200, y+200, 30), geom.Vec3{}))
		}
	}
	return pieces
}

// pushEverything runs at the door and at the crates by turns, as they are drawn.
func pushEverything(p *player, bodies int, collapses bool) func(int64, *mover.Component) {
	random, target := rand.New(rand.NewPCG(1, 2)), world.BodyID(1)
	return func(tick int64, c *mover.Component) {
		if tick%240 == 0 {
			if target = world.BodyID(1 + random.IntN(bodies)); tick%960 == 0 {
				target = 1
			}
		}
		c.Move(drawnAt(p, target).Sub(c.State().Position()).Flatten(geom.Vec3{Z: 1}).Unit().MGL())
		c.Hold(mover.Jump, tick%173 == 0)
		c.Hold(mover.Walk, collapses && tick%300 > 200)
	}
}

func TestALonePlayerWhoPushesCratesAndOpensADoorIsNeverCorrected(t *testing.T) {
	for _, c := range []struct {
		name      string
		set       *mover.Set
		collapses bool
	}{{"kinematic", limp, false}, {"physics_driven", driven, false}, {"ragdoll", limp, true}, {"physics_driven_ragdoll", driven, true}} {
		t.Run(c.name, func(t *testing.T) {
			pieces := yard()
			r := bodyHarness(t, rollback.ServerOptions{Sets: []*mover.Set{c.set}, Countdown: 2 * time.Second}, pieces...)
			p := r.join(at(0, 0), poorLink)
			p.steer = pushEverything(p, len(pieces), c.collapses)
			type moment struct {
				tick int64
				body world.BodyID
			}
			guesses, own := map[moment]geom.Pose{}, map[int64]uint64{}
			r.run(2 * time.Second)
			swing, limbs, fewest := 0.0, 0, len(pieces)
			for range 60 * 60 {
				check(t, r.Step())
				own[p.Client.Tick()] = p.Client.Player().Hash()
				predicted := 0
				for id := world.BodyID(1); int(id) <= len(pieces); id++ {
					if w, tick := p.Client.World(), p.Client.Tick(); p.Client.Predicts(id) {
						guesses[moment{tick, id}], _ = w.PoseAt(id, mover.Time(tick)*mover.Second/60)
						predicted++
					}
					m, _ := r.sim.Bodies().Motion(id)
					if guess, made := guesses[moment{r.sim.Tick(), id}]; made && guess != m.Pose {
						t.Fatalf("tick %d: body %d was first predicted at %v, and is at %v", r.sim.Tick(), id, guess, m.Pose)
					}
				}
				if hash, made := own[r.sim.Tick()]; made && hash != p.hero.Hash() {
					t.Fatalf("tick %d: the player was first predicted otherwise", r.sim.Tick())
				}
				swing, limbs, fewest = max(swing, r.placeOf(1).Distance(pieces[0].Pose.Position)), max(limbs, len(p.Client.Ragdoll(p.hero.ID(), nil))), min(fewest, predicted)
			}
			p.wantCorrections(t, 0)
			moved := 0
			for i := range pieces {
				if r.placeOf(world.BodyID(i+1)).Distance(pieces[i].Pose.Position) > 50 {
					moved++
				}
			}
			if swing < 60 || moved < 8 || (limbs == mover.LimbCount) != c.collapses || fewest > len(pieces)/2 {
				t.Errorf("the door went %.0f cm, %d bodies were moved, %d limbs drawn, and never fewer than %d bodies predicted", swing, moved, limbs, fewest)
			}
			t.Logf("%d of %d bodies moved; %.1f kB/s received", moved, len(pieces), float64(p.Client.Stats().BytesReceived)/62e3)
		})
	}
}

// bytesASecond measures what a player receives.
func (r *harness) bytesASecond(p *player) float64 {
	before := p.Client.Stats().BytesReceived
	r.run(2 * time.Second)
	return float64(p.Client.Stats().BytesReceived-before) / 2
}

func TestWhatABodyCosts(t *testing.T) {
	cost := func(pieces ...world.Piece) float64 {
		r := bodyHarness(t, rollback.ServerOptions{}, pieces...)
		p := r.join(at(0, 0), rtt(150*ms))
		r.run(3 * time.Second)
		return r.bytesASecond(p)
	}
	var sleepers []world.Piece
	for i := range 300 {
		sleepers = append(sleepers, bodytest.Crate(float64(200+i%20*150), float64(i/20*150-1000), 0))
	}
	one, many := cost(sleepers[0]), cost(sleepers...)
	wantNear(t, "the bytes a second for 299 more sleepers", many-one, 0, 0)
	near, far := cost(bodytest.Ball(geom.V(200, -100, 30), geom.V(20, 30, 0)))-one, cost(bodytest.Ball(geom.V(5000, 0, 30), geom.V(200, 300, 0)))-one
	if t.Logf("a body costs %.0f bytes a second if it is predicted, and else %.0f", near, far); near > 4000 || far > 400 || far <= 0 {
		t.Fail()
	}
}

func TestManyAwakeBodiesKeepToTheBudgetAndAllComeToBeDrawnWhereTheyRest(t *testing.T) {
	var pieces []world.Piece
	for i := range 400 {
		pieces = append(pieces, bodytest.Crate(float64(150+i%20*110), float64(i/20*110-1000), 0))
	}
	const budget = 3000
	r := bodyHarness(t, rollback.ServerOptions{BodyBytes: budget, ViewDistance: 1500}, pieces...)
	p := r.join(at(0, 0), poorLink)
	r.run(2 * time.Second)
	for i := range pieces {
		r.sim.PushBody(world.BodyID(i+1), physics.Impulse{Linear: geom.V(600, 0, 20_000), Angular: geom.V(0, 0, 20_000)})
	}
	const overhead = 150 // the character's state, and the heads of packets
	if got := r.bytesASecond(p) / 20; got > budget+overhead || got < budget/2 {
		t.Errorf("a snapshot takes %.0f bytes, with a budget of %d", got, budget)
	}
	r.run(4 * time.Second)
	for i := range pieces {
		id := world.BodyID(i + 1)
		wantNear(t, "a crate's distance from where it is drawn", drawnAt(p, id).Distance(r.placeOf(id)), 0, 0.1)
	}
}

// watchSteps fails if a body that is there is drawn further from its last place than a speed allows.
func watchSteps(t *testing.T, p *player, id world.BodyID, speed float64, each func(moved geom.Vec3)) {
	last, was := p.Client.BodyPose(id)
	p.FrameTime, p.AfterFrame = fastDraw, func() {
		pose, is := p.Client.BodyPose(id)
		if moved := pose.Position.Sub(last.Position); was && is {
			wantNear(t, "the drawn speed", moved.Len()/fastDraw.Seconds(), 0, speed)
			each(moved)
		}
		last, was = pose, is
	}
}

func TestABallThatRollsPastIsDrawnWithNoJump(t *testing.T) {
	const speed = 500
	r := bodyHarness(t, rollback.ServerOptions{}, bodytest.Ball(geom.V(-3000, 200, 30), geom.V(speed*1.4, 0, 0)))
	p := r.join(at(0, 0), poorLink)
	p.FrameTime = fastDraw
	r.run(1500 * ms)
	var changes []bool
	watchSteps(t, p, 1, 2.2*speed, func(moved geom.Vec3) {
		if predicted := p.Client.Predicts(1); len(changes) == 0 || changes[len(changes)-1] != predicted {
			changes = append(changes, predicted)
		}
		if moved.X < -0.1 {
			t.Fatalf("it is drawn going back by %g cm", -moved.X)
		}
	})
	if r.run(10 * time.Second); len(changes) != 3 || changes[0] {
		t.Errorf("whether it was predicted went %v", changes)
	}
	p.wantCorrections(t, 0)
}

func TestAPushIsACorrectionUnlessItIsScheduled(t *testing.T) {
	r := bodyHarness(t, rollback.ServerOptions{}, bodytest.Crate(200, 0, 0))
	p := r.join(at(0, 0), rtt(150*ms))
	p.FrameTime = fastDraw
	r.run(2 * time.Second)
	var ball world.BodyID
	check(t, r.Server.Schedule(r.Server.Horizon(), func() {
		r.sim.PushBody(1, physics.Impulse{Linear: geom.V(0, 6000, 0)})
		ball = r.sim.Edit(world.Edit{Add: new(bodytest.Ball(geom.V(200, -200, 100), geom.V(0, 200, 0)))})
	}))
	check(t, r.Server.Schedule(r.Server.Horizon()+60, func() { r.sim.RadialImpulse(mgl64.Vec3{300, 0, 0}, 500, 200) }))
	check(t, r.Server.Schedule(r.Server.Horizon()+90, func() { r.sim.Edit(world.Edit{Body: ball, Remove: true}) }))
	r.run(1500 * ms)
	if _, there := p.Client.BodyPose(ball); !there || !p.Client.Predicts(ball) || drawnAt(p, 1).Y < 50 {
		t.Fatalf("the ball is drawn: %v; the crate is drawn at %v", there, drawnAt(p, 1))
	}
	r.run(2 * time.Second)
	if _, there := p.Client.BodyPose(ball); there {
		t.Error("the ball is still drawn")
	}
	p.wantCorrections(t, 0)

	watchSteps(t, p, 1, 1200, func(geom.Vec3) {})
	r.sim.PushBody(1, physics.Impulse{Linear: geom.V(6000, 0, 0)})
	r.run(2 * time.Second)
	if stats := p.Client.Stats(); len(p.corrections) != 1 || stats.BodyCorrections != 1 || stats.Corrections != 0 {
		t.Fatalf("%+v, counted as %+v", p.corrections, stats)
	}
	if c := p.corrections[0]; c.Body != 1 || c.BodyName != `piece 1 ("crate")` || c.Field != "asleep" || c.Distance <= 0 {
		t.Errorf("the correction is %+v", c)
	}
	wantNear(t, "the drawn crate's error", drawnAt(p, 1).Distance(r.placeOf(1)), 0, 0.01)
}

func TestABodyThatIsPlacedIsNotDrawnOnItsWay(t *testing.T) {
	for _, scheduled := range []bool{false, true} {
		r := bodyHarness(t, rollback.ServerOptions{}, bodytest.Crate(200, 0, 0))
		p := r.join(at(0, 0), poorLink)
		p.FrameTime = fastDraw
		r.run(2 * time.Second)
		from := 200.0
		for _, x := range []float64{400, 5000, 5200, 300} {
			arrived := false
			p.AfterFrame = func() {
				drawn := drawnAt(p, 1).X
				if arrived = arrived || drawn > x-1 && drawn < x+1; arrived {
					from = x
				}
				wantNear(t, "the drawn place", drawn, from, 1)
			}
			place := func() { r.sim.PlaceBody(1, physics.Motion{Pose: geom.Pose{Position: geom.V(x, 0, 30)}}) }
			if scheduled {
				check(t, r.Server.Schedule(r.Server.Horizon(), place))
			} else {
				place()
			}
			if r.run(2 * time.Second); !arrived {
				t.Fatalf("it is drawn at %v, want %g", drawnAt(p, 1), x)
			}
		}
	}
}

func TestALateJoinerSeesBodiesWhereTheyAreAndMeetsNoneWhereTheyWere(t *testing.T) {
	pieces := []world.Piece{bodytest.Crate(200, 0, 0), bodytest.Crate(900, 0, 0)}
	for i := range 300 {
		pieces = append(pieces, bodytest.Crate(float64(i%20*200), float64(3000+i/20*200), 2))
	}
	r := bodyHarness(t, rollback.ServerOptions{BodyBytes: 2000}, pieces...)
	r.sim.PlaceBody(1, physics.Motion{Pose: geom.Pose{Position: geom.V(-5000, 0, 30)}})
	r.sim.Edit(world.Edit{Body: 2, Remove: true})
	added := r.sim.Edit(world.Edit{Add: new(bodytest.Crate(1500, 0, 3))})
	r.run(3 * time.Second)
	p := r.join(at(0, 0), poorLink)
	for p.Client.Player() == nil {
		check(t, r.Step())
	}
	for _, id := range r.sim.Bodies().Bodies(nil) {
		wantNear(t, "a body's distance from where it is first drawn", drawnAt(p, id).Distance(r.placeOf(id)), 0, 0.1)
	}
	r.run(time.Second)
	p.steer = runEast
	if r.run(4 * time.Second); r.placeOf(added).X < 1600 {
		t.Errorf("the crate that was added is at %v", r.placeOf(added))
	}
	p.wantCorrections(t, 0)
}

func TestAnotherPlayersRagdollIsDrawnWhileItLasts(t *testing.T) {
	for _, predicted := range []int{0, 1} {
		r := bodyHarness(t, rollback.ServerOptions{Predicted: predicted})
		p, other := r.join(at(0, 0), poorLink), must(r.sim.Join(limp, at(600, 0)))
		p.FrameTime = fastDraw
		r.run(time.Second)
		for round := range 2 {
			watchSteps(t, p, mover.LimbBody(other.ID(), 2), 2000, func(geom.Vec3) {
				limbs := p.Client.Ragdoll(other.ID(), nil)
				if len(limbs) != mover.LimbCount {
					t.Fatalf("%d limbs are drawn", len(limbs))
				}
				if predicted == 0 && other.Mode() == "ragdoll" {
					wantNear(t, "the pelvis's distance from its character", limbs[0].Position.MGL().Sub(poseOf(p.Client, other.ID()).Position).Len(), 0, 0.5)
				}
			})
			other.Hold(mover.Walk, true)
			r.run(6 * time.Second)
			drawn := p.Client.Ragdoll(other.ID(), nil)
			for i, limb := range other.Ragdoll(nil) {
				if len(drawn) == 0 || drawn[i].Name != limb.Name || drawn[i].Position.Distance(limb.Position) > 1 || drawn[i].HalfHeight-limb.HalfHeight > 0.05 || limb.Radius-drawn[i].Radius > 0.05 {
					t.Fatalf("round %d: %+v is drawn among %+v", round, limb, drawn)
				}
			}
			other.Hold(mover.Walk, false)
			if r.run(2 * time.Second); len(drawn) != mover.LimbCount || len(p.Client.Ragdoll(other.ID(), nil)) != 0 {
				t.Fatalf("round %d: %d limbs were drawn, and now %d are", round, len(drawn), len(p.Client.Ragdoll(other.ID(), nil)))
			}
		}
	}
}

func TestARiderIsDrawnOnItsBody(t *testing.T) {
	body := physics.NewBody(physics.Shape{Kind: physics.Box, Half: geom.V(150, 150, 10)}, 5000, geom.V(-2500, 400, 10))
	body.Friction = 0
	r := bodyHarness(t, rollback.ServerOptions{}, must(physics.NewPiece("sledge", body)))
	p, rider := r.join(at(0, 0), poorLink), r.join(above(-2450, 450, 20+standing), poorLink)
	r.run(2 * time.Second)
	check(t, r.Server.Schedule(r.Server.Horizon(), func() { r.sim.PushBody(1, physics.Impulse{Linear: geom.V(5000*500, 0, 0)}) }))
	predicted := false
	for _, viewer := range []*player{p, rider} {
		viewer.FrameTime, viewer.AfterFrame = fastDraw, func() {
			spot := geom.FromMGL(poseOf(viewer.Client, rider.hero.ID()).Position).Sub(drawnAt(viewer, 1))
			wantNear(t, "the drawn rider's distance from its spot", spot.Distance(rider.hero.State().Position().Sub(r.placeOf(1))), 0, 1)
			predicted = predicted || p.Client.Predicts(1)
		}
	}
	if r.run(11 * time.Second); !predicted || p.Client.Predicts(1) || r.placeOf(1).X < 2000 {
		t.Errorf("the sledge is at %v, and was predicted: %v", r.placeOf(1), predicted)
	}
	rider.wantCorrections(t, 0)
}

func TestAClientPredictsWithTheServersEngineAndOutlastsAnOutage(t *testing.T) {
	level := flatSim(bodytest.Crate(200, 0, 2), bodytest.Crate(0, 3000, 0)).World()
	r := newHarness(t, mover.NewSim(level, mover.Options{Physics: bodytest.MoonEngine}), rollback.ServerOptions{})
	p := r.join(at(0, 0), poorLink)
	r.run(2 * time.Second)
	p.steer = runEast
	r.run(2 * time.Second)
	p.wantCorrections(t, 0)
	p.Link.Loss = 1
	r.sim.PushBody(2, physics.Impulse{Linear: geom.V(2000, 0, 0)})
	r.run(4 * time.Second)
	p.Link.Loss = 0
	r.run(3 * time.Second)
	wantNear(t, "the far crate's distance from where it is drawn", drawnAt(p, 2).Distance(r.placeOf(2)), 0, 0.1)
	r.wantAgreement(p)
}

func TestALonePlayerInThePhysicsYardIsNeverCorrected(t *testing.T) {
	level, seeds := must(defs.LoadLevel("physics_yard")), uint64(1)
	if os.Getenv("FOOTWORK_LONG") != "" {
		seeds = 12
	}
	for seed := range seeds {
		for i, place := range level.Places {
			set, rate := []*mover.Set{parkour, limp, driven}[(int(seed)+i)%3], []float64{60, 30, 60, 120}[(int(seed)+i)%4]
			options := rollback.ServerOptions{Sets: []*mover.Set{set}, TickRate: rate, Countdown: 2 * time.Second}
			r := seededHarness(t, mover.NewSim(level.NewWorld(), mover.Options{}), options, seed)
			spawn, _ := level.Place(place.Name)
			p, wander := r.join(spawn, poorLink), randomInput(seed)
			p.steer = func(tick int64, c *mover.Component) {
				if sin, cos := geom.SinCos(spawn.Yaw); float64(tick) < 2*rate {
					c.Move(mgl64.Vec3{cos, sin, 0})
				} else {
					wander(tick, c)
				}
			}
			if r.run(10 * time.Second); len(p.corrections) > 0 {
				t.Errorf("seed %d from %s at %g Hz: %d corrections and %d late inputs, first %+v", seed, place.Name, rate, len(p.corrections), p.Client.Stats().LateInputs, p.corrections[0])
			}
		}
	}
}

func TestAHullOfManyPointsIsPredicted(t *testing.T) {
	random, shape := rand.New(rand.NewPCG(1, 2)), physics.Shape{Kind: physics.Hull}
	for range physics.MaxHullPoints {
		shape.Points = append(shape.Points, geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit().Scale(50))
	}
	r := bodyHarness(t, rollback.ServerOptions{}, must(physics.NewPiece("rock", physics.NewBody(shape, 30, geom.V(300, 0, 50)))))
	p := r.join(at(0, 0), poorLink)
	r.run(2 * time.Second)
	p.steer = runEast
	if r.run(2 * time.Second); r.placeOf(1).X < 400 {
		t.Errorf("the rock is at %v", r.placeOf(1))
	}
	p.wantCorrections(t, 0)
}
