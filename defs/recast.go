package defs

import (
	"fmt"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/scenarios"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/mover"
)

// LoadSetFor loads a movement set to stand in for the one in a [Design.Bundle]. If a
// scenario had added its own actions to that one, they are added to this one too.
func (l Loader) LoadSetFor(name string, bundle []byte) (*mover.Set, error) {
	old, root, err := source.Unpack(bundle)
	if err != nil {
		return nil, fmt.Errorf("defs: %w", err)
	}
	if root.Script.Ref == "" {
		return l.LoadSet(name)
	}
	var p doc.Problems
	store := l.store()
	root.Script = store.Graft(old, root.Script)
	set := scenarios.StandIn(store, root, name, l.types(), &p)
	if p.Failed() {
		return nil, failure(&p, store.Files())
	}
	return set.Set, nil
}
