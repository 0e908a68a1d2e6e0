// Package spelling matches the names that people type, and suggests one for a name that is unknown.
package spelling

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

const (
	// maxQuoted is the most characters of a user's text repeated in a message.
	maxQuoted = 60
	// maxMisspelt is the longest name for which a near one is looked for, which takes time.
	maxMisspelt = 48
	// maxListed is the most names that a message spells out as choices.
	maxListed = 20
)

// Fold reduces a key or a word to what its spellings share, so that
// max_walk_speed, Max Walk Speed and MaxWalkSpeed are one name, as are
// bCanCrouch and can_crouch.
func Fold(name string) string {
	if len(name) > 2 && name[0] == 'b' && name[1] >= 'A' && name[1] <= 'Z' {
		name = name[1:]
	}
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Match finds a name among names: as written, or else in another spelling.
// It returns -1 if there is none.
func Match(name string, names []string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	if i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) }); i >= 0 {
		return i // before folding, which would take -Z for z
	}
	name = Fold(name)
	return slices.IndexFunc(names, func(n string) bool { return Fold(n) == name })
}

// Names lists the names of some items, for [Match] and [Suggest].
func Names[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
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
