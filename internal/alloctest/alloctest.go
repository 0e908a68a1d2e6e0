// Package alloctest counts allocations for tests that must see every one.
package alloctest

import "testing"

// Count returns how often a function allocates when it is called for the second time. The count is the whole
// process's, and the runtime allocates now and then for itself. So it is the least of a few tries, for each of
// which prepare makes the function afresh: what that allocates, it does every time.
func Count(prepare func() (run func())) float64 {
	least := testing.AllocsPerRun(1, prepare())
	for try := 1; try < 5 && least > 0; try++ {
		least = min(least, testing.AllocsPerRun(1, prepare()))
	}
	return least
}
