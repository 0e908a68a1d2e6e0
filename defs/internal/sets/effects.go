package sets

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/layered"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/registry"
)

// setEffect is read here and not through the registry, since its keys are the set's variables.
const setEffect = "set"

func (c *Compiler) effects(items []*doc.Node) (effects []mover.Effect) {
	for _, item := range items {
		if c.effectCount++; c.effectCount == maxEffects+1 {
			c.problems.At(item.Pos, "the set has more than %d effects; use fewer", maxEffects)
		}
		if c.effectCount > maxEffects || c.problems.Full() {
			break
		}
		effects = append(effects, c.effect(item)...)
	}
	return effects
}

// effect reads a bare name, or a map whose first key is the name. Keys beside the
// name are further parameters.
func (c *Compiler) effect(item *doc.Node) []mover.Effect {
	types := c.Registry.Types(registry.RoleEffect)
	names := append([]string{setEffect}, typeNames(types)...)
	entries := item.Entries
	if item.Kind == doc.Scalar {
		entries = []doc.Entry{{Pos: item.Pos, Key: item.Text, Value: &doc.Node{Pos: item.Pos}}}
	}
	if len(entries) == 0 {
		c.problems.WrongType(item, "an effect", "a name with its parameters", "write {launch: {velocity: [0, 0, 500]}} or the like")
		return nil
	}
	at := max(0, slices.IndexFunc(entries, func(e doc.Entry) bool { return spelling.Match(e.Key, names) >= 0 }))
	head, beside := entries[at], slices.Delete(slices.Clone(entries), at, at+1)
	switch i := spelling.Match(head.Key, names); {
	case i < 0 && spelling.Match(head.Key, typeNames(c.Registry.Types(registry.RoleMove))) >= 0:
		c.problems.At(head.Pos, "%s is a layered move, not an effect; write layer: {type: %s, …}", spelling.Quote(head.Key), head.Key)
	case i < 0:
		c.problems.Unknown(head.Pos, "effect", head.Key, names)
	case i == 0:
		c.checkSiblingKeys(beside, nil)
		return c.assignments(head)
	default:
		return c.typedEffect(types[i-1], head, beside)
	}
	return nil
}

// checkSiblingKeys reports a key beside an effect that is none of its parameters.
func (c *Compiler) checkSiblingKeys(beside []doc.Entry, params []string) (refused bool) {
	for _, e := range beside {
		if spelling.Match(e.Key, params) < 0 && spelling.Nearest(e.Key, params) == "" {
			c.problems.At(e.Pos, "%s is not a parameter of the effect beside it; indent it if it belongs inside, or give each effect a dash of its own", spelling.Quote(e.Key))
			return true
		}
	}
	return false
}

func (c *Compiler) typedEffect(t registry.Type, head doc.Entry, beside []doc.Entry) []mover.Effect {
	names := ParamKeys(t.Params).Names()
	if c.checkSiblingKeys(beside, names) {
		return nil
	}
	n := head.Value
	if i := slices.IndexFunc(t.Params, func(p param.Param) bool { return p.Shorthand }); i >= 0 && isShorthand(n, t.Params[i], names) {
		n = n.Wrap(names[i])
	}
	if n.Absent() || n.Kind == doc.Map {
		n = &doc.Node{Pos: head.Pos, Kind: doc.Map, Entries: slices.Concat(n.Entries, beside)}
	}
	effect, _ := c.instance(t, nil, n, t.Name)
	if effect == nil {
		return nil
	}
	if cancel, ok := effect.(*effects.Cancel); ok && source.IsBuiltin(head.File) { // the set may have removed the move
		return []mover.Effect{mover.EffectFunc(cancel.Apply)}
	}
	if emit, ok := effect.(*effects.Emit); ok {
		c.emitted = append(c.emitted, emit.Name)
	}
	if strings.Contains(t.Name, "jump") || strings.Contains(t.Name, "launch") {
		c.addTarget(mover.Falling)
	}
	return []mover.Effect{effect.(mover.Effect)}
}

// isShorthand reports whether n is the value of p alone, and not a map of parameters.
func isShorthand(n *doc.Node, p param.Param, names []string) bool {
	if n.Kind != doc.Map {
		return !n.Absent()
	}
	if _, live := unwrapLive(n); live {
		return true
	}
	switch p.Kind {
	case param.KindMove, param.KindPath, param.KindExtra:
		return n.Get(p.Name) == nil
	case param.KindVector:
		return len(n.Entries) > 0 && spelling.Match(n.Entries[0].Key, []string{"x", "y", "z"}) >= 0 && spelling.Match(n.Entries[0].Key, names) < 0
	}
	return false
}

// effectFor gives the effect that changes a part of the state which is no variable.
var effectFor = map[string]string{
	"velocity": "apply_velocity", "speed": "apply_velocity", "verticalspeed": "jump_impulse", "position": "teleport",
	"yaw": "face", "mode": "set_mode", "gravity": "set_gravity", "jumpcount": "reset_jumps",
}

// assignments reads the effect set, as one effect for each variable.
func (c *Compiler) assignments(head doc.Entry) (effects []mover.Effect) {
	if head.Value.Absent() {
		c.problems.At(head.Pos, "set names no variable; write set: {name: value}")
	}
	for _, e := range c.entries(head.Value, setEffect, maxNames) {
		switch sym := c.symbols[spelling.Fold(e.Key)]; {
		case sym == nil && spelling.Match(e.Key, settingWords) >= 0:
			c.problems.At(e.Pos, "%s is a setting, and set changes only variables; use a modifier", spelling.Quote(e.Key))
		case sym == nil && effectFor[spelling.Fold(e.Key)] != "":
			c.problems.At(e.Pos, "set changes only variables; for %s use the effect %s", spelling.Quote(e.Key), effectFor[spelling.Fold(e.Key)])
		case sym == nil || sym.section != "vars":
			c.problems.Unknown(e.Pos, "variable", e.Key, c.namesUnder("vars"))
		case sym.expr.Type != 0:
			if v := c.expr(e.Value, e.Key, sym.expr.Type); v.Type != 0 {
				effects = append(effects, sym.assign(v))
			}
		}
	}
	return effects
}

func (c *Compiler) namesUnder(section string) []string {
	return slices.DeleteFunc(slices.Clone(c.symbolNames), func(name string) bool { return c.symbols[spelling.Fold(name)].section != section })
}

// move reads a layered move. It is nil if that is wrong.
func (c *Compiler) move(n *doc.Node) mover.Move {
	name := c.owner.name
	if given := n.Get("name"); given != nil {
		name = cmp.Or(given.Text, name)
	}
	c.moves = append(c.moves, name)
	if n.Kind == doc.Scalar {
		n = n.Wrap("type")
	}
	if n.Get("type") == nil {
		c.problems.At(n.Pos, "the layered move has no type; add one of %s", strings.Join(typeNames(c.Registry.Types(registry.RoleMove)), ", "))
		return nil
	}
	t, ok := c.typeOf(registry.RoleMove, n.Get("type"))
	if !ok {
		return nil
	}
	if strings.Contains(t.Name, "jump") || strings.Contains(t.Name, "launch") {
		c.addTarget(mover.Falling)
	}
	value, f := c.instance(t, moveKeys, n, t.Name)
	move, ok := value.(mover.Move)
	if ok {
		c.lintFinish(f)
		if clip, ok := move.(*layered.RootMotion); ok {
			c.emitted = append(c.emitted, spelling.Names(clip.Events, func(e layered.PathEvent) string { return e.Name })...)
			c.checkClipTimes(clip, f)
		}
		leaveModeToDefault(move, t, f)
	}
	return move
}

// checkClipTimes reports, at its own line, a window or an event that does not fit the path.
func (c *Compiler) checkClipTimes(clip *layered.RootMotion, f spec.Form) {
	if misfit, ok := errors.AsType[*layered.TimingError](clip.CheckTimes()); ok {
		c.problems.At(f.Node(misfit.List).AsList()[misfit.Index].Pos, "%v", misfit)
	}
}

// leaveModeToDefault empties a preferred mode that the file did not give. The Builder fills it in
// again, and so can tell it from one that was asked for.
func leaveModeToDefault(move mover.Move, t registry.Type, f spec.Form) {
	for _, p := range t.Params {
		if mode, ok := p.Field(move).(*mover.ModeName); ok && p.Name == "preferred_mode" && !f.Has(p.Name) && string(*mode) == p.Default {
			*mode = ""
		}
	}
}
