// Package exact has arithmetic that is the same on every machine.
package exact

import "math"

func Rounded(a, b, c float64) float64 { return float64(a*b) + c }

func Exact(a, b float64) float64 { return math.Mod(math.Sqrt(a), math.Floor(b)) }
