package defs_test

import (
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// circling returns a tick of a character that runs in circles and presses every button in turn.
func circling(set *mover.Set) func() {
	sim := mover.NewSim(flatGround.NewWorld(), mover.Options{})
	c := must(sim.Join(set, flatGround.Spawn()))
	return func() {
		tick := sim.Tick()
		if tick%120 == 0 {
			c.Teleport(flatGround.Spawn().Position)
		}
		sin, cos := geom.SinCos(float64(tick * 3))
		c.SetInput(mover.Input{Move: geom.V(cos, sin, 0), Buttons: 1 << (tick / 20 % 8)})
		check(sim.Advance(mover.Second / 60))
	}
}

func TestNoFormulaAllocates(t *testing.T) {
	sets := map[string]*mover.Set{"every name": must(files("f.yaml", `
extends: cmc
inputs: {aim: vector}
vars: {n: 0, v: {start: [0, 0, 0], per_second: velocity}, b: false}
probes: {p: {toward: down, reach: 99}}
actions:
  read:
    when: "true"
    do:
      - set:
          n: "ground.angle + since('falling') + since_fired('jump') + immersion + settings.air_control + look_yaw + 1 / (n - n)"
          v: "rotate(look, 30) + volume('x').center + p.velocity + ground.velocity + gravity + input.aim + feet"
          b: "ground.tag == p.tag || input.mode == previous_mode || in_volume('x') || active('crouching') || on_navmesh || touching('x') || happened('hit') || jumped || p.inside"
settings: {max_fly_speed: settings.max_swim_speed, max_swim_speed: settings.max_fly_speed + settings.max_walk_speed}`).LoadSet("f.yaml"))}
	for _, name := range defs.BuiltinSets() {
		if !strings.Contains(name, "/") {
			sets[name] = must(defs.LoadSet(name))
		}
	}
	for name, set := range sets {
		tick := circling(set)
		lap := func() {
			for range 480 {
				tick()
			}
		}
		if n := testing.AllocsPerRun(5, lap); n != 0 {
			t.Errorf("%s: %g allocations in 480 ticks", name, n)
		}
	}
}

func BenchmarkLoadSet(b *testing.B) {
	for b.Loop() {
		must(defs.LoadSet("parkour"))
	}
}
