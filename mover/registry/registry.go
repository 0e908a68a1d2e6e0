// Package registry gives Go types the names by which YAML files refer to them. Start
// from defs.NewRegistry, which has the built-in types, and add your own.
package registry

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/param"
)

// Role says where in a set a type may be used.
type Role string

// The roles.
const (
	RoleMode     Role = "mode"
	RoleMove     Role = "move"
	RoleEffect   Role = "effect"
	RoleModifier Role = "modifier"
)

// Type is a Go type that YAML can name.
type Type struct {
	Role       Role
	Name, Help string
	Params     []param.Param

	prototype any
}

// New returns a pointer to a new value of the type, with its defaults filled in.
func (t Type) New() any { return param.Clone(t.prototype) }

// Registry holds the types that sets may name. The zero Registry is empty; package
// defs has one with the built-in types. It is safe to share once it is filled.
type Registry struct{ types []Type }

// AddMode registers a type of mode. The prototype is a pointer to a struct whose
// parameters are tagged as [param.Param] says; each use in a set starts as a copy of it.
func (r *Registry) AddMode(name, help string, prototype mover.Mode) error {
	return r.add(RoleMode, name, help, prototype)
}

// AddMove registers a type of layered move, as [Registry.AddMode] does a mode.
func (r *Registry) AddMove(name, help string, prototype mover.Move) error {
	return r.add(RoleMove, name, help, prototype)
}

// AddEffect registers a type of effect, as [Registry.AddMode] does a mode.
func (r *Registry) AddEffect(name, help string, prototype mover.Effect) error {
	return r.add(RoleEffect, name, help, prototype)
}

// AddModifier registers a type of modifier, as [Registry.AddMode] does a mode.
func (r *Registry) AddModifier(name, help string, prototype mover.Modifier) error {
	return r.add(RoleModifier, name, help, prototype)
}

func (r *Registry) add(role Role, name, help string, prototype any) error {
	if _, taken := r.Find(role, name); taken {
		return fmt.Errorf("mover: there is already a %s type named %q", role, name)
	}
	params, err := param.Describe(prototype)
	if err == nil {
		prototype = param.Clone(prototype)
		err = param.FillDefaults(prototype, params, true)
	}
	if err != nil {
		return fmt.Errorf("mover: %s type %q: %w", role, name, err)
	}
	r.types = append(r.types, Type{role, name, help, params, prototype})
	return nil
}

// Find returns the type with that role and name.
func (r *Registry) Find(role Role, name string) (Type, bool) {
	for _, t := range r.types {
		if t.Role == role && t.Name == name {
			return t, true
		}
	}
	return Type{}, false
}

// Types lists the types of a role, in the order in which they were added.
func (r *Registry) Types(role Role) []Type {
	return slices.DeleteFunc(slices.Clone(r.types), func(t Type) bool { return t.Role != role })
}
