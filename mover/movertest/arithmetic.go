package movertest

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The lines of the compiler's listing that matter.
var (
	functionHead     = regexp.MustCompile(`^(\S+) STEXT`)
	fusedInstruction = regexp.MustCompile(`\((.+:\d+)\)\s+FN?M(?:ADD|SUB)`)
	inexactCall      = regexp.MustCompile(`\sCALL\s+math\.(?i)(?:arch)?(a?(?:sin|cos|tan)h?|atan2|sincos|exp(?:2|m1)?|log(?:2|10|1p)?|pow|hypot|cbrt)\(SB\)`)
)

// CheckArithmetic fails the test if Go packages could give different bits on different
// machines: where the compiler would fuse a multiplication with an addition, as it does for
// arm64 and for newer amd64, and where they call a function such as math.Sin or math.Pow.
// It says where. Code of other packages is seen only where it is inlined.
//
// The packages are patterns for the go command, which must be installed. With none, it
// checks the package under test.
func CheckArithmetic(t testing.TB, packages ...string) {
	t.Helper()
	// Whatever Go fuses for any processor, it fuses for arm64.
	build := exec.CommandContext(t.Context(), "go", append([]string{"build", "-gcflags=-S", "-o", os.DevNull}, packages...)...)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := build.CombinedOutput()
	if err != nil || len(listing) == 0 {
		t.Fatalf("%v listed no code: %v\n%.2000s", build.Args, err, listing)
	}
	for _, problem := range inexactIn(string(listing)) {
		t.Error(problem)
	}
}

func inexactIn(listing string) (problems []string) {
	var function string // a call's own line is lost when math's wrapper is inlined
	for line := range strings.Lines(listing) {
		if match := functionHead.FindStringSubmatch(line); match != nil {
			function = match[1]
		} else if match := fusedInstruction.FindStringSubmatch(line); match != nil {
			problems = append(problems, match[1]+": some processors fuse a product into this sum; wrap the product in float64(), or use package geom")
		} else if match := inexactCall.FindStringSubmatch(line); match != nil {
			problems = append(problems, function+": math's "+strings.ToLower(match[1])+" differs between machines; use package geom")
		}
	}
	slices.Sort(problems)
	return slices.Compact(problems)
}
