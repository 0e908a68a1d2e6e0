package steer_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/plugins/steer"
)

type Balloon struct {
	Lift  float64        `default:"300" min:"0" unit:"cm/s" help:"How fast it rises."`
	OnPop mover.ModeName `default:"falling" help:"The mode to go to when it pops."`

	Risen float64 `memory:""`

	Above mover.ProbeResult `toward:"up" reach:"20"`
}

func (*Balloon) Info() steer.Info {
	return steer.Info{Name: "balloon", Help: "Rises until it touches something.", MovesBy: motion.Free}
}

func (b *Balloon) Propose(s *steer.Step) mover.Proposal {
	b.Risen += geom.Mul(b.Lift, s.DT)
	if b.Above.Hit {
		s.Emit("pop", b.Risen, b.Above.Point)
		s.SetMode(b.OnPop)
	}
	return mover.Proposal{Velocity: s.Move.Scale(200).AddScaled(s.Up, b.Lift)}
}

func Example() {
	registry := defs.NewRegistry()
	if err := steer.Register(registry, "balloon", &Balloon{}); err != nil {
		log.Fatal(err)
	}
	files := fstest.MapFS{"hero.yaml": {Data: []byte(`
version: 1
extends: cmc
modes:
  floating: {type: plugin, plugin: balloon, params: {lift: 600}}
`)}}
	set, err := defs.Loader{Registry: registry, FS: files}.LoadSet("hero.yaml")
	if err != nil {
		log.Fatal(err)
	}
	level, _ := world.New(world.Piece{Mesh: world.BoxMesh(geom.Box{Min: geom.V(-500, -500, 500), Max: geom.V(500, 500, 600)})})
	sim := mover.NewSim(level, mover.Options{})
	hero, _ := sim.Join(set, mover.Spawn{Mode: "floating"})
	for hero.Mode() == "floating" {
		_ = sim.Advance(mover.Second / 60)
	}
	pop := hero.Events()[0]
	fmt.Printf("%s after %.0f cm, and now %s\n", pop.Name, pop.Value, hero.Mode())
	// Output: pop after 410 cm, and now falling
}
