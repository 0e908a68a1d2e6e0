package server

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/output"
	"github.com/footwork-go/footwork/mover"
)

// tapeBacklog is how many ticks may wait for the disk before the recording is cut.
const tapeBacklog = 1024

// tape records a match from another goroutine, so that a slow disk never holds up a tick.
type tape struct {
	log      *slog.Logger
	recorder *replay.Recorder
	queue    chan []byte // nil once it has been closed
	cut      error       // why it was closed early; read after that
	written  chan error
}

func newTape(path string, sim *mover.Sim, design *defs.Design, log *slog.Logger) (*tape, error) {
	file, err := output.Create(path)
	if err != nil {
		return nil, err
	}
	t := &tape{log: log, queue: make(chan []byte, tapeBacklog), written: make(chan error, 1)}
	t.recorder, err = replay.NewRecorder(t, sim, replay.RecordOptions{Source: func(*mover.Set) []byte { return design.Bundle() }})
	if err != nil {
		file.Discard()
		return nil, err
	}
	go func(queue <-chan []byte) {
		err := drain(queue, file)
		if err == nil && t.cut != nil {
			err = fmt.Errorf("%s: the recording is cut short: %w", path, t.cut)
		}
		if err = file.CommitLog(err); err != nil {
			log.Error("the recording has ended", "error", err)
		}
		t.written <- err
	}(t.queue)
	return t, nil
}

// drain writes until the queue is closed or a write fails. It holds nothing back while it
// waits, so that a full disk is known at once.
func drain(queue <-chan []byte, file *output.File) error {
	for data := range queue {
		_, err := file.Write(data)
		if err == nil && len(queue) == 0 {
			err = file.Flush()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *tape) Write(data []byte) (int, error) {
	select {
	case t.queue <- slices.Clone(data):
		return len(data), nil
	default:
		return 0, errors.New("the disk is too slow")
	}
}

func (t *tape) record(f *mover.Frame) {
	if t.queue == nil {
		return
	}
	if len(t.written) > 0 { // a write has failed, and has been reported
		t.close(nil)
	} else if err := t.recorder.Record(f); err != nil {
		t.log.Error("the match goes on unrecorded", "error", err) // the writer may be stuck
		t.close(err)
	}
}

func (t *tape) close(cut error) {
	t.cut = cut
	close(t.queue)
	t.queue = nil
}

// finish puts the file in place. A nil tape has none.
func (t *tape) finish() error {
	if t == nil {
		return nil
	}
	if t.queue != nil {
		t.close(t.recorder.Finish())
	}
	return <-t.written
}
