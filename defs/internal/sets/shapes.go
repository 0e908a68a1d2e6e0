package sets

import (
	"iter"
	"slices"

	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/registry"
)

// Shapes returns the shapes that sets share by name, with a registry's types in them.
func Shapes(r *registry.Registry) map[string]spec.Shape {
	var amounts spec.Keys
	for _, key := range settingKeys {
		if key.Shape.Kind == spec.Number {
			amounts = append(amounts, spec.Key{Name: key.Name, Shape: number.WithFormula(), Help: key.Help})
		}
	}
	allSettings := slices.Clone(settingKeys)
	rate := &allSettings[slices.Index(settingWords, "rotation_rate")]
	rate.Shape = spec.OneOf(rate.Shape, spec.Shape{Kind: spec.Object, Open: true})
	return map[string]spec.Shape{
		"set":        fileKeys.Shape(),
		"settings":   {Kind: spec.Object, Keys: allSettings, Unreal: true, Others: pastedNames},
		"amounts":    {Kind: spec.Object, Keys: amounts, Unreal: true},
		"surface":    ParamKeys(surfaceParams).Shape(),
		"shape":      spec.OneOf(bodyKeys.Shape(), noBody.Shape),
		"button":     buttonKeys.Shape(),
		"input":      spec.OneOf(inputKeys.Shape(), inputKeys.Key("type").Shape),
		"variable":   spec.OneOf(varKeys.Shape(), datum),
		"probe":      probeKeys.Shape(),
		"modifier":   typed(r, registry.RoleModifier, modifierKeys),
		"mode":       spec.OneOf(typed(r, registry.RoleMode, modeKeys), spec.Choice(typeNames(r.Types(registry.RoleMode))...)),
		"move":       spec.OneOf(typed(r, registry.RoleMove, moveKeys), spec.Choice(typeNames(r.Types(registry.RoleMove))...)),
		"transition": transitionKeys.Shape(),
		"action":     actionKeys.Shape(),
		"effect":     effectShape(r),
		"curve":      spec.ListOf(spec.OneOf(number, spec.ListOf(number), curveKeys.Shape())),
		"path":       spec.OneOf(spec.ListOf(pathKeys.Shape()), clipKeys.Shape()),
	}
}

func typed(r *registry.Registry, role registry.Role, common spec.Keys) spec.Shape {
	s := common.Shape()
	for _, t := range r.Types(role) {
		s.Variants = append(s.Variants, spec.Key{Name: t.Name, Help: t.Help, Shape: typeShape(t)})
	}
	return s
}

// extraCases is a type that can list its extra parameters for each choice of its others.
type extraCases interface {
	ExtraCases() iter.Seq2[map[string]string, []param.Param]
}

func typeShape(t registry.Type) spec.Shape {
	s := ParamKeys(t.Params).Shape()
	i := slices.IndexFunc(t.Params, func(p param.Param) bool { return p.Kind == param.KindExtra })
	if lister, ok := t.New().(extraCases); ok && i >= 0 {
		for when, params := range lister.ExtraCases() {
			extra := spec.Key{Name: t.Params[i].Name, Help: t.Params[i].Help, Shape: ParamKeys(params).Shape()}
			s.Cases = append(s.Cases, spec.Case{When: when, Then: extra})
		}
	}
	return s
}

var setKey = spec.Key{Name: setEffect, Shape: spec.NamedOf(datum), Help: "Sets variables, in order, as in {set: {stamina: \"stamina - 30\"}}."}

func effectShape(r *registry.Registry) spec.Shape {
	item := spec.Keys{setKey}.Shape()
	types := r.Types(registry.RoleEffect)
	for _, t := range types {
		keys := ParamKeys(t.Params)
		forms := []spec.Shape{typeShape(t)}
		if i := slices.IndexFunc(t.Params, func(p param.Param) bool { return p.Shorthand }); i >= 0 {
			forms = append(forms, keys[i].Shape)
		}
		item.Keys = append(item.Keys, spec.Key{Name: t.Name, Shape: spec.OneOf(forms...), Help: t.Help})
		item.Others = append(item.Others, keys.Names()...)
	}
	return spec.OneOf(item, spec.Choice(typeNames(types)...))
}
