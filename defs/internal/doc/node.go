// Package doc reads YAML as designers write it, and keeps the place of every
// value so that each problem can name its file, line and column.
//
// Start with [Parse]. It hands back a tree of plain text in which aliases and
// `<<` are already resolved. What a scalar means is decided by whoever reads
// it, through the methods of [Problems], so YAML's own guesses (010 as eight,
// no as false, 1.9 as one) never apply. [Merge] lays one tree over another.
//
// Trees are immutable and may share nodes.
package doc

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/footwork-go/footwork/internal/spelling"
)

// Pos is a place in a file. Line and Column count from 1, in characters; zero
// means the whole file.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Kind is the shape of a node.
type Kind uint8

// The shapes of a node.
const (
	Blank  Kind = iota // nothing was written
	Null               // null or ~ was written
	Scalar             // a number, a word or a formula
	List
	Map
)

// Node is one value of a document.
type Node struct {
	Pos
	Text    string  // of a Scalar
	Items   []*Node // of a List
	Entries []Entry // of a Map, in order
	Kind    Kind

	block bool      // a scalar written after | or >
	lines *[]string // the text of the file
}

// Entry is one key of a map, with the key's own place.
type Entry struct {
	Pos
	Key   string
	Value *Node
}

// Is reports whether n exists and has the given shape.
func (n *Node) Is(k Kind) bool { return n != nil && n.Kind == k }

// Absent reports whether n is missing, blank or null.
func (n *Node) Absent() bool { return n == nil || n.Kind <= Null }

// Get returns the value of a key in any of its spellings, or nil.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	key = spelling.Fold(key)
	for _, e := range n.Entries {
		if spelling.Fold(e.Key) == key {
			return e.Value
		}
	}
	return nil
}

// AsList returns the items of a list, or a lone value as a list of one.
func (n *Node) AsList() []*Node {
	switch {
	case n.Absent():
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// Wrap returns a map that holds n under one key.
func (n *Node) Wrap(key string) *Node {
	return &Node{Pos: n.Pos, Kind: Map, Entries: []Entry{{n.Pos, key, n}}}
}

// Canonical writes a tree as text that does not depend on its layout, comments, or
// the spelling of its keys and numbers.
func (n *Node) Canonical() string { return string(n.appendCanonical(nil)) }

func (n *Node) appendCanonical(text []byte) []byte {
	if x, ok := n.AsNumber(); ok {
		return fmt.Append(text, x)
	}
	if yes, ok := n.AsBool(); ok {
		return fmt.Append(text, yes)
	}
	if n.Kind == Scalar {
		return fmt.Appendf(text, "%+q", strings.Join(strings.Fields(n.Text), " "))
	}
	text = append(text, '(')
	for _, item := range n.Items {
		text = append(item.appendCanonical(text), ',')
	}
	for _, e := range n.Entries {
		text = append(e.Value.appendCanonical(fmt.Appendf(text, "%+q:", spelling.Fold(e.Key))), ',')
	}
	return append(text, ')')
}

// Size counts the values of a tree.
func (n *Node) Size() int {
	size := 1
	for _, item := range n.Items {
		size += item.Size()
	}
	for _, e := range n.Entries {
		size += e.Value.Size()
	}
	return size
}

// Describe names the value for a message.
func (n *Node) Describe() string {
	switch n.Kind {
	case Scalar:
		return spelling.Quote(n.Text)
	case List:
		return fmt.Sprintf("a list of %d", len(n.Items))
	case Map:
		return "a map of keys"
	}
	return "empty"
}

// PosAt returns the place in the file of a scalar's character, given by its
// offset in runes. It follows the text across quotes, escapes and folded lines.
func (n *Node) PosAt(offset int) Pos {
	text := []rune(n.Text)
	if n.lines == nil || len(text) == 0 {
		return n.Pos
	}
	var wanted []rune
	for _, r := range text[:max(0, min(offset+1, len(text)))] {
		if !unicode.IsSpace(r) {
			wanted = append(wanted, r)
		}
	}
	line, column := n.Line, n.Column
	if n.block {
		line, column = line+1, 1
	}
	for ; line <= len(*n.lines) && len(wanted) > 0; line, column = line+1, 1 {
		source := []rune((*n.lines)[line-1])
		for ; column <= len(source); column++ {
			if source[column-1] != wanted[0] {
				continue
			}
			if wanted = wanted[1:]; len(wanted) == 0 {
				return Pos{n.File, line, column}
			}
		}
	}
	return n.Pos
}
