package mover

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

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
	if declarer, ok := any(own).(Declarer); ok {
		b.Fail(declarer.Declare(b))
	}
	return own
}

func (b *Builder) checkParam(p param.Param, field reflect.Value) {
	if p.Required && field.IsZero() && p.Kind != param.KindNumber && p.Kind != param.KindInteger && p.Kind != param.KindBool {
		b.Fail(fmt.Errorf("%s is required", p.Name))
	}
	switch p.Kind {
	case param.KindMove, param.KindExtra:
		return
	case param.KindMode:
		if name := ModeName(field.String()); name != "" && string(name) != p.Default {
			b.later(func() { b.findMode(name) })
		}
	}
	value := field.Interface()
	if v, ok := field.Addr().Interface().(anyValue); ok {
		value = v.constantPart()
	}
	if text := fmt.Sprint(value); len(p.Choices) > 0 && text != "" && !slices.Contains(p.Choices, text) {
		b.failOn("", text, "%s cannot be %q; it is one of %v", p.Name, text, p.Choices)
	}
	b.digest(p.Name, value)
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
				detach(field)
			}
		}
	}
}

// detach gives a field that is a slice, such as a path, its own copy.
func detach(field reflect.Value) {
	if field.Kind() == reflect.Slice && field.Len() > 0 {
		field.Set(reflect.AppendSlice(reflect.Zero(field.Type()), field))
	}
}

// isMemory tells a Memory from a struct that only embeds one.
func isMemory(typ reflect.Type) bool { return typ.PkgPath() == reflect.TypeFor[State]().PkgPath() }
