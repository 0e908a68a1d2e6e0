package why

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/geom"
)

var literal = regexp.MustCompile(`\d*\.?\d+`)

// Values lists a formula's readings behind a lead-in, if there are any. Numbers are rounded, unless one
// would then look equal to another, or to one in the formula, that it is not.
func Values(lead, formula string, readings []defs.Reading) string {
	var numbers []float64
	for _, text := range literal.FindAllString(formula, -1) {
		x, _ := strconv.ParseFloat(text, 64)
		numbers = append(numbers, x, -x)
	}
	for _, r := range readings {
		numbers = append(numbers, numbersIn(r.Value)...)
	}
	var b strings.Builder
	for _, r := range readings {
		b.WriteString(lead + r.Name + " = " + valueAmong(r.Value, numbers))
		lead = ", "
	}
	return b.String()
}

func numbersIn(value any) []float64 {
	switch v := value.(type) {
	case float64:
		return []float64{v}
	case geom.Vec3:
		return []float64{v.X, v.Y, v.Z}
	}
	return nil
}

func valueAmong(value any, others []float64) string {
	own := numbersIn(value)
	places, misleads := map[int]int{1: 3, 3: 2}[len(own)], false
	parts := make([]string, len(own))
	for i, x := range own {
		parts[i] = textfmt.Number(x, places)
		for _, other := range others {
			if other != x && textfmt.Number(other, places) == textfmt.Number(x, places) && (len(own) > 1 || parts[i] != "0") {
				parts[i], misleads = strconv.FormatFloat(x+0, 'g', -1, 64), true
			}
		}
	}
	switch {
	case !misleads:
		return textfmt.Value(value)
	case len(own) == 1:
		return parts[0]
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
