package mover

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/mover/geom"
)

// Kind is the type of a parameter, variable or input.
type Kind string

// The kinds, with the Go types that have them. The first four may also be a
// [Value] of that type.
const (
	KindNumber  Kind = "number"  // float64
	KindBool    Kind = "boolean" // bool
	KindVector  Kind = "vector"  // geom.Vec3
	KindText    Kind = "text"    // string, or a type made from it
	KindInteger Kind = "integer" // int
	KindMode    Kind = "mode"    // ModeName
	KindCurve   Kind = "curve"   // Curve
	KindPath    Kind = "path"    // Path
	KindMove    Kind = "move"    // Move
	KindExtra   Kind = "extra"   // Extra
)

// Extra holds parameters that a type only learns of while the program runs, such
// as a plugin's. Each is a [Value] of the kind that [ExtraDescriber] gives it.
type Extra map[string]any

// ExtraDescriber is a type with an [Extra] field. It is asked once its other
// parameters are set.
type ExtraDescriber interface {
	DescribeExtra() ([]Param, error)
}

// Param describes one parameter of a type. Loading, error messages, the schema and
// the reference all come from it.
//
// A parameter is an exported field with a help tag, in the type or in a struct that
// it embeds. Its name is the field's in snake case. The other tags are optional:
//
//	help:"What it does."   unit:"cm/s"   name:"other_name"
//	default:"600"          min:"0"       max:"1"
//	choices:"keep,set"     required:""   shorthand:""   live:""
//
// A live parameter of a layered move is always read afresh, as [Value.Live] has it.
// A shorthand parameter may be written as the whole value, as in {cancel: dash}.
// On an embedded struct, defaults:"mix=additive;duration=1" replaces its defaults.
type Param struct {
	Name, Help, Unit    string
	Kind                Kind
	Formula             bool    // it is a Value, so a formula may stand for it
	Default             string  // as YAML would have it; empty for none
	Min, Max            float64 // infinite where there is no bound
	Choices             []string
	Required, Shorthand bool

	index []int
}

// Field returns a pointer to the parameter's field in target, which is a pointer
// to the described type.
func (p Param) Field(target any) any { return p.field(target).Addr().Interface() }

func (p Param) field(target any) reflect.Value {
	return reflect.ValueOf(target).Elem().FieldByIndex(p.index)
}

// Describe lists the parameters of the struct that target points to.
func Describe(target any) ([]Param, error) {
	typ := reflect.TypeOf(target)
	if typ == nil || typ.Kind() != reflect.Pointer || typ.Elem().Kind() != reflect.Struct {
		return nil, fmt.Errorf("%T is not a pointer to a struct", target)
	}
	return describeStruct(typ.Elem(), nil)
}

func describeStruct(typ reflect.Type, within []int) (params []Param, err error) {
	for f := range typ.Fields() {
		index := append(within[:len(within):len(within)], f.Index...)
		if _, documented := f.Tag.Lookup("help"); documented && f.IsExported() {
			p, err := describeField(f, index)
			if err != nil {
				return nil, fmt.Errorf("%s.%s: %w", typ, f.Name, err)
			}
			params = append(params, p)
		} else if f.Anonymous && f.Type.Kind() == reflect.Struct {
			inner, err := describeStruct(f.Type, index)
			if err != nil {
				return nil, err
			}
			replaceDefaults(inner, f.Tag.Get("defaults"))
			params = append(params, inner...)
		}
	}
	return params, nil
}

func replaceDefaults(params []Param, list string) {
	for pair := range strings.SplitSeq(list, ";") {
		name, value, _ := strings.Cut(pair, "=")
		for i := range params {
			if params[i].Name == name {
				params[i].Default = value
			}
		}
	}
}

func describeField(f reflect.StructField, index []int) (p Param, err error) {
	p = Param{Name: snakeCase(f.Name), Help: f.Tag.Get("help"), Unit: f.Tag.Get("unit"), Default: f.Tag.Get("default"), index: index}
	if name, ok := f.Tag.Lookup("name"); ok {
		p.Name = name
	}
	if choices, ok := f.Tag.Lookup("choices"); ok {
		p.Choices = strings.Split(choices, ",")
	}
	_, p.Required = f.Tag.Lookup("required")
	_, p.Shorthand = f.Tag.Lookup("shorthand")
	typ := f.Type
	if value, ok := reflect.New(typ).Interface().(anyValue); ok {
		typ, p.Formula = value.elem(), true
	}
	if p.Kind = kindOf(typ); p.Kind == "" {
		return p, fmt.Errorf("a parameter cannot be a %s", f.Type)
	}
	if p.Min, err = boundTag(f.Tag, "min", math.Inf(-1)); err != nil {
		return p, err
	}
	p.Max, err = boundTag(f.Tag, "max", math.Inf(1))
	return p, err
}

func boundTag(tag reflect.StructTag, key string, otherwise float64) (float64, error) {
	if text, ok := tag.Lookup(key); ok {
		return strconv.ParseFloat(text, 64)
	}
	return otherwise, nil
}

func kindOf(typ reflect.Type) Kind {
	switch typ {
	case reflect.TypeFor[float64]():
		return KindNumber
	case reflect.TypeFor[bool]():
		return KindBool
	case reflect.TypeFor[int]():
		return KindInteger
	case reflect.TypeFor[geom.Vec3]():
		return KindVector
	case reflect.TypeFor[ModeName]():
		return KindMode
	case reflect.TypeFor[Curve]():
		return KindCurve
	case reflect.TypeFor[Path]():
		return KindPath
	case reflect.TypeFor[Move]():
		return KindMove
	case reflect.TypeFor[Extra]():
		return KindExtra
	}
	if typ.Kind() == reflect.String {
		return KindText
	}
	return ""
}

// fillDefaults gives defaults to unset Values and empty text. A plain number or
// boolean cannot be told from one set to zero, so it is filled only if fresh.
func fillDefaults(target any, params []Param, fresh bool) error {
	for _, p := range params {
		if p.Default == "" {
			continue
		}
		value, err := p.parseDefault()
		if err != nil {
			return fmt.Errorf("%T: the default of %s: %w", target, p.Name, err)
		}
		field := p.field(target)
		if v, ok := field.Addr().Interface().(anyValue); ok {
			if !v.IsSet() {
				v.setConstant(value)
			}
		} else if field.IsZero() && (fresh || field.Kind() == reflect.String) {
			field.Set(reflect.ValueOf(value).Convert(field.Type()))
		}
	}
	return nil
}

func (p Param) parseDefault() (any, error) {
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

// clone copies the struct that a pointer points to.
func clone[T any](pointer T) T {
	original := reflect.ValueOf(pointer)
	copied := reflect.New(original.Type().Elem())
	if !original.IsNil() {
		copied.Elem().Set(original.Elem())
	}
	return copied.Interface().(T)
}
