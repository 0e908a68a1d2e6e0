package ffi

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/footwork-go/footwork/mover/world"
)

// guard runs an entry's work, and turns its error, a panic or a wild pointer into a code.
func guard(work func() (int32, error)) (result int32) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			result = codeOf(0, failure(errorInternal, "%v", fault))
		}
	}()
	return codeOf(work())
}

var errNull = errors.New("a pointer is null")

// view shows the caller's array as a slice, until the call returns.
func view[T any](p unsafe.Pointer, count int32) ([]T, error) {
	switch {
	case count < 0:
		return nil, fmt.Errorf("a count or a capacity is %d", count)
	case count == 0:
		return nil, nil
	case p == nil:
		return nil, errNull
	}
	return unsafe.Slice((*T)(p), count), nil
}

// The most that a call copies: the bytes of the largest bundle, and the corners of a level's triangles.
const maxBytes, maxCorners = 256 << 20, 3 * 4_000_000

// viewUpTo is view for what will be copied. Go ends the process if it cannot have the memory for that.
func viewUpTo[T any](p unsafe.Pointer, count, limit int32, what string) ([]T, error) {
	if count > limit {
		return nil, fmt.Errorf("%d %s are more than the %d that a call takes", count, what, limit)
	}
	return view[T](p, count)
}

func store[T any](p unsafe.Pointer, value T) error {
	if p == nil {
		return errNull
	}
	*(*T)(p) = value
	return nil
}

// output fills the caller's array as far as it goes, and counts the rest.
type output[T any] struct {
	items []T
	count int32
	spare T
}

func outputTo[T any](p unsafe.Pointer, capacity int32) (output[T], error) {
	items, err := view[T](p, capacity)
	return output[T]{items: items}, err
}

func (o *output[T]) next() *T {
	if o.count++; int(o.count) > len(o.items) {
		return &o.spare
	}
	return &o.items[o.count-1]
}

const maxTextBytes = 1 << 16

// textAt returns a text that ends in a zero. A null is empty. It is the caller's memory: clone one that is kept.
func textAt(p unsafe.Pointer) (string, error) {
	for n := 0; p != nil; n++ {
		if *(*byte)(unsafe.Add(p, n)) == 0 {
			return unsafe.String((*byte)(p), n), nil
		}
		if n == maxTextBytes {
			return "", fmt.Errorf("a text is longer than %d bytes", maxTextBytes)
		}
	}
	return "", nil
}

func ownTextAt(p unsafe.Pointer) (string, error) {
	text, err := textAt(p)
	return strings.Clone(text), err
}

// writeText returns the size that the text needs, with its zero. What it writes ends in one.
func writeText(text string, p unsafe.Pointer, capacity int32) (int32, error) {
	room, err := view[byte](p, capacity)
	if len(room) > 0 {
		room[copy(room, strings.ToValidUTF8(text[:min(len(text), len(room)-1)], ""))] = 0
	}
	return int32(len(text) + 1), err
}

// names holds the texts that structs refer to. Once it is full, further ones are empty.
var names = struct {
	sync.RWMutex
	numbers map[string]int32
	tagged  map[world.Tag]string
	texts   []*byte
	pinned  runtime.Pinner
	bytes   int
}{numbers: map[string]int32{}, tagged: map[world.Tag]string{}}

const maxNameBytes = 16 << 20 // of them all

func init() { nameOf("") }

func nameOf(text string) int32 {
	const overhead = 64
	names.RLock()
	number, known := names.numbers[text]
	if names.RUnlock(); known {
		return number
	}
	names.Lock()
	defer names.Unlock()
	if number, known = names.numbers[text]; known || names.bytes+len(text) > maxNameBytes {
		return number
	}
	kept := append([]byte(text), 0)
	names.pinned.Pin(&kept[0])
	number, names.bytes = int32(len(names.texts)), names.bytes+len(text)+overhead
	own := unsafe.String(&kept[0], len(text))
	names.numbers[own], names.tagged[world.TagOf(own)], names.texts = number, own, append(names.texts, &kept[0])
	return number
}

// Name is fw_name.
//
//go:wasmexport fw_name
func Name(number int32) unsafe.Pointer {
	names.RLock()
	defer names.RUnlock()
	if number < 0 || int(number) >= len(names.texts) {
		number = 0
	}
	return unsafe.Pointer(names.texts[number])
}

// queue is packets or messages that wait to be polled, end to end.
type queue struct {
	bytes       []byte
	sizes       []int
	start, next int
}

func (q *queue) push(data []byte) {
	if q.next > 0 && q.start >= len(q.bytes)/2 {
		q.bytes, q.sizes, q.start, q.next = slices.Delete(q.bytes, 0, q.start), slices.Delete(q.sizes, 0, q.next), 0, 0
	}
	if len(data) > 0 {
		q.bytes, q.sizes = append(q.bytes, data...), append(q.sizes, len(data))
	}
}

func (q *queue) waiting() int { return len(q.bytes) - q.start }

func (q *queue) poll(p unsafe.Pointer, capacity int32) (int32, error) {
	room, err := view[byte](p, capacity)
	if err != nil || q.next == len(q.sizes) {
		return 0, err
	}
	size := q.sizes[q.next]
	if size <= len(room) {
		q.start, q.next = q.start+copy(room, q.bytes[q.start:][:size]), q.next+1
	}
	return int32(size), nil
}
