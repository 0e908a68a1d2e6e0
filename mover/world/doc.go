// Package world holds a level and answers collision queries about it.
//
// Describe the level as [Piece] values (solid meshes, volumes and lines, still or
// moving) and pass them to [New]. Ask about it through a [View], which sweeps
// a [Shape], casts rays and finds overlaps at one moment. Change it with an [Editor];
// it remembers recent edits, so it can be asked about a recent time and rewound.
//
// Lengths are in cm and angles in degrees. Triangles are two-sided, and a mesh is only
// its surface: a shape wholly inside one touches nothing. Every result has the same
// bits on every machine, whatever a View has cached.
//
// Any number of goroutines may query one World, each through its own View, as long as
// none edits it meanwhile. A [Mesh] never changes, and worlds may share it.
package world
