package rollback

import (
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/internal/wire"
)

// deltaCache holds the proxy states that have been encoded for one net frame. Clients that stand
// together and have acknowledged the same snapshot need the same bytes.
type deltaCache struct {
	netFrame int64
	encoded  wire.Writer
	tables   []deltaTable
}

type deltaTable struct {
	base  int64       // the net frame that they differ from, or 0 for none
	spans []byteRange // by record; empty until it is encoded
}

type byteRange struct{ start, end int32 }

// since returns where the differences from a net frame are.
func (d *deltaCache) since(base int64, now *poseFrame) []byteRange {
	if d.netFrame != now.netFrame {
		d.netFrame, d.tables = now.netFrame, d.tables[:0]
		d.encoded.Reset()
	}
	i := slices.IndexFunc(d.tables, func(t deltaTable) bool { return t.base == base })
	if i < 0 {
		i = len(d.tables)
		d.tables = slices.Grow(d.tables, 1)[:i+1]
		d.tables[i] = deltaTable{base, append(d.tables[i].spans[:0], make([]byteRange, len(now.places))...)}
	}
	return d.tables[i].spans
}

// writeProxies adds to the message the proxy states of those who are not predicted.
func (s *Server) writeProxies(now *poseFrame, nearby []candidate, base *netcode.Snapshot) {
	d, out, was := &s.deltas, s.message.Bytes, base.ProxyIDs
	whole, changed := d.since(0, now), d.since(base.NetFrame, now)
	for _, n := range nearby {
		if n.predicted {
			continue
		}
		for len(was) > 0 && was[0] < n.id {
			was = was[1:]
		}
		span, from := &whole[n.record], int64(0)
		if len(was) > 0 && was[0] == n.id {
			span, from, was = &changed[n.record], base.NetFrame, was[1:]
		}
		if span.end == 0 {
			span.start = int32(len(d.encoded.Bytes))
			s.match.WriteProxy(&d.encoded, now.proxy(int(n.record), s.sim, s.match), now.netFrame, s.poses.at(from).sentProxy(n.id), from)
			span.end = int32(len(d.encoded.Bytes))
		}
		out = appendRange(out, d.encoded.Bytes, *span)
	}
	s.message.Bytes = out
}

// appendRange is append for many short ranges. Copying a fixed number of bytes takes no call and no guess at a branch.
func appendRange(to, from []byte, r byteRange) []byte {
	type block = [32]byte
	const size = len(block{})
	if rest, room, n := from[r.start:cap(from)], to[len(to):cap(to)], int(r.end-r.start); n <= size && len(rest) >= size && len(room) >= size {
		copied := *(*block)(rest)
		*(*block)(room) = copied
		return to[:len(to)+n]
	}
	return append(to, from[r.start:r.end]...)
}
