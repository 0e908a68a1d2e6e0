package doc

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/internal/spelling"
)

var (
	decimal      = regexp.MustCompile(`^[-+]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	cFloat       = regexp.MustCompile(`^([-+]?\d*\.\d*)[fF]$`)
	commaNumber  = regexp.MustCompile(`^[-+]?\d[\d.]*([, '’]\d[\d.]*)+$`)
	numberAndTag = regexp.MustCompile(`^[-+]?[\d.]+ ?([a-zA-Z°%][a-zA-Z/²]*)$`)
	notFinite    = regexp.MustCompile(`(?i)^[-+]?\.(nan|inf)$`)
)

// AsNumber returns the value of a scalar written as a finite decimal number.
// Leading zeros mean nothing, and the f of a C++ literal such as 600.f may stay.
func (n *Node) AsNumber() (float64, bool) {
	if !n.Is(Scalar) {
		return 0, false
	}
	text := strings.TrimSpace(n.Text)
	if !decimal.MatchString(text) {
		m := cFloat.FindStringSubmatch(text)
		if m == nil {
			return 0, false
		}
		text = m[1]
	}
	v, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return v, err == nil
}

// AsBool returns the value of a scalar written as true, false, yes, no, on or off.
func (n *Node) AsBool() (value, ok bool) {
	if n.Is(Scalar) {
		switch strings.ToLower(strings.TrimSpace(n.Text)) {
		case "true", "yes", "on":
			return true, true
		case "false", "no", "off":
			return false, true
		}
	}
	return false, false
}

// NumberHint says how to mend a scalar that was meant as a number but is not
// one. It returns "" for any other, which may be a formula.
func (n *Node) NumberHint() string {
	switch text := strings.TrimSpace(n.Text); {
	case notFinite.MatchString(text), decimal.MatchString(text):
		return "write a finite number"
	case commaNumber.MatchString(text):
		return "write decimals with a point, and no thousands separator"
	case numberAndTag.MatchString(text):
		return "write the number alone: lengths are in centimetres, times in seconds and angles in degrees"
	}
	return ""
}

// WrongType reports that the value of what is not of the wanted sort.
func (p *Problems) WrongType(n *Node, what, want, hint string) {
	p.At(n.Pos, "%s must be %s, but is %s; %s", what, want, n.Describe(), hint)
}

// Number reads a finite number.
func (p *Problems) Number(n *Node, what string) (float64, bool) {
	v, ok := n.AsNumber()
	if !ok {
		p.WrongType(n, what, "a number", cmp.Or(n.NumberHint(), "write one such as 2.5"))
	}
	return v, ok
}

// Int reads a whole number that a float64 holds exactly.
func (p *Problems) Int(n *Node, what string) (int64, bool) {
	v, ok := p.Number(n, what)
	if ok && (v != math.Floor(v) || math.Abs(v) > 1<<53) {
		p.WrongType(n, what, "a whole number", "round it")
		return 0, false
	}
	return int64(v), ok
}

// Bool reads a yes or a no.
func (p *Problems) Bool(n *Node, what string) (value, ok bool) {
	if value, ok = n.AsBool(); !ok {
		p.WrongType(n, what, "true or false", "write one of the two")
	}
	return value, ok
}

// Text reads a scalar as it was written.
func (p *Problems) Text(n *Node, what string) (string, bool) {
	if n.Kind != Scalar || n.Text == "" {
		p.WrongType(n, what, "a word", "write one, in quotes if it holds punctuation")
		return "", false
	}
	return n.Text, true
}

// Choice reads one of names, in any spelling, and returns its index.
func (p *Problems) Choice(n *Node, what string, names []string) (int, bool) {
	text, ok := p.Text(n, what)
	if !ok {
		return 0, false
	}
	i := spelling.Match(text, names)
	if i < 0 {
		p.Unknown(n.Pos, what, text, names)
	}
	return max(i, 0), i >= 0
}

// Triple returns the three parts of a vector written [x, y, z] or {x: …, y: …, z: …}.
// In the second form a missing part is nil, and means zero.
func (p *Problems) Triple(n *Node, what string) (parts [3]*Node, ok bool) {
	switch {
	case n.Kind == Map:
		before := p.Count()
		f := p.Fields(n, what, []string{"x", "y", "z"})
		return [3]*Node{f["x"], f["y"], f["z"]}, p.Count() == before
	case n.Kind == List && len(n.Items) == 3:
		return [3]*Node(n.Items), true
	case n.Kind == List && len(n.Items) > 3:
		p.WrongType(n, what, "three numbers", "write [x, y, z], with a point in decimals and quotes round any formula")
	default:
		p.WrongType(n, what, "three numbers", "write [x, y, z]")
	}
	return parts, false
}

// Entries reads a map whose keys are the user's own names. An absent one is empty.
func (p *Problems) Entries(n *Node, what string) []Entry {
	if n.Absent() {
		return nil
	}
	if n.Kind != Map {
		p.WrongType(n, what, "a map of keys", "write {key: value}, or a key: value on each indented line")
	}
	return n.Entries
}

// Fields holds a map's values by the proper spelling of their keys.
type Fields map[string]*Node

// Fields reads a map whose keys must be among keys, in any spelling. Keys whose
// value is null are left out.
func (p *Problems) Fields(n *Node, what string, keys []string) Fields {
	fields := Fields{}
	seen := map[int]Entry{}
	for _, e := range p.Entries(n, what) {
		if p.Full() {
			break
		}
		i := spelling.Match(e.Key, keys)
		if i < 0 {
			p.At(e.Pos, "unknown key %s in %s; %s", spelling.Quote(e.Key), what, spelling.Suggest(e.Key, keys))
			continue
		}
		if first, twice := seen[i]; twice {
			p.duplicate(e, first)
			continue
		}
		seen[i] = e
		if e.Value.Kind != Null {
			fields[keys[i]] = e.Value
		}
	}
	return fields
}

// duplicate reports two spellings of one key.
func (p *Problems) duplicate(e, first Entry) {
	p.At(e.Pos, "%s is given twice, here and as %s on line %d; keep one", spelling.Quote(e.Key), spelling.Quote(first.Key), first.Line)
}
