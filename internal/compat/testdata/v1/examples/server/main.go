// Server is a match loop. Players join with sets of their own, respawn and leave.
package main

import (
	"fmt"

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
			player.Move([3]float64{-1, 0, 0}) // the input that the player last sent
			if sim.Tick() == 200 && player.ID() == 1 {
				fmt.Printf("player 1 leaves, %s\n", player.Mode())
				player.Leave()
			} else if player.Mode() == mover.Swimming { // this game's water is deadly
				fmt.Println("player", must(player, player.Respawn(level.Spawn())).ID(), "respawns")
			}
		}
		must(0, sim.Advance(mover.Second/60)) // then send each player.Position() out
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
