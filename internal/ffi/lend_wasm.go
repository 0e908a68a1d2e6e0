package ffi

import "unsafe"

// lent keeps the collector from what JavaScript is using. A wasm module has one thread, and its heap never moves.
var lent = map[unsafe.Pointer]struct{}{}

// Lend gives JavaScript, which can point only into the module's memory, a buffer of zeros there until Return.
// The buffer is aligned for any struct. It is null if the size is not from 1 byte to 1 GB.
//
//go:wasmexport fw_lend
func Lend(size int32) unsafe.Pointer {
	if size <= 0 || size > 1<<30 {
		return nil
	}
	buffer := unsafe.Pointer(&make([]uint64, (size+7)/8)[0])
	lent[buffer] = struct{}{}
	return buffer
}

// Return takes back what Lend gave.
//
//go:wasmexport fw_return
func Return(buffer unsafe.Pointer) { delete(lent, buffer) }
