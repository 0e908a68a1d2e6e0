package server_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/server"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// A match that ends when its first player has joined.
func Example() {
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	afterTick := func(frame *mover.Frame) {
		for _, who := range frame.Joins {
			fmt.Println("character", who.ID, "joined, with the set", who.Set.Name())
			stop()
		}
	}

	level, design := must(defs.LoadLevel("course")), must(defs.Loader{}.LoadDesign("parkour"))
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	host := must(server.Listen(sim, server.Options{
		Match:  rollback.ServerOptions{Sets: []*mover.Set{design.Set}, AfterTick: afterTick},
		Spawns: []mover.Spawn{level.Spawn()},
		Transport: transport.Options{
			Address: "127.0.0.1:0", // a free port, which host.URL() names
			Files:   transport.Files{Set: design.Bundle(), Level: level.Bundle()},
		},
	}))
	go play(host.URL())
	check(host.Run(ctx))
	// Output: character 1 joined, with the set parkour
}

// play is a client, which gets its files from the server and runs until it is disconnected.
func play(url string) {
	remote := must(transport.Find(context.Background(), url, ""))
	design, level := must(defs.Loader{}.UnbundleDesign(remote.Set)), must(defs.UnbundleLevel(remote.Level))
	conn := must(remote.Dial(context.Background(), transport.WebSocket))
	defer conn.Close("")
	client := must(rollback.NewClient(level.NewWorld(), conn.Send, rollback.ClientOptions{Sets: []*mover.Set{design.Set}}))
	for start := time.Now(); conn.Deliver(start, client.Receive) == nil && client.Update(time.Since(start)) == nil; {
		time.Sleep(time.Second / 60)
	}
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
