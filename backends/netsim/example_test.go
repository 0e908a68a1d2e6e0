package netsim_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// A player runs over a link that is slow and loses packets, and is never corrected.
func Example() {
	level, set := must(defs.LoadLevel("course")), must(defs.LoadSet("cmc"))
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	hero := must(sim.Join(set, level.Spawn()))

	match := must(netsim.New(sim, rollback.ServerOptions{Sets: []*mover.Set{set}}, 1)) // 1 is the seed
	link := netsim.Conditions{RTT: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}
	player := must(match.Join(hero, link, rollback.ClientOptions{}))
	check(match.Advance(time.Second)) // time enough to join
	player.Client.Player().Move(mgl64.Vec3{1, 0, 0})
	check(match.Advance(time.Second))

	fmt.Printf("%.0f cm/s on the server, %d corrections\n", hero.Velocity().Len(), player.Client.Stats().Corrections)
	// Output: 600 cm/s on the server, 0 corrections
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
