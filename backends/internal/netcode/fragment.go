package netcode

import "github.com/footwork-go/footwork/internal/wire"

const (
	fragmentSize = maxChunk - 12 // less a net frame, an index and a count
	maxFragments = 127           // enough for the largest states and a full view
)

// Fragments sends a net frame's encoded snapshot, in as many chunks as it takes.
func (o *PacketWriter) Fragments(netFrame int64, data []byte) {
	count := (len(data) + fragmentSize - 1) / fragmentSize
	for i := range count {
		w := o.Begin()
		w.Uint(uint64(netFrame))
		w.Count(count)
		w.Count(i)
		w.Bytes = append(w.Bytes, data[i*fragmentSize:min((i+1)*fragmentSize, len(data))]...)
		o.End(KindFragment)
	}
}

// Assembler puts snapshots together from their fragments.
type Assembler struct {
	partial [4]partialSnapshot // of the newest net frames, since jitter mixes their fragments
	whole   []byte
}

type partialSnapshot struct {
	netFrame       int64
	count, missing int
	fragments      [maxFragments][]byte
}

// Add takes a fragment. If that completes a snapshot it returns it, until the next call.
func (a *Assembler) Add(chunk []byte) (netFrame int64, whole []byte, err error) {
	r := wire.Reader{Bytes: chunk}
	netFrame, count := r.UpTo(MaxTime), int(r.UpTo(maxFragments))
	index := r.Index(count)
	if !r.Require(netFrame > 0 && r.More()) || count == 1 {
		return netFrame, r.Bytes, r.Err
	}
	p := a.slot(netFrame, count)
	if p.netFrame != netFrame || p.count != count || len(p.fragments[index]) > 0 {
		return netFrame, nil, nil
	}
	p.fragments[index] = append(p.fragments[index], r.Bytes...)
	if p.missing--; p.missing > 0 {
		return netFrame, nil, nil
	}
	a.whole = a.whole[:0]
	for _, fragment := range p.fragments[:count] {
		a.whole = append(a.whole, fragment...)
	}
	return netFrame, a.whole, nil
}

// slot returns the net frame's snapshot, for which it gives up an older one if it must.
func (a *Assembler) slot(netFrame int64, count int) *partialSnapshot {
	oldest := &a.partial[0]
	for i := range a.partial {
		if p := &a.partial[i]; p.netFrame == netFrame {
			return p
		} else if p.netFrame < oldest.netFrame {
			oldest = p
		}
	}
	if oldest.netFrame < netFrame {
		for i := range oldest.count {
			oldest.fragments[i] = oldest.fragments[i][:0]
		}
		oldest.netFrame, oldest.count, oldest.missing = netFrame, count, count
	}
	return oldest
}
