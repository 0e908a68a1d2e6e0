package doc

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func show(n *Node) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, show(item))
	}
	for _, e := range n.Entries {
		parts = append(parts, e.Key+"="+show(e.Value))
	}
	return [...]string{"blank", "null", n.Text, "[" + strings.Join(parts, " ") + "]", "{" + strings.Join(parts, " ") + "}"}[n.Kind]
}

func parse(t *testing.T, text string) *Node {
	t.Helper()
	var p Problems
	n := Parse("f", []byte(text), &p)
	if p.Failed() {
		t.Fatalf("%q: %v", text, p.Errors)
	}
	return n
}

func TestFilesAsPeopleTypeThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("a: é\r\nb: 2")
	for text, want := range map[string]string{
		"when: !crouched":                         "{when=!crouched}",
		"when: ! crouched":                        "{when=! crouched}",
		"when: !input.jump || wall.hit":           "{when=!input.jump || wall.hit}",
		"when: !(a && b) && c != 1":               "{when=!(a && b) && c != 1}",
		"{when: !crouched, to: x}":                "{when=!crouched to=x}",
		"a: &x {b: 1, c: 2}\nd: {<<: *x, C: 3}":   "{a={b=1 c=2} d={C=3 b=1}}",
		"a: [1,~,2]":                              "{a=[1 null 2]}",
		"\uFEFFa: 1\r\nb: 2\rc:":                  "{a=1 b=2 c=blank}",
		utf16:                                     "{a=é b=2}",
		"a: “x ? 1 : 2”\nb: Bob’s.obj":            "{a=x ? 1 : 2 b=Bob’s.obj}",
		"a:\n\u00a0\u00a0b: \u22121\n\t\n\t# c\n": "{a={b=-1}}",
		"---\na: 1 # caf\xe9\n---\n":              "{a=1}",
		"":                                        "blank",
	} {
		if got := show(parse(t, text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestAmbiguousFilesNameTheCause(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i+1, i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	for text, want := range map[string]string{
		"a: 1\na: 2":                   "f:2:1 given twice",
		"a: &x [*x]":                   "f:1:8 stands inside",
		"a: *x":                        "f:1:4 has no anchor",
		bomb:                           "f:1: more than 300000 values",
		"a: {x: 0,5}":                  "f:1:10 decimals with a point",
		"a: {x: dot(b, c)}":            "f:1:15 double quotes",
		"a: {x:5}":                     "f:1:5 space after the colon",
		"a: 1\nb: c ? 1 : 2":           "f:2:4 double quotes",
		"a: 1\n---\nb: 2":              "f:2:1 second YAML document",
		"a:\n\tb: 1":                   "f:2:1 indented with a tab",
		"```yaml\na: 1\n```":           "f:1:1 Markdown fence",
		"<<: 3\n":                      "f:1:5 copies the keys of a map",
		"[a]: 1":                       "f:1:1 plain name",
		"a: caf\xe9":                   "f:1:4 not UTF-8",
		"a\x00:\x00":                   "f:1:1 UTF-16",
		`a: "C:\levels\x.obj"`:         "f:1:1 backslash",
		strings.Repeat("[", 20000):     "f:1:1 nested more than",
		strings.Repeat("- ", 40) + "a": "f:1: nested more than",
		strings.Repeat("#", 5<<20):     "f:1:1 larger than 4 MB",
	} {
		var p Problems
		Parse("f", []byte(text), &p)
		pos, message, _ := strings.Cut(want, " ")
		if len(p.Errors) != 1 || !strings.HasPrefix(p.Errors[0].String(), pos) || !strings.Contains(p.Errors[0].Message, message) {
			t.Errorf("%.40q: got %+v, want %s", text, p.Errors, want)
		}
	}
}

func TestScalarsAreNotGuessedAt(t *testing.T) {
	for text, want := range map[string]float64{"010": 10, "1e3": 1000, "1_000": 1000, "'2.5'": 2.5, "600.f": 600, "+.5": 0.5} {
		if got, ok := parse(t, text).AsNumber(); !ok || got != want {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
	for _, text := range []string{".nan", "-.inf", "1e999", "0,5", "1 000", "500 cm", "45°"} {
		if n := parse(t, text); n.NumberHint() == "" {
			t.Errorf("%s has no hint", text)
		} else if _, ok := n.AsNumber(); ok {
			t.Errorf("%s is read as a number", text)
		}
	}
	var p Problems
	if _, ok := p.Int(parse(t, "1.9"), "count"); ok {
		t.Error("1.9 is read as a whole number")
	}
	if v, ok := parse(t, "ON").AsBool(); !v || !ok {
		t.Error("ON is not true")
	}
}

func TestKeysInAnySpelling(t *testing.T) {
	var p Problems
	keys := []string{"max_walk_speed", "use_friction", "buffer"}
	f := p.Fields(parse(t, "MaxWalkSpeed: 1\nbUseFriction: 2\nmax_walk_speed: 3\nbufer: 4"), "it", keys)
	if f["max_walk_speed"].Text != "1" || f["use_friction"].Text != "2" || len(p.Errors) != 2 ||
		!strings.Contains(p.Errors[0].Message, "twice") || !strings.Contains(p.Errors[1].Message, `did you mean "buffer"`) {
		t.Errorf("got %v and %+v", f, p.Errors)
	}
}

func TestPlacesInsideAFormula(t *testing.T) {
	for text, want := range map[string]string{
		`a: x > Z`: "f:1:8", `a: "x > Z"`: "f:1:9", `a: 'x == ''é'' && Z'`: "f:1:19", "a: >\n  x &&\n   Z\n": "f:3:4", "a: !x && Z": "f:1:10",
	} {
		n := parse(t, text).Get("a")
		before, _, _ := strings.Cut(n.Text, "Z")
		if got := n.PosAt(len([]rune(before))).String(); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestMerge(t *testing.T) {
	policy := Policy{
		OwnFirst:  func(path []string) bool { return len(path) == 1 && path[0] == "rules" },
		Inherited: func(_ []string, base, _ *Node) []Entry { return base.Entries },
		Named:     func([]string) bool { return true },
	}
	var p Problems
	base := parse(t, "{keep: {a: 1}, m: {a_b: 1, c: 2, d: [1, 2]}, rules: {a: {x: 1}, b: 2, c: 3}}")
	over := parse(t, "keep:\nm: {e: 5, AB: 9, c: null, d: [3], f: ~}\nrules: {n: 1, c: 4}")
	const want = "{keep={a=1} m={a_b=9 d=[3] e=5} rules={n=1 c=4 a={x=1} b=2}}"
	if got := show(Merge(base, over, policy, &p)); got != want || p.Failed() || len(p.Warnings) != 1 {
		t.Errorf("got %s and %+v, want %s", got, p, want)
	}
}
