package sets

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
)

// Types and the Builder find some mistakes themselves, and know nothing of files.
// What follows gives those their places.

// mention is a word that an owner wrote, which may be the name of something.
type mention struct{ owner, word string }

func (c *Compiler) mention(word string, n *doc.Node) {
	for _, m := range []mention{{c.owner.key, word}, {"", word}} {
		if c.mentions[m] == nil {
			c.mentions[m] = n
		}
	}
}

var (
	missingName = regexp.MustCompile(`no ([a-z ]+) named ("(?:[^"\\]|\\.)*")`)
	quotedWord  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// blame reports the errors of a Builder. Most only follow from those already told.
func (c *Compiler) blame(err error) {
	errs := []error{err}
	if joined, ok := errors.Unwrap(err).(interface{ Unwrap() []error }); ok {
		errs = joined.Unwrap()
	}
	told := c.problems.Failed()
	for _, err := range errs {
		if c.problems.Full() {
			return
		}
		pos, message := c.ownerOf(err.Error())
		if !c.blameName(message, pos) && !told {
			c.problems.At(c.placeOfWord(message, pos), "%s", message)
		}
	}
	if !c.problems.Failed() {
		c.problems.At(c.file.Pos, "%v", err)
	}
}

// blameAt reports an error of a type's own.
func (c *Compiler) blameAt(pos doc.Pos, err error) {
	c.problems.At(c.placeOfWord(err.Error(), pos), "%v", err)
}

// ownerOf takes off the front of a message what says whose it is.
func (c *Compiler) ownerOf(message string) (doc.Pos, string) {
	c.owner = owner{}
	key, rest, _ := strings.Cut(message, ": ")
	for ; strings.Contains(key, "."); key = key[:strings.LastIndex(key, ".")] {
		if pos, ok := c.places[key]; ok {
			c.owner.key = key
			return pos, rest
		}
	}
	return c.file.Pos, message
}

// placeOfWord finds where the first word that a message quotes was written.
func (c *Compiler) placeOfWord(message string, otherwise doc.Pos) doc.Pos {
	word, _ := strconv.Unquote(quotedWord.FindString(message)) // empty if there is none
	for _, m := range []mention{{c.owner.key, word}, {"", word}} {
		if n := c.mentions[m]; n != nil && word != "" {
			before, _, _ := strings.Cut(n.Text, "'"+word+"'")
			if before == n.Text {
				return n.Pos
			}
			return n.Within(len([]rune(before)))
		}
	}
	return otherwise
}

// blameName reports a name that the files do not declare, with the nearest that they do.
func (c *Compiler) blameName(message string, pos doc.Pos) bool {
	m := missingName.FindStringSubmatch(message)
	if m == nil {
		return false
	}
	var names []string
	for _, kind := range []struct {
		word  string
		names []string
	}{
		{"modifier", c.modifiers}, {"move", c.moves}, {"rule", c.rules}, {"action", c.rules}, {"mode", c.ModeNames},
		{"button", c.Buttons}, {"variable", c.namesUnder("vars")}, {"probe", c.namesUnder("probes")},
	} {
		if slices.Contains(strings.Fields(m[1]), kind.word) {
			names = append(names, kind.names...)
		}
	}
	word, err := strconv.Unquote(m[2])
	if err != nil || len(names) == 0 && c.mentions[mention{"", word}] == nil || slices.Contains(names, word) {
		return false
	}
	c.problems.Unknown(c.placeOfWord(m[2], pos), m[1], word, slices.Compact(names))
	return true
}
