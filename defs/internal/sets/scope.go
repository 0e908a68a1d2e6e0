package sets

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/transitions/formula"
)

// scope is the [formula.Scope] of one formula: an action's parameters, then the set's own names.
type scope struct {
	*Compiler
	node *doc.Node
}

func (s scope) Names() []string { return slices.Concat(paramNames(s.owner.params), s.symbolNames) }

func (s scope) Modes() []string { return s.ModeNames }

func (s scope) Lookup(name string, builtin bool) (e Expr, found bool, err error) {
	if i := spelling.Match(name, paramNames(s.owner.params)); i >= 0 {
		return s.owner.params[i].Expr, true, nil
	}
	sym := s.symbols[spelling.Fold(name)]
	if sym == nil || builtin && !s.shadows(sym) {
		return Expr{}, false, nil
	}
	switch sym.read = true; {
	case sym.section == "probes":
		return sym.expr, true, nil
	case sym.section == "define" && sym.begun && !sym.done:
		err = fmt.Errorf("%s is defined in terms of itself; keep a value that depends on its past in a variable", spelling.Quote(sym.Key))
	case sym.section == "define":
		return s.compileDefine(sym), true, nil
	case !sym.done:
		err = fmt.Errorf("the variable %s has no value yet; start from a fixed value", spelling.Quote(sym.Key))
	}
	return sym.expr, true, err
}

// shadows reports whether one of the set's names hides the built-in one here. It does
// not in its own definition, nor in a built-in file that knows nothing of it.
func (s scope) shadows(sym *symbol) bool {
	return sym != s.owner.defining && (!source.IsBuiltin(s.node.File) || source.IsBuiltin(sym.File))
}

func (s scope) Resolve(use formula.Use, word string) (string, error) {
	switch use {
	case formula.UseComparedMode:
		if _, removed := s.removedAt(word); !removed && word != "" { // otherwise it is never equal, as an inherited condition would wish
			return match("mode", word, s.ModeNames)
		}
	case formula.UseMode:
		if s.usesRemovedMode(word, s.node.Pos) {
			return "", formula.ErrReported
		}
		return match("mode", word, s.ModeNames)
	case formula.UseRule:
		return match("transition or action", word, s.rules)
	case formula.UseModifierOrMove:
		if i := spelling.Match(word, s.modifiers); i >= 0 {
			word = s.modifiers[i]
		} else if source.IsBuiltin(s.node.File) && !slices.Contains(s.inheritedNames, word) {
			s.inheritedNames = append(s.inheritedNames, word)
		}
		s.noteWord(word, s.node) // layered moves are not all known yet
	case formula.UseCharacter:
		if s.formulas.Characters == nil {
			return "", formula.ErrNoCharacters
		}
		return match("character", word, s.formulas.Characters)
	case formula.UseCharacterMode:
		s.PeerModes = append(s.PeerModes, doc.Entry{Pos: s.node.Pos, Key: word})
	case formula.UseTag:
		s.noteTag(word)
	case formula.UseEvent:
		s.eventUses = append(s.eventUses, eventUse{word, s.node.Pos})
	}
	return word, nil
}

func match(what, word string, words []string) (string, error) {
	if i := spelling.Match(word, words); i >= 0 {
		return words[i], nil
	}
	return "", fmt.Errorf("unknown %s %s; %s", what, spelling.Quote(word), spelling.Suggest(word, words))
}

func (s scope) Position(offset int) string { return s.node.PosAt(offset).String() }

func (s scope) Warn(offset int, message string) {
	if len(s.problems.Warnings) < doc.MaxProblems {
		s.problems.Warn(s.node.PosAt(offset), "%s", message)
	}
}
