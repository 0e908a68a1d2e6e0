// Package docs wraps the snippets of networking.md. Those of the other pages are parts of the examples.
package docs

import (
	"io"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

var (
	now                        time.Duration
	jumpIsDown                 bool
	file                       io.Writer
	target                     *mover.Component
	sendToClient, sendToServer func([]byte)
	playOrStopSound            func(rollback.Event)
	draw                       func(mover.Pose)
	check                      func(error)
)

func must[T any](value T, _ error) T { return value }

func _() {
	level, set := must(defs.LoadLevel("course")), must(defs.LoadSet("cmc"))

	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	server := must(rollback.NewServer(sim, rollback.ServerOptions{Sets: []*mover.Set{set}}))

	// For each connection:
	peer := server.Accept(sendToClient)
	hero := must(sim.Join(set, level.Spawn()))
	peer.Control(hero)

	client := must(rollback.NewClient(level.NewWorld(), sendToServer, rollback.ClientOptions{
		Sets:    []*mover.Set{set},
		OnEvent: playOrStopSound,
	}))

	if player := client.Player(); player != nil { // nil until the server has given it one
		player.Move(mgl64.Vec3{1, 0, 0})
		player.Hold(mover.Jump, jumpIsDown)
	}
	check(client.Update(now)) // an error ends the connection
	draw(client.Pose())
	for _, other := range client.Others() {
		draw(other.Pose)
	}

	check(server.Schedule(server.Horizon(), func() {
		hero.Launch(mgl64.Vec3{0, 0, 600})
	}))

	seen, known := server.PoseAt(target.ID(), peer.ViewTick())

	design := must(defs.Loader{}.LoadDesign("cmc")) // a set, with its files
	recorder := must(replay.NewRecorder(file, sim, replay.RecordOptions{
		Source: func(*mover.Set) []byte { return design.Bundle() },
	}))
	options := rollback.ServerOptions{
		Sets:      []*mover.Set{design.Set},
		AfterTick: func(frame *mover.Frame) { check(recorder.Record(frame)) },
	}

	_, _, _ = seen, known, options
}
