package savedmoves_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/bodytest"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// deck returns a platform whose top is 100 cm up.
func deck(motion world.Motion) world.Piece {
	piece := bodytest.Block("deck", geom.V(600, 600, 10), 1, geom.V(0, 0, 90))
	piece.Rigid, piece.Motion = world.Rigid{}, motion
	return piece
}

// pace has the player walk in a small circle.
func (m *match) pace() {
	m.player.AfterFrame = func() {
		sin, cos := math.Sincos(4 * m.Now().Seconds())
		m.own().Move(mgl64.Vec3{cos / 3, sin / 3, 0})
	}
}

func TestAScriptedPlatformCostsNoCorrectionAndKeepsItsRiders(t *testing.T) {
	m := start(t, flatSim(deck(world.Motion{Sway: geom.V(300, 0, 40), Period: 4, Spin: 20})), cmc, at(0, 0, 100), lossy)
	watcher := must(m.Join(nil, lossy, savedmoves.ClientOptions{}))
	m.play(time.Second)
	onDeck := func() geom.Vec3 {
		pose, _ := watcher.Client.BodyPose(1)
		return pose.Unapply(geom.FromMGL(watcher.Client.Others()[0].Pose.Position))
	}
	first, slip := onDeck(), 0.0
	watcher.AfterFrame = func() { slip = max(slip, onDeck().Distance(first)) }
	if m.play(4 * time.Second); slip > 1 {
		t.Fatalf("a watcher saw the rider slip by %.1f cm", slip)
	}
	m.pace()
	m.play(2 * time.Second)
	m.own().Tap(mover.Jump)
	m.play(2 * time.Second)
	m.wantNoCorrection()

	m.player.AfterFrame, watcher.AfterFrame = nil, nil
	m.own().Move(mgl64.Vec3{})
	m.play(2 * time.Second)
	first = onDeck()
	m.Leave(m.player)
	if check(t, m.Advance(time.Second)); onDeck().Distance(first) > 1 || m.hero.Now() != m.sim.Now() {
		t.Fatalf("back on the server's clock, it has gone from %v to %v", first, onDeck())
	}
}

func TestARiderIsJudgedOnItsBase(t *testing.T) {
	raft := physics.NewBody(physics.Shape{Kind: physics.Box, Half: geom.V(600, 600, 10)}, 5000, geom.V(0, 0, 10))
	raft.Friction, raft.Velocity = 0, geom.V(200, 0, 0)
	platform := must(defs.LoadSet("platform"))
	for name, begin := range map[string]func(*testing.T) *match{
		"posed": func(t *testing.T) *match {
			t.Helper()
			m := start(t, flatSim(deck(world.Motion{Posed: true})), cmc, at(0, 0, 100), lossy)
			began := m.sim.Now()
			m.beforeTick = func() {
				s := (m.sim.Now() - began).Seconds()
				m.sim.Edit(world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(300*s, 0, 290-200*math.Cos(s)), Rotation: geom.Identity()}})
			}
			return m
		},
		"rigid": func(t *testing.T) *match {
			t.Helper()
			return start(t, flatSim(must(physics.NewPiece("raft", raft))), cmc, at(0, 0, 20), lossy)
		},
		"character": func(t *testing.T) *match {
			t.Helper()
			sim := flatSim()
			base := must(sim.Join(platform, at(0, 0, 100)))
			m := start(t, sim, cmc, at(0, 0, 300), lossy, platform)
			base.Move(east.Mul(0.5))
			return m
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := begin(t)
			m.play(time.Second)
			m.corrections = nil
			from := m.hero.Position()
			m.pace()
			m.play(8 * time.Second)
			if m.wantNoCorrection(); m.hero.Position().X()-from.X() < 500 || m.hero.State().Feet().Z < 15 {
				t.Fatalf("it was carried from %v to %v", from, m.hero.Position())
			}
		})
	}
}

func TestASeatedPlayerSteersItsMount(t *testing.T) {
	horse, rider := must(defs.LoadSet("horse")), loadYAML("{version: 1, extends: cmc, modes: {seated: {type: seated}}}")
	m := start(t, flatSim(), rider, at(0, 300, 0), lossy, horse)
	mount := must(m.sim.Join(horse, at(0, 0, 20)))
	m.play(time.Second)
	check(t, m.hero.Mount(mount, mover.Seat{Offset: geom.V(0, 0, 120), Steers: true}))
	m.play(time.Second)
	m.corrections = nil
	m.own().Move(east)
	m.play(3 * time.Second)
	gap := m.player.Client.Pose().Position.Sub(m.player.Client.Others()[0].Pose.Position).Sub(mgl64.Vec3{0, 0, 120}).Len()
	if m.wantNoCorrection(); !m.own().Seated() || mount.Position().X() < 500 || gap > 1 {
		t.Fatalf("the mount is at %v, and the rider is drawn %.1f cm from its seat", mount.Position(), gap)
	}
}

func TestACrateIsPushedOnTheServerAndDrawnOnTheClient(t *testing.T) {
	for _, driven := range []bool{false, true} {
		m := start(t, flatSim(bodytest.Crate(200, 0, 0)), loadYAML(bodytest.SetText(driven)), at(0, 0, 0), lossy)
		m.own().Move(east)
		m.play(2 * time.Second)
		m.wantAgreement(2)
		t.Logf("physics_driven %t: %d corrections", driven, len(m.corrections))
		is, _ := m.sim.Bodies().Motion(1)
		if drawn, _ := m.player.Client.BodyPose(1); is.Position.X < 400 || drawn.Position.Distance(is.Position) > 0.2 {
			t.Fatalf("the crate is at %v, and is drawn at %v", is.Position, drawn.Position)
		}
		m.own().Hold(mover.Walk, true)
		if m.play(2 * time.Second); m.hero.Mode() != "ragdoll" || m.own().Position().Sub(m.hero.Position()).Len() > 20 {
			t.Fatalf("it is %s at %v, and on the client at %v", m.hero.Mode(), m.hero.Position(), m.own().Position())
		}
		m.wantAgreement(2)
	}
}

func TestPiecesThatComeAndGoReachClientsEarlyAndLate(t *testing.T) {
	m := start(t, flatSim(bodytest.Crate(0, 900, 0)), cmc, at(0, 0, 0), lossy)
	wall := bodytest.Block("wall", geom.V(10, 500, 200), 1, geom.V(1000, 0, 200))
	wall.Rigid = world.Rigid{}
	id := m.sim.Edit(world.Edit{Add: &wall})
	m.sim.Edit(world.Edit{Body: 1, Remove: true})
	m.own().Move(east)
	m.play(3 * time.Second)
	if m.wantNoCorrection(); m.hero.Position().X() > 1000 {
		t.Fatalf("it went through the wall, to %v", m.hero.Position())
	}
	late := must(m.Join(m.hero, lossy, savedmoves.ClientOptions{}))
	m.play(2 * time.Second)
	_, hasWall := late.Client.BodyPose(id)
	_, hasCrate := late.Client.BodyPose(1)
	if !hasWall || hasCrate || m.own() != nil || late.Client.Player().Position() != m.hero.Position() {
		t.Fatalf("a late client has the wall: %t, and the crate: %t", hasWall, hasCrate)
	}
}
