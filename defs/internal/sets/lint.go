package sets

import (
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/transitions/formula"
)

// What follows warns of what loads and runs, but silently does not do what it says.

// namedModes returns where a list of effects names a mode to change to.
func namedModes(list *doc.Node) (nodes []*doc.Node) {
	for _, item := range list.AsList() {
		for _, n := range []*doc.Node{
			item.Get("set_mode"), item.Get("set_mode").Get("mode"), item.Get("preferred_mode"),
			item.Get("layer").Get("preferred_mode"), item.Get("layer").Get("move").Get("preferred_mode"),
		} {
			if n.Is(doc.Scalar) && n.Text != "" {
				nodes = append(nodes, n)
			}
		}
	}
	return nodes
}

func (c *Compiler) lintExitModes(onExit *doc.Node) {
	for _, n := range namedModes(onExit) {
		c.problems.Warn(n.Pos, "on_exit cannot lead to %s, since the next mode is already chosen; use a transition, or on_enter of the next mode", spelling.Quote(n.Text))
	}
}

func (c *Compiler) lintConflictingModes(do *doc.Node, to mover.ModeName) {
	for _, n := range namedModes(do) {
		if to != "" && spelling.Fold(n.Text) != spelling.Fold(string(to)) {
			c.problems.Warn(n.Pos, "this leads to %s in place of the transition's mode %s; name the same mode in both, or remove this one", spelling.Quote(n.Text), spelling.Quote(string(to)))
		}
	}
}

// lintEnterCycle tells of a mode whose on_enter leads back to it through those read before.
// A tick would report that too, but the start of a character has no events.
func (c *Compiler) lintEnterCycle(def mover.ModeSpec, pos doc.Pos) {
	for _, effect := range def.OnEnter {
		if change, ok := effect.(*effects.SetMode); ok && change.Mode != def.Name {
			c.enterRedirects[def.Name] = change.Mode
		}
	}
	mode := def.Name
	for range len(c.enterRedirects) {
		if mode = c.enterRedirects[mode]; mode == def.Name {
			c.problems.Warn(pos, "the mode %s and others chase each other by set_mode in on_enter; make one a transition with a condition", spelling.Quote(string(mode)))
			return
		}
	}
}

// lintFinish is for the keys of a layered move.
func (c *Compiler) lintFinish(move spec.Form) {
	finish := mover.Finish(move.Text("finish"))
	if n := move.Node("finish_velocity"); n != nil && finish != mover.FinishSet {
		c.problems.Warn(n.Pos, "finish_velocity does nothing here; add finish: set")
	}
	switch n := move.Node("finish_speed"); {
	case n != nil && finish != mover.FinishClamp:
		c.problems.Warn(n.Pos, "finish_speed does nothing here; add finish: clamp")
	case n == nil && finish == mover.FinishClamp && move.Has("finish") && move.Key("finish_speed").Default == nil:
		c.problems.Warn(move.Node("finish").Pos, "with no finish_speed, clamp stops the character dead; add one")
	}
}

// lintUnusedDefines tells of a constant that nothing reads, whose name is nearly that
// of one from another file. Any other may be there for game code to read.
func (c *Compiler) lintUnusedDefines() {
	names, tries := c.namesUnder("define"), 0
	for _, name := range names {
		sym := c.symbols[spelling.Fold(name)]
		if sym.read || !sym.expr.Constant {
			continue
		}
		if tries++; tries > doc.MaxProblems {
			return
		}
		inherited := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			other := c.symbols[spelling.Fold(name)]
			return !other.read || other.File == sym.File
		})
		if near := spelling.Nearest(name, inherited); near != "" {
			c.problems.Warn(sym.Pos, "no formula reads %s; did you mean %s?", spelling.Quote(name), spelling.Quote(near))
		}
	}
}

// lintGroundConditions tells of conditions that read what is never true when they are tried.
func (c *Compiler) lintGroundConditions() {
	for _, rule := range c.ruleSpecs {
		when := c.set.Conditions[rule.Name]
		if len(rule.From) > 0 && (c.reads(when, "grounded") || c.reads(when, "landed")) &&
			!slices.ContainsFunc(rule.From, func(mode mover.ModeName) bool { return !slices.Contains(c.neverLands, mode) }) {
			c.problems.Warn(when.Pos, "the mode %s never lands, so grounded and landed stay false in it; give it on_land", spelling.Quote(string(rule.From[0])))
		}
	}
}

// reads reports whether a condition uses a built-in name that the set has not hidden.
func (c *Compiler) reads(when Condition, name string) bool {
	return c.symbols[name] == nil && slices.ContainsFunc(when.Expr.Reads, func(r formula.Read) bool { return spelling.Fold(r.Name) == name })
}

// eventUse is a use of happened().
type eventUse struct {
	name string
	pos  doc.Pos
}

// checkEvents looks for names in happened() that nothing emits. The game's own types and
// plugins may emit any, so with those only a near miss is told of, and as a warning.
func (c *Compiler) checkEvents() {
	slices.Sort(c.emitted)
	known, foreign := append(formula.EventKinds(), slices.Compact(c.emitted)...), c.customTypes || c.Extend != nil
	unknown := slices.DeleteFunc(c.eventUses, func(e eventUse) bool { return slices.Contains(known, e.name) })
	for _, e := range unknown[:min(len(unknown), doc.MaxProblems)] {
		switch near := spelling.Nearest(e.name, known) != ""; {
		case near && !foreign:
			c.problems.Unknown(e.pos, "event", e.name, known)
		case near || !foreign:
			c.problems.Warn(e.pos, "nothing in the set's files emits the event %s; %s", spelling.Quote(e.name), spelling.Suggest(e.name, known))
		}
	}
}
