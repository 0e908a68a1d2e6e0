// Server is a match loop. Players join with sets of their own, respawn and leave.
package main

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func main() {
	level := must(defs.LoadLevel("course")) // load levels and sets once: all matches share them
	joins := map[int64]*mover.Set{0: must(defs.LoadSet("cmc")), 60: must(defs.LoadSet("parkour"))}
	sim := mover.NewSim(level.NewWorld(), mover.Options{})

	for sim.Tick() < 240 { // the body of a match handler, called 60 times a second
		if set := joins[sim.Tick()]; set != nil {
			fmt.Println("player", must(sim.Join(set, level.Spawn())).ID(), "joins as", set.Name())
		}
		for player := range sim.Characters() {
			player.Move(mgl64.Vec3{-1, 0, 0})    // the input that the player last sent
			if player.Mode() == mover.Swimming { // this game's water is deadly
				fmt.Println("player", player.ID(), "respawns in tick", sim.Tick())
				check(player.Respawn(level.Spawn()))
			}
		}
		if sim.Tick() == 200 {
			sim.Character(1).Leave()
		}
		check(sim.Advance(mover.Second / 60))
	}
	for player := range sim.Characters() { // send positions out
		fmt.Printf("player %d is %s at %.0f\n", player.ID(), player.Mode(), player.Position())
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
