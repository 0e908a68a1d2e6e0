package tune

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/internal/spelling"
)

// numberWith holds, by decimal mark, the form of a number whose digits may be grouped in threes.
var numberWith = map[byte]*regexp.Regexp{
	'.': regexp.MustCompile(`^[-+]?([1-9]\d{0,2}([, '’]\d{3})+|\d*)(\.\d*)?([eE][-+]?\d+)?$`),
	',': regexp.MustCompile(`^[-+]?([1-9]\d{0,2}([. '’]\d{3})+|\d*)(,\d*)?([eE][-+]?\d+)?$`),
}

// parseNumber refuses what is too large to be a time or a place.
func parseNumber(cell string, mark byte) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Map(func(r rune) rune {
		if r == rune(mark) {
			return '.'
		} else if strings.ContainsRune(",. '’", r) {
			return -1
		}
		return r
	}, cell), 64)
	return value, err == nil && math.Abs(value) < 1e13 && numberWith[mark].MatchString(cell)
}

// decimalMark goes by the first number that can be read in only one way. With none, a point is a decimal point.
func (t *table) decimalMark(rows []row) (mark byte, unclear error) {
	for _, r := range rows {
		for _, cell := range r.cells {
			switch point, comma := numberWith['.'].MatchString(cell), numberWith[','].MatchString(cell); {
			case point && !comma:
				return '.', nil
			case comma && !point:
				return ',', nil
			case comma && unclear == nil && strings.Contains(cell, ","):
				unclear = fmt.Errorf("%s:%d: the comma in %s may be for decimals or for thousands; write the numbers with a decimal point", t.name, r.line, spelling.Quote(cell))
			}
		}
	}
	return '.', unclear
}
