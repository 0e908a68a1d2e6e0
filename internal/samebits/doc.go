// Package samebits holds the test that a long run gives the same bits on every machine.
//
// The test embeds its files and starts no process, so it runs under an emulator and as
// WebAssembly too. When movement is meant to change, write the new hashes with
//
//	go test ./internal/samebits -update
package samebits
