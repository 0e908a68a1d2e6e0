package mover_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
)

func TestProbesRaysAndSweepsMeetCharacters(t *testing.T) {
	const senses = `
probes:
  swept: {toward: forward, reach: 900, characters: true}
  ray: {toward: forward, reach: 900, characters: true, shape: ray}
  team: {toward: forward, reach: 900, characters: true, layers: 2}
  blind: {toward: forward, reach: 900, shape: capsule}
define: {seen: "swept.character && swept.position.x == 500 && swept.feet.z < 3 && swept.velocity.y == 70"}
`
	for _, c := range []struct {
		own, other string
		near       float64 // the other's side that faces the origin
		onTeam     bool
	}{
		{"", "", 466, false},
		{"settings: {collides_with_characters: false}", "settings: {collision_layers: 6}", 466, true},
		{"", "settings: {collides_with_characters: false}", 466, false},
		{"", "shape: {box: {length: 220, width: 80, height: 176}}", 390, false},
		{"", "shape: {cylinder: {radius: 50, height: 176}}", 450, false},
	} {
		wall := movertest.Box(geom.V(800, -500, 0), geom.V(810, 500, 500))
		scene := playtest.Start(t, 60, senses+c.own, wall)
		other, err := scene.Sim.Join(playtest.Set(t, c.other), mover.Spawn{Position: mgl64.Vec3{500, 0, playtest.Height}, Velocity: mgl64.Vec3{0, 70, 0}})
		playtest.Must(t, err)
		var probes map[string]mover.ProbeResult
		scene.Inspect(func(tick *mover.Tick) { probes = tick.Probes() })
		playtest.About(t, c.other+": the swept probe's way", probes["swept"].Distance, c.near-34, 2e-3)
		playtest.About(t, c.other+": the ray probe's way", probes["ray"].Distance, c.near, 2e-3)
		playtest.About(t, c.other+": the blind probe's way", probes["blind"].Distance, 766, 2e-3)
		_, metByTeam := mover.CharacterOf(probes["team"].Body)
		if seen, _ := scene.Read("seen"); seen != true || metByTeam != c.onTeam {
			t.Errorf("%s: seen is %v, and the team's probe has %+v", c.other, seen, probes["team"])
		}

		from, ahead, filter := scene.Position(), mgl64.Vec3{900, 0, 0}, mover.Filter{Except: scene.ID()}
		expect := func(what string, id mover.ID, distance float64) func(mover.Hit, bool) {
			return func(hit mover.Hit, found bool) {
				if playtest.About(t, c.other+": the way of "+what, hit.Distance, distance, 2e-3); !found || hit.Character != id {
					t.Errorf("%s: %s gives %+v, want character %d", c.other, what, hit, id)
				}
			}
		}
		expect("a ray", other.ID(), c.near)(scene.Sim.Ray(from, ahead, filter))
		expect("a sweep", other.ID(), c.near-34)(scene.Sim.Sweep(scene.State().Shape(), ahead, filter))
		expect("a ray from inside", scene.ID(), 0)(scene.Sim.Ray(from, ahead, mover.Filter{}))
		behind := mgl64.Vec3{1000, 0, playtest.Height}
		expect("a ray at the wall", 0, 190)(scene.Sim.Ray(behind, ahead.Mul(-1), filter))
		expect("a ray through it", other.ID(), c.near)(scene.Sim.Ray(behind, ahead.Mul(-1), mover.Filter{ThroughLevel: true}))

		past := other.Pose()
		other.Teleport(mgl64.Vec3{500, 300, playtest.Height})
		scene.Step()
		expect("a ray that misses", 0, 800)(scene.Sim.Ray(from, ahead, filter))
		filter.PoseOf = func(mover.ID) (mover.Pose, bool) { return past, true }
		expect("a ray into the past", other.ID(), c.near)(scene.Sim.Ray(from, ahead, filter))
	}
}
