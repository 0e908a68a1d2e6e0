package netcode

import (
	"bytes"
	"compress/flate"
	"io"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// A parcel is a list of edits that is too large for the control stream. That only announces it, and
// it comes in the bulk stream, in parts that are compressed one by one.

const (
	partSize = 64 << 10
	// MaxParts is how many parts a client holds at once: 256 MB before they are compressed.
	MaxParts = 4096
)

// ParcelNotice announces a parcel.
type ParcelNotice struct {
	Number, Tick int64
	Essential    bool     // no snapshot after its tick can be used without it
	Bounds       geom.Box // of its meshes
}

// Write encodes the message.
func (n *ParcelNotice) Write(w *wire.Writer) {
	w.Byte(byte(ControlParcel))
	w.Uint(uint64(n.Number)<<1 | uint64(bit(n.Essential)))
	w.Int(n.Tick)
	w.Vec(n.Bounds.Min)
	w.Vec(n.Bounds.Max)
}

// Read decodes what follows the message's kind.
func (n *ParcelNotice) Read(r *wire.Reader) {
	both := r.UpTo(MaxTime)
	*n = ParcelNotice{both >> 1, r.Within(2 * MaxTime), both&1 != 0, geom.Box{Min: r.Vec(), Max: r.Vec()}}
}

// Parcel encodes its edits, and compresses each part, when a client first needs that.
type Parcel struct {
	Edits []world.Edit

	rest  []byte // not yet compressed
	parts [][]byte
}

// WritePart encodes a message for the bulk stream, and reports whether it is the last. Parts are asked for in order.
func (p *Parcel) WritePart(w *wire.Writer, number int64, part int, compressor *Compressor) (last bool) {
	if p.parts == nil {
		p.rest = encodeEdits(p.Edits)
	}
	if part == len(p.parts) {
		n := min(len(p.rest), partSize)
		if p.parts, p.rest = append(p.parts, compressor.compress(p.rest[:n])), p.rest[n:]; len(p.rest) == 0 {
			p.rest = nil
		}
	}
	last = part == len(p.parts)-1 && p.rest == nil
	w.Uint(uint64(number)<<1 | uint64(bit(last)))
	w.Bytes = append(w.Bytes, p.parts[part]...)
	return last
}

// ReadPart decodes a message of the bulk stream, and copies its data.
func ReadPart(message []byte) (number int64, data []byte, last bool, err error) {
	r := wire.Reader{Bytes: message}
	both := r.UpTo(MaxTime)
	r.Require(len(r.Bytes) < 2*partSize)
	return both >> 1, bytes.Clone(r.Bytes), both&1 != 0, r.Err
}

// Compressor holds the tables that compressing needs.
type Compressor struct{ writer *flate.Writer }

func (c *Compressor) compress(data []byte) []byte {
	var out bytes.Buffer
	if c.writer == nil {
		c.writer, _ = flate.NewWriter(nil, flate.BestSpeed) // it fails only for a level that does not exist
	}
	c.writer.Reset(&out)
	_, _ = c.writer.Write(data) // a buffer never fails to write
	_ = c.writer.Close()
	return out.Bytes()
}

// encodeEdits writes each mesh once. An edit that cannot be encoded fails on the server too, and is left out.
func encodeEdits(edits []world.Edit) []byte {
	var w, one wire.Writer
	firstUse, written := map[*world.Mesh]int{}, 0
	for _, e := range edits {
		var mesh *world.Mesh
		if e.Add != nil {
			mesh = e.Add.Mesh
		}
		shared := firstUse[mesh]
		if shared != 0 {
			e.Add = new(*e.Add)
			e.Add.Mesh = nil
		}
		var err error
		if one.Bytes, err = e.AppendBinary(one.Bytes[:0]); err != nil {
			continue
		}
		w.Count(shared)
		w.Block(one.Bytes)
		if written++; mesh != nil && shared == 0 {
			firstUse[mesh] = written
		}
	}
	return w.Bytes
}

// DecodeParcel returns the edits in a parcel's parts.
func DecodeParcel(parts [][]byte) (edits []world.Edit, err error) {
	var whole bytes.Buffer
	for _, part := range parts {
		if _, err := whole.ReadFrom(io.LimitReader(flate.NewReader(bytes.NewReader(part)), partSize)); err != nil {
			return nil, err
		}
	}
	r := wire.Reader{Bytes: whole.Bytes()}
	for r.More() {
		var e world.Edit
		shared := r.UpTo(int64(len(edits)))
		if r.Fail(e.UnmarshalBinary(r.Block())); shared != 0 && r.Require(e.Add != nil && edits[shared-1].Add != nil) {
			e.Add.Mesh = edits[shared-1].Add.Mesh
		}
		r.Require(len(edits) < 2*world.MaxPieces)
		edits = append(edits, e)
	}
	return edits, r.Err
}
