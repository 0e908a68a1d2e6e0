// Package syntax parses formulas, whose grammar is a part of expr's.
//
// It takes only the lexer and the precedences from expr. Its parser and its tree look methods up by name,
// which keeps the linker from dropping any method of any type: a quarter of the wasm download.
package syntax

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
	"github.com/expr-lang/expr/parser/operator"
	"github.com/expr-lang/expr/parser/utils"

	"github.com/footwork-go/footwork/internal/wasmstack"
)

// Kind says what a Node is.
type Kind int

// The kinds, with what each has in Text and in Args.
const (
	Number      Kind = iota
	Bool             // "true" or "false"
	Text             // its value
	Name             // the name
	List             // the items
	Field            // its name; what has it
	Index            // the list and the index
	Call             // the function's name; the arguments
	Method           // its name; what has it, and the arguments
	Unary            // the operator; the operand
	Binary           // the operator; the operands
	Conditional      // the condition and the two choices
	Let              // the name; its value, and what reads it
)

// Node is a part of a formula.
type Node struct {
	Kind   Kind
	Offset int // in runes
	Text   string
	Number float64
	Args   []*Node
}

// NotAllowed begins the message of an error about what expr has and formulas lack.
const NotAllowed = "not allowed: "

// Parse returns a formula's tree, or else a [*file.Error].
func Parse(source string) (*Node, error) {
	tokens, err := lexer.Lex(file.NewSource(source))
	if err != nil {
		return nil, err
	}
	p := parser{tokens: tokens}
	tree := p.statement()
	if !p.peek().Is(lexer.EOF) {
		p.unexpected()
	}
	return tree, p.err
}

// parser sees only the end after its first error, so every loop stops.
type parser struct {
	tokens []lexer.Token
	err    error
}

func (p *parser) peek() lexer.Token {
	if len(p.tokens) == 0 {
		return lexer.Token{Kind: lexer.EOF}
	}
	return p.tokens[0]
}

func (p *parser) take() lexer.Token {
	token := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

func (p *parser) fail(at lexer.Token, message string) *Node {
	if p.tokens = nil; p.err == nil {
		p.err = &file.Error{Location: at.Location, Message: message}
	}
	return &Node{}
}

func (p *parser) unexpected() *Node { return p.fail(p.peek(), "unexpected token "+p.peek().String()) }

// sees reports whether one of these operators or brackets is next.
func (p *parser) sees(signs ...string) bool {
	return p.peek().Is(lexer.Operator, signs...) || p.peek().Is(lexer.Bracket, signs...)
}

func (p *parser) skips(sign string) bool { return p.sees(sign) && p.take().Value == sign }

func (p *parser) expect(sign string) {
	if !p.skips(sign) {
		p.unexpected()
	}
}

func (p *parser) name() lexer.Token {
	if !p.peek().Is(lexer.Identifier) {
		p.unexpected()
	}
	return p.take()
}

func node(kind Kind, token lexer.Token, args ...*Node) *Node {
	return &Node{Kind: kind, Offset: token.From, Text: token.Value, Args: args}
}

// statement is an expression, which may have a semicolon after it at the very end.
func (p *parser) statement() *Node {
	n := p.expression(0)
	if semicolon := p.peek(); p.skips(";") && !p.peek().Is(lexer.EOF) {
		p.fail(semicolon, NotAllowed+";")
	}
	return n
}

// expression takes the operators that bind at least so tightly.
func (p *parser) expression(least int) *Node {
	wasmstack.Empty()
	switch {
	case least == 0 && p.sees("if"):
		return p.ifElse()
	case least == 0 && p.skips("let"):
		name := p.name()
		p.expect("=")
		value := p.expression(0)
		p.expect(";")
		return node(Let, name, value, p.statement())
	}
	left := p.operand()
	for joined := p.binary(left, least); joined != nil; joined = p.binary(left, least) {
		left = joined
	}
	for least == 0 && p.sees("?") {
		mark, first := p.take(), left
		if !p.sees(":") {
			first = p.expression(0)
		}
		p.expect(":")
		left = node(Conditional, mark, left, first, p.expression(0))
	}
	return left
}

func (p *parser) ifElse() *Node {
	block := func() *Node {
		p.expect("{")
		defer p.expect("}")
		return p.statement()
	}
	word, condition, first := p.take(), p.expression(0), block()
	if p.expect("else"); p.sees("if") {
		return node(Conditional, word, condition, first, p.ifElse())
	}
	return node(Conditional, word, condition, first, block())
}

// binary joins what follows to left, or returns nil if there is no operator that binds so tightly.
func (p *parser) binary(left *Node, least int) *Node {
	sign, negated := p.peek(), p.sees("not") && len(p.tokens) > 1 && operator.AllowedNegateSuffix(p.tokens[1].Value)
	if negated {
		sign = p.tokens[1]
	}
	op, known := operator.Binary[sign.Value]
	if !known || !sign.Is(lexer.Operator) || op.Precedence < least {
		return nil
	}
	if p.take(); negated {
		p.take()
	}
	if sign.Value == "|" {
		name := p.name()
		p.expect("(")
		return node(Call, name, p.items(")", left)...)
	}
	if op.Associativity == operator.Left {
		op.Precedence++
	}
	right := p.expression(op.Precedence)
	joined := node(Binary, sign, left, right)
	for operator.IsComparison(sign.Value) && p.sees("<", "<=", ">", ">=") { // a < b < c is a < b && b < c
		sign, left, right = p.take(), right, p.expression(op.Precedence)
		joined = &Node{Kind: Binary, Offset: sign.From, Text: "&&", Args: []*Node{joined, node(Binary, sign, left, right)}}
	}
	if negated {
		return &Node{Kind: Unary, Offset: sign.From, Text: "not", Args: []*Node{joined}}
	}
	return joined
}

func (p *parser) operand() *Node {
	token := p.peek()
	switch op, unary := operator.Unary[token.Value]; {
	case unary && token.Is(lexer.Operator):
		return node(Unary, p.take(), p.expression(op.Precedence))
	case p.skips("("):
		inner := p.statement()
		p.expect(")")
		return p.suffixes(inner)
	case p.skips("["):
		return p.suffixes(node(List, token, p.items("]")...))
	case token.Is(lexer.Number):
		return p.number(p.take())
	case token.Is(lexer.String):
		return p.suffixes(node(Text, p.take()))
	case token.Is(lexer.Identifier, "true", "false"):
		return node(Bool, p.take())
	case token.Is(lexer.Identifier, "nil"), token.Is(lexer.Bytes), p.sees("{"):
		return p.fail(token, NotAllowed+token.Value)
	}
	mustCall := p.skips("::")
	name := p.name()
	if !mustCall && !p.sees("(") {
		return p.suffixes(node(Name, name))
	}
	p.expect("(")
	return p.suffixes(node(Call, name, p.items(")")...))
}

func (p *parser) number(token lexer.Token) *Node {
	n, digits, base := node(Number, token), strings.ToLower(strings.ReplaceAll(token.Value, "_", "")), 10
	if len(digits) > 1 && strings.ContainsAny(digits[1:2], "xob") {
		base = 0
	}
	whole, err := strconv.ParseInt(digits, base, 64)
	if n.Number = float64(whole); base == 10 && strings.ContainsAny(digits, ".e") {
		n.Number, err = strconv.ParseFloat(digits, 64)
	}
	if err != nil {
		return p.fail(token, fmt.Sprintf("%s is not a number, or is too large", token.Value))
	}
	return n
}

// items takes a list and its closing bracket. A comma may end it.
func (p *parser) items(bracket string, items ...*Node) []*Node {
	for more := true; more && !p.sees(bracket); more = p.skips(",") {
		items = append(items, p.expression(0))
	}
	p.expect(bracket)
	return items
}

// suffixes takes the fields and indices after a value.
func (p *parser) suffixes(n *Node) *Node {
	for p.sees(".", "[", "?.") {
		switch sign, next := p.take(), p.peek(); {
		case sign.Value == "?.":
			p.fail(sign, NotAllowed+sign.Value)
		case sign.Value == "[":
			if n = node(Index, sign, n, p.expression(0)); n.Args[1].Kind == Text {
				n.Kind, n.Text, n.Args = Field, n.Args[1].Text, n.Args[:1]
			}
			p.expect("]")
		case !next.Is(lexer.Identifier) && (!next.Is(lexer.Operator) || !utils.IsValidIdentifier(next.Value)):
			p.fail(next, "expected name")
		default:
			if n = node(Field, p.take(), n); p.skips("(") {
				n.Kind, n.Args = Method, p.items(")", n.Args...)
			}
		}
	}
	return n
}
