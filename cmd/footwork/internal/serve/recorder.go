package serve

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/mover"
)

// maxQueuedTicks is how many ticks may wait for the disk before the recording is cut.
const maxQueuedTicks = 1024

// recorder records a match from another goroutine, so that a slow disk never holds up a tick.
// A nil recorder does nothing.
type recorder struct {
	log     *slog.Logger
	encoder *replay.Recorder
	queue   chan []byte // nil once it has been closed
	cut     error       // why it was closed early; read after that
	written chan error
}

func newRecorder(path string, sim *mover.Sim, design *defs.Design, log *slog.Logger) (*recorder, error) {
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	r := &recorder{log: log, queue: make(chan []byte, maxQueuedTicks), written: make(chan error, 1)}
	r.encoder, err = replay.NewRecorder(r, sim, replay.RecordOptions{Source: func(*mover.Set) []byte { return design.Bundle() }})
	if err != nil {
		file.Discard()
		return nil, err
	}
	go func(queue <-chan []byte) {
		err := drain(queue, file)
		if err == nil && r.cut != nil {
			err = fmt.Errorf("%s: the recording is cut short: %w", path, r.cut)
		}
		if err = file.CommitLog(err); err != nil {
			log.Error("the recording has ended", "error", err)
		}
		r.written <- err
	}(r.queue)
	return r, nil
}

// drain writes until the queue is closed or a write fails. It holds nothing back while it
// waits, so that a full disk is known at once.
func drain(queue <-chan []byte, file *atomicfile.File) error {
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

func (r *recorder) Write(data []byte) (int, error) {
	select {
	case r.queue <- slices.Clone(data):
		return len(data), nil
	default:
		return 0, errors.New("the disk is too slow")
	}
}

func (r *recorder) record(f *mover.Frame) {
	if r == nil || r.queue == nil {
		return
	}
	if len(r.written) > 0 { // a write has failed, and has been reported
		r.close(nil)
	} else if err := r.encoder.Record(f); err != nil {
		r.log.Error("the match goes on unrecorded", "error", err) // the writer may be stuck
		r.close(err)
	}
}

func (r *recorder) close(cut error) {
	r.cut = cut
	close(r.queue)
	r.queue = nil
}

// finish puts the file in place.
func (r *recorder) finish() error {
	if r == nil {
		return nil
	}
	if r.queue != nil {
		r.close(r.encoder.Finish())
	}
	return <-r.written
}
