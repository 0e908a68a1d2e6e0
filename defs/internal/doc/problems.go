package doc

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/internal/spelling"
)

// MaxProblems is the most problems kept from one load; the last says that more follow.
const MaxProblems = 100

// Problem is one thing wrong with a file, and how to mend it.
type Problem struct {
	Pos
	Message string
}

// Problems collects what is wrong, so that a file's faults are told all at
// once. Its methods that read a value report a bad one and carry on.
type Problems struct {
	Errors, Warnings []Problem

	count int
}

// At records an error.
func (p *Problems) At(pos Pos, format string, args ...any) {
	p.count++
	p.Errors = add(p.Errors, pos, format, args)
}

// Count returns a number that rises with every error, even one that is not kept.
func (p *Problems) Count() int { return p.count }

// Warn records something that is allowed but probably not meant.
func (p *Problems) Warn(pos Pos, format string, args ...any) {
	p.Warnings = add(p.Warnings, pos, format, args)
}

// Failed reports whether there is any error.
func (p *Problems) Failed() bool { return len(p.Errors) > 0 }

// Full reports whether further errors would be dropped.
func (p *Problems) Full() bool { return len(p.Errors) >= MaxProblems }

func add(list []Problem, pos Pos, format string, args []any) []Problem {
	if len(list) >= MaxProblems {
		return list
	}
	problem := Problem{pos, fmt.Sprintf(format, args...)}
	if slices.Contains(list, problem) {
		return list
	}
	if len(list) == MaxProblems-1 {
		problem.Message += " (further problems are left out)"
	}
	return append(list, problem)
}

// Unknown reports a name that is not among names, with the nearest right one.
// What is a singular noun, such as "mode".
func (p *Problems) Unknown(pos Pos, what, name string, names []string) {
	if p.Full() {
		names = nil // the message will be dropped
	}
	p.At(pos, "unknown %s %s; %s", what, spelling.Quote(name), spelling.Suggest(name, names))
}
