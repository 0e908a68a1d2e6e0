//go:build unix

package main

import "syscall"

// cpuSeconds returns the CPU time of the whole process, so the garbage collector's counts too.
func cpuSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a wrong argument
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
