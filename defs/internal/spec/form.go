package spec

import (
	"math"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/mover/geom"
)

// Form is a map of a file, read through its description. Its getters report a
// wrong value and then return the key's default, as they do for a missing one.
type Form struct {
	doc.Fields
	Pos doc.Pos

	what     string
	keys     Keys
	problems *doc.Problems
}

// Read checks that a map has only these keys, and all that are required.
// What names the map in messages.
func (k Keys) Read(p *doc.Problems, n *doc.Node, what string) Form {
	before := p.Count()
	f := Form{Fields: p.Fields(n, what, k.Names()), what: what, keys: k, problems: p}
	if n != nil {
		f.Pos = n.Pos
	}
	if p.Count() > before {
		return f // a misspelt key may be the missing one
	}
	for _, key := range k {
		if key.Required && !f.Has(key.Name) {
			p.At(f.Pos, "%s has no %s; add it. %s", what, key.Name, key.Help)
		}
	}
	return f
}

// Has reports whether the key was given.
func (f Form) Has(key string) bool { return f.Fields[key] != nil }

// Node returns the key's value, or nil.
func (f Form) Node(key string) *doc.Node { return f.Fields[key] }

// Key returns the description of a key.
func (f Form) Key(name string) Key { return f.keys.Key(name) }

func get[T any](f Form, name string, read func(*doc.Problems, *doc.Node, Key) (T, bool)) T {
	key := f.Key(name)
	if n := f.Fields[name]; n != nil {
		if v, ok := read(f.problems, n, key); ok {
			return v
		}
	}
	v, _ := key.Default.(T)
	return v
}

// Number reads a number, or a whole one if the key is so described.
func (f Form) Number(key string) float64 { return get(f, key, ReadNumber) }

// NumberOr is [Form.Number] for a key whose default only the caller knows.
func (f Form) NumberOr(key string, otherwise float64) float64 {
	if f.Has(key) {
		return f.Number(key)
	}
	return otherwise
}

// Vector reads a vector.
func (f Form) Vector(key string) geom.Vec3 { return get(f, key, ReadVector) }

// Text reads text. One of some choices comes back in its proper spelling.
func (f Form) Text(key string) string { return get(f, key, ReadText) }

// Bool reads a yes or a no.
func (f Form) Bool(key string) bool {
	return get(f, key, func(p *doc.Problems, n *doc.Node, k Key) (bool, bool) { return p.Bool(n, k.Name) })
}

// AtMostOne returns which of some rival keys was given, or "".
func (f Form) AtMostOne(keys ...string) (given string) {
	for _, key := range keys {
		if f.Has(key) && given != "" {
			f.problems.At(f.Fields[key].Pos, "%s has both %s and %s; keep one", f.what, given, key)
		} else if f.Has(key) {
			given = key
		}
	}
	return given
}

// One returns which of some rival keys was given, and reports if none was.
func (f Form) One(n *doc.Node, keys ...string) string {
	given := f.AtMostOne(keys...)
	// With a key that was not understood, the user has been told enough.
	if understood := n.Absent() || n.Kind == doc.Map && len(n.Entries) == len(f.Fields); given == "" && understood {
		f.problems.At(f.Pos, "%s says too little; give one of %s", f.what, strings.Join(keys, ", "))
	}
	return given
}

// Forbid reports those of keys that were given, though they mean nothing here.
func (f Form) Forbid(where string, keys ...string) {
	for _, key := range keys {
		if f.Has(key) {
			f.problems.At(f.Fields[key].Pos, "%s means nothing %s; remove it", key, where)
		}
	}
}

// ReadNumber reads a number within the key's range.
func ReadNumber(p *doc.Problems, n *doc.Node, key Key) (float64, bool) {
	if key.Shape.Kind == Integer {
		v, ok := p.Int(n, key.Name)
		return float64(v), ok && InRange(p, n, key, float64(v))
	}
	v, ok := p.Number(n, key.Name)
	return v, ok && InRange(p, n, key, v)
}

// InRange reports whether v is within the key's range, and tells the user if not.
func InRange(p *doc.Problems, n *doc.Node, key Key, v float64) bool {
	s := key.Shape
	if !s.bounded() || v >= s.Min && v <= s.Max {
		return true
	}
	hint := "bring it into that range"
	if key.Unit != "" {
		hint = "its unit is " + key.Unit
	}
	p.At(n.Pos, "%s is %s, but must be %s; %s", key.Name, FormatNumber(v), s.Range(), hint)
	return false
}

// ReadVector reads three numbers, each within the key's range.
func ReadVector(p *doc.Problems, n *doc.Node, key Key) (geom.Vec3, bool) {
	parts, ok := p.Triple(n, key.Name)
	key.Name = "each part of " + key.Name
	var v [3]float64
	for i, part := range parts {
		if part != nil {
			var good bool
			v[i], good = ReadNumber(p, part, key)
			ok = ok && good
		}
	}
	return geom.V(v[0], v[1], v[2]), ok
}

// ReadText reads text, which must be among the key's choices if it has any.
func ReadText(p *doc.Problems, n *doc.Node, key Key) (string, bool) {
	if choices := key.Shape.Choices; choices != nil {
		i, ok := p.Choice(n, key.Name, choices)
		return choices[i], ok
	}
	return p.Text(n, key.Name)
}

// FormatNumber writes a number as a person would.
func FormatNumber(v float64) string {
	if a := math.Abs(v); a >= 1e-6 && a < 1e12 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// Range says in words what a number must be, if it is bounded.
func (s Shape) Range() string {
	switch {
	case !s.bounded():
		return ""
	case math.IsInf(s.Max, 1):
		return "at least " + FormatNumber(s.Min)
	case math.IsInf(s.Min, -1):
		return "at most " + FormatNumber(s.Max)
	case s.Min == -s.Max:
		return "within ±" + FormatNumber(s.Max)
	}
	return "from " + FormatNumber(s.Min) + " to " + FormatNumber(s.Max)
}
