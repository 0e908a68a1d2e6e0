package mover

import (
	"fmt"
	"slices"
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
	Params     []Param

	prototype any
}

// New returns a pointer to a new value of the type, with its defaults filled in.
func (t Type) New() any { return clone(t.prototype) }

// Registry holds the types that sets may name. The zero Registry is empty; package
// defs has one with the built-in types. It is safe to share once it is filled.
type Registry struct{ types []Type }

// AddMode registers a type of mode. The prototype is a pointer to a struct whose
// parameters are tagged as [Param] says; each use in a set starts as a copy of it.
func (r *Registry) AddMode(name, help string, prototype Mode) error {
	return r.add(RoleMode, name, help, prototype)
}

// AddMove registers a type of layered move, as [Registry.AddMode] does a mode.
func (r *Registry) AddMove(name, help string, prototype Move) error {
	return r.add(RoleMove, name, help, prototype)
}

// AddEffect registers a type of effect, as [Registry.AddMode] does a mode.
func (r *Registry) AddEffect(name, help string, prototype Effect) error {
	return r.add(RoleEffect, name, help, prototype)
}

// AddModifier registers a type of modifier, as [Registry.AddMode] does a mode.
func (r *Registry) AddModifier(name, help string, prototype Modifier) error {
	return r.add(RoleModifier, name, help, prototype)
}

func (r *Registry) add(role Role, name, help string, prototype any) error {
	if _, taken := r.Find(role, name); taken {
		return fmt.Errorf("mover: there is already a %s type named %q", role, name)
	}
	params, err := Describe(prototype)
	if err == nil {
		prototype = clone(prototype)
		err = fillDefaults(prototype, params, true)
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
