package sets

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/registry"
	"github.com/footwork-go/footwork/transitions/formula"
)

// ParamKeys describes a Go type's parameters as the keys of a map.
func ParamKeys(params []param.Param) spec.Keys {
	keys := make(spec.Keys, len(params))
	for i, p := range params {
		keys[i] = spec.Key{Name: p.Name, Shape: shapeOf(p), Unit: p.Unit, Help: p.Help, Default: defaultOf(p), Required: p.Required && p.Default == ""}
	}
	return keys
}

var plainKinds = map[param.Kind]spec.Kind{
	param.KindNumber: spec.Number, param.KindInteger: spec.Integer, param.KindBool: spec.Bool, param.KindVector: spec.Vector, param.KindText: spec.Text,
}

func shapeOf(p param.Param) spec.Shape {
	s := spec.Shape{Kind: plainKinds[p.Kind], Formula: p.Formula}
	if !math.IsInf(p.Min, 0) || !math.IsInf(p.Max, 0) {
		s.Min, s.Max = p.Min, p.Max
	}
	switch {
	case p.Kind == param.KindText && len(p.Choices) > 0:
		s.Choices = p.Choices
	case p.Kind == param.KindMode:
		return modeName
	case p.Kind == param.KindExtra:
		return spec.Shape{Kind: spec.Object, Open: true}
	case p.Kind == param.KindList:
		return spec.OneOrList(ParamKeys(p.Items).Shape())
	case s.Kind == spec.Any:
		return spec.Shared(string(p.Kind))
	}
	return s
}

// defaultOf returns a parameter's default as a float64, bool, geom.Vec3 or string, or nil.
func defaultOf(p param.Param) any {
	value, err := p.ParseDefault()
	number, _ := value.(float64)
	vector, _ := value.(geom.Vec3)
	if p.Default == "" || err != nil || !geom.Finite(number) || !vector.Finite() {
		return nil
	}
	if i, ok := value.(int); ok {
		return float64(i)
	}
	return value
}

// typeOf finds the registered type that a word names.
func (c *Compiler) typeOf(role registry.Role, n *doc.Node) (registry.Type, bool) {
	types := c.Registry.Types(role)
	word, ok := c.problems.Text(n, "type")
	if i := spelling.Match(word, typeNames(types)); ok && i >= 0 {
		return types[i], true
	}
	if ok && spelling.Fold(word) == "plugin" {
		c.problems.At(n.Pos, "no plugins have been loaded; name their folder with --plugin-dir, or add them to the registry in Go")
	} else if ok {
		c.problems.Unknown(n.Pos, "type of "+string(role), word, typeNames(types))
	}
	return registry.Type{}, false
}

func typeNames(types []registry.Type) []string {
	return spelling.Names(types, func(t registry.Type) string { return t.Name })
}

// instance makes a value of a type from a map, which may also have some common keys.
// The value is nil if anything was wrong.
func (c *Compiler) instance(t registry.Type, common spec.Keys, n *doc.Node, what string) (any, spec.Form) {
	before := c.problems.Count()
	f := slices.Concat(common, ParamKeys(t.Params)).Read(c.problems, n, what)
	target := t.New()
	if _, builtin := c.Builtin.Find(t.Role, t.Name); !builtin {
		c.customTypes = true
	}
	if c.fill(target, t.Params, f); c.problems.Count() > before {
		return nil, f
	}
	return target, f
}

// fill sets the parameters of target. Extra ones come last, as they depend on the rest.
func (c *Compiler) fill(target any, params []param.Param, f spec.Form) {
	before, keys := c.problems.Count(), ParamKeys(params)
	for i, p := range params {
		if n := f.Node(p.Name); n != nil && p.Kind == param.KindList {
			c.fillList(reflect.ValueOf(p.Field(target)).Elem(), p, n)
		} else if n != nil && p.Kind != param.KindExtra {
			c.assign(p.Field(target), p.Kind, keys[i], n)
		}
		if mode, ok := p.Field(target).(*mover.ModeName); ok {
			c.addTarget(*mode)
		}
	}
	for _, p := range params {
		if p.Kind == param.KindExtra && c.problems.Count() == before {
			*p.Field(target).(*param.Extra) = c.extra(target, p.Name, f)
		}
	}
}

// maxItems is the most entries of a parameter that is a list.
const maxItems = 64

func (c *Compiler) fillList(list reflect.Value, p param.Param, n *doc.Node) {
	if len(n.AsList()) > maxItems {
		c.problems.At(n.Pos, "%s has more than %d entries; use fewer", p.Name, maxItems)
		return
	}
	for _, entry := range n.AsList() {
		item := reflect.New(list.Type().Elem())
		_ = param.FillDefaults(item.Interface(), p.Items, true) // the Builder reports a default that is wrong
		c.fill(item.Interface(), p.Items, ParamKeys(p.Items).Read(c.problems, entry, "an entry of "+p.Name))
		list.Set(reflect.Append(list, item.Elem()))
	}
}

func (c *Compiler) assign(into any, kind param.Kind, key spec.Key, n *doc.Node) {
	switch into := into.(type) {
	case *mover.Value[float64]:
		*into = value[float64](c, n, key)
	case *mover.Value[bool]:
		*into = value[bool](c, n, key)
	case *mover.Value[geom.Vec3]:
		*into = value[geom.Vec3](c, n, key)
	case *mover.Value[string]:
		*into = c.textValue(n, kind, key)
	case *float64:
		readConstant(c, into, n, key, formula.Number)
	case *bool:
		readConstant(c, into, n, key, formula.Bool)
	case *geom.Vec3:
		readConstant(c, into, n, key, formula.Vector)
	case *int:
		x, _ := spec.ReadNumber(c.problems, n, key)
		*into = int(geom.Clamp(x, math.MinInt32, math.MaxInt32))
	case *anim.Curve:
		*into = c.curve(n, key.Name)
	case *anim.Path:
		*into = c.path(n, key.Name)
	case *mover.Move:
		*into = c.move(n)
	default:
		reflect.ValueOf(into).Elem().SetString(c.word(n, kind, key))
	}
}

// readConstant reads a parameter that cannot change, though a formula may work it out.
func readConstant[T mover.Datum](c *Compiler, into *T, n *doc.Node, key spec.Key, want formula.Type) {
	if e := c.constant(n, key.Name, want); e.Type != 0 && c.inRange(n, key, e) {
		*into = e.Value(nil).(T)
	}
}

func (c *Compiler) word(n *doc.Node, kind param.Kind, key spec.Key) string {
	switch {
	case n.Kind == doc.Scalar && n.Text == "":
		return ""
	case kind == param.KindMode:
		return string(c.Mode(n))
	}
	word, _ := spec.ReadText(c.problems, n, key)
	c.noteWord(word, n)
	return word
}

// textValue takes text as it stands, unless it is live or holds quotes of its own.
func (c *Compiler) textValue(n *doc.Node, kind param.Kind, key spec.Key) mover.Value[string] {
	if _, live := unwrapLive(n); live || strings.Contains(n.Text, "'") {
		return value[string](c, n, key)
	}
	return mover.Const(c.word(n, kind, key))
}

// Mode reads the name of one of the set's modes. It is empty if that is wrong.
func (c *Compiler) Mode(n *doc.Node) mover.ModeName {
	if c.usesRemovedMode(n.Text, n.Pos) {
		return ""
	}
	if i, ok := c.problems.Choice(n, "mode", c.ModeNames); ok {
		return mover.ModeName(c.ModeNames[i])
	}
	return ""
}

// extra reads the parameters that a type learns of as the program runs.
func (c *Compiler) extra(target any, name string, outer spec.Form) param.Extra {
	if _, anyNames := target.(*effects.Affect); anyNames {
		return c.arguments(outer.Node(name), name)
	}
	describer, ok := target.(param.ExtraDescriber)
	if !ok {
		outer.Forbid("to this type, which does not describe it", name)
		return nil
	}
	params, err := describer.DescribeExtra()
	if err != nil {
		c.problems.At(c.wordPos(c.owner.key, quotedWord(err), outer.Pos), "%v", err)
		return nil
	}
	n := outer.Node(name)
	if n == nil {
		n = &doc.Node{Pos: outer.Pos}
	}
	keys, extra := ParamKeys(params), param.Extra{}
	f := keys.Read(c.problems, n, name)
	for i, p := range params {
		if n := f.Node(p.Name); n != nil {
			extra[p.Name] = c.extraValue(p.Kind, keys[i], n)
		} else if p.Kind == param.KindMode {
			c.addTarget(mover.ModeName(p.Default))
		}
	}
	return extra
}

// arguments reads the params of another set's action, whose types only their values tell.
func (c *Compiler) arguments(n *doc.Node, what string) param.Extra {
	args := param.Extra{}
	for _, e := range c.entries(n, what, mover.MaxAffectArgs) {
		switch v := c.expr(e.Value, e.Key, 0); v.Type {
		case formula.Number:
			args[e.Key] = formula.ValueOf[float64](v)
		case formula.Bool:
			args[e.Key] = formula.ValueOf[bool](v)
		case formula.Vector:
			args[e.Key] = formula.ValueOf[geom.Vec3](v)
		case formula.Text:
			c.problems.WrongType(e.Value, e.Key, "a number, a vector, or true or false", "let numbers stand for the words")
		}
	}
	return args
}

func (c *Compiler) extraValue(kind param.Kind, key spec.Key, n *doc.Node) any {
	switch kind {
	case param.KindNumber, param.KindInteger:
		return value[float64](c, n, key)
	case param.KindBool:
		return value[bool](c, n, key)
	case param.KindVector:
		return value[geom.Vec3](c, n, key)
	case param.KindMode:
		mode := c.word(n, kind, key)
		c.addTarget(mover.ModeName(mode))
		return mover.Const(mode)
	}
	return c.textValue(n, kind, key)
}
