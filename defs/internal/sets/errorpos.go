package sets

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/mover"
)

// Types and the Builder find some mistakes themselves, and know nothing of files.
// What follows gives those their positions.

// wordUse is a word that an owner wrote, which may be the name of something.
type wordUse struct{ owner, word string }

func (c *Compiler) noteWord(word string, n *doc.Node) {
	for _, use := range []wordUse{{c.owner.key, word}, {"", word}} {
		if c.wordUses[use] == nil {
			c.wordUses[use] = n
		}
	}
}

// wordPos finds where an owner, or else anything, first wrote a word.
func (c *Compiler) wordPos(owner, word string, otherwise doc.Pos) doc.Pos {
	n := cmp.Or(c.wordUses[wordUse{owner, word}], c.wordUses[wordUse{"", word}])
	if n == nil || word == "" {
		return otherwise
	}
	if before, _, quoted := strings.Cut(n.Text, "'"+word+"'"); quoted {
		return n.PosAt(len([]rune(before)))
	}
	return n.Pos
}

// reportBuildErrors reports the errors of a Builder. After other errors it reports only
// unknown names, since most of the rest follow from those.
func (c *Compiler) reportBuildErrors(err error) {
	failedBefore := c.problems.Failed()
	if joined, ok := errors.Unwrap(err).(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			if e, ok := errors.AsType[*mover.BuildError](err); ok && !c.problems.Full() {
				c.reportBuildError(e, failedBefore)
			}
		}
	}
	if !c.problems.Failed() {
		c.problems.At(c.file.Pos, "%v", err)
	}
}

func (c *Compiler) reportBuildError(e *mover.BuildError, onlyUnknownNames bool) {
	pos, message := c.file.Pos, e.Error()
	if ownerPos, inFiles := c.ownerPos[e.Owner]; inFiles { // the position says whose it is
		pos, message = ownerPos, (&mover.BuildError{Kind: e.Kind, Name: e.Name, Err: e.Err}).Error()
	}
	pos = c.wordPos(e.Owner, cmp.Or(e.Name, quotedWord(e.Err)), pos)
	names := c.declared(e.Kind)
	if e.Err == nil && !slices.Contains(names, e.Name) && (len(names) > 0 || c.wordUses[wordUse{"", e.Name}] != nil) {
		c.problems.Unknown(pos, string(e.Kind), e.Name, slices.Compact(names))
	} else if !onlyUnknownNames {
		c.problems.At(pos, "%s", message)
	}
}

// declared lists the names that the files declare, even for what is too wrong for the Builder to have.
func (c *Compiler) declared(kind mover.NameKind) []string {
	return slices.Clone(map[mover.NameKind][]string{
		mover.NameMode: c.ModeNames, mover.NameRule: c.rules, mover.NameModifier: c.modifiers, mover.NameMove: c.moves,
		mover.NameModifierOrMove: slices.Concat(c.modifiers, c.moves), mover.NameButton: c.Buttons,
		mover.NameVariable: c.namesUnder("vars"), mover.NameProbe: c.namesUnder("probes"),
	}[kind])
}

var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// quotedWord returns the first word that an error quotes, if any. It stands in for
// [mover.BuildError.Name] in the plain errors that a game's types and plugins return.
func quotedWord(err error) (word string) {
	if err != nil {
		word, _ = strconv.Unquote(quoted.FindString(err.Error()))
	}
	return word
}
