package mover_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/alloctest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

const frame = mover.Second / 60

func cratePiece(t testing.TB, at geom.Vec3, joints ...physics.Joint) world.Piece {
	piece, err := physics.NewPiece("crate", physics.NewBody(physics.Shape{Kind: physics.Box, Half: geom.V(30, 30, 30)}, 20, at), joints...)
	must(t, err)
	return piece
}

// yard has crates and balls among 40 characters, of whom every other is physics-driven.
func yard(t testing.TB, options mover.Options) *mover.Sim {
	pieces := []world.Piece{movertest.Floor()}
	ball, err := physics.NewPiece("ball", physics.NewBody(physics.Shape{Kind: physics.Sphere, Radius: 40}, 30, geom.Vec3{}))
	must(t, err)
	for i := range 30 {
		ball.Pose.Position = geom.V(float64(i%6)*250, float64(i/6)*250+120, 40)
		pieces = append(pieces, cratePiece(t, geom.V(float64(i%6)*250, float64(i/6)*250, 30)), ball)
	}
	w, err := world.New(pieces...)
	must(t, err)
	set, err := defs.LoadSet("animation_sample")
	must(t, err)
	sim := mover.NewSim(w, options)
	for i := range 40 {
		c, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{float64(i%5)*250 + 125, float64(i/5) * 150, 92}})
		must(t, errors.Join(err, c.Override("physics_driven", i%2 == 0)))
	}
	return sim
}

func askAtRandom(t testing.TB, sim *mover.Sim, random *rand.Rand) {
	for c := range sim.Characters() {
		if random.IntN(20) == 0 {
			c.Move(mgl64.Vec3{700 + random.NormFloat64()*500, 600 + random.NormFloat64()*500}.Sub(c.Position()))
			c.Hold(mover.Jump, random.IntN(4) == 0)
			must(t, c.RequestMode(map[bool]mover.ModeName{true: "ragdoll"}[random.IntN(8) == 0]))
		}
	}
	at := geom.V(random.Float64()*1200, random.Float64()*1200, 250)
	switch random.IntN(40) {
	case 0:
		sim.Edit(world.Edit{Add: new(cratePiece(t, at))})
	case 1:
		if id := world.BodyID(2 + random.IntN(60)); sim.World().MassOf(id) > 0 {
			if _, there := sim.Bodies().Motion(id); there {
				sim.Edit(world.Edit{Body: id, Remove: true})
			}
		}
	case 2:
		sim.RadialImpulse(at.MGL(), 400, 600)
	}
}

func hashOf(sim *mover.Sim) (hash uint64) {
	var s mover.Snapshot
	sim.Save(&s)
	for c := range sim.Characters() {
		hash = hash*31 + c.Hash()
	}
	return hash ^ s.Bodies.Hash()
}

func TestBodiesRollBackAndAgreeForAnyWorkers(t *testing.T) {
	backwards := func(n int, job func(int)) {
		for i := range n {
			job(n - 1 - i)
		}
	}
	sim, other, random := yard(t, mover.Options{}), yard(t, mover.Options{Workers: 3, Parallel: backwards}), rand.New(rand.NewPCG(1, 2))
	for range 40 {
		var start mover.Snapshot
		var frames []*mover.Frame
		var hashes []uint64
		sim.Save(&start)
		for range 1 + random.IntN(12) {
			askAtRandom(t, sim, random)
			f := sim.NextFrame(frame)
			must(t, sim.Step(f))
			frames, hashes = append(frames, f.Clone()), append(hashes, hashOf(sim))
		}
		for _, again := range []*mover.Sim{sim, other} {
			if start.Tick > 0 || again == sim {
				must(t, again.Restore(&start))
			}
			for i, f := range frames {
				if must(t, again.Step(f)); hashOf(again) != hashes[i] {
					t.Fatalf("tick %d differs when it is stepped again", again.Tick())
				}
			}
		}
	}
}

func TestATickAmongBodiesAllocatesNothing(t *testing.T) {
	if n := alloctest.Count(func() func() {
		sim := yard(t, mover.Options{})
		for c := range sim.Characters() {
			c.Move(mgl64.Vec3{700, 600}.Sub(c.Position()))
		}
		must(t, sim.Character(3).RequestMode("ragdoll"))
		var start, end mover.Snapshot
		must(t, sim.Advance(frame))
		sim.Save(&start)
		return func() {
			must(t, sim.Restore(&start))
			for range 60 {
				must(t, sim.Advance(frame))
				sim.Save(&end)
			}
		}
	}); n > 0 {
		t.Errorf("%g allocations", n)
	}
}

func TestWhatCannotBeDoneToABodyIsReportedAndChangesNothing(t *testing.T) {
	nan := geom.V(math.NaN(), 0, 0)
	broken, swaying := cratePiece(t, geom.Vec3{}), cratePiece(t, geom.Vec3{})
	broken.Rigid.Data, swaying.Motion.Posed = broken.Rigid.Data[:9], true
	for want, ask := range map[string]func(*mover.Sim){
		"no body 99":      func(sim *mover.Sim) { sim.PushBody(99, physics.Impulse{}) },
		"linear":          func(sim *mover.Sim) { sim.PushBody(2, physics.Impulse{Linear: nan}) },
		"velocity":        func(sim *mover.Sim) { sim.PlaceBody(2, physics.Motion{Velocity: nan}) },
		"radial impulse":  func(sim *mover.Sim) { sim.RadialImpulse(nan.MGL(), 100, 100) },
		"NewPiece":        func(sim *mover.Sim) { sim.Edit(world.Edit{Add: &broken}) },
		"takes no motion": func(sim *mover.Sim) { sim.Edit(world.Edit{Add: &swaying}) },
		"to nothing": func(sim *mover.Sim) {
			sim.Edit(world.Edit{Add: new(cratePiece(t, geom.Vec3{}, physics.Joint{Kind: physics.Cone, To: 1, Axis: geom.V(0, 0, 1)}))})
		},
	} {
		sim, plain := yard(t, mover.Options{}), yard(t, mover.Options{})
		ask(sim)
		if err := sim.Advance(frame); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, and should tell of %q", err, want)
		}
		if must(t, plain.Advance(frame)); hashOf(sim) != hashOf(plain) {
			t.Errorf("%s: the state has changed", want)
		}
	}
}

func TestAWorldWithBodiesIsEncodedAndLimited(t *testing.T) {
	w := yard(t, mover.Options{}).World()
	data, err := w.MarshalBinary()
	var read world.World
	must(t, errors.Join(err, read.UnmarshalBinary(data)))
	if n := len(mover.NewSim(&read, mover.Options{}).Bodies().Bodies(nil)); n != 60 || read.MassOf(3) != 30 {
		t.Errorf("%d bodies, and a ball of %g kg", n, read.MassOf(3))
	}
	pieces, crate := make([]world.Piece, world.MaxRigidBodies+1), cratePiece(t, geom.Vec3{})
	for i := range pieces {
		pieces[i] = crate
	}
	if _, err := world.New(pieces...); err == nil {
		t.Error("a level may have too many bodies")
	}
	w, err = world.New(pieces[1:]...)
	must(t, err)
	editor, add := world.Editor{World: w}, world.Edit{Body: world.MaxRigidBodies + 1, Add: &crate}
	if editor.Apply(0, frame, add) == nil {
		t.Error("an edit may add one too many")
	}
	must(t, errors.Join(editor.Apply(0, frame, world.Edit{Body: 1, Remove: true}), editor.Apply(0, frame, add)))
}

func TestARagdollBeyondTheLimitsHasNoLimbsAndStaysPut(t *testing.T) {
	w, err := world.New(movertest.Floor())
	must(t, err)
	set, err := defs.LoadSet("ragdoll")
	must(t, err)
	sim := mover.NewSim(w, mover.Options{})
	join := func(x, y float64) *mover.Component {
		c, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{x, y, 500}, Velocity: mgl64.Vec3{100, 0, 0}, Mode: "ragdoll"})
		must(t, errors.Join(err, c.RequestMode("ragdoll")))
		return c
	}
	far := join(5e8, 0)
	if must(t, sim.Step(sim.NextFrame(frame))); len(far.Ragdoll(nil)) != 0 || far.Position().X() < 5e8 {
		t.Errorf("out of the engine's range, it is at %v", far.Position())
	}
	far.Leave()
	first, last := join(0, -300), far
	for i := range 744 {
		last = join(float64(i%30)*300, float64(i/30)*300)
	}
	if err := sim.Step(sim.NextFrame(frame)); err == nil || !strings.Contains(err.Error(), "8192 in all") || len(last.Ragdoll(nil)) != 0 || last.Velocity().Len() != 0 {
		t.Errorf("the last has %d limbs, and the error is %v", len(last.Ragdoll(nil)), err)
	}
	first.Leave()
	if must(t, sim.Step(sim.NextFrame(frame))); len(last.Ragdoll(nil)) != mover.LimbCount {
		t.Error("it has no limbs once there is room")
	}
}

func TestATwistIsKnownToTheWorldAsAfterARestore(t *testing.T) {
	w, err := world.New(movertest.Floor(), cratePiece(t, geom.V(300, 0, 30)))
	must(t, err)
	builder := mover.NewBuilder("twisting")
	builder.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &twisting{}})
	set, err := builder.Build()
	must(t, err)
	sim := mover.NewSim(w, mover.Options{})
	_, err = sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 0, 92}})
	must(t, errors.Join(err, sim.Step(sim.NextFrame(frame))))
	if m, _ := sim.Bodies().Motion(2); m.Spin.Z < 100 || sim.World().SpinOf(2) != m.Spin {
		t.Errorf("it spins at %v, and in the world at %v", m.Spin, sim.World().SpinOf(2))
	}
}

type twisting struct{}

func (*twisting) Propose(*mover.Tick) mover.Proposal { return mover.Proposal{} }

func (*twisting) Execute(t *mover.Tick, _ mover.Proposal) mover.Outcome {
	t.PushBody(2, physics.Impulse{Angular: geom.V(0, 0, 1e5)}, 0)
	return mover.Outcome{}
}

// customFloor is the half of space under z = 0.
type customFloor struct{}

func lowestOf(c world.Capsule) geom.Vec3 {
	return c.Center.AddScaled(c.Up, -math.Copysign(c.HalfHeight-c.Radius, c.Up.Z)).Sub(geom.V(0, 0, c.Radius))
}

func (f customFloor) Sweep(at world.Time, c world.Capsule, delta geom.Vec3) (world.Hit, bool) {
	return f.Ray(at, lowestOf(c), delta)
}

func (customFloor) Overlap(_ world.Time, c world.Capsule, into []world.Contact) []world.Contact {
	p := lowestOf(c)
	return append(into, world.Contact{Point: geom.V(p.X, p.Y, 0), Normal: geom.V(0, 0, 1), Depth: -p.Z})
}

func (customFloor) Ray(_ world.Time, from, delta geom.Vec3) (world.Hit, bool) {
	share := max(from.Z, 0) / -delta.Z
	return world.Hit{Fraction: share, Point: from.AddScaled(delta, share), Normal: geom.V(0, 0, 1)}, delta.Z < 0 && share <= 1
}

func (customFloor) Volumes(_ world.Time, _ geom.Vec3, into []world.Volume) []world.Volume {
	return into
}

func TestBodiesLieOnACustomFloorOrTheSimSaysThatTheyCannot(t *testing.T) {
	set, err := defs.LoadSet("ragdoll")
	must(t, err)
	start := func(options mover.Options) (*mover.Sim, *mover.Component) {
		w, err := world.New(world.Piece{Custom: customFloor{}}, cratePiece(t, geom.V(300, 0, 200)))
		must(t, err)
		sim := mover.NewSim(w, options)
		c, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 0, 200}, Velocity: mgl64.Vec3{0, 300, 0}})
		must(t, errors.Join(err, c.RequestMode("ragdoll")))
		return sim, c
	}
	sim, c := start(mover.Options{})
	var begun mover.Snapshot
	sim.Save(&begun)
	var hashes [2]uint64
	for i := range hashes {
		must(t, sim.Restore(&begun))
		for range 400 {
			must(t, sim.Advance(frame))
		}
		hashes[i] = hashOf(sim)
	}
	crate, _ := sim.Bodies().Motion(2)
	if z, awake := c.Position().Z(), sim.Bodies().Awake(nil); math.Abs(crate.Position.Z-30) > 0.1 || z < 5 || z > 30 || len(awake) > 0 || hashes[0] != hashes[1] {
		t.Errorf("the crate is at %v and the ragdoll at %v; %v are awake; the hashes are %x", crate.Position, c.Position(), awake, hashes)
	}

	sim, _ = start(mover.Options{Physics: func(config physics.Config) (physics.Engine, error) {
		engine, err := physics.New(config)
		return struct{ physics.Engine }{engine}, err
	}})
	if err := sim.Advance(frame); err == nil || !strings.Contains(err.Error(), "pass through custom pieces") {
		t.Errorf("with an engine that does not meet them, the error is %v", err)
	}
	must(t, sim.Advance(frame))
}
