package rollback_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

var (
	platform = must(defs.LoadSet("platform"))
	poorLink = netsim.Conditions{RTT: 150 * ms, Loss: 0.05}
	circuit  = world.Piece{Tag: "platform", Line: []geom.Vec3{{Z: 40}, {X: 900, Z: 40}, {X: 900, Y: 700, Z: 300}, {Z: 40}}}
)

const deck = 55 // the height of the platform's top at the circuit's start

func above(x, y, z float64) mover.Spawn { return mover.Spawn{Position: mgl64.Vec3{x, y, z}} }

// spotOn returns where one pose is in another's own axes.
func spotOn(base, rider mover.Pose) mgl64.Vec3 {
	return base.Rotation.Inverse().Rotate(rider.Position.Sub(base.Position))
}

func poseOf(c *rollback.Client, id mover.ID) mover.Pose {
	for _, other := range c.Others() {
		if other.ID == id {
			return other.Pose
		}
	}
	return c.Pose()
}

func TestRidersAreNeverCorrectedAndAreDrawnOnTheirBase(t *testing.T) {
	crate := loadYAML("{version: 1, extends: cmc, shape: {box: {length: 120, width: 100, height: 40}}}")
	r := newHarness(t, flatSim(circuit), rollback.ServerOptions{Sets: []*mover.Set{cmc, platform, crate}, Countdown: 2 * time.Second, MaxInView: 3})
	top := r.join(above(110, 60, deck+42.15+standing), poorLink)
	base := must(r.sim.Join(platform, above(0, 0, 40)))
	must(r.sim.Join(crate, above(100, 60, deck+22.15)))
	beside, far := r.join(above(-120, -70, deck+standing), poorLink), r.join(at(-9000, 0), poorLink)
	want := spotOn(base.Pose(), beside.hero.Pose())
	r.run(3 * time.Second)
	for _, p := range []*player{top, beside, far} {
		p.AfterFrame = func() {
			if p != far || len(p.Client.Others()) == 3 && p.Client.Others()[2].ID == beside.hero.ID() && p.Client.Others()[0].ID == base.ID() {
				wantNear(t, "the drawn rider's error", spotOn(poseOf(p.Client, base.ID()), poseOf(p.Client, beside.hero.ID())).Sub(want).Len(), 0, 0.5)
			}
		}
	}
	r.run(19 * time.Second)
	wantNear(t, "the rider's drift", spotOn(base.Pose(), beside.hero.Pose()).Sub(want).Len(), 0, 1e-6)
	top.wantCorrections(t, 0)
	beside.wantCorrections(t, 0)
}

func TestJumpingOnToAMovingBaseIsPredicted(t *testing.T) {
	own := loadYAML("{version: 1, shape: {box: {length: 400, width: 300, height: 30}}, modes: {sailing: {type: scripted, moves_by: free, velocity: [200, 0, 0]}}}")
	for _, set := range []*mover.Set{platform, own} {
		r := newHarness(t, flatSim(world.Piece{Tag: "platform", Line: []geom.Vec3{{Z: 40}, {X: 9000, Z: 40}}}), rollback.ServerOptions{Sets: []*mover.Set{cmc, set}})
		base, p := must(r.sim.Join(set, above(0, 0, 40))), r.join(at(1200, 0), poorLink)
		p.steer = func(tick int64, c *mover.Component) { c.Hold(mover.Jump, tick == 265) }
		if r.run(7 * time.Second); p.hero.Base() != base {
			t.Fatalf("it is at %v, and the base at %v", p.hero.Position(), base.Position())
		}
		p.wantCorrections(t, 0)
	}
}

func TestMountingSteeringAndGettingOffArePredicted(t *testing.T) {
	horse, jockey := must(defs.LoadSet("horse")), loadYAML(`
version: 1
extends: cmc
probes: {horse: {toward: forward, reach: 150, characters: true}}
modes: {seated: {type: seated}}
actions:
  get_on: {when: "pressed.walk && !seated", do: [{mount: {probe: horse, seat: [0, 0, 120], steers: true}}]}
  get_off: {from: seated, when: pressed.walk, do: [dismount]}`)
	r := newHarness(t, flatSim(), rollback.ServerOptions{Sets: []*mover.Set{jockey, horse}})
	p, mount, observer := r.join(at(-200, 0), poorLink), must(r.sim.Join(horse, above(0, 0, 82.15))), r.join(at(0, -9000), poorLink)
	p.steer = func(tick int64, c *mover.Component) {
		c.Hold(mover.Walk, tick == 120 || tick == 420)
		if sin, cos := geom.SinCos(float64(tick-120) / 3); tick > 120 {
			c.Move(mgl64.Vec3{cos, sin, 0})
		}
	}
	r.run(3 * time.Second)
	for _, viewer := range []*player{p, observer} {
		viewer.AfterFrame = func() {
			spot := spotOn(poseOf(viewer.Client, mount.ID()), poseOf(viewer.Client, p.hero.ID()))
			wantNear(t, "the drawn rider's distance from its seat", spot.Sub(mgl64.Vec3{0, 0, 120}).Len(), 0, 0.2)
		}
	}
	r.run(3 * time.Second)
	p.AfterFrame, observer.AfterFrame = nil, nil
	if r.run(3 * time.Second); p.hero.Seated() || mount.Position().Len() < 2000 {
		t.Errorf("it is %s, and its mount is at %v", p.hero.Mode(), mount.Position())
	}
	p.wantCorrections(t, 0)
}
