// Package physics moves rigid bodies: crates, balls, doors and ragdolls.
//
// [Engine] is what a simulation asks of a physics engine, and [New] returns the built-in one.
// Describe each [Body] and [Joint], add it under an id of your own, and call [Engine.Step] once a
// tick. Bodies collide with each other, with the triangles of a [world.World], and with the
// [Kinematic] shapes of the step, and they float in the world's water.
//
// A [Snapshot] holds all that later steps read, including which bodies there are. After
// [Engine.Restore], the same calls give the same bits again. The built-in engine gives the same bits
// on every machine too, lets no NaN into a state, and allocates nothing to step, save or restore
// once its buffers have grown.
//
// Lengths are in cm, masses in kg, times in seconds and angles in degrees, with Z up. So a force is
// in kg·cm/s², of which 980 hold up a kg. An engine is for one goroutine at a time.
//
// Package physicstest has the scenes that every engine should pass.
package physics
