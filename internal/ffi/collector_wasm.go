package ffi

import (
	"runtime"
	_ "unsafe" // for linkname
)

// writeBarrier is the runtime's own, which Go keeps open to other packages. It is enabled while the collector marks.
//
//go:linkname writeBarrier runtime.writeBarrier
var writeBarrier struct{ enabled bool }

// yieldToCollector lets a collection that has begun go on. In wasm nothing else runs it while ticks allocate
// nothing, and until it ends every write of a pointer takes the slow path. To yield on every tick would read
// the clock, which makes garbage in JavaScript.
func yieldToCollector() {
	if writeBarrier.enabled {
		runtime.Gosched()
	}
}
