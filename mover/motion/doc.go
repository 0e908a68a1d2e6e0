// Package motion has the parts from which modes are made.
//
// Most modes only choose a velocity. Such a mode embeds [Steering] and writes
// Propose, with the help of [Law], [Gravity] and [Turn]. A mode that needs more writes
// its own Execute on top of [Walk], [Fall] or [Fly], which do the colliding and return
// a [Record].
//
// Everything here works for gravity in any direction, allocates nothing and gives the
// same bits on every machine.
package motion
