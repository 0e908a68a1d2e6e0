//go:build !purego

package sieve

import "golang.org/x/sys/cpu"

// Available reports whether this CPU has a sieve.
func Available() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// rank sets the keys of count blocks, and returns the least.
//
//go:noescape
func rank(blocks *block, count int, q *sweep) key

// within returns a bit for each key of up to eight blocks, set if the key is at most limit.
//
//go:noescape
func within(blocks *block, count int, limit key) uint64

//go:noescape
func prefetch(blocks *block, count int)
