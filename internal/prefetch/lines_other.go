//go:build !(amd64 || arm64) || purego

package prefetch

import "unsafe"

// lines reads a byte of each, which Go can do on any CPU. The waits for them overlap.
//
//go:noinline
func lines(first unsafe.Pointer, count int) (sum byte) {
	for i := range count {
		sum += *(*byte)(unsafe.Add(first, i*lineBytes)) //nolint:gosec // Start keeps it inside the value
	}
	return sum
}
