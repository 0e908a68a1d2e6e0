package netcode

import "github.com/footwork-go/footwork/internal/wire"

const (
	fragmentSize = maxChunk - 12 // less a beat, a place and a count
	maxFragments = 127           // enough for the largest states and a full view
)

// Fragments sends a beat's encoded snapshot, in as many chunks as it takes.
func (o *Outbox) Fragments(beat int64, data []byte) {
	count := (len(data) + fragmentSize - 1) / fragmentSize
	for i := range count {
		w := o.Begin()
		w.Uint(uint64(beat))
		w.Count(count)
		w.Count(i)
		w.Bytes = append(w.Bytes, data[i*fragmentSize:min((i+1)*fragmentSize, len(data))]...)
		o.End(KindFragment)
	}
}

// Assembler puts snapshots together from their fragments.
type Assembler struct {
	partial [4]partialSnapshot // of the newest beats, since jitter mixes their fragments
	whole   []byte
}

type partialSnapshot struct {
	beat           int64
	count, missing int
	fragments      [maxFragments][]byte
}

// Add takes a fragment. If that completes a snapshot it returns it, until the next call.
func (a *Assembler) Add(chunk []byte) (beat int64, whole []byte, err error) {
	r := wire.Reader{Bytes: chunk}
	beat, count := r.UpTo(Horizon), int(r.UpTo(maxFragments))
	place := r.Index(count)
	if !r.Require(beat > 0 && r.More()) || count == 1 {
		return beat, r.Bytes, r.Err
	}
	p := a.slot(beat, count)
	if p.beat != beat || p.count != count || len(p.fragments[place]) > 0 {
		return beat, nil, nil
	}
	p.fragments[place] = append(p.fragments[place], r.Bytes...)
	if p.missing--; p.missing > 0 {
		return beat, nil, nil
	}
	a.whole = a.whole[:0]
	for _, fragment := range p.fragments[:count] {
		a.whole = append(a.whole, fragment...)
	}
	return beat, a.whole, nil
}

// slot returns the beat's snapshot, for which it gives up an older one if it must.
func (a *Assembler) slot(beat int64, count int) *partialSnapshot {
	oldest := &a.partial[0]
	for i := range a.partial {
		if p := &a.partial[i]; p.beat == beat {
			return p
		} else if p.beat < oldest.beat {
			oldest = p
		}
	}
	if oldest.beat < beat {
		for i := range oldest.count {
			oldest.fragments[i] = oldest.fragments[i][:0]
		}
		oldest.beat, oldest.count, oldest.missing = beat, count, count
	}
	return oldest
}
