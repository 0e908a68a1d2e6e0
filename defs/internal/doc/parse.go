package doc

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/footwork-go/footwork/internal/spelling"
)

// The limits of one file. Past them it is refused.
const (
	MaxFileSize   = 4 << 20 // bytes
	maxValues     = 300_000 // keys, values and list items, with every alias written out
	maxKeys       = 10_000  // of one map
	maxDepth      = 32      // lists and maps within one another
	maxNameLength = 200     // bytes of a key
)

var (
	tooDeep = fmt.Sprintf("lists and maps are nested more than %d deep; flatten them", maxDepth)
	tooMany = fmt.Sprintf("the file holds more than %d values, counting those that aliases repeat; split it, or put geometry in a mesh file", maxValues)
)

// Parse reads one YAML document. It returns nil if the file cannot be read at
// all; otherwise a tree, even if there were problems.
func Parse(file string, data []byte, p *Problems) *Node {
	start := Pos{file, 1, 1}
	if len(data) > MaxFileSize {
		p.At(start, "the file is larger than %d MB; split it, or put geometry in a mesh file", MaxFileSize>>20)
		return nil
	}
	if countPunctuation(data) > maxValues {
		p.At(start, "%s", tooMany)
		return nil
	}
	lines, err := decode(data)
	if err != nil {
		p.At(start, "the file is not text (%v); save it as UTF-8", err)
		return nil
	}
	if line := tooDeepForWasm(lines); line > 0 {
		p.At(Pos{file, line, 1}, "%s", tooDeep)
		return nil
	}
	root, second, err := parseYAML(lines)
	if err != nil {
		pos, message := explainSyntaxError(file, lines, err)
		p.At(pos, "%s", message)
		return nil
	}
	if second != nil {
		p.At(Pos{file, second.Line, 1}, "a second YAML document starts here; remove the --- line, or move what follows to a file of its own")
	}
	if root == nil {
		return &Node{Pos: start}
	}
	w := walker{file: file, lines: &lines, problems: p, open: map[*yaml.Node]bool{}}
	if tree := w.node(root, 0); !w.stopped {
		return tree
	}
	return nil
}

// countPunctuation counts the punctuation that can start a value. It bounds the
// parser's memory before the parser runs.
func countPunctuation(data []byte) (marks int) {
	for i, c := range data {
		switch c {
		case ':', '?':
			marks += 2 // a key and a value
		case ',', '[', '{':
			marks++
		case '-':
			if i+1 < len(data) && data[i+1] <= ' ' {
				marks++
			}
		}
	}
	return marks
}

// parseYAML returns the content of the first document that has any, and the
// next such document.
func parseYAML(lines []string) (root, second *yaml.Node, err error) {
	decoder := yaml.NewDecoder(shallowReader{strings.NewReader(strings.ReplaceAll(strings.Join(lines, "\n"), "!", bangPlaceholder))})
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil, nil
		} else if err != nil {
			return nil, nil, err
		}
		switch {
		case len(document.Content) == 0 || isBlank(document.Content[0]):
		case root == nil:
			root = document.Content[0]
		default:
			return root, &document, nil
		}
	}
}

func isBlank(y *yaml.Node) bool { return y.Kind == yaml.ScalarNode && y.Value == "" && y.Style == 0 }

// walker copies a YAML tree, writing aliases out.
type walker struct {
	file     string
	lines    *[]string
	problems *Problems
	open     map[*yaml.Node]bool // the anchors being copied
	values   int
	text     int // bytes of scalars, which aliases can multiply too
	stopped  bool
}

func (w *walker) pos(y *yaml.Node) Pos { return Pos{w.file, y.Line, y.Column} }

func (w *walker) stop(y *yaml.Node, message string) *Node {
	if !w.stopped {
		w.problems.At(w.pos(y), "%s", message)
	}
	w.stopped = true
	return &Node{}
}

func (w *walker) node(y *yaml.Node, depth int) *Node {
	w.values++
	w.text += len(y.Value)
	switch {
	case w.stopped || w.values > maxValues || w.text > 2*MaxFileSize:
		return w.stop(y, tooMany)
	case depth > maxDepth:
		return w.stop(y, tooDeep)
	case y.Kind == yaml.MappingNode && len(y.Content) > 2*maxKeys:
		return w.stop(y, fmt.Sprintf("this map has more than %d keys; use fewer", maxKeys))
	case y.Kind == yaml.AliasNode && w.open[y.Alias]:
		return w.stop(y, "the alias *"+y.Value+" stands inside the value that it repeats; remove it")
	case y.Kind == yaml.AliasNode:
		return w.node(y.Alias, depth)
	}
	if y.Anchor != "" {
		w.open[y] = true
		defer delete(w.open, y)
	}
	n := &Node{Pos: w.pos(y), lines: w.lines}
	switch {
	case y.Kind == yaml.SequenceNode:
		n.Kind, n.Items = List, make([]*Node, len(y.Content))
		for i, item := range y.Content {
			n.Items[i] = w.node(item, depth+1)
		}
	case y.Kind == yaml.MappingNode:
		n.Kind, n.Entries = Map, w.entries(y, depth)
	case y.Style == 0 && (y.Value == "~" || strings.EqualFold(y.Value, "null")):
		n.Kind = Null
	case !isBlank(y):
		n.Kind, n.Text = Scalar, w.textOf(y)
		n.block = y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
	}
	return n
}

func (w *walker) textOf(y *yaml.Node) string {
	if strings.ContainsRune(y.Value, utf8.RuneError) {
		w.problems.At(w.pos(y), "%s holds a character that is not UTF-8; save the file as UTF-8", spelling.Quote(y.Value))
	}
	return strings.ReplaceAll(y.Value, bangPlaceholder, "!")
}

// entries reads a map's own keys, then those that `<<` brings in and it lacks.
func (w *walker) entries(y *yaml.Node, depth int) []Entry {
	entries := make([]Entry, 0, len(y.Content)/2)
	lineOf := map[string]int{}
	var shared []*Node
	for i := 0; i+1 < len(y.Content) && !w.stopped; i += 2 {
		key, value := y.Content[i], y.Content[i+1]
		if !w.checkKey(y, i) {
			continue
		}
		name := w.textOf(key)
		if line, twice := lineOf[name]; twice {
			w.problems.At(w.pos(key), "%s is given twice, here and on line %d; keep one", spelling.Quote(name), line)
			continue
		}
		lineOf[name] = key.Line
		if name == "<<" && key.Style == 0 {
			shared = w.node(value, depth+1).AsList()
			continue
		}
		e := Entry{w.pos(key), name, w.node(value, depth+1)}
		if e.Value.Kind == Blank {
			e.Value.Pos = e.Pos
		}
		entries = append(entries, e)
	}
	return w.applyMergeKeys(entries, shared)
}

func (w *walker) applyMergeKeys(entries []Entry, shared []*Node) []Entry {
	if len(shared) == 0 {
		return entries
	}
	has := map[string]bool{}
	for _, e := range entries {
		has[spelling.Fold(e.Key)] = true
	}
	for _, from := range shared {
		if from.Kind != Map && !w.stopped {
			w.problems.At(from.Pos, "<< copies the keys of a map, but this is %s; give it an alias of a map", from.Describe())
		}
		for _, e := range from.Entries {
			if !has[spelling.Fold(e.Key)] {
				has[spelling.Fold(e.Key)] = true
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// checkKey refuses keys that are no names, among them the pieces that a comma
// cuts off a value between braces.
func (w *walker) checkKey(y *yaml.Node, i int) bool {
	key := y.Content[i]
	bare := y.Style&yaml.FlowStyle != 0 && isBlank(y.Content[i+1])
	switch {
	case key.Kind != yaml.ScalarNode:
		w.problems.At(w.pos(key), "a key must be a plain name; put it in quotes if it starts with a bracket or *")
	case len(key.Value) > maxNameLength:
		w.problems.At(w.pos(key), "this key is longer than %d characters; shorten it", maxNameLength)
	case bare && strings.Contains(key.Value, ":"):
		w.problems.At(w.pos(key), "%s is read as one word; put a space after the colon", spelling.Quote(key.Value))
	case bare && i > 0 && strings.Contains(y.Content[i-1].Value, "("), bare && i > 0 && strings.Contains(key.Value, ")"):
		w.problems.At(w.pos(key), "a comma between braces ends the value before %s; put the whole formula in double quotes", spelling.Quote(key.Value))
	case bare && i > 0 && strings.Trim(key.Value, "0123456789.") == "":
		w.problems.At(w.pos(key), "a comma between braces ends the value before %s; write decimals with a point, and no thousands separator", spelling.Quote(key.Value))
	default:
		return true
	}
	return false
}
