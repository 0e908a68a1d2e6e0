//go:build !amd64 || purego

package simdcull

// Available reports whether this CPU has the vector instructions that a Culler needs.
func Available() bool { return false }

// Without vector instructions, testing boxes is cheaper than bounding every triangle.
const unavailable = "simdcull: used on a CPU without AVX2"

func rank(*block, int, *sweep, *Keys) Key           { panic(unavailable) }
func rankPrism(*block, int, *prismSweep, *Keys) Key { panic(unavailable) }
func next(*Keys, int, Key) Key                      { panic(unavailable) }
