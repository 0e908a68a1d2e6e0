package defs

import (
	"fmt"

	"github.com/footwork-go/footwork/defs/internal/source"
)

// LoadDesignFor loads a movement set to stand in for the one in a [Design.Bundle]. If a
// scenario had added its own actions to that one, they are added to this one too.
func (l Loader) LoadDesignFor(name string, bundle []byte) (*Design, error) {
	old, root, err := source.Unpack(bundle)
	if err != nil {
		return nil, fmt.Errorf("defs: %w", err)
	}
	store := l.store()
	if root.Link = (source.Link{Ref: name}); root.Script.Ref != "" {
		root.Script = store.Graft(old, root.Script)
	}
	return l.design(store, root)
}
