package server_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/client"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/server"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// A player joins with a ticket, and says hello to everyone.
func Example() {
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	stopped, heard := make(chan error), false
	checkTicket := func(_ context.Context, ticket string) (player string, err error) {
		if ticket != "from-the-matchmaker" {
			return "", errors.New("no such ticket")
		}
		return "Ann", nil
	}
	show := func(message []byte) { heard = true; fmt.Printf("%s\n", message) }
	playRules, draw := func(*mover.Frame) {}, func(mover.Pose, []rollback.Other) {}

	level, sets := must(defs.LoadLevel("course")), []*mover.Set{must(defs.LoadSet("parkour"))}

	var host *server.Server
	host = must(server.Listen(mover.NewSim(level.NewWorld(), mover.Options{}), server.Options{
		Match:     rollback.ServerOptions{Sets: sets, AfterTick: playRules},
		Spawns:    []mover.Spawn{level.Spawn()},
		Transport: transport.Options{Address: "127.0.0.1:0", Admit: checkTicket}, // host.URL() names the port
		OnMessage: func(p *server.Player, message []byte) {
			check(host.Broadcast(fmt.Appendf(nil, "%s: %.100s", p.Name(), message)))
		},
	}))
	go func() { stopped <- host.Run(ctx) }()

	game := must(client.Dial(ctx, host.URL(), client.Options{
		Level: level.NewWorld(), Sets: sets, Ticket: "from-the-matchmaker", OnMessage: show,
	}))
	check(game.Send([]byte("hello")))

	for ; !heard; time.Sleep(time.Second / 60) {
		if player := game.Player(); player != nil {
			player.Move(mgl64.Vec3{1, 0, 0})
		}
		check(game.Update()) // an error means that the match is over for this player
		draw(game.Pose(), game.Others())
	}
	game.Close()
	stop()
	check(<-stopped)
	// Output: Ann: hello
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
