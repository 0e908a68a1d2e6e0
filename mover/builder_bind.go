package mover

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/param"
)

// instantiate returns the set's own copy of a mode, move, effect, modifier or condition:
// with its defaults filled in, its parameters checked and its memory given room.
func instantiate[T any](b *Builder, original T) T {
	typ := reflect.TypeOf(original)
	if typ.Kind() != reflect.Pointer || typ.Elem().Kind() != reflect.Struct {
		if typ.Kind() == reflect.Struct && typ.Size() > 0 {
			b.Fail(fmt.Errorf("give a pointer to the %s, so that its memory can be found", typ))
		}
		b.digestConstants(original)
		return original
	}
	own := param.Clone(original)
	params, err := param.Describe(own)
	b.Fail(err)
	b.Fail(param.FillDefaults(own, params, false))
	b.digestConstants(reflect.ValueOf(own).Elem().Interface())
	for _, p := range params {
		b.checkParam(p, reflect.ValueOf(p.Field(own)).Elem())
	}
	b.bindFields(reflect.ValueOf(own).Elem())
	for _, p := range params {
		if p.Kind == param.KindList {
			b.bindItems(p, reflect.ValueOf(p.Field(own)).Elem())
		}
	}
	if declarer, ok := any(own).(Declarer); ok {
		b.Fail(declarer.Declare(b))
	}
	return own
}

// bindItems does for each struct of a list what instantiate does for its owner.
func (b *Builder) bindItems(list param.Param, items reflect.Value) {
	for i := range items.Len() {
		item := items.Index(i).Addr().Interface()
		b.Fail(param.FillDefaults(item, list.Items, false))
		for _, p := range list.Items {
			b.checkParam(p, reflect.ValueOf(p.Field(item)).Elem())
		}
		b.bindFields(items.Index(i))
	}
}

func (b *Builder) checkParam(p param.Param, field reflect.Value) {
	if p.Required && field.IsZero() && p.Kind != param.KindNumber && p.Kind != param.KindInteger && p.Kind != param.KindBool {
		b.Fail(fmt.Errorf("%s is required", p.Name))
	}
	switch p.Kind {
	case param.KindMove, param.KindExtra, param.KindList:
		return
	case param.KindMode:
		if name := ModeName(field.String()); name != "" && string(name) != p.Default {
			b.deferLink(func() { b.findMode(name) })
		}
	}
	value := field.Interface()
	if v, ok := field.Addr().Interface().(anyValue); ok {
		value = v.constantPart()
	}
	if text := fmt.Sprint(value); len(p.Choices) > 0 && text != "" && !slices.Contains(p.Choices, text) {
		b.failOn("", text, "%s cannot be %q; it is one of %v", p.Name, text, p.Choices)
	}
	if !p.Sparse || !field.IsZero() {
		b.digest(p.Name, value)
	}
}

// bindFields finds the memories of a struct and, in a layered move, the values that
// are read once.
func (b *Builder) bindFields(target reflect.Value) {
	for info, field := range target.Fields() {
		if !field.CanInterface() {
			if reflect.PointerTo(info.Type).Implements(reflect.TypeFor[anyMemory]()) {
				b.Fail(fmt.Errorf("%s.%s is a Memory, so it must be exported", target.Type(), info.Name))
			} else if info.Anonymous && field.Kind() == reflect.Struct {
				b.bindFields(field)
			}
			continue
		}
		switch part := field.Addr().Interface().(type) {
		case anyMemory:
			if info.Anonymous && !isMemory(info.Type) {
				b.bindFields(field)
			} else {
				part.bind(b)
			}
		case anyValue:
			if _, live := info.Tag.Lookup("live"); b.scope.move != nil && !live {
				part.capture(b, param.SnakeCase(info.Name))
			}
		case *param.Extra:
			*part = maps.Clone(*part)
		default:
			if field.Kind() == reflect.Struct {
				b.bindFields(field)
			} else {
				cloneSlice(field)
			}
		}
	}
}

// cloneSlice gives a field that is a slice, such as a path, its own copy.
func cloneSlice(field reflect.Value) {
	if field.Kind() == reflect.Slice && field.Len() > 0 {
		field.Set(reflect.AppendSlice(reflect.Zero(field.Type()), field))
	}
}

// isMemory tells a Memory from a struct that only embeds one.
func isMemory(typ reflect.Type) bool { return typ.PkgPath() == reflect.TypeFor[State]().PkgPath() }

func (b *Builder) bindChanges(changes []Change) (bound []Change) {
	for _, c := range changes {
		if c.field = b.findSetting(c.Setting, c.Kind); c.field != nil {
			bound = append(bound, c)
			b.digest(c.Setting, c.Op, c.Value.constant)
		}
	}
	return bound
}

func (b *Builder) declareAdditive(def *moveDef) {
	if def.Mix != Additive {
		return
	}
	def.renewalAt = b.allocate("renewal", reflect.TypeFor[renewal]()).offset
	if b.set.momentumAt == 0 {
		defer b.enterScope(scope{owner: "moves"})()
		b.set.momentumAt = b.allocate("momentum", reflect.TypeFor[momentum]()).offset
	}
}

// markRepeatedMoves notes, of the moves that have been added since the first, whether
// their rule fires on every tick for as long as its condition holds.
func (b *Builder) markRepeatedMoves(rule *ruleDef, first int) {
	if rule.To != "" || rule.When == nil || rule.Spends != 0 || rule.Cooldown.IsSet() {
		return
	}
	for _, def := range b.set.moves[first:] {
		def.repeatingRule = rule
	}
}

// Digest is the same for the same set on every machine, so peers can compare theirs.
// It covers names, constants, the types and fields of modes, moves, effects, modifiers and
// conditions, and the text given to [Builder.Fingerprint]. It cannot see inside Go
// functions, nor behind a field that is a pointer or a map.
func (set *Set) Digest() uint64 { return set.digest }

// StateDigest marks a state that is stored without its set. [Set.ReadState] reads what any
// set with the same StateDigest wrote.
func (set *Set) StateDigest() uint64 { return set.stateDigest }

// digest mixes parts into both digests. Saved scenarios hold a StateDigest, so for a set that
// was possible before, what goes into it must stay the same.
func (b *Builder) digest(parts ...any) {
	b.set.stateDigest = state.Mix(b.set.stateDigest, state.HashText(fmt.Sprintln(parts...)))
}

// leftOut reports whether a field counts for nothing in digests: it is tagged sparse, and has its default.
func leftOut(info reflect.StructField, field reflect.Value) bool {
	if _, sparse := info.Tag.Lookup("sparse"); !sparse {
		return false
	}
	if text, given := info.Tag.Lookup("default"); given {
		return fmt.Sprint(field) == text
	}
	return field.IsZero()
}

// sparseText prints a struct as fmt does, but for its sparse fields: those that count bear their names.
func sparseText(of any) string {
	var parts []string
	for info, field := range reflect.ValueOf(of).Fields() {
		if _, sparse := info.Tag.Lookup("sparse"); !sparse {
			parts = append(parts, fmt.Sprint(field))
		} else if !leftOut(info, field) {
			parts = append(parts, fmt.Sprint(info.Name, "=", field))
		}
	}
	return "{" + strings.Join(parts, " ") + "}"
}

// digestConstants mixes parts, and whose they are, into [Set.Digest] alone.
func (b *Builder) digestConstants(parts ...any) {
	h := state.Mix(b.set.digest, state.HashText(b.scope.owner))
	for _, part := range parts {
		if part != nil {
			// The package is left out: a server and its client may each have the type in their own.
			h = hashValue(state.Mix(h, state.HashText(reflect.TypeOf(part).Name())), reflect.ValueOf(part), maxDigestDepth)
		}
	}
	b.set.digest = h
}

func (b *Builder) finishDigests() {
	set := b.set
	b.digestConstants(set.start.name, set.changes)
	for _, mode := range set.modes {
		b.digestConstants(mode.name, mode.changes, mode.traits)
	}
	for _, rule := range set.rules {
		b.digestConstants(rule.Name, rule.When, rule.Cooldown)
	}
	for _, modifier := range set.modifiers {
		b.digestConstants(modifier.ModifierSpec)
	}
	for _, probe := range set.probes {
		b.digestConstants(*probe)
	}
	set.stateDigest = set.layout.MixNames(set.stateDigest)
	set.digest = state.Mix(set.digest, set.stateDigest)
}

// maxDigestDepth ends the walk through a slice that holds itself.
const maxDigestDepth = 16

// hashValue folds plain data into h. What a pointer, a channel or a game's own map leads to
// may be shared with the game and differ from machine to machine, so it is left out.
func hashValue(h uint64, v reflect.Value, depth int) uint64 {
	if depth == 0 {
		return h
	}
	switch v.Kind() {
	case reflect.Struct:
		for info, field := range v.Fields() {
			if leftOut(info, field) {
				continue
			}
			if field.Kind() == reflect.Func && info.PkgPath == reflect.TypeFor[Set]().PkgPath() {
				h = state.Mix(h, state.HashText(fmt.Sprint(field.IsNil()))) // whether a Value is computed
			}
			h = hashValue(h, field, depth-1)
		}
	case reflect.Slice, reflect.Array:
		h = state.Mix(h, uint64(v.Len()))
		for i := range v.Len() {
			h = hashValue(h, v.Index(i), depth-1)
		}
	case reflect.Map:
		if v.Type() == reflect.TypeFor[param.Extra]() && v.CanInterface() {
			extra := v.Interface().(param.Extra)
			for _, name := range slices.Sorted(maps.Keys(extra)) {
				h = hashValue(state.Mix(h, state.HashText(name)), reflect.ValueOf(extra[name]), depth-1)
			}
		}
	case reflect.Interface:
		h = hashValue(h, v.Elem(), depth-1)
	case reflect.Bool:
		h = state.Mix(h, state.HashText(fmt.Sprint(v.Bool())))
	case reflect.String:
		h = state.Mix(h, state.HashText(v.String()))
	default:
		h = hashNumber(h, v)
	}
	return h
}

func hashNumber(h uint64, v reflect.Value) uint64 {
	switch {
	case v.CanInt():
		return state.Mix(h, uint64(v.Int()))
	case v.CanUint() && v.Kind() != reflect.Uintptr:
		return state.Mix(h, v.Uint())
	case v.CanFloat():
		return state.Mix(h, state.HashText(fmt.Sprint(v.Float()))) // a NaN's bits differ between machines
	}
	return h
}
