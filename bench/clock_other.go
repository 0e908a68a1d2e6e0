//go:build !unix

package main

import "time"

var started = time.Now()

// cpuSeconds stands in for CPU time with the wall clock.
func cpuSeconds() float64 { return time.Since(started).Seconds() }
