// Arena is a small online game, played in a terminal: shoot the others off the floor. With no flags it
// hosts a match on loopback, and joins it with three bots.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/term"

	"github.com/footwork-go/footwork/backends/client"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

var (
	//go:embed *.yaml
	files embed.FS
	level = must(defs.Loader{FS: files}.LoadLevel("level.yaml"))
	set   = must(defs.Loader{FS: files}.LoadSet("fighter.yaml"))
	sets  = []*mover.Set{set}
	fire  = set.Button("fire")
)

func main() {
	address := flag.String("join", "", "the address of a match to join, in place of hosting one")
	ticket := flag.String("ticket", "", "the ticket to join with")
	flag.Parse()
	ctx, stop := context.WithCancel(context.Background())
	invitation := ""
	if *address == "" {
		g, stopped := must(host("127.0.0.1:0", "Host", "Guest", "Ada", "Bo", "Cy")), make(chan error)
		go func() { stopped <- g.Run(ctx) }()
		defer func() { check(<-stopped) }()
		for _, name := range []string{"Ada", "Bo", "Cy"} {
			go func(bot *player) {
				for bot.botFrame() == nil {
					time.Sleep(time.Second / 60)
				}
			}(must(join(ctx, g.URL(), client.Options{Ticket: g.tickets[name]})))
		}
		*address, *ticket = g.URL(), g.tickets["Host"]
		invitation = "A guest runs: go run ./examples/arena -join " + g.URL() + " \\\n  -ticket " + g.tickets["Guest"]
	}
	defer stop()
	if err := play(must(join(ctx, *address, client.Options{Ticket: *ticket})), invitation); err != nil {
		fmt.Println(err)
	}
}

// play lets a bot steer until a key is pressed. A terminal does not say when a key goes up, so a direction holds.
func play(p *player, invitation string) (err error) {
	defer p.Close()
	if before, err := term.MakeRaw(int(os.Stdin.Fd())); err == nil {
		defer term.Restore(int(os.Stdin.Fd()), before) //nolint:errcheck // nothing more can be done
	}
	keys := make(chan byte)
	go func() {
		for key := []byte{0}; ; keys <- key[0] {
			if n, _ := os.Stdin.Read(key); n == 0 {
				return
			}
		}
	}()
	directions := map[byte]mgl64.Vec3{'w': {0, 1, 0}, 'a': {-1, 0, 0}, 's': {0, -1, 0}, 'd': {1, 0, 0}, 'e': {}}
	move, firingUntil, steering := mgl64.Vec3{}, time.Now(), false
	for frames := time.Tick(time.Second / 30); err == nil; {
		select {
		case key := <-keys:
			switch direction, ok := directions[key]; {
			case ok:
				move, steering = direction, true
			case key == ' ':
				firingUntil, steering = time.Now().Add(time.Second/5), true
			case key == 't':
				_ = p.Send(message{Chat: "Mind the edge!"}.encode()) // it may be away
			case key == 'x':
				p.Reconnect()
			case key == 'q' || key == 3: // Ctrl+C
				return nil
			}
		case <-frames:
			if steering {
				err = p.frame(move, time.Now().Before(firingUntil))
			} else {
				err = p.botFrame()
			}
			lines := append(p.draw(), "You are @. WASD runs, E stops, Space fires, T taunts, X drops the link, Q quits.", invitation)
			fmt.Print("\x1b[H", strings.ReplaceAll(strings.Join(lines, "\n")+"\n", "\n", "\x1b[K\r\n"), "\x1b[J")
		}
	}
	return err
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
