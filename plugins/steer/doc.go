// Package steer is for writing movement modes that run as plugins.
//
// A [Mode] only chooses how to move and turn; the host does the colliding. Give it to
// plugins.Serve to make a plugin of it, or to [Register] to run it in this process, as a wasm client
// must. Sets name it in the same way in both, and get the same bits. This package links
// no gRPC.
//
// # Fields
//
// A Mode is a pointer to a struct. Before each Propose, its fields are filled in for one
// character. Each is exported, goes by its name in snake case, and has tags that make it
// one of four things. Any other field is refused, since rollback would not restore it, and
// so is any other tag.
//
// A parameter is a float64, bool, geom.Vec3, string or mover.ModeName with the tags that
// [param.Param] lists. A set may give a formula for the first three, which is how a mode
// learns of a custom button or a setting. A field that is not zero in the value that you
// hand over replaces the default.
//
//	Pull float64 `default:"2000" min:"0" unit:"cm/s²" help:"How hard the rope pulls."`
//
// Memory is a float64, bool or geom.Vec3 that is kept in the character's state from one
// Propose to the next. It is zero whenever the mode begins.
//
//	Hooked bool `memory:""`
//
// A variable is memory that outlasts the mode, and that traces and the game share by name.
// It starts as zero. Declare it under the set's vars to give it a start and bounds, or to
// name it in a formula.
//
//	Fuel float64 `var:""`
//
// A probe is a [mover.ProbeResult] that the host fills in, at no cost in round trips:
//
//	Aim mover.ProbeResult `toward:"look" reach:"3000" shape:"ray" when:"!hooked"`
//
// Its toward is forward, back, left, right, up, down, look, move, velocity or the name of
// a field. Its reach is a number of cm or the name of a field. It sweeps the character unless
// its shape is ray. With tag, it hits only surfaces that bear that tag. With when, it is a
// miss unless that boolean field is true, or false after "!". With nearest in place of
// toward, it finds the nearest point on a line that bears that tag.
//
// # The contract
//
// Rollback asks for the same proposal many times, on different machines. Propose must
// depend on the [Step] and the fields alone, and must write each product that feeds a sum
// with package geom or inside float64(), or some processors fuse the two. Package movertest
// checks both.
package steer
