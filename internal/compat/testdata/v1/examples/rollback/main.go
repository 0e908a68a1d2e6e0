// Command rollback plays three seconds of a match between a server and a predicted client,
// in one process and on a made-up clock. In a game, each end runs on its own machine with
// the real clock, and a socket takes the place of the two wires.
package main

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func main() {
	if err := play(); err != nil {
		log.Fatal(err)
	}
}

func play() error {
	// Both ends load the same set and level.
	set, badSet := defs.LoadSet("cmc")
	level, badLevel := defs.LoadLevel("course")
	if err := errors.Join(badSet, badLevel); err != nil {
		return err
	}
	sets := []*mover.Set{set}
	var now time.Duration
	up, down := &wire{now: &now}, &wire{now: &now}

	// The server owns the Sim. It accepts a connection and gives it a character.
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	hero, badSpawn := sim.Join(set, level.Spawn())
	server, badServer := rollback.NewServer(sim, rollback.ServerOptions{Sets: sets})
	if err := errors.Join(badSpawn, badServer); err != nil {
		return err
	}
	peer := server.Accept(down.send)
	peer.Control(hero)

	client, err := rollback.NewClient(level.NewWorld(), up.send, rollback.ClientOptions{
		Sets: sets,
		OnEvent: func(e rollback.Event) {
			if e.Kind == mover.EventJumped || e.Kind == mover.EventLanded {
				fmt.Printf("%.1f s: %s\n", now.Seconds(), e.Kind)
			}
		},
	})
	if err != nil {
		return err
	}

	for frame := range 180 {
		now = time.Duration(frame) * time.Second / 60

		up.deliver(peer.Receive)
		if err := server.Update(now); err != nil {
			return err
		}

		down.deliver(client.Receive)
		if player := client.Player(); player != nil {
			player.Move(mgl64.Vec3{0.2, 0, 0})
			player.Hold(mover.Jump, frame == 60)
		}
		if err := client.Update(now); err != nil {
			return err
		}
	}
	fmt.Printf("drawn at x = %.0f cm, ahead of the server's %.0f, after %d corrections\n",
		client.Pose().Feet.X(), hero.Position().X(), client.Stats().Corrections)
	return nil
}

// wire carries packets one way, in 75 ms.
type wire struct {
	now     *time.Duration
	packets []packet
}

type packet struct {
	due  time.Duration
	data []byte
}

func (w *wire) send(data []byte) {
	w.packets = append(w.packets, packet{*w.now + 75*time.Millisecond, slices.Clone(data)})
}

func (w *wire) deliver(receive func(now time.Duration, packet []byte)) {
	for len(w.packets) > 0 && w.packets[0].due <= *w.now {
		receive(*w.now, w.packets[0].data)
		w.packets = w.packets[1:]
	}
}
