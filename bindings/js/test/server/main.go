// Command server hosts a match for the package's tests, until its standard input ends. It prints its address, takes
// any ticket that begins with "ticket-", obeys a few messages and echoes the rest.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing/fstest"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/backends/server"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// swingLevel has a body that never rests, beside the way that the player runs.
const swingLevel = `
version: 1
places: {spawn: {position: [0, 0, 90.15], yaw: 30}}
pieces:
  - box: {min: [-30000, -30000, -100], max: [30000, 30000, 0]}
  - name: swing
    box: {min: [200, -2000, 490], max: [400, 2000, 510]}
    body: {mass: 50, spin_damping: 0, hinge: {at: [400, 0, 500], axis: [0, 1, 0]}}
`

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func admit(_ context.Context, ticket string) (string, error) {
	if name, ok := strings.CutPrefix(ticket, "ticket-"); ok {
		return name, nil
	}
	return "", errors.New("that is no ticket")
}

func main() {
	savedMoves := flag.Bool("saved-moves", false, "play that network model")
	flag.Parse()
	first, added := must(defs.Loader{}.LoadDesign("parkour")), must(defs.Loader{}.LoadDesign("animation_sample"))
	level := must(defs.Loader{FS: fstest.MapFS{"level.yaml": {Data: []byte(swingLevel)}}}.LoadLevel("level.yaml"))
	var host *server.Server
	options := server.Options{
		Spawns:    []mover.Spawn{level.Spawn()},
		Transport: transport.Options{Address: "127.0.0.1:0", Admit: admit, Files: transport.Files{Set: first.Bundle(), Level: level.Bundle()}},
		OnConnect: func(p *server.Player) { _ = p.Send([]byte("hello " + p.Name())) },
		OnLeave:   func(p *server.Player, _ error) { _ = host.Broadcast([]byte("goodbye " + p.Name())) },
		OnMessage: func(p *server.Player, message []byte) {
			switch string(message) {
			case "kick":
				p.Kick("as you wish")
			case "swap":
				if err := host.AddSet(added.Set, added.Bundle()); err != nil {
					log.Print(err)
				}
				p.Character().SwapSet(added.Set)
			default:
				_ = p.Send(message)
			}
		},
	}
	if sets := []*mover.Set{first.Set}; *savedMoves {
		options.SavedMoves = &savedmoves.ServerOptions{Sets: sets}
	} else {
		options.Match = rollback.ServerOptions{Sets: sets}
	}
	host = must(server.Listen(mover.NewSim(level.NewWorld(), mover.Options{}), options))
	fmt.Println(host.URL())
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	if err := host.Run(ctx); err != nil {
		log.Fatal(err)
	}
}
