// Package mover steps characters through a world, one tick at a time.
//
// Units are centimetres, seconds and degrees. The axes are right-handed with Z
// up; yaw 0 faces +X and yaw 90 faces +Y.
//
// # Moving characters
//
// Load a [Set] and a world with package defs, make a [Sim], and [Sim.Join]
// characters to it. Each [Component] takes input and commands and reports where
// its character is. A liaison from backends owns the clock and steps the Sim.
//
// # Writing movement
//
// A Set is made of modes ([Mode]), layered moves ([Move]), effects ([Effect]),
// modifiers ([Modifier]) and rules ([Rule]). Put one together with a [Builder],
// or add your types to a registry.Registry so that YAML can name them. All of them act
// through a [Tick], hold only parameters, and keep what they must remember in a
// [Memory].
//
// # The files
//
// The files are named for their layers. Only the last knows of a Sim or a Component.
//
//   - state.go, value.go, set*.go: a character's state, and what a Set is made of
//   - builder*.go: putting a Set together
//   - tick*.go: one tick of one character; start at tick_step.go
//   - sim*.go, component*.go: many characters, and the game's handles on them
//
// # The contract
//
// The next states depend on the sets, the world, the present states and a
// [Frame], and on nothing else. They have the same bits on every machine and for
// any number of workers, so [Sim.Save], [Sim.Restore] and the same frames replay
// a match exactly.
//
// For each character, a tick reads the input, advances variables and follows the
// moving floor. Then it runs sub-steps until the time is spent: modifiers,
// transitions, actions, the proposals of layered moves and the mode, their mix,
// and the mode's execution.
//
// Sets are immutable and may be shared between goroutines. A Sim and its
// Components belong to one goroutine at a time.
package mover
