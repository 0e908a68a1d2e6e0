package rollback

import (
	"unsafe"

	"github.com/footwork-go/footwork/internal/prefetch"
)

// The peers of a large match do not fit in the CPU's caches, so their memory is asked for ahead of its use.

func (p *Peer) prefetch() { prefetch.Start(p, unsafe.Sizeof(*p)) }

// prefetchInputs asks for all that a packet touches at once, and not piece by piece.
func (p *Peer) prefetchInputs() {
	p.prefetch()
	prefetch.Slice(p.inputs.slots)
	prefetch.Slice(p.relevancy.sent)
}

// prefetchSnapshots is given the peers that are to be sent one next. Each step reads only what the one before has asked for.
func prefetchSnapshots(next []*Peer) {
	if len(next) < 3 {
		return
	}
	next[2].prefetch()
	prefetch.Slice(next[1].relevancy.visible)
	for _, s := range next[1].relevancy.baseAndSpare() {
		if s != nil {
			prefetch.Start(s, unsafe.Sizeof(*s))
		}
	}
	for _, s := range next[0].relevancy.baseAndSpare() {
		if s != nil {
			prefetch.Slice(s.ProxyIDs)
			prefetch.Slice(s.Exact[:min(len(s.Exact), 1)])
		}
	}
}

func (v *relevancy) baseAndSpare() (both [2]*sentSnapshot) {
	if len(v.sent) > 0 && len(v.spare) > 0 {
		both = [...]*sentSnapshot{v.sent[0], v.spare[len(v.spare)-1]}
	}
	return both
}
