package world

import (
	"slices"
	"unsafe"
)

// chunkItems is how many items a queue allocates at a time.
const chunkItems = 128

// queue is a list that changes only at its ends. Its items keep their numbers, which wrap round. They never
// move, so it grows with no copy and has little memory to spare.
type queue[T any] struct {
	first, end uint32
	chunks     []*[chunkItems]T // a ring, of a power of two
	spare      []*[chunkItems]T
}

func (q *queue[T]) len() int { return int(q.end - q.first) }

func (q *queue[T]) holds(n uint32) bool { return n-q.first < q.end-q.first }

func (q *queue[T]) chunk(n uint32) **[chunkItems]T {
	return &q.chunks[n/chunkItems&uint32(len(q.chunks)-1)]
}

func (q *queue[T]) at(n uint32) *T { return &(*q.chunk(n))[n%chunkItems] }

// push adds an item at the end, and returns its number.
func (q *queue[T]) push(item T) uint32 {
	if q.len()+chunkItems >= len(q.chunks)*chunkItems {
		old := *q
		q.chunks = make([]*[chunkItems]T, max(2*len(old.chunks), 2))
		for i := range old.chunks {
			n := q.first + uint32(i)*chunkItems
			*q.chunk(n) = *old.chunk(n)
		}
		q.spare = append(make([]*[chunkItems]T, 0, len(q.chunks)), old.spare...)
	}
	if chunk, last := q.chunk(q.end), len(q.spare)-1; *chunk == nil && last >= 0 {
		*chunk, q.spare = q.spare[last], q.spare[:last]
	} else if *chunk == nil {
		*chunk = new([chunkItems]T)
	}
	*q.at(q.end) = item
	q.end++
	return q.end - 1
}

func (q *queue[T]) dropFirst() {
	if q.first++; q.first%chunkItems == 0 {
		chunk := q.chunk(q.first - 1)
		q.spare, *chunk = append(q.spare, *chunk), nil
	}
}

func (q *queue[T]) clone() queue[T] {
	c := queue[T]{first: q.first, end: q.end, chunks: slices.Clone(q.chunks)}
	for i, chunk := range c.chunks {
		if chunk != nil {
			c.chunks[i] = new(*chunk)
		}
	}
	return c
}

func (q *queue[T]) bytes() int {
	chunks := len(q.spare)
	for _, chunk := range q.chunks {
		if chunk != nil {
			chunks++
		}
	}
	return chunks * int(unsafe.Sizeof(*q.chunks[0]))
}
