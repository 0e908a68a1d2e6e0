package rollback

import (
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// editBatch is the edits of a tick, as they are sent: a few in the control stream, and else in parcels.
type editBatch struct {
	inline  []world.Edit
	parcels []*parcel
}

type parcel struct {
	netcode.Parcel
	notice netcode.ParcelNotice
}

const (
	maxInlineBytes = 4000
	largeMesh      = 1000 // triangles: it and its copies have a parcel to themselves
)

// pack leaves out poses, unless they are asked for.
func pack(edits []world.Edit, poses bool) (b editBatch, failed error) {
	const editBytes, triangleBytes = 100, 20
	size := 0
	for _, e := range edits {
		switch {
		case e.Add != nil && e.Add.Custom != nil:
			failed = errors.Join(failed, fmt.Errorf("rollback: the edit of piece %d cannot be sent to clients: %w", e.Body, world.ErrCustom))
		case e.Pose == nil || poses:
			if b.inline, size = append(b.inline, e), size+editBytes; e.Add != nil {
				size += len(e.Add.Rigid.Data) + triangleBytes*(len(e.Add.Line)+len(e.Add.Motion.Path)+len(e.Add.Motion.Keys)+trianglesOf(e.Add))
			}
		}
	}
	if size > maxInlineBytes {
		b.makeParcels()
	}
	return b, failed
}

func trianglesOf(piece *world.Piece) int {
	if piece == nil || piece.Mesh == nil {
		return 0
	}
	return piece.Mesh.Len()
}

// makeParcels leaves only the removals inline. Rigid bodies stay together, since joints tie them.
func (b *editBatch) makeParcels() {
	byMesh := map[*world.Mesh]*parcel{}
	var large *world.Mesh
	var last world.BodyID
	b.inline = slices.DeleteFunc(b.inline, func(e world.Edit) bool {
		if e.Remove {
			return false
		}
		if e.Body != last { // a pose goes with the addition before it
			if last, large = e.Body, nil; trianglesOf(e.Add) >= largeMesh && !e.Add.IsBody() {
				large = e.Add.Mesh
			}
		}
		p := byMesh[large]
		if p == nil {
			p = &parcel{notice: netcode.ParcelNotice{Bounds: geom.BoundsOf()}}
			byMesh[large], b.parcels = p, append(b.parcels, p)
		}
		p.Edits = append(p.Edits, e)
		p.notice.Essential = p.notice.Essential || large == nil && (e.Add == nil || e.Add.IsBody())
		if trianglesOf(e.Add) > 0 {
			box := e.Add.Mesh.Bounds()
			center := e.Add.Pose.Position.Add(e.Add.Pose.Rotation.Unit().Rotate(box.Center()))
			p.notice.Bounds = p.notice.Bounds.Union(geom.BoundsOf(center).Grow(box.Size().Len() / 2))
		}
		return true
	})
}

// outgoingParcel is one that a client has yet to be sent the whole of.
type outgoingParcel struct {
	*parcel
	number int64
	part   int
}

func (p *Peer) sendEdits(tick int64, b *editBatch) {
	if !p.Admitted() {
		return
	}
	w := &p.server.message
	for _, parcel := range b.parcels {
		p.parcelCount++
		notice := parcel.notice
		notice.Number, notice.Tick = p.parcelCount, tick
		w.Reset()
		notice.Write(w)
		p.controlStream.Write(w.Bytes, true)
		due := tick
		if (notice.Essential || trianglesOf(parcel.Edits[0].Add) < largeMesh) && tick <= p.server.Horizon() {
			due = -2 * netcode.MaxTime // small things that are wanted now go before large meshes
		}
		p.parcels.add(due, outgoingParcel{parcel: parcel, number: notice.Number})
	}
	for _, e := range b.inline {
		w.Reset()
		w.Byte(byte(netcode.ControlEdit))
		w.Int(tick)
		var err error
		if w.Bytes, err = e.AppendBinary(w.Bytes); err == nil { // or else its tick reports it
			p.controlStream.Write(w.Bytes, true)
		}
	}
}

// fillBulkStream keeps enough of the parcels in the stream for the next flush, the soonest needed first.
func (p *Peer) fillBulkStream() {
	const enough = 16 << 10
	s, l := p.server, &p.parcels
	for parts := 0; len(l.items) > 0 && p.bulkStream.Unsent() < enough && parts < maxPartsAtOnce; parts++ {
		out := &l.items[0]
		s.message.Reset()
		last := out.WritePart(&s.message, out.number, out.part, &s.compressor)
		p.bulkStream.Write(s.message.Bytes, true)
		if out.part++; last {
			l.ticks, l.items = slices.Delete(l.ticks, 0, 1), slices.Delete(l.items, 0, 1)
		}
	}
}

// maxPartsAtOnce bounds the time that a snapshot spends on compressing.
const maxPartsAtOnce = 8

// sendInitialState tells a client that has just been admitted what it has missed. An edit that
// cannot be sent was reported when it was made.
func (p *Peer) sendInitialState() {
	s := p.server
	for _, set := range s.match.Sets[len(s.welcome.Sets):] {
		p.controlStream.Write(netcode.WriteSet(&s.message, set), true)
	}
	missed, _ := pack(s.level.EditsUntil(s.sim.World(), s.sim.Now(), true), true)
	p.sendEdits(s.sim.Tick()-1, &missed)
	p.parkPlatforms()
	p.sendMovedPieces()
	for i := range s.scheduled {
		p.sendEdits(s.scheduled[i].tick, &s.scheduled[i].batch)
		p.sendBodyCommands(&s.scheduled[i])
	}
	p.resendCommands()
}
