package rollback_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// A server and a client in one process, each handing its packets straight to the other.
func Example() {
	set, err := defs.LoadSet("cmc")
	if err != nil {
		log.Fatal(err)
	}
	level, err := defs.LoadLevel("course")
	if err != nil {
		log.Fatal(err)
	}
	sets := []*mover.Set{set}

	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	hero, err := sim.Join(set, level.Spawn())
	if err != nil {
		log.Fatal(err)
	}
	server, err := rollback.NewServer(sim, rollback.ServerOptions{Sets: sets})
	if err != nil {
		log.Fatal(err)
	}

	var now time.Duration
	var client *rollback.Client
	peer := server.Accept(func(packet []byte) { client.Receive(now, packet) })
	peer.Control(hero)
	client, err = rollback.NewClient(level.NewWorld(), func(packet []byte) { peer.Receive(now, packet) }, rollback.ClientOptions{Sets: sets})
	if err != nil {
		log.Fatal(err)
	}

	for ; now < time.Second; now += 10 * time.Millisecond {
		if err := server.Update(now); err != nil {
			log.Fatal(err)
		}
		if player := client.Player(); player != nil {
			player.Move(mgl64.Vec3{1, 0, 0})
		}
		if err := client.Update(now); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%.0f cm/s on the server, %d corrections\n", hero.Velocity().Len(), client.Stats().Corrections)
	// Output: 600 cm/s on the server, 0 corrections
}
