package replay_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// barrier is a game's own physics: a wall across X.
type barrier float64

func (b barrier) Sweep(_ world.Time, c world.Capsule, delta geom.Vec3) (world.Hit, bool) {
	gap, back := float64(b)-c.Center.X-c.Radius, geom.V(-1, 0, 0)
	if delta.X <= 0 || gap > delta.X {
		return world.Hit{}, false
	}
	return world.Hit{Fraction: max(gap, 0) / delta.X, Point: geom.V(float64(b), c.Center.Y, c.Center.Z), Normal: back, Face: back}, true
}

func (barrier) Overlap(_ world.Time, _ world.Capsule, into []world.Contact) []world.Contact {
	return into
}
func (barrier) Ray(world.Time, geom.Vec3, geom.Vec3) (world.Hit, bool)                { return world.Hit{}, false }
func (barrier) Volumes(_ world.Time, _ geom.Vec3, into []world.Volume) []world.Volume { return into }

func TestALevelWithCustomQueriesIsRecordedAllButTheQueries(t *testing.T) {
	for _, inPlay := range []bool{false, true} {
		piece, level := world.Piece{Name: "physics", Custom: barrier(200)}, []world.Piece{movertest.Floor()}
		if !inPlay {
			level = append(level, piece)
		}
		var file bytes.Buffer
		sim := mover.NewSim(must(world.New(level...)), mover.Options{})
		c := must(sim.Join(plain.Set, mover.Spawn{Position: mgl64.Vec3{0, 0, 90.15}}))
		r := must(replay.NewRecorder(&file, sim, sources))
		c.Move(mgl64.Vec3{1, 0, 0})
		for tick := range 60 {
			if inPlay && tick == 5 {
				sim.Edit(world.Edit{Add: &piece})
			}
			f := sim.NextFrame(dt)
			check(t, errors.Join(sim.Step(f), r.Record(f)))
		}
		check(t, r.Finish())

		options := replay.PlaybackOptions{Load: unbundle}
		if _, err := playAll(file.Bytes(), options); err == nil || !strings.Contains(err.Error(), `piece 2 ("physics")`) {
			t.Errorf("without the queries: %v", err)
		}
		options.Custom = func(_ world.BodyID, name string) world.Queries {
			return map[string]world.Queries{"physics": barrier(200)}[name]
		}
		p := must(playAll(file.Bytes(), options))
		if end := p.Sim().Character(c.ID()).Position(); p.Mismatch() != nil || end != c.Position() || end.X() < 150 || end.X() > 200 {
			t.Errorf("the playback ends at %v, and the match at %v: %v", end, c.Position(), p.Mismatch())
		}
	}
}
