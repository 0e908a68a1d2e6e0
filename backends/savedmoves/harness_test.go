package savedmoves_test

import (
	"math/rand/v2"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	ms       = time.Millisecond
	standing = 90.15 // the height of a resting capsule's centre
)

var (
	east   = mgl64.Vec3{1, 0, 0}
	lossy  = netsim.Conditions{RTT: 150 * ms, Jitter: 10 * ms, Loss: 0.05}
	cmc    = must(defs.LoadSet("cmc"))
	course = must(defs.LoadLevel("course"))
)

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

func loadYAML(text string) *mover.Set {
	return must(defs.Loader{FS: fstest.MapFS{"hero.yaml": {Data: []byte(text)}}}.LoadSet("hero.yaml"))
}

func flatSim(pieces ...world.Piece) *mover.Sim {
	return mover.NewSim(must(world.New(append(pieces, movertest.Floor())...)), mover.Options{})
}

func at(x, y, height float64) mover.Spawn {
	return mover.Spawn{Position: mgl64.Vec3{x, y, height + standing}}
}

// match is a server with one player at first.
type match struct {
	*netsim.MovesMatch
	t      testing.TB
	sim    *mover.Sim
	hero   *mover.Component
	player *netsim.MovesPlayer

	beforeTick  func()
	afterTick   func(*mover.Frame)
	corrections []savedmoves.Correction
	events      []savedmoves.Event
}

// start returns a match whose player has its character.
func start(t testing.TB, sim *mover.Sim, set *mover.Set, spawn mover.Spawn, link netsim.Conditions, more ...*mover.Set) *match {
	t.Helper()
	m := &match{t: t, sim: sim, hero: must(sim.Join(set, spawn)), beforeTick: func() {}, afterTick: func(*mover.Frame) {}}
	m.MovesMatch = must(netsim.NewSavedMoves(sim, savedmoves.ServerOptions{
		Sets: append(more, set), BeforeTick: func() { m.beforeTick() }, AfterTick: func(f *mover.Frame) { m.afterTick(f) },
	}, 1))
	m.player = must(m.Join(m.hero, link, savedmoves.ClientOptions{
		OnCorrection: func(c savedmoves.Correction) { m.corrections = append(m.corrections, c) },
		OnEvent:      func(e savedmoves.Event) { m.events = append(m.events, e) },
	}))
	m.player.FrameTime = time.Second / 144
	m.play(time.Second + 4*link.RTT)
	if m.own() == nil {
		t.Fatal("the client has no character")
	}
	return m
}

func (m *match) own() *mover.Component { return m.player.Client.Player() }

func (m *match) play(span time.Duration) {
	m.t.Helper()
	check(m.t, m.Advance(span))
	check(m.t, m.player.Err)
}

func (m *match) wantNoCorrection() {
	m.t.Helper()
	if len(m.corrections) > 0 {
		m.t.Fatalf("%d corrections, the first %+v", len(m.corrections), m.corrections[0])
	}
}

// wantAgreement lets the player come to rest.
func (m *match) wantAgreement(within float64) {
	m.t.Helper()
	m.player.AfterFrame = nil
	m.own().SetInput(mover.Input{})
	m.play(3 * time.Second)
	if gap := m.player.Client.Pose().Position.Sub(m.hero.Position()).Len(); gap > within {
		m.t.Fatalf("the player is drawn %.2f cm from where the server has it", gap)
	}
}

func (m *match) count(kind mover.EventKind, id mover.ID) (n int) {
	for _, e := range m.events {
		if e.Kind == kind && e.Character == id {
			n++
		}
	}
	return n
}

// mash has a player turn, and press every button, at random.
func mash(p *netsim.MovesPlayer, seed uint64, uneven bool) {
	random := rand.New(rand.NewPCG(seed, 0))
	var in mover.Input
	p.AfterFrame = func() {
		if random.Float64() < 4*p.FrameTime.Seconds() {
			in.Yaw, in.Buttons = 360*random.Float64(), mover.Buttons(random.Uint32()&random.Uint32())
			sin, cos := geom.SinCos(in.Yaw)
			in.Move = geom.V(cos, sin, 0)
		}
		if own := p.Client.Player(); own != nil {
			own.SetInput(in)
		}
		if uneven {
			if p.FrameTime = time.Duration(2+random.IntN(40)) * ms; random.IntN(100) == 0 {
				p.FrameTime = 200 * ms
			}
		}
	}
}
