package mover

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
)

// NameKind is what a name in a set stands for.
type NameKind string

// The kinds of names.
const (
	NameMode           NameKind = "mode"
	NameRule           NameKind = "rule"
	NameModifier       NameKind = "modifier"
	NameMove           NameKind = "layered move"
	NameModifierOrMove NameKind = "modifier or layered move"
	NameButton         NameKind = "button"
	NameInput          NameKind = "input"
	NameVariable       NameKind = "variable"
	NameDefine         NameKind = "define"
	NameProbe          NameKind = "probe"
	NameSetting        NameKind = "setting"
)

// BuildError is one mistake in a set. The error of [Builder.Build] wraps one for each.
type BuildError struct {
	// Owner is the mode, modifier or rule that has the mistake, such as modes.gliding or
	// actions.dash. It is empty for the set itself. The Builder fills it in.
	Owner string
	// Name is the name or word at fault, if there is one, and Kind what it stands for.
	Kind NameKind
	Name string
	// Err says what is wrong. If it is nil, the set has nothing of that Kind and Name.
	Err error

	path string // Owner, and the place within it
}

func (e *BuildError) Error() string {
	message := fmt.Sprintf("there is no %s named %q", e.Kind, e.Name)
	if e.Err != nil {
		message = e.Err.Error()
	}
	if e.path == "" {
		return message
	}
	return e.path + ": " + message
}

// Unwrap returns Err.
func (e *BuildError) Unwrap() error { return e.Err }

// Fail makes the build fail with err, unless that is nil. A *[BuildError] keeps its Kind and Name.
func (b *Builder) Fail(err error) {
	if err == nil {
		return
	}
	e := BuildError{Err: err}
	if named, ok := err.(*BuildError); ok { //nolint:errorlint // a wrapped one would lose its wrapper's words
		e = *named
	}
	e.Owner, e.path = cmp.Or(b.scope.root, b.scope.owner), b.scope.owner
	b.errs = append(b.errs, &e)
}

// failOn is Fail for a mistake in a name.
func (b *Builder) failOn(kind NameKind, name, format string, args ...any) {
	b.Fail(&BuildError{Kind: kind, Name: name, Err: fmt.Errorf(format, args...)})
}

// Require makes the build fail unless the set has something of that kind and name by
// then. It is for a [Declarer] that will use the name in a tick.
func (b *Builder) Require(kind NameKind, name string) {
	b.later(func() {
		if !slices.Contains(b.Names(kind), name) {
			b.Fail(&BuildError{Kind: kind, Name: name})
		}
	})
}

// Names lists the names of a kind that have been added so far.
func (b *Builder) Names(kind NameKind) []string {
	switch set := b.set; kind {
	case NameMode:
		return collect(set.modes, func(d *modeDef) string { return string(d.name) })
	case NameRule:
		return collect(set.rules, func(d *ruleDef) string { return d.Name })
	case NameModifier:
		return collect(set.modifiers, func(d *modifierDef) string { return d.Name })
	case NameMove:
		return collect(set.moves, func(d *moveDef) string { return d.Name })
	case NameModifierOrMove:
		return append(b.Names(NameModifier), b.Names(NameMove)...)
	case NameButton:
		return collect(set.buttons, func(d buttonDef) string { return d.Name })
	case NameInput:
		return collect(set.inputs, func(d InputSpec) string { return d.Name })
	case NameVariable:
		return set.Vars()
	case NameDefine:
		return set.Defines()
	case NameSetting:
		return collect(settings.Params(), func(p param.Param) string { return p.Name })
	case NameProbe:
		return collect(set.probes, func(d *ProbeSpec) string { return d.Name })
	}
	return nil
}

// FindValue returns what reads the input, variable or define of that name, if one of
// that type has been declared.
func FindValue[T Datum | string](b *Builder, kind NameKind, name string) (Value[T], bool) {
	value, ok := b.values[valueKey{kind, name}].(Value[T])
	return value, ok
}

type valueKey struct {
	kind NameKind
	name string
}
