package steer

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/plugins/internal/bridge"
)

// modeType is what a Mode's tags say. Each list of fields matches one of the description's.
type modeType struct {
	bridge.Description
	typ                    reflect.Type
	params, memory, probes [][]int
}

func modeTypeOf(mode Mode) (*modeType, error) {
	value := reflect.ValueOf(mode)
	if value.Kind() != reflect.Pointer || value.Elem().Kind() != reflect.Struct {
		return nil, fmt.Errorf("give a pointer to a struct, not a %T", mode)
	}
	info := mode.Info()
	s := &modeType{typ: value.Type().Elem(), Description: bridge.Description{
		Name: info.Name, Help: info.Help, Version: info.Version,
		MovesBy: info.MovesBy, OnLand: info.OnLand, OnFall: info.OnFall, Rotates: info.Rotates, Readings: stepReadings,
	}}
	var errs []error
	for _, f := range reflect.VisibleFields(s.typ) {
		if s.isPart(f) {
			continue
		}
		if err := s.add(f, value.Elem()); err != nil {
			errs = append(errs, fmt.Errorf("%s.%s: %w", s.typ, f.Name, err))
		}
	}
	return s, errors.Join(errs...)
}

// isPart reports whether a field is an embedded struct, whose own fields count instead, or
// lies inside a field that has been dealt with.
func (s *modeType) isPart(f reflect.StructField) bool {
	grouping := func(f reflect.StructField) bool { return f.Anonymous && f.Tag == "" && f.Type.Kind() == reflect.Struct }
	for depth := 1; depth < len(f.Index); depth++ {
		if !grouping(s.typ.FieldByIndex(f.Index[:depth])) {
			return true
		}
	}
	return grouping(f)
}

func (s *modeType) add(f reflect.StructField, given reflect.Value) error {
	has := func(key string) bool { _, ok := f.Tag.Lookup(key); return ok }
	switch {
	case !f.IsExported():
		return errors.New(`rollback would not restore it; export it and tag it memory:""`)
	case f.Type == reflect.TypeFor[mover.ProbeResult]():
		return cmp.Or(checkTags(f, "a probe", "toward", "reach", "shape", "tag", "when", "nearest"), s.addProbe(f))
	case has("memory") || has("var"):
		p, err := describe(f.Name, f.Type, f.Tag)
		s.Memory, s.memory = append(s.Memory, bridge.Memory{Name: p.Name, Kind: p.Kind, Variable: has("var")}), append(s.memory, f.Index)
		if has("default") || f.Tag.Get("memory") != "" || f.Tag.Get("var") != "" {
			return errors.New(`memory starts as zero, and its tag takes no value; to rename it, use name:"other"`)
		}
		return cmp.Or(err, checkTags(f, "memory", "memory", "var", "unit"))
	case has("help"):
		return cmp.Or(s.addParam(f, given.FieldByIndex(f.Index)), checkTags(f, "a parameter", "default", "min", "max", "unit", "choices"))
	}
	return errors.New(`give it a help tag to make it a parameter, or tag it memory:"" or var:""`)
}

var tagPair = regexp.MustCompile(`([^\s:"]+):"(?:[^"\\]|\\.)*"`)

// checkTags refuses a tag that would do nothing, such as a misspelt one or a bound on memory.
func checkTags(f reflect.StructField, role string, known ...string) error {
	known = append(known, "name", "help")
	for _, pair := range tagPair.FindAllStringSubmatch(string(f.Tag), -1) {
		if !slices.Contains(known, pair[1]) {
			return fmt.Errorf("%s has no tag %q; the choices are %s", role, pair[1], strings.Join(known, ", "))
		}
	}
	if rest := strings.TrimSpace(tagPair.ReplaceAllString(string(f.Tag), "")); rest != "" {
		return fmt.Errorf(`%#q cannot be read; write each tag as key:"value", with only spaces between them`, rest)
	}
	return nil
}

// describe names and types a field as mover does a parameter.
func describe(name string, typ reflect.Type, tag reflect.StructTag) (param.Param, error) {
	alone := reflect.StructOf([]reflect.StructField{{Name: name, Type: typ, Tag: tag + ` help:""`}})
	params, err := param.Describe(reflect.New(alone).Interface())
	plain := []reflect.Type{reflect.TypeFor[float64](), reflect.TypeFor[bool](), reflect.TypeFor[geom.Vec3]()}
	if typ.Kind() != reflect.String && !slices.Contains(plain, typ) {
		return param.Param{}, fmt.Errorf("it cannot be a %s; use float64, bool or geom.Vec3, or for a parameter string or mover.ModeName", typ)
	}
	if err != nil {
		return param.Param{}, fmt.Errorf("its min or max: %w", errors.Unwrap(err))
	}
	return params[0], nil
}

func (s *modeType) addParam(f reflect.StructField, given reflect.Value) error {
	p, err := describe(f.Name, f.Type, f.Tag)
	if err != nil {
		return err
	}
	if p.Required || p.Shorthand {
		return errors.New("a plugin's parameter cannot be required or a shorthand; give it a default")
	}
	if v, isVector := given.Interface().(geom.Vec3); isVector && !v.IsZero() {
		p.Default = fmt.Sprintf("[%g, %g, %g]", v.X, v.Y, v.Z)
	} else if !isVector && !given.IsZero() {
		p.Default = fmt.Sprint(given)
	}
	s.Params, s.params = append(s.Params, p), append(s.params, f.Index)
	return nil
}

func (s *modeType) addProbe(f reflect.StructField) error {
	p, err := describe(f.Name, reflect.TypeFor[bool](), f.Tag)
	form := cmp.Or(f.Tag.Get("shape"), "capsule")
	if form != "capsule" && form != "ray" {
		return fmt.Errorf("its shape is %q, but must be capsule or ray", form)
	}
	s.probes = append(s.probes, f.Index)
	s.Probes = append(s.Probes, bridge.Probe{
		Name: p.Name, Toward: f.Tag.Get("toward"), Reach: f.Tag.Get("reach"), Ray: form == "ray",
		Tag: f.Tag.Get("tag"), Nearest: f.Tag.Get("nearest"), When: strings.ReplaceAll(f.Tag.Get("when"), " ", ""),
	})
	return err
}
