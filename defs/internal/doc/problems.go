package doc

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// MaxProblems is the most problems kept from one load; the last says that more follow.
	MaxProblems = 100
	// maxQuoted is the most characters of a user's text repeated in a message.
	maxQuoted = 60
	// maxMisspelt is the longest name for which a near one is looked for, which takes time.
	maxMisspelt = 48
	// maxListed is the most names that a message spells out as choices.
	maxListed = 20
)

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

// Sorted returns problems by file, line and column.
func Sorted(list []Problem) []Problem {
	list = slices.Clone(list)
	slices.SortStableFunc(list, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return list
}

// Unknown reports a name that is not among names, with the nearest right one.
// What is a singular noun, such as "mode".
func (p *Problems) Unknown(pos Pos, what, name string, names []string) {
	if p.Full() {
		names = nil // the message will be dropped
	}
	p.At(pos, "unknown %s %s; %s", what, Quote(name), Suggest(name, names))
}

// Quote puts a user's text in quotes, shortened if it is long.
func Quote(text string) string {
	if runes := []rune(text); len(runes) > maxQuoted {
		text = string(runes[:maxQuoted]) + "…"
	}
	return strconv.Quote(text)
}

// Suggest says what to write in place of an unknown name.
func Suggest(name string, names []string) string {
	switch near := Nearest(name, names); {
	case near != "":
		return "did you mean " + Quote(near) + "?"
	case len(names) == 0:
		return "there are none to choose from"
	case len(names) > maxListed:
		return fmt.Sprintf("the choices include %s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
	}
	return "the choices are " + strings.Join(names, ", ")
}

// synonyms gives the keys that people mean by other words.
var synonyms = map[string][]string{
	"if": {"when", "while"}, "condition": {"when", "while"}, "when": {"while"}, "while": {"when"},
	"then": {"do"}, "effects": {"do"}, "direction": {"toward"}, "distance": {"reach"}, "length": {"reach"}, "range": {"reach"},
	"default": {"start"}, "initial": {"start"}, "variables": {"vars"}, "states": {"modes"},
}

// Nearest returns the name that a misspelt one most resembles, or "".
func Nearest(name string, names []string) string {
	typed := Fold(name)
	if len(typed) > maxMisspelt {
		return ""
	}
	for _, word := range synonyms[typed] {
		if slices.Contains(names, word) {
			return word
		}
	}
	// A third of the letters may be wrong, and two always: a swapped pair counts as two.
	best, bestDistance := "", min(max(2, len(typed)/3), len(typed)-1)+1
	for _, n := range names {
		folded := Fold(n)
		if longer := len(folded) - len(typed); max(longer, -longer) >= bestDistance {
			continue
		}
		if d := levenshtein.ComputeDistance(typed, folded); d < bestDistance {
			best, bestDistance = n, d
		}
	}
	if best != "" || len(typed) < 3 {
		return best
	}
	for _, n := range names { // a name with a word left out, such as walk_speed
		if strings.Contains(Fold(n), typed) && (best == "" || len(n) < len(best)) {
			best = n
		}
	}
	return best
}
