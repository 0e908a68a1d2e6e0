//go:build !(amd64 || arm64) || purego

package cull

// HasVectorKernel reports whether there is a kernel in assembly for this CPU.
func HasVectorKernel() bool { return false }

// No culler has blocks here, so nothing calls these.
const unavailable = "cull: there is no vector kernel for this CPU"

func rank(*block, int, *sweep, *[MaxTriangles]Key) Key           { panic(unavailable) }
func rankPrism(*block, int, *prismSweep, *[MaxTriangles]Key) Key { panic(unavailable) }
func next(*[MaxTriangles]Key, int, Key) Key                      { panic(unavailable) }
