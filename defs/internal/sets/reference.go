package sets

import (
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/registry"
	"github.com/footwork-go/footwork/transitions/formula"
)

// Reference writes the sections on sets, with a registry's types.
func Reference(page *spec.Page, r *registry.Registry) {
	page.Section(2, "Set", "", fileKeys)
	page.Section(3, "Settings", "Unreal's spellings, such as `MaxWalkSpeed` and `bCanCrouch`, name the same settings.", settingKeys)
	page.Section(3, "Surface", "", paramKeys(surfaceParams))
	page.Section(3, "Button", "", buttonKeys)
	page.Section(3, "Input", "", inputKeys)
	page.Section(3, "Variable", "", varKeys)
	page.Section(3, "Probe", "", probeKeys)
	page.Section(3, "Transition", "It has the keys of an action too, except `params`.", transitionKeys[:1])
	page.Section(3, "Action", "", actionKeys)
	page.Section(3, "Curve", "A list of points, each `[at, value]` or a map; or a list of values, spread evenly from 0 to 1.", curveKeys)
	page.Section(3, "Path", "A list of keys:", pathKeys)
	page.Section(0, "", "Or an animation clip:", clipKeys)
	page.Section(2, "Mode", "", modeKeys)
	describeTypes(page, r, registry.RoleMode, nil)
	page.Section(2, "Modifier", "", modifierKeys)
	describeTypes(page, r, registry.RoleModifier, nil)
	page.Section(2, "Effect", "An item of `do`, `on_enter` or `on_exit` is `NAME`, `{NAME: {parameters}}`, or `{NAME: value}` for the parameter marked short.", nil)
	page.Section(3, "Effect `"+setEffect+"`", setKey.Help, nil)
	describeTypes(page, r, registry.RoleEffect, nil)
	layer, _ := param.Describe(&mover.Layer{}) // every move's tags are checked when it is registered
	page.Section(2, "Move", "The effect `layer` starts a layered move. Its formulas are read once, as it starts, unless they are written `{live: …}`.",
		slices.Concat(moveKeys, paramKeys(layer)))
	describeTypes(page, r, registry.RoleMove, layer)
	describeFormulas(page)
}

// describeTypes leaves out the parameters that all share, unless a type changes their default.
func describeTypes(page *spec.Page, r *registry.Registry, role registry.Role, shared []param.Param) {
	for _, t := range r.Types(role) {
		params := slices.DeleteFunc(slices.Clone(t.Params), func(p param.Param) bool {
			return slices.ContainsFunc(shared, func(s param.Param) bool { return s.Name == p.Name && s.Default == p.Default })
		})
		keys := paramKeys(params)
		for i, p := range params {
			if p.Shorthand {
				keys[i].Help += " (short)"
			}
		}
		page.Section(3, strings.ToUpper(string(role[:1]))+string(role[1:])+" `"+t.Name+"`", t.Help, keys)
	}
}

var typeWords = [...]string{"its own", formula.Number: "number", formula.Bool: "true or false", formula.Vector: "vector", formula.Text: "text"}

func describeFormulas(page *spec.Page) {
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
