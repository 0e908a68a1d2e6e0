package defs

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/registry"
	"github.com/footwork-go/footwork/transitions/formula"
)

var update = flag.Bool("update", false, "write docs/reference.md again")

const referenceHead = `# Reference

Every key, type and name that a file can use. [Files](files.md) says how they fit together. Lengths are in centimetres, times in seconds and
angles in degrees; ƒ marks a value that a [formula](#formulas) may stand for.

[Set](#set) · [Settings](#settings) · [Mode](#mode) · [Modifier](#modifier) · [Effect](#effect) · [Move](#move) · [Formulas](#formulas) · [Events](#events) · [Scenario](#scenario) · [Level](#level)

<!-- Made from the source by: go test ./defs -run Reference -update -->
`

func TestReferenceIsFresh(t *testing.T) {
	var page markdown
	page.WriteString(referenceHead)
	describeFiles(&page, NewRegistry())
	const name = "../docs/reference.md"
	if *update {
		if err := os.WriteFile(name, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(text), "\r\n", "\n") != page.String() {
		t.Error("docs/reference.md is stale; run go test ./defs -run Reference -update")
	}
}

// describeFiles writes the reference from the shapes that the schema is made of.
func describeFiles(page *markdown, r *registry.Registry) {
	all := shapes(r)
	keys := func(name string) spec.Keys { return keysIn(all[name]) }
	settings := slices.Clone(keys("settings"))
	rate := &settings[slices.Index(settings.Names(), "rotation_rate")]
	rate.Shape = rate.Shape.Options[0] // the schema also allows Unreal's rotator
	page.Section(2, "Set", "", keys("set"))
	page.Section(3, "Settings", "Unreal's spellings, such as `MaxWalkSpeed` and `bCanCrouch`, name the same settings.", settings)
	page.Section(3, "Shape", "One of these, or `none`.", keys("shape"))
	page.Section(3, "Surface", "", keys("surface"))
	page.Section(3, "Button", "", keys("button"))
	page.Section(3, "Input", "", keys("input"))
	page.Section(3, "Variable", "", keys("variable"))
	page.Section(3, "Probe", "", keys("probe"))
	page.Section(3, "Transition", "It has the keys of an action too, except `params`.", keys("transition")[:1])
	page.Section(3, "Action", "", keys("action"))
	page.Section(3, "Curve", "A list of points, each `[at, value]` or a map; or a list of values, spread evenly from 0 to 1.", keys("curve"))
	page.Section(3, "Path", "A list of keys:", keys("path"))
	page.Section(0, "", "Or an animation clip:", all["path"].Options[1].Keys)
	page.Section(2, "Mode", "", keys("mode"))
	describeTypes(page, r, registry.RoleMode, nil)
	page.Section(2, "Modifier", "", keys("modifier"))
	describeTypes(page, r, registry.RoleModifier, nil)
	page.Section(2, "Effect", "An item of `do`, `on_enter` or `on_exit` is `NAME`, `{NAME: {parameters}}`, or `{NAME: value}` for the parameter marked short.", nil)
	page.Section(3, "Effect `set`", keys("effect").Key("set").Help, nil)
	describeTypes(page, r, registry.RoleEffect, nil)
	layer, _ := param.Describe(&mover.Layer{}) // every move's tags are checked when it is registered
	page.Section(2, "Move", "The effect `layer` starts a layered move. Its formulas are read once, as it starts, unless they are written `{live: …}`.",
		slices.Concat(keys("move"), sets.ParamKeys(layer)))
	describeTypes(page, r, registry.RoleMove, layer)
	describeFormulas(page)
	describeEvents(page)
	page.Section(2, "Scenario", "", scenarioKeys)
	page.Section(3, "Character", "It has a `name`, and its own `set`, `start`, `inputs`, `expect` and `avoidance`. The last has these keys:", avoidanceKeys)
	page.Section(3, "Start", "", startKeys)
	page.Section(3, "Cue", "An item of `inputs`. One at tick *n* acts in the step from row *n* to row *n* + 1.", inputKeys)
	page.Section(3, "Cues for the level", "Items of a cue's `do`. Each acts once, however many characters share the cue.", levelCueKeys)
	page.Section(3, "move_piece", "", movePieceKeys)
	page.Section(3, "push_body", "", pushBodyKeys)
	page.Section(3, "radial_impulse", "", radialImpulseKeys)
	page.Section(3, "Expectation", "", expectKeys)
	page.Section(2, "Level", "A level is a list of pieces, or a map:", keys("level"))
	page.Section(3, "Piece", "A piece has one of the first thirteen keys, which says what it is.", keys("piece"))
	page.Section(3, "Body", "", keys("body"))
	page.Section(3, "Joint", "", keys("joint"))
}

// keysIn returns the keys of the first map among the forms that a shape allows.
func keysIn(s spec.Shape) spec.Keys {
	if s.Kind == spec.List {
		return keysIn(*s.Of)
	}
	for _, option := range s.Options {
		if keys := keysIn(option); keys != nil {
			return keys
		}
	}
	return s.Keys
}

// describeTypes leaves out the parameters that all share, unless a type changes their default.
func describeTypes(page *markdown, r *registry.Registry, role registry.Role, shared []param.Param) {
	for _, t := range r.Types(role) {
		params := slices.DeleteFunc(slices.Clone(t.Params), func(p param.Param) bool {
			return slices.ContainsFunc(shared, func(s param.Param) bool { return s.Name == p.Name && s.Default == p.Default })
		})
		keys := sets.ParamKeys(params)
		for i, p := range params {
			if p.Shorthand {
				keys[i].Help += " (short)"
			}
		}
		page.Section(3, strings.ToUpper(string(role[:1]))+string(role[1:])+" `"+t.Name+"`", t.Help, keys)
	}
}

var typeWords = [...]string{"its own", formula.Number: "number", formula.Bool: "true or false", formula.Vector: "vector", formula.Text: "text"}

func describeFormulas(page *markdown) {
	page.Section(2, "Formulas", "Operators: `+ - * / % ^`, `== != < <= > >=`, `&& || !` (or `and or not`), `a ? b : c`, `x in [a, b]`, "+
		"`contains`, `startsWith`, `endsWith`, and `let x = …; …`. Vectors have `.x`, `.y` and `.z`. Text goes in single quotes. "+
		"A set's variables, named formulas and probes, and an action's parameters, are names too, and hide those below.", nil)
	names, functions := formula.Reference()
	var rows [][]string
	for _, e := range names {
		rows = append(rows, []string{"`" + e.Syntax + "`", typeWords[e.Type], e.Help})
	}
	page.Section(3, "Names", "", nil)
	page.Table([]string{"Name", "Value", "Meaning"}, rows)
	rows = nil
	for _, e := range functions {
		rows = append(rows, []string{"`" + e.Syntax + "`", e.Help})
	}
	page.Section(3, "Functions", "", nil)
	page.Table([]string{"Function", "Gives"}, rows)
}

// describeEvents takes each kind's meaning from the comment beside it.
func describeEvents(page *markdown) {
	source, _ := os.ReadFile("../mover/tick_events.go")
	var rows [][]string
	for _, kind := range formula.EventKinds() {
		rows = append(rows, []string{"`" + kind + "`", string(regexp.MustCompile(`"` + kind + `" +// ([^\r\n]*)`).FindSubmatch(source)[1])})
	}
	page.Section(2, "Events", "What happens to a character in a tick. Traces, `happened()` and games see the same kinds.", nil)
	page.Table([]string{"Kind", "Meaning, and the fields that it fills"}, rows)
}

// markdown is a Markdown page of the reference.
type markdown struct{ strings.Builder }

// Section writes a heading of some depth, a paragraph and a table of keys, leaving out
// any that is empty. The keys of a nested map follow it, with dots.
func (p *markdown) Section(depth int, title, text string, keys spec.Keys) {
	if title != "" {
		p.WriteString("\n" + strings.Repeat("#", depth) + " " + title + "\n")
	}
	if text != "" {
		p.WriteString("\n" + text + "\n")
	}
	if len(keys) > 0 {
		p.Table([]string{"Key", "Value", "Default", "Meaning"}, rows("", keys))
	}
}

func rows(prefix string, keys spec.Keys) (all [][]string) {
	for _, k := range keys {
		value := describe(k.Shape)
		if span := k.Shape.Range(); span != "" {
			value += ", " + span
		}
		if k.Unit != "" {
			value += " (" + k.Unit + ")"
		}
		all = append(all, []string{"`" + prefix + k.Name + "`", value, describeDefault(k), k.Help})
		if inner := k.Shape; inner.Name == "" {
			if inner.Kind == spec.Either && inner.Options[0].Kind == spec.Object && reflect.DeepEqual(inner, spec.OneOrList(inner.Options[0])) {
				inner = inner.Options[0]
			}
			if inner.Kind == spec.List {
				inner = *inner.Of
			}
			if inner.Name == "" {
				all = append(all, rows(prefix+k.Name+".", inner.Keys)...)
			}
		}
	}
	return all
}

// Table writes a table.
func (p *markdown) Table(heads []string, rows [][]string) {
	p.WriteString("\n| " + strings.Join(heads, " | ") + " |\n" + strings.Repeat("|---", len(heads)) + "|\n")
	for _, row := range rows {
		for _, cell := range row {
			p.WriteString("| " + strings.NewReplacer("|", `\|`, "\n", " ").Replace(cell) + " ")
		}
		p.WriteString("|\n")
	}
}

func describeDefault(k spec.Key) string {
	switch v := k.Default.(type) {
	case float64:
		return spec.FormatNumber(v)
	case geom.Vec3:
		return "[" + spec.FormatNumber(v.X) + ", " + spec.FormatNumber(v.Y) + ", " + spec.FormatNumber(v.Z) + "]"
	case nil:
		if k.Required {
			return "required"
		}
		return ""
	}
	return fmt.Sprint(k.Default)
}

func describe(s spec.Shape) string {
	switch {
	case s.Kind == spec.Ref:
		return "[" + s.Name + "](#" + strings.Replace(s.Name, "amounts", "settings", 1) + ")"
	case s.Name != "":
		return s.Name
	case s.Choices != nil:
		return "`" + strings.Join(s.Choices, "`, `") + "`"
	case s.Kind == spec.List:
		return "list: " + describe(*s.Of)
	case s.Kind == spec.Named:
		return "by name: " + describe(*s.Of)
	case s.Kind == spec.Either && reflect.DeepEqual(s, spec.OneOrList(s.Options[0])):
		return "one or a list: " + describe(s.Options[0])
	case s.Kind == spec.Either:
		return strings.Join(spelling.Names(s.Options, describe), " or ")
	}
	word := [...]string{spec.Any: "anything", spec.Number: "number", spec.Integer: "whole number", spec.Bool: "true or false", spec.Text: "text", spec.Vector: "vector", spec.Object: "map"}[s.Kind]
	if s.Formula {
		word += " ƒ"
	}
	return word
}
