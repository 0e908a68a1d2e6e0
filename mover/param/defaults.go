package param

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/mover/geom"
)

// FillDefaults gives defaults to unset formulas and empty text. A plain number or
// boolean cannot be told from one set to zero, so it is filled only if fresh.
func FillDefaults(target any, params []Param, fresh bool) error {
	for _, p := range params {
		if p.Default == "" {
			continue
		}
		value, err := p.ParseDefault()
		if err != nil {
			return fmt.Errorf("%T: the default of %s: %w", target, p.Name, err)
		}
		field := p.field(target)
		if formula, ok := field.Addr().Interface().(Formula); ok {
			formula.SetDefault(value)
		} else if field.IsZero() && (fresh || field.Kind() == reflect.String) {
			field.Set(reflect.ValueOf(value).Convert(field.Type()))
		}
	}
	return nil
}

// ParseDefault returns the default as a float64, int, bool, string or geom.Vec3.
func (p Param) ParseDefault() (any, error) {
	switch p.Kind {
	case KindNumber:
		return strconv.ParseFloat(p.Default, 64)
	case KindInteger:
		return strconv.Atoi(p.Default)
	case KindBool:
		return strconv.ParseBool(p.Default)
	case KindText, KindMode:
		return p.Default, nil
	case KindVector:
		var v geom.Vec3
		_, err := fmt.Sscanf(strings.ReplaceAll(p.Default, " ", ""), "[%g,%g,%g]", &v.X, &v.Y, &v.Z)
		return v, err
	}
	return nil, fmt.Errorf("a %s cannot have one", p.Kind)
}

// Clone copies the struct that a pointer points to.
func Clone[T any](pointer T) T {
	original := reflect.ValueOf(pointer)
	copied := reflect.New(original.Type().Elem())
	if !original.IsNil() {
		copied.Elem().Set(original.Elem())
	}
	return copied.Interface().(T)
}
