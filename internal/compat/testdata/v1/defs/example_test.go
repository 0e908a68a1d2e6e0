package defs_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func Example() {
	set, err := defs.LoadSet("cmc") // or a path, such as "hero.yaml"
	if err != nil {
		log.Fatal(err)
	}
	level, err := defs.LoadLevel("course") // or a level file, or a mesh
	if err != nil {
		log.Fatal(err)
	}
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	hero, err := sim.Join(set, level.Spawn())
	if err != nil {
		log.Fatal(err)
	}
	hero.Move(mgl64.Vec3{1, 0, 0})
	for range 30 {
		if err := sim.Advance(mover.Second / 60); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%s at %.0f cm/s\n", hero.Mode(), hero.Velocity().Len())
	// Output: walking at 600 cm/s
}

// Files may come from any file system, such as an embed.FS, and each fault has its place.
func ExampleLoader() {
	loader := defs.Loader{FS: fstest.MapFS{"hero.yaml": {Data: []byte(`extends: cmc
settings: {max_walk_sped: 500}
actions:
  hop: {when: "pressed.walk && grouned", do: [jump]}`)}}}
	_, err := loader.LoadSet("hero.yaml")
	fmt.Println(err)
	// Output:
	// hero.yaml:2:12: unknown setting "max_walk_sped"; did you mean "max_walk_speed"?
	// hero.yaml:4:32: unknown name "grouned"; did you mean "grounded"?
}
