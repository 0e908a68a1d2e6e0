// Package textfmt formats numbers, names and tables for people to read.
package textfmt

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/footwork-go/footwork/mover/geom"
)

// Fixed writes a number with that many decimals, and no sign on a zero.
func Fixed(x float64, decimals int) string {
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// Number writes a number with at most that many decimals.
func Number(x float64, decimals int) string {
	text := Fixed(x, decimals)
	if decimals == 0 {
		return text
	}
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

// Value writes what a formula gives: a number, a vector, a boolean or text.
func Value(value any) string {
	switch v := value.(type) {
	case float64:
		if text := Number(v, 3); v == 0 || text != "0" {
			return text
		}
		return strconv.FormatFloat(v, 'g', 2, 64) // or "speed > 0" would seem to hold at 0
	case geom.Vec3:
		return "[" + Number(v.X, 2) + ", " + Number(v.Y, 2) + ", " + Number(v.Z, 2) + "]"
	case string:
		return "'" + Sanitize(v) + "'"
	}
	return fmt.Sprint(value)
}

// Count writes "1 tick" or "2 ticks".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, found := strings.CutSuffix(noun, "body"); found {
		noun = stem + "bodie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Some writes the first few names of a list, and how many more there are.
func Some(names []string) string {
	const most = 3
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}

// Sanitize makes a user's text safe for one line of a terminal.
func Sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// YAML writes a user's text as a YAML scalar, in quotes unless it is a plain word or path.
func YAML(text string) string {
	if plainText.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}

var plainText = regexp.MustCompile(`^(\.\./)*[A-Za-z_][\w./-]*$`)

// Argument writes a path as one argument of a command that the user will paste. Double quotes suit the shells of
// every system, but leave some characters their meaning in those of Unix.
func Argument(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	switch slashed := filepath.ToSlash(path); {
	case plainArgument.MatchString(slashed):
		return path
	case runtime.GOOS == "windows" || !strings.ContainsAny(slashed, "\"$`!\\"):
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

var plainArgument = regexp.MustCompile(`^[\pL\pN_./:+-]+$`)

// Table lines up cells in columns. Align has an l or an r for each column. A row of one
// cell is a heading, which takes no part in the widths.
func Table(align string, rows [][]string) string {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i := 0; i < len(row) && len(row) > 1; i++ {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			if align[i] == 'l' {
				line += fmt.Sprintf("%-*s  ", widths[i], Sanitize(cell))
			} else {
				line += fmt.Sprintf("%*s  ", widths[i], Sanitize(cell))
			}
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}
