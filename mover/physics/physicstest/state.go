package physicstest

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

func stateTests() []test {
	return []test{
		{"RestoreAndReplayGiveTheSameBits", replay},
		{"AnotherEngineCarriesOnFromADelta", carryOn},
		{"SleepersCostNoBytes", sleepersAreFree},
		{"ADifferenceNamesItsBodyAndField", difference},
		{"ASelectionKeepsItsBodiesAndTheirJoints", selection},
		{"APileGivesTheSameBitsWithoutTheOtherBodies", pileAlone},
		{"DamagedDeltasDoNoHarm", damagedDeltas},
		{"BadCallsChangeNothing", badCalls},
		{"ExtremesLetNoNaNIn", extremes},
	}
}

// yardTicks is how long the yard is played for.
const yardTicks = 360

// yard returns a scene with something of every kind, for play to step.
func (t harness) yard() *scene {
	platform, water := block(geom.V(900, -200, 280), geom.V(1300, 200, 300)), pool()
	platform.Motion, water.Pose.Position = world.Motion{Spin: 30, Sway: geom.V(0, 0, 50), Period: 3}, geom.V(3000, 0, 200)
	s := t.scene(60, t.terrain(14, 60, bowl), platform, water, block(geom.V(-2000, -500, -10), geom.V(-1000, 500, 0)))
	s.heap(12)
	for i := range 4 { // bodies 13 to 16
		s.add(crate(20, geom.V(float64(-1500+i/3*200), 0, float64(30+i%3*60))))
	}
	s.ragdoll(geom.V(0, 250, 100), geom.V(0, -200, 0), geom.V(100, 0, 0))
	s.add(crate(10, geom.V(1200, 0, 340)))
	s.add(drum(50, geom.V(3000, 0, 250)))
	s.driven(geom.V(-1500, 300, 88), physics.Drive{Velocity: geom.V(-50, 0, 0), MaxForce: 1e5})
	return s
}

// play steps one tick of the yard. What it does depends only on the tick.
func (s *scene) play(tick int) {
	switch tick {
	case 70:
		s.t.must(s.Push(13, physics.Impulse{Linear: geom.V(0, 500, 0)}))
	case 100, 160:
		s.t.must(s.AddBody(physics.BodyID(1000-tick), ball(15, 3, geom.V(-1500, 5, 400))))
	case 130:
		s.t.must(s.RemoveBody(2))
		s.t.must(s.RemoveJoint(19))
	case 200:
		s.t.must(s.RemoveBody(13))
	}
	s.step.Until, s.step.Kinematics = world.Time(tick)*s.tickTime(), []physics.Kinematic{walker(float64(-1000-tick), -60)}
	s.tick()
}

// YardHash plays a scene with something of every kind, and sums up the hashes of its ticks.
// An engine that promises the same bits on every machine can compare it with a constant.
func YardHash(t *testing.T, newEngine func(physics.Config) (physics.Engine, error)) (sum uint64) {
	s := harness{t, newEngine}.yard()
	var state physics.Snapshot
	for tick := range yardTicks {
		s.play(tick)
		state = s.Save(state)
		sum = sum*31 + state.Hash()
	}
	return sum
}

// YardAllocations returns how often it allocates to restore, step and save that scene once it has been played.
func YardAllocations(t *testing.T, newEngine func(physics.Config) (physics.Engine, error)) float64 {
	s := harness{t, newEngine}.yard()
	start, state := s.Save(nil), s.Save(nil)
	s.step.Kinematics = []physics.Kinematic{walker(-1000, -300)}
	return testing.AllocsPerRun(2, func() {
		s.t.must(s.Restore(start))
		s.step.Until, s.step.Kinematics[0] = 0, walker(-1000, -300)
		for range yardTicks {
			s.tick()
			state = s.Save(state)
		}
	})
}

func (t harness) wantSame(tick int, got, want physics.Snapshot) {
	t.Helper()
	if d, differ := got.Diff(want); differ || got.Hash() != want.Hash() {
		t.Fatalf("after tick %d the states differ: %v", tick, d)
	}
}

func replay(t harness) {
	straight, s, r := t.yard(), t.yard(), rand.New(rand.NewPCG(4, 4))
	var ring [16]physics.Snapshot
	var want []physics.Snapshot
	for tick := range yardTicks {
		straight.play(tick)
		want = append(want, straight.Save(nil))
		from := tick
		if tick >= len(ring) && tick%5 == 0 {
			from -= r.IntN(len(ring) - 1)
			t.must(s.Restore(ring[(from-1)%len(ring)]))
		}
		for ; from <= tick; from++ {
			s.play(from)
			ring[from%len(ring)] = s.Save(ring[from%len(ring)])
			t.wantSame(from, ring[from%len(ring)], want[from])
		}
	}
}

func carryOn(t harness) {
	server := t.yard()
	var sent, received physics.Snapshot
	for tick := 0; tick < yardTicks; {
		client, now := t.yard(), server.Save(nil)
		next := client.Save(nil)
		t.must(next.ReadDelta(now.AppendDelta(nil, sent), received))
		t.wantSame(tick, next, now)
		t.must(client.Restore(next))
		sent, received = now, next
		for end := tick + 15; tick < end; tick++ {
			server.play(tick)
			client.play(tick)
		}
		t.wantSame(tick, client.Save(nil), server.Save(nil))
	}
}

func sleepersAreFree(t harness) {
	bytesWith := func(sleepers int) int {
		s := t.scene(60, t.floor())
		falling := s.add(ball(10, 1, geom.V(0, 0, 1e5)))
		for i := range sleepers {
			s.add(crate(20, geom.V(float64(100*i), 0, 30)))
		}
		s.run(2)
		if awake := s.Awake(nil); !slices.Equal(awake, []physics.BodyID{falling}) {
			t.Fatalf("bodies %v are awake", awake)
		}
		base := s.Save(nil)
		s.add(ball(10, 1, geom.V(0, 0, 2e5)))
		s.tick()
		return len(s.Save(nil).AppendDelta(nil, base))
	}
	if none, many := bytesWith(0), bytesWith(40); many != none {
		t.Errorf("a delta takes %d bytes with 40 sleepers, and %d with none", many, none)
	}
}

func difference(t harness) {
	s := t.yard()
	before := s.Save(nil)
	wantDifference := func(body physics.BodyID, joint physics.JointID, field string) {
		after := s.Save(nil)
		if d, _ := after.Diff(before); d.Body != body || d.Joint != joint || d.Field != field || after.Hash() == before.Hash() {
			t.Errorf("the difference is %q, want body %d, joint %d, %s, and another hash", d, body, joint, field)
		}
		t.must(s.Restore(before))
	}
	t.must(s.Push(5, physics.Impulse{Linear: geom.V(0, 1e-3, 0)}))
	wantDifference(5, 0, "velocity.y")
	t.must(s.RemoveBody(7))
	wantDifference(7, 0, "exists")
	b, _ := s.Body(13)
	b.Mass++
	t.must(errors.Join(s.RemoveBody(13), s.AddBody(13, b)))
	wantDifference(13, 0, "description")
	t.must(s.RemoveJoint(19))
	wantDifference(0, 19, "exists")
}

func selection(t harness) {
	s := t.yard()
	s.run(1)
	part := s.Save(nil)
	part.Select(s.Save(nil), func(id physics.BodyID) bool { return id >= 14 && id <= 18 })
	s.run(1)
	want := s.at(15)
	t.must(s.Restore(part))
	s.tick()
	if ids := s.Bodies(nil); !slices.Equal(ids, []physics.BodyID{14, 15, 16, 17, 18}) || s.at(15) != want {
		t.Errorf("the selection has bodies %v, and its sleeper is at %v, not %v", ids, s.at(15), want)
	}
	if s.RemoveJoint(18) != nil || s.RemoveJoint(19) == nil {
		t.Error("the selection should have the joint between its bodies, and no other")
	}
}

// pileAlone is what a client does, which steps only the bodies near its player.
func pileAlone(t harness) {
	inPile := func(id physics.BodyID) bool { return id <= 12 || id >= 17 && id <= 27 }
	whole, alone := t.yard(), t.yard()
	part := whole.Save(nil)
	for tick := range 180 {
		if tick%30 == 0 {
			part.Select(whole.Save(nil), inPile)
			t.must(alone.Restore(part))
		}
		whole.tick()
		alone.tick()
		part.Select(whole.Save(nil), inPile)
		t.wantSame(tick, alone.Save(nil), part)
	}
}

func (s *scene) wantFinite() {
	s.t.Helper()
	for _, id := range s.Bodies(nil) {
		if m := s.motion(id); !m.Position.Finite() || !m.Velocity.Finite() || !m.Spin.Finite() || !geom.Finite(m.Rotation.Dot(m.Rotation)) {
			s.t.Fatalf("body %d has %+v", id, m)
		}
	}
	state := s.Save(nil)
	s.t.must(s.Save(nil).ReadDelta(state.AppendDelta(nil, nil), nil))
}

func damagedDeltas(t harness) {
	s, r := t.yard(), rand.New(rand.NewPCG(5, 5))
	s.run(1)
	base, read := s.Save(nil), s.Save(nil)
	s.play(100)
	whole, delta := s.Save(nil).AppendDelta(nil, nil), s.Save(nil).AppendDelta(nil, base)
	for i := range 300 {
		data, from := slices.Clone(delta), base
		if i%2 == 0 {
			data, from = slices.Clone(whole), nil
		}
		if read.ReadDelta(data[:r.IntN(len(data))], from) == nil {
			t.Fatal("a delta that was cut short has been read")
		}
		data[r.IntN(len(data))] ^= 1 << r.IntN(8)
		if read.ReadDelta(data, from) == nil {
			t.must(s.Restore(read))
			s.tick()
			s.wantFinite()
		}
	}
}

func badCalls(t harness) {
	s, nan := t.yard(), geom.V(math.NaN(), 0, 0)
	s.run(1)
	before := s.Save(nil)
	for i, err := range []error{
		s.AddBody(0, crate(1, geom.Vec3{})), s.AddBody(1, crate(1, geom.Vec3{})), s.AddBody(99, crate(0, geom.Vec3{})), s.AddBody(99, crate(1, nan)),
		s.RemoveBody(99), s.RemoveJoint(99), s.SetMotion(99, physics.Motion{}), s.SetMotion(13, physics.Motion{Velocity: nan}),
		s.Push(99, physics.Impulse{}), s.Push(13, physics.Impulse{Linear: nan}),
		s.AddJoint(99, physics.Joint{Kind: physics.Hinge, Body: 13, To: 99, Axis: geom.V(0, 0, 1)}),
		s.AddJoint(18, physics.Joint{Kind: physics.Hinge, Body: 13, Axis: geom.V(0, 0, 1)}),
	} {
		if err == nil {
			t.Errorf("bad call %d has no error", i)
		}
	}
	s.Step(physics.Step{From: 5, Until: 5})
	t.wantSame(0, s.Save(nil), before)
}

func extremes(t harness) {
	r := rand.New(rand.NewPCG(6, 6))
	either := func(a, b float64) float64 { return [...]float64{a, b}[r.IntN(2)] }
	for _, hz := range [...]int{1, 60, 100_000} {
		s := t.scene(hz, t.floor(), pool())
		for i := range 16 {
			b := everyShape()[i%4]
			b.Mass, b.Position, b.Bounce, b.LockRotation = either(physics.MinMass, physics.MaxMass), geom.Vec3{}, 1, i%5 == 0
			b.Shape.Half = geom.V(either(physics.MinSize, physics.MaxSize), either(physics.MinSize, 50), physics.MinSize)
			if id := s.add(b); i%3 == 2 {
				s.join(physics.Joint{Kind: physics.JointKind(1 + i%2), Body: id, To: id - 1, At: scatter(r, either(0, 1e8)), Axis: scatter(r, 1), Limited: true})
			}
		}
		s.step.Kinematics = []physics.Kinematic{walker(0, 0), walker(math.NaN(), 0), walker(0, math.Inf(1)), {}}
		s.step.Drives = []physics.Drive{{Body: 1, Ground: 2, Velocity: geom.V(5e4, 0, 0), MaxForce: 1e20}, {Body: 2, MaxLift: math.NaN()}, {Body: 99}}
		for i := range 40 {
			t.must(s.Push(physics.BodyID(1+i%16), physics.Impulse{Linear: scatter(r, 1e20), Angular: scatter(r, 1e20)}))
			s.tick()
			s.wantFinite()
		}
	}
}
