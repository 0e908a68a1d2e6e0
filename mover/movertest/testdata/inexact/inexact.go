// Package inexact has arithmetic that differs between machines.
package inexact

import "math"

func Fused(a, b, c float64) float64 { return a*b + c }

func Halved(a, b float64) float64 { return b - a/2 }

func Sine(a float64) float64 { return math.Sin(a) }

func Power(a, b float64) float64 { return math.Pow(a, b) }

func Length(a, b float64) float64 { return math.Hypot(a, b) }

func Decay(a float64) float64 { return math.Exp(a) }
