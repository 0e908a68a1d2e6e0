package sets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/transitions/formula"
)

// scope gives one formula its names: an action's parameters, then the set's own,
// then the built-in ones.
type scope struct {
	*Compiler
	node *doc.Node
}

var (
	groups       = []string{"ground", "input", "pressed", "released", "settings"}
	builtinWords = append(wordsOf(plainNames), groups...)
)

func unknown(what, word string, words []string) error {
	return fmt.Errorf("unknown %s %s; %s", what, spelling.Quote(word), spelling.Suggest(word, words))
}

// Name resolves the start of a dotted name.
func (s scope) Name(path []string) (Expr, int, error) {
	if path[0] == formula.Up {
		return formula.Of(tick.Up), 1, nil
	}
	params := paramNames(s.owner.params)
	if i := spelling.Match(path[0], params); i >= 0 {
		return reported(s.owner.params[i].read)
	}
	i := spelling.Match(path[0], builtinWords)
	if own := s.own[spelling.Fold(path[0])]; own != nil && (i < 0 || s.shadows(own)) {
		return s.ownName(own, path)
	}
	switch {
	case i < 0 && spelling.Match(path[0], s.inputNames()) >= 0:
		return Expr{}, 0, fmt.Errorf("unknown name %s; did you mean \"input.%s\"?", spelling.Quote(path[0]), path[0]) //nolint:staticcheck // a question to the user
	case i < 0 && spelling.Match(path[0], settingWords) >= 0:
		return Expr{}, 0, fmt.Errorf("unknown name %s; did you mean \"settings.%s\"?", spelling.Quote(path[0]), path[0]) //nolint:staticcheck // a question to the user
	case i < 0 && spelling.Match(path[0], s.ModeNames) >= 0:
		return Expr{}, 0, fmt.Errorf("unknown name %s; put the name of a mode in quotes, as in mode == '%s'", spelling.Quote(path[0]), path[0])
	case i < 0:
		return Expr{}, 0, unknown("name", path[0], slices.Concat(params, s.ownNames, builtinWords))
	case i < len(plainNames):
		return s.spelt(plainNames[i]), 1, nil
	}
	e, err := s.group(builtinWords[i], path[1:])
	return e, 2, err
}

// shadows reports whether one of the set's names hides the built-in one here. It does
// not in its own definition, nor in a built-in file that knows nothing of it.
func (s scope) shadows(own *ownName) bool {
	return own != s.owner.defining && (!source.IsBuiltin(s.node.File) || source.IsBuiltin(own.File))
}

func reported(e Expr) (Expr, int, error) {
	if e.Type == 0 {
		return e, 0, formula.ErrReported
	}
	return e, 1, nil
}

func (s scope) ownName(own *ownName, path []string) (Expr, int, error) {
	switch own.read = true; {
	case own.section == "probes":
		e, err := s.member(own.Key, path[1:], probeNames(own.probe))
		return e, 2, err
	case own.section == "define" && own.begun && !own.done:
		return Expr{}, 0, fmt.Errorf("%s is defined in terms of itself; keep a value that depends on its past in a variable", spelling.Quote(own.Key))
	case own.section == "define":
		return reported(s.defined(own))
	case !own.done:
		return Expr{}, 0, fmt.Errorf("the variable %s has no value yet; start from a fixed value", spelling.Quote(own.Key))
	}
	return reported(own.expr)
}

// pick finds the word that follows a dot.
func pick(of string, path, words []string) (int, error) {
	if len(path) == 0 {
		return 0, fmt.Errorf("%s is not a value itself; write a part of it, such as %[1]s.%s", of, words[0])
	}
	i := spelling.Match(path[0], words)
	if i < 0 && slices.Contains([]string{"input", "pressed", "released"}, of) && spelling.Nearest(path[0], words) == "" {
		return 0, fmt.Errorf("%s has no %s; declare a new button under buttons, or else %s", of, spelling.Quote(path[0]), spelling.Suggest(path[0], words))
	}
	if i < 0 {
		return 0, fmt.Errorf("%s has no %s; %s", of, spelling.Quote(path[0]), spelling.Suggest(path[0], words))
	}
	return i, nil
}

func (s scope) member(of string, path []string, names []name) (Expr, error) {
	i, err := pick(of, path, wordsOf(names))
	return s.spelt(names[i]), err
}

// spelt has the words that a mode is compared with checked, and those for a tag noted.
func (s scope) spelt(n name) Expr {
	if modes := s.ModeNames; n.isMode {
		n.expr.Spell = func(word string) (string, error) {
			if _, removed := s.removal(word); removed || word == "" {
				return word, nil // it is never equal, as an inherited condition would wish
			}
			return proper("mode", word, modes)
		}
	} else if n.name == "tag" {
		n.expr.Spell = func(word string) (string, error) { return s.tag(word), nil }
	}
	return n.expr
}

func proper(what, word string, words []string) (string, error) {
	if i := spelling.Match(word, words); i >= 0 {
		return words[i], nil
	}
	return "", unknown(what, word, words)
}

func (s scope) group(group string, path []string) (Expr, error) {
	switch group {
	case "ground":
		return s.member(group, path, groundNames)
	case "input":
		return s.input(path)
	case "settings":
		i, err := pick(group, path, settingWords)
		if settingParams[i].Kind == param.KindBool {
			return exprOf(mover.Setting[bool](s.b, settingWords[i])), err
		}
		return exprOf(mover.Setting[float64](s.b, settingWords[i])), err
	}
	i, err := pick(group, path, s.Buttons)
	button := mover.Buttons(1) << i
	if group == "released" {
		return formula.Of(func(t tick) bool { return t.Released(button) }), err
	}
	e := formula.Of(func(t tick) bool { return t.Pressed(button) })
	e.Presses = uint64(button)
	return e, err
}

func (s scope) input(path []string) (Expr, error) {
	i, err := pick("input", path, s.inputNames())
	if i < len(inputNames) {
		return s.spelt(inputNames[i]), err
	}
	if i -= len(inputNames); i >= len(s.Buttons) {
		return s.inputs[i-len(s.Buttons)], nil
	}
	button := mover.Buttons(1) << i
	return formula.Of(func(t tick) bool { return t.Held(button) }), nil
}

// calls are the functions that ask about something by name.
var calls = []struct {
	name, of, help string
	gives          formula.Type
}{
	{"since", "MODE", "Seconds since the mode was last active: 0 while it is, and very long if it never was.", formula.Number},
	{"since_fired", "RULE", "Seconds since the transition or action last fired; very long if it never has.", formula.Number},
	{"active", "NAME", "Whether a modifier or a layered move of that name is in force.", formula.Bool},
	{"in_volume", "TAG", "Whether the capsule's centre is in a volume with that tag.", formula.Bool},
	{"touching", "TAG", "Whether any of the capsule is in such a volume, or passed right through one in the latest tick.", formula.Bool},
	{"happened", "KIND", "Whether it has had an event of that kind, or a custom one of that name, in this tick. The kinds are " + strings.Join(eventKindWords(), ", ") + ".", formula.Bool},
	{"volume", "TAG", "", 0},
}

// Functions lists the calls.
func (scope) Functions() []string {
	words := make([]string, len(calls))
	for i, call := range calls {
		words[i] = call.name
	}
	return words
}

// Call resolves one of the calls.
func (s scope) Call(function string, args []Expr, path []string) (Expr, int, error) {
	if len(args) != 1 || args[0].Type != formula.Text || !args[0].Constant || args[0].Text(nil) == "" {
		return Expr{}, 0, fmt.Errorf("%s takes one name in quotes; write %[1]s('%s')", function, calls[slices.Index(s.Functions(), function)].of)
	}
	word := args[0].Text(nil)
	switch function {
	case "since":
		if s.usesRemovedMode(word, s.node.Pos) {
			return Expr{}, 0, formula.ErrReported
		}
		mode, err := proper("mode", word, s.ModeNames)
		if err != nil {
			return Expr{}, 0, err
		}
		return exprOf(s.b.Since(mover.ModeName(mode))), 0, nil
	case "since_fired":
		rule, err := proper("transition or action", word, s.rules)
		if err != nil {
			return Expr{}, 0, err
		}
		return exprOf(s.b.SinceFired(rule)), 0, nil
	case "active":
		if i := spelling.Match(word, s.modifiers); i >= 0 {
			word = s.modifiers[i]
		}
		s.noteWord(word, s.node) // layered moves are not all known yet
		return exprOf(s.b.Active(word)), 0, nil
	case "in_volume":
		tag := world.TagOf(s.tag(word))
		return formula.Of(func(t tick) bool { return volumeOf(t, tag) != &noVolume }), 0, nil
	case "touching":
		tag := world.TagOf(s.tag(word))
		if !s.opened { // a scenario's expectations must not change what the set does
			s.touched[tag] = true
		}
		return formula.Of(func(t tick) bool { _, touching := t.Touching(tag); return touching }), 0, nil
	case "happened":
		return s.happened(word), 0, nil
	default:
		e, err := s.member("volume('"+word+"')", path, volumeNames(s.volumeFinder(world.TagOf(s.tag(word)))))
		return e, 1, err
	}
}
