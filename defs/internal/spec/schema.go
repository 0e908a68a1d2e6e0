package spec

import (
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/footwork-go/footwork/mover/geom"
)

type object = map[string]any

// Schema returns a JSON Schema (draft 7, which editors know best) for root.
// Shared holds the shapes that [Shared] refers to.
func Schema(root Shape, shared map[string]Shape) []byte {
	w := schemaWriter{shared: shared, used: object{}}
	schema := w.shape(root)
	schema["$schema"], schema["title"], schema["definitions"] = "http://json-schema.org/draft-07/schema#", "Footwork", w.used
	data, _ := json.MarshalIndent(schema, "", "  ") // it holds only maps, lists, text and finite numbers
	return append(data, '\n')
}

type schemaWriter struct {
	shared map[string]Shape
	used   object
}

func (w schemaWriter) shape(s Shape) object {
	switch s.Kind {
	case Number, Integer, Bool:
		return scalar(s)
	case Text:
		return text(s)
	case Vector:
		return w.vector(s)
	case Object:
		return w.object(s)
	case Named:
		return object{"type": "object", "additionalProperties": orNull(w.shape(*s.Of))}
	case List:
		return object{"type": "array", "items": w.shape(*s.Of)}
	case Either:
		options := make([]any, len(s.Options))
		for i, o := range s.Options {
			options[i] = w.shape(o)
		}
		return object{"anyOf": options}
	case Ref:
		if _, done := w.used[s.Name]; !done {
			w.used[s.Name] = nil // a shape may refer to itself
			w.used[s.Name] = w.shape(w.shared[s.Name])
		}
		return object{"allOf": []any{object{"$ref": "#/definitions/" + s.Name}}}
	}
	return object{}
}

// orNull lets an entry be removed.
func orNull(o object) object {
	if kind, ok := o["type"].(string); ok && o["enum"] == nil {
		o["type"] = []string{kind}
	}
	if kinds, ok := o["type"].([]string); ok {
		o["type"] = append(kinds, "null")
		return o
	}
	return object{"anyOf": []any{o, object{"type": "null"}}}
}

func scalar(s Shape) object {
	kinds := []string{map[Kind]string{Number: "number", Integer: "integer", Bool: "boolean"}[s.Kind]}
	o := object{}
	if s.Only != 0 {
		o["enum"] = []float64{s.Only}
	} else if !s.Formula { // what an editor's YAML takes for text
		kinds, o["pattern"] = append(kinds, "string"), numberText
		if s.Kind == Bool {
			o["pattern"] = anySpelling("true", "false", "yes", "no", "on", "off")
		}
	}
	if s.Formula {
		kinds = append(kinds, "string", "object")
		o["properties"], o["required"], o["additionalProperties"] = live(), []string{"live"}, false
	}
	o["type"] = kinds
	if s.bounded() && !math.IsInf(s.Min, 0) {
		o["minimum"] = s.Min
	}
	if s.bounded() && !math.IsInf(s.Max, 0) {
		o["maximum"] = s.Max
	}
	return o
}

func live() object {
	return object{"live": object{"description": "A formula that is read again at every sub-step."}}
}

func text(s Shape) object {
	switch {
	case s.Choices != nil:
		return object{"anyOf": []any{object{"enum": s.Choices}, object{"type": "string", "pattern": anySpelling(s.Choices...)}}}
	case s.Examples != nil:
		return object{"type": "string", "examples": s.Examples}
	}
	return object{"type": "string"}
}

func (w schemaWriter) vector(s Shape) object {
	part := w.shape(Shape{Kind: Number, Formula: s.Formula, Min: s.Min, Max: s.Max})
	kinds, keys := []string{"array", "object"}, object{}
	if s.Formula {
		kinds, keys = append(kinds, "string"), live()
	}
	keys["x"], keys["y"], keys["z"] = part, part, part
	return object{"type": kinds, "items": part, "minItems": 3, "maxItems": 3, "properties": keys, "patternProperties": object{"^[XYZ]$": part}, "additionalProperties": false}
}

func (w schemaWriter) object(s Shape) object {
	keys, patterns := object{}, object{}
	for _, k := range s.Keys {
		keys[k.Name] = w.key(k)
		if s.Unreal {
			patterns["^b?"+pascal(k.Name)+"$"] = keys[k.Name]
		}
	}
	names := append(s.Keys.Names(), s.Others...)
	for _, v := range s.Variants { // a map with no type has inherited one
		names = append(names, v.Shape.Keys.Names()...)
	}
	if len(names) > 0 {
		patterns[anySpelling(names...)] = true
	}
	o := object{"type": "object", "properties": keys, "patternProperties": patterns, "additionalProperties": s.Open}
	var rules []any
	for _, k := range s.Keys {
		if s.Strict && k.Required {
			spelledOtherwise := object{"not": object{"propertyNames": object{"not": object{"pattern": anySpelling(k.Name)}}}}
			rules = append(rules, object{"anyOf": []any{object{"required": []string{k.Name}}, spelledOtherwise}})
		}
	}
	for _, c := range s.Cases {
		rules = append(rules, object{"if": having(c.When), "then": object{"properties": object{c.Then.Name: w.key(c.Then)}}})
	}
	if rules = append(rules, w.variants(s, keys)...); len(rules) > 0 {
		o["allOf"] = rules
	}
	return o
}

// numberText matches the numbers that load, though YAML does not know them, such as 600.f.
const numberText = `^[-+]?(\d*\.\d*[fF]|\d+(_\d+)+\.?\d*)$`

// anySpelling returns a pattern for the ways to write these names. Editors' patterns have no flag for letter case.
func anySpelling(names ...string) string {
	var forms []string
	for _, name := range names {
		var form strings.Builder
		for _, r := range unrealWord.ReplaceAllString(unrealBool.ReplaceAllString(name, "$1"), "${1}_$2") {
			switch {
			case r == '_':
				form.WriteString("[-_ ]?")
			case unicode.IsLetter(r):
				form.WriteString("[" + string(unicode.ToLower(r)) + string(unicode.ToUpper(r)) + "]")
			default:
				form.WriteString(regexp.QuoteMeta(string(r)))
			}
		}
		forms = append(forms, form.String())
	}
	slices.Sort(forms)
	return "^b?(" + strings.Join(slices.Compact(forms), "|") + ")$"
}

var unrealBool, unrealWord = regexp.MustCompile(`^b([A-Z])`), regexp.MustCompile(`([a-z])([A-Z])`)

// having matches a map whose keys have these values.
func having(values map[string]string) object {
	keys := object{}
	for key, value := range values {
		keys[key] = object{"type": "string", "pattern": anySpelling(value)}
	}
	return object{"type": "object", "required": append([]string{}, slices.Sorted(maps.Keys(values))...), "properties": keys}
}

// variants returns the rules for each type, and describes the key that names it.
func (w schemaWriter) variants(s Shape, keys object) (cases []any) {
	var names []any
	for _, v := range s.Variants {
		names = append(names, object{"const": v.Name, "description": v.Help})
		v.Shape.Others = slices.Concat(v.Shape.Others, s.Keys.Names())
		cases = append(cases, object{"if": having(map[string]string{"type": v.Name}), "then": w.object(v.Shape)})
	}
	if s.Variants != nil {
		keys["type"] = object{"description": s.Keys.Key("type").Help, "anyOf": append(names, object{"type": []string{"string", "null"}, "pattern": anySpelling(s.Variants.Names()...)})}
	}
	return cases
}

func (w schemaWriter) key(k Key) object {
	o := orNull(w.shape(k.Shape))
	o["description"] = k.Help
	if k.Unit != "" {
		o["description"] = k.Help + " (" + k.Unit + ")"
	}
	if v, ok := k.Default.(geom.Vec3); ok {
		o["default"] = []float64{v.X, v.Y, v.Z}
	} else if k.Default != nil {
		o["default"] = k.Default
	}
	return o
}

// pascal turns jump_z_velocity into JumpZVelocity.
func pascal(name string) string {
	var b strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' }) {
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return b.String()
}
