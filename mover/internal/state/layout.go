// Package state treats a character's state as a row of 64-bit words, which a [Layout]
// names. Hashing, validating and migrating are written once over those words, so every
// field that a set declares gets them all.
package state

import (
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

const (
	// MaxDeclared is how many words a set may fill.
	MaxDeclared = 255
	// MaxWords is the size of every state, which has room for what the tick keeps after those.
	MaxWords = 272
)

// Words is a state.
type Words [MaxWords]uint64

// At returns the field of type T that starts at a word. [Layout.Add] has checked that T
// is free of pointers, and its caller that it ends inside the state.
func At[T any](words *Words, i int) *T { return (*T)(unsafe.Pointer(&words[i])) }

// Word describes one word of a state.
type Word struct {
	Name string

	key   uint64 // the name's hash
	float bool   // a float64, which must stay finite
	mask  uint64 // the bits that may be set; the rest is padding
}

// Layout lists the words of a state, or of a layered move's slot.
type Layout []Word

// Add appends the words of a value of the given type, and returns where they start.
func (l *Layout) Add(name string, typ reflect.Type) (int, error) {
	start := len(*l)
	if typ.Size() > 8*MaxWords {
		return start, fmt.Errorf("%s takes %d bytes, more than a whole state", name, typ.Size())
	}
	*l = append(*l, make(Layout, (typ.Size()+7)/8)...)
	err := (*l)[start:].describe(name, typ, 0)
	for i := start; i < len(*l); i++ {
		(*l)[i].key = HashText((*l)[i].Name)
	}
	return start, err
}

func (l Layout) describe(name string, typ reflect.Type, offset uintptr) error {
	switch typ.Kind() {
	case reflect.Struct:
		for field := range typ.Fields() {
			if err := l.describe(JoinName(name, param.SnakeCase(field.Name)), field.Type, offset+field.Offset); err != nil {
				return err
			}
		}
	case reflect.Array:
		for i := range typ.Len() {
			if err := l.describe(name+"["+strconv.Itoa(i)+"]", typ.Elem(), offset+uintptr(i)*typ.Elem().Size()); err != nil {
				return err
			}
		}
	case reflect.Bool:
		l[offset/8].include(name, 1, offset)
	case reflect.Float64, reflect.Int64, reflect.Uint64, reflect.Int32, reflect.Uint32,
		reflect.Int16, reflect.Uint16, reflect.Int8, reflect.Uint8:
		if offset%typ.Size() != 0 {
			return fmt.Errorf("%s is not aligned on this machine; put 64-bit fields first", name)
		}
		l[offset/8].include(name, math.MaxUint64>>(64-8*typ.Size()), offset)
		l[offset/8].float = typ.Kind() == reflect.Float64
	default:
		return fmt.Errorf("%s is a %s, which a state cannot hold; use float64, bool, sized integers, and structs or arrays of them", name, typ)
	}
	return nil
}

func (w *Word) include(name string, bits uint64, offset uintptr) {
	if w.Name != "" {
		name = w.Name + "+" + name
	}
	w.Name = name
	w.mask |= bits << (8 * (offset % 8))
}

// Allows reports whether the word can hold these bits.
func (w *Word) Allows(bits uint64) bool {
	return bits&^w.mask == 0 && (!w.float || geom.Finite(math.Float64frombits(bits)))
}

// Format shows the bits as the number that they stand for.
func (w *Word) Format(bits uint64) string {
	if w.float {
		return strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64)
	}
	return strconv.FormatInt(int64(bits), 10)
}

// Clean clears padding and zeroes numbers that are not finite. It returns the
// name of one such number, if there was any.
func (l Layout) Clean(words []uint64) (broken string) {
	for i := range l {
		words[i] &= l[i].mask
		if !l[i].Allows(words[i]) {
			words[i], broken = 0, l[i].Name
		}
	}
	return broken
}

// Migrate copies into words the values that another layout has under the same names.
func (l Layout) Migrate(words []uint64, from Layout, old []uint64) {
	for i, w := range l {
		for j, source := range from {
			if source == w {
				words[i] = old[j]
				break
			}
		}
	}
}

// Assign sets the words that have these names, and ignores other names.
func (l Layout) Assign(words []uint64, fields iter.Seq2[string, uint64]) {
	i := 0
	for name, bits := range fields {
		if i < 0 || i >= len(l) || l[i].Name != name { // they mostly come in order
			if i = slices.IndexFunc(l, func(w Word) bool { return w.Name == name }); i < 0 {
				continue
			}
		}
		words[i] = bits
		i++
	}
}

// JoinName returns the full name of an owner's field.
func JoinName(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "." + name
}
