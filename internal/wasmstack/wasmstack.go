// Package wasmstack lets deep recursion run in wasm. There each call also takes a frame on the engine's
// own stack, which holds only a few thousand, and whose overflow Go cannot recover from.
package wasmstack

import "runtime"

// Limited says whether this target has such a stack.
const Limited = runtime.GOARCH == "wasm"

// Empty takes every frame off the engine's stack, as Go must to switch goroutines. They stay on Go's own,
// and each is entered again when its callee returns. On other targets it does nothing.
func Empty() {
	if Limited {
		runtime.Gosched()
	}
}
