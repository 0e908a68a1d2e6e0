package defs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/internal/spelling"
)

// Problem is one thing that is wrong with a file, or suspect.
type Problem struct {
	File         string
	Line, Column int    // from 1; zero if it is about the whole file
	Message      string // what is wrong; how to mend it
}

// String gives "file:line:column: message".
func (p Problem) String() string {
	return doc.Pos{File: p.File, Line: p.Line, Column: p.Column}.String() + ": " + p.Message
}

// Error is why a load failed.
type Error struct {
	// Problems are in the order of their files and lines.
	Problems []Problem
	// Files lists those that were read or looked for, to watch for a mend.
	Files []string
}

// Error gives a line to each problem.
func (e *Error) Error() string { return strings.Join(spelling.Names(e.Problems, Problem.String), "\n") }

// Origin says where something was loaded from.
type Origin struct {
	// Files lists those that were read, to watch for changes. Built-in ones are left out.
	Files []string
	// Warnings tell of what is allowed, but probably not meant.
	Warnings []Problem
}

func failure(p *doc.Problems, files []string) error { return &Error{problems(p.Errors), files} }

func origin(p *doc.Problems, files []string) Origin { return Origin{files, problems(p.Warnings)} }

func problems(list []doc.Problem) (all []Problem) {
	for _, p := range list {
		all = append(all, Problem{p.File, p.Line, p.Column, p.Message})
	}
	slices.SortStableFunc(all, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return all
}
