package serve

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/tool/output"
	"github.com/footwork-go/footwork/mover"
)

// tapeBacklog is how many ticks may wait for the disk before the recording is cut.
const tapeBacklog = 1024

// tape records a match from another goroutine, so that a slow disk never holds up a tick.
type tape struct {
	path     string
	log      *slog.Logger
	recorder *replay.Recorder
	queue    chan []byte
	written  chan error
	cut      error
}

func newTape(path string, sim *mover.Sim, design *defs.Design, log *slog.Logger) (*tape, error) {
	file, err := output.Create(path)
	if err != nil {
		return nil, err
	}
	t := &tape{path: path, log: log, queue: make(chan []byte, tapeBacklog), written: make(chan error, 1)}
	t.recorder, err = replay.NewRecorder(t, sim, replay.RecordOptions{Source: func(*mover.Set) []byte { return design.Bundle() }})
	if err != nil {
		file.Discard()
		return nil, err
	}
	go func() {
		for data := range t.queue {
			if _, err := file.Write(data); err != nil {
				break // Commit reports it
			}
		}
		t.written <- file.Commit()
	}()
	return t, nil
}

func (t *tape) Write(data []byte) (int, error) {
	select {
	case t.queue <- slices.Clone(data):
		return len(data), nil
	default:
		return 0, errors.New("the disk is full or too slow")
	}
}

func (t *tape) record(f *mover.Frame) {
	if t.cut != nil {
		return
	}
	if err := t.recorder.Record(f); err != nil {
		t.cut = fmt.Errorf("%s: the recording is cut short: %w", t.path, err)
		t.log.Error("the match goes on unrecorded", "error", t.cut)
	}
}

// finish puts the file in place. A nil tape has none.
func (t *tape) finish() error {
	if t == nil {
		return nil
	}
	if t.cut == nil {
		t.cut = t.recorder.Finish()
	}
	close(t.queue)
	return cmp.Or(<-t.written, t.cut)
}
