//go:build !wasm

package ffi

// yieldToCollector has nothing to do where the collector has threads of its own.
func yieldToCollector() {}
