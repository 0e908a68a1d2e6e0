package sets

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/transitions/formula"
)

var (
	identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)
	keywords   = []string{"true", "false", "nil", "and", "or", "not", "in", "let", "if", "else", "matches", "contains", "startsWith", "endsWith"}
)

// symbol is a variable, a named formula or a probe.
type symbol struct {
	doc.Entry
	section string
	expr    Expr
	assign  func(Expr) mover.Effect // of a variable
	// A named formula is compiled when it is first used.
	begun, done bool
	read        bool // by some formula
}

// checkIdentifier reports whether formulas could write a name.
func (c *Compiler) checkIdentifier(e doc.Entry) bool {
	ok := identifier.MatchString(e.Key) && !slices.Contains(keywords, e.Key) && !strings.EqualFold(e.Key, "null")
	if !ok {
		c.problems.At(e.Pos, "a formula could not use the name %s; make it of letters, digits and _, start with a letter, and avoid words such as in and not", spelling.Quote(e.Key))
	}
	return ok
}

func (c *Compiler) readButtons() {
	c.Buttons = c.b.Names(mover.NameButton)
	for _, e := range c.section("buttons", maxButtons) {
		f := buttonKeys.Read(c.problems, e.Value, "the button "+spelling.Quote(e.Key))
		i := spelling.Match(e.Key, c.Buttons)
		if i < 0 {
			if i = len(c.Buttons); i == maxButtons {
				c.problems.At(e.Pos, "a set may have at most %d buttons, the usual four among them; use fewer", maxButtons)
				return
			}
			c.checkInputName(e)
			c.Buttons = append(c.Buttons, e.Key)
		}
		c.b.Button(mover.ButtonSpec{Name: c.Buttons[i], Buffer: f.Number("buffer"), Toggle: f.Bool("toggle")})
	}
}

func (c *Compiler) checkInputName(e doc.Entry) {
	if c.checkIdentifier(e) && spelling.Match(e.Key, c.formulas.InputNames()) >= 0 {
		c.problems.At(e.Pos, "input.%s already means something; choose another name", e.Key)
	}
}

func (c *Compiler) readInputs() {
	slot := 0
	for _, e := range c.section("inputs", MaxInputs) {
		c.checkInputName(e)
		f := inputKeys.Read(c.problems, e.Value, "the input "+spelling.Quote(e.Key))
		input, width := mover.InputSpec{Name: e.Key, Kind: param.KindNumber, Slot: slot, Min: f.Number("min"), Max: f.Number("max")}, 1
		if f.Text("type") == "vector" {
			f.Forbid("for a vector", "min")
			input.Kind, input.Min, width = param.KindVector, 0, 3
		}
		if input.Min >= input.Max {
			c.problems.At(e.Pos, "the input's max must be greater than %g; raise it", input.Min)
		}
		if slot += width; slot > MaxInputs {
			c.problems.At(e.Pos, "a set's own inputs hold at most %d numbers, a vector being three; use fewer, or buttons", MaxInputs)
			return
		}
		if width == 1 {
			mover.NewInput[float64](c.b, e.Key, input.Min, input.Max)
		} else {
			mover.NewInput[geom.Vec3](c.b, e.Key, input.Min, input.Max)
		}
		c.Inputs = append(c.Inputs, input)
	}
}

// readNames reads vars, define and probes. All are named before any formula is
// compiled, so their order does not matter.
func (c *Compiler) readNames() {
	vars, defines, probes := c.declareNames("vars", maxNames), c.declareNames("define", maxNames), c.declareNames("probes", maxModes)
	for _, sym := range probes {
		sym.expr = formula.OfProbe(sym.Key, c.b.FindProbe(sym.Key))
	}
	var rates []func()
	for _, sym := range vars {
		rates = append(rates, c.readVar(sym))
		sym.done = true
	}
	for _, readRate := range rates {
		readRate()
	}
	for _, sym := range defines {
		c.addDefine(sym.Key, c.compileDefine(sym))
	}
	for _, sym := range probes {
		c.readProbe(sym.Entry)
	}
}

func (c *Compiler) declareNames(section string, limit int) (names []*symbol) {
	for _, e := range c.section(section, limit) {
		if first := c.symbols[spelling.Fold(e.Key)]; first != nil {
			c.problems.At(e.Pos, "%s is already a name under %s, at %s; choose another", spelling.Quote(e.Key), first.section, first.Pos)
		} else if c.checkIdentifier(e) {
			sym := &symbol{Entry: e, section: section}
			c.symbols[spelling.Fold(e.Key)], c.symbolNames, names = sym, append(c.symbolNames, e.Key), append(names, sym)
		}
	}
	return names
}

// readVar declares a variable, and returns what reads its rate.
func (c *Compiler) readVar(sym *symbol) (readRate func()) {
	f := varKeys.Read(c.problems, sym.Value, "the variable "+spelling.Quote(sym.Key))
	low, high := f.NumberOr("min", math.Inf(-1)), f.NumberOr("max", math.Inf(1))
	start := formula.Of(mover.Const(geom.Clamp(0, low, high)))
	if f.Has("start") {
		start = c.constant(f.Node("start"), "start", 0)
	}
	if low >= high {
		c.problems.At(sym.Pos, "the variable's max must be greater than its min; raise it, or put a constant under define")
	} else if start.Type == formula.Number && (start.Number(nil) < low || start.Number(nil) > high) {
		c.problems.At(f.Node("start").Pos, "start is %g, outside the variable's min and max; bring it between them", start.Number(nil))
	}
	switch start.Type {
	case formula.Number:
		return rate(c, declareVar(c, sym, start.Number(nil), low, high), f.Node("per_second"))
	case formula.Vector:
		return rate(c, declareVar(c, sym, start.Vector(nil), low, high), f.Node("per_second"))
	case formula.Bool:
		f.Forbid("for true or false", "min", "max", "per_second")
		declareVar(c, sym, start.Bool(nil), 0, 0)
	}
	return func() {}
}

func declareVar[T mover.Datum](c *Compiler, sym *symbol, start T, low, high float64) mover.Var[T] {
	v := mover.NewVar(c.b, mover.VarSpec[T]{Name: sym.Key, Start: start, Min: low, Max: high})
	sym.expr = formula.Of(mover.Func(v.Get))
	sym.assign = func(e Expr) mover.Effect { return effects.SetVar(v, formula.ValueOf[T](e)) }
	return v
}

func rate[T float64 | geom.Vec3](c *Compiler, v mover.Var[T], n *doc.Node) func() {
	return func() {
		if perSecond := value[T](c, n, varKeys.Key("per_second")); perSecond.IsSet() {
			mover.SetRate(c.b, v, perSecond)
		}
	}
}

// compileDefine returns a named formula, compiling it if need be.
func (c *Compiler) compileDefine(sym *symbol) Expr {
	if !sym.begun {
		outer := c.owner
		sym.begun, c.owner = true, owner{defining: sym}
		sym.expr = c.expr(sym.Value, sym.Key, 0)
		sym.done, c.owner = true, outer
	}
	return sym.expr
}

func (c *Compiler) addDefine(name string, e Expr) {
	switch e.Type {
	case formula.Number:
		mover.Define(c.b, name, formula.ValueOf[float64](e))
	case formula.Bool:
		mover.Define(c.b, name, formula.ValueOf[bool](e))
	case formula.Vector:
		mover.Define(c.b, name, formula.ValueOf[geom.Vec3](e))
	case formula.Text:
		mover.Define(c.b, name, formula.ValueOf[string](e))
	}
}

// noteTag notes a tag that the set looks for.
func (c *Compiler) noteTag(name string) string {
	c.set.Tags[name] = true
	return name
}

func (c *Compiler) readProbe(e doc.Entry) {
	f := probeKeys.Read(c.problems, e.Value, "the probe "+spelling.Quote(e.Key))
	if f.One(e.Value, "toward", "nearest") == "nearest" {
		f.Forbid("beside nearest", "shape", "tag", "characters", "layers", "obstacle")
	} else if f.Forbid("without nearest", "along"); !f.Bool("characters") {
		f.Forbid("without characters: true", "layers")
	}
	c.b.Probe(mover.ProbeSpec{
		Obstacle: c.readObstacle(f, e.Value.Get("obstacle")),
		Name:     e.Key, Toward: field[geom.Vec3](c, f, "toward"), Reach: field[float64](c, f, "reach"), Start: field[geom.Vec3](c, f, "start"),
		Ray: f.Text("shape") == "ray", Tag: c.noteTag(f.Text("tag")), Nearest: c.noteTag(f.Text("nearest")),
		Along: field[float64](c, f, "along"), Characters: f.Bool("characters"), Layers: uint32(f.NumberOr("layers", 0)),
	})
}

// readObstacle reads the key obstacle of a probe. With nothing after it, it has the defaults.
func (c *Compiler) readObstacle(probe spec.Form, n *doc.Node) mover.ObstacleSpec {
	if n == nil || n.Kind == doc.Null {
		return mover.ObstacleSpec{}
	}
	probe.Forbid("beside obstacle", "shape", "start", "characters")
	f := obstacleKeys.Read(c.problems, n, "obstacle")
	size := func(key string) mover.Value[float64] {
		if f.Has(key) {
			return field[float64](c, f, key)
		}
		return mover.Const(f.Number(key))
	}
	o := mover.ObstacleSpec{MinHeight: size("min_height"), MaxHeight: size("max_height"), MaxDepth: size("max_depth"), MaxDrop: size("max_drop")}
	low, lowFixed := o.MinHeight.Constant()
	if high, highFixed := o.MaxHeight.Constant(); lowFixed && highFixed && o.MaxHeight.IsSet() && low > high {
		c.problems.At(n.Pos, "min_height is %g cm and max_height %g, so nothing can be found; lengths are in centimetres", low, high)
	}
	return o
}
