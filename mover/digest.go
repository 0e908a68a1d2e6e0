package mover

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/param"
)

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
