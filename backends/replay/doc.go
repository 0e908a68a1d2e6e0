// Package replay runs a Sim's frames a second time, to check them or to watch them.
//
// A [Recorder] writes a match to a file, and a [Playback] plays one back, on the sets
// that it was recorded with or on another. A [Resim] replays every tick at once, to find
// state that a mode hides from rollback.
//
// Recorder and Resim are given each frame after it has been stepped, so they fit any
// liaison's AfterTick. Each belongs to the goroutine that owns its Sim.
package replay
