package formula

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/transitions/formula/internal/syntax"
)

// Scope is what a loader knows of a set and of the place where one formula stands. An
// error that it returns is reported at the name.
type Scope interface {
	// Names lists the set's own names, and Modes its modes, for suggestions.
	Names() []string
	Modes() []string
	// Lookup finds one of the set's own names. If the name is a built-in one too, the
	// scope may hide that, or find nothing.
	Lookup(name string, builtin bool) (e Expr, found bool, err error)
	// Resolve checks a word in quotes, and returns its proper spelling.
	Resolve(use Use, word string) (string, error)
	// Position names a place in the formula, for a fault in a tick. Offsets are in runes.
	Position(offset int) string
	// Warn is told of an operation that will always fail.
	Warn(offset int, message string)
}

// Use says what a word in quotes stands for.
type Use uint8

// The uses of words.
const (
	UseComparedMode   Use = iota + 1 // mode == 'walking'
	UseMode                          // since('walking')
	UseRule                          // since_fired('dash')
	UseModifierOrMove                // active('dash')
	UseTag                           // in_volume('water'), ground.tag == 'ice'
	UseEvent                         // happened('landed')
	UseCharacter                     // character('rider')
	UseCharacterMode                 // character('rider').mode == 'walking'
	UseBody                          // body('crate')
)

// ErrNoCharacters is a [Scope]'s answer to [UseCharacter] anywhere but in a scenario's expectation.
var ErrNoCharacters = errors.New("character() is only for a scenario's expectations; to sense another, use a probe with characters: true")

// ErrReported is returned by a [Scope] for a name whose own mistake the user has
// already been told of. So is an Expr with no Type.
var ErrReported = errors.New("a name that this formula uses is itself wrong")

var (
	builtinNames  = namesOf(builtins)
	functionNames = slices.Concat(
		spelling.Names(functions, func(f function) string { return f.name }),
		spelling.Names(queries, func(q query) string { return q.name }))
)

func namesOf(list []builtin) []string {
	return spelling.Names(list, func(b builtin) string { return b.name })
}

// lookup resolves the first word of a dotted name: the set's own names, then the built-in ones.
func (c *unit) lookup(name string) (Expr, error) {
	i := spelling.Match(name, builtinNames)
	switch e, found, err := c.scope.Lookup(name, i >= 0); {
	case err == nil && found && e.Type == 0 && e.group == nil:
		return e, ErrReported
	case err != nil || found:
		return e, err
	case i >= 0:
		return builtins[i].expr, nil
	}
	var hint string
	switch {
	case spelling.Match(name, c.InputNames()) >= 0:
		hint = `did you mean "input.` + name + `"?`
	case spelling.Match(name, settingNames) >= 0:
		hint = `did you mean "settings.` + name + `"?`
	case spelling.Match(name, c.scope.Modes()) >= 0:
		hint = "put the name of a mode in quotes, as in mode == '" + name + "'"
	default:
		hint = spelling.Suggest(name, slices.Concat(c.scope.Names(), builtinNames))
	}
	return Expr{}, fmt.Errorf("unknown name %s; %s", spelling.Quote(name), hint)
}

// member resolves the word that follows a group's dot.
func (c *unit) member(g *group, fields []string) (Expr, error) {
	names := namesOf(g.members)
	if g.names != nil {
		names = append(names, g.names(c.Compiler)...)
	}
	if len(fields) == 0 {
		return Expr{}, fmt.Errorf("%s is not a value itself; write a part of it, such as %[1]s.%s", g.name, names[0])
	}
	switch i := spelling.Match(fields[0], names); {
	case i >= len(g.members):
		return g.read(c.Compiler, names[i]), nil
	case i >= 0:
		return g.members[i].expr, nil
	}
	hint := spelling.Suggest(fields[0], names)
	if g.buttons && spelling.Nearest(fields[0], names) == "" {
		hint = "declare a new button under buttons, or else " + hint
	}
	return Expr{}, fmt.Errorf("%s has no %s; %s", g.name, spelling.Quote(fields[0]), hint)
}

// read takes a member if e is a group, notes the name and those behind it for
// debuggers, and returns the fields that are left.
func (c *unit) read(n *syntax.Node, name string, e Expr, fields []string) (Expr, []string) {
	if e.group != nil {
		member, err := c.member(e.group, fields)
		if err != nil {
			return c.fail(n, "%w", err), nil
		}
		member.cost = e.cost
		e, name, fields = member, name+"."+fields[0], fields[1:]
	}
	c.reads = addReads(addReads(c.reads, Read{name, e}), e.Reads...)
	e.cost++
	return e, fields
}

// call compiles a call of a function or a query, and returns the fields that it left.
func (c *unit) call(n *syntax.Node, name string, arguments []*syntax.Node, fields []string) (Expr, []string) {
	i := spelling.Match(name, functionNames)
	if i < 0 {
		return c.fail(n, "unknown function %s; %s", spelling.Quote(name), spelling.Suggest(name, functionNames)), nil
	}
	if i < len(functions) {
		return c.apply(n, functionNames[i], arguments), fields
	}
	q := queries[i-len(functions)]
	args, ok := c.all(arguments...)
	if !ok {
		return Expr{}, nil
	}
	if len(args) != 1 || args[0].Type != Text || !args[0].Constant || args[0].Text(nil) == "" {
		return c.fail(n, "%s takes one name in quotes; write %[1]s('%s')", q.name, q.param), nil
	}
	word, err := c.scope.Resolve(q.use, args[0].Text(nil))
	if err == nil && q.use == UseBody {
		_, err = c.findBody(word)
	}
	if err != nil {
		return c.fail(n, "%w", err), nil
	}
	e := q.compile(c.Compiler, word)
	e.cost = 1 + args[0].cost
	return c.read(n, strings.ReplaceAll(fmt.Sprintf("%s(%q)", name, args[0].Text(nil)), `"`, "'"), e, fields)
}

var quotedCall = regexp.MustCompile(`^(\w+)\('([^']+)'\)`)

// Volume returns the tag in a read such as in_volume('ladder'), or else "".
func (r Read) Volume() string {
	if call := quotedCall.FindStringSubmatch(r.Name); call != nil {
		if i := spelling.Match(call[1], functionNames) - len(functions); i >= 0 && queries[i].use == UseTag {
			return call[2]
		}
	}
	return ""
}
