package defs

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/source"
)

// OwnNumbers returns those of the Numbers that the set's own file gives, and not one that it extends.
func (d *Design) OwnNumbers() []Number {
	name, _ := d.store.Resolve(d.root.Link, source.Sets) // it has been loaded
	data, _ := d.store.Read(name, doc.MaxFileSize)       // likewise
	root := doc.Parse(name, data, &doc.Problems{})
	return slices.DeleteFunc(slices.Clone(d.Numbers), func(n Number) bool { return root.At(n.Path) == nil })
}

// SetNumbers returns the text of a set's file with some plain numbers changed or added.
// All else stays as it is written, comments and line ends too.
func SetNumbers(text []byte, numbers []Number) (_ []byte, err error) {
	for _, n := range numbers {
		for _, written := range sets.AsWritten(doc.Parse("", text, &doc.Problems{}), n) {
			if text, err = doc.SetNumber(text, written.Path, written.Text()); err != nil {
				return nil, fmt.Errorf("%s cannot be written: %w", n.Path[len(n.Path)-1], err)
			}
		}
	}
	return text, nil
}
