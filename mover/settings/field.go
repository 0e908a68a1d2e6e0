package settings

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// Op is a way of changing a setting.
type Op int

// The operations, in the order in which those of modifiers apply.
const (
	OpSet Op = iota
	OpAdd
	OpMultiply
)

// Field reaches one field of [Settings] without reflection. All callers share it, so it
// must not be changed.
type Field struct {
	param.Param
	Index int // its place among the fields, by which a state names it

	offset uintptr
}

var fields = func() (table []Field) {
	for i, p := range Params() {
		table = append(table, Field{p, i, reflect.TypeFor[Settings]().Field(i).Offset})
	}
	return table
}()

// Params describes the settings, in the order of their fields.
func Params() []param.Param {
	params, err := param.Describe(&Settings{})
	if err != nil {
		panic(err) // the tags of Settings are wrong
	}
	return params
}

// Count returns how many settings there are.
func Count() int { return len(fields) }

// At returns the setting with that Index.
func At(index int) *Field { return &fields[index] }

// Find returns the setting with that name in snake case, or nil.
func Find(name string) *Field {
	if i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return &fields[i]
	}
	return nil
}

// Number points to the setting in s. It must be a number.
func (f *Field) Number(s *Settings) *float64 {
	return (*float64)(unsafe.Add(unsafe.Pointer(s), f.offset))
}

// Bool points to the setting in s. It must be a boolean.
func (f *Field) Bool(s *Settings) *bool { return (*bool)(unsafe.Add(unsafe.Pointer(s), f.offset)) }

// Apply changes the setting in s by x, and keeps it within its range. A result that is
// not finite leaves it as it was. A boolean can only be set, to whether x is not zero.
func (f *Field) Apply(s *Settings, op Op, x float64) {
	if f.Kind == param.KindBool {
		*f.Bool(s) = x != 0
		return
	}
	switch op {
	case OpAdd:
		x += *f.Number(s)
	case OpMultiply:
		x *= *f.Number(s)
	}
	if geom.Finite(x) {
		*f.Number(s) = geom.Clamp(x, f.Min, f.Max)
	}
}
