// Package spec describes every key of Footwork's files once: its shape, unit,
// default, range and help.
//
// Loaders read maps through these descriptions with [Keys.Read], and [Schema]
// and docs/reference.md are made from the same ones, so the three cannot drift apart.
package spec

import (
	"slices"

	"github.com/footwork-go/footwork/internal/spelling"
)

// Kind is the sort of value that a key takes.
type Kind uint8

// The sorts of value.
const (
	Any Kind = iota
	Number
	Integer
	Bool
	Text
	Vector
	Object // a map with the fixed Keys
	Named  // a map from the user's names to Of
	List   // of Of
	Either // one of Options
	Ref    // the shared shape called Name
)

// Shape describes a value.
type Shape struct {
	Kind Kind
	// Formula says that a formula may stand for the value.
	Formula bool
	// Min and Max bound a number, or each part of a vector, unless they are equal.
	Min, Max float64
	// Only, unless it is zero, is the one value that editors allow a number.
	Only float64
	// Choices lists the only words that Text may be; Examples only suggests some.
	Choices, Examples []string
	Keys              Keys
	// Open lets an Object have other keys too.
	Open bool
	// Strict has editors insist on the keys that are required, which no file inherits.
	Strict bool
	// Unreal has editors check the values of an Object's keys under Unreal's spellings too.
	Unreal bool
	// Variants gives an Object further keys, by the value of its key "type", which names one of these.
	Variants Keys
	// Others lets an Object have these keys too, though editors do not offer them.
	Others []string
	// Cases give a key of an Object its shape, by the values of others.
	Cases   []Case
	Of      *Shape
	Options []Shape
	// Name is what the reference calls the shape, if not by its Kind.
	Name string
}

// Case is the shape that a key has when some others have given values.
type Case struct {
	When map[string]string
	Then Key
}

// Key describes one key of a map.
type Key struct {
	Name  string
	Shape Shape
	Unit  string
	// Default is a float64, bool, string or geom.Vec3, or nil.
	Default  any
	Help     string
	Required bool
}

// Keys describes a map.
type Keys []Key

// Names lists the keys in order.
func (k Keys) Names() []string {
	return spelling.Names(k, func(key Key) string { return key.Name })
}

// Key returns the key of that name, which must be among them.
func (k Keys) Key(name string) Key {
	return k[slices.IndexFunc(k, func(key Key) bool { return key.Name == name })]
}

// Shape returns the shape of a map with these keys.
func (k Keys) Shape() Shape { return Shape{Kind: Object, Keys: k} }

// Between is a number in a range.
func Between(low, high float64) Shape { return Shape{Kind: Number, Min: low, Max: high} }

// IntBetween is a whole number in a range.
func IntBetween(low, high float64) Shape { return Shape{Kind: Integer, Min: low, Max: high} }

// Word is text that the reference calls name.
func Word(name string) Shape { return Shape{Kind: Text, Name: name} }

// Choice is one of some words.
func Choice(words ...string) Shape { return Shape{Kind: Text, Choices: words} }

// ListOf is a list.
func ListOf(s Shape) Shape { return Shape{Kind: List, Of: &s} }

// NamedOf is a map from the user's names.
func NamedOf(s Shape) Shape { return Shape{Kind: Named, Of: &s} }

// OneOf is any one of some shapes.
func OneOf(options ...Shape) Shape { return Shape{Kind: Either, Options: options} }

// OneOrList is a list, or one item alone.
func OneOrList(s Shape) Shape { return OneOf(s, ListOf(s)) }

// Shared refers to a shape that is described once, under a name.
func Shared(name string) Shape { return Shape{Kind: Ref, Name: name} }

// WithName returns the shape with a name for the reference.
func (s Shape) WithName(name string) Shape {
	s.Name = name
	return s
}

// WithFormula returns the shape with formulas allowed.
func (s Shape) WithFormula() Shape {
	s.Formula = true
	return s
}

// bounded reports whether the shape has a range.
func (s Shape) bounded() bool { return s.Min != s.Max }
