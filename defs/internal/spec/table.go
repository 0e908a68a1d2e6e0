package spec

import (
	"fmt"
	"strings"

	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
)

// Page is a Markdown page of the reference.
type Page struct{ strings.Builder }

// Section writes a heading of some depth, a paragraph and a table of keys, leaving out
// any that is empty. The keys of a nested map follow it, with dots.
func (p *Page) Section(depth int, title, text string, keys Keys) {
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

func rows(prefix string, keys Keys) (all [][]string) {
	for _, k := range keys {
		value := k.Shape.describe()
		if span := k.Shape.describeRange(); span != "" {
			value += ", " + span
		}
		if k.Unit != "" {
			value += " (" + k.Unit + ")"
		}
		all = append(all, []string{"`" + prefix + k.Name + "`", value, k.describeDefault(), k.Help})
		if inner := k.Shape; inner.Name == "" {
			if inner.Kind == List {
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
func (p *Page) Table(heads []string, rows [][]string) {
	p.WriteString("\n| " + strings.Join(heads, " | ") + " |\n" + strings.Repeat("|---", len(heads)) + "|\n")
	for _, row := range rows {
		for _, cell := range row {
			p.WriteString("| " + strings.NewReplacer("|", `\|`, "\n", " ").Replace(cell) + " ")
		}
		p.WriteString("|\n")
	}
}

func (k Key) describeDefault() string {
	switch v := k.Default.(type) {
	case float64:
		return FormatNumber(v)
	case geom.Vec3:
		return "[" + FormatNumber(v.X) + ", " + FormatNumber(v.Y) + ", " + FormatNumber(v.Z) + "]"
	case nil:
		if k.Required {
			return "required"
		}
		return ""
	}
	return fmt.Sprint(k.Default)
}

func (s Shape) describe() string {
	switch {
	case s.Kind == Ref:
		return "[" + s.Name + "](#" + strings.Replace(s.Name, "amounts", "settings", 1) + ")"
	case s.Name != "":
		return s.Name
	case s.Choices != nil:
		return "`" + strings.Join(s.Choices, "`, `") + "`"
	case s.Kind == List:
		return "list: " + s.Of.describe()
	case s.Kind == Named:
		return "by name: " + s.Of.describe()
	case s.Kind == Either:
		return strings.Join(spelling.Names(s.Options, Shape.describe), " or ")
	}
	word := [...]string{Any: "anything", Number: "number", Integer: "whole number", Bool: "true or false", Text: "text", Vector: "vector", Object: "map"}[s.Kind]
	if s.Formula {
		word += " ƒ"
	}
	return word
}
