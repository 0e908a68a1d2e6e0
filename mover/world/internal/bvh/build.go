package bvh

import (
	"math/bits"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// A sort key is, from the top: a bit for outsize items, the item's place along
// a Z-order curve, and its index.
const (
	indexBits = 24
	curveBits = 13 // for each axis

	// MaxItems is the most that a tree holds.
	MaxItems = 1 << indexBits

	// maxLeaf trades the memory of nodes against tests of items.
	maxLeaf = 4

	// oversizeSpan is the span, in cells, from which an item gets a branch apart:
	// among small neighbours, a floor under the whole level would swell every node above it.
	oversizeSpan = lastCell / 8
)

// Build makes a tree of the items that spans describes. It returns their indices
// in the order that leaves refer to. Items already in that order keep it.
func Build(grid Grid, spans []Span) (Tree, []int32) {
	if len(spans) == 0 {
		return Tree{}, nil
	}
	b := builder{spans: spans, keys: make([]uint64, len(spans)), nodes: make([]node, 0, len(spans)/6+1)}
	for i := range spans {
		b.keys[i] = mortonCode(&spans[i])<<indexBits | uint64(i)
	}
	b.keys = sortKeys(b.keys)
	b.addNode(0, len(spans))
	order := make([]int32, len(spans))
	for i, key := range b.keys {
		order[i] = int32(key % MaxItems)
	}
	return Tree{grid, slices.Clone(b.nodes)}, order
}

// BuildBoxes is Build for items that are given as boxes.
func BuildBoxes(boxes []geom.Box) (Tree, []int32) {
	bounds := geom.BoundsOf()
	for _, box := range boxes {
		bounds = bounds.Union(box)
	}
	grid, spans := NewGrid(bounds), make([]Span, len(boxes))
	for i := range boxes {
		spans[i] = grid.Span(&boxes[i])
	}
	return Build(grid, spans)
}

func mortonCode(s *Span) (place uint64) {
	for k := range s.lo {
		middle := (uint64(s.lo[k]) + uint64(s.hi[k])) >> (laneBits - curveBits)
		place |= spreadBits(middle) << (2 - k)
		if s.hi[k]-s.lo[k] >= oversizeSpan {
			place |= 1 << (3 * curveBits)
		}
	}
	return place
}

// spreadBits puts two zeros between the bits of a 16-bit number.
func spreadBits(x uint64) uint64 {
	x = (x | x<<16) & 0x0000_ff00_00ff
	x = (x | x<<8) & 0x00f0_0f00_f00f
	x = (x | x<<4) & 0x0c30_c30c_30c3
	return (x | x<<2) & 0x2492_4924_9249
}

// sortKeys is a radix sort, for keys whose index bits already rise.
func sortKeys(keys []uint64) []uint64 {
	const digitBits = 10
	const digits = 1 << digitBits
	if len(keys) < digits {
		slices.Sort(keys)
		return keys
	}
	spare := make([]uint64, len(keys))
	for shift := uint(indexBits); shift < 64; shift += digitBits {
		var starts [digits]int32
		for _, key := range keys {
			starts[key>>shift%digits]++
		}
		var total int32
		for digit, count := range starts {
			starts[digit], total = total, total+count
		}
		for _, key := range keys {
			start := &starts[key>>shift%digits]
			spare[*start] = key
			*start++
		}
		keys, spare = spare, keys
	}
	return keys
}

type builder struct {
	spans []Span
	keys  []uint64
	nodes []node
}

// addNode adds the node for a run of keys, with all below it, and returns its span.
func (b *builder) addNode(first, end int) Span {
	index := len(b.nodes)
	b.nodes = append(b.nodes, node{})
	n := node{Quad: EmptyQuad()}
	cuts, parts := b.quarter(first, end)
	var whole Span
	for lane := range parts {
		var span Span
		if from, to := cuts[lane], cuts[lane+1]; to-from <= maxLeaf {
			n.children[lane] = Leaf(from<<countBits | (to - from))
			span = b.leafSpan(from, to)
		} else {
			n.children[lane] = Leaf(len(b.nodes) << countBits)
			span = b.addNode(from, to)
		}
		n.Set(lane, span)
		if lane == 0 {
			whole = span
		}
		whole.include(&span)
	}
	b.nodes[index] = n
	return whole
}

func (b *builder) leafSpan(first, end int) Span {
	span := b.spans[b.keys[first]%MaxItems]
	for _, key := range b.keys[first+1 : end] {
		span.include(&b.spans[key%MaxItems])
	}
	return span
}

// quarter cuts a run into at most four parts, always cutting the longest.
func (b *builder) quarter(first, end int) (cuts [5]int, parts int) {
	cuts[0], cuts[1] = first, end
	for parts = 1; parts < min(4, end-first); parts++ {
		longest := 0
		for i := range parts {
			if cuts[i+1]-cuts[i] > cuts[longest+1]-cuts[longest] {
				longest = i
			}
		}
		copy(cuts[longest+2:], cuts[longest+1:parts+1])
		cuts[longest+1] = b.cut(cuts[longest], cuts[longest+2])
	}
	return cuts, parts
}

// cut returns where a run crosses the coarsest boundary of the curve, or its middle if it crosses none.
func (b *builder) cut(first, end int) int {
	differ := bits.Len64(b.keys[first] ^ b.keys[end-1])
	if differ <= indexBits {
		return (first + end) / 2
	}
	at, _ := slices.BinarySearch(b.keys[first:end], b.keys[end-1]>>(differ-1)<<(differ-1))
	return first + at
}
