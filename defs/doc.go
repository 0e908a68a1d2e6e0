// Package defs loads movement sets, levels and scenarios from YAML and mesh files.
//
// Start with [LoadSet] and [LoadLevel], which take a built-in name or a path. A
// [Loader] reads from any file system, such as an embedded one, and knows a game's
// own types. Tools also want a [Design], which is a set with its formulas and files,
// and a [Scenario], which is a scripted run. [Schema] describes the files to editors.
//
// A file that is wrong gives an [*Error], which lists all its faults, each with its
// line and a way to mend it. The same content gives the same set and world on every
// machine, wherever the files lie.
//
// What is loaded never changes, and may be shared between goroutines and matches.
package defs
