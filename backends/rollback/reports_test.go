package rollback_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// The target runs along Y, and the liar says that it drew it further along X.
func TestALiarCannotHitWhatItCouldNotHaveSeen(t *testing.T) {
	const hour = 3600 * mover.Second
	screen := movertest.Box(geom.V(60, -9000, 0), geom.V(70, 9000, 500))
	for name, c := range map[string]struct {
		options         rollback.ServerOptions
		pieces          []world.Piece
		lag             mover.Time
		still, teleport bool
		claim, want     float64
	}{
		"a likely guess":            {options: rollback.ServerOptions{Predicted: 2}, claim: 150, want: 150},
		"too far":                   {options: rollback.ServerOptions{Predicted: 2}, claim: 700, want: 200},
		"after an hour's guess":     {options: rollback.ServerOptions{Predicted: 2}, lag: hour, claim: 5000, want: 200},
		"after a teleport":          {options: rollback.ServerOptions{Predicted: 2}, teleport: true, claim: 5000, want: 200},
		"through a wall":            {options: rollback.ServerOptions{Predicted: 2}, pieces: []world.Piece{screen}, claim: 150},
		"one who stands still":      {options: rollback.ServerOptions{Predicted: 2}, still: true, claim: 150},
		"one who is not guessed":    {claim: 150},
		"one whom another predicts": {options: rollback.ServerOptions{Predicted: 1}, claim: 150},
		"a rider out of view":       {options: rollback.ServerOptions{MaxInView: 1}, pieces: wideDeck(world.Motion{Posed: true}), claim: 150},
		"a scripted piece's rider":  {pieces: wideDeck(world.Motion{Path: []geom.Vec3{{Y: 700}}, Speed: 300}), claim: 150},
	} {
		t.Run(name, func(t *testing.T) {
			r := newHarness(t, flatSim(c.pieces...), c.options)
			place := func(x, y float64) mover.Spawn { return mover.Spawn{Position: mgl64.Vec3{x, y, 200}} }
			target, liar := must(r.sim.Join(cmc, place(0, -1500))), r.join(place(2500, 0), rtt(50*ms))
			must(r.sim.Join(cmc, place(2700, 0)))
			r.join(place(-300, -1500), rtt(50*ms))
			if r.run(2 * time.Second); !c.still {
				target.Move(mgl64.Vec3{0, 1, 0})
			}
			if r.run(time.Second); c.teleport {
				target.Teleport(target.Position().Add(mgl64.Vec3{0, 1000, 0}))
			}
			r.run(700 * ms)
			honest, _ := r.Server.PoseAt(target.ID(), liar.Peer.ViewTick())
			liar.Peer.Misreport(func(v *netcode.View) {
				v.Lag, v.Lead, v.Count = v.Lag+c.lag, v.Lead+c.lag, 1
				v.List[0] = netcode.Sighting{ID: target.ID(), Position: geom.FromMGL(honest.Position).Add(geom.V(c.claim, 0, 0))}
			})
			judged, _ := r.Server.PoseAt(target.ID(), liar.Peer.ViewTick())
			wantNear(t, "how far the lie moves the target", judged.Position.Sub(honest.Position).Len(), c.want, 1)
		})
	}
}

func TestALiarCannotPutARiderWhereItsPlatformWasLongAgo(t *testing.T) {
	r := newHarness(t, flatSim(wideDeck(world.Motion{Path: []geom.Vec3{{X: 9000}}, Speed: 300})...), rollback.ServerOptions{})
	target, liar := must(r.sim.Join(cmc, aboard(0))), r.join(aboard(1500), rtt(50*ms))
	r.run(6 * time.Second)
	liar.Peer.Misreport(func(v *netcode.View) { v.Lead -= 5 * mover.Second })
	if judged, _ := r.Server.PoseAt(target.ID(), liar.Peer.ViewTick()); math.Abs(judged.Position.X()-target.Position().X()) > 301 {
		t.Errorf("a rider at %v is judged at %v", target.Position(), judged.Position)
	}
}
