//go:build wasip1

// Command wasm is the module that the JavaScript package loads. It exports the functions of
// bindings/c/footwork.h, and build.js builds it.
package main

import _ "github.com/footwork-go/footwork/internal/ffi"

func main() {}
