// Package prefetch asks the CPU to load memory ahead of its use. A large crowd does not fit in the CPU's
// caches, so each character's data is asked for while the one before it is stepped. It changes no result.
package prefetch

import "unsafe"

// lineBytes is the size of a cache line.
const lineBytes = 64

// Start asks for the first bytes of a value: at least one, and at most all. No other goroutine may be writing there.
func Start[T any](value *T, bytes uintptr) {
	lines(unsafe.Pointer(value), int((bytes-1)/lineBytes)+1) //nolint:gosec // those bytes are inside the value
}

// Slice asks for the items of a slice.
func Slice[T any](items []T) {
	if len(items) > 0 {
		Start(&items[0], uintptr(len(items))*unsafe.Sizeof(items[0]))
	}
}
