//go:build !purego

package simdcull

import "golang.org/x/sys/cpu"

// Available reports whether this CPU has the vector instructions that a Culler needs.
func Available() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// rank sets the keys of count blocks, and returns the least.
//
//go:noescape
func rank(blocks *block, count int, q *sweep, keys *Keys) Key

// rankPrism is rank for a box or a cylinder.
//
//go:noescape
func rankPrism(blocks *block, count int, q *prismSweep, keys *Keys) Key

// next returns the least key above after, or none.
//
//go:noescape
func next(keys *Keys, count int, after Key) Key
