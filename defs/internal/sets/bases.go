package sets

import (
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/motion"
)

// baseCandidate is a scripted mode that is off the ground and does not say what it moves with.
type baseCandidate struct {
	name  mover.ModeName
	falls bool // under gravity
}

// readMovesWith reads what a mode holds on to, or leaves it for [Compiler.inferBases].
func (c *Compiler) readMovesWith(name mover.ModeName, mode any, n *doc.Node, word string) {
	traits, _ := mode.(interface{ Traits() mover.Traits })
	switch sym := c.symbols[spelling.Fold(word)]; {
	case n == nil:
		if scripted, ok := mode.(*modes.Scripted); ok && scripted.MovesBy != motion.Ground && name != mover.Falling {
			gravity, constant := scripted.Gravity.Constant()
			c.baseCandidates = append(c.baseCandidates, baseCandidate{name, gravity || !constant})
		}
	case word == "nothing" || word == "": // the reader has reported an empty one
	case traits != nil && traits.Traits().OnGround:
		c.problems.At(n.Pos, "a mode on the ground moves with its floor; remove moves_with")
	case sym != nil && sym.section == "probes":
		sym.read, c.hasMovesWith = true, true
		c.b.MovesWith(name, sym.Key)
	default:
		c.hasMovesWith = true
		c.b.MovesWith(name, c.noteTag(word))
	}
}

// inferBases lets each candidate move with the volumes and probes that the rules into it ask
// about. A rule out of it must ask about the volume too, or that is only a trigger. One with
// nothing to hold, and no gravity, keeps the base of the mode before it, as a climb that
// follows a hang does.
func (c *Compiler) inferBases() {
	var inheritors []mover.ModeName
	anyBase := false
	for _, mode := range c.baseCandidates {
		tags, probes := c.sensors(func(rule mover.Rule) bool { return destination(rule) == mode.name })
		staysIn, _ := c.sensors(func(rule mover.Rule) bool {
			to := destination(rule)
			return to != "" && to != mode.name && (len(rule.From) == 0 || slices.Contains(rule.From, mode.name))
		})
		tags = slices.DeleteFunc(tags, func(tag string) bool { return !slices.Contains(staysIn, tag) })
		if len(tags)+len(probes) > 0 {
			c.b.MovesWithAny(mode.name, tags, probes)
			anyBase = true
		} else if !mode.falls {
			inheritors = append(inheritors, mode.name)
		}
	}
	if anyBase || c.hasMovesWith {
		for _, name := range inheritors {
			c.b.MovesWithAny(name, nil, nil)
		}
	}
}

// sensors returns the volumes and probes that the conditions of some rules ask about.
func (c *Compiler) sensors(wanted func(mover.Rule) bool) (tags, probes []string) {
	for _, rule := range c.ruleSpecs {
		if !wanted(rule) {
			continue
		}
		for _, read := range c.set.Conditions[rule.Name].Expr.Reads {
			first, _, _ := strings.Cut(read.Name, ".")
			switch sym, tag := c.symbols[spelling.Fold(first)], read.Volume(); {
			case tag != "" && !slices.Contains(tags, tag):
				tags = append(tags, tag)
			case sym != nil && sym.section == "probes" && !slices.Contains(probes, sym.Key):
				probes = append(probes, sym.Key)
			}
		}
	}
	return tags, probes
}

// destination returns the mode that a rule leads to, or "".
func destination(rule mover.Rule) mover.ModeName {
	for _, effect := range rule.Do {
		if change, ok := effect.(*effects.SetMode); ok {
			return change.Mode
		}
	}
	return rule.To
}
