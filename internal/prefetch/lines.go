//go:build (amd64 || arm64) && !purego

package prefetch

import "unsafe"

// lines asks for count cache lines, at least one, or for one more.
//
//go:noescape
func lines(first unsafe.Pointer, count int)
