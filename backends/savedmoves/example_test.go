package savedmoves_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// A server and a client in one process, each handing its packets straight to the other.
func Example() {
	var (
		now                time.Duration
		toClient, toServer func(time.Duration, []byte)
	)
	sendToClient, sendToServer := func(p []byte) { toClient(now, p) }, func(p []byte) { toServer(now, p) }
	check := func(err error) { must(0, err) }
	draw := func(mover.Pose) {}
	level, set := must(defs.LoadLevel("course")), must(defs.LoadSet("cmc"))

	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	server := must(savedmoves.NewServer(sim, savedmoves.ServerOptions{Sets: []*mover.Set{set}}))

	// For each connection:
	peer := server.Accept(sendToClient)
	hero := must(sim.Join(set, level.Spawn()))
	peer.Control(hero)

	client := must(savedmoves.NewClient(level.NewWorld(), sendToServer, savedmoves.ClientOptions{Sets: []*mover.Set{set}}))

	for toClient, toServer = client.Receive, peer.Receive; now < time.Second; now += time.Second / 144 {
		check(server.Update(now))
		// In each frame:
		if player := client.Player(); player != nil {
			player.Move(mgl64.Vec3{1, 0, 0})
		}
		check(client.Update(now))
		draw(client.Pose())
		for _, other := range client.Others() {
			draw(other.Pose)
		}
	}
	fmt.Printf("%.0f cm/s on the server, %d corrections\n", hero.Velocity().Len(), client.Stats().Corrections)
	// Output: 600 cm/s on the server, 0 corrections
}

// A client at 144 frames a second, behind a poor link.
func Example_simulatedLink() {
	check := func(err error) { must(0, err) }
	set, sim := cmc, flatSim()
	hero := must(sim.Join(set, at(0, 0, 0)))

	match := must(netsim.NewSavedMoves(sim, savedmoves.ServerOptions{Sets: []*mover.Set{set}}, 1)) // 1 is the seed
	player := must(match.Join(hero, netsim.Conditions{RTT: 150 * time.Millisecond, Loss: 0.05}, savedmoves.ClientOptions{}))
	player.FrameTime = time.Second / 144
	check(match.Advance(2 * time.Second))

	player.Client.Player().Move(east)
	check(match.Advance(time.Second))
	fmt.Printf("%.0f cm/s on the server, %d corrections\n", hero.Velocity().Len(), player.Client.Stats().Corrections)
	// Output: 600 cm/s on the server, 0 corrections
}
