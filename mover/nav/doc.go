// Package nav finds and follows paths for characters that the game steers.
//
// A [Mesh] is the surface that can be walked. A level file's navmesh is found
// with [Of]; otherwise [Build] makes one from a level, and [FromTriangles] takes
// one that an engine exported. [Mesh.Attach] makes it part of a world, where the
// nav_walking mode follows it.
//
// A [Crowd] is a source of input, like a player: call [Agent.GoTo], and
// [Crowd.Steer] before each tick. It moves nobody itself, so it works with any
// set, and a recording holds its choices as plain input.
//
// Where walking will not do, it finds a [Link] by trying the agent's own set on a
// copy of the character. It heeds the pieces that come, go and move in play, and
// the costs of [Agent.SetCost], and steers fliers and swimmers through open space.
//
// Navmeshes have Z up and do not change. The same calls give the same bits on
// every machine.
package nav
