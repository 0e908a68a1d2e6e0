// Package ffi is the core of the bindings for C, C# and JavaScript: integer handles, plain structs, batched calls,
// polled events and error codes. bindings/c/footwork.h documents each function and struct.
//
// A wasm build exports the functions as they are, and the C library wraps each in one line. Every entry
// recovers from a panic, and a frame's calls allocate nothing.
package ffi
