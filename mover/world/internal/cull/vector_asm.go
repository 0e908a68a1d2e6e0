//go:build (amd64 || arm64) && !purego

package cull

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// HasVectorKernel reports whether there is a kernel in assembly for this CPU: one with NEON, or with AVX2.
func HasVectorKernel() bool { return runtime.GOARCH == "arm64" || cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// rank sets the keys of count blocks, and returns the least.
//
//go:noescape
func rank(blocks *block, count int, q *sweep, keys *[MaxTriangles]Key) Key

// rankPrism is rank for a box or a cylinder.
//
//go:noescape
func rankPrism(blocks *block, count int, q *prismSweep, keys *[MaxTriangles]Key) Key

// next returns the least key above after, or none.
//
//go:noescape
func next(keys *[MaxTriangles]Key, count int, after Key) Key
