package doc

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/footwork-go/footwork/internal/spelling"
)

var (
	lineWithEnd = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n|$)`)
	// beforeValue is what may stand between a value's place and its text.
	beforeValue = regexp.MustCompile(`^(&\S+\s+)?["']?`)
	plainKey    = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
	errLayout   = errors.New("it is not written as a plain number, or is shared through an anchor; change it by hand")
)

const byteOrderMark = "\uFEFF"

// SetNumber returns a file in which some keys lead to a number. It replaces the number that is there, or adds
// the keys that are missing. Every other byte stays, so comments, spellings and line ends do.
func SetNumber(data []byte, path []string, number string) ([]byte, error) {
	var p Problems
	old := Parse("", data, &p)
	switch {
	case p.Failed() || !old.Is(Map):
		return nil, errors.New("the file has errors; mend them first")
	case bytes.IndexByte(data, 0) >= 0:
		return nil, errors.New("the file is UTF-16; save it as UTF-8")
	}
	text, marked := strings.CutPrefix(string(data), byteOrderMark)
	e := editor{raw: lineWithEnd.FindAllString(text, -1)}
	e.lines, _ = decode(data)        // it has been parsed
	root, _, _ := parseYAML(e.lines) // likewise
	e.set(nil, root, path, number)
	if text = strings.Join(e.raw, ""); marked {
		text = byteOrderMark + text
	}
	// YAML has many more layouts than are handled, so the result is checked.
	now := Parse("", []byte(text), &p)
	if written := now.At(path); p.Failed() || !written.Is(Scalar) || written.Text != number || without(now, path).Canonical() != without(old, path).Canonical() {
		return nil, errLayout
	}
	return []byte(text), nil
}

// At returns the value that some keys lead to, or nil.
func (n *Node) At(path []string) *Node {
	for _, key := range path {
		n = n.Get(key)
	}
	return n
}

// without removes the value at a path, and the maps that this leaves empty.
func without(n *Node, path []string) *Node {
	rest := &Node{Kind: Map}
	if len(path) == 0 {
		return rest
	}
	for _, e := range n.Entries {
		if spelling.Fold(e.Key) == spelling.Fold(path[0]) {
			if e.Value = without(e.Value, path[1:]); len(e.Value.Entries) == 0 {
				continue
			}
		}
		rest.Entries = append(rest.Entries, e)
	}
	return rest
}

// editor changes a file's text. What it cannot change it leaves.
type editor struct {
	raw   []string // each line as it is written, with its end
	lines []string // as they were parsed, with the same columns
}

// set makes a path under a value lead to a number. The root has no key.
func (e *editor) set(key, value *yaml.Node, path []string, number string) {
	switch {
	case len(path) == 0:
		e.replace(value, number)
	case isBlank(value):
		e.addLines(key.Line, key.Column+1, path, number)
	case value.Kind == yaml.MappingNode:
		for i := 0; i+1 < len(value.Content); i += 2 {
			if spelling.Fold(value.Content[i].Value) == spelling.Fold(path[0]) {
				e.set(value.Content[i], value.Content[i+1], path[1:], number)
				return
			}
		}
		if value.Style&yaml.FlowStyle != 0 {
			e.addInBraces(value, path, number)
		} else {
			first := value.Content[0]
			e.addLines(e.lastLineOf(first), first.Column-1, path, number)
		}
	}
}

func (e *editor) replace(value *yaml.Node, number string) {
	rest, old := e.textFrom(value), value.Value
	if value.Kind == yaml.AliasNode {
		old = "*" + old
	}
	if before := beforeValue.FindString(rest); old != "" && strings.HasPrefix(rest[len(before):], old) {
		e.splice(value.Line, value.Column-1+utf8.RuneCountInString(before), utf8.RuneCountInString(old), number)
	}
}

func (e *editor) addInBraces(value *yaml.Node, path []string, number string) {
	before, _, _ := strings.Cut(e.textFrom(value), "{")
	text := strings.Join(spelling.Names(path, keyText), ": {") + ": " + number + strings.Repeat("}", len(path)-1)
	if len(value.Content) > 0 {
		text += ", "
	}
	e.splice(value.Line, value.Column+utf8.RuneCountInString(before), 0, text)
}

// lastLineOf returns the last line, comments aside, of the map that a key starts.
func (e *editor) lastLineOf(first *yaml.Node) int {
	last := first.Line
	for i := first.Line; i < len(e.lines); i++ {
		line := e.lines[i]
		if text := strings.TrimSpace(line); text == "" || text[0] == '#' {
			continue
		}
		if indent(line) < first.Column-1 || strings.HasPrefix(line, "...") || strings.HasPrefix(line, "---") {
			break
		}
		last = i + 1
	}
	return last
}

func (e *editor) addLines(after, depth int, path []string, number string) {
	endOf := func(line string) string { return line[len(strings.TrimRight(line, "\r\n")):] }
	end := endOf(e.raw[0])
	if end == "" {
		end = "\n"
	}
	if endOf(e.raw[after-1]) == "" {
		e.raw[after-1] += end
	}
	var added []string
	for i, key := range path {
		added = append(added, strings.Repeat(" ", depth+2*i)+keyText(key)+":")
	}
	e.raw = slices.Insert(e.raw, after, strings.Join(added, end)+" "+number+end)
}

func (e *editor) textFrom(n *yaml.Node) string {
	line := []rune(e.lines[n.Line-1])
	return string(line[min(n.Column-1, len(line)):])
}

// splice replaces some characters of a line, after so many others.
func (e *editor) splice(line, skip, count int, text string) {
	characters := strings.Split(e.raw[line-1], "")
	if skip+count <= len(characters) {
		e.raw[line-1] = strings.Join(slices.Replace(characters, skip, skip+count, text), "")
	}
}

func keyText(key string) string {
	if plainKey.MatchString(key) {
		return key
	}
	return strconv.Quote(key)
}
