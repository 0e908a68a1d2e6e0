//go:build !amd64 || purego

package sieve

// Available reports whether this CPU has a sieve.
func Available() bool { return false }

// Without vector instructions, testing boxes is cheaper than bounding every triangle.
const unavailable = "sieve: used on a CPU that has none"

func rank(*block, int, *sweep) Key { panic(unavailable) }
func next(*block, int, Key) Key    { panic(unavailable) }
