package main

import (
	"runtime"
	"strings"
)

// heapBytes returns the size of all that is in use.
func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// allocationsOf counts what Footwork allocates during some work. It reads the heap profile, since the
// process's own count includes what the Go runtime allocates in the background.
func allocationsOf(work func()) float64 {
	before, rate := profiledAllocations(), runtime.MemProfileRate
	runtime.MemProfileRate = 1
	work()
	runtime.MemProfileRate = rate
	return float64(profiledAllocations() - before)
}

func profiledAllocations() (count int64) {
	runtime.GC() // which brings the profile up to date
	var records []runtime.MemProfileRecord
	n, fits := runtime.MemProfile(nil, true)
	for !fits {
		records = make([]runtime.MemProfileRecord, 2*n)
		n, fits = runtime.MemProfile(records, true)
	}
	for _, record := range records[:n] {
		for frames, more := runtime.CallersFrames(record.Stack()), true; more; {
			var frame runtime.Frame
			if frame, more = frames.Next(); strings.HasPrefix(frame.Function, module+"/") && !strings.HasPrefix(frame.Function, module+"/bench") {
				count, more = count+record.AllocObjects, false
			}
		}
	}
	return count
}
