package tune

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
)

const (
	maxTraceBytes = 64 << 20
	// maxTitleLines is how many lines may stand above the header.
	maxTitleLines = 100
)

// Sample is where a character's centre was at a time.
type Sample struct {
	Time     float64
	Position geom.Vec3
}

// The columns that are needed, and the headings that each may have, with all but letters left out.
var (
	columnNames = [4]string{"time", "position.x", "position.y", "position.z"}
	headings    = [4][]string{
		{"time", "t", "seconds"},
		{"positionx", "locationx", "posx", "x"}, {"positiony", "locationy", "posy", "y"}, {"positionz", "locationz", "posz", "z"},
	}
	timeUnits   = map[string]float64{"": 1, "s": 1, "sec": 1, "seconds": 1, "ms": 0.001}
	lengthUnits = map[string]float64{"": 1, "cm": 1, "uu": 1, "m": 100, "mm": 0.1}

	headingUnit = regexp.MustCompile(`^(.*?)\s*[(\[]\s*(.*?)\s*[)\]]\s*$`)
	notLetters  = regexp.MustCompile(`[^\pL\pN]`)
	plainText   = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00A0", " ", "\u202F", " ", "\u2009", " ", "\u2212", "-", "\uFEFF", "")
)

// table is a trace's file, with its header found.
type table struct {
	name      string
	separator rune
	header    []string
	line      int // of the header, from 1
	columns   [4]int
	scales    [4]float64
	character int // its column, or -1
}

// row is the cells of one line that are needed.
type row struct {
	line  int
	cells [4]string
}

// readTrace reads a CSV file. If it has several characters, it takes the one of that name.
func readTrace(name, character string) ([]Sample, error) {
	text, err := readText(name)
	if err != nil {
		return nil, err
	}
	t := &table{name: name}
	body, err := t.findHeader(text)
	if err != nil {
		return nil, err
	}
	rows, err := t.rows(body, character)
	if err != nil {
		return nil, err
	}
	return t.samples(rows)
}

func readText(name string) (string, error) {
	file, err := os.Open(name) //nolint:gosec // the user names it
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxTraceBytes+1))
	switch {
	case err != nil:
		return "", err
	case len(data) > maxTraceBytes:
		return "", fmt.Errorf("%s is larger than %d MB; keep only the run that the scenario plays", name, maxTraceBytes>>20)
	case slices.Contains(data, 0):
		return "", fmt.Errorf("%s is not a text file, or is UTF-16 with no byte order mark; save it as CSV in UTF-8", name)
	}
	return plainText.Replace(string(data)), nil
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return r
}

// findHeader looks for a line and a separator that give all the columns, and returns the text after that line.
func (t *table) findHeader(text string) (body string, err error) {
	missing, where := columnNames[:], 1
	for t.line = 1; t.line <= maxTitleLines && text != ""; t.line++ {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		for _, t.separator = range ",;\t| " {
			t.header, _ = newReader(strings.TrimPrefix(line, "#"), t.separator).Read() // a line that cannot be read is no header
			lacks, err := t.findColumns()
			if len(lacks) == 0 {
				return text, err
			} else if len(lacks) < len(missing) {
				missing, where = lacks, t.line
			}
		}
	}
	return "", fmt.Errorf("%s:%d: there is no column %s; a trace is CSV with a header that names time, position.x, position.y and position.z", t.name, where, strings.Join(missing, " or "))
}

func (t *table) findColumns() (missing []string, err error) {
	names, units := make([]string, len(t.header)), make([]string, len(t.header))
	for i, heading := range t.header {
		if heading = strings.ToLower(heading); headingUnit.MatchString(heading) {
			parts := headingUnit.FindStringSubmatch(heading)
			heading, units[i] = parts[1], parts[2]
		}
		names[i] = notLetters.ReplaceAllString(heading, "")
	}
	t.character = slices.Index(names, "character")
	for k, known := range []map[string]float64{timeUnits, lengthUnits, lengthUnits, lengthUnits} {
		best := slices.IndexFunc(headings[k], func(heading string) bool { return slices.Contains(names, heading) })
		if best < 0 {
			missing = append(missing, columnNames[k])
			continue
		}
		i := slices.Index(names, headings[k][best])
		if t.columns[k], t.scales[k] = i, known[units[i]]; t.scales[k] == 0 {
			err = fmt.Errorf("%s:%d: the unit of %s is not known; times may be in s or ms, and lengths in cm, m or mm", t.name, t.line, spelling.Quote(t.header[i]))
		} else if slices.Contains(names[i+1:], names[i]) {
			err = fmt.Errorf("%s:%d: two columns are named %s; remove or rename one", t.name, t.line, spelling.Quote(t.header[i]))
		}
	}
	return missing, err
}

// rows skips empty lines, comments and repeats of the header.
func (t *table) rows(body, character string) ([]row, error) {
	var names []string
	byName, reader := map[string][]row{}, newReader(body, t.separator)
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%s: after the header, %w", t.name, err)
		}
		line, _ := reader.FieldPos(0)
		r, name := row{line: t.line + line}, ""
		if strings.TrimSpace(strings.Join(cells, "")) == "" || slices.Equal(cells, t.header) || strings.HasPrefix(cells[0]+" ", "# ") {
			continue
		} else if len(cells) > len(t.header) && strings.TrimSpace(strings.Join(cells[len(t.header):], "")) != "" {
			return nil, fmt.Errorf("%s:%d: the row has %d cells, but the header only %d; if its numbers have commas, part the cells with semicolons", t.name, r.line, len(cells), len(t.header))
		}
		cells = append(cells, make([]string, len(t.header))...)
		for k, column := range t.columns {
			r.cells[k] = strings.TrimSpace(cells[column])
		}
		if t.character >= 0 {
			name = strings.TrimSpace(cells[t.character])
		}
		if byName[name] = append(byName[name], r); len(byName[name]) == 1 {
			names = append(names, name)
		}
	}
	switch i := spelling.Match(character, names); {
	case len(names) == 0:
		return nil, fmt.Errorf("%s:%d: there is no row under the header", t.name, t.line)
	case len(names) == 1 || i >= 0:
		return byName[names[max(i, 0)]], nil
	}
	return nil, fmt.Errorf("%s: it has several characters, and none is the scenario's %s; keep the rows of one", t.name, spelling.Quote(character))
}

func (t *table) samples(rows []row) ([]Sample, error) {
	mark, err := t.decimalMark(rows)
	if err != nil {
		return nil, err
	}
	samples := make([]Sample, len(rows))
	for i, r := range rows {
		var values [4]float64
		for k, cell := range r.cells {
			value, ok := parseNumber(cell, mark)
			if values[k] = value * t.scales[k]; !ok {
				return nil, fmt.Errorf("%s:%d: %s is %s, where a number such as 12%c5 is wanted; mend it, or remove the row", t.name, r.line, columnNames[k], spelling.Quote(cell), mark)
			}
		}
		if samples[i] = (Sample{values[0], geom.V(values[1], values[2], values[3])}); i > 0 && values[0] < samples[i-1].Time {
			return nil, fmt.Errorf("%s:%d: the time goes back from %g to %g s; keep one run, sorted by time", t.name, r.line, samples[i-1].Time, values[0])
		}
	}
	return samples, nil
}
