package sets

import (
	"cmp"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/modifiers"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/registry"
	"github.com/footwork-go/footwork/transitions/formula"
)

func (c *Compiler) readMode(e doc.Entry) {
	n := e.Value
	t, ok := c.modeType(e, n)
	if !ok {
		return
	}
	name := mover.ModeName(e.Key)
	mode, f := c.instance(t, modeKeys, withoutStraySettings(n, slices.Concat(modeKeys, ParamKeys(t.Params)), c.problems), "the mode "+spelling.Quote(e.Key))
	if scripted, ok := mode.(*modes.Scripted); ok && scripted.MovesBy != "ground" && scripted.OnLand != scripted.OnFall {
		c.owner.targets = slices.DeleteFunc(c.owner.targets, func(to mover.ModeName) bool { return to == scripted.OnFall })
		if scripted.OnLand == "" {
			c.neverLands = append(c.neverLands, name)
		}
		if scripted.MovesBy == "noclip" && !source.IsBuiltin(e.File) {
			c.noclip = append(c.noclip, name)
		}
	}
	c.set.Modes = append(c.set.Modes, Mode{name, t.Name, e.Pos, slices.Clone(c.owner.targets)})
	def := mover.ModeSpec{Name: name, Source: e.String(), Settings: c.replacements(f.Node("settings")), OnEnter: c.effects(f.Node("on_enter").AsList())}
	c.addEdge([]mover.ModeName{name})
	def.OnExit = c.effects(f.Node("on_exit").AsList())
	c.lintExitModes(f.Node("on_exit"))
	c.lintEnterCycle(def, e.Pos)
	if def.Mode, ok = mode.(mover.Mode); ok {
		c.b.Mode(def)
		c.readMovesWith(name, mode, f.Node("moves_with"), f.Text("moves_with"))
	}
}

func (c *Compiler) modeType(e doc.Entry, n *doc.Node) (registry.Type, bool) {
	if word := n.Get("type"); word != nil {
		return c.typeOf(registry.RoleMode, word)
	}
	types := c.Registry.Types(registry.RoleMode)
	if i := spelling.Match(e.Key, typeNames(types)); i >= 0 {
		return types[i], true
	}
	if near := spelling.Nearest(e.Key, slices.DeleteFunc(slices.Clone(c.ModeNames), func(name string) bool { return name == e.Key })); near != "" {
		c.problems.At(e.Pos, "the mode %s has no type; give it one, or did you mean %s?", spelling.Quote(e.Key), spelling.Quote(near))
		return registry.Type{}, false
	}
	for _, key := range n.Entries {
		if spelling.Nearest(key.Key, []string{"type"}) != "" {
			c.problems.At(key.Pos, "unknown key %s in the mode %s; did you mean \"type\"?", spelling.Quote(key.Key), spelling.Quote(e.Key))
			return registry.Type{}, false
		}
	}
	c.problems.At(e.Pos, "the mode %s has no type; add one of %s", spelling.Quote(e.Key), strings.Join(typeNames(types), ", "))
	return registry.Type{}, false
}

// removedAt returns where a mode was taken out with null, if it was not put back.
func (c *Compiler) removedAt(mode string) (doc.Pos, bool) {
	pos, removed := c.removedModes[spelling.Fold(mode)]
	return pos, removed && spelling.Match(mode, c.ModeNames) < 0
}

// usesRemovedMode reports the error at the null, since the use is often in a file that is not the user's.
func (c *Compiler) usesRemovedMode(mode string, use doc.Pos) bool {
	pos, removed := c.removedAt(mode)
	if removed {
		c.problems.At(pos, "the mode %s is removed here, but %s still names it, at %s; remove or change that too", spelling.Quote(mode), cmp.Or(c.owner.key, "the set"), use)
	}
	return removed
}

func (c *Compiler) readStartMode() {
	if n := c.file.Node("start_mode"); n != nil {
		c.b.StartMode = c.Mode(n)
	}
}

func (c *Compiler) readModifier(e doc.Entry) {
	modifier, f := c.modifierType(e)
	var condition Expr
	if f.Has("while") {
		condition = c.expr(f.Node("while"), "while", formula.Bool)
	}
	c.b.Modifier(mover.ModifierSpec{
		Name: e.Key, Modifier: modifier, IgnoresEvents: !condition.Events,
		While: formula.ValueOf[bool](condition), Duration: field[float64](c, f, "duration"),
		Stacks: int(f.Number("stacks")), Priority: int(f.Number("priority")), Shape: c.readBody(f.Node("shape")),
		Changes: slices.Concat(
			c.replacements(f.Node("settings")),
			c.amounts(f.Node("add"), "add", modifiers.Add),
			c.amounts(f.Node("multiply"), "multiply", modifiers.Multiply)),
	})
}

// modifierType reads a modifier's keys, and its Go type if it has one.
func (c *Compiler) modifierType(e doc.Entry) (mover.Modifier, spec.Form) {
	what, word := "the modifier "+spelling.Quote(e.Key), e.Value.Get("type")
	if word == nil {
		return nil, modifierKeys.Read(c.problems, withoutStraySettings(e.Value, modifierKeys, c.problems), what)
	}
	t, ok := c.typeOf(registry.RoleModifier, word)
	if !ok {
		return nil, modifierKeys.Read(c.problems, nil, what)
	}
	value, f := c.instance(t, modifierKeys, e.Value, what)
	modifier, _ := value.(mover.Modifier)
	return modifier, f
}
