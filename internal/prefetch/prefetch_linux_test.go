package prefetch

import (
	"os"
	"syscall"
	"testing"
)

// The portable way really reads, so it would fault on the page after the value.
func TestNothingBeyondAValueIsRead(t *testing.T) {
	page := os.Getpagesize()
	memory, err := syscall.Mmap(-1, 0, 2*page, syscall.PROT_READ, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	defer syscall.Munmap(memory) //nolint:errcheck // the test is over
	if err := syscall.Mprotect(memory[page:], syscall.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	for size := 1; size <= 3*lineBytes; size++ {
		Start(&memory[page-size], uintptr(size))
		Slice(memory[page-size : page])
	}
}
