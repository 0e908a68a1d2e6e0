package rollback_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	ms       = time.Millisecond
	standing = 90.15 // the height of a resting capsule's centre
	fastDraw = time.Second / 144
)

var east = mgl64.Vec3{1, 0, 0}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	cmc     = must(defs.LoadSet("cmc"))
	parkour = must(defs.LoadSet("parkour"))
	course  = must(defs.LoadLevel("course"))
)

func loadYAML(text string) *mover.Set {
	return must(defs.Loader{FS: fstest.MapFS{"hero.yaml": {Data: []byte(text)}}}.LoadSet("hero.yaml"))
}

func flatSim(pieces ...world.Piece) *mover.Sim {
	return mover.NewSim(must(world.New(append(pieces, movertest.Floor())...)), mover.Options{})
}

func at(x, y float64) mover.Spawn { return mover.Spawn{Position: mgl64.Vec3{x, y, standing}} }

func rtt(trip time.Duration) netsim.Conditions { return netsim.Conditions{RTT: trip} }

// harness is a match on a simulated clock, with the hash of every state that the server had.
type harness struct {
	*netsim.Match
	t      testing.TB
	sim    *mover.Sim
	set    *mover.Set
	hashes map[stateKey]uint64
	events []mover.Event
}

type stateKey struct {
	tick int64
	id   mover.ID
}

func newHarness(t testing.TB, sim *mover.Sim, options rollback.ServerOptions) *harness {
	return seededHarness(t, sim, options, 1)
}

func seededHarness(t testing.TB, sim *mover.Sim, options rollback.ServerOptions, seed uint64) *harness {
	if options.Sets == nil {
		options.Sets = []*mover.Set{cmc}
	}
	r := &harness{t: t, sim: sim, set: options.Sets[0], hashes: map[stateKey]uint64{}}
	after := options.AfterTick
	options.AfterTick = func(f *mover.Frame) {
		for c := range sim.Characters() {
			r.hashes[stateKey{sim.Tick(), c.ID()}] = c.Hash()
			r.events = append(r.events, c.Events()...)
		}
		if after != nil {
			after(f)
		}
	}
	r.Match = must(netsim.New(sim, options, seed))
	return r
}

// player is a client, its character on the server, and all that it has been told.
type player struct {
	*netsim.Player
	hero        *mover.Component
	steer       func(tick int64, c *mover.Component)
	events      []rollback.Event
	corrections []rollback.Correction
}

func (r *harness) join(spawn mover.Spawn, link netsim.Conditions) *player {
	return r.connect(must(r.sim.Join(r.set, spawn)), link, rollback.ClientOptions{})
}

func (r *harness) connect(hero *mover.Component, link netsim.Conditions, options rollback.ClientOptions) *player {
	p := &player{hero: hero}
	options.BeforeTick = func(tick int64) {
		if p.steer != nil {
			p.steer(tick, p.Client.Player())
		}
	}
	options.OnEvent = func(e rollback.Event) { p.events = append(p.events, e) }
	options.OnCorrection = func(c rollback.Correction) { p.corrections = append(p.corrections, c) }
	p.Player = must(r.Join(hero, link, options))
	return p
}

func (r *harness) run(span time.Duration) {
	r.t.Helper()
	check(r.t, r.Advance(span))
	for _, p := range r.Players {
		check(r.t, p.Err)
	}
}

// wantAgreement fails unless what the client predicts over the next second is, to the bit,
// what the server then computes.
func (r *harness) wantAgreement(p *player) {
	r.t.Helper()
	predicted := map[int64]uint64{}
	for end := r.Now() + time.Second; r.Now() < end; check(r.t, r.Step()) {
		predicted[p.Client.Tick()] = p.Client.Player().Hash()
	}
	r.run(time.Second)
	if len(predicted) < 10 {
		r.t.Fatalf("the client stepped %d ticks in a second", len(predicted))
	}
	for tick, hash := range predicted {
		if r.hashes[stateKey{tick, p.hero.ID()}] != hash {
			r.t.Fatalf("the client's state after %d ticks is not the server's; corrections: %+v", tick, p.corrections)
		}
	}
}

func (p *player) wantCorrections(t testing.TB, n int) {
	t.Helper()
	if len(p.corrections) != n || p.Client.Stats().Corrections != int64(n) {
		t.Fatalf("%d corrections, counted as %d, want %d: %+v", len(p.corrections), p.Client.Stats().Corrections, n, p.corrections[:min(len(p.corrections), 5)])
	}
}

// count returns how many events of a kind were delivered, and how many were cancelled.
func (p *player) count(kind mover.EventKind) (delivered, cancelled int) {
	for _, e := range p.events {
		if e.Kind == kind && e.Cancelled {
			cancelled++
		} else if e.Kind == kind {
			delivered++
		}
	}
	return delivered, cancelled
}

func (r *harness) count(kind mover.EventKind) (n int) {
	for _, e := range r.events {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

func runEast(_ int64, c *mover.Component) { c.Move(east) }

// randomInput changes the stick and the look on every tick, and presses every button often.
func randomInput(seed uint64) func(int64, *mover.Component) {
	random := rand.New(rand.NewPCG(seed, 0))
	heading, turn, buttons := random.Float64()*360, 0.0, mover.Buttons(0)
	return func(_ int64, c *mover.Component) {
		turn = 0.95*turn + 2*random.NormFloat64()/3
		heading += turn
		for i := range c.Set().Buttons() {
			down := buttons&(1<<i) != 0
			if odds := 60; !down && random.IntN(odds) == 0 || down && random.IntN(odds/5) == 0 {
				buttons ^= 1 << i
			}
		}
		sin, cos := geom.SinCos(heading)
		c.SetInput(mover.Input{Move: geom.V(cos, sin, 0), Yaw: heading, Pitch: 20 * sin, Buttons: buttons})
	}
}

func wantNear(t testing.TB, what string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Fatalf("%s is %.4f, want %g ± %g", what, got, want, slack)
	}
}

func newServer(sim *mover.Sim, options rollback.ServerOptions) *rollback.Server {
	if options.Sets == nil {
		options.Sets = []*mover.Set{cmc}
	}
	return must(rollback.NewServer(sim, options))
}
