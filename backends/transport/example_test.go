package transport_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// A rollback server and a client, joined over loopback.
func Example() {
	ctx, start := context.Background(), time.Now()
	level, sets := must(defs.LoadLevel("course")), []*mover.Set{must(defs.LoadSet("cmc"))}
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	server := must(rollback.NewServer(sim, rollback.ServerOptions{Sets: sets}))

	listener := must(transport.Listen(transport.Options{Address: "127.0.0.1:0"}))
	defer listener.Close()

	// On a client:
	remote := must(transport.Find(ctx, listener.URL(), "")) // with no token
	toServer := must(remote.Dial(ctx, transport.WebTransport))
	defer toServer.Close("")
	client := must(rollback.NewClient(level.NewWorld(), toServer.Send, rollback.ClientOptions{Sets: sets}))

	// On the server, for each connection:
	toClient := <-listener.Accepted()
	peer := server.Accept(toClient.Send)
	peer.Control(must(sim.Join(sets[0], level.Spawn())))

	for ; client.Player() == nil; time.Sleep(time.Second / 60) {
		check(toClient.Deliver(start, peer.Receive))
		check(server.Update(time.Since(start)))

		check(toServer.Deliver(start, client.Receive))
		check(client.Update(time.Since(start)))
	}
	fmt.Println("playing", client.Player().Set().Name(), "over", toClient.Kind)
	// Output: playing cmc over webtransport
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
