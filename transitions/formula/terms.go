package formula

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/footwork-go/footwork/internal/wasmstack"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/transitions/formula/internal/syntax"
)

// Term is one of the parts that && and || join in a condition, as it is at one moment.
type Term struct {
	// Before is the text since the last part, and After is what follows the last of all. Each is on one line.
	Before, Text, After string
	Expr                Expr
	Holds               bool
	// Decides says that it is among the reasons why the whole condition is as it is.
	Decides bool
}

// term is a part of a condition: two joined by && or ||, or else one with its text.
type term struct {
	Term
	sides []*term
}

func isLogic(n *syntax.Node) bool {
	return n.Kind == syntax.Binary && (n.Text == "&&" || n.Text == "||" || n.Text == "and" || n.Text == "or")
}

// side compiles an operand of && or ||, and keeps it with the names that it reads.
func (c *unit) side(n *syntax.Node) Expr {
	outer := c.reads
	c.reads = nil
	e := c.node(n)
	kept := e
	if kept.Reads, c.reads = c.reads, addReads(outer, c.reads...); c.sides == nil {
		c.sides = map[*syntax.Node]Expr{}
	}
	c.sides[n] = kept
	return e
}

// termOf finds each part's text between the operators on either side of it.
func (c *unit) termOf(n *syntax.Node, e Expr, source []rune, from, to int) *term {
	wasmstack.Empty()
	if isLogic(n) {
		left, right := n.Args[0], n.Args[1]
		return &term{Term: Term{Expr: e}, sides: []*term{c.termOf(left, c.sides[left], source, from, n.Offset), c.termOf(right, c.sides[right], source, n.Offset+len(n.Text), to)}}
	}
	open, isLast := openBrackets(source[from:to]), to == len(source)
	for ; from < to && (unicode.IsSpace(source[from]) || source[from] == '(' && open > 0); from++ {
		open -= strings.Count(string(source[from]), "(")
	}
	for ; from < to && (unicode.IsSpace(source[to-1]) || source[to-1] == ')' && open < 0); to-- {
		open += strings.Count(string(source[to-1]), ")")
	}
	text := func(from, to int) string { return spaces.ReplaceAllString(string(source[from:to]), " ") }
	part := Term{Before: text(c.termEnd, from), Text: text(from, to), Expr: e}
	if c.termEnd = to; isLast {
		part.After = text(to, len(source))
	}
	return &term{Term: part}
}

var spaces = regexp.MustCompile(`\s+`)

// openBrackets counts those that open less those that close, outside quotes.
func openBrackets(text []rune) (open int) {
	var quote rune
	for _, r := range text {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
		case r == '\'' || r == '"':
			quote = r
		case r == '(':
			open++
		case r == ')':
			open--
		}
	}
	return open
}

// Terms reads every part of a condition that was compiled from text, even those that the tick would skip.
func (e Expr) Terms(t *mover.Tick) []Term {
	if e.terms == nil {
		return nil
	}
	return e.terms.read(t, e.Bool(t), true, nil)
}

// read marks the parts that agree with the whole, and whose every enclosing part does.
func (p *term) read(t tick, whole, decides bool, terms []Term) []Term {
	part := p.Term
	part.Holds = p.Expr.Bool(t)
	if part.Decides = decides && part.Holds == whole; p.sides == nil {
		return append(terms, part)
	}
	return p.sides[1].read(t, whole, part.Decides, p.sides[0].read(t, whole, part.Decides, terms))
}
