package defs_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/defs/internal/scenarios"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/spec"
)

var update = flag.Bool("update", false, "write docs/reference.md again")

const referenceHead = `# Reference

Every key, type and name that a file can use. [Files](files.md) says how they fit together. Lengths are in centimetres, times in seconds and
angles in degrees; ƒ marks a value that a [formula](#formulas) may stand for.

[Set](#set) · [Settings](#settings) · [Mode](#mode) · [Modifier](#modifier) · [Effect](#effect) · [Move](#move) · [Formulas](#formulas) · [Scenario](#scenario) · [Level](#level)

<!-- Made from the source by: go test ./defs -run Reference -update -->
`

func TestReferenceIsFresh(t *testing.T) {
	var page spec.Page
	page.WriteString(referenceHead)
	sets.Reference(&page, defs.NewRegistry())
	scenarios.Reference(&page)
	levels.Reference(&page)
	const name = "../docs/reference.md"
	if *update {
		check(os.WriteFile(name, []byte(page.String()), 0o644))
	}
	if strings.ReplaceAll(string(must(os.ReadFile(name))), "\r\n", "\n") != page.String() {
		t.Error("docs/reference.md is stale; run go test ./defs -run Reference -update")
	}
}
