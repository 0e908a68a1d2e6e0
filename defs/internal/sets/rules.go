package sets

import (
	"slices"
	"strconv"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/transitions/formula"
)

func paramNames(params []formula.Read) []string {
	return spelling.Names(params, func(p formula.Read) string { return p.Name })
}

// nameRules lists the rules. They are triggered by name, so no two may share one.
func (c *Compiler) nameRules(transitions, actions []doc.Entry) {
	taken := map[string]doc.Pos{}
	for i, e := range slices.Concat(transitions, actions) {
		if first, twice := taken[spelling.Fold(e.Key)]; twice {
			c.problems.At(e.Pos, "the action %s bears the name of the transition at %s; rename one", spelling.Quote(e.Key), first)
		}
		if i == maxRules {
			c.problems.At(e.Pos, "the set has more than %d transitions and actions; use fewer", maxRules)
		}
		taken[spelling.Fold(e.Key)], c.rules = e.Pos, append(c.rules, e.Key)
	}
}

func (c *Compiler) readTransition(e doc.Entry) {
	f := transitionKeys.Read(c.problems, e.Value, "the transition "+spelling.Quote(e.Key))
	rule := c.rule(e, f)
	if f.Has("to") {
		rule.To = c.Mode(f.Node("to"))
	}
	c.lintConflictingModes(f.Node("do"), rule.To)
	c.addTarget(rule.To)
	c.addRule(rule)
}

func (c *Compiler) addRule(rule mover.Rule) {
	c.addEdge(rule.From)
	c.ruleSpecs = append(c.ruleSpecs, rule)
	c.b.Rule(rule)
}

func (c *Compiler) readAction(e doc.Entry) {
	if to := e.Value.Get("to"); to != nil {
		c.problems.At(to.Pos, "an action changes no mode; move %s under transitions", spelling.Quote(e.Key))
		return
	}
	f := actionKeys.Read(c.problems, e.Value, "the action "+spelling.Quote(e.Key))
	var params []formula.Read
	for _, p := range c.entries(f.Node("params"), "params", maxParams) {
		if c.checkIdentifier(p) {
			params = append(params, formula.Read{Name: p.Key, Expr: c.declareParam(e.Key, p)})
		}
	}
	c.params[e.Key], c.owner.params = params, params
	c.addRule(c.rule(e, f))
}

func (c *Compiler) declareParam(action string, e doc.Entry) Expr {
	switch v := c.constant(e.Value, e.Key, 0); v.Type {
	case formula.Number:
		return formula.Of(mover.Func(mover.NewParam(c.b, action, e.Key, v.Number(nil)).Get))
	case formula.Bool:
		return formula.Of(mover.Func(mover.NewParam(c.b, action, e.Key, v.Bool(nil)).Get))
	case formula.Vector:
		return formula.Of(mover.Func(mover.NewParam(c.b, action, e.Key, v.Vector(nil)).Get))
	}
	return Expr{}
}

// rule reads what transitions and actions share.
func (c *Compiler) rule(e doc.Entry, f spec.Form) mover.Rule {
	rule := mover.Rule{
		Name: e.Key, Source: e.String(), Priority: int(f.Number("priority")),
		Cooldown: field[float64](c, f, "cooldown"), Do: c.effects(f.Node("do").AsList()),
	}
	if from := f.Node("from"); from != nil && len(from.AsList()) == 0 {
		c.problems.At(from.Pos, "from names no mode; name some, or leave it out to mean any")
	}
	for _, n := range f.Node("from").AsList() {
		if spelling.Match(n.Text, []string{"any", "all"}) >= 0 && spelling.Match(n.Text, c.ModeNames) < 0 {
			c.problems.At(n.Pos, "unknown mode %s; leave from out to mean any", spelling.Quote(n.Text))
		} else if mode := c.Mode(n); mode != "" && !slices.Contains(rule.From, mode) {
			rule.From = append(rule.From, mode)
		}
	}
	consume := f.Bool("consume")
	if !f.Has("when") {
		return rule
	}
	if when := c.Condition(f.Node("when"), "when"); when.Expr.Type != 0 {
		c.set.Conditions[e.Key], rule.When = when, formula.ValueOf[bool](when.Expr)
		rule.IgnoresEvents = !when.Expr.Events
		if consume {
			rule.Spends = when.Expr.Presses
		}
	}
	return rule
}

// Trigger fires an action.
type Trigger struct {
	Action string
	Args   mover.Args
}

// Script reads a scenario's `do`. Each item triggers an action of the set's, or is
// an effect; a run of effects becomes a new action. Without withTriggers, only the effects are read.
func (c *Compiler) Script(n *doc.Node, withTriggers bool) (triggers []Trigger) {
	for items := n.AsList(); len(items) > 0 && !c.problems.Full(); {
		run := slices.IndexFunc(items, func(item *doc.Node) bool { return item.Get("trigger") != nil && item.Get("affect") == nil })
		if run < 0 {
			run = len(items)
		}
		if run > 0 {
			triggers = append(triggers, Trigger{Action: c.scriptedAction(items[:run])})
		} else if withTriggers {
			triggers = append(triggers, c.trigger(items[0]))
		}
		items = items[max(run, 1):]
	}
	return triggers
}

func (c *Compiler) scriptedAction(items []*doc.Node) string {
	text := (&doc.Node{Kind: doc.List, Items: items}).Canonical()
	if name, known := c.scripts[text]; known {
		return name
	}
	name := "do#" + strconv.Itoa(len(c.scripts)+1)
	if c.scripts[text] = name; len(c.rules)+len(c.scripts) > maxRules {
		c.problems.At(items[0].Pos, "the set and the scenario have more than %d rules and different do lists; trigger one action with params", maxRules)
		return name
	}
	c.b.Fingerprint(text)
	c.each("actions", []doc.Entry{{Pos: items[0].Pos, Key: name}}, func(e doc.Entry) {
		c.b.Rule(mover.Rule{Name: name, Source: e.String(), Do: c.effects(items)})
		c.addEdge(nil)
	})
	return name
}

func (c *Compiler) trigger(item *doc.Node) Trigger {
	i, ok := c.problems.Choice(item.Get("trigger"), "action", c.rules)
	if !ok {
		return Trigger{}
	}
	t, params := Trigger{c.rules[i], mover.Args{}}, c.params[c.rules[i]]
	fields := c.problems.Fields(item, "the trigger of "+spelling.Quote(t.Action), append(paramNames(params), "trigger"))
	for _, p := range params {
		if n := fields[p.Name]; n != nil && p.Expr.Type != 0 {
			if v := c.constant(n, p.Name, p.Expr.Type); v.Type != 0 {
				t.Args[p.Name] = v.Value(nil)
			}
		}
	}
	return t
}
