package doc

import (
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// bangPlaceholder stands in for "!" while YAML is parsed. YAML takes a leading "!" for a
// tag, which would silently drop the condition in `when: !crouched`; these
// files have no use for tags. One character replaces one, so columns hold.
const bangPlaceholder = "\uE021"

// maxSearched is the size, in bytes, of the largest file that is parsed over again to find a fault.
const maxSearched = 1 << 18

var (
	plainSpacing = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00A0", " ", "\u202F", " ", "\u2212", "-",
		"\u0085", " ", "\u2028", " ", "\u2029", " ")
	curlyDouble   = regexp.MustCompile(`(^|[\s\[{,(])[“„]([^“”]*)[”“]`)
	curlySingle   = regexp.MustCompile(`(^|[\s\[{,(])‘([^‘’]*)’`)
	unknownAnchor = regexp.MustCompile(`unknown anchor '(.{1,60})' referenced`)
	errorLine     = regexp.MustCompile(`^line (\d+): `)
	unclosed      = regexp.MustCompile(`did not find expected ',' or '(.)'`)
	misplaced     = regexp.MustCompile(`did not find expected (key|'-' indicator|<document start>|node content)`)
	opensQuote    = regexp.MustCompile(`^[^#]*[:-] +"`)
	noSpace       = regexp.MustCompile(`^\s*(- )?\w+(:[^\s:]|\s*=)`)
	bareFormula   = regexp.MustCompile(`: +([^"'\s{][^"#]*( \? | : )|['\[].*['\]] *[-+*/=!<>&|?]|[*&|>%@])`)
)

// decode turns a file into lines, undoing what editors and word processors do
// to them. Every character stays in its column.
func decode(data []byte) ([]string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(plainSpacing.Replace(string(text)), "\n")
	for i, line := range lines {
		if rest := strings.TrimLeft(line, " \t"); rest == "" || rest[0] == '#' {
			lines[i] = strings.ReplaceAll(line, "\t", " ")
			continue
		}
		if strings.ContainsAny(line, "“”") && !strings.Contains(line, `"`) {
			line = curlyDouble.ReplaceAllString(line, `$1"$2"`)
		}
		if strings.Contains(line, "‘") && !strings.Contains(line, "'") {
			line = curlySingle.ReplaceAllString(line, `$1'$2'`)
		}
		lines[i] = line
	}
	return lines, nil
}

// explainSyntaxError turns an error of the YAML parser into a place and a way to mend it.
func explainSyntaxError(file string, lines []string, err error) (Pos, string) {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	pos := Pos{file, 1, 1}
	if m := errorLine.FindStringSubmatch(message); m != nil {
		pos.Line, _ = strconv.Atoi(m[1])
		pos.Line = max(1, min(pos.Line, len(lines)))
		message = message[len(m[0]):]
	}
	for i, line := range lines {
		if strings.ContainsRune(line, 0) {
			return Pos{file, i + 1, 1}, "this is not a text file, or is UTF-16 with no byte order mark; save it as UTF-8"
		}
		if strings.HasPrefix(line, "```") {
			return Pos{file, i + 1, 1}, "this line is a Markdown fence, copied in with the text; remove it, and the one that closes it"
		}
		if tab := strings.IndexByte(line[:indent(line)], '\t'); tab >= 0 {
			return Pos{file, i + 1, tab + 1}, "this line is indented with a tab, which YAML forbids; indent with spaces"
		}
	}
	if strings.Contains(message, "exceeded max depth") {
		return pos, tooDeep
	}
	if m := unknownAnchor.FindStringSubmatch(message); m != nil {
		return locate(file, lines, "*"+m[1]), "the alias *" + m[1] + " has no anchor; mark a value above it with &" + m[1] + ", or put the text in quotes"
	}
	if line := lineWithOpenQuote(lines); line > 0 {
		return Pos{file, line, indent(lines[line-1]) + 1}, "a quote opens on this line, and is not closed; end the text with another"
	}
	advice := "check the indentation, brackets and quotes from here on"
	if m := unclosed.FindStringSubmatch(message); m != nil {
		pos.Line, advice = openingLine(lines, pos.Line, m[1]), "a "+m[1]+" or a comma is missing after the bracket that opens on this line"
	} else if line := firstFailingLine(lines, err); line > 0 {
		pos.Line, advice = line, "line it up with the keys or items above it, and check its brackets and quotes"
	}
	// The parser may name the line before the fault, or the one after.
	for _, at := range []int{pos.Line, pos.Line + 1, pos.Line - 1} {
		if at < 1 || at > len(lines) {
			continue
		}
		line := lines[at-1]
		if span := bareFormula.FindStringSubmatchIndex(line); span != nil {
			return Pos{file, at, len([]rune(line[:span[2]])) + 1},
				"YAML cannot read this value (" + message + "); put the whole formula in double quotes"
		}
		if noSpace.MatchString(line) {
			return Pos{file, at, indent(line) + 1}, "YAML cannot read this line (" + message + "); write key: value, with a space after the colon"
		}
	}
	pos.Column = indent(lines[pos.Line-1]) + 1
	if strings.Contains(message, "escape") || strings.Contains(message, "hexdecimal") {
		return pos, `a backslash in double quotes starts an escape; write paths with / or in single quotes`
	}
	return pos, "YAML cannot read this (" + message + "); " + advice
}

// lineWithOpenQuote finds the line that a closing quote would mend, or returns 0. The parser fails only
// after the next quote, which may be far on.
func lineWithOpenQuote(lines []string) int {
	tries := 8
	if len(strings.Join(lines, "\n")) > maxSearched {
		return 0
	}
	for i := 0; i < len(lines) && tries > 0; i++ {
		if strings.Count(lines[i], `"`)%2 == 0 || !opensQuote.MatchString(lines[i]) {
			continue
		}
		mended := slices.Clone(lines)
		mended[i] += `"`
		if _, _, err := parseYAML(mended); err == nil {
			return i + 1
		}
		tries--
	}
	return 0
}

// openingLine finds a bracket that is not closed. The parser names the line before it, unless it is on the first.
func openingLine(lines []string, named int, closing string) int {
	opening := map[string]string{"}": "{", "]": "["}[closing]
	if first, _, _ := strings.Cut(lines[0], "#"); strings.Count(first, opening) > strings.Count(first, closing) && !strings.HasPrefix(first, opening) {
		return 1
	}
	return min(named+1, len(lines))
}

// firstFailingLine finds a line that does not fit its map or list, or returns 0. The parser names only where that
// began, so it is given less and less of the file.
func firstFailingLine(lines []string, err error) int {
	if !misplaced.MatchString(err.Error()) || len(strings.Join(lines, "\n")) > maxSearched {
		return 0
	}
	return 1 + sort.Search(len(lines)-1, func(last int) bool {
		_, _, failure := parseYAML(lines[:last+1])
		return failure != nil && failure.Error() == err.Error()
	})
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// locate finds the first place where text stands.
func locate(file string, lines []string, text string) Pos {
	for i, line := range lines {
		if before, _, found := strings.Cut(line, text); found {
			return Pos{file, i + 1, len([]rune(before)) + 1}
		}
	}
	return Pos{file, 1, 1}
}
