package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// Record two seconds, checking them for hidden state on the way, and play them back.
func Example() {
	set, badSet := defs.LoadSet("parkour")
	level, badLevel := defs.LoadLevel("course")
	if err := errors.Join(badSet, badLevel); err != nil {
		log.Fatal(err)
	}
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	hero, err := sim.Join(set, level.Spawn())
	if err != nil {
		log.Fatal(err)
	}
	hero.Move(mgl64.Vec3{1, 0, 0})

	var file bytes.Buffer
	recorder, err := replay.NewRecorder(&file, sim, replay.RecordOptions{})
	if err != nil {
		log.Fatal(err)
	}
	resim := replay.NewResim(sim)
	for range 120 {
		frame := sim.NextFrame(mover.Second / 60)
		if err := errors.Join(sim.Step(frame), resim.Check(frame), recorder.Record(frame)); err != nil {
			log.Fatal(err)
		}
	}
	if err := recorder.Finish(); err != nil {
		log.Fatal(err)
	}

	playback, err := replay.Open(&file, replay.PlaybackOptions{
		Load: func(string, []byte) (*mover.Set, error) { return set, nil },
	})
	for err == nil {
		err = playback.Step()
	}
	if !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
	fmt.Println(playback.Sim().Tick(), "ticks, the same:", playback.Mismatch() == nil)
	// Output: 120 ticks, the same: true
}
