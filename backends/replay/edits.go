package replay

import (
	"bytes"
	"fmt"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/world"
)

// customMark comes before an edit that adds a custom piece. No encoded edit begins with it.
const customMark = "\x00"

func (r *Recorder) writeEdits(edits []world.Edit) {
	var encoded [][]byte
	for _, e := range edits {
		var mark []byte
		if e.Add != nil && e.Add.Custom != nil {
			e, mark = e.Clone(), []byte(customMark)
			e.Add.Custom = nil
		}
		// An edit that is malformed did nothing, and need not be kept.
		if data, err := e.AppendBinary(mark); err == nil {
			encoded = append(encoded, data)
		}
	}
	writeList(&r.body, encoded, func(data *[]byte) { r.body.Block(*data) })
}

func (p *Playback) readEdit(r *wire.Reader) (e world.Edit) {
	data, custom := bytes.CutPrefix(r.Block(), []byte(customMark))
	if r.Err == nil {
		r.Fail(e.UnmarshalBinary(data))
	}
	if custom && r.Require(e.Add != nil) {
		var err error
		e.Add.Custom, err = p.queries(e.Body, e.Add.Name)
		r.Fail(err)
	}
	return e
}

func (p *Playback) queries(id world.BodyID, name string) (world.Queries, error) {
	if p.options.Custom != nil {
		if queries := p.options.Custom(id, name); queries != nil {
			return queries, nil
		}
	}
	return nil, fmt.Errorf("piece %d (%.60q) has custom queries, so only the game that has them can play this; give them in replay.PlaybackOptions.Custom", id, name)
}
