package defs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
)

// numbered repeats a text, in which %[1]d is a count and %[2]d the one before.
func numbered(n int, format string) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(format, "%[1]d", fmt.Sprint(i)), "%[2]d", fmt.Sprint(i-1)))
	}
	return b.String()
}

// overLimit is a file past a limit, and what its refusal must say.
type overLimit struct {
	name, says string
	files      func() []string
}

func one(text func() string) func() []string {
	return func() []string { return []string{"f.yaml", text()} }
}

func repeated(head string, n int, format string) func() []string {
	return one(func() string { return head + numbered(n, format) })
}

func chain(n int, link string) func() []string {
	return func() (pairs []string) {
		for i := range n {
			pairs = append(pairs, strings.Repeat("x", i)+"f.yaml", fmt.Sprintf(link, strings.Repeat("x", i+1)+"f.yaml"))
		}
		return pairs
	}
}

const cmc = "extends: cmc\n"

var overLimits = []overLimit{
	{"size", "larger than 4 MB", one(func() string { return strings.Repeat("#", 5<<20) })},
	{"values", "more than 300000 values", one(func() string { return "[" + strings.Repeat("1,", 1e6) + "]" })},
	{"nesting", "nested more than 32 deep", one(func() string { return strings.Repeat("[", 1e5) })},
	{"aliases", "counting those that aliases repeat", repeated("a0: &a0 x\n", 30, "a%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]\n")},
	{"extends", "more than 16 files deep", chain(20, "extends: %s")},
	{"keys", "more than 10000 keys", repeated(cmc+"settings:\n", 140_000, " speed%[1]d: 1\n")},
	{"list", "more than 50000 values", one(func() string { return "vars: [" + strings.Repeat("1,", 299_000) + "]" })},
	{"problems", "further problems are left out", repeated(cmc+"settings:\n", 9000, " speed%[1]d: 1\n")},
	{"formula", "longer than 4000 characters", repeated(cmc+"define:\n  a: 1", 2000, " + speed")},
	{"formulas", "characters in all", repeated(cmc+"define:\n", 1000, "  a%[1]d: 1"+strings.Repeat(" + speed", 400)+"\n")},
	{"doubling", "more than 5000 operations", repeated(cmc+"define:\n  a0: speed\n", 60, "  a%[1]d: a%[2]d + a%[2]d\n")},
	{"names", "unknown name", repeated(cmc+"define:\n", 1000, "  "+strings.Repeat("n", 150)+"%[1]d: 1"+strings.Repeat(" + "+strings.Repeat("m", 150), 20)+"\n")},
	{"defines", "more than 1024 entries", repeated(cmc+"define:\n", 9000, "  a%[1]d: 1\n")},
	{"state", "state would hold", repeated(cmc+"vars:\n", 1000, "  a%[1]d: [0, 0, 0]\n")},
	{"modes", "more than 64 entries", repeated(cmc+"modes:\n", 9000, "  a%[1]d: flying\n")},
	{"rules", "more than 1024", repeated(cmc+"actions:\n", 9000, "  a%[1]d: {when: grounded}\n")},
	{"effects", "more than 4096 effects", repeated(cmc+"actions:\n  a:\n    do:\n", 9000, "    - layer: {type: launch, velocity: up}\n")},
	{"ticks", "the most is 10000000", one(func() string { return "{duration: 1e6, tick_rate: 1000}" })},
	{"characters", "a list of 1 to 10000", repeated("ticks: 1\ncharacters:\n", 50_000, "- {}\n")},
	{"sets", "more than 32 different sets", repeated("ticks: 1\ncharacters:\n", 5000, "- set: {extends: parkour}\n")},
	{"inputs", "inputs and expectations in all", one(func() string {
		return "ticks: 9999\ninputs:\n" + numbered(2000, "- {tick: %[1]d, tap: jump}\n") + "characters:\n" + numbered(5000, "- {}\n")
	})},
	{"do", "different do lists", repeated("ticks: 1\ninputs:\n", 9000, "- {at: 0, do: {emit: e%[1]d}}\n")},
	{"coordinates", "km from the origin", one(func() string { return "[{mesh: room.obj, unit: 1e6, offset: [1e8, 0, 0]}]" })},
	{"stairs", "more than 4000000 triangles", repeated("", 5000, "- {stairs: {min: [0, 0, 0], max: [9, 9, 9]}, steps: 1000}\n")},
	{"instances", "more than 4000000 triangles", func() []string {
		return []string{"f.yaml", numbered(1000, "- mesh: big.obj\n"), "big.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + strings.Repeat("f 1 2 3\n", 100_000)}
	}},
}

func (e overLimit) loader() defs.Loader { return files(append(e.files(), "room.obj", room)...) }

func TestFilesPastALimitAreRefused(t *testing.T) {
	for _, e := range overLimits {
		t.Run(e.name, func(t *testing.T) {
			if _, err := e.loader().Load("f.yaml"); !strings.Contains(fmt.Sprint(err), e.says) {
				t.Errorf("got %.400v, want %q", err, e.says)
			}
		})
	}
}

func BenchmarkRefusal(b *testing.B) {
	for _, e := range overLimits {
		b.Run(e.name, func(b *testing.B) {
			b.ReportAllocs()
			for loader := e.loader(); b.Loop(); {
				_, _ = loader.Load("f.yaml")
			}
		})
	}
}
