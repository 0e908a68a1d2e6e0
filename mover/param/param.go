// Package param reads the parameters of a mode, move, effect or modifier from the tags of
// its fields. [Param] lists the tags, and [Describe] reads them.
package param

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// Kind is the type of a parameter, variable or input.
type Kind string

// The kinds, with the Go types that have them. The first four may also be a
// mover.Value of that type.
const (
	KindNumber  Kind = "number"  // float64
	KindBool    Kind = "boolean" // bool
	KindVector  Kind = "vector"  // geom.Vec3
	KindText    Kind = "text"    // string, or a type made from it
	KindInteger Kind = "integer" // int
	KindMode    Kind = "mode"    // mover.ModeName
	KindCurve   Kind = "curve"   // anim.Curve
	KindPath    Kind = "path"    // anim.Path
	KindMove    Kind = "move"    // mover.Move
	KindExtra   Kind = "extra"   // Extra
	KindList    Kind = "list"    // a slice of structs that have parameters of their own
)

// Extra holds parameters that a type only learns of while the program runs, such
// as a plugin's. Each is a mover.Value of the kind that [ExtraDescriber] gives it.
type Extra map[string]any

// ExtraDescriber is a type with an [Extra] field. It is asked once its other
// parameters are set.
type ExtraDescriber interface {
	DescribeExtra() ([]Param, error)
}

// Formula is a pointer to a field that holds a constant or a formula, as a mover.Value does.
type Formula interface {
	// ParamKind returns the kind of what it gives.
	ParamKind() Kind
	// SetDefault makes it a constant of that kind, unless it is set already.
	SetDefault(constant any)
}

// Param describes one parameter of a type. Loading, error messages, the schema and
// the reference all come from it.
//
// A parameter is an exported field with a help tag, in the type or in a struct that
// it embeds. Its name is the field's in snake case. The other tags are optional:
//
//	help:"What it does."   unit:"cm/s"   name:"other_name"
//	default:"600"          min:"0"       max:"1"
//	choices:"keep,set"     required:""   shorthand:""   live:""   sparse:""
//
// A live parameter of a layered move is always read afresh, as mover.Value.Live has it.
// A sparse one counts in a set's digests only where it is given, so a type can gain it and keep them.
// A shorthand parameter may be written as the whole value, as in {cancel: dash}.
// On an embedded struct, defaults:"mix=additive;duration=1" replaces its defaults.
type Param struct {
	Name, Help, Unit    string
	Kind                Kind
	Formula             bool    // it is a [Formula], so a formula may stand for it
	Default             string  // as YAML would have it; empty for none
	Min, Max            float64 // infinite where there is no bound
	Choices             []string
	Required, Shorthand bool
	Sparse              bool
	Items               []Param // of each struct in a list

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
	return describeStruct(typ.Elem(), nil, false)
}

// describeStruct lists the parameters of a struct. One that is in a list cannot have a list itself.
func describeStruct(typ reflect.Type, within []int, inList bool) (params []Param, err error) {
	for f := range typ.Fields() {
		index := append(within[:len(within):len(within)], f.Index...)
		if _, documented := f.Tag.Lookup("help"); documented && f.IsExported() {
			p, err := describeField(f, index, inList)
			if err != nil {
				return nil, fmt.Errorf("%s.%s: %w", typ, f.Name, err)
			}
			params = append(params, p)
		} else if f.Anonymous && f.Type.Kind() == reflect.Struct {
			inner, err := describeStruct(f.Type, index, inList)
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

func describeField(f reflect.StructField, index []int, inList bool) (p Param, err error) {
	p = Param{Name: SnakeCase(f.Name), Help: f.Tag.Get("help"), Unit: f.Tag.Get("unit"), Default: f.Tag.Get("default"), index: index}
	if name, ok := f.Tag.Lookup("name"); ok {
		p.Name = name
	}
	if choices, ok := f.Tag.Lookup("choices"); ok {
		p.Choices = strings.Split(choices, ",")
	}
	_, p.Required = f.Tag.Lookup("required")
	_, p.Sparse = f.Tag.Lookup("sparse")
	_, p.Shorthand = f.Tag.Lookup("shorthand")
	p.Kind = kindOf(f.Type)
	if formula, ok := reflect.New(f.Type).Interface().(Formula); ok {
		p.Kind, p.Formula = formula.ParamKind(), true
	}
	if p.Kind == "" && f.Type.Kind() == reflect.Slice && f.Type.Elem().Kind() == reflect.Struct && !inList {
		if p.Items, err = describeStruct(f.Type.Elem(), nil, true); err != nil {
			return p, err
		} else if len(p.Items) > 0 {
			p.Kind = KindList
		}
	}
	if p.Kind == "" {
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

// KindOf returns the kind of a Go type, or "" if a parameter cannot have that type.
func KindOf[T any]() Kind { return kindOf(reflect.TypeFor[T]()) }

const moverPath = "github.com/footwork-go/footwork/mover"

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
	case reflect.TypeFor[anim.Curve]():
		return KindCurve
	case reflect.TypeFor[anim.Path]():
		return KindPath
	case reflect.TypeFor[Extra]():
		return KindExtra
	}
	switch typ.PkgPath() + "." + typ.Name() { // by name, since package mover imports this one
	case moverPath + ".ModeName":
		return KindMode
	case moverPath + ".Move":
		return KindMove
	}
	if typ.Kind() == reflect.String {
		return KindText
	}
	return ""
}

// SnakeCase turns a Go name such as JumpZVelocity into jump_z_velocity.
func SnakeCase(name string) string {
	var out strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		startsWord := i > 0 && unicode.IsUpper(r) &&
			(!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if startsWord {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}
