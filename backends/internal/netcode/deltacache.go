package netcode

import "github.com/footwork-go/footwork/internal/wire"

// deltas are the sketches that have been encoded for one beat. Clients that stand
// together and have answered the same snapshot need the same bytes.
type deltas struct {
	beat    int64
	encoded wire.Writer
	spans   map[[2]*Sketch][2]int // by sketch and base
}

func (d *deltas) of(beat int64, sketch, base *Sketch) []byte {
	if d.spans == nil {
		d.spans = map[[2]*Sketch][2]int{}
	}
	if d.beat != beat {
		d.beat = beat
		d.encoded.Reset()
		clear(d.spans)
	}
	key := [2]*Sketch{sketch, base}
	span, known := d.spans[key]
	if !known {
		span[0] = len(d.encoded.Bytes)
		sketch.write(&d.encoded, base)
		span[1] = len(d.encoded.Bytes)
		d.spans[key] = span
	}
	return d.encoded.Bytes[span[0]:span[1]]
}
