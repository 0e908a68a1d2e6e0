package messages_test

import (
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// A channel beside a rollback client, on a link that sends every packet back.
func Example() {
	var arrived [][]byte
	send := func(packet []byte) { arrived = append(arrived, slices.Clone(packet)) }
	show := func(message []byte) { fmt.Printf("%s\n", message) }
	level, sets := must(defs.LoadLevel("course")), []*mover.Set{must(defs.LoadSet("cmc"))}
	client := must(rollback.NewClient(level.NewWorld(), send, rollback.ClientOptions{Sets: sets}))

	channel := messages.New(send, messages.Options{OnMessage: show, MaxRate: 200})
	check(channel.Send([]byte("hello")))

	for now := time.Duration(0); now < time.Second; now += time.Second / 60 {
		for _, packet := range arrived {
			if messages.Owns(packet) {
				channel.Receive(now, packet)
			} else {
				client.Receive(now, packet)
			}
		}
		arrived = nil
		check(channel.Update(now, client.Stats().RoundTrip))
	}
	// Output: hello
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
