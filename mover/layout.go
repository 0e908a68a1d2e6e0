package mover

import (
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"strconv"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// word describes one 64-bit word of a state. Hashing, encoding, comparing and
// carrying a state are written over words, so every declared field gets them.
type word struct {
	name string
	key  uint64 // the name's hash
	real bool   // a float64, which must stay finite
	mask uint64 // the bits that may be set; the rest is padding
}

// layout lists the words of a state, or of a layered move's slot.
type layout []word

// add appends the words of a value of the given type, and returns where they start.
func (l *layout) add(name string, typ reflect.Type) (int, error) {
	start := len(*l)
	if typ.Size() > 8*stateWords {
		return start, fmt.Errorf("%s takes %d bytes, more than a whole state", name, typ.Size())
	}
	*l = append(*l, make(layout, (typ.Size()+7)/8)...)
	err := (*l)[start:].describe(name, typ, 0)
	for i := start; i < len(*l); i++ {
		(*l)[i].key = hashText((*l)[i].name)
	}
	return start, err
}

func (l layout) describe(name string, typ reflect.Type, offset uintptr) error {
	switch typ.Kind() {
	case reflect.Struct:
		for field := range typ.Fields() {
			if err := l.describe(joinName(name, param.SnakeCase(field.Name)), field.Type, offset+field.Offset); err != nil {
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
		l[offset/8].real = typ.Kind() == reflect.Float64
	default:
		return fmt.Errorf("%s is a %s, which a state cannot hold; use float64, bool, sized integers, and structs or arrays of them", name, typ)
	}
	return nil
}

func (w *word) include(name string, bits uint64, offset uintptr) {
	if w.name != "" {
		name = w.name + "+" + name
	}
	w.name = name
	w.mask |= bits << (8 * (offset % 8))
}

// allows reports whether the word can hold these bits.
func (w *word) allows(bits uint64) bool {
	return bits&^w.mask == 0 && (!w.real || geom.Finite(math.Float64frombits(bits)))
}

func (w *word) format(bits uint64) string {
	if w.real {
		return strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64)
	}
	return strconv.FormatInt(int64(bits), 10)
}

// clean clears padding and zeroes numbers that are not finite. It returns the
// name of one such number, if there was any.
func (l layout) clean(words []uint64) (broken string) {
	for i := range l {
		words[i] &= l[i].mask
		if !l[i].allows(words[i]) {
			words[i], broken = 0, l[i].name
		}
	}
	return broken
}

// carry copies into words the values that another layout has under the same names.
func (l layout) carry(words []uint64, from layout, old []uint64) {
	for i, w := range l {
		for j, source := range from {
			if source == w {
				words[i] = old[j]
				break
			}
		}
	}
}

func joinName(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "." + name
}

func hashText(text string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(text)) // a hash never fails to write
	return h.Sum64()
}

// mixBits folds a value into a running hash.
func mixBits(h, value uint64) uint64 {
	h = (h ^ value) * 0x9e3779b97f4a7c15
	h ^= h >> 32
	h *= 0xd6e8feb86659fd93
	return h ^ h>>29
}
