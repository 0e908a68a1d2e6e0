package levels

import (
	"maps"
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/world"
)

// Named is a piece that has a name.
type Named struct {
	ID          world.BodyID
	Name        string
	Body, Moves bool
}

// Names finds pieces by their names, as [spelling.Fold] gives them.
type Names map[string][]Named

func (names Names) add(id world.BodyID, d *pendingPiece) {
	if m, key := &d.Motion, spelling.Fold(d.Name); d.Name != "" {
		moves := d.body != nil || m.Posed || !m.Sway.IsZero() || m.Spin != 0 || len(m.Path) > 0 || len(m.Keys) > 0
		names[key] = append(names[key], Named{id, d.Name, d.body != nil, moves})
	}
}

// List returns each name once, in order.
func (names Names) List() []string {
	return spelling.Names(slices.Sorted(maps.Keys(names)), func(key string) string { return names[key][0].Name })
}

// Find returns the pieces that a node names, or reports that there is none. What is a noun for them.
func (names Names) Find(p *doc.Problems, n *doc.Node, what string) []Named {
	if n == nil {
		return nil // it has been missed already
	}
	name, ok := p.Text(n, "the name of a "+what)
	found := names[spelling.Fold(name)]
	if ok && found == nil && !p.Full() {
		p.Unknown(n.Pos, what, name, names.List())
	}
	return found
}
