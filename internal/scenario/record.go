package scenario

import (
	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// record starts a recording that holds the files of every set, so that it opens anywhere.
func (r *Run) record() (*replay.Recorder, error) {
	names, designs := map[mover.ID]string{}, map[*mover.Set]*defs.Design{}
	for _, a := range r.actors {
		names[a.component.ID()], designs[a.Design.Set] = a.Name, a.Design
	}
	return replay.NewRecorder(r.options.Record, r.sim, replay.RecordOptions{
		Names: names, Source: func(set *mover.Set) []byte { return designs[set].Bundle() },
	})
}
