package rollback_test

import (
	"fmt"
	"testing"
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

func wideDeck(motion world.Motion) []world.Piece {
	p := movertest.Box(geom.V(-3000, -3000, 80), geom.V(3000, 3000, 100))
	p.Motion = motion
	return []world.Piece{p}
}

func pillars() (pieces []world.Piece) {
	for i := range 100 {
		corner := geom.V(float64(i/10)*300-1400, float64(i%10)*300-1400, 0)
		pieces = append(pieces, movertest.Box(corner, corner.Add(geom.V(100, 100, 400))))
	}
	return pieces
}

var platformSet = must(defs.LoadSet("platform"))

func TestAShotIsJudgedWhereTheTargetWasDrawn(t *testing.T) {
	for name, scene := range map[string]shootingScene{
		"a walker":                 {},
		"a rider":                  {pieces: wideDeck(world.Motion{Path: []geom.Vec3{{X: 700}}, Speed: 300, Spin: 20})},
		"a rider of a posed piece": {pieces: wideDeck(world.Motion{Posed: true}), posed: true},
		"a rider of a character":   {carried: true},
		"a predicted character":    {predicted: 1},
		"one among pillars":        {predicted: 1, pieces: pillars()},
		"one who respawns":         {predicted: 1, respawns: true},
	} {
		for _, link := range []netsim.Conditions{rtt(50 * ms), rtt(300 * ms), roughLink} {
			for _, fps := range []time.Duration{30, 144} {
				t.Run(fmt.Sprintf("%s at %v and %d fps", name, link.RTT, fps), func(t *testing.T) { scene.shoot(t, link, time.Second/fps) })
			}
		}
	}
}

type shootingScene struct {
	pieces                   []world.Piece
	predicted                int
	posed, carried, respawns bool
}

// shoot judges every tick on a clean link, and those with a press on one that loses packets.
func (s shootingScene) shoot(t *testing.T, link netsim.Conditions, frame time.Duration) {
	var r *harness
	var shooter *player
	var target *mover.Component
	seen, worst, judged := map[int64]mgl64.Vec3{}, 0.0, 0
	dodge := randomInput(3)
	r = newHarness(t, flatSim(s.pieces...), rollback.ServerOptions{Sets: []*mover.Set{cmc, platformSet}, Predicted: s.predicted, AfterTick: func(*mover.Frame) {
		tick := r.sim.Tick() - 1
		if s.posed {
			r.sim.Edit(world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(300*geom.Sin(2*float64(tick)), 0, 0)}})
		}
		if s.respawns && tick%130 == 0 {
			check(t, target.Respawn(at(3*float64(tick), -500)))
		}
		if !s.carried {
			dodge(tick, target)
		}
		if drawn, ok := seen[tick]; ok && (link.Loss == 0 || shooter.hero.LastInput().Buttons != 0) {
			pose, _ := r.Server.PoseAt(target.ID(), shooter.Peer.ViewTick())
			worst, judged = max(worst, pose.Position.Sub(drawn).Len()), judged+1
		}
	}})
	target, shooter = must(r.sim.Join(cmc, mover.Spawn{Position: mgl64.Vec3{0, 0, 400}})), r.join(aboard(1500), link)
	if s.carried {
		must(r.sim.Join(platformSet, mover.Spawn{Position: mgl64.Vec3{0, 0, 100}}))
	}
	r.run(2 * time.Second)
	if s.carried {
		target.Base().Move(east.Mul(0.5))
	}
	var taken []int64
	shooter.steer = func(tick int64, c *mover.Component) { taken = append(taken, tick); c.Hold(mover.Walk, tick%5 == 0) }
	shooter.FrameTime, shooter.AfterFrame = frame, func() {
		for _, tick := range taken {
			seen[tick] = shooter.Client.Others()[0].Pose.Position
		}
		taken = taken[:0]
	}
	r.run(5 * time.Second)
	if worst > 1 || judged < 50 {
		t.Errorf("%d shots were judged up to %.2f cm from what was drawn", judged, worst)
	}
}
